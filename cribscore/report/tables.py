"""Discards and cards as tables of text. The first row of each is its header."""

from collections.abc import Sequence

from cribscore.cards import (
    DECK,
    RANK_LETTERS,
    Card,
    MatchedCard,
    Suit,
    any_bare,
    card_text,
    card_texts,
    is_bare,
    rank_text,
)
from cribscore.discard import (
    TIE_DECIMALS,
    DiscardAnalysis,
    DiscardOption,
    analysis_table,
    cells_of,
    distinct_options,
)
from cribscore.game import MatchScoring
from cribscore.report.model import Table
from cribscore.strategy.advice import Choice, name_of
from cribscore.text import percent

# An option, and its worth on the board if the score was given.
Row = tuple[DiscardOption, Choice | None]
# A skunk that the choice changes by less than this is not worth a column, unless it is played for.
_NOTABLE = 0.01


def discard_rows(analysis: DiscardAnalysis, choices: Sequence[Choice] = ()) -> list[Row]:
    """Best first, by the `choices` if there are any."""
    shown = {option.discard: option for option in distinct_options(analysis)}
    if not choices:
        return [(option, None) for option in shown.values()]
    return [(shown[choice.cards], choice) for choice in choices if choice.cards in shown]


def discard_table(analysis: DiscardAnalysis, rows: list[Row], scheme: MatchScoring) -> Table:
    choices = [choice for _, choice in rows if choice]
    if not choices:
        return analysis_table(analysis)
    cells = [cells_of(option, "total") for option, _ in rows]
    chances = chance_columns(choices, scheme)
    # Skunks take the room of the parts.
    shown = ("Keep", "Throw", "Total") if len(chances[0]) > 2 else tuple(cells[0])
    points = [shown, *(tuple(row[name] for name in shown) for row in cells)]
    return [left + right for left, right in zip(points, chances, strict=True)]


def classic_note(analysis: DiscardAnalysis, advised: DiscardOption) -> str:
    """What to say where the tables that players learn would pick another throw."""
    classic = max(analysis, key=lambda option: (round(option.net, TIE_DECIMALS), option.hand))
    if round(classic.net - advised.net, 2) == 0:
        return ""
    ahead = f"{classic.net - advised.net:.2f} more"
    return f"By hand and crib alone, throw {card_text(classic.discard)}: it nets {ahead}."


def distinct_cards(choices: Sequence[Choice]) -> dict[str, Choice]:
    """By the card's text, in which two bare cards of one rank are the same."""
    named: dict[str, Choice] = {}
    for choice in choices:
        named.setdefault(name_of(choice), choice)
    return named


def card_table(named: dict[str, Choice], scheme: MatchScoring) -> Table:
    cards = [("Card", "Pegging"), *((card, f"{c.points:+z.2f}") for card, c in named.items())]
    chances = chance_columns(list(named.values()), scheme)
    return [left + right for left, right in zip(cards, chances, strict=True)]


def chance_columns(choices: Sequence[Choice], scheme: MatchScoring) -> Table:
    """Win and Behind, with the skunks between them where those matter."""

    if choices[0].is_by_points:
        gaps = (choices[0].points - choice.points for choice in choices)
        return [("Behind",), *((f"{gap:.2f}" if gap else "best",) for gap in gaps)]

    def spread(name: str) -> float:
        chances = [getattr(choice, name) for choice in choices]
        return float(max(chances) - min(chances))

    def matters(name: str) -> bool:
        if scheme == "plain":
            return spread(name) >= max(_NOTABLE, 2 * spread("win"))
        return bool(max(getattr(choice, name) for choice in choices) >= _NOTABLE / 10)

    names = ["win", *filter(matters, ("skunk", "skunked"))]
    headings = names if scheme == "plain" else [*names, "match"]
    table: Table = [(*map(str.capitalize, headings), "Behind")]
    for choice in choices:
        cells = [percent(getattr(choice, name)) for name in names]
        behind = f"{max(choices[0].win - choice.win, 0):.2%}"
        if scheme != "plain":
            cells.append(f"{choice.match_points:+z.3f}")
            behind = f"{max(choices[0].match_points - choice.match_points, 0):.3f}"
        table.append((*cells, "best" if choice.is_as_good_as(choices[0]) else behind))
    return table


def cuts_of(option: DiscardOption) -> dict[str, int]:
    """The keep's points with each cut: by rank alone, unless all its suits are known."""
    is_bare_keep = any_bare(option.keep)
    return {
        rank_text([card]) if is_bare_keep else str(card): points
        for card, points in option.by_starter.items()
    }


def cut_table(cuts: dict[str, int]) -> Table:
    if max(map(len, cuts)) > 1:
        rows = {str(suit): card_texts(card for card in DECK if card.suit is suit) for suit in Suit}
    else:
        rows = {"points": list(RANK_LETTERS)}
    return [
        ("Cut", *RANK_LETTERS),
        *((name, *(str(cuts.get(cut, "-")) for cut in row)) for name, row in rows.items()),
    ]


def bare_note(cards: Sequence[Card]) -> str:
    """What to say if any of a hand's cards were given without suits."""
    bare = [card for card in cards if is_bare(card) and not isinstance(card, MatchedCard)]
    if len(bare) == len(cards):
        return "With bare ranks, no flush is counted."
    return f"The cards without a suit ({card_text(bare)}) are in no flush." if bare else ""
