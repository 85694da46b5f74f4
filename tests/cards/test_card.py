import copy
import pickle

import pytest

from cribscore import DECK, Card, InvalidCardError, Suit, parse_deal
from tests import oracle


def test_every_card_has_its_promised_id_rank_and_value():
    for id, text in enumerate(oracle.DECK):
        card = Card(text)
        assert card is DECK[id] is Card.from_id(id)
        assert (card.id, card.rank, card.value) == (id, oracle.rank(text), oracle.value(text))
        assert (str(card), card.suit[0].upper()) == (text, text[1])


def test_cards_are_ordered_immutable_values_and_not_ints():
    card = Card("5H")
    assert sorted(DECK, reverse=True) == list(reversed(DECK))
    assert eval(repr(card)) is pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card
    assert card != card.id
    with pytest.raises(AttributeError):
        card.rank = 6


@pytest.mark.parametrize("bad", [-1, 52, 1.0, True, "5", None])
def test_bad_ids(bad):
    with pytest.raises(InvalidCardError, match="card id"):
        Card.from_id(bad)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [(5, "bare integer"), ("5", "no suit"), ("5H 6H", "found 2"), ("", "found 0")],
)
def test_a_card_is_exactly_one_suited_card(bad, reason):
    with pytest.raises(InvalidCardError, match=reason):
        Card(bad)


def test_a_card_from_its_rank_and_suit_and_its_symbol():
    for text, card in zip(oracle.DECK, DECK, strict=True):
        suit = {str(suit)[0].upper(): suit for suit in Suit}[text[1]]
        assert Card(oracle.rank(text), suit) is Card(rank=card.rank, suit=suit) is card
        assert suit.symbol == {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}[text[1]]
        assert card.symbol == text[0].replace("T", "10") + suit.symbol
        assert Card(card.rank, text[1]) is Card(card.rank, suit.symbol) is card
    assert [(c.symbol, c.has_suit) for c in parse_deal("T 5H").cards] == [
        ("10", False),
        ("5♥", True),
    ]


@pytest.mark.parametrize(
    ("rank", "suit"),
    [(0, Suit.CLUBS), (14, Suit.CLUBS), (True, Suit.CLUBS), ("5H", Suit.CLUBS), (5, 2), (5, "x")],
)
def test_a_bad_rank_or_suit(rank, suit):
    with pytest.raises(InvalidCardError, match="(rank|suit) must be"):
        Card(rank, suit)
