from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import (
    CountEnded,
    Played,
    SaidGo,
    explain_pegging,
    score_pegging,
)
from tests import oracle
from tests.helpers import distinct_cards


@st.composite
def plays(draw):
    """Hands, the leader, and each `(seat, card, points)` as the oracle plays them out."""
    players = draw(st.integers(2, 4))
    cards, leader = draw(distinct_cards(4 * players)), draw(st.integers(0, players - 1))
    hands = [cards[seat::players] for seat in range(players)]
    laid = list(oracle.play_out(hands, leader, lambda fit: draw(st.sampled_from(fit))))
    return hands, leader, laid


@settings(max_examples=400)
@given(plays())
def test_whole_plays_equal_the_oracle(play):
    hands, leader, laid = play
    order = [card for _, card, _ in laid]
    totals = tuple(sum(p for s, _, p in laid if s == seat) for seat in range(len(hands)))
    assert score_pegging(hands, order, leader=leader) == totals
    ranks = [[card[0] for card in cards] for cards in (*hands, order)]
    assert score_pegging(ranks[:-1], ranks[-1], leader=leader) == totals


@given(plays())
def test_each_count_has_one_ending_and_only_stuck_seats_say_go_once(play):
    hands, leader, laid = play
    events = explain_pegging(hands, [card for _, card, _ in laid], leader=leader)
    held, last, said = [list(hand) for hand in hands], None, []
    for event in events:
        match event:
            case Played(seat, card):
                held[seat].remove(str(card))
                last = event
            case SaidGo(seat):
                assert seat not in said
                assert min(map(oracle.value, held[seat])) + last.count > 31
                said.append(seat)
            case CountEnded(seat, score):
                assert (seat, score.points) == (last.seat, last.count != 31)
                assert [c.kind for c in score.combos] in ([], ["go" if any(held) else "last_card"])
                last, said = None, []
    assert last is None


def test_a_final_31_is_two_and_nothing_crosses_a_reset():
    assert score_pegging(["K-9", "Q-2"], "K-Q-9-2") == (0, 2)
    assert score_pegging(["K-9", "Q-9"], "K-Q-9-9") == (1, 1)
