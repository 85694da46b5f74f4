"""A whole game as one player writes it down, a deal to a line. See docs/records.md."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import reduce
from typing import Any, NamedTuple

from cribscore.cards import (
    DASHES,
    WrittenDeal,
    WrittenScore,
    card_text,
    read_deal,
    read_score,
    score_text,
)
from cribscore.errors import CribbageError, InvalidRecordError, quote, reword
from cribscore.game.events import Claimed, Shown, StarterTurned
from cribscore.game.rules import Rules, left_of, sizes_of
from cribscore.game.state import DealRecord
from cribscore.game.written_deal import WrittenDeal as ParsedDeal
from cribscore.game.written_deal import parse_deal
from cribscore.json_data import LARGEST_RECORD
from cribscore.scoring import CountEnded, Played, SaidGo
from cribscore.text import printable

MOST_DEALS = 500
_KEYS = ("names", "target", "variant", "result")
_HEADING = re.compile(r"(?!.*\b(?:cut|play|crib|throw|keep)\b.*:)([^\W\d_]{2}[\w .'-]*):", re.I)
# The library's arguments, as a score sheet has them.
_WORDS = {
    "played": "the play",
    "starter": "the cut",
    "discards": "the throw",
    "my_score": "your score",
    "their_score": "their score",
}


class SheetDeal(NamedTuple):
    line: int
    deal: WrittenDeal
    parsed: ParsedDeal


class ScoreSheet(NamedTuple):
    rules: Rules
    names: tuple[str, ...] | None
    notes: dict[str, str]
    deals: list[SheetDeal]
    result: tuple[int, tuple[int, ...]] | None  # Its line, and the scores.


def read_sheet(text: str) -> ScoreSheet:
    if not isinstance(text, str):
        raise CribbageError(f"a game's text must be a str, not {quote(text)}")
    if len(text) > LARGEST_RECORD or len(text.encode(errors="replace")) > LARGEST_RECORD:
        raise InvalidRecordError("the text is over the limit of 1 MB")
    settings: dict[str, Any] = {}
    notes: dict[str, str] = {}
    lines: list[tuple[int, str]] = []
    for number, whole in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if not (line := " ".join(whole.partition("#")[0].split())):
            continue
        with at_line(number):
            key, colon, value = line.partition(":")
            if not _HEADING.fullmatch(key[:80] + colon):
                lines.append((number, line))
            elif (key := key.strip().lower()) not in _KEYS:
                _refuse_near_miss(key)
                notes[key] = "; ".join(filter(None, (notes.get(key), value.strip())))
            elif key in settings:
                raise CribbageError(f"{quote(key)} is given twice")
            else:
                settings[key] = _read_setting(key, value.strip(), number)
            if len(lines) > MOST_DEALS:
                raise CribbageError(f"a game may have at most {MOST_DEALS} deals")
    if not lines:
        raise InvalidRecordError('there is no deal: write one as "0-0* 6-7-9-J (3-Q) cut 6"')
    terms = {key: settings[key] for key in ("target", "variant") if key in settings}
    rules = Rules(match_scoring="plain", **terms)
    deals = [_read_deal(number, line, rules) for number, line in lines]
    return ScoreSheet(rules, settings.get("names"), notes, deals, settings.get("result"))


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """An error that is raised inside gains the line."""
    try:
        yield
    except CribbageError as error:
        reword(error, lambda argument: _WORDS.get(argument.name, argument.name))
        error.line = number
        raise


def _refuse_near_miss(key: str) -> None:
    for meant in get_close_matches(key, _KEYS, n=1, cutoff=0.75):
        raise CribbageError(f"{quote(key)} is not a key: did you mean {quote(meant)}?")


def _read_setting(key: str, value: str, line: int) -> object:
    if key == "names":
        names = tuple(name.strip() for name in value.split(","))
        if len(names) != 2 or not all(names):
            raise CribbageError(f"give two names with a comma, yours first, not {quote(value)}")
        return names
    if key == "target":
        is_a_number = value.isdecimal() and len(value) < 10
        return Rules(target=int(value) if is_a_number else value).target  # type: ignore[arg-type]
    if key == "variant":
        return Rules(variant=re.sub(rf"[ {DASHES}]+", "-", value.lower())).variant  # type: ignore[arg-type]
    result = _two_scores(read_score(re.sub(f"[{DASHES}]", "-", value)))
    if result.starred is not None:
        raise CribbageError("the result takes no star, since nobody is to deal")
    return line, result.scores


def _read_deal(number: int, line: str, rules: Rules) -> SheetDeal:
    with at_line(number):
        deal = read_deal(line, sizes_of(rules))
        score = deal.score and _two_scores(deal.score)
        if score and deal.own_crib is not None:
            if score.i_deal not in (None, deal.own_crib):
                raise CribbageError("the star and the words disagree on whose crib it is")
            score = score._replace(starred=int(not deal.own_crib))
        return SheetDeal(number, deal._replace(score=score), parse_deal(line, rules))


def _two_scores(score: WrittenScore) -> WrittenScore:
    if len(score.scores) != 2:
        raise CribbageError("a written game is for two players, so give two scores")
    return score


def dealer_after(sheet: ScoreSheet) -> int:
    """Who deals next, going by the star on the first deal."""
    first = sheet.deals[0].deal.score
    return reduce(
        lambda dealer, _: left_of(sheet.rules, dealer), sheet.deals, (first and first.starred) or 0
    )


def transcript(
    rules: Rules, names: object, deals: Sequence[DealRecord], seat: int, end: Sequence[int] | None
) -> str:
    """`names` are by seat, if they are names at all, and `end` is the scores at the finish."""
    if rules.players != 2:
        raise CribbageError(f"a written game is for two players, not {rules.players}: use to_json")
    if rules.lowball:
        raise CribbageError("a written game cannot be of lowball: use to_json")
    order, lines = (seat, 1 - seat), []
    if isinstance(names, list) and len(names) == 2 and all(isinstance(n, str) for n in names):
        plain = [printable(re.sub("[,#]", " ", names[at])) for at in order]
        lines += [f"names: {', '.join(plain)}"] if all(plain) else []
    lines += [f"target: {rules.target}", f"variant: {rules.variant}", ""]
    for deal in deals:
        if deal.discards[seat]:
            score = score_text([deal.opening_scores[at] for at in order], order.index(deal.dealer))
            lines.append("  ".join([score, *_parts_of(deal, seat)]))
    lines += ["", f"result: {score_text(end[at] for at in order)}"] if end else []
    return "\n".join(lines) + "\n"


def _parts_of(deal: DealRecord, seat: int) -> Iterator[str]:
    """Only what the seat saw."""
    yield f"{card_text(sorted(deal.keeps[seat]))} ({card_text(sorted(deal.discards[seat]))})"
    if any(isinstance(event, StarterTurned) for event in deal.events):
        yield f"cut {deal.starter}"
    if play := _play_of(deal):
        yield f"play {play}"
    laid = {event.card for event in deal.events if isinstance(event, Played)}
    for shown in (event for event in deal.events if isinstance(event, Shown | Claimed)):
        if shown.crib:
            yield f"crib {card_text(shown.cards)}"
        elif shown.seat != seat and not laid.issuperset(shown.cards):
            yield f"theirs {card_text(shown.cards)}"


def _play_of(deal: DealRecord) -> str:
    """If cards are left, the play does not show that the last one had a go, so that is marked."""
    events = [event for event in deal.events if isinstance(event, Played | SaidGo | CountEnded)]
    laid = [event for event in events if isinstance(event, Played)]
    words = []
    for event in events:
        if isinstance(event, SaidGo):
            words.append("go")
        elif isinstance(event, Played):
            words.append(str(event.card))
            ends_early = event is laid[-1] and len(laid) < sum(map(len, deal.keeps))
            if ends_early and isinstance(end := events[-1], CountEnded):
                words.append(f"({event.count}-{event.score.points + end.score.points})")
    return " ".join(words)
