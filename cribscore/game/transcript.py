"""Writes a game as one player would, in the form that `score_sheet` reads."""

import re
from collections.abc import Iterator, Sequence

from cribscore.cards import card_text, score_text
from cribscore.errors import CribbageError
from cribscore.game.events import Claimed, Shown, StarterTurned
from cribscore.game.rules import Rules
from cribscore.game.state import DealRecord
from cribscore.scoring import CountEnded, Played, SaidGo
from cribscore.text import printable


def transcript(
    rules: Rules, names: object, deals: Sequence[DealRecord], seat: int, end: Sequence[int] | None
) -> str:
    """`names` are by seat, if they are names at all, and `end` is the scores at the finish."""
    if rules.players != 2:
        raise CribbageError(f"a written game is for two players, not {rules.players}: use to_json")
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
