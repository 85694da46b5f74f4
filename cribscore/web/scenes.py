"""The card table as one seat sees it, after each thing that happens in a deal."""

from collections.abc import Sequence
from typing import Any

from cribscore.cards import card_texts
from cribscore.event import Event
from cribscore.game import (
    Claimed,
    CutForDeal,
    DealRecord,
    Discarded,
    Game,
    Muggins,
    Phase,
    Shown,
    StarterTurned,
    ThreeForLast,
    View,
    Won,
    board_after,
    deals_extra_card,
    points_of,
)
from cribscore.report import faces, possessive, side_names
from cribscore.scoring import CountEnded, Kind, Played, SaidGo
from cribscore.svg import board_picture
from cribscore.web.analysis import counted

Scene = dict[str, Any]
_CALLS = {Kind.THIRTY_ONE: "31", Kind.FIFTEEN: "15", Kind.HEELS: "his heels"}


def scenes_of(game: Game, deal: DealRecord, seat: int, names: Sequence[str]) -> list[Scene]:
    """From the seat's last move, or from the deal if it has made none. The last is the present."""
    events = deal.events
    mine = [at for at, event in enumerate(events) if _is_move_of(event, seat)]
    since = mine[-1] if mine else 0
    ends = [at + 1 for at in range(since, len(events)) if _call(events[at]) is not None]
    # The three for last comes before the first deal, and is in its opening scores.
    before = [] if mine or len(game.deals) > 1 else list(game.events[: -len(events)])
    return [
        _scene(game, deal, events[:end], since, before, seat, names)
        for end in [*ends[:-1], len(events)]
    ]


def turn_of(view: View) -> dict[str, Any]:
    """What the seat holds, and what it is to do."""
    return {
        "phase": str(view.phase),
        "own_crib": view.own_crib,
        "hand": card_texts(sorted(view.hand)),
        "legal": card_texts(view.legal),
        "to_pick": view.rules.cards_discarded if view.phase is Phase.DISCARD else 1,
        "discards": card_texts(view.discards),
        "to_count": card_texts(view.to_count),
        "starter": view.starter and str(view.starter),
        "counting_crib": view.counting_crib,
    }


def _scene(
    game: Game,
    deal: DealRecord,
    events: tuple[Event, ...],
    since: int,
    before: Sequence[Event],
    mine: int,
    names: Sequence[str],
) -> Scene:
    rules = game.rules
    board = board_after(events, deal.opening_scores, rules.target)
    count_from = max((at for at, e in enumerate(events) if isinstance(e, CountEnded)), default=0)
    pile = [event for event in events[count_from:] if isinstance(event, Played)]
    thrown = [event.seat for event in events if isinstance(event, Discarded)]
    shown = [event for event in events if isinstance(event, Shown | Claimed)]
    is_to_be_counted = game.phase is Phase.COUNT and events == deal.events
    is_in_play = len(thrown) == rules.players and not (shown or is_to_be_counted)
    called = [*before, *_still_called(events, since)]

    def place(seat: int) -> dict[str, Any]:
        laid = [e for e in events if isinstance(e, Played) and e.seat == seat]
        spent = [e.card for e in laid if e not in pile]
        hand = next((e.cards for e in shown if e.seat == seat and not e.crib), None)
        news = [e for e in called if getattr(e, "seat", None) == seat]
        cuts = [e.card for e in news if isinstance(e, CutForDeal)]
        held = rules.cards_dealt - rules.cards_discarded * (seat in thrown) - len(laid)
        return {
            "name": names[seat],
            "side": rules.side_of(seat),
            "deals": seat == deal.dealer,
            "face_up": card_texts(hand or spent),
            "is_spent": not hand,
            "held": 0 if hand else held,
            "calls": [
                *(f"Cut {faces(str(card))}" for card in cuts[-1:]),
                *filter(None, map(_call, news)),
            ],
        }

    return {
        # Going left from mine, which is last.
        "seats": [place((mine + 1 + step) % rules.players) for step in range(rules.players)],
        "sides": [
            {"name": name, "score": score, "previous": previous}
            for name, score, previous in zip(side_names(rules, names), *board[:2], strict=True)
        ],
        "target": rules.target,
        "skunk_line": rules.skunk_lines[0],
        "board": board_picture(rules, board, names, with_scores=False),
        "winner": next((event.side for event in events if isinstance(event, Won)), None),
        "show": _show(shown[-1], deal, names) if shown else None,
        "starter": next((str(e.card) for e in events if isinstance(e, StarterTurned)), None),
        "count": (pile[-1].count if pile else 0) if is_in_play else None,
        "pile": [{"card": str(e.card), "side": rules.side_of(e.seat)} for e in pile],
        "crib": {
            "whose": possessive(names[deal.dealer]),
            "size": len(thrown) * rules.cards_discarded + deals_extra_card(rules),
        },
    }


def _still_called(events: Sequence[Event], since: int) -> list[Event]:
    """Each call lasts for its count. The points that ended one stay until the next card."""
    news: list[Event] = []
    for event in events[since:]:
        if isinstance(event, CountEnded):
            news = [*[e for e in news if isinstance(e, Played)][-1:]]
        elif news and isinstance(news[-1], CountEnded) and isinstance(event, Played):
            news = []
        news.append(event)
    return news


def _show(event: Shown | Claimed, deal: DealRecord, names: Sequence[str]) -> dict[str, Any]:
    title = f"{possessive(names[event.seat])} {'crib' if event.crib else 'hand'}"
    return counted(event.score, (*event.cards, deal.starter)) | {"title": title}


def _is_move_of(event: Event, seat: int) -> bool:
    return isinstance(event, Discarded | Played | Claimed) and event.seat == seat


def _call(event: Event) -> str | None:
    """What is said beside a seat. It is empty for a silent change, and None for no change."""
    if isinstance(event, SaidGo):
        return "Go"
    if isinstance(event, Muggins):
        return f"Muggins +{event.points}"
    if isinstance(event, Shown | Claimed):
        missed = "" if points_of(event) == event.score.points else f" of {event.score.points}"
        return f"{'Crib' if event.crib else 'Hand'} +{points_of(event)}{missed}"
    if isinstance(event, Played | CountEnded | StarterTurned | ThreeForLast):
        kinds = (_CALLS.get(c.kind, c.kind.replace("_", " ")) for c in event.score.combos)
        return f"{', '.join(kinds).capitalize()} +{points_of(event)}" if event.score else ""
    return "" if isinstance(event, Discarded) else None
