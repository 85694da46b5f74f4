"""What the pictures share: the SVG document, its elements and its colours."""

from collections.abc import Iterable
from html import escape

BLUE, RED, GREEN, ORANGE = "#2f7fd6", "#d9433b", "#1f9a5b", "#d97a10"
# A chart brings its own paper, so it reads well even where the page and the system disagree.
_CHART_STYLE = (
    "<style>.cribscore-paper{fill:#fff}.cribscore-ink{fill:#1f2328}.cribscore-faint{fill:#5d6670}"
    ".cribscore-grid{stroke:#dde1e6}@media(prefers-color-scheme:dark){.cribscore-paper{fill:#22262e}"
    ".cribscore-ink{fill:#e8eaed}.cribscore-faint{fill:#a5adb8}.cribscore-grid{stroke:#3d434e}}"
    "</style>"
)


class Picture(str):
    """SVG text that a notebook displays."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def element(tag: str, content: str = "", **attributes: str | float) -> str:
    """`content` is markup. In the names of attributes, `_` stands for `-`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="'
        f'{escape(value) if isinstance(value, str) else f"{round(value, 2):zg}"}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def text(words: str, x: float, y: float, anchor: str = "start", **attributes: str | float) -> str:
    return element("text", escape(words), x=x, y=y, text_anchor=anchor, **attributes)


def label(
    words: str, x: float, y: float, anchor: str = "start", *, faint: bool = False, size: int = 13
) -> str:
    """Text on a chart's paper."""
    ink = "cribscore-faint" if faint else "cribscore-ink"
    return text(words, x, y, anchor, class_=ink, font_size=size)


def grid_line(x1: float, y1: float, x2: float, y2: float) -> str:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, class_="cribscore-grid", stroke="#dde1e6")


def picture(width: float, height: float, description: str, parts: Iterable[str]) -> Picture:
    return Picture(
        element(
            "svg",
            element("title", escape(description)) + "".join(parts),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width:g} {height:g}",
            width=width,
            height=height,
            role="img",
            font_family="system-ui, sans-serif",
            style="max-width:100%;height:auto",
        )
    )


def chart(width: float, height: float, description: str, parts: Iterable[str]) -> Picture:
    paper = element("rect", width=width, height=height, rx=8, fill="#fff", class_="cribscore-paper")
    return picture(width, height, description, [_CHART_STYLE, paper, *parts])
