"""Draws cards."""

from cribscore.cards import Cards, Token, assign_suits, rank_face, read_tokens
from cribscore.svg.picture import element, picture, text

_WIDTH, _HEIGHT, _GAP = 56, 78, 6
_RED, _BLACK = "#c62828", "#1b1b1b"
# By suit, within a square from -10 to 10. Paths, because some fonts draw suits as emoji.
_PIPS = (
    "M0-10a4.6 4.6 0 0 1 3.4 7.7a4.6 4.6 0 1 1-2.6 6L3 10H-3L-.8 3.7"
    "a4.6 4.6 0 1 1-2.6-6A4.6 4.6 0 0 1 0-10Z",
    "M0-10L7.5 0L0 10L-7.5 0Z",
    "M0-4.5C2.5-11.5 10.5-8.5 9.5-2C8.8 2.5 3 6 0 10C-3 6-8.8 2.5-9.5-2C-10.5-8.5-2.5-11.5 0-4.5Z",
    "M0-10C3-6 8.8-3 9.2 1.5C9.5 7 3 8 .8 4L3 10H-3L-.8 4C-3 8-9.5 7-9.2 1.5C-8.8-3-3-6 0-10Z",
)
_INKS = (_BLACK, _RED, _RED, _BLACK)


def cards(cards: Cards) -> str:
    """A row of cards, face up, in the order given. Bare ranks are drawn without a suit.

    Args:
        cards: The cards to draw, as a list or as text such as `"5H 5D JS"`. Bare ranks work.

    Returns:
        SVG text, which also displays in a notebook.

    Raises:
        InvalidCardError: If the cards cannot be read, or there are too many or too few.

    See Also:
        `svg.board` draws the board, and `svg.discards` charts every throw from a hand.

    Examples:
        >>> svg.cards("5H 5D 5C JS").startswith("<svg")
        True
    """
    tokens = read_tokens(cards)
    assign_suits(tokens)  # Refuses a repeated card.
    step = _WIDTH + _GAP
    return picture(
        max(len(tokens) * step - _GAP, 0) + 2,
        _HEIGHT + 2,
        " ".join(map(str, tokens)) or "No cards",
        (
            element("g", _face(token), transform=f"translate({1 + place * step} 1)")
            for place, token in enumerate(tokens)
        ),
    )


def _face(token: Token) -> str:
    blank = element("rect", width=_WIDTH, height=_HEIGHT, rx=6, fill="#fffefa", stroke="#8a8f98")
    rank = rank_face(token.rank)
    if token.suit is None:
        return blank + text(rank, _WIDTH / 2, 50, "middle", fill=_BLACK, font_size=30)
    ink = _INKS[token.suit]
    return (
        blank
        + text(rank, 6, 24, fill=ink, font_size=22, font_weight=600)
        + element("path", d=_PIPS[token.suit], fill=ink, transform="translate(32 52) scale(1.7)")
    )
