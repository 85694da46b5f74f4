"""A deal reads back as it was written, and no stray word or sign turns its meaning over."""

import pickle
import random
import re
from contextlib import suppress
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from cribscore import CribbageError, Rules, WrittenDeal, explain_count, parse_deal, score_hand
from cribscore.cards import read_play, read_score, read_tokens
from cribscore.game import parse_show
from cribscore.notation import articles, labels, lists, phrases, plays, vocabulary
from tests import oracle
from tests.helpers import texts
from tests.notation.spellings import CARDS

RANKS = "ace two three four five six seven eight nine ten jack queen king"
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
FORMS = {
    "cards": ["kept {}", "I held {}", "hand: {}", "my hand was {}"],
    "discards": ["({})", "tossed {}", "I threw {} to the crib", "discard: {}"],
    "starter": ["cut {}", "{} was cut", "starter: {}", "the cut was {}", "with {}"],
    "played": ["play {}", "pegging: {}"],
    "their_hand": ["theirs {}", "they had {}"],
}
SCORES = ["94*-86", "at 94* to 86", "(94-86), my crib", "dealer, score: 94-86"]
STRAY_WORDS = """the be to of and in that have I it for not on he you do this but his by from they
we say her she or an will my one all would there their what so out if about who get which go me
when no just him into your some them than then now only over after first is was are were has
card cards opponent points except without instead before never last"""
STRAY_SIGNS = "+-*/\\?!,.:;=#@%&()[]<>|~^_$\"'"


def summary(deal):
    """Each part that the deal has, in short."""
    found = {name: getattr(deal, name) for name in deal.__slots__ if name[0] != "_"}
    return ", ".join(
        f"{name} {' '.join(texts(part)) if isinstance(part, tuple) else part}"
        for name, part in found.items()
        if part is not getattr(WrittenDeal(), name) and part != ()
    )


def in_words(card):
    return f"the {RANKS.split()[oracle.rank(card) - 1]} of {SUITS[card[1]]}"


def written_out(seed):
    """A text with its parts in any order and style, and what each part must come to."""
    rng = random.Random(seed)
    pack = rng.sample(oracle.DECK, 11)
    spell = rng.choice([*CARDS.values(), in_words])
    gap = rng.choice([" ", ", ", ","] + ["-"] * (spell is not in_words))
    dealt = {"cards": pack[:4], "discards": pack[4:6], "starter": pack[6:7]}
    dealt |= {"played": [pack[0], pack[7], pack[1]], "their_hand": pack[7:]}
    parts = [rng.choice(FORMS[name]).format(gap.join(map(spell, dealt[name]))) for name in dealt]
    parts.append(rng.choice(SCORES))
    rng.shuffle(parts)
    for before, (at, part) in zip(parts, enumerate(parts[1:], 1), strict=False):
        if before.startswith("p") and part[0] == "(":  # In a play, that would be a mark.
            parts[at] = f"throw {part}" if "crib" not in part else f"at {part}"
    length = 1 if spell is CARDS["bare"] else 2
    meant = {name: [card[:length] for card in cards] for name, cards in dealt.items()}
    return rng.choice([", ", "; ", "\n", " "]).join(parts), meant


def test_a_deal_that_is_written_out_reads_back():
    for seed in range(1500):
        text, meant = written_out(seed)
        deal = parse_deal(text)
        found = {name: getattr(deal, name) for name in meant} | {"starter": [deal.starter]}
        assert {name: texts(cards) for name, cards in found.items()} == meant, text
        assert (deal.my_score, deal.their_score, deal.own_crib) == (94, 86, True), text


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 40), marks=pytest.mark.slow)])
def test_a_stray_word_or_sign_gives_the_same_deal_or_a_refusal(seeds):
    for seed in seeds:
        text, _ = written_out(seed)
        meant = parse_deal(text)
        for gap in re.finditer(r"^|\s|$", text):
            for stray in (*STRAY_WORDS.split(), *STRAY_SIGNS):
                changed = f"{text[: gap.start()]} {stray} {text[gap.start() :]}"
                if stray == "for" and text[gap.end() :][:1].isdigit():
                    continue  # In a play, that is a mark.
                with suppress(CribbageError):
                    assert parse_deal(changed) == meant, changed


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("5 5 6 7 J", "cards 5 5 6 7 J"),
        ("5,5,6,7 J", "cards 5 5 6 7 J"),
        ("4-5-5-6, 10 up", "cards 4 5 5 6, starter T"),
        ("4 5 5 6 with a 5 up, pone", "cards 4 5 5 6, starter 5, own_crib False"),
        ("6…7…8…9… turn card 6", "cards 6 7 8 9, starter 6"),
        ("gave him K 9 and held 2 3 4 4", "cards 2 3 4 4, discards K 9, own_crib False"),
        ("4 5 6 J my lead", "cards 4 5 6 J, own_crib False"),
        ("opponent is dealer, tied at 9", "own_crib False, my_score 9, their_score 9"),
        ("2. 14*-23", "own_crib True, my_score 14, their_score 23"),
        ("2H 4H 6H 8H   9S", "cards 2H 4H 6H 8H, starter 9S"),
        ("Hand 2 - 5 5 6 7", "cards 5 5 6 7"),
        ("hand 2 - 5 - 5 - 6", "cards 2 5 5 6"),
        ("kept 5 5 6 7, laid away 2 10", "cards 5 5 6 7, discards 2 T"),
        ("4556-6", "cards 4 5 5 6 6"),
        ("2 4 6 8 (flush) cut K", "cards 2 4 6 8, starter K"),
        ("225-234 5 5 6 7 J K", "cards 5 5 6 7 J K, my_score 225, their_score 234"),
        ("5-5-6-7 J", "cards 5 5 6 7, starter J"),
        ("9S (2H 4H 6H 8H)", "cards 2H 4H 6H 8H, starter 9S"),
        ("KS cut 2D 4D 6D 8D", "cards 2D 4D 6D 8D, starter KS"),
        ("cut KS 2D 4D 6D 8D", "cards 2D 4D 6D 8D, starter KS"),
        ("['5H', '5D', '5C', 'JS'], '5S'", "cards 5H 5D 5C JS, starter 5S"),
        ("5 5 6 7 + 4", "cards 5 5 6 7, starter 4"),
        ("5 5 6 a cut 4", "cards 5 5 6 A, starter 4"),
        ("5 5 6 7 cut 12", "cards 5 5 6 7, starter Q"),
        ("2h 4h 6h 8h as cut", "cards 2H 4H 6H 8H, starter AS"),
        ("6 cut: 679J [3Q]", "cards 6 7 9 J, discards 3 Q, starter 6"),
        ("6-7-9-J (39) 6", "cards 6 7 9 J, discards 3 9, starter 6"),
        ("(3-Q) 6-7-9-J | 6", "cards 6 7 9 J, discards 3 Q, starter 6"),
        ("hand 6 7 9 J crib 3 Q", "cards 6 7 9 J, discards 3 Q"),
        ("5 5 6 7 J K toss J K", "cards 5 5 6 7, discards J K"),
        ("6 7 9 J, 3 Q", "cards 6 7 9 J 3 Q"),
        ("kept 5 5 6 7, dealt 5 5 6 7 JH K", "cards 5 5 6 7, discards JH K"),
        ("6 7 9 J, threw 3 Q to their crib", "cards 6 7 9 J, discards 3 Q, own_crib False"),
        ("my crib: 5 5 6 7 J K", "cards 5 5 6 7 J K, own_crib True"),
        ("6 7 9 J, they led a 9", "cards 6 7 9 J, played 9, own_crib True"),
        ("crib: 2H 4H 6H 8H cut KS", "cards 2H 4H 6H 8H, starter KS, is_crib True"),
        ("2H 4H 6H 8H KS in my crib", "cards 2H 4H 6H 8H KS, is_crib True"),
        ("my crib 2H 4H 6H 8H", "cards 2H 4H 6H 8H, own_crib True, is_crib True"),
        ("6 7 9 J theirs 8, crib 0", "cards 6 7 9 J, their_hand 8, crib 0"),
        ("4-7 6-7-9-J (3-Q)", "cards 6 7 9 J, discards 3 Q, my_score 4, their_score 7"),
        ("100 all, I'm the pone", "own_crib False, my_score 100, their_score 100"),
        (
            "5-6-8-Q-Q-K at 100-91*",
            "cards 5 6 8 Q Q K, own_crib False, my_score 100, their_score 91",
        ),
        (
            "Deal 2: 14*-23 A-2-9-K (5-5)",
            "cards A 2 9 K, discards 5 5, own_crib True, my_score 14, their_score 23",
        ),
    ],
)
def test_what_a_deal_means(text, meant):
    assert summary(parse_deal(text)) == meant


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("6 7 9 J, threw 3 Q to the dealer", "stopped at 'to the dealer'"),
        ("kept 5 5 6 7, gave the dealer J K", "stopped at 'the dealer J K'"),
        ("6 7 9 J (3 Q) dealer cut a 6", "put a comma after it"),
        ("5 5 6 7 J K not my crib", "stopped at 'not my crib'"),
        ("I had a 5 6 7 8", "'a 5' is ambiguous"),
        ("5 5 6 7 (a 4)", "'a 4' is ambiguous"),
        ("cut a 6 7 9 J", "'a 6' is ambiguous"),
        ("6 7 9 J play 9 9 J (3-7)", "the throw, or a wrong count"),
        ("5 5 6 7 J K up 94-86 my crib", "stopped at 'up 94-86"),
        ("A 2 5 6 J J up 90 to 80", "stopped at 'up 90"),
        ("5 5 6 7 (J K), up 10, my crib", "stopped at 'up 10"),
        ("5 5 6 7, 5 up, pone", "how far ahead"),
        ("5 5 6 7 J K 8-6 my crib", "write 'at 8-6'"),
        ("A-2-9-K (5-5) 2-3", "write 'at 2-3'"),
        ("Jh  5s 5d 5c 5h", "'JH 5S 5D 5C cut 5H' or 'cut JH, 5S 5D 5C 5H'"),
        ("2h,  4h, 6h, 8h, Ks", "none is plainly the starter"),
        ("H: 2 4 6 8 C: K", "short for a label"),
        ("C: 5 H: 4 6 J K", "short for a label"),
        ("5 5 6 7 10 K my crib 10-7", "the score, or the throw"),
        ("A23789 -> 78", "a throw as (7 8)"),
        ("2 4 6 8 cut K flush", "'2-4-6-8-K flush'"),
        ("my lead 4 5 6 J", "the hand or the play"),
        ("4-7 6-7-9-J", "the score, or two cards"),
        ("7 8 (15-2)", "the score, or a count"),
        ("5H 5D, 5C JS 5S", "none is plainly the starter"),
        ("♠ A K 5 ♥ J 3", "none is plainly the starter"),
        ("6-7-9-J cut 6 cut 7", "the starter is given twice"),
        ("6 7 cut 9 J", "listed already"),
        ("6 7 9 J throw 3", "the throw must be 2 cards"),
        ("6 7 9 (3 Q)", "the keep must be 4 cards"),
        ("5H 5D 6 7 J K (5 K)", "could be 5H K, or 5D K"),
        ("dealt 5 5 6 7 J K kept 5 5 6 8", "no 8 to keep"),
        ("6H 7S 9 J flush", "cannot be a flush"),
        ("6 7 9 J with", "no cards follow"),
        ("6 7 9 J (3 Q", "a bracket is still open"),
        ("5 5 6 7 J K crib", "does not say whose"),
        ("94*-86 5 5 6 7 J K pone", "the star and the words disagree"),
        ("dealer, 5 5 6 7 J K, their crib", "the words disagree"),
        ("94-86-70 5 5 6 7 J K", "only two players"),
        ("5H 5D 6H 7H cut 5H", "'5H' appears twice"),
        (None, "must be text"),
    ],
)
def test_a_refusal_names_its_cause_and_never_says_to_leave_a_word_out(text, reason):
    with pytest.raises(CribbageError, match=re.escape(reason)) as refusal:
        parse_deal(text)
    assert "leave" not in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["5 5 6 7 J K not my crib", "5H 5D, 5C JS 5S", "5 5 6 7 J K crib", "4-7 6-7-9-J"]
)
def test_each_form_that_a_refusal_shows_is_read(text):
    with pytest.raises(CribbageError) as refusal:
        parse_deal(text)
    forms = re.findall(r"(?:as in|write|or) '(.*?)'", str(refusal.value))
    assert forms
    assert all(parse_deal(form) != WrittenDeal() for form in forms)


def test_the_rules_say_how_many_cards_are_kept_and_thrown():
    three, five_card = Rules(players=3), Rules(variant="five-card")
    assert summary(parse_deal("5 5 6 7 (J) (4)", three)) == "cards 5 5 6 7, discards J, starter 4"
    assert summary(parse_deal("5 5 6 7 and J", three)) == "cards 5 5 6 7 J"
    assert summary(parse_deal("4 / 5 6 7", five_card)) == "cards 5 6 7, starter 4"
    deal = parse_deal("10-20*-30", three)
    assert (deal.their_score, deal.own_crib, deal.from_dealer) == ((20, 30), False, 2)


def test_the_parts_go_straight_into_other_functions_with_their_marks():
    deal = parse_deal("2-4-6-8 flush cut K play 7 8 (16-2)")
    assert score_hand(deal.cards, deal.starter) == 4
    for copy in (deal, pickle.loads(pickle.dumps(deal))):
        with pytest.raises(CribbageError, match="is 15, not 16"):
            explain_count(copy.played)
    with pytest.raises(FrozenInstanceError):
        deal.starter = None


def test_a_flush_that_may_be_the_crib_is_not_counted_as_a_hand():
    with pytest.raises(CribbageError, match="a hand or a crib"):
        parse_show("2H 4H 6H 8H cut KS, my crib", "six-card", False)


@pytest.mark.parametrize("texts", [2000, pytest.param(40_000, marks=pytest.mark.slow)])
def test_no_text_raises_anything_else(texts):
    rng = random.Random(texts)
    pieces = [*re.findall(r"\w+|\W", " ".join(written_out(seed)[0] for seed in range(8)))]
    pieces += [
        *STRAY_SIGNS,
        *STRAY_WORDS.split(),
        *["a", "A", "1", "0", "12", "15", "as", "AT", "7s", "'s", "go", "flush"],
    ]
    pieces += [*"İıſ²٣\ud800\x00🂬", "9" * 40, "crib", "led", "fifteen", "pair of"]
    pieces += [f"{rng.randrange(33)}{sign}{rng.randrange(33)}" for sign in "-:/" * 20]
    for _ in range(texts):
        text = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 9)))
        for read in (parse_deal, read_tokens, read_play, read_score):
            with suppress(CribbageError):
                read(text)


def test_every_form_in_the_manual_is_read():
    page = (Path(__file__).parents[2] / "docs" / "notation.md").read_text("utf-8")
    parts, marks = (page.split(head)[1].split("\n\n")[0] for head in ("| Part |", "| Mark |"))
    for table, column, read in ((parts, 2, parse_deal), (marks, 1, read_play)):
        cells = [row.split("|")[column] for row in table.splitlines()[2:]]
        forms = re.findall("`(.*?)`", "".join(cells))
        assert len(forms) > 10
        for form in forms:
            text = f"6 7 9 J, {form}" if form in ("crib 3 Q", "crib 2 3 Q K") else form
            assert read(text) != read("")


def test_the_manual_lists_every_word():
    page = (Path(__file__).parents[2] / "docs" / "notation.md").read_text("utf-8")
    listed = set(re.findall("[a-z']+", " ".join(re.findall("`(.+?)`", page)).lower()))
    patterns = [
        pattern
        for module in (articles, labels, lists, phrases, plays)
        for name, value in vars(module).items()
        if name.isupper() and "REMEDY" not in name and isinstance(value, str | tuple)
        for pattern in ([value] if isinstance(value, str) else value)
    ]
    plain = re.sub(r"\?P<\w+>|\?\(\w+\)|\?-i|\\\w|\[.*?\]", " ", " ".join(patterns))
    words = set(re.findall("[a-z][a-z']+", plain))
    # The page gives the names of ranks, their plurals and the numbers by rule.
    by_rule = {*vocabulary.RANK_NAMES, *vocabulary.PLURALS, *vocabulary.NUMBERS}
    assert len(words) > 150
    assert words - listed - by_rule == set()


def test_a_deal_counts_itself():
    assert parse_deal("5h 5d 5c js 5s").count().points == 29
    assert parse_deal("5h 5d 5c js").count().points == 14
    assert parse_deal("crib: 2h 4h 6h 8h ks").count().points == 0
    assert parse_deal("5 5 5 J", Rules(variant="five-card")).count().points == 14
    for text, reason in (("2h 4h 6h 8h ks my crib", "a hand or a crib"), ("5567JK", "found 6")):
        with pytest.raises(CribbageError, match=reason):
            parse_deal(text).count()
