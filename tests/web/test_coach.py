"""What the coach says to simulated players."""

import random
import re

import pytest

from cribscore import Game, Rules, bots, play_game, strategy
from cribscore.web.puzzles import position_of, sort_of
from cribscore.web.trends import trend_of
from tests.helpers import texts
from tests.web.test_api import answer

PLAYERS = 400


def losses(rng, chances, sort=None):
    return [(sort, rng.expovariate(1) * (rng.random() < chance)) for chance in chances]


def share_told(trends, player):
    rng = random.Random(0)
    return sum(trend_of(player(rng)) in trends for _ in range(PLAYERS)) / PLAYERS


@pytest.mark.parametrize("hands", [8, 20, 40, 200])
@pytest.mark.parametrize("chance", [0.1, 0.5, 1])
def test_a_level_player_is_seldom_told_of_a_change(hands, chance):
    rng = random.Random(0)
    trends = [trend_of(losses(rng, [chance] * hands)) for _ in range(2000)]
    assert 1 - trends.count("unclear") / len(trends) <= 0.1


def test_going_on_to_easier_hands_is_no_change():
    def player(rng):
        return losses(rng, [0.7] * 40, "hard") + losses(rng, [0.1] * 40, "easy")

    assert share_told(("shrinking",), player) <= 0.1


@pytest.mark.parametrize(
    "chances",
    [[0.5] * 100 + [0.25] * 100, [0.5 - hand / 800 for hand in range(200)]],
    ids=["at once", "by degrees"],
)
def test_one_who_halves_their_mistakes_is_usually_told_so(chances):
    assert share_told(("shrinking",), lambda rng: losses(rng, chances)) > 0.5
    assert share_told(("growing",), lambda rng: losses(rng, chances[::-1])) > 0.5


def answered(kind, seed, mistake=None, lost=0, said="AC 2C"):
    about = {"kind": kind, "seed": seed, "answer": said}
    return about | {"right": mistake is None, "mistake": mistake, "lost": lost}


def test_a_mistake_is_judged_on_the_hands_where_it_could_be_made():
    theirs = [str(n) for n in range(40) if not Game(seed=str(n)).view(0).own_crib]
    throws = [
        answered("throw", seed, *(("fed their crib", 1.5) if seed in theirs else ()))
        for seed in map(str, range(40))
    ]
    pegging = [answered("peg", str(n)) for n in range(40)]
    (topic,) = answer("advice", answers=throws + pegging)["topics"]
    assert topic["tips"][0]["words"] == (
        "Your costliest mistake is feeding their crib. On average it cost you 1.50 points a hand, "
        f"in the {len(theirs)} hands where it could happen."
    )
    assert "too soon to tell" in topic["trend"]


def test_hands_that_were_picked_to_tempt_are_compared_only_with_each_other():
    picked = answer("seed_for", kind="throw", mistake="fed their crib", seed="1")["seed"]
    usual = [answered("throw", f"s{n}") for n in range(30)]
    hard = [answered("throw", f"{n}{picked}", "kept too few points", 1) for n in range(30)]
    assert "too soon" in answer("advice", answers=usual + hard)["topics"][0]["trend"]
    assert sort_of("peg", "daily 2026-05-03") == sort_of("peg", "k3j2")


def test_ignoring_the_score_costs_a_chance_of_winning():
    seed = answer("seed_for", kind="throw", mistake="ignored the score", seed="1")["seed"]
    choices = strategy.advise(position_of("throw", seed)[0].view(0))
    for choice in choices:
        said = " ".join(texts(choice.cards))
        if mistake := answer("grade", kind="throw", seed=seed, answer=said)["mistake"]:
            break
    (topic,) = answer("advice", answers=[answered("throw", seed, mistake, 0, said)])["topics"]
    assert topic["tips"][0]["words"] == (
        f"You ignored the score once. That took about {choices[0].win - choice.win:.1%} off your "
        "chance of winning."
    )


def test_miscounts_are_errors_and_are_judged_on_the_games_that_were_counted():
    class Miser(bots.ExpertBot):
        def claim(self, view):
            return 0

    rules = Rules(target=31, counting="muggins")
    game = play_game([Miser(), bots.ExpertBot()], rules, seed=1)
    lost = sum(wrong.loss for wrong in strategy.review(game).miscounts)
    summary = answer("summary", record=game.to_json())
    assert summary["errors"] == pytest.approx(lost)
    assert lost > 0.1
    other = answer(
        "summary", record=play_game([bots.ExpertBot()] * 2, Rules(target=9), seed=2).to_json()
    )
    (tip,) = answer("advice", games=[summary, other])["topics"][0]["tips"]
    assert tip["kind"] == "count"
    assert re.search(r"took \d+\.\d% off your chance of winning, in the one game", tip["words"])


def test_miscounts_of_several_kinds_are_one_mistake_in_games():
    made = [
        ("throw", "kept too few points", 0.3),
        ("count", "missed runs", 0.15),
        ("count", "missed pairs", 0.2),
    ]
    mistakes = [dict(zip(("kind", "mistake", "loss"), one, strict=True)) for one in made]
    (tip,) = answer("advice", games=[{"mistakes": mistakes}])["topics"][0]["tips"]
    assert "is miscounting. On average it took 35.0% off" in tip["words"]
    assert tip["mistake"] == "missed pairs"


def test_a_written_games_own_cribs_are_in_its_summary():
    text = """target: 61
    0*-0 5-5-J-K (2-3) cut 4 play 8 K 7 5 9 J 6 5 crib 2-3-Q-A
    4-5-6-6 (9-K) cut 10 play 4 Q 6 2 6 3 5 2 crib 9-K-7-A
    7-7-8-8 (A-Q) cut 9 play K 7 4 8 K 7 3 8 crib A-Q-5-2"""
    cribs = answer("summary", record=text, is_written=True)["parts"]["crib"]
    assert [points for points, _ in cribs] == [8, 4]
