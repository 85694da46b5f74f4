"""Says why one move is better than another. Every sentence comes from the two choices' figures."""

from cribscore.cards import rank_name
from cribscore.discard import LEAST_POINTS
from cribscore.errors import CribbageError, quote
from cribscore.strategy.advice.choice import Choice, name_of
from cribscore.text import listed, percent

# Smaller differences than these are within the error of the estimates.
_LEAST_WIN, _LEAST_SKUNK = 0.002, 0.01
_MOST_REPLIES = 3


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
    better, worse = sorted((choice, other), key=_standing, reverse=True)
    is_throw = "hand" in better.parts
    first, second = (
        f"{'throwing' if is_throw else 'laying'} {name_of(c)}" for c in (better, worse)
    )
    first = first[0].upper() + first[1:]
    wins = f"{percent(better.win)} against {percent(worse.win)}"
    if is_toss_up(better, worse):
        return f"{first} or {name_of(worse)} is a toss-up: the chance of winning is {wins}."
    if better.win == 1 > worse.win:
        return f"{first} wins for certain, and {second} wins {percent(worse.win)} of the time."

    edges = [f"it wins {wins}"] if better.win - worse.win >= _LEAST_WIN else []
    for verb, mine, theirs, sign in (
        ("gives a skunk", better.skunk, worse.skunk, 1),
        ("is skunked", better.skunked, worse.skunked, -1),
    ):
        if sign * (mine - theirs) >= max(_LEAST_SKUNK, better.win - worse.win):
            edges.append(f"it {verb} {percent(mine)} against {percent(theirs)}")
    sentences = [
        f"{first} is better than {second}: {listed(edges)}."
        if edges
        else f"{first} is better than {second}, though the chance of winning hardly "
        f"changes ({wins})."
    ]
    sentences += _throws(better, worse) if is_throw else _cards(better, worse)
    return " ".join(sentences)


def is_toss_up(choice: Choice, other: Choice) -> bool:
    if (choice.win in (0, 1) or other.win in (0, 1)) and choice.win != other.win:
        return False
    is_decided = min(choice.win, 1 - choice.win) < 5 * _LEAST_WIN
    return (
        abs(choice.win - other.win) < _LEAST_WIN
        and max(abs(choice.skunk - other.skunk), abs(choice.skunked - other.skunked)) < _LEAST_SKUNK
        and not (is_decided and abs(choice.points - other.points) >= 5 * LEAST_POINTS)
    )


def _standing(choice: Choice) -> tuple[float, ...]:
    return choice.match_points, choice.win, choice.skunk - choice.skunked, choice.points


def _throws(better: Choice, worse: Choice) -> list[str]:
    gains = {part: better.parts[part] - worse.parts[part] for part in better.parts}
    places = {
        "hand": "the hand",
        "crib": "your crib" if better.parts["crib"] > 0 else "what it gives their crib",
        "pegging": "the pegging",
    }
    clauses = [
        f"{verb} {listed(found)}"
        for verb, sign in (("gains", 1), ("loses", -1))
        if (
            found := [
                f"{sign * g:.1f} in {places[p]}" for p, g in gains.items() if sign * g >= 0.05
            ]
        )
    ]
    sentences = [f"In points, it {', but '.join(clauses)}."] if clauses else []
    most = max(gains, key=gains.__getitem__)
    wanted = {
        "hand": "the better hand",
        "crib": "the bigger crib" if better.parts["crib"] > 0 else "starving their crib",
        "pegging": "cards that peg",
    }[most] if gains[most] >= 0.05 else "the right spread of scores"  # fmt: skip
    return sentences + _sacrifice(better, worse, wanted)


def _cards(better: Choice, worse: Choice) -> list[str]:
    now = better.parts["now"], worse.parts["now"]
    sentences = [f"It scores {now[0]:.0f} now, against {now[1]:.0f}."] if any(now) else []
    sentences += [_danger(better), _danger(worse)]
    wanted = "the points that can decide the game"
    if now[0] > now[1]:
        wanted = "points now"
    elif _chance_of_reply(better) < _chance_of_reply(worse):
        wanted = "giving them fewer chances to score"
    if better.points - worse.points >= LEAST_POINTS:
        sentences.append(
            f"Over the rest of the play, it nets {better.points - worse.points:.1f} points more."
        )
    return sentences + _sacrifice(better, worse, wanted)


def _sacrifice(better: Choice, worse: Choice, wanted: str) -> list[str]:
    given_up = worse.points - better.points
    if given_up < LEAST_POINTS:
        return []
    return [f"It gives up {given_up:.1f} points on average, but this score calls for {wanted}."]


def _danger(choice: Choice) -> str:
    hurts = sorted(
        (reply for reply in choice.replies if reply.points), key=lambda r: -r.chance * r.points
    )
    if not hurts:
        return f"No reply to the {name_of(choice)} is expected to score."
    named = [
        f"{rank_name(reply.rank)} for {reply.points} ({percent(reply.chance, 0)})"
        for reply in hurts[:_MOST_REPLIES]
    ]
    return (
        f"The reply to the {name_of(choice)} scores {percent(_chance_of_reply(choice), 0)} of the "
        f"time{', chiefly' * (len(hurts) > _MOST_REPLIES)} with {listed(named, 'or')}."
    )


def _chance_of_reply(choice: Choice) -> float:
    return min(sum(reply.chance for reply in choice.replies if reply.points), 1)
