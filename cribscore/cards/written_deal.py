"""Reads a deal as one player writes it: `0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J`."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from cribscore.cards.notation import Part, cards_of, read_card, read_parts, read_text
from cribscore.cards.parse import require_count
from cribscore.cards.splitting import no_job, tidy
from cribscore.cards.token import Token, token_text
from cribscore.cards.words import DASHES, Marker
from cribscore.cards.written_score import WrittenScore, read_score
from cribscore.errors import Argument, InvalidCardError, Message, quote

_PLAY = re.compile(r"\bplay(?:ed)?\b", re.IGNORECASE)
# Only its star tells a score from two cards.
_SCORE = re.compile(
    rf"(?<![^\s,(])(?=[\d{DASHES}]*\*)\*?\d+\*?(?:[{DASHES}]\*?\d+\*?){{1,2}}(?![^\s,)])"
)
# Cards that are set apart from a hand, with no word to say what they are, go by their number.
_ROLE_BY_SIZE = {1: Marker.STARTER, 2: Marker.THROW}


class WrittenDeal(NamedTuple):
    """What is not given is empty or None."""

    held: list[Token]  # The cards kept, or all that were dealt.
    thrown: list[Token]
    starter: Token | None
    play: str
    score: WrittenScore | None


class Split(NamedTuple):
    kept: list[Token]
    thrown: list[Token]


def read_deal(
    text: str, *, thrown: str = "", starter: str | None = None, play: str = "", throws: int = 2
) -> WrittenDeal:
    """The keywords are parts given apart from the text, and how many cards a player `throws`."""
    text, *plays = _PLAY.split(tidy(text), maxsplit=1)
    if plays and play:
        raise InvalidCardError(
            Message("the play is in the text, so leave out ", Argument("played"))
        )
    score = _SCORE.search(text)
    parts = read_parts(_SCORE.sub(" ", text, count=1), is_a_deal=True)
    by_role = _by_role(parts, throws)
    turned = _one_of(by_role[Marker.STARTER], _read_starter(starter), "starter")
    return WrittenDeal(
        held=[token for part in by_role[Marker.KEEP] for token in part.tokens],
        thrown=_one_of(by_role[Marker.THROW], read_text(thrown), "throw"),
        starter=turned[0] if turned else None,
        play="".join(plays) or play,
        score=read_score(score[0]) if score else None,
    )


def read_dealt(text: str, thrown: str = "") -> tuple[list[Token], list[Token]]:
    """The cards of a hand that is still to be split, and a throw to compare, if one is named."""
    parts = read_parts(text, is_a_deal=True)
    named = [part for part in parts if part.role is Marker.THROW]
    held = cards_of([part for part in parts if part not in named], (Marker.KEEP,))
    return held, _one_of(named, read_text(thrown), "throw")


def read_hand_and_starter(
    text: str, size: int, starter: str | None = None
) -> tuple[list[Token], Token | None]:
    """The starter is named or set apart, or else is a last card beyond the hand's `size`."""
    by_role = _by_role(read_parts(text))
    for part in by_role[Marker.THROW]:
        if part.marker:
            raise no_job(part.marker, "a throw is not counted")
        raise InvalidCardError("it is not clear which card is the starter: put it last")
    held = [token for part in by_role[Marker.KEEP] for token in part.tokens]
    turned = _one_of(by_role[Marker.STARTER], _read_starter(starter), "starter")
    if turned:
        return held, turned[0]
    return (held[:-1], held[-1]) if len(held) > size else (held, None)


def all_dealt(held: list[Token], thrown: list[Token], kept: int) -> list[Token]:
    """The whole hand, whether or not the cards `held` include those thrown."""
    return held + thrown if len(held) == kept else held


def splits_for(dealt: Sequence[Token], thrown: Sequence[Token]) -> list[Split]:
    """Each way to take a throw from a hand. There are several if a bare rank fits two suits.

    A card has its suit if that was given in either place.
    """
    ways: dict[tuple[frozenset[Token], int], Split] = {}
    fitting = [
        [place for place, own in enumerate(dealt) if could_be(token, own)] for token in thrown
    ]
    for places in permutations(sorted({at for fit in fitting for at in fit}), len(thrown)):
        if all(place in fit for place, fit in zip(places, fitting, strict=True)):
            pairs = [(token, dealt[place]) for token, place in zip(thrown, places, strict=True)]
            known = [own if token.suit is None else token for token, own in pairs]
            kept = [own for place, own in enumerate(dealt) if place not in places]
            unlike = sum(token != own for token, own in pairs)
            ways.setdefault((frozenset(known), unlike), Split(kept, known))
    if not ways:
        missing = next((t for t, fit in zip(thrown, fitting, strict=True) if not fit), None)
        card = f"other {thrown[-1]}" if missing is None else missing
        raise InvalidCardError(f"the hand has no {card} to throw")
    # A card that is written in both places alike is that very card.
    fewest = min(unlike for _, unlike in ways)
    return [way for (_, unlike), way in ways.items() if unlike == fewest]


def could_be(token: Token, other: Token) -> bool:
    return token.rank == other.rank and (None in (token.suit, other.suit) or token == other)


def which_throw(splits: Sequence[Split]) -> InvalidCardError:
    first, second = (" ".join(map(str, split.thrown)) for split in splits[:2])
    return InvalidCardError(
        f"the throw is ambiguous: it could be {first}, or {second}, and which it was matters; "
        "give its suits"
    )


def _by_role(parts: list[Part], throws: int = 2) -> dict[Marker, list[Part]]:
    has_a_hand = any(len(part.tokens) not in _ROLE_BY_SIZE for part in parts)
    by_role: dict[Marker, list[Part]] = {Marker.KEEP: [], Marker.THROW: [], Marker.STARTER: []}
    for part in parts:
        by_size = _ROLE_BY_SIZE.get(len(part.tokens)) if has_a_hand else None
        if by_size and len(part.tokens) == throws and not by_role[Marker.THROW]:
            by_size = Marker.THROW  # With one card thrown, the throw comes before the starter.
        by_role[part.role or by_size or Marker.KEEP].append(part)
    return by_role


def _read_starter(text: str | None) -> list[Token]:
    tokens = [] if text is None else read_card(text)
    if text is not None:
        require_count(tokens, 1, Argument("starter"))
    return tokens


def _one_of(parts: list[Part], apart: list[Token], what: str) -> list[Token]:
    """Cards that may be in the text, or given `apart`, or both if they are the same."""
    first, *others = [part.tokens for part in parts] + ([apart] if apart or not parts else [])
    for other in others:
        if sorted(map(str, other)) != sorted(map(str, first)):
            both = f"{quote(token_text(first))} and as {quote(token_text(other))}"
            raise InvalidCardError(f"the {what} is given twice, as {both}: leave one out")
    return first
