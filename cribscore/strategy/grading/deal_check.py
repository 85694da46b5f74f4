"""Grades a deal that was played with real cards, from what one player remembers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, SupportsInt

import numpy as np

from cribscore.cards import (
    JACK,
    Card,
    CardLike,
    Cards,
    Counted,
    Split,
    Token,
    Written,
    all_dealt,
    any_bare,
    as_token,
    assign_suits,
    card_of,
    of_one_suit,
    read_play,
    read_tokens,
    require_count,
    splits_for,
    which_throw,
)
from cribscore.discard import LEAST_POINTS
from cribscore.errors import Argument, CribbageError, IllegalMoveError, InvalidCardError, Message
from cribscore.event import Event
from cribscore.game import Rules, WrittenDeal, parse_to_check, variant_of, with_parts
from cribscore.json_data import json_data
from cribscore.scoring import (
    CountEnded,
    Played,
    VariantName,
    count_hand,
    heels,
    pegged_by_seat,
)
from cribscore.strategy.advice import (
    Hints,
    Reading,
    Remembered,
    at_card,
    at_only_place,
    hands_seen,
    only_reading,
    rank_moves,
    renamed,
    replay_of,
    stand_in_starter,
    view_of_the_throw,
)
from cribscore.strategy.grading.decisions import Decision, gravity, is_mistake, judge
from cribscore.strategy.grading.written_show import NO_SHOW, Held, Show, whole_show
from cribscore.strategy.outcomes import Position, or_zero, position_at, position_with

_NO_HINTS = Hints()
SuitScore = Literal["flush", "nobs"]


class Caveat(NamedTuple):
    """A decision whose verdict would be another, if suits that were not given made a score."""

    place: int  # Among the check's decisions.
    supposing: SuitScore
    then: Decision


@dataclass(frozen=True, slots=True)
class DealCheck:
    """A deal as far as it is known. You are seat 0, and the other seats go to your left.

    Attributes:
        decisions: Your throw if it was given, and each card for which you had a choice.
        events: What the table saw, up to the last card given or the end of the game. After a whole
            play the hands are shown, but never the crib.
        pegged: The points in the play, by seat.
        hands: The points of each hand, or None for one that was not fully seen. A card
            without its suit makes no flush or nobs.

    See Also:
        `check_deal` makes one, and `report.text` shows it.

    Examples:
        >>> strategy.check_deal("6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6").hands
        (6, None)
    """

    decisions: tuple[Decision, ...]
    events: tuple[Event, ...]
    pegged: tuple[int, ...]
    hands: tuple[int | None, ...]
    _caveats: tuple[Caveat, ...] = ()
    _show: Show = NO_SHOW
    _held: Held | None = None
    _given: "_Given | None" = None

    def to_dict(self) -> dict[str, Any]:
        """The check as JSON data. A card that was given as a bare rank stays one.

        `"caveats"` lists each decision, by its index, that would be judged much otherwise if
        your keep were a flush or held his nobs. Each has what is supposed, and the loss then.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> found = strategy.check_deal("6-7-9-J-3-Q", own_crib=False, discards="3-Q")
            >>> found.to_dict()["decisions"][0]["chosen"]["cards"]
            ['3', 'Q']
        """
        told = {name: json_data(getattr(self, name)) for name in ("events", "pegged", "hands")}
        caveats = [
            {"decision": place, "supposing": supposing, "loss": then.loss}
            for place, supposing, then in self._caveats
        ]
        return {"decisions": [d.to_dict() for d in self.decisions], **told, "caveats": caveats}

    def __repr__(self) -> str:
        loss = sum(decision.loss for decision in self.decisions)
        lost = f"{loss:.1%} lost" + (", depending on the suits" if self._caveats else "")
        return f"<DealCheck of {len(self.decisions)} decisions: {lost}, pegged {self.pegged}>"


def check_deal(
    cards: Cards,
    *,
    own_crib: bool | np.bool_,
    discards: Cards = (),
    starter: CardLike | None = None,
    played: Cards = (),
    my_score: SupportsInt | None = None,
    their_score: SupportsInt | Sequence[SupportsInt] | None = None,
    target: int | None = None,
    players: int = 2,
    variant: VariantName = "six-card",
    from_dealer: int | None = None,
    partners: bool | None = None,
) -> DealCheck:
    """Work out who laid each card, and grade your throw and cards on what you knew at the time.

    Bare ranks work, with any suits that you recall, and so does "flush" after the cards kept.
    `cards` may be the whole deal as the command takes it, such as `"6-7-9-J (3-Q) cut 6"`.

    Args:
        cards: The cards that you were dealt or, if the throw is not known, those that you kept.
        own_crib: Whether the crib was your side's.
        discards: The cards that you threw to the crib.
        starter: The card turned. Without it, your cards are graded on average over the cuts.
        played: Every card laid by any player, in order. It may stop early, and any counts and
            points in brackets are checked.
        my_score: Your score before the deal. A score that is left out, or None, is 0.
        their_score: The opponent's score before the deal. Against several sides, give a score for
            each, going to your left.
        target: The score that wins. The default is 121, or 61 for five-card.
        players: The number of players: 2, 3 or 4.
        variant: The game: `"six-card"`, or `"five-card"` for two players.
        from_dealer: Your place at the table: 0 is the dealer, and 1 is on their left. With three
            or four players, give it if the other arguments do not show your place.
        partners: Whether four play as two partnerships, as they do by default.

    Returns:
        The graded decisions, and what the table saw.

    Raises:
        CribbageError: Naming the first card or mark that cannot be right. Where ranks alone leave
            two readings of who laid a card, or of which was thrown, the message gives both.

    See Also:
        `check_game` grades a whole written game, `review` grades a `Game`, and `report.text`
        shows the result.

    Examples:
        >>> played = "9 9 (18-2) J (28-1) 9 6 (15-2) 8 7 (30-5) 7 (7-1)"
        >>> found = strategy.check_deal(
        ...     "6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6", played=played
        ... )
        >>> found.pegged, found.hands
        ((8, 3), (6, 16))
    """
    rules = Rules(
        players=players, variant=variant, target=target, partners=partners, match_scoring="plain"
    )
    if isinstance(cards, str):
        deal = parse_to_check(cards, rules)
    else:
        deal = WrittenDeal(assign_suits(read_tokens(cards))[0])
    deal = with_parts(deal, discards=discards, starter=starter, played=played)
    stated = position_at(rules, own_crib, from_dealer, *or_zero(my_score, their_score))
    return check_parsed(deal, position_with(stated, deal))


def check_parsed(deal: WrittenDeal, at: Position, hints: Hints = _NO_HINTS) -> DealCheck:
    """Grades a deal whose score and seat have already gone into the position."""
    if deal.is_crib:
        raise CribbageError("a crib has no moves to grade: give the cards that you kept")
    thrown = read_tokens(deal.discards)
    dealt = all_dealt(read_tokens(deal.cards), thrown, variant_of(at.rules).kept)
    starter = as_token(deal.starter) if deal.starter else None
    check = _check_at(at, dealt, thrown, starter, deal.played, hints)
    show = Show(_as_tokens(deal.their_hand), _as_tokens(deal.crib))
    if show == NO_SHOW:
        return check
    return replace(check, _show=whole_show(show, starter, held_in(check), check.events))


def _as_tokens(held: tuple[Card, ...] | int | None) -> Counted:
    return read_tokens(held) if isinstance(held, tuple) else held


def held_in(check: DealCheck) -> Held:
    if check._held is None:
        raise CribbageError("this check has no deal: make it with strategy.check_deal")
    return check._held


def show_of(check: DealCheck) -> Show:
    return check._show


def _check_at(
    at: Position,
    dealt: Sequence[Token],
    thrown: Sequence[Token],
    starter: Token | None,
    played: Cards,
    hints: Hints,
) -> DealCheck:
    if thrown:
        require_count(dealt, at.rules.cards_dealt, "the hand dealt")
        require_count(thrown, at.rules.cards_discarded, Argument("discards"))
    elif len(dealt) != variant_of(at.rules).kept or not read_play(played).cards:
        raise InvalidCardError(
            'say what you threw, as in "6-7-9-J (3-Q)", or give your keep and the play'
        )
    play, most = read_play(played).cards, at.rules.players * variant_of(at.rules).kept
    if len(play) > most:
        raise at_card(most, f"the play is over after {most}")
    splits = splits_for(dealt, thrown)

    def checked_at(place: int) -> tuple[_Given, DealCheck]:
        here = at._replace(places=(place,))
        return _only_possible([_Given(here, split, starter, play, hints) for split in splits])

    deal, check = at_only_place(at, checked_at)[1]
    return replace(check, _caveats=tuple(_caveats(deal, check)), _given=deal)


def caveats_of(check: DealCheck) -> tuple[Caveat, ...]:
    return check._caveats


class _Given(NamedTuple):
    standpoint: Position
    split: Split
    starter: Token | None
    play: list[Written]
    hints: Hints


def _only_possible(deals: list[_Given]) -> tuple[_Given, DealCheck]:
    """The check of the one split that fits, where a bare rank thrown could be either of two cards.

    The play may show which it was, or it may not matter.
    """
    possible, failures = [], []
    for deal in deals:
        try:
            possible.append((deal, _check(deal)))
        except (IllegalMoveError, InvalidCardError) as failure:
            failures.append(failure)
    if not possible:
        raise _with_other_seat(deals[0], failures[0])
    first, check = possible[0]
    for other, other_check in possible[1:]:
        throws = check.decisions[0].chosen, other_check.decisions[0].chosen
        is_alike = _verdicts(check) == _verdicts(other_check) and check.hands == other_check.hands
        if not is_alike or abs(throws[0].points - throws[1].points) >= LEAST_POINTS:
            raise which_throw([first.split, other.split])
    return first, check


def _verdicts(check: DealCheck) -> list[bool]:
    return list(map(is_mistake, check.decisions))


def _with_other_seat(deal: _Given, failure: CribbageError) -> CribbageError:
    """The failure, with a hint if the play would fit the other seat, which is a common slip."""
    at = deal.standpoint
    if at.rules.players > 2:
        return failure
    try:
        _check(deal._replace(standpoint=at._replace(places=(1 - at.place,))))
    except CribbageError:
        return failure
    given, other = ("dealer", "pone") if at.own_crib else ("pone", "dealer")
    return type(failure)(Message(failure, f"; this play fits the {other}, and not the {given}"))


def _caveats(deal: _Given, check: DealCheck) -> Iterator[Caveat]:
    for supposing, supposed in _suppositions(deal):
        try:
            decisions = _check(supposed).decisions
        except CribbageError:
            continue  # The other cards rule it out.
        for place, (stated, then) in enumerate(zip(check.decisions, decisions, strict=False)):
            is_mostly_gone = is_mistake(stated) and gravity(then) < gravity(stated) / 2
            if is_mostly_gone or is_mistake(stated) != is_mistake(then):
                yield Caveat(place, supposing, then)


def _suppositions(deal: _Given) -> Iterator[tuple[SuitScore, _Given]]:
    """The deal with each of the scores that the suits not given may hide."""
    kept, thrown = deal.split
    flush = of_one_suit(kept)
    if flush and flush != kept:
        yield "flush", deal._replace(split=Split(flush, thrown))
    jack = next((token for token in kept if token.rank == JACK), None)
    if jack and deal.starter and None in (jack.suit, deal.starter.suit):
        others = [] if jack.matched else [*kept[: kept.index(jack)], *kept[kept.index(jack) + 1 :]]
        if nobs := of_one_suit([*(kept if jack.matched else [jack]), deal.starter]):
            yield "nobs", deal._replace(split=Split(others + nobs[:-1], thrown), starter=nobs[-1])


def _check(given: _Given) -> DealCheck:
    at, (kept, thrown), starter, play, hints = given
    players = at.rules.players
    (as_dealt,) = assign_suits([*kept, *thrown])
    hand = tuple(sorted(as_dealt))
    if starter is None and not play:
        view = view_of_the_throw(at, hand)
        throw = judge(0, view, rank_moves(view), as_dealt[len(kept) :])
        held = Held(at, throw.chosen.keep, throw.chosen.cards)
        return DealCheck((throw,), view.events, (0,) * players, (None,) * players, _held=held)

    is_cut_known, starter = starter is not None, starter or stand_in_starter(kept, thrown, play)
    at_the_lead = [at.rules.target - score for score in at.scores]
    at_the_lead[at.rules.side_of(at.dealer)] -= heels(card_of(starter.rank, 0)).points
    deal = Remembered(
        at.rules, at.place, kept, thrown, starter, play, tuple(at_the_lead), hints, is_cut_known
    )
    reading, events, turns = only_reading(deal, lambda reading: replay_of(deal, reading, at))
    decisions = [_judged_throw(at, as_dealt, reading)] if thrown else []
    decisions += [judge(0, view, rank_moves(view), [card]) for view, card in turns]
    pegged = pegged_by_seat((e for e in events if isinstance(e, Played | CountEnded)), players)
    seen = hands_seen(reading, players)
    hands = tuple(
        count_hand(hand, reading.starter, False).points if hand and is_cut_known else None
        for hand in seen
    )
    held = Held(at, tuple(sorted(reading.keep)), tuple(sorted(reading.discards)))
    return DealCheck(tuple(decisions), events, tuple(pegged), hands, _held=held)


def _judged_throw(at: Position, as_dealt: tuple[Card, ...], reading: Reading) -> Decision:
    throws = rank_moves(view_of_the_throw(at, tuple(sorted(as_dealt))))
    # Later cards can change which suits are free to stand in, but not the throw's grade.
    now = dict(zip(as_dealt, (*reading.keep, *reading.discards), strict=True))
    if any_bare(as_dealt):
        throws = renamed(throws, now)
    return judge(0, view_of_the_throw(at, sorted(now.values())), throws, reading.discards)


def knowing(check: DealCheck, scored: dict[SuitScore, bool]) -> DealCheck:
    """The check again, once it is known whether the keep `scored` a flush or nobs."""
    deal = check._given
    for score in filter(scored.get, scored):
        if deal and (supposed := dict(_suppositions(deal)).get(score)):
            with suppress(CribbageError):  # The other cards rule it out, so it was a miscount.
                again, deal = _check(supposed), supposed
                check = replace(again, _caveats=tuple(_caveats(deal, again)), _show=check._show)
    caveats = tuple(caveat for caveat in check._caveats if caveat.supposing not in scored)
    return replace(check, _caveats=caveats)
