"""Every word of a text has the job that docs/notation.md gives it, or the text is refused."""

import json
import pickle
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cribscore
from cribscore import CribbageError, InvalidCardError, batch, parse_cards, strategy
from cribscore.cards import Sizes, read_deal, read_play, read_to_count, token_text
from cribscore.cards.parse import read_tokens
from tests import oracle
from tests.helpers import distinct_cards, texts

SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
NAMES = dict(zip("CDHS", ["clubs", "diamonds", "hearts", "spades"], strict=True))
SPELLINGS = [str, str.lower, lambda card: card[0], lambda card: card[0].replace("T", "10")]
INTRUDERS = st.one_of(
    st.integers(14, 121).map(str),
    st.builds("{}-{}".format, st.integers(11, 120), st.integers(0, 120)),
    st.sampled_from(["0-0", "94*-86", "0-0*", "(15-2)", "(+2)", "for 2", "fifteen two"]),
    st.sampled_from(
        ["a", "an", "the", "and", "and a", "of", "with", "cut", "throw", "flush", "go"]
    ),
)


def read_or_none(read, text):
    try:
        return read(text)
    except CribbageError:
        return None


@pytest.mark.slow
@settings(max_examples=1500)
@given(distinct_cards(5), st.sampled_from(SPELLINGS), INTRUDERS, st.integers(0, 5))
def test_an_added_word_has_its_stated_meaning_or_is_refused(cards, spell, intruder, place):
    words = list(map(spell, cards))
    text = " ".join([*words[:place], intruder, *words[place:]])
    meant = texts(read_tokens(" ".join(words)))
    # An "a" is an ace, but for "and a" before a last card or before the next "a".
    is_an_ace = intruder == "a" or (intruder == "and a" and place != 4)
    with_ace = [*meant[:place], "A", *meant[place:]] if is_an_ace else meant
    if intruder == "and a" and "a" in words:
        return
    for read in (read_tokens, lambda text: read_play(text).tokens):
        found = read_or_none(read, text)
        assert found is None or texts(found) == with_ace

    deal = read_or_none(lambda text: read_to_count(text, Sizes(), 4), text)
    if deal and deal.starter and not (deal.thrown or deal.score):
        found = deal.held, deal.starter
        assert sorted(texts([*found[0], found[1]])) == sorted(with_ace)
        # One card that stands apart at the front is the starter too.
        first_is_named = place == 1 or (intruder, place) == ("cut", 0)
        assert str(found[1]) in (with_ace[-1], with_ace[0] if first_is_named else None)


@settings(max_examples=300)
@given(distinct_cards(2, 3), st.sampled_from(SPELLINGS[2:]), st.sampled_from(["", "-2"]))
def test_the_count_itself_is_never_laid_as_a_card(cards, spell, points):
    count = oracle.count(cards)
    if count == 15 and points:
        text = " ".join([*map(spell, cards), "15-2"])
        assert len(read_play(text).cards) == len(cards)
    elif count > 10 or points:
        with pytest.raises(InvalidCardError, match=str(count)):
            read_play(" ".join([*map(spell, cards), f"{count}{points}"]))


@given(distinct_cards(3, 6), st.integers(0, 4))
def test_a_hand_grouped_by_suit(cards, style):
    suits = {suit: [card[0] for card in cards if card[1] == suit] for _, suit in cards}
    group = [
        lambda suit, ranks: f"{SYMBOLS[suit]} {' '.join(ranks)}",
        lambda suit, ranks: f"{SYMBOLS[suit]}{''.join(ranks)}",
        lambda suit, ranks: f"{''.join(ranks)}{SYMBOLS[suit]}",
        lambda suit, ranks: f"{NAMES[suit]}: {'-'.join(ranks)};",
        lambda suit, ranks: f"{', '.join(ranks)} of {NAMES[suit]},",
    ][style]
    text = " ".join(group(*entry) for entry in suits.items())
    if len(suits) > 1:
        assert sorted(texts(parse_cards(text))) == sorted(cards)
    else:
        with pytest.raises(InvalidCardError, match=f"or {' '.join(cards)};"):
            parse_cards(text)


@pytest.mark.parametrize(
    "text",
    [
        "6-7-9-J (3-Q) cut 6",
        "cut 6, 6 7 9 J (3 Q)",
        "6 cut: 679J [3Q]",
        "keep 6 7 9 J, throw 3 Q, starter 6",
        "threw 3 and Q, kept 6, 7, 9 and J with a 6 cut",
        "(3-Q) 6-7-9-J | 6",
        "6 7 9 J (3 Q) and the cut of 6",
    ],
)
def test_a_whole_deal_in_one_text(text):
    deal = read_deal(f"14*-23 {text} play 9 9 (18-2)")
    assert (token_text(deal.held), token_text(deal.thrown)) == ("6-7-9-J", "3-Q")
    assert (str(deal.starter), deal.play.strip()) == ("6", "9 9 (18-2)")
    assert deal.score == ((14, 23), 0)


@pytest.mark.parametrize(
    ("text", "apart", "reason"),
    [
        ("6-7-9-J (3-Q)", {"thrown": "3 K"}, "throw is given twice"),
        ("6-7-9-J cut 6", {"starter": "7"}, "starter is given twice"),
        ("6-7-9-J play 9", {"play": "9"}, "leave out played"),
        ("6-7-9-J cut 6 cut 7", {}, "'cut' has no job"),
        ("6 7 cut 9 J", {}, "which card 'cut' is for"),
        ("6-6-9-J flush", {}, "cannot be a flush"),
        ("6H 7S 9 J flush", {}, "cannot be a flush"),
        ("6 7 of 9 J", {}, "'of' has no job"),
        ("6 7 9 J with", {}, "'with' has no job"),
    ],
)
def test_a_deal_that_contradicts_itself_or_has_a_spare_word(text, apart, reason):
    with pytest.raises(InvalidCardError, match=reason):
        read_deal(text, **apart)


def test_a_starter_is_never_taken_for_a_card_of_the_hand():
    with pytest.raises(InvalidCardError, match="'cut' has no job"):
        cribscore.score_hand("2H 4H 6H cut 9S", "8H")
    with pytest.raises(InvalidCardError, match="'cut' has no job"):
        cribscore.analyze_discards("6-7-9-J-3 cut 6", own_crib=True)
    assert cribscore.fifteens("5-5-5-J with a 5 cut").points == 16


def test_a_flush_in_place_of_suits_is_worth_what_one_with_suits_is():
    named, suited = (
        {texts(o.discard)[0][0] + texts(o.discard)[1][0]: o.hand for o in analysis}
        for analysis in (
            cribscore.analyze_discards(cards, own_crib=True)
            for cards in ("2-4-8-K flush 6-9", "2H 4H 8H KH 6C 9D")
        )
    )
    assert named == pytest.approx(suited)


def test_nothing_printed_shows_a_suit_that_was_not_given():
    check = strategy.check_deal(
        "6-7-9-J-3-Q", own_crib=False, discards="3-Q", starter="6", played="9 9"
    )
    analysis = cribscore.analyze_discards("5-5-6-7-J-K", own_crib=True)
    events = cribscore.explain_pegging(["K-Q-9-8", "5-7-8-9"], "K-5")
    results = [
        *(analysis, analysis[0], analysis[0].keep, cribscore.analyze_keep("5-5-6-7")),
        *(cribscore.pairs("5 5").combos, events, *events, *check.events, check.decisions),
        *(check.decisions[1].view, strategy.advise_discard("5-5-6-7-J-K", own_crib=True)),
    ]
    for result in results:
        shown = f"{result} {result!r} {pickle.loads(pickle.dumps(result))!r}"
        assert not [card for card in oracle.DECK if card in shown], shown


def test_a_bare_card_is_exported_as_its_rank_and_matches_no_suit():
    analysis, keep = cribscore.analyze_discards("5-5-6-7-J-K", own_crib=True), "2-6-9-J"
    rows = analysis.to_dicts(), cribscore.analyze_keep(keep).to_dicts()
    exported = json.dumps([*rows, cribscore.pairs("5 5").to_dict(), texts(analysis.cards)])
    assert not [card for card in oracle.DECK if card in exported]
    assert (rows[0][0]["keep"], rows[0][0]["suited"], len(rows[1])) == ("5 5 6 7", False, 48)
    assert not set(analysis.cards) & set(cribscore.DECK)
    for starter, points in cribscore.analyze_keep(keep).by_starter.items():
        cards = [*keep.split("-"), str(starter)]
        assert points == oracle.fifteens(cards) + oracle.pairs(cards) + oracle.runs(cards)
    with pytest.raises(cribscore.InvalidCardError, match="no suit"):
        parse_cards(analysis[0].keep)


@given(distinct_cards(5), st.lists(st.booleans(), min_size=5, max_size=5), st.booleans())
def test_a_hand_with_only_some_suits_is_refused_exactly_where_they_could_matter(cards, bare, crib):
    typed = [card[0] if is_bare else card for card, is_bare in zip(cards, bare, strict=True)]
    ways = product(*([c for c in oracle.DECK if c.startswith(text)] for text in typed))
    scores = {oracle.show(way[:4], way[4], crib) for way in ways if len(set(way)) == 5}
    # Each bare card is given a suit of its own, which nothing else has.
    apart = [text if len(text) > 1 else f"{text}{place}" for place, text in enumerate(typed)]
    known = oracle.show(apart[:4], apart[4], crib)
    for count in (
        lambda: cribscore.score_hand(typed[:4], typed[4], crib=crib),
        lambda: cribscore.explain_hand(typed[:4], typed[4], crib=crib).points,
        lambda: batch.score_hands([typed[:4]], [typed[4]], crib=crib)[0],
    ):
        if max(scores) > known and not all(bare):
            with pytest.raises(cribscore.InvalidCardError, match="could hide"):
                count()
        else:
            assert count() == known
