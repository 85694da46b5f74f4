"""Cards and their notation."""

from cribscore.cards.card import (
    DECK,
    JACK,
    RANK_VALUES,
    BareCard,
    Card,
    MatchedCard,
    Suit,
    any_bare,
    as_token,
    card_of,
    ids_left,
    is_bare,
    known_to_match,
)
from cribscore.cards.deal_notation import (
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
from cribscore.cards.grammar import read_card, read_text
from cribscore.cards.parse import (
    ANY_ROLE,
    PLAIN_SPELLINGS,
    CardLike,
    Cards,
    assign_suits,
    card_text,
    card_texts,
    find_card,
    keep_text,
    parse_cards,
    parse_ranks,
    plain_cards,
    rank_text,
    read_one,
    read_tokens,
    require_count,
    spaced_text,
)
from cribscore.cards.play_notation import Written, WrittenPlay, read_play
from cribscore.cards.tokenize import Token, of_one_suit, rank_face, rank_name, tidy, token_text
from cribscore.cards.vocabulary import (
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
