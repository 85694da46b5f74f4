"""A known deal, written out in any style, is read as that deal or refused."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import DECK, CribbageError
from cribscore.cards import Sizes, read_deal, read_play, read_to_count
from cribscore.cli import main

MISREADS = Path(__file__).parents[3] / "shared" / "cases" / "misreads.jsonl"
RANKS = dict(
    zip(
        "A23456789TJQK",
        [
            "ace",
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "jack",
            "queen",
            "king",
        ],
        strict=True,
    )
)
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
WITH_SUITS = [
    str,
    str.lower,
    lambda card: card.replace("T", "10"),
    lambda card: card[0] + "♣♦♥♠"["CDHS".index(card[1])],
    lambda card: f"the {RANKS[card[0]]} of {SUITS[card[1]]}",
]
BARE = [lambda card: card[0], lambda card: card[0].replace("T", "10"), lambda card: RANKS[card[0]]]
one_of = st.sampled_from


@st.composite
def styles(draw, size):
    """Cards, what they must be read as, and how to write any list of them."""
    cards = draw(st.permutations([str(card) for card in DECK]))[:size]
    spell, between = draw(one_of(WITH_SUITS + BARE)), draw(one_of([" ", "-", ", ", ","]))
    meant = cards if spell in WITH_SUITS else [card[0] for card in cards]
    return cards, meant, lambda some: between.join(map(spell, some))


def texts(tokens):
    return [str(token) for token in tokens]


@settings(max_examples=600)
@given(styles(9), st.data())
def test_a_deal(style, data):
    cards, meant, listed = style
    forms = [
        ["{}", "kept {}", "I held {}", "hand: {}"],
        ["({})", "tossed {}", "threw {}", "discard: {}"],
        ["cut {}", "{} was cut", "starter: {}", "{} turned"],
    ]
    groups = cards[:4], cards[4:6], cards[6:7]
    parts = [data.draw(one_of(f)).format(listed(g)) for f, g in zip(forms, groups, strict=True)]
    score = data.draw(one_of(["", "94*-86 ", "at 94* to 86, "]))
    play = data.draw(one_of([" play ", ", pegging: "])) + listed(cards[7:])
    try:
        deal = read_deal(score + data.draw(one_of([" ", ", ", "; "])).join(parts) + play)
        laid = read_play(deal.play).tokens
    except CribbageError:
        return
    assert texts([*deal.held, *deal.thrown, deal.starter, *laid]) == meant
    assert (len(deal.held), deal.score) == (4, ((94, 86), 0) if score else None)


@settings(max_examples=600)
@given(
    styles(5),
    one_of(["{0} / {1}", "{1} / {0}", "{1} | {0}", "{0} + {1}", "{1} up, {0}", "{0} ({1})"]),
)
def test_a_hand_and_its_starter(style, form):
    cards, meant, listed = style
    try:
        deal = read_to_count(form.format(listed(cards[:4]), listed(cards[4:])), Sizes(), 4)
    except CribbageError:
        return
    assert texts([*deal.held, deal.starter]) == meant


@pytest.mark.skipif(not MISREADS.exists(), reason="the cases are not here")
def test_the_known_misreads_of_hands_to_count(capsys):
    cases = map(json.loads, MISREADS.read_text("utf-8").splitlines())
    counted = [
        c for c in cases if c["args"][0] == "score" and "file" not in c and c["right"].isdecimal()
    ]
    assert counted
    for case in counted:
        assert main([*case["args"], "--json"]) == 0, case
        assert json.loads(capsys.readouterr().out)["points"] == int(case["right"]), case
