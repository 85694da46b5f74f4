"""Any graded result as a report, in text or on a page."""

from collections.abc import Iterator, Sequence

from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.report.as_html import whole_page
from cribscore.report.as_text import plain_text
from cribscore.report.checks import (
    check_names,
    check_report,
    game_report,
)
from cribscore.report.deals import MEANING, TOP_MISTAKES
from cribscore.report.model import GAP, Block, Detail, Grid, Paragraph
from cribscore.report.reviews import review_report
from cribscore.report.summaries import kinds_table, player_summaries, summary_table
from cribscore.report.wording import names_of, plain_names
from cribscore.strategy.grading import DealCheck, GameCheck, Review


def text(result: Review | DealCheck | GameCheck, *, names: Sequence[str] | None = None) -> str:
    """A review or a check as the command prints it, in lines of up to 80 characters.

    Args:
        result: What `strategy.review`, `strategy.check_deal` or `strategy.check_game` returned.
        names: The players' names, by seat. The default is the game's own names, if it has any.

    Returns:
        The lines, as one text.

    Raises:
        CribbageError: If `result` is not a review or a check, or a seat has no name.

    See Also:
        `report.html` makes a web page of it, with charts and every deal in full.

    Examples:
        >>> game = play_game([bots.ExpertBot()] * 2, Rules(target=31), seed=1)
        >>> report.text(strategy.review(game), names=["Ann", "Bob"]).splitlines()[-1]
        'No mistakes.'
    """
    return plain_text(report_of(result, names))


def html(result: Review | DealCheck | GameCheck, *, names: Sequence[str] | None = None) -> str:
    """A review or a check as a whole web page, which needs no other file and has no script.

    Args:
        result: What `strategy.review`, `strategy.check_deal` or `strategy.check_game` returned.
        names: The players' names, by seat. The default is the game's own names, if it has any.
            They are escaped, so they cannot become markup.

    Returns:
        The page's HTML.

    Raises:
        CribbageError: If `result` is not a review or a check, or a seat has no name.

    See Also:
        `report.text` gives a shorter account, in plain text.

    Examples:
        >>> found = strategy.check_deal("6-7-9-J-3-Q", own_crib=False, discards="3-Q")
        >>> report.html(found).startswith("<!doctype html>")
        True
    """
    title = "A deal of cribbage" if isinstance(result, DealCheck) else "A game of cribbage"
    return whole_page(title, report_of(result, names))


def report_of(
    result: Review | DealCheck | GameCheck,
    names: Sequence[str] | None = None,
    top: int = TOP_MISTAKES,
    anchor: str = "",
) -> Iterator[Block]:
    """`anchor` keeps the links of several games on one page apart."""
    names = _names_for(result, names)
    if isinstance(result, Review):
        return review_report(result, names, top, anchor)
    if isinstance(result, GameCheck):
        return game_report(result, names, top, anchor)
    return check_report(result, names)


def report_of_files(files: Sequence[tuple[str, Review | GameCheck]], top: int) -> Iterator[Block]:
    """One game in full, or several summed up. Each comes with the name of its file."""
    if len(files) == 1:
        yield from report_of(files[0][1], top=top)
        return
    for name, game in files:
        title = next(report_of(game))
        assert isinstance(title, Paragraph)
        yield Paragraph(f"{name}: {title.words}", cards=False)
    players = player_summaries([game for _, game in files])
    for player in players:
        yield from (GAP, Grid(summary_table(player), "<", cards=False))
    yield from kinds_table({player.name: player.mistakes for player in players})
    yield Paragraph(MEANING, "dim")
    for number, (_, game) in enumerate(files, 1):
        yield Detail(report_of(game, top=top, anchor=f"game-{number}-"))


def _names_for(result: object, names: Sequence[str] | None) -> list[str]:
    if isinstance(result, Review):
        own = names_of(result.game)
    elif isinstance(result, GameCheck):
        own = plain_names(result.names)
    elif isinstance(result, DealCheck):
        own = check_names(result)
    else:
        raise CribbageError(f"a report is of a Review, DealCheck or GameCheck, not {quote(result)}")
    if names is None:
        return own
    is_a_list = isinstance(names, Sequence) and not isinstance(names, str)
    if not is_a_list or len(names) != len(own) or not all(isinstance(n, str) for n in names):
        problem = f" must be a list of {len(own)} names, by seat, not {quote(names)}"
        raise CribbageError(Message(Argument("names"), problem))
    return plain_names(names)
