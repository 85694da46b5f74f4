"""What several test modules share."""

import csv
import json
from pathlib import Path

import pytest
from hypothesis import strategies as st

from cribscore import Deal, Game, Rules, bots
from tests import oracle

ROOT = Path(__file__).parent.parent
_CASES = ROOT.parent / "shared" / "cases"
KINDS = ({}, {"players": 3}, {"players": 4}, {"variant": "five-card"})
KIND_NAMES = ("two", "three", "four", "five-card")
PLAIN = Rules(match_scoring="plain")  # As typed positions are judged.
TWENTY_NINE = Deal(["5H 5D 5C JS 2C 9D", "AH 3S 7D 8C QH KH"], "5S")


def outside_cases(name):
    """The rows of an outside data set. The test skips where that is absent."""
    path = _CASES / name
    if not path.exists():
        pytest.skip(f"the outside cases in {name} are not here")
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines)) if path.suffix == ".csv" else list(map(json.loads, lines))


def distinct_cards(fewest, most=None):
    """Lists of card text. Most come from a few ranks or suits, where the scoring is."""
    decks = [
        oracle.DECK,
        oracle.DECK[:24],
        oracle.DECK[12:32],
        [card for card in oracle.DECK if card[0] in "5TJQK"],
        [card for card in oracle.DECK if card[1] == "H" or card[0] in "J5"],
    ]
    shuffled = st.sampled_from(decks).flatmap(st.permutations)
    return st.builds(lambda deck, size: deck[:size], shuffled, st.integers(fewest, most or fewest))


def texts(cards):
    return [str(card) for card in cards]


def positions(seed, players=2, target=121, variant="six-card", partners=None, **start):
    """One game between random players, yielded before each of its moves."""
    game, bot = (
        Game(
            Rules(
                players=players,
                target=target,
                variant=variant,
                partners=partners,
                match_scoring="plain",
            ),
            seed=seed,
            **start,
        ),
        bots.RandomBot(seed),
    )
    while game.turn is not None:
        yield game
        game.step(bot)
