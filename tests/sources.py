"""What each Python and Cython source imports, and which private names of others it uses."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

import zhlm

HOMES = {"zhlm": Path(zhlm.__file__).parent, "corpora": Path(__file__).parent.parent / "corpora"}
_DOCUMENTED = {"_asdict", "_field_defaults", "_fields", "_make", "_replace", "_exit"}  # of named tuples, and of os
_CYTHON_IMPORT = re.compile(r"^ *((?:from +[\w.]+ +)?)c?import +(\([^)]*\)|.*)", re.MULTILINE)


def _is_module(name):
    top, *rest = name.split(".")
    if top not in HOMES:
        return False
    path = HOMES[top].joinpath(*rest)
    return path.is_dir() or any(path.with_suffix(suffix).exists() for suffix in (".py", ".pyx", ".pxd"))


def _is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in _DOCUMENTED


class Source:
    """One file. Of Cython, which `ast` cannot read, the import statements are parsed."""

    def __init__(self, name, suffix, code, is_package=False):
        if suffix != ".py":
            code = "\n".join(f"{start}import {names}" for start, names in _CYTHON_IMPORT.findall(code))
        self.name, self.imports = name, set()
        package = name if is_package else name.rpartition(".")[0]
        own, used = set(), []
        for node in ast.walk(ast.parse(code)):
            match node:
                case ast.Import(names):
                    self.imports |= {alias.name for alias in names}
                case ast.ImportFrom(module, names, level):
                    base = resolve_name("." * level + (module or ""), package)
                    for alias in names:
                        inner = _is_module(f"{base}.{alias.name}")
                        if alias.name != "__version__":  # a constant, which needs none of the package's parts
                            self.imports.add(f"{base}.{alias.name}" if inner else base)
                        used += [alias.name] * (not inner)
                case ast.Call(func, [ast.Constant(str(module)), *_]) if re.search("import", ast.unparse(func)):
                    self.imports.add(module)
                case ast.Attribute(ast.Name("self" | "cls"), attribute, ast.Store()):
                    own.add(attribute)
                case ast.Attribute(_, attribute):
                    used.append(attribute)
                case ast.FunctionDef(defined) | ast.ClassDef(defined) | ast.Name(defined, ast.Store()):
                    own.add(defined)
        self.imports = set(filter(_is_module, self.imports))
        self.private_uses = sorted({name for name in used if _is_private(name)} - own)


def sources(folder):
    """Yield the sources in a package's folder."""
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".py", ".pyx", ".pxd"):
            parts, is_package = path.relative_to(folder.parent).with_suffix("").parts, path.stem == "__init__"
            yield Source(
                ".".join(parts[: -1 if is_package else None]), path.suffix, path.read_text("utf-8"), is_package
            )
