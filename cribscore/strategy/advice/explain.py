"""Says why one move is better than another. Every sentence comes from the two choices' figures."""

from typing import NamedTuple

from cribscore.cards import rank_name
from cribscore.discard import LEAST_POINTS
from cribscore.strategy.advice.causes import (
    LIKELY_END,
    MistakeKind,
    deciding_step,
    is_a_race,
    kind_of_loss,
)
from cribscore.strategy.advice.choice import (
    LEAST_SKUNK,
    LEAST_WIN,
    Choice,
    name_of,
    require_comparable,
)
from cribscore.strategy.advice.ranking import by_total
from cribscore.strategy.outcomes import LEAST_CHANCE, Moment, Routes
from cribscore.text import SECOND_PERSON, THIRD_PERSON, Person, listed, percent, sentence

_MOST_REPLIES = 3
_LINES = {1: "the skunk", 2: "the double skunk"}
_PARTS = {
    "hand": "in the hand",
    "crib": "in the crib",
    "pegging": "in the pegging",
    "now": "now",
    "later": "later",
}
_ORDINALS = ("first", "second", "third", "fourth")
_SHARES = {2: "half", 3: "a third"}
_MERITS = {
    MistakeKind.KEPT_TOO_FEW: "it keeps the better hand",
    MistakeKind.FED_THEIR_CRIB: "it gives their crib less",
    MistakeKind.STARVED_OWN_CRIB: "it does more for your crib",
    MistakeKind.GAVE_UP_PEGGING: "it leaves you better cards to peg with",
    MistakeKind.MISSED_POINTS: "it takes the points that are there",
    MistakeKind.OFFERED_REPLY: "it gives them less to score from",
    MistakeKind.IGNORED_SCORE: "it scores no more on average, but suits the score better",
}


class Voice(NamedTuple):
    """How to speak of the player who moves, and of the other."""

    mover: Person
    other: Person


TO_THE_MOVER = Voice(SECOND_PERSON, THIRD_PERSON)


def explain_choice(choice: Choice, other: Choice) -> str:
    """Why the better of two choices in one position is better, or that they are a toss-up.

    Both must come from the same piece of advice, and may be given in either order.

    Args:
        choice: One of the choices from a piece of advice.
        other: Another choice from the same advice. Either may be the better.

    Returns:
        A few sentences.

    Raises:
        CribbageError: If one is a throw and the other a card.

    See Also:
        `advise` gives the choices, and `Choice.is_toss_up` says whether they really differ.

    Examples:
        >>> best, second, *_ = strategy.advise_discard("5H 5D 5C JS 2C 9D", own_crib=True)
        >>> strategy.explain_choice(best, second).startswith("Throwing 2C 9D is better than")
        True
    """
    require_comparable(choice, other)
    return explanation(choice, other, TO_THE_MOVER)


def headline(better: Choice, worse: Choice) -> str:
    """Why, as a club player would say it to the mover: a clause with no figures."""
    if better.is_toss_up(worse):
        return f"{name_of(worse)} is as good, since {_why_alike(better, worse)}"
    if better.win == 1 > worse.win:
        return "it wins for certain"
    routes, step = better._grounds.routes, deciding_step(better, worse)
    if routes and step:
        way = _way(step, routes)
        if not step.is_mine:
            goal = f"escaping {_LINES[routes.level]}" if routes.level > 0 else "going out"
            return f"it is the likeliest to stop them {goal} {way}"
        goal = f"escape {_LINES[-routes.level]}" if routes.level < 0 else "go out"
        return f"it is your best chance to {goal} {way}"
    return _MERITS[kind_of_loss(better, worse)]


def _why_alike(choice: Choice, other: Choice) -> str:
    if not choice.is_by_points and not 0.01 < choice.win < 0.99:
        return "the game is all but decided"
    gains = choice.gains_over(other)
    if gains and max(gains.values()) >= LEAST_POINTS <= -min(gains.values()):
        up, down = (_PARTS[pick(gains, key=gains.__getitem__)] for pick in (max, min))
        return f"what one gains {up} it loses {down}"
    if all(abs(choice.parts[part] - other.parts[part]) < 2 * LEAST_POINTS for part in choice.parts):
        return "they score much alike"
    return "the points between them hardly change who wins"


def explanation(choice: Choice, other: Choice, voice: Voice) -> str:
    if choice.is_by_points:
        better, worse = by_total((choice, other))
        return _by_total(better, worse, voice)
    better, worse = sorted((choice, other), key=lambda one: one._grounds.place)
    if better.is_toss_up(worse):
        wins = f"{percent(better.win)} against {percent(worse.win)}"
        either = f"{_move(better)} or {name_of(worse)}"
        why = _why_alike(better, worse)
        return sentence(f"{either} is a toss-up, since {why}: the chance of winning is {wins}")
    if better.win == 1 > worse.win:
        wins = f"wins {percent(worse.win)} of the time"
        return sentence(f"{_move(better)} wins for certain, and {_move(worse)} {wins}")
    clauses = [_verdict(better, worse)]
    ours, theirs = better._grounds.routes, worse._grounds.routes
    step = deciding_step(better, worse)
    if ours and theirs and is_a_race(better):
        clauses += _needs(ours, voice)
        clauses += [_race(step, ours, theirs, (_move(better), _move(worse)), voice)] if step else []
    if "now" in better.parts:
        clauses += _cards(better, worse)
    if not step:
        clauses += _points(better, worse, voice)
    return " ".join(map(sentence, clauses))


def _by_total(better: Choice, worse: Choice, voice: Voice) -> str:
    totals = f"{better.points:z.2f} against {worse.points:z.2f}"
    if better.is_toss_up(worse):
        either, why = f"{_move(better)} or {name_of(worse)}", _why_alike(better, worse)
        return sentence(f"{either} is a toss-up, since {why}: the total is {totals}")
    verdict = f"{_move(better)} is better than {_move(worse)}: its total is {totals}"
    return " ".join(map(sentence, [verdict, *_points(better, worse, voice)]))


def _move(choice: Choice) -> str:
    return f"{'laying' if 'now' in choice.parts else 'throwing'} {name_of(choice)}"


def _verdict(better: Choice, worse: Choice) -> str:
    wins, gain = f"{percent(better.win)} against {percent(worse.win)}", better.win - worse.win
    for_match_points = better.lead_over(worse) - gain >= LEAST_WIN
    least = LEAST_SKUNK if for_match_points else max(LEAST_SKUNK, gain)
    skunks = []
    if better.skunk - worse.skunk >= least:
        skunks.append(f"it wins by a skunk {percent(better.skunk)} against {percent(worse.skunk)}")
    if worse.skunked - better.skunked >= least:
        skunks.append(
            f"it loses by a skunk {percent(better.skunked)} against {percent(worse.skunked)}"
        )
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
        f"{voice.mover.does('need')} {routes.my_need}",
        f"{voice.other.does('need')} {routes.their_needs[0]}",
    )
    if len(routes.their_needs) > 1:
        theirs = f"the others need {listed(list(map(str, routes.their_needs)))}"
    both = f"{mine} and {theirs}"
    if routes.level > 0:
        both = f"{mine} to win, and {theirs} to escape {_LINES[routes.level]}"
    elif routes.level < 0:
        both = f"{mine} to escape {_LINES[-routes.level]}, and {theirs} to win"
    if routes.chance_of_counting("pegging") < LIKELY_END:
        return [both, "the pegging should settle it"]
    if len(routes.their_needs) > 1:
        turns = (*_ORDINALS[: len(routes.their_needs)], "last")
        return [both, f"{voice.mover.does('count')} {turns[routes.turn]}"]
    return [both, f"{voice[routes.turn].does('count')} first"]


def _race(step: Moment, better: Routes, worse: Routes, moves: tuple[str, str], voice: Voice) -> str:
    first, second, proviso = better.this_deal[step], worse.this_deal[step], ""
    reached = better.chance_if_reached(step), worse.chance_if_reached(step)
    if (first - second) * (reached[0] - reached[1]) <= 0:  # Earlier steps hide it.
        (first, second), proviso = reached, "if it comes to that, "
    decimals = 0 if abs(first - second) >= 0.02 else 1
    shares = [percent(min(chance, 1 - LEAST_CHANCE), decimals) for chance in (first, second)]
    gets = (voice.mover if step.is_mine else voice.other).does("get")
    return (
        f"the difference is chiefly in how often {gets} there {_way(step, better)}: "
        f"{proviso}{shares[0]} of the time after {moves[0]}, and {shares[1]} after {moves[1]}"
    )


def _way(step: Moment, routes: Routes) -> str:
    """How a side gets home, in words. Where it could mean several hands, it says which."""
    alike = [one for one in routes.this_deal if (one.is_mine, one.route) == (step.is_mine, "hand")]
    if step.place is not None and len(alike) > 1:
        return f"with the {_ORDINALS[step.place]} hand to be counted"
    return "by pegging" if step.route == "pegging" else f"with the {step.route}"


def _points(better: Choice, worse: Choice, voice: Voice) -> list[str]:
    gains, clauses = better.gains_over(worse), []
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
        others = better._grounds.other_sides
        if better.parts["crib"] < 0 and others > 1 and abs(gains.get("crib", 0)) >= 0.05:
            clauses.append(f"another's crib counts {_SHARES[others]}, as it helps only one rival")
    elif total >= LEAST_POINTS:
        clauses.append(f"over the rest of the play, it is {total:.1f} points better")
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
        f"{rank_name(reply.rank)} for {reply.points}"
        + (f" ({percent(reply.chance, 0)})" if len(hurts) > 1 else "")
        for reply in hurts[:_MOST_REPLIES]
    ]
    chance = percent(min(sum(reply.chance for reply in hurts), 1), 0)
    chiefly = ", chiefly" if len(hurts) > _MOST_REPLIES else ""
    scores = f"scores {chance} of the time{chiefly} with {listed(named, 'or')}"
    return f"the reply to the {name_of(choice)} {scores}"
