"""Says why one move is better than another. Every sentence comes from the two choices' figures."""

from typing import NamedTuple

import numpy as np

from cribscore.cards import rank_name
from cribscore.discard import LEAST_POINTS
from cribscore.errors import CribbageError, quote
from cribscore.strategy.advice.choice import (
    LEAST_SKUNK,
    LEAST_WIN,
    Choice,
    aim_of,
    by_total,
    gains_over,
    grounds_of,
    is_toss_up,
    lead_over,
    name_of,
)
from cribscore.strategy.outcomes import LEAST_CHANCE, ROUTES, Routes
from cribscore.text import SECOND_PERSON, THIRD_PERSON, Person, listed, percent, sentence

_MOST_REPLIES = 3
# A deal that settles a contest this often is worth describing as a race.
_LIKELY_END = 0.1
_ALIKE = 0.8
_LINES = {1: "the skunk", 2: "the double skunk"}


class Voice(NamedTuple):
    """How to speak of the player who moves, and of the other."""

    mover: Person
    other: Person


TO_THE_MOVER = Voice(SECOND_PERSON, THIRD_PERSON)


def explain_choice(choice: Choice, other: Choice) -> str:
    """Why the better of two choices in one position is better, or that they are a toss-up.

    Both must come from the same piece of advice, and may be given in either order.

    Examples:
        >>> best, second, *_ = strategy.advise_discard("5H 5D 5C JS 2C 9D", own_crib=True)
        >>> strategy.explain_choice(best, second).startswith("Throwing 2C 9D is better than")
        True
    """
    for given in (choice, other):
        if not isinstance(given, Choice):
            raise CribbageError(f"explain_choice takes two of advice's choices, not {quote(given)}")
    if choice.parts.keys() != other.parts.keys():
        raise CribbageError("a discard cannot be compared with a card to lay")
    return explanation(choice, other, TO_THE_MOVER)


def explanation(choice: Choice, other: Choice, voice: Voice) -> str:
    if aim_of(choice) == "points":
        better, worse = by_total((choice, other))
        return _by_total(better, worse, voice)
    better, worse = sorted((choice, other), key=_standing, reverse=True)
    if is_toss_up(better, worse):
        wins = f"{percent(better.win)} against {percent(worse.win)}"
        either = f"{_move(better)} or {name_of(worse)}"
        return sentence(f"{either} is a toss-up: the chance of winning is {wins}")
    if better.win == 1 > worse.win:
        wins = f"wins {percent(worse.win)} of the time"
        return sentence(f"{_move(better)} wins for certain, and {_move(worse)} {wins}")
    clauses = [_verdict(better, worse)]
    ours, theirs = grounds_of(better).routes, grounds_of(worse).routes
    race: list[str] = []
    if ours and theirs and sum(map(sum, ours.this_deal)) >= _LIKELY_END:
        race = _race(ours, theirs, (_move(better), _move(worse)), voice)
        clauses += [*_needs(ours, voice), *race]
    if "now" in better.parts:
        clauses += _cards(better, worse)
    if not race:
        clauses += _points(better, worse, voice)
    return " ".join(map(sentence, clauses))


def _by_total(better: Choice, worse: Choice, voice: Voice) -> str:
    totals = f"{better.points:z.2f} against {worse.points:z.2f}"
    if is_toss_up(better, worse):
        return sentence(f"{_move(better)} or {name_of(worse)} is a toss-up: the total is {totals}")
    verdict = f"{_move(better)} is better than {_move(worse)}: its total is {totals}"
    return " ".join(map(sentence, [verdict, *_points(better, worse, voice)]))


def _standing(choice: Choice) -> tuple[float, ...]:
    return choice.match_points, choice.win, choice.skunk - choice.skunked, choice.points


def _move(choice: Choice) -> str:
    return f"{'laying' if 'now' in choice.parts else 'throwing'} {name_of(choice)}"


def _verdict(better: Choice, worse: Choice) -> str:
    wins, gain = f"{percent(better.win)} against {percent(worse.win)}", better.win - worse.win
    for_match_points = lead_over(better, worse) - gain >= LEAST_WIN
    least = LEAST_SKUNK if for_match_points else max(LEAST_SKUNK, gain)
    skunks = []
    if better.skunk - worse.skunk >= least:
        skunks.append(f"it gives a skunk {percent(better.skunk)} against {percent(worse.skunk)}")
    if worse.skunked - better.skunked >= least:
        skunks.append(f"it is skunked {percent(better.skunked)} against {percent(worse.skunked)}")
    if for_match_points and not skunks:
        worth = f"{better.match_points:+z.3f} match points against {worse.match_points:+z.3f}"
        skunks.append(f"it is worth {worth}")
    winning = [f"it wins {wins}"] if gain >= LEAST_WIN else []
    edges = skunks + winning if for_match_points else winning + skunks
    verdict = f"{_move(better)} is better than {_move(worse)}"
    if not edges:
        return f"{verdict}, though the chance of winning hardly changes ({wins})"
    price = f", though it wins {wins}" if gain <= -LEAST_WIN else ""
    return f"{verdict}: {listed(edges)}{price}"


def _needs(routes: Routes, voice: Voice) -> list[str]:
    mine, theirs = (
        f"{voice.mover.does('need')} {routes.needs[0]}",
        f"{voice.other.does('need')} {routes.needs[1]}",
    )
    if len(routes.needs) > 2:
        theirs = f"the others need {listed(list(map(str, routes.needs[1:])))}"
    both = f"{mine} and {theirs}"
    if routes.level > 0:
        both = f"{mine} to win, and {theirs} to escape {_LINES[routes.level]}"
    elif routes.level < 0:
        both = f"{mine} to escape {_LINES[-routes.level]}, and {theirs} to win"
    if routes.chance_of_counting("pegging") < _LIKELY_END:
        return [both, "the pegging should settle it"]
    if len(routes.needs) > 2:
        turns = (*("first", "second", "third")[: len(routes.needs) - 1], "last")
        return [both, f"{voice.mover.does('count')} {turns[routes.turn]}"]
    return [both, f"{voice[routes.turn].does('count')} first"]


def _race(better: Routes, worse: Routes, moves: tuple[str, str], voice: Voice) -> list[str]:
    """How often a side gets there in this deal, if that accounts for most of the difference."""
    gains = np.subtract(better.this_deal, worse.this_deal) * [[1], [-1]]
    least = max(LEAST_WIN, (better.chance - worse.chance) / 2)
    ways = [way for way in better.in_order() if gains[way[0]].sum() >= least]
    if not ways:
        return []
    # One side's gain is the other's loss. Of two that are alike, the earlier is the cause.
    most = max(gains[way] for way in ways)
    side, route = next(way for way in ways if gains[way] >= _ALIKE * most)
    who, (first, second) = voice[side], (sum(r.this_deal[side]) for r in (better, worse))
    decimals = 0 if abs(first - second) >= 0.02 else 1
    how = "by pegging" if ROUTES[route] == "pegging" else f"with the {ROUTES[route]}"
    return [
        f"after {moves[0]}, {who.does('get')} there in this deal "
        f"{percent(min(first, 1 - LEAST_CHANCE), decimals)} of the time, and after {moves[1]}, "
        f"{percent(min(second, 1 - LEAST_CHANCE), decimals)}",
        f"the difference is chiefly in how often {who.does('get')} there {how}",
    ]


def _points(better: Choice, worse: Choice, voice: Voice) -> list[str]:
    gains, clauses = gains_over(better, worse), []
    total = sum(gains.values())
    if "now" not in gains:
        crib = f"{voice.mover.possessive} crib"
        if better.parts["crib"] < 0:
            crib = f"what it gives {voice.other.possessive} crib"
        places = {"hand": "the hand", "crib": crib, "pegging": "the pegging"}
        changes = []
        for verb, sign in (("gains", 1), ("loses", -1)):
            parts = [f"{sign * g:.1f} in {places[p]}" for p, g in gains.items() if sign * g >= 0.05]
            if parts:
                changes.append(f"{verb} {listed(parts)}")
        if changes:
            clauses.append(f"in points, it {', but '.join(changes)}")
    elif total >= LEAST_POINTS:
        clauses.append(f"over the rest of the play, it nets {total:.1f} points more")
    if total <= -LEAST_POINTS:
        clauses.append(
            f"it gives up {-total:.1f} points on average, but more often leaves the pegs where "
            f"{voice.mover.does('want')} them"
        )
    return clauses


def _cards(better: Choice, worse: Choice) -> list[str]:
    now = better.parts["now"], worse.parts["now"]
    scores = [f"the {name_of(better)} scores {now[0]:.0f} now, against {now[1]:.0f}"]
    return [*(scores if any(now) else ()), _danger(better), _danger(worse)]


def _danger(choice: Choice) -> str:
    hurts = [reply for reply in choice.replies if reply.points]
    if not hurts:
        return f"no reply to the {name_of(choice)} is expected to score"
    hurts.sort(key=lambda reply: -reply.chance * reply.points)
    named = [
        f"{rank_name(reply.rank)} for {reply.points} ({percent(reply.chance, 0)})"
        for reply in hurts[:_MOST_REPLIES]
    ]
    chance = percent(min(sum(reply.chance for reply in hurts), 1), 0)
    chiefly = ", chiefly" if len(hurts) > _MOST_REPLIES else ""
    scores = f"scores {chance} of the time{chiefly} with {listed(named, 'or')}"
    return f"the reply to the {name_of(choice)} {scores}"
