import copy
import json
from itertools import pairwise

import pytest

from cribscore import (
    Deal,
    Dealt,
    Game,
    IllegalMoveError,
    InvalidRecordError,
    Match,
    Rules,
    bots,
    play_match,
)
from tests.helpers import TWENTY_NINE

WORTH = {"lurch": (1, 1, 2), "skunk": (1, 2, 4), "acc": (2, 3, 3), "plain": (1, 1, 1)}


@pytest.mark.parametrize("scoring", WORTH)
@pytest.mark.parametrize(
    ("target", "loser", "level"),
    [
        *((121, loser, level) for loser, level in ((91, 0), (90, 1), (61, 1), (60, 2), (0, 2))),
        *((61, loser, level) for loser, level in ((46, 0), (45, 1), (31, 1), (30, 2))),
    ],
)
def test_what_a_win_is_worth(scoring, target, loser, level):
    rules = Rules(target=target, match_scoring=scoring)
    level = target - loser >= 31 if scoring == "acc" else level
    game = Game(rules, dealer=0, scores=(target - 1, loser), deals=[Deal(TWENTY_NINE.hands, "JC")])
    game.discard("AH 3S"), game.discard("2C 9D")
    assert game.match_points == WORTH[scoring][level]


def test_with_three_players_the_best_loser_counts():
    deal = Deal(["2C 3C 4C 5C 6C", "2D 3D 4D 5D 6D", "2H 3H 4H 5H 6H"], "JC", "KS")
    game = Game(Rules(players=3), dealer=0, scores=(120, 10, 61), deals=[deal])
    for card in ("2D", "2H", "2C"):
        game.discard(card)
    assert game.match_points == 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_loser_deals_next_until_the_match_is_won(players):
    rules = Rules(players=players, target=9, match_scoring="skunk")
    match = play_match([bots.RandomBot(0)] * players, rules, to=40, seed=1)
    for before, after in pairwise(match.games):
        seats = [(before.dealer + step) % players for step in range(1, players + 1)]
        losers = [s for s in seats if before.scores[rules.side_of(s)] == min(before.scores)]
        assert after.events[0] == Dealt(losers[0])
    last = match.games[-1]
    assert match.winner == last.winner
    assert match.points[match.winner] >= 40 > match.points[match.winner] - last.match_points
    with pytest.raises(IllegalMoveError, match="over"):
        match.next_game()
    with pytest.raises(IllegalMoveError, match="gone on"):
        match.games[0].undo()


def test_a_match_saved_at_every_move_goes_on_the_same():
    rules = Rules(target=12)
    match, bot = Match(rules, seed=3), bots.RandomBot(0)
    while match.winner is None:
        match.next_game().step(bot)
        match = Match.from_json(match.to_json())
    assert match.to_json() == play_match([bots.RandomBot(0)] * 2, rules, seed=3).to_json()


def test_a_copy_of_a_match_is_independent():
    match = Match(seed=1)
    before = match.next_game().to_json()
    copy.copy(match).next_game().step(bots.RandomBot())
    assert match.next_game().to_json() == before


def test_a_game_from_elsewhere_is_refused():
    match = Match(seed=1)
    match.next_game()
    record, other = json.loads(match.to_json()), json.loads(Game(seed=2).to_json())
    record["games"] = [{key: other[key] for key in record["games"][0]}]
    with pytest.raises(InvalidRecordError, match="not the match's"):
        Match.from_json(json.dumps(record))
