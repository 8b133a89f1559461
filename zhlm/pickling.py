"""Pickles name one function, `restore`, and a class by its name alone, so that classes are free to move.

A public class needs nothing but a decorator, or a `__reduce__` that calls `reduced`. Any other also needs a line in
`_HOMES`. A user's subclass is pickled by its own module and name.
"""

import copyreg
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar, cast

C = TypeVar("C", bound=type)

_HOMES = {  # a name that pickles hold never changes; the module and name that it stands for may
    "BundledTable": ("compat.jieba.analyse.tfidf", "_BundledTable"),
    "Comparison": ("lm.comparison", "Comparison"),
    "Container": ("io.container", "Container"),
    "Context": ("linting.findings", "Context"),
    "Dictionary": ("compat.jieba._dictionary", "Dictionary"),
    "Edge": ("segmentation.explanation", "Edge"),
    "Explanation": ("segmentation.explanation", "Explanation"),
    "Row": ("lm.comparison", "Row"),
    "Rules": ("correction.protection", "Rules"),
    "Segmentation": ("segmentation.segmenter", "Segmentation"),
    "SegmenterModel": ("segmentation.model", "Model"),
    "TokenScore": ("lm.model", "TokenScore"),
    "Tokenizer": ("compat.jieba._tokenizer", "Tokenizer"),
    "Zipf": ("text.zipf", "Zipf"),
    "bundled": ("io.container", "bundled"),
    "bundled SegmenterModel": ("segmentation.model", "default"),
}
_NAMES = {(f"{__package__}.{module}", own): name for name, (module, own) in _HOMES.items()}


def restore(kind: Any, arguments: tuple[Any, ...] | None = None) -> Any:
    """Return what `reduced` described, or without arguments a blank instance for pickle to fill.

    Saved pickles call this, so its module, name and parameters never change.
    """
    make = named(kind) if isinstance(kind, str) else kind
    return make.__new__(make) if arguments is None else getattr(make, "_of", make)(*arguments)


def reduced(make: Callable[..., Any], *arguments: Any) -> tuple[Any, ...]:
    """Return the value of `__reduce__` for `make(*arguments)`. If a class has a method `_of`, that is called instead.

    Saved pickles hold the arguments, so a new parameter goes last and has a default.
    """
    return restore, (_name_of(make), arguments)


def by_fields(cls: C) -> C:
    """Pickle a dataclass or a named tuple as the values of its fields."""

    def reduce(self: Any, protocol: int) -> tuple[Any, ...]:
        if type(self) is not cls:  # a subclass may have other parameters and attributes
            return _attributes(self, protocol)
        return reduced(cls, *[getattr(self, name) for name in cast(Any, cls).__match_args__])

    cast(Any, cls).__reduce_ex__ = reduce
    return cls


def by_attributes(cls: C) -> C:
    """Pickle an instance's attributes and items as pickle itself would."""
    cast(Any, cls).__reduce_ex__ = _attributes
    return cls


@cache
def named(name: str) -> Any:
    """Return the class or function that pickles know by this name."""
    if name not in _HOMES:
        return getattr(import_module(__package__), name)
    module, own = _HOMES[name]
    return getattr(import_module(f"{__package__}.{module}"), own)


@cache
def _name_of(make: Any) -> Any:
    """Return the name by which `named` finds it, or the thing itself if it is not zhlm's."""
    if name := _NAMES.get((make.__module__, make.__name__)):
        return name
    is_public = make.__name__ in import_module(__package__).__all__ and named(make.__name__) is make
    return make.__name__ if is_public else make


def _attributes(instance: object, protocol: int) -> tuple[Any, ...]:
    make, arguments, *state = cast(Any, object.__reduce_ex__(instance, max(protocol, 2)))
    if make is vars(copyreg)["__newobj__"] and len(arguments) == 1:  # else a subclass has its own way
        make, arguments = restore, (_name_of(arguments[0]),)
    return make, arguments, *state
