"""Text to plain tokens and labelled parts. It knows no `Card`.

`plain` is the quick path. The grammar is in `lists`, `plays`, `scores` and `deals`, and
docs/notation.md states it.
"""

from cribscore.notation.deals import Counted, Parts, Sizes, has_cards_and_score, read_parts
from cribscore.notation.lists import COURT_NUMBERS, read_card, read_text
from cribscore.notation.plain import (
    BARE_TOKENS,
    RANK_OF_SIGN,
    SUIT_OF_SIGN,
    SUITED_TOKENS,
    plain_tokens,
    plain_words,
)
from cribscore.notation.plays import Written, WrittenPlay, read_order
from cribscore.notation.reader import LONGEST_TEXT, tidy, too_long
from cribscore.notation.scores import WrittenScore, read_score, score_text
from cribscore.notation.tokens import (
    Token,
    of_one_suit,
    rank_face,
    rank_name,
    require_count,
    token_text,
)
from cribscore.notation.vocabulary import (
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_SPELLINGS,
    SUIT_SYMBOLS,
)
