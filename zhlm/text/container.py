"""The names by which pickles of format 1 refer to the model container."""

from zhlm.io.container import Container, ModelError, bundled

__all__ = ["Container", "ModelError", "bundled"]
