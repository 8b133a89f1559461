"""Where the bundled models live that share a file with another."""

from zhlm.io.container import Container, bundled

_PLACES = {"word model": ("segmenter", "lm."), "char model": ("corrector", "lm.")}  # the file, and the prefix in it


def place_of(model: str) -> tuple[Container, str]:
    """Return the file of dicts/ that holds a model, and the prefix of that model's settings and arrays."""
    file, prefix = _PLACES[model]
    return bundled(file), prefix
