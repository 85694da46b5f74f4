"""A whole game as one player writes it down, a deal to a line. See docs/records.md."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import reduce
from typing import Any, NamedTuple

from cribscore.cards import WrittenScore, card_text, read_score, score_text, tidy
from cribscore.errors import (
    CribbageError,
    InvalidCardError,
    InvalidRecordError,
    Message,
    quote,
    reword,
)
from cribscore.game.deal_record import DealRecord
from cribscore.game.events import Claimed, Shown, StarterTurned
from cribscore.game.rules import Rules, left_of
from cribscore.game.written_deal import WrittenDeal, parse_to_check, parts_besides, score_in
from cribscore.json_data import LARGEST_RECORD
from cribscore.notation import has_cards_and_score
from cribscore.scoring import VARIANTS, CountEnded, Played, SaidGo
from cribscore.text import printable

MOST_DEALS = 500
_EITHER_VARIANT = [Rules(variant=variant) for variant in VARIANTS]
# Each key that can be written, and the setting that it gives.
_KEYS = {key: key for key in ("names", "target", "variant", "result")} | {
    "target score": "target",
    "game to": "target",
    "final": "result",
    "final score": "result",
}
# A setting that is a number needs no colon.
_KEY_AND_VALUE = re.compile(
    rf"([^\W\d_]{{2}}[\w .'-]{{0,78}}):(.*)|({'|'.join(_KEYS)}) (\d.*)", re.I
)
_PART_OF_A_DEAL = re.compile(r"\b(?:cut|play|crib|throw|keep)\b", re.I)
# A line with no words but the format's own. Its case does not matter, so each "a" is an ace.
_WITHOUT_PROSE = re.compile(
    r"(?:cut(?! a \w\w?\b)|play|theirs|crib|flush|go|for|(?!at)[atjqkcdhs]|[\W\d])*+", re.I
)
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
    parsed: WrittenDeal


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
    notes: dict[str, list[str]] = {}
    lines: list[tuple[int, str]] = []
    for number, whole in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if not (line := " ".join(whole.partition("#")[0].split())):
            continue
        with at_line(number):
            key, value = _key_and_value(line)
            if not key:
                lines.append((number, line))
            elif key not in _KEYS:
                _refuse_near_miss(key)
                notes.setdefault(key, []).append(value)
            elif (key := _KEYS[key]) in settings:
                raise CribbageError(f"{quote(key)} is given twice")
            else:
                settings[key] = _read_setting(key, value, number)
            if len(lines) > MOST_DEALS:
                raise CribbageError(f"a game may have at most {MOST_DEALS} deals")
    if not lines:
        raise InvalidRecordError('there is no deal: write one as "0-0* 6-7-9-J (3-Q) cut 6"')
    terms = {key: settings[key] for key in ("target", "variant") if key in settings}
    rules = Rules(match_scoring="plain", **terms)
    deals = [_read_deal(number, line, rules) for number, line in lines]
    joined = {key: "; ".join(filter(None, values)) for key, values in notes.items()}
    return ScoreSheet(rules, settings.get("names"), joined, deals, settings.get("result"))


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """An error that is raised inside gains the line."""
    try:
        yield
    except CribbageError as error:
        reword(error, lambda argument: _WORDS.get(argument.name, argument.name))
        error.line = number
        raise


def _key_and_value(line: str) -> tuple[str, str]:
    """The key is empty for a deal. A line with cards and a score is one, however it begins."""
    found = _KEY_AND_VALUE.fullmatch(line)
    key, value = ((found[1] or found[3]), (found[2] or found[4] or "")) if found else ("", "")
    if not key or _PART_OF_A_DEAL.search(key) or _holds_a_deal(line, value):
        return "", ""
    return key.strip().lower(), value.strip()


def _holds_a_deal(line: str, value: str) -> bool:
    """Or a part of one, as "pegging: 9 9 J" does. "Dealer: A" and "score: 121-98" are notes."""
    return (
        has_cards_and_score(line)
        or any(deal.cards and deal.discards for deal in _deals_in(value))
        or any(
            len(deal.cards) > 2 or parts_besides(deal, "cards", "my_score", "own_crib")
            for deal in _deals_in(line)
        )
    )


def _deals_in(text: str) -> Iterator[WrittenDeal]:
    """What the whole text reads as, in either variant."""
    for rules in _EITHER_VARIANT:
        with suppress(CribbageError):
            yield parse_to_check(text, rules)


def _refuse_near_miss(key: str) -> None:
    for meant in get_close_matches(key, set(_KEYS.values()), n=1, cutoff=0.75):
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
        return Rules(variant=re.sub("[ -]+", "-", tidy(value).lower())).variant  # type: ignore[arg-type]
    result = _two_scores(read_score(value))
    if result.starred is not None:
        raise CribbageError("the result takes no star, since nobody is to deal")
    return line, result.scores


def _read_deal(number: int, line: str, rules: Rules) -> SheetDeal:
    with at_line(number):
        if not re.search(r"[\d()]|\b[AJQKT][CDHS]?\b", tidy(line), re.I):
            raise CribbageError(
                f"{quote(line)} is not a deal: a note needs '#' before it, or a key like 'title:'"
            )
        text = re.sub(r"\ba\b", "A", line) if _WITHOUT_PROSE.fullmatch(line) else line
        try:
            deal = parse_to_check(text, rules, "{score}* {keep} ({throw}) cut 4")
        except InvalidCardError as error:
            if not _KEY_AND_VALUE.fullmatch(line):
                raise
            remedy = ". If the line is a note, put '#' before it"
            raise InvalidCardError(Message(error, remedy)) from None
        if not deal.cards:
            raise CribbageError("none of your cards are here: a deal's parts all go on one line")
        return SheetDeal(number, deal)


def _two_scores(score: WrittenScore) -> WrittenScore:
    if len(score.scores) != 2:
        raise CribbageError("a written game is for two players, so give two scores")
    return score


def dealer_after(sheet: ScoreSheet) -> int:
    """Who deals next, going by the star on the first deal."""
    first = score_in(sheet.deals[0].parsed)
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
