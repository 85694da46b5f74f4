"""Says which mistake costs a player most, in games and in practice, and if they are improving."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any, NamedTuple

from cribscore.errors import CribbageError, IllegalMoveError, InvalidCardError
from cribscore.game import seed_text
from cribscore.report import LEAST_EDGE
from cribscore.strategy.advice import MistakeKind
from cribscore.text import counted
from cribscore.web.practice import decision_in
from cribscore.web.puzzles import allows, sort_of
from cribscore.web.request import Request
from cribscore.web.trends import trend_of

# What is older than this is no longer how the player plays.
_LAST_HANDS, _LAST_GAMES = 300, 60
# An answer keeps only the points that it lost, so its chance of winning is worked out again.
_MOST_REGRADED = 10
_TITLES = {"throw": "Throws", "count": "Counting", "peg": "Pegging"}
# By the kind of puzzle that practises it, and the kind of mistake.
_WORDS = {
    ("throw", MistakeKind.KEPT_TOO_FEW): "keeping too few points",
    ("throw", MistakeKind.FED_THEIR_CRIB): "feeding their crib",
    ("throw", MistakeKind.STARVED_OWN_CRIB): "starving your own crib",
    ("throw", MistakeKind.GAVE_UP_PEGGING): "keeping cards that peg badly",
    ("throw", MistakeKind.IGNORED_SCORE): "ignoring the score when you throw",
    ("peg", MistakeKind.MISSED_POINTS): "missing points in the play",
    ("peg", MistakeKind.OFFERED_REPLY): "laying a card that they can score on",
    ("peg", MistakeKind.GAVE_UP_PEGGING): "laying a card that costs points later in the play",
    ("peg", MistakeKind.IGNORED_SCORE): "ignoring the score when you lay a card",
    ("count", "missed fifteens"): "missing fifteens when you count",
    ("count", "missed runs"): "missing runs when you count",
    ("count", "missed pairs"): "missing pairs when you count",
    ("count", "missed a flush"): "missing a flush when you count",
    ("count", "missed his nobs"): "missing his nobs when you count",
    ("count", "counted too few"): "counting too few points",
    ("count", "counted too many"): "counting too many points",
}
_TRENDS = {
    "shrinking": "Taken together, your mistakes are shrinking.",
    "growing": "Taken together, your mistakes are growing.",
    "unclear": "It is too soon to tell whether you are improving.",
}


class _Tip(NamedTuple):
    words: str
    kind: str  # Of puzzle. It is empty if no puzzle is set to tempt the mistake.
    mistake: str


class _Topic(NamedTuple):
    title: str
    tips: list[_Tip]
    losses: list[tuple[Hashable, float]]  # As `trend_of` takes them.


def advice(request: Request) -> dict[str, Any]:
    """From the first `answers` to puzzles and the summaries of finished `games`, oldest first."""
    answers = request.entries("answers")
    topics = [_in_games(request.entries("games")[-_LAST_GAMES:])]
    for kind in _TITLES:
        topics.append(_in_practice(kind, [a for a in answers if _is_of(kind, a)][-_LAST_HANDS:]))
    topics = [topic for topic in topics if topic.tips]
    return {
        "topics": [
            {
                "title": title,
                "tips": [tip._asdict() for tip in tips],
                "trend": _TRENDS[trend_of(losses, len(topics))],
            }
            for title, tips, losses in topics
        ]
    }


def _in_games(games: Sequence[Request]) -> _Topic:
    totals: dict[tuple[str, str], float] = defaultdict(float)
    losses: list[tuple[Hashable, float]] = []
    for game in games:
        made = game.entries("mistakes")
        losses.append((game.text("sort"), sum(one.amount("loss") for one in made)))
        for one in made:
            totals[one.text("kind"), one.text("mistake")] += one.amount("loss")
    tips = list(_costliest({it: loss for it, loss in totals.items() if it in _WORDS}, games))
    return _Topic(_title("Games", len(games), _LAST_GAMES), tips, losses)


def _costliest(totals: dict[tuple[str, str], float], games: Sequence[Request]) -> Iterator[_Tip]:
    """All miscounts are one mistake here, as they are in a review."""

    def total(it: tuple[str, str]) -> float:
        miscounts = sum(loss for (kind, _), loss in totals.items() if kind == "count")
        return miscounts if it[0] == "count" else totals[it]

    if not totals:
        return
    kind, mistake = worst = max(totals, key=lambda it: (total(it), totals[it]))
    chances = sum(kind in game.text("judged").split() for game in games) or len(games)
    whose = "Resigning aside, your" if any(g.flag("was_resigned") for g in games) else "Your"
    what = "miscounting" if kind == "count" else _WORDS[worst]
    words = (
        f"{whose} costliest mistake is {what}. On average it took {total(worst) / chances:.1%} "
        f"off your chance of winning, {_among(chances, 'game')}."
    )
    yield _Tip(words, kind * (worst != ("peg", MistakeKind.IGNORED_SCORE)), mistake)


def _in_practice(kind: str, answers: Sequence[Request]) -> _Topic:
    # A mistake ranks above a right answer even if it lost no points, as ignoring the score may.
    losses: list[tuple[Hashable, float]] = [
        (sort_of(kind, a.text("seed")), 0 if a.flag("right") else 1 + a.amount("lost"))
        for a in answers
    ]
    # The first version of the data kept no answers, and no kinds of mistake.
    told = [answer for answer in answers if answer.text("answer")]
    tips = [*_on_points(kind, told), *_on_the_score(kind, told)]
    return _Topic(_title(_TITLES[kind], len(answers), _LAST_HANDS), tips, losses)


def _on_points(kind: str, answers: Sequence[Request]) -> Iterator[_Tip]:
    def total(mistake: str) -> float:
        return sum(answer.amount("lost") for answer in _made(mistake, answers))

    known = [m for of, m in _WORDS if of == kind and m != MistakeKind.IGNORED_SCORE]
    if total(worst := max(known, key=total)):
        chances = _chances(kind, worst, answers)
        words = (
            f"Your costliest mistake is {_WORDS[kind, worst]}. On average it cost you "
            f"{total(worst) / chances:.2f} points a hand, {_among(chances, 'hand')}."
        )
        yield _Tip(words, kind, worst)


def _on_the_score(kind: str, answers: Sequence[Request]) -> Iterator[_Tip]:
    """These mistakes lose no points, so they cannot be ranked with those that do."""
    mistake = MistakeKind.IGNORED_SCORE
    if kind == "count" or not (made := _made(mistake, answers)):
        return
    times = "once" if len(made) == 1 else f"{len(made)} times"
    words, costs = f"You ignored the score {times}.", []
    for answer in made[-_MOST_REGRADED:]:
        with suppress(IllegalMoveError, InvalidCardError):  # An import may hold anything.
            costs.append(decision_in(kind, answer.text("seed"), answer.text("answer"))[0].loss)
    if costs and fmean(costs) >= LEAST_EDGE:
        each = "That" if len(made) == 1 else "Lately, each time"
        words += f" {each} took about {fmean(costs):.1%} off your chance of winning."
    yield _Tip(words, kind * (kind == "throw"), mistake)


def _title(topic: str, taken: int, most: int) -> str:
    return f"{topic}: your last {most}" if taken == most else topic


def _made(mistake: str, answers: Sequence[Request]) -> list[Request]:
    return [answer for answer in answers if answer.text("mistake") == mistake]


def _chances(kind: str, mistake: str, answers: Sequence[Request]) -> int:
    """In how many of the hands the mistake could be made."""
    return sum(
        answer.text("mistake") == mistake or allows(kind, answer.text("seed"), mistake)
        for answer in answers
    )


def _among(chances: int, noun: str) -> str:
    some = f"one {noun}" if chances == 1 else counted(chances, noun)
    return f"in the {some} where it could happen"


def _is_of(kind: str, answer: Request) -> bool:
    try:
        seed_text(answer.text("seed"))
    except CribbageError:
        return False
    return answer.text("kind") == kind
