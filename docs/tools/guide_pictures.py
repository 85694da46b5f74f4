"""The pictures of cards in the guide to scoring. Each is drawn from its own description there."""

import re
from pathlib import Path

from cribscore import svg

_GUIDE = Path(__file__).parents[1] / "scoring.md"


def guide_pictures() -> dict[str, str]:
    pictures = re.findall(r"!\[(.*)\]\((.*)\)", _GUIDE.read_text("utf-8"))
    return {name: svg.cards(cards) for cards, name in pictures}
