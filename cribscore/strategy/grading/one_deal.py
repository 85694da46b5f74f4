"""Grades a deal that was played with real cards, from what one player remembers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from cribscore.arguments import own_crib_flag
from cribscore.cards import (
    JACK,
    Card,
    CardLike,
    Cards,
    Marker,
    Split,
    Token,
    Written,
    WrittenDeal,
    all_dealt,
    any_bare,
    assign_suits,
    of_one_suit,
    read_one,
    read_play,
    read_tokens,
    require_count,
    splits_for,
    token_text,
    which_throw,
)
from cribscore.discard import DEALT, EXPERT, LEAST_POINTS, THROWN, Habits
from cribscore.errors import Argument, CribbageError, IllegalMoveError, InvalidCardError, Message
from cribscore.event import Event, json_data
from cribscore.game import STANDARD_TARGET, Rules
from cribscore.scoring import HAND_SIZE, HEELS_POINTS, CountEnded, Played, pegged_by_seat
from cribscore.strategy.advice import (
    ME,
    THEM,
    Objective,
    Remembered,
    at_card,
    only_reading,
    rank_discards,
    rank_moves,
)
from cribscore.strategy.grading.decisions import Decision, is_mistake, judge
from cribscore.strategy.grading.retelling import Retelling, shows_of, tell
from cribscore.strategy.outcomes import PointsToGo, read_points_to_go


class Caveat(NamedTuple):
    """A decision whose verdict would be another, if suits that were not given made a score."""

    place: int  # Among the check's decisions.
    supposing: Literal["flush", "nobs"]
    then: Decision


@dataclass(frozen=True, slots=True)
class DealCheck:
    """A deal as far as it is known. You are seat 0, and the opponent is seat 1.

    Attributes:
        decisions: Your throw, and each card for which you had a choice.
        events: What the table saw, up to the last card given or the end of the game. After a whole
            play both hands are shown, but never the crib.
        pegged: The points in the play: yours, then theirs.
        hands: The points of the two hands, or None for one that was not fully seen. A card
            without its suit makes no flush or nobs.

    Examples:
        >>> strategy.check_deal("6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6").hands
        (6, None)
    """

    decisions: tuple[Decision, ...]
    events: tuple[Event, ...]
    pegged: tuple[int, int]
    hands: tuple[int | None, int | None]
    _caveats: tuple[Caveat, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The check as JSON data. A card that was given as a bare rank stays one.

        `"caveats"` lists each decision, by its index, that would be a mistake or cease to be one if
        your keep were a flush or held his nobs. Each has what is supposed, and the loss then.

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
    own_crib: bool,
    discards: Cards,
    starter: CardLike | None = None,
    played: Cards = (),
    my_score: int = 0,
    their_score: int = 0,
    target: int = STANDARD_TARGET,
) -> DealCheck:
    """Work out who laid each card, and grade your throw and cards on what you knew at the time.

    Bare ranks work, with any suits that you recall, and so does "flush" after the four kept.

    Args:
        cards: The six cards that you were dealt.
        own_crib: Whether you dealt.
        discards: The two of them that you threw.
        starter: The card turned. Without it, only the throw is graded.
        played: Every card laid by either player, in order. It may stop early, and any counts and
            points in brackets are checked.
        my_score: Before the deal.
        their_score: Before the deal.
        target: At most 121.

    Raises:
        CribbageError: Naming the first card or mark that cannot be right. Where ranks alone leave
            two readings of who laid a card, or of which was thrown, the message gives both.

    Examples:
        >>> played = "9 9 (18-2) J (28-1) 9 6 (15-2) 8 7 (30-5) 7 (7-1)"
        >>> found = strategy.check_deal(
        ...     "6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6", played=played
        ... )
        >>> found.pegged, found.hands
        ((8, 3), (6, 16))
    """
    own_crib = own_crib_flag(own_crib)
    to_go = read_points_to_go(my_score, their_score, target)
    dealt, thrown = read_tokens(cards, (Marker.KEEP, Marker.THROW)), read_tokens(discards)
    require_count(dealt, DEALT, "the hand dealt")
    require_count(thrown, THROWN, Argument("discards"))
    play = read_play(played).cards
    if len(play) > 2 * HAND_SIZE:
        raise at_card(2 * HAND_SIZE, "the play is over after eight")
    if play and starter is None:
        raise CribbageError(Message(Argument("played"), " needs ", Argument("starter"), " too"))
    turned = None if starter is None else read_one(starter, Argument("starter"))
    deals = [
        _Given(own_crib, to_go, split, turned, play, EXPERT) for split in splits_for(dealt, thrown)
    ]
    deal, check = _only_possible(deals)
    return replace(check, _caveats=tuple(_caveats(deal, check)))


def check_written(deal: WrittenDeal, **standpoint: Any) -> DealCheck:
    if not deal.thrown:
        raise InvalidCardError('say which two cards you threw, as in "6-7-9-J (3-Q)"')
    return check_deal(
        token_text(all_dealt(deal.held, deal.thrown, HAND_SIZE)),
        discards=token_text(deal.thrown),
        starter=deal.starter and str(deal.starter),
        played=deal.play,
        **standpoint,
    )


def caveats_of(check: DealCheck) -> tuple[Caveat, ...]:
    return check._caveats


class _Given(NamedTuple):
    own_crib: bool
    to_go: PointsToGo
    split: Split
    starter: Token | None
    play: list[Written]
    habits: Habits


def _only_possible(deals: list[_Given]) -> tuple[_Given, DealCheck]:
    """Where a bare rank thrown fits two cards, the play may show which, or it may not matter."""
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
    """A play that is impossible as given was often written down from the other seat."""
    try:
        _check(deal._replace(own_crib=not deal.own_crib))
    except CribbageError:
        return failure
    given, other = ("dealer", "pone") if deal.own_crib else ("pone", "dealer")
    return type(failure)(Message(failure, f"; this play fits the {other}, and not the {given}"))


def _caveats(deal: _Given, check: DealCheck) -> Iterator[Caveat]:
    for supposing, supposed in _suppositions(deal):
        try:
            decisions = _check(supposed).decisions
        except CribbageError:
            continue  # The other cards rule it out.
        for place, (stated, then) in enumerate(zip(check.decisions, decisions, strict=False)):
            if is_mistake(stated) != is_mistake(then):
                yield Caveat(place, supposing, then)


def _suppositions(deal: _Given) -> Iterator[tuple[Literal["flush", "nobs"], _Given]]:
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
    own_crib, to_go, (kept, thrown), starter, play, _ = given
    target = to_go.target
    start = Retelling(Rules(target=target), own_crib, (target - to_go.mine, target - to_go.theirs))
    (as_dealt,) = assign_suits([*kept, *thrown])
    hand = tuple(sorted(as_dealt))
    if starter is None:
        throws = rank_discards(hand, own_crib, Objective(to_go), given.habits)
        throw = judge(0, start.view(hand, None), throws, as_dealt[HAND_SIZE:])
        return DealCheck((throw,), start.events, (0, 0), (None, None))

    for_heels = HEELS_POINTS if starter.rank == JACK else 0
    at_the_lead = (
        (to_go.mine - for_heels, to_go.theirs)
        if own_crib
        else (to_go.mine, to_go.theirs - for_heels)
    )
    deal = Remembered(own_crib, kept, thrown, starter, play, at_the_lead)
    reading, table, turns = only_reading(deal, lambda reading: tell(deal, reading, start))
    throws = rank_discards(hand, own_crib, Objective(to_go), given.habits)
    # Later cards can change which suits are free to stand in, but not the throw's grade.
    now = dict(zip(as_dealt, (*reading.keep, *reading.discards), strict=True))

    def renamed(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(sorted(now[card] for card in cards))

    if any_bare(hand):
        throws = tuple(
            replace(throw, cards=renamed(throw.cards), keep=renamed(throw.keep)) for throw in throws
        )
    decisions = [judge(0, start.view(sorted(now.values()), None), throws, reading.discards)]
    for view, card in turns:
        objective = Objective(read_points_to_go(view.scores[ME], view.scores[THEM], target))
        decisions.append(judge(0, view, rank_moves(view, objective, given.habits), [card]))
    pegged = pegged_by_seat((e for e in table.events if isinstance(e, Played | CountEnded)), 2)
    mine, theirs = (None if shown is None else shown.score.points for shown in shows_of(reading))
    return DealCheck(tuple(decisions), table.events, (pegged[ME], pegged[THEM]), (mine, theirs))
