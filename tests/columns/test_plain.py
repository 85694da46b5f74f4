import random

import pytest

from cribscore import batch
from cribscore.cards import plain_tokens
from cribscore.columns import UNREAD, number_for, plain_numbers
from tests import oracle

SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
SPELLINGS = {
    "capitals": str,
    "small letters": str.lower,
    "tens": lambda card: card.replace("T", "10"),
    "symbols": lambda card: card.replace("T", "10").translate(SYMBOLS),
    "emoji": lambda card: card.translate(SYMBOLS) + "\ufe0f",
    "suit first": lambda card: card[::-1].replace("T", "10"),
    "bare": lambda card: card[0],
    "bare tens": lambda card: card[0].replace("T", "10").lower(),
}
GAPS = [" ", ",", ", ", "-", ""]


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_usual_spelling_is_scored_without_the_grammar(spelling, gap, monkeypatch):
    rng, spell = random.Random(0), SPELLINGS[spelling]
    deals = [rng.sample(oracle.DECK, 5) for _ in range(150)]
    hands = [gap.join(map(spell, cards[:4])) for cards in deals]
    read = []
    monkeypatch.setattr(
        "cribscore.columns.cards.read_tokens", lambda text: read.append(text) or plain_tokens(text)
    )
    points = batch.score_hands(hands, [spell(cards[4]) for cards in deals]).tolist()
    if spelling.startswith("bare"):
        assert points == [oracle.fifteens(c) + oracle.pairs(c) + oracle.runs(c) for c in deals]
    else:
        assert points == [oracle.show(cards[:4], cards[4]) for cards in deals]
    assert len(read) <= 8  # The first few say how many cards a cell has.


@pytest.mark.parametrize("size", range(1, 7))
def test_a_column_is_read_as_each_of_its_texts_is(size):
    rng, texts = random.Random(size), []
    for _ in range(3000):
        spell = rng.choice(list(SPELLINGS.values()))
        signs = list(rng.choice(GAPS).join(map(spell, rng.sample(oracle.DECK, size))))
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(signs) + 1)
            signs[at : at + rng.randrange(2)] = rng.choice([*"0012aAsStdJ -,+\n\0é♥🂡\ud800", ""])
        texts.append("".join(signs))
    found = plain_numbers([*texts, "5" * 1000], size).tolist()
    assert found.pop() == [UNREAD] * size
    assert sum(UNREAD not in row for row in found) > 500
    for text, row in zip(texts, found, strict=True):
        tokens = plain_tokens(text) or ()
        assert row == (list(map(number_for, tokens)) if len(tokens) == size else [UNREAD] * size)
