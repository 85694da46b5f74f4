"""Rules as a value: changed copies, equality and JSON."""

import dataclasses
import json
import pickle

import numpy as np
import pytest

from cribscore import Claim, CribbageError, Game, Match, Rules

KINDS = [
    Rules(),
    Rules(players=4, partners=False, counting="muggins"),
    Rules(players=6, lowball=True),
    Rules(variant="five-card", match_scoring="acc"),
    Rules(target=61, skunk_lines=(31, 0)),
]


@pytest.mark.parametrize(
    "terms",
    [{"target": 61}, {"players": 4}, {"match_scoring": "acc"}, {"lowball": True}, {}],
    ids=str,
)
def test_equal_rules_are_replaced_alike(terms):
    spelt_out = Rules(skunk_lines=(91, 61), partners=False)
    for rules in (Rules(), spelt_out, Rules.from_dict(Rules().to_dict())):
        assert rules.replace(**terms) == rules.__replace__(**terms) == Rules(**terms)


def test_house_rules_stay_in_a_changed_copy():
    rules = Rules(players=4, partners=False, skunk_lines=(31, 0))
    changed = rules.replace(players=6, target=61)
    assert (changed.partners, changed.skunk_lines) == (False, (31, 0))
    assert Rules(players=4).replace(players=3) == Rules(players=3)
    assert Rules().replace(variant="five-card", target=None).target == 61
    with pytest.raises(CribbageError, match="skunk line"):
        rules.replace(target=21)
    with pytest.raises(TypeError, match="colour"):
        rules.replace(colour="red")


@pytest.mark.parametrize("rules", KINDS, ids=repr)
def test_rules_come_back_from_json_a_pickle_and_their_repr(rules):
    data = json.loads(json.dumps(rules.to_dict()))
    assert data == rules.to_dict()
    copies = {Rules.from_dict(data), pickle.loads(pickle.dumps(rules)), eval(repr(rules))}
    assert copies == {rules}
    assert KINDS.count(rules) == 1


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "expected an object"),
        ({"taget": 61}, "unknown key 'taget'"),
        ({"target": None}, "rules.target: it has no value"),
        ({"players": "2"}, "players must be a whole number"),
    ],
)
def test_bad_data_is_named(data, reason):
    with pytest.raises(CribbageError, match=reason):
        Rules.from_dict(data)


@pytest.mark.parametrize("use", [dataclasses.replace, dataclasses.fields, dataclasses.asdict])
def test_rules_are_no_dataclass(use):
    """`dataclasses.replace` would keep the old skunk lines under a new target."""
    with pytest.raises(TypeError):
        use(Rules())


@pytest.mark.parametrize("number", [float, np.float32, np.float64, np.int8, np.int64])
def test_a_score_may_come_as_any_whole_number(number):
    def made(as_number):
        rules = Rules(target=as_number(61), skunk_lines=[as_number(31), as_number(0)])
        game = Game(rules, seed=1, scores=[as_number(50), as_number(40)])
        match = Match(to=as_number(5), seed=1)
        return game.to_json(), match.to_json(), json.dumps(Claim(as_number(8)).to_dict())

    assert made(number) == made(int)


@pytest.mark.parametrize("score", [50.5, float("nan"), float("inf"), True])
def test_any_other_number_is_no_score(score):
    with pytest.raises(CribbageError, match="a starting score"):
        Game(scores=[score, 0])


def test_rules_cannot_be_changed():
    with pytest.raises(AttributeError, match="replace"):
        Rules().target = 61
