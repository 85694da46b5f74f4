"""Reads a deal as one player writes it: `0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J`.

Every command reads its text here. The score and the clauses, such as "my crib" and the play, are
taken out first, and the grammar reads what is left.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from cribscore.errors import Argument, CribbageError, InvalidCardError, Message, quote
from cribscore.notation.grammar import Part, read_card, read_parts, read_text
from cribscore.notation.tokenize import (
    Token,
    ambiguous,
    no_job,
    require_count,
    tidy,
    token_text,
    without_numbering,
)
from cribscore.notation.vocabulary import DASHES, JOBS, Call, Clause, Job, Link, Marker, pattern_for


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
    side, between = r"\s*(\*?\s*\d{1,4}\s*\*?)\s*", rf"(?:[{DASHES}:,/\s]|to|vs?\.?)"
    pattern = (
        rf"(?i)(?:at )?\(?{side}{between}{side}(?:{between}{side})?(?:{between}{side})?\)?\s*[?.]?"
    )
    text = re.sub(rf"(?i)(\*?)(\d+)(\*?)[\s{DASHES}]*all\b", r"\1\2\3-\2", text)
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


_SIDE = r"(?:\*[^\S\n]?)?\d{1,4}\*?"
_BETWEEN = rf"(?:[{DASHES}]|(?<=\*) [{DASHES}] | [{DASHES}] (?=\d+\*)|\s+(?:to|vs\.?|v)\s+)"
_SCORES = rf"(?:{_SIDE}(?:{_BETWEEN}{_SIDE}){{1,3}}|{_SIDE}[\s{DASHES}]all\b(?!\s+[a-z♣♦♥♠]*s\b))"
_ANY_SCORE = re.compile(
    rf"(?P<word>(?!AT){pattern_for(Clause.SCORE)}:?\s*)?"
    rf"\(?(?<![^\s,;:(])(?P<score>{_SCORES})(?![^\s,;:).?])",
    re.IGNORECASE,
)
_CLAUSES = re.compile(f"({pattern_for(*set(Clause) - {Clause.SCORE}, Call.WHO_LAYS)})")
_SEATS = {Clause.MY_CRIB: True, Clause.THEIR_CRIB: False}
_LEADS = {Clause.I_LED: False, Clause.THEY_LED: True}
# What leads up to a clause, and means nothing without it: "3 Q to the crib", "(pone)".
_LEAD_IN = re.compile(
    r"(?:[\s,;:.(]|\b(?:(?:as|in|with) a(?=\s*$)|as(?= the\s*$)|to|in|into|for|and|with)\b"
    rf"|{pattern_for(Link.IDLE, Link.ARTICLE)})+$"
)
_PADDING = " \t\r\n,;:.?"
_OWN_AGAIN = re.compile(pattern_for(Marker.KEEP, Marker.THROW, Marker.STARTER))
# Cards that are set apart from a hand, with no word to say what they are, go by their number.
_ROLE_BY_SIZE = {1: Marker.STARTER, 2: Marker.THROW}
# Cards, or their points, or None if neither is given.
Counted = list[Token] | int | None


class WrittenDeal(NamedTuple):
    """What is not given is empty or None."""

    held: list[Token]  # The cards kept, or all that were dealt.
    thrown: list[Token]
    starter: Token | None
    play: str
    score: WrittenScore | None
    own_crib: bool | None = None  # If words say so.
    theirs: Counted = None
    crib: Counted = None
    is_a_crib: bool = False  # Whether the cards held are one.


class Sizes(NamedTuple):
    """How many cards a player keeps and throws, and how many play."""

    kept: int = 4
    thrown: int = 2
    players: int = 2


_USUAL_SIZES = Sizes()


def read_deal(
    text: str,
    sizes: Sizes = _USUAL_SIZES,
    *,
    thrown: str = "",
    starter: str | None = None,
    play: str = "",
    is_whole_hand: bool = False,
) -> WrittenDeal:
    """The texts among the keywords are parts that are given apart from the deal.

    With `is_whole_hand`, all the cards dealt are expected, so loose groups among them are no throw.
    """
    score, text = _take_score(without_numbering(tidy(text)), sizes, is_whole_hand)
    own, clauses = _take_clauses(text, sizes)
    if clauses.play and play:
        raise InvalidCardError(
            Message("the play is in the text, so leave out ", Argument("played"))
        )
    parts = read_parts(own, is_a_deal=True)
    apart = read_text(thrown)
    if not (is_whole_hand or apart or any(part.role is Marker.THROW for part in parts)):
        parts = [group for part in parts for group in _regrouped(part, sizes)]
    by_role, crib = _by_role(parts, sizes.thrown), clauses.crib
    if isinstance(crib, list) and len(crib) == sizes.thrown:  # "Hand 6 7 9 J, crib 3 Q".
        by_role[Marker.THROW].append(Part(crib))
        crib = None
    held = [token for part in by_role[Marker.KEEP] for token in part.tokens]
    throw = _one_of(by_role[Marker.THROW], apart, "throw")
    if len(keeps := [part for part in by_role[Marker.KEEP] if part.role]) == 2:
        kept, dealt = sorted((part.tokens for part in keeps), key=len)
        held, throw = keep_and_throw(dealt, kept, throw)
    if clauses.names_a_crib and not throw:
        raise no_job("crib", "no cards go with it")
    turned = _one_of(by_role[Marker.STARTER], _read_starter(starter), "starter")
    return WrittenDeal(
        *(held, throw, turned[0] if turned else None, clauses.play or play, score),
        *(clauses.own_crib, clauses.theirs, crib),
    )


def read_to_count(
    text: str, sizes: Sizes, crib_size: int, starter: str | None = None
) -> WrittenDeal:
    """A hand or a crib to count, or a whole deal. The starter may be a card beyond the hand."""
    clauses = _CLAUSES.split(tidy(text))
    crib_words = [word for word in clauses[1::2] if "crib" in word.lower() or "box" in word.lower()]
    if len(clauses) == 3 and crib_words and not all(map(_has_cards, clauses[::2])):
        is_after = _has_cards(clauses[0])
        if is_after and _job_of(clauses[1]) in _SEATS:
            raise ambiguous(
                clauses[1], "the cards to count", "who deals", "write 'crib' first, or nothing"
            )
        text = _LEAD_IN.sub("", clauses[0]) if is_after else clauses[2].lstrip(_PADDING)
        return read_to_count(text, sizes._replace(kept=crib_size), crib_size, starter)._replace(
            is_a_crib=True
        )
    parts = (
        None
        if len(clauses) > 1 or (_ANY_SCORE.search(text) and "*" in text)
        else read_parts(text, is_a_deal=True, has_a_throw=False)
    )
    if (
        parts is None
        or any(part.role is Marker.THROW for part in parts)
        or _has_a_throw(parts, sizes)
    ):
        deal = read_deal(text, sizes, starter=starter)
        if len(deal.held) > sizes.kept and deal.thrown:
            deal = deal._replace(held=splits_for(deal.held, deal.thrown)[0].kept)
        return deal
    by_role = _by_role(parts, 0)
    if by_role[Marker.THROW]:
        raise InvalidCardError("it is not clear which card is the starter: put it last")
    held = [token for part in by_role[Marker.KEEP] for token in part.tokens]
    turned = _one_of(by_role[Marker.STARTER], _read_starter(starter), "starter")
    if not turned and len(held) > sizes.kept:
        groups = [group for part in by_role[Marker.KEEP] for group in part.groups()]
        is_first = len(groups) == 2 and len(groups[0].tokens) == 1
        if (
            len(groups) > 1
            and not is_first
            and len(groups[-1].tokens) > 1
            and len(held) == sizes.kept + 1
        ):
            raise InvalidCardError(
                "no group of these cards is the starter alone: write 'cut' before it"
            )
        turned = [held.pop(0 if is_first else -1)]
    return WrittenDeal(held, [], turned[0] if turned else None, "", None)


def _has_cards(text: str) -> bool:
    return bool(_LEAD_IN.sub("", text).strip(_PADDING + ")"))


def _has_a_throw(parts: list[Part], sizes: Sizes) -> bool:
    return (
        sorted(len(part.tokens) for part in parts)[-2:]
        in ([sizes.thrown, sizes.kept], [sizes.thrown, sizes.kept + sizes.thrown])
        and sizes.thrown > 1
        and sum(len(part.tokens) for part in parts) > sizes.kept + 1
    )


def _take_score(text: str, sizes: Sizes, is_whole_hand: bool) -> tuple[WrittenScore | None, str]:
    """Numbers are a score if a star or a word says so, or if they lead and cannot be cards."""
    found = None
    for match in _ANY_SCORE.finditer(text):
        numbers, rest = re.findall(r"\d+", match["score"]), text[match.end() :]
        is_marked = match["word"] or re.search(r"[*a-z]", match["score"], re.IGNORECASE)
        if not is_marked and (
            text[: match.start()].strip() or len(numbers) > 2 + (sizes.players == 3)
        ):
            continue
        if (
            is_marked
            or not all(0 < int(n) <= 10 for n in numbers)
            or _is_a_score(match[0], rest, sizes, is_whole_hand)
        ):
            if found:
                raise InvalidCardError("the score is given twice")
            found = match
    if found is None:
        return None, text
    rest = text[found.end() :].removeprefix(")" * found[0].count("("))
    return read_score(found["score"]), f"{text[: found.start()]};{rest}"


def _is_a_score(numbers: str, rest: str, sizes: Sizes, is_whole_hand: bool) -> bool:
    """For leading numbers that could be ranks too."""
    try:
        parts = read_parts(_take_clauses(rest, sizes)[0], is_a_deal=True)
    except InvalidCardError:
        return False
    own = [part for part in parts if part.role is not Marker.STARTER]
    if sum(len(part.tokens) for part in own) >= sizes.kept + sizes.thrown:
        return True
    if (
        [len(part.tokens) for part in own] == [sizes.kept]
        and not is_whole_hand
        and "(" not in numbers
    ):
        raise ambiguous(
            numbers, "the score", "the throw", "star the dealer's score, or bracket the throw"
        )
    return False


class _Clauses(NamedTuple):
    own_crib: bool | None
    play: str
    theirs: Counted
    crib: Counted
    names_a_crib: bool  # With no cards after it.


def _take_clauses(text: str, sizes: Sizes) -> tuple[str, _Clauses]:
    """The text about the player's own cards and the cut, and what the rest says."""
    first, *rest = _CLAUSES.split(text)
    texts: dict[Job | None, str] = {None: first}
    current: Job | None = None
    seats, names_a_crib = set(), False
    for word, words, following in zip(rest[::2], rest[1::2], [*rest[2::2], ""], strict=False):
        job: Job | None = _job_of(word)
        if job is Call.WHO_LAYS or job in _LEADS:
            if job in _LEADS and current is not Clause.PLAY and sizes.players == 2:
                seats.add(_LEADS[job])
            job = Clause.PLAY
        if job is current is Clause.PLAY:  # As in "they led a 9, I played a 9".
            texts[current] += f", with {words}"
            continue
        texts[current] = _LEAD_IN.sub("", texts[current])
        if job in _SEATS:
            if not words.strip() and following and _job_of(following) not in _SEATS:
                raise no_job(word, "it is not clear that it means you")
            seats.add(_SEATS[job])
            job = Clause.CRIB if "crib" in word.lower() and Clause.PLAY in texts else None
        # What a crib or a hand holds ends where the player's own cards go on.
        own = _OWN_AGAIN.search(words) if job in (Clause.CRIB, Clause.THEIRS) else None
        inner, outer = (words[: own.start()], words[own.start() :]) if own else (words, "")
        if job is None or (job is Clause.CRIB and not _has_cards(inner)):
            names_a_crib |= _job_of(word) is Clause.CRIB
            texts[None] += f"; {words.lstrip(_PADDING).removeprefix(')')}"
            current = None
            continue
        if job in texts:
            raise InvalidCardError(f"{quote(word.lower())} is given twice")
        if not _has_cards(inner):
            raise InvalidCardError(f"nothing follows {quote(word.lower())}")
        texts[job], current = f" with {inner}" if word.lower().endswith("led") else inner, job
        texts[None] += f"; {outer}"
    if len(seats) > 1:
        raise InvalidCardError("the words disagree on whose crib it is")
    theirs, crib = (_counted(texts.get(job)) for job in (Clause.THEIRS, Clause.CRIB))
    play = texts.get(Clause.PLAY, "").strip(" ,;:")
    return texts[None], _Clauses(seats.pop() if seats else None, play, theirs, crib, names_a_crib)


def _job_of(words: str) -> Job:
    return JOBS[" ".join(words.lower().split())]


def _counted(text: str | None) -> Counted:
    if text is None:
        return None
    text = re.sub(r"\A(?:was|had|is)\b", "", text.strip(_PADDING)).strip()
    return int(text) if text.isdecimal() and len(text) <= 2 else read_text(text)


def _regrouped(part: Part, sizes: Sizes) -> list[Part]:
    """Its groups, if they are a keep with a throw or a starter."""
    groups = part.groups()
    lengths = sorted(len(group.tokens) for group in groups)
    is_a_deal = lengths[-1] == sizes.kept and lengths[:-1] in (
        [1],
        [sizes.thrown],
        [1, sizes.thrown],
    )
    if not is_a_deal:
        return [part]
    return [group if len(group.tokens) == sizes.kept else Part(group.tokens) for group in groups]


def keep_and_throw(
    dealt: list[Token], kept: list[Token], throw: list[Token]
) -> tuple[list[Token], list[Token]]:
    """From "dealt 5 5 6 7 J K, kept 5 5 6 7". Any `throw` that is given must agree."""
    splits = splits_for(dealt, kept, "keep")
    if len(splits) > 1:
        raise which_throw([Split(split.thrown, split.kept) for split in splits])
    if throw:
        splits_for(splits[0].kept, throw)
    return splits[0].thrown, throw or splits[0].kept


class Split(NamedTuple):
    kept: list[Token]
    thrown: list[Token]


def all_dealt(held: list[Token], thrown: list[Token], kept: int) -> list[Token]:
    """The whole hand, whether or not the cards `held` include those thrown."""
    return held + thrown if len(held) == kept else held


def splits_for(dealt: Sequence[Token], thrown: Sequence[Token], verb: str = "throw") -> list[Split]:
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
        raise InvalidCardError(f"the hand has no {card} to {verb}")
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
