"""Draw rank-frequency curves, with labels that render in Chinese."""

import os
import warnings
from collections.abc import Sequence
from typing import Any, Protocol

from zhlm.io.table import printable
from zhlm.io.writing import StrPath, atomic_write

FORMATS = ("png", "svg", "pdf")
_LABELLED_RANKS = (1, 10, 100, 1000)


class Curve(Protocol):
    """What is drawn of the n-grams of one order."""

    @property
    def order(self) -> int: ...
    @property
    def exponent(self) -> float: ...
    @property
    def ranks(self) -> Any: ...
    @property
    def frequencies(self) -> Any: ...
    def top(self, n: int) -> list[tuple[Any, int]]: ...


def format_of(path: StrPath) -> str:
    """Return the picture format that the path names."""
    if (suffix := os.path.splitext(path)[1][1:].lower()) not in FORMATS:
        raise ValueError(f"{os.fspath(path)}: the picture's name must end in .png, .svg or .pdf.")
    return suffix


def _font_for(text: str) -> Any:
    """Return a font that has every character of the text, or None."""
    from matplotlib import font_manager

    default = font_manager.findfont(font_manager.FontProperties())
    for path in [default, *sorted(font_manager.findSystemFonts())]:  # not its cached list, which misses new fonts
        try:
            font = font_manager.get_font(path)
        except (OSError, RuntimeError):
            continue
        if all(font.get_char_index(ord(character)) for character in text):
            return font_manager.FontProperties(fname=path, size=9)
    return None


def plot_zipf(curves: Sequence[Curve], path: "StrPath | None", ax: Any = None) -> Any:
    """Draw the curves on the axes, new if None, and return them."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise ImportError("drawing needs matplotlib: install zhlm's 'plot' extra.") from None
    if ax is None and path is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    ax = ax or Figure((8, 5.5), dpi=120, layout="constrained").subplots()
    unlabelled = False
    for curve in curves:
        name = f"{curve.order}-grams, exponent {curve.exponent:.2f}"
        colour = ax.loglog(curve.ranks, curve.frequencies, label=name)[0].get_color()
        top = curve.top(max(_LABELLED_RANKS))
        for rank in (rank for rank in _LABELLED_RANKS if rank <= len(top) and top[rank - 1][1] > 1):
            gram, count = top[rank - 1]
            label = printable(" ".join(map(str, gram)) if curve.order > 1 else str(gram))[:30]
            if font := _font_for(label):
                ax.plot(rank, count, ".", color=colour)
                style = {"color": colour, "fontproperties": font, "parse_math": False}
                ax.annotate(label, (rank, count), (4, 3), textcoords="offset points", **style)
            unlabelled |= not font
    if unlabelled:
        warnings.warn(
            "no installed font has the characters of some labels, so they are left out. Install Noto Sans CJK "
            "(on Debian or Ubuntu: apt install fonts-noto-cjk).",
            stacklevel=3,
        )
    ax.set(xlabel="rank", ylabel="frequency")
    ax.legend()
    if path is not None:
        with atomic_write(path) as stream:
            ax.figure.savefig(stream, format=format_of(path))
    return ax
