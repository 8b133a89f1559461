"""Find the packages and build the Cython kernels; everything else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

# No fused multiply-add, so that scores are the same on every processor.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
if os.environ.get("ZHLM_SANITIZE"):  # for the fuzz tests; .ci/run shows how to run them
    FLAGS += ["-O1", "-g1", "-fsanitize=address"]
SHARED = "zhlm._core._cython"  # Cython's memoryview code, compiled once instead of into every kernel
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
}

extensions = [
    Extension(".".join(source.with_suffix("").parts), [source.as_posix()], extra_compile_args=FLAGS)
    for source in sorted(Path("zhlm/_core").rglob("*.pyx"))
]
modules = cythonize(
    [*extensions, Extension(SHARED, [], extra_compile_args=FLAGS)],
    build_dir="build/cython",
    compiler_directives=DIRECTIVES,
    shared_utility_qualified_name=SHARED,
)
setup(
    packages=[*find_packages(include=["zhlm", "zhlm.*"]), "zhlm.dicts"],
    ext_modules=modules,
    options={"build_ext": {"parallel": os.cpu_count()}},
)
