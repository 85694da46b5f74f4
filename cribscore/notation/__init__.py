"""Text to plain tokens and labelled parts. It knows no `Card`."""

from cribscore.notation.deals import (
    Counted,
    Sizes,
    Split,
    WrittenDeal,
    WrittenScore,
    all_dealt,
    could_be,
    keep_and_throw,
    read_deal,
    read_score,
    read_to_count,
    score_text,
    splits_for,
    which_throw,
)
from cribscore.notation.grammar import read_card, read_text
from cribscore.notation.plays import Written, WrittenPlay, read_order
from cribscore.notation.tokenize import (
    LONGEST_TEXT,
    Token,
    of_one_suit,
    rank_face,
    rank_name,
    require_count,
    tidy,
    token_text,
    too_long,
)
from cribscore.notation.vocabulary import (
    DASHES,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_SPELLINGS,
    SUIT_SYMBOLS,
    Clause,
    Marker,
    pattern_for,
)
