"""Any graded result, as text or as a page."""

from collections.abc import Iterator, Sequence

from cribscore.errors import Argument, CribbageError, Message, quote
from cribscore.report.checks import check_names, check_title
from cribscore.report.markup import whole_page
from cribscore.report.pages import check_html, game_html, review_html, summary_html
from cribscore.report.passages import Paragraph, Passage, plain_text
from cribscore.report.printouts import (
    check_passages,
    game_passages,
    review_passages,
    summary_passages,
)
from cribscore.report.reviews import TOP_MISTAKES, result_words
from cribscore.report.summaries import player_summaries
from cribscore.report.wording import faces, names_of, plain_names
from cribscore.report.written_games import outcome_words
from cribscore.strategy.grading import DealCheck, GameCheck, Review, game_of


def text(result: Review | DealCheck | GameCheck, *, names: Sequence[str] | None = None) -> str:
    """A review or a check as the command prints it, in lines of up to 80 characters.

    Args:
        result: From `strategy.review`, `strategy.check_deal` or `strategy.check_game`.
        names: The players', by seat. The default is those of the game, if it has any.

    Examples:
        >>> game = play_game([bots.ExpertBot()] * 2, Rules(target=31), seed=1)
        >>> report.text(strategy.review(game), names=["Ann", "Bob"]).splitlines()[-1]
        'No mistakes.'
    """
    return plain_text(passages_of(result, names))


def html(result: Review | DealCheck | GameCheck, *, names: Sequence[str] | None = None) -> str:
    """A review or a check as a whole web page, which needs no other file and has no script.

    Args:
        result: As for `text`.
        names: As for `text`. They are escaped.

    Examples:
        >>> found = strategy.check_deal("6-7-9-J-3-Q", own_crib=False, discards="3-Q")
        >>> report.html(found).startswith("<!doctype html>")
        True
    """
    body = body_of(result, names)
    title = faces(check_title(result)) if isinstance(result, DealCheck) else "A game of cribbage"
    return whole_page(title, body)


def passages_of(
    result: Review | DealCheck | GameCheck,
    names: Sequence[str] | None = None,
    top: int = TOP_MISTAKES,
) -> Iterator[Passage]:
    names = _names_for(result, names)
    if isinstance(result, Review):
        return review_passages(result, names, top)
    if isinstance(result, GameCheck):
        return game_passages(result, names, top)
    return check_passages(result, names)


def body_of(
    result: Review | DealCheck | GameCheck, names: Sequence[str] | None = None, page_id: str = ""
) -> str:
    names = _names_for(result, names)
    if isinstance(result, Review):
        return review_html(result, names, page_id)
    if isinstance(result, GameCheck):
        return game_html(result, names, page_id)
    return check_html(result, names)


def passages_of_files(
    files: Sequence[tuple[str, Review | GameCheck]], top: int
) -> Iterator[Passage]:
    """One game in full, or several summed up. Each comes with the name of its file."""
    if len(files) == 1:
        yield from passages_of(files[0][1], top=top)
        return
    for name, game in files:
        names = _names_for(game, None)
        words = (
            result_words(game, names) if isinstance(game, Review) else outcome_words(game, names)
        )
        yield Paragraph(f"{name}: {words}", cards=False)
    yield from summary_passages(player_summaries([game for _, game in files]))


def page_of_files(title: str, files: Sequence[tuple[str, Review | GameCheck]]) -> str:
    games = [game for _, game in files]
    bodies = [summary_html(games)] if len(games) > 1 else []
    bodies += [body_of(game, page_id=f"game-{n}-") for n, game in enumerate(games, 1)]
    names = ", ".join(dict.fromkeys(name for name, _ in files))
    return whole_page(f"{title} of {names}", "\n".join(bodies))


def _names_for(result: object, names: Sequence[str] | None) -> list[str]:
    if isinstance(result, Review):
        own = names_of(game_of(result))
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
