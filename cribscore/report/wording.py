"""How cards and names are put into words."""

import re
from collections.abc import Sequence

from cribscore.cards import (
    RANK_LETTERS,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    Card,
    MatchedCard,
    is_bare,
    score_text,
)
from cribscore.event import Event
from cribscore.game import Discarded, Game, Rules, skunk_level
from cribscore.scoring import CountEnded, Score
from cribscore.text import listed, printable

YOU = "You"
_PRONOUNS = {YOU: "Your", "They": "Their"}
_LONGEST_NAME = 24
_CARD = re.compile(rf"\b([{RANK_LETTERS}])([{SUIT_LETTERS}])\b")
_SKUNKS = ("", "That is a skunk.", "That is a double skunk.")


def faces(words: str) -> str:
    """`words` with each card in them as a player sees it: 10♥ for TH. Give it no names."""
    words = _CARD.sub(lambda card: card[1] + SUIT_SYMBOLS[SUIT_LETTERS.index(card[2])], words)
    return re.sub(r"\bT\b", "10", words)


def names_of(game: Game) -> list[str]:
    """The players' names from `meta["names"]`, if it has one for each seat."""
    names = game.meta.get("names")
    if not isinstance(names, list) or len(names) != game.rules.players:
        names = [None] * game.rules.players
    return plain_names(names)


def table_names(rules: Rules, bot: str) -> list[str]:
    """By seat, for a person who plays against bots."""
    others = {
        2: [bot],
        3: ["West", "East"],
        4: ["West", "Partner" if rules.partners else "North", "East"],
    }
    return [YOU, *others.get(rules.players, [f"Bot {seat}" for seat in range(1, rules.players)])]


def plain_names(names: Sequence[object]) -> list[str]:
    """Short, on one line, and never empty."""
    return [
        (printable(name[:_LONGEST_NAME]) if isinstance(name, str) else "") or f"Seat {seat}"
        for seat, name in enumerate(names)
    ]


def in_sentence(name: str) -> str:
    """A name other than at the start of a sentence."""
    return name[0].lower() + name[1:] if name.split(" and ")[0] in _PRONOUNS else name


def possessive(name: str) -> str:
    return _PRONOUNS.get(name, f"{name}'s")


def is_silent(event: Event) -> bool:
    """Whether a running account of a game leaves it out."""
    return isinstance(event, Discarded) or (isinstance(event, CountEnded) and not event.score)


def aloud(score: Score) -> str:
    """A count as players say it, as a sentence."""
    return f"{str(score).capitalize()}."


def unknown_suits(hand: Sequence[Card], starter: Card) -> str:
    """What a count of these cards leaves out, if anything."""
    if not is_bare(starter) or isinstance(starter, MatchedCard):
        return ""
    if isinstance(hand[0], MatchedCard):
        return "The starter is taken to be of another suit, so there is no nobs."
    return "With bare ranks, no flush or nobs is counted."


def side_names(rules: Rules, names: Sequence[str]) -> list[str]:
    """From those of the seats."""
    return [listed(names[side :: rules.sides]) for side in range(rules.sides)]


def scores_by_name(rules: Rules, scores: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(map("{} {}".format, side_names(rules, names), scores))


def final_words(rules: Rules, scores: Sequence[int], winner: int, names: Sequence[str]) -> str:
    """For a game that was played out."""
    lost = sorted((score for side, score in enumerate(scores) if side != winner), reverse=True)
    name, others = side_names(rules, names)[winner], listed(list(map(str, lost)))
    result = f"{name} won, {scores[winner]} to {others}."
    return f"{result} {_SKUNKS[skunk_level(rules, scores, winner)]}".strip()


def ending_words(game: Game, names: Sequence[str]) -> str:
    """For a finished game."""
    assert game.winner is not None
    if game.resigned is None:
        return final_words(game.rules, game.scores, game.winner, names)
    rules, own = game.rules, game.rules.side_of(game.resigned)
    scores = game.scores[own:] + game.scores[:own]
    is_a_tie = scores[1:].count(game.scores[game.winner]) > 1
    why = ", as the next in turn among equals" if is_a_tie else ""
    return (
        f"{names[game.resigned]} resigned at {score_text(scores)}. "
        f"{side_names(rules, names)[game.winner]} won{why}. {_SKUNKS[game.skunk_level or 0]}"
    ).strip()
