"""Gives each suit in a list of phrases to its rank, or to a whole group of ranks."""

from enum import Enum, auto
from typing import NamedTuple

from cribscore.cards.phrases import Phrase, not_a_card
from cribscore.cards.splitting import ambiguous
from cribscore.cards.token import Token
from cribscore.cards.words import RANK_SPELLINGS, SUIT_SPELLINGS, Link
from cribscore.errors import InvalidCardError, quote


class _For(Enum):
    """Whether a suit is also for the bare ranks next to its own."""

    ONE = auto()
    ALL = auto()
    EITHER = auto()


# By how a suit is written: what it is for, and what it is for if the whole list is grouped by suit.
_LETTER = (_For.ONE, _For.ONE)  # 6 7 9 JH
_SYMBOL = (_For.ONE, _For.EITHER)  # 6 7 9 J♥
_LOOSE = (_For.EITHER, _For.ALL)  # 679J♥, or ♥ 6 7 9 J, or 6, 7, 9, J of hearts
_NAMED = (_For.ALL, _For.ALL)  # 6, 7, 9 and J of hearts


class _Suit(NamedTuple):
    text: str
    number: int
    place: int  # Of its own rank.
    step: int  # Towards its other ranks: 1 if it is written first, else -1.
    style: tuple[_For, _For]


def with_suits(phrases: list[Phrase]) -> list[Token]:
    ranks, owners, suits = _lay_out(phrases)
    nearest: dict[int, int] = {}
    for suit in suits:
        if (
            suit.place in nearest
            or suit.place not in range(len(ranks))
            or owners[suit.place].is_counted
        ):
            raise InvalidCardError(f"{quote(suit.text)} is a suit with no rank: write it as 5H")
        nearest[suit.place] = suit.number
    reaches = {suit: _reach(suit, ranks, owners, nearest) for suit in suits}
    all_shared = nearest | {place: s.number for s, reach in reaches.items() for place in reach}
    is_grouped = (
        len(all_shared) == len(ranks)
        and 1 < len(suits) == len(set(nearest.values()))
        and all(suit.style is not _LETTER for suit in suits)
    )

    def tokens(known: dict[int, int]) -> list[Token]:
        return [Token(rank, known.get(place)) for place, rank in enumerate(ranks)]

    found = dict(nearest)
    for suit, reach in reaches.items():
        meaning = suit.style[is_grouped]
        if reach and meaning is _For.EITHER:
            one, other = (" ".join(map(str, tokens(known))) for known in (nearest, all_shared))
            raise ambiguous(suit.text, one, other, "write it as one of those")
        if meaning is _For.ALL:
            found |= dict.fromkeys(reach, suit.number)
    return tokens(found)


def _lay_out(phrases: list[Phrase]) -> tuple[list[int], list[Phrase], list[_Suit]]:
    """The ranks in order, the phrase that each is from, and the suits."""
    ranks: list[int] = []
    owners: list[Phrase] = []
    suits: list[_Suit] = []
    suits_lead = False  # Whether a suit that stands alone has come before its rank.
    for phrase in phrases:
        word, symbols = phrase.word, phrase.symbols
        if phrase.size:
            step = 1 if symbols[0] in SUIT_SPELLINGS else -1
        elif len(symbols) > 1:
            raise not_a_card(word.text)
        else:
            follows_a_bare_rank = len(ranks) > (suits[-1].place + 1 if suits else 0)
            suits_lead |= not follows_a_bare_rank and Link.OF not in word.links
            step = 1 if suits_lead and Link.OF not in word.links else -1
        for at, symbol in enumerate(symbols):
            if symbol in RANK_SPELLINGS:
                ranks.append(RANK_SPELLINGS[symbol])
                owners.append(phrase)
                continue
            beside = symbols[at + 1 :] if step == 1 else symbols[:at][::-1]
            if phrase.size and (not beside or beside[0] in SUIT_SPELLINGS):
                raise not_a_card(word.text)
            style = _style(phrase, symbol, beside, owners)
            place = len(ranks) if step == 1 else len(ranks) - 1
            suits.append(_Suit(word.text, SUIT_SPELLINGS[symbol], place, step, style))
    return ranks, owners, suits


def _style(phrase: Phrase, suit: str, beside: list[str], owners: list[Phrase]) -> tuple[_For, _For]:
    """`beside` are the symbols of its own word, from its own rank outwards."""
    if Link.OF in phrase.word.links and owners:
        links = owners[-1].word.links
        return _LOOSE if Link.COMMA in links and Link.AND not in links else _NAMED
    if not beside or (len(beside) > 1 and beside[1] in RANK_SPELLINGS):
        return _LOOSE
    return _LETTER if suit.isascii() else _SYMBOL


def _reach(suit: _Suit, ranks: list[int], owners: list[Phrase], taken: dict[int, int]) -> list[int]:
    """The places of the bare ranks that it could also be for. An article begins a new card."""
    reach = []
    place = suit.place + suit.step
    while place in range(len(ranks)) and place not in taken and not owners[place].is_counted:
        earlier, later = sorted((place, place - suit.step))
        if owners[later] is not owners[earlier] and Link.ARTICLE in owners[later].word.links:
            break
        reach.append(place)
        place += suit.step
    is_repeated = len({ranks[at] for at in (suit.place, *reach)}) <= len(reach)
    return [] if is_repeated and suit.step == -1 else reach
