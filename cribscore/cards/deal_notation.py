"""Reads a deal as one player writes it: `0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J`."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, permutations
from typing import NamedTuple

from cribscore.cards.card import RANK_VALUES, Card
from cribscore.cards.grammar import Part, cards_of, count_or_cards, read_card, read_parts, read_text
from cribscore.cards.parse import Cards, list_items, read_tokens, require_count
from cribscore.cards.tokenize import (
    DASHES,
    RANK_SIGNS,
    Marker,
    Token,
    ambiguous,
    no_job,
    tidy,
    token_text,
)
from cribscore.errors import Argument, CribbageError, InvalidCardError, Message, quote


class WrittenScore(NamedTuple):
    scores: tuple[int, ...]  # Mine, and then going left.
    starred: int | None  # Which of them has the star.

    @property
    def mine(self) -> int:
        return self.scores[0]

    @property
    def theirs(self) -> int | tuple[int, ...]:
        """As the argument `their_score` takes it."""
        return self.scores[1:] if len(self.scores) > 2 else self.scores[1]

    @property
    def i_deal(self) -> bool | None:
        return None if self.starred is None else self.starred == 0


def read_score(text: str) -> WrittenScore:
    """A question mark may follow, as where a forum asks what to do at that score."""
    side, between = r"\s*(\*?\s*\d{1,4}\s*\*?)\s*", r"(?:[-–—−:,/\s]|to)"
    pattern = rf"\(?{side}{between}{side}(?:{between}{side})?\)?\s*\??"
    found = re.fullmatch(pattern, " ".join(text.split()))
    if not found:
        raise CribbageError(
            f"expected your score and then theirs, such as 94-86 or 94*-86, not {quote(text)}"
        )
    sides = list(filter(None, found.groups()))
    stars = [place for place, written in enumerate(sides) if "*" in written]
    if len(stars) > 1:
        raise CribbageError(f"only the dealer has a star, but {quote(text)} has two")
    return WrittenScore(tuple(int(side.strip("* ")) for side in sides), next(iter(stars), None))


def score_text(scores: Iterable[int], starred: int | None = None) -> str:
    return "-".join(f"{n}*" if place == starred else str(n) for place, n in enumerate(scores))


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


_MARKS = re.compile(
    rf"""(?P<mark>[(\[]\s*(?=\+?\s*\d)(?P<count>\d{{1,3}})?
            (?:(?:\s*(?:[{DASHES}/:,+]|for)\s*|\s+)(?P<points>\d{{1,3}}))?
            (?P<said>[-,\s]*go)?\s*[)\]])
        |(?P<go>\bgo\b)
        |(?P<doubt>(?<![\s,?!])[?!]+)
        |(?P<unknown>\?+)""",
    re.VERBOSE | re.IGNORECASE,
)
# A card that has a mark of its own is surely a card.
_UNMARKED = r"(?![\w.]|\s*(?:[(\[]|of\b))"
_LIKE_A_COUNT = re.compile(rf"(?<![\w(\[])(1[123]){_UNMARKED}|(?<!\S)(\d\d?)[{DASHES}]\d(?!\S)")
_LIKE_A_GO_POINT = re.compile(rf"\bgo\W+(1|one){_UNMARKED}", re.IGNORECASE)
_COULD_BE_A_COUNT = range(14, 32)  # Lower numbers are ranks.


class Written(NamedTuple):
    """A card of a play, with what its writer says of it."""

    token: Token
    stated_count: int | None = None
    stated_points: int | None = None  # With any go or last card.
    gos: int = 0  # How many times "go" follows it.


class WrittenPlay(NamedTuple):
    cards: list[Written]
    goes_on: bool  # Whether it ends in a lone "?", for a card still to be chosen.

    @property
    def tokens(self) -> list[Token]:
        return [card.token for card in self.cards]


def read_play(order: Cards) -> WrittenPlay:
    """The marks are read here, and checked by `scoring.marks`."""
    items = list_items(order)
    if all(isinstance(item, Card) for item in items):
        return WrittenPlay(list(map(Written, read_tokens(items))), False)
    text = tidy(", ".join(map(str, items)))
    play = _read(text)
    if len(items) == 1:
        _refuse_counts_without_brackets(text)
    return play


def _read(text: str) -> WrittenPlay:
    marks = list(_MARKS.finditer(text))
    is_a_count = text.strip().isdecimal() and int(text) in _COULD_BE_A_COUNT
    cards: list[Written] = []
    start, goes_on = 0, False
    for mark in [*marks, None]:
        stretch = text[start : mark.start()] if mark else text[start:]
        tokens = read_text(stretch, separated=bool(marks) or is_a_count)
        if any(token.matched for token in tokens):
            raise no_job("flush", "suits do not matter in the play")
        if goes_on and tokens:
            raise InvalidCardError(
                "a lone ? stands for the card still to be chosen, so must be last"
            )
        cards += map(Written, tokens)
        if mark is None:
            break
        start = mark.end()
        if mark["unknown"]:
            goes_on = True
        elif mark["count"] and not cards:  # No mark, but cards in brackets.
            cards += map(Written, read_text(mark[0], separated=True))
        elif not cards:
            raise InvalidCardError(f"{quote(mark[0])} comes before any card")
        elif mark["go"] or mark["mark"]:
            cards[-1] = _marked(cards[-1], mark)
    return WrittenPlay(cards, goes_on)


def _marked(card: Written, mark: re.Match[str]) -> Written:
    if mark["mark"]:
        if (card.stated_count, card.stated_points) != (None, None):
            raise InvalidCardError(f"{quote(mark[0])} is a second mark for the {card.token}")
        count, points = (int(mark[name]) if mark[name] else None for name in ("count", "points"))
        card = card._replace(stated_count=count, stated_points=points)
    return card._replace(gos=card.gos + bool(mark["go"] or mark["said"]))


def _refuse_counts_without_brackets(text: str) -> None:
    """The 12 of "6 6 12" is the count as well as a queen, and the 1 of "go 1" a point or an ace."""
    if point := _LIKE_A_GO_POINT.search(text):
        raise ambiguous(point[1], "the point for the go", "an ace", "leave it out, or write A")
    unmarked = _MARKS.sub(lambda mark: "(" * len(mark[0]), text)
    for number in _LIKE_A_COUNT.finditer(unmarked):
        earlier = _read(text[: number.start()]).tokens
        _, *counts = [*accumulate(RANK_VALUES[token.rank - 1] for token in reversed(earlier)), 0]
        if int(number[1] or number[2]) in counts:
            raise count_or_cards(number[0], [RANK_SIGNS[n] for n in re.findall(r"\d+", number[0])])
