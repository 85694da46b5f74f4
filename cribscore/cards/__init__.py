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
from cribscore.cards.notation import read_card, read_text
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
from cribscore.cards.plain import plain_ids
from cribscore.cards.splitting import tidy
from cribscore.cards.token import Token, of_one_suit, rank_face, rank_name, token_text
from cribscore.cards.words import (
    DASHES,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    Marker,
)
from cribscore.cards.written_deal import (
    Split,
    WrittenDeal,
    all_dealt,
    could_be,
    read_deal,
    read_dealt,
    read_hand_and_starter,
    splits_for,
    which_throw,
)
from cribscore.cards.written_play import Written, WrittenPlay, read_play
from cribscore.cards.written_score import WrittenScore, read_score, score_text
