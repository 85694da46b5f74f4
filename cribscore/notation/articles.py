"""Tells the word "a" from the ace, by the form that it is in. Any other form is refused."""

from enum import Enum, auto

from cribscore.notation.phrases import ARTICLE, CARD, PLURAL, RANK, RANK_WORD
from cribscore.notation.reader import Gap, Reader, Width, ambiguous, unnamed
from cribscore.notation.suits import Entry

_WORDED = rf"(?>{unnamed(PLURAL)}|(?:(?-i:a)~|one~|a~(?={RANK_WORD})|{ARTICLE}){CARD})"
# As in "two 7s, a 4 and a 9". In such a list every "a" is the word.
SENTENCE = rf"{_WORDED}(?:,?~{_WORDED})*+,?~(?:and|y|&)~{_WORDED}(?!(?:~|-){CARD})"
_IS_THE_WORD = (
    rf"(?-i:a)~(?:{RANK_WORD}(?!~(?!a){RANK}\b)|\d\d?~of\b|{CARD}(?:-{CARD}){{3}})"
    rf"|(?-i:A)~{RANK_WORD}(?!~{CARD})"
)
# A capital A or a 1 is an ace, unless it could begin a sentence.
_COULD_BE_THE_WORD = rf"[a1]~(?:{RANK_WORD}|{RANK}~of\b|{RANK}(?:,|~and)+~{_WORDED})"
_BEFORE_A_CARD = (
    rf"(?P<word>a|1|one)~(?=(?P<card>(?>{CARD})|{RANK}{{2,}}\b)(?P<more>(?:~|-){CARD})?)"
)


class Lead(Enum):
    """What comes before a phrase."""

    NOTHING = auto()  # Or a comma, or a bare label, as in "hand: a 2 3 4".
    A_ROW = auto()  # Cards in signs, as in "5 5 a 6".
    WORDS = auto()  # As in "I had a 5 6 7 8".
    ONE_CARD = auto()  # A word that one card follows, as in "cut a 6" and "led a 9".
    SENTENCE = auto()  # It is inside a SENTENCE.


def lead_after(card: Entry, gap: Gap) -> Lead:
    if gap.has_and or card.in_words or card.has_article or card.is_counted:
        return Lead.WORDS
    return Lead.A_ROW if gap.width < Width.COMMA else Lead.NOTHING


def take_article(reader: Reader, lead: Lead) -> bool:
    """Whether an "a" that is the word comes next, and has been taken."""
    found = reader.sees(_BEFORE_A_CARD)
    if not found or reader.sees(PLURAL):
        return False
    is_the_word = reader.sees(_IS_THE_WORD)
    if (
        lead is Lead.SENTENCE
        or (lead is Lead.ONE_CARD and not found["more"])
        or (is_the_word and lead is not Lead.A_ROW)
    ):
        reader.at = found.end()
        return True
    if found["word"] == "a":
        is_a_row = lead is Lead.A_ROW or (lead is Lead.NOTHING and found["more"])
    else:
        is_a_row = found["word"] == "A" or (found["word"] == "1" and lead is not Lead.WORDS)
    if is_a_row and not reader.sees(_COULD_BE_THE_WORD):
        return False
    remedy = f"write {found['card']} for one card, or A-{found['card']} for two"
    raise ambiguous(found[0] + found["card"], "one card", "an ace and another", remedy)
