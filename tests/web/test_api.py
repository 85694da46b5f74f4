"""The values in the answers to the pages, against the library and the oracle."""

import json
import re
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import Game, Phase, Rules, bots, play_game, strategy
from cribscore.web import api
from tests import oracle
from tests.helpers import KIND_NAMES, KINDS, texts

HAND = "2C 3D 7H 8S 9C KD"
RECORD = Game(Rules(target=9), seed=1, dealer=1).to_json()
FINISHED = play_game([bots.GreedyBot()] * 2, Rules(target=9), seed=1).to_json()
SOUND = {
    "cards": {"text": "five of hearts"},
    "discard": {"cards": HAND},
    "compare": {"cards": HAND, "first": "2C 3D", "second": "3D KD"},
    "count": {"cards": "5 5 5 J 5"},
    "check": {"kept": "6 7 9 J", "thrown": "3 Q"},
    "check_game": {"text": "0-0* 6-7-9-J (3-Q)"},
    "verify": {"record": RECORD},
    "puzzle": {"kind": "throw", "seed": "1"},
    "grade": {"kind": "count", "seed": "1", "answer": "9"},
    "new_game": {"bot": "easy"},
    "move": {"record": RECORD},
    "hint": {"record": RECORD},
    "review": {"record": FINISHED},
    "summary": {"record": FINISHED},
    "other_seat": {"record": FINISHED},
    "advice": {"answers": [{"kind": "peg", "seed": "1", "lost": 1}], "games": [{}]},
    "seed_for": {"kind": "count", "mistake": "missed runs", "seed": "1"},
}


def reply(question, **fields):
    return json.loads(api.answer(json.dumps({"ask": question, **fields})))


def answer(question, **fields):
    found = reply(question, **fields)
    assert "answer" in found, found
    return found["answer"]


@pytest.mark.slow
@pytest.mark.parametrize("question", api._QUESTIONS)
@settings(max_examples=30)
@given(st.data())
def test_a_sound_request_is_answered_and_a_damaged_one_never_crashes(question, data):
    assert answer(question, **SOUND[question])
    others = "text cards cut played claim points players from_dealer kept my_score own_crib undo"
    others += " scoring variant crib target"
    values = [value for fields in SOUND.values() for value in fields.values()]
    damage = st.dictionaries(
        st.sampled_from([*SOUND[question], *others.split()]),
        st.sampled_from([*values, "", "5H", "9", "peg", True, 3, None, []]),
        max_size=3,
    )
    assert reply(question, **SOUND[question] | data.draw(damage)).keys() - {"line"} in (
        {"answer"},
        {"error"},
    )


@pytest.mark.parametrize("own_crib", [False, True])
@pytest.mark.parametrize("scheme", ["plain", "skunk", "acc"])
@pytest.mark.parametrize(("mine", "theirs"), [(78, 108), (108, 78), (117, 110)])
def test_throws_are_ranked_for_the_score_and_what_is_played_for(own_crib, scheme, mine, theirs):
    scores = {"my_score": mine, "their_score": theirs}
    choices = strategy.advise_discard(HAND, own_crib=own_crib, match_scoring=scheme, **scores)
    typed = {name: str(score) for name, score in scores.items()}
    options = answer("discard", cards=HAND, own_crib=own_crib, scoring=scheme, **typed)["options"]
    assert [option["discard"] for option in options] == [texts(c.cards) for c in choices]
    assert [option["points"] for option in options] == [choice.points for choice in choices]
    match = None if scheme == "plain" else f"{choices[0].match_points:+.3f}"
    assert dict(options[0]["chances"]).get("Match") == match


@pytest.mark.parametrize("crib", [False, True])
@pytest.mark.parametrize("cards", ["2H 4H 6H 8H 9S", "5H 5D 5C JS 5S", "3C 4C 4D 5C 6C"])
def test_a_count_is_the_oracles(cards, crib):
    *hand, starter = cards.split()
    found = answer("count", cards=cards, crib=crib)
    assert found["points"] == oracle.show(hand, starter, crib)
    assert sum(combo["points"] for combo in found["combos"]) == found["points"]


@pytest.mark.parametrize("own_crib", [False, True])
def test_a_check_is_of_the_seat_and_score_given(own_crib):
    scores = {"my_score": 100, "their_score": 110}
    (throw,) = strategy.check_deal(HAND, own_crib=own_crib, discards="7H 8S", **scores).decisions
    typed = {name: str(score) for name, score in scores.items()}
    page = answer("check", kept="2C 3D 9C KD", thrown="7H 8S", own_crib=own_crib, **typed)["html"]
    assert f"One mistake cost {throw.loss:.1%}" in page


def test_a_hint_is_the_advice_and_a_move_is_made():
    best = texts(strategy.advise(Game.from_json(RECORD).view(0))[0].cards)
    assert answer("hint", record=RECORD)["cards"] == best
    state = answer("move", record=RECORD, cards=" ".join(best))
    assert texts(Game.from_json(state["record"]).view(0).discards) == best
    assert state["turn"]["discards"] == best


@pytest.mark.parametrize("kind", ["throw", "peg"])
def test_a_puzzles_best_answer_is_right(kind):
    puzzle = answer("puzzle", kind=kind, seed="3")["turn"]
    first = " ".join(puzzle["legal"][: puzzle["to_pick"]])
    best = " ".join(answer("grade", kind=kind, seed="3", answer=first)["best"])
    graded = answer("grade", kind=kind, seed="3", answer=best)
    assert (graded["right"], graded["lost"]) == (True, 0)


@pytest.mark.parametrize("rules", [Rules(**kind) for kind in KINDS], ids=KIND_NAMES)
def test_the_table_shows_every_point_since_my_move_and_no_hidden_card(rules):
    terms = {"players": str(rules.players), "variant": rules.variant, "counting": "muggins"}
    state = answer("new_game", bot="greedy", seed="1", target="41", **terms)
    while (before := Game.from_json(state["record"])).winner is None:
        view = before.view(0)
        cards = " ".join(state["turn"]["legal"][: state["turn"]["to_pick"]])
        move = {"claim": True, "points": "2"} if view.to_count else {"cards": cards}
        state = answer("move", record=state["record"], **move)
        game, scene = Game.from_json(state["record"]), state["scenes"][-1]
        assert tuple(side["score"] for side in scene["sides"]) == game.scores
        called = [0] * rules.sides
        for earlier, one in pairwise([None, *state["scenes"]]):
            for place, seat in enumerate(one["seats"]):
                standing = Counter(earlier["seats"][place]["calls"] if earlier else ())
                new = " ".join((Counter(seat["calls"]) - standing).elements())
                called[seat["side"]] += sum(map(int, re.findall(r"\+(\d+)", new)))
                assert one["count"] != 0 or "Go" not in seat["calls"]
        ends = (min(score + n, 41) for score, n in zip(before.scores, called, strict=True))
        assert tuple(ends) == game.scores
        laid = [
            len(one["pile"]) + sum(len(seat["face_up"]) for seat in one["seats"])
            for one in state["scenes"]
        ]
        if rules.variant == "six-card":  # In five-card, the show turns up several at once.
            assert all(later - earlier <= 1 for earlier, later in pairwise(laid))
        if game.phase is Phase.PLAY:
            held = [seat["held"] for seat in scene["seats"]]
            assert (scene["count"], held[-1:] + held[:-1]) == (
                game.view(0).count,
                list(game.view(0).cards_left),
            )
            shown = json.dumps([state["scenes"], state["turn"]])
            hidden = [*game.view(1).hand, *game.view(1).discards]
            assert not [card for card in hidden if f'"{card}"' in shown]


@pytest.mark.parametrize("rules", [Rules(**kind) for kind in KINDS], ids=KIND_NAMES)
def test_a_throw_is_the_librarys_at_every_place(rules):
    hand, scores = " ".join(HAND.split()[: rules.cards_dealt]), [40, 50, 30][: rules.sides]
    typed = dict(zip(("my_score", "their_score", "third_score"), map(str, scores), strict=False))
    for place in range(rules.players):
        seat = {"own_crib": place % rules.sides == 0, "variant": rules.variant}
        numbers = {"players": rules.players, "from_dealer": place}
        choices = strategy.advise_discard(
            hand, my_score=40, their_score=scores[1:], **seat, **numbers
        )
        fields = seat | typed | {name: str(number) for name, number in numbers.items()}
        options = answer("discard", cards=hand, **fields)["options"]
        assert [option["parts"] for option in options] == [choice.parts for choice in choices]


@pytest.mark.parametrize("said", ["", " ", "999", "30", "-1", "2.5"])
def test_a_count_that_no_hand_has_is_refused(said):
    assert "from 0 to 29" in reply("grade", kind="count", seed="1", answer=said)["error"]


@pytest.mark.parametrize(("own_crib", "scores"), [(True, "0*-3"), (False, "3-0*")])
def test_a_five_card_game_in_the_boxes_begins_with_three_for_the_pone(own_crib, scores):
    found = answer("check_game", variant="five-card", kept="5 6 7", thrown="J K", own_crib=own_crib)
    assert f"<td>{scores}</td>" in found["html"]
