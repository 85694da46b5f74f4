"""Reads card text, as people type it, into ranks and suits.

The text is split into words, each with the *links* that came before it: a comma, "and", "of", an
article. Then each word is a count with its plural ("two 8's"), a suit for the ranks beside it, or
one or more cards run together ("5H6D"). The vocabulary is in `words`.
"""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from cribscore.cards import words
from cribscore.cards.words import RANK_LETTERS, RANK_NAMES, RANKS, SUIT_LETTERS, SUITS
from cribscore.errors import InvalidCardError, quote

LONGEST_TEXT = 1000


class Token(NamedTuple):
    """One card as it was written. A bare rank has no suit."""

    rank: int
    suit: int | None

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + ("" if self.suit is None else SUIT_LETTERS[self.suit])


class _Word(NamedTuple):
    text: str
    key: str  # As `words` spells it.
    links: frozenset[str]

    @property
    def starts_item(self) -> bool:
        return not self.links.isdisjoint(("start", "comma", "and", "group", "with"))


# Unicode's playing cards run spades to clubs, with a knight between the jack and the queen.
_REWRITES = {
    0x1F0A0 + 16 * row + rank + (rank > 11): f" {Token(rank, 3 - row)} "
    for row in range(4)
    for rank in range(1, 14)
} | {ord("🔟"): "10", ord("’"): "'"}
_REWRITES |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3\u200c\u200d\u200e\u200f\u2060"), "")
_UNACCENTED = str.maketrans("éó", "eo")

# A full stop between digits is no separator: "5.0" must not be read as a five and a ten. Nor is
# the apostrophe of a plural.
_SEPARATORS = re.compile(
    r"""((?:[\s,;:/|+&_()\[\]{}"`‘“”·•、\-\u2010-\u2015\u2212\u200b\ufeff]"""
    r"""|(?<!\d)\.|\.(?!\d)|(?<!\w)'|'(?![sS]\b))+)"""
)
# Names stand clear of other letters, or "aces" would be the ace of spades.
_NAMES = "|".join(word for word in (*RANKS, *SUITS) if len(word) > 2)
_PARTS = re.compile(rf"(?<![a-z])(?:{_NAMES})(?![a-z])|10|11(?!0)|1[23]|.", re.DOTALL)
_SUIT = f"[{''.join(sign for sign in SUITS if len(sign) == 1)}]"
# A zero is a ten, except between a card's start and a digit that ends its rank: "05H", "H05".
_PADDING = re.compile(rf"(?:^|(?<={_SUIT}))0(?=[1-9](?:{_SUIT}|$))")


def read_text(text: str, *, separated: bool = False) -> list[Token]:
    """The cards in `text`. `separated` says that it is one item among several."""
    return [token for group in read_groups(text, separated=separated) for token in group]


def read_groups(text: str, *, separated: bool = False) -> list[list[Token]]:
    """The cards, in the groups that brackets, a bar, "with" or "cut" set apart."""
    if len(text) > LONGEST_TEXT:
        raise too_long(text)
    found = _without_articles(_split(text))
    groups: list[list[Token]] = []
    shareable = 0  # How many of the last tokens are bare ranks that a later suit could cover.
    place = 0
    while place < len(found):
        word, following = found[place], found[place + 1 : place + 2]
        if not groups or not word.links.isdisjoint(("group", "with")):
            groups.append([])
            shareable = 0
        tokens = groups[-1]
        if counted := following and _read_plural(word, following[0], found):
            tokens += counted
            place, shareable = place + 1, 0
        elif word.key not in SUITS:
            cards = _read_word(word, found, separated or len(found) > 1)
            tokens += cards
            shareable = shareable + len(cards) if all(c.suit is None for c in cards) else 0
        elif tokens and tokens[-1].suit is None:
            shared = shareable if _shares_suit(found, place, tokens[-shareable:]) else 1
            tokens[-shared:] = [Token(rank, SUITS[word.key]) for rank, _ in tokens[-shared:]]
            shareable = 0
        elif following and following[0].key in RANKS:
            tokens.append(Token(RANKS[following[0].key], SUITS[word.key]))
            place += 1
        else:
            raise InvalidCardError(f"{quote(word.text)} is a suit with no rank")
        place += 1
    return groups


def rank_face(rank: int) -> str:
    """A rank as it is printed on a card."""
    return RANK_LETTERS[rank - 1].replace("T", "10")


def rank_name(rank: int) -> str:
    """A rank in words, with its article."""
    return f"{'an' if rank in (1, 8) else 'a'} {RANK_NAMES[rank - 1]}"


def too_long(text: object) -> InvalidCardError:
    return InvalidCardError(f"card text is limited to {LONGEST_TEXT:,} characters: {quote(text)}")


def _split(text: str) -> list[_Word]:
    pieces = _SEPARATORS.split(unicodedata.normalize("NFKC", text).translate(_REWRITES))
    found, links = [], {"start"}
    for piece, gap in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        key = piece.lower().translate(_UNACCENTED)
        if key in words.LINKS:
            links.add(words.LINKS[key])
        elif piece:
            found.append(_Word(piece, key, frozenset(links)))
            links = set()
        links.update(words.PUNCTUATION.get(sign, "sign") for sign in gap if not sign.isspace())
    return found


def _without_articles(found: list[_Word]) -> list[_Word]:
    """Each "a" or "one" that is an article becomes a link of the word after it."""
    candidates = [
        place
        for place, word in enumerate(found[:-1])
        if word.key in words.ARTICLE_OR_ACE
        and not found[place + 1].links
        and found[place + 1].key not in SUITS
        and (word.text != "A" or not place or found[place + 1].key in words.RANK_WORDS)
    ]
    articles = {place for place in candidates if _is_article(found, place, candidates)}
    return [
        word._replace(links=found[place - 1].links | {"article"}) if place - 1 in articles else word
        for place, word in enumerate(found)
        if place not in articles
    ]


def _is_article(found: list[_Word], place: int, candidates: list[int]) -> bool:
    """It is one before a name, or alone with one card in a text that is plainly prose."""
    if _leads_a_name(found, place):
        return True
    word, card = found[place : place + 2]
    rest = [other for other in found[place + 2 :] if other.key not in SUITS]
    ends_item = not rest or rest[0].starts_item
    is_one_card = sum(part in RANKS for part in _PARTS.findall(_PADDING.sub("", card.key))) == 1
    if not is_one_card or not (ends_item or rest[0].key == "a"):
        return False
    is_prose = (
        any(_leads_a_name(found, at) for at in candidates)
        or any(other.key in words.PLURALS or "article" in other.links for other in found)
        or "with" in word.links
    )
    is_alone = word.starts_item and ends_item
    # The two cards of "a 5" at a prompt are commoner than the one, but not so "a 5 of hearts".
    has_named_suit = card.key[0].isdigit() and any("of" in w.links for w in found[place + 2 :][:1])
    is_listed = len(candidates) > 1 and any("and" in other.links for other in found)
    if is_alone and (
        is_prose or (word.key == "a" and is_listed) or (word.text == "a" and has_named_suit)
    ):
        return True
    if is_prose or (is_alone and word.key == "a" and (has_named_suit or _is_a_list(found))):
        raise InvalidCardError(
            f"{quote(f'{word.text} {card.text}')} is ambiguous: it could be one card, or an ace "
            f"and another; write {card.text} alone, or A-{card.text}"
        )
    return False


def _leads_a_name(found: list[_Word], place: int) -> bool:
    name = found[place + 1].key
    is_name = name in words.RANK_WORDS or (name in words.COUNTS and not name.isdigit())
    return found[place].key == "a" and is_name


def _is_a_list(found: list[_Word]) -> bool:
    """Whether the text has several items, each of one card but for any "a" before it."""
    ranks = [word for word in found if word.key not in SUITS]
    return len(ranks) > 2 and all(
        word.starts_item or before.text == "a" or before is ranks[0]
        for before, word in pairwise(ranks)
    )


def _read_plural(count: _Word, plural: _Word, found: list[_Word]) -> list[Token]:
    """The cards of "two 8's" or "a pair of sixes", or none if the words are something else."""
    if count.key not in words.COUNTS or not plural.links <= {"of", "the"}:
        return []
    cards = words.COUNTS[count.key]
    if plural.key in words.PLURALS:
        return [Token(words.PLURALS[plural.key], None)] * cards
    rank = words.RANK_SIGNS.get(plural.key[:-1]) if plural.key.endswith("s") else None
    if rank is None:
        return []
    # "7s" is also the seven of spades.
    is_plural = count.key not in RANKS or (not count.key.isdigit() and plural.text.endswith("s"))
    if is_plural:
        return [Token(rank, None)] * cards
    has_suits = any(re.fullmatch(rf"(10|.)(?!s){_SUIT}", other.key) for other in found)
    if count.key.isdigit() and (has_suits or plural.text.endswith("S")):
        return []
    raise InvalidCardError(
        f"{quote(f'{count.text} {plural.text}')} is ambiguous: it could be {cards} cards of one "
        f"rank, or {rank_name(cards)} and the {RANK_NAMES[rank - 1]} of spades; write each card, "
        "with commas between"
    )


def _shares_suit(found: list[_Word], place: int, ranks: list[Token]) -> bool:
    """Whether the suit at `place` is for all these ranks, as in "queen and four of clubs"."""
    is_apart = not found[place - 1].links.isdisjoint(("article", "the")) or (
        "comma" in found[place - 1].links and "and" not in found[place - 1].links
    )
    return "of" in found[place].links and not is_apart and len(set(ranks)) == len(ranks)


def _read_word(word: _Word, found: list[_Word], separated: bool) -> list[Token]:
    """The cards in a stretch of text that has no separator."""
    if word.key in words.PLURALS:
        raise InvalidCardError(
            f"{quote(word.text)} does not say how many: write, say, 'two {word.text}'"
        )
    if word.key == words.SPANISH_ACE and _is_spanish_ace(word, found):
        return [Token(1, None)]
    if re.fullmatch("0[1-9]", word.key) and not separated:
        raise InvalidCardError(
            f"{quote(word.text)} is ambiguous: it could be {rank_name(int(word.key))}, or a ten "
            "and that; leave out the zero, or write the ten as T"
        )
    parts = _PARTS.findall(_PADDING.sub("", word.key))
    if any(part not in RANKS and part not in SUITS for part in parts):
        raise _not_a_card(word.text)
    suit_first = parts[0] in SUITS
    if suit_first:
        parts.reverse()
    tokens: list[Token] = []
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if part in RANKS:
            suit = SUITS.get(following)
            if suit is None and part in ("11", "12", "13") and not (separated and word.key == part):
                raise InvalidCardError(
                    f"{quote(word.text)} is ambiguous: {part} could be {rank_name(int(part))}, "
                    "or an ace and another card; write A, J, Q and K as letters"
                )
            tokens.append(Token(RANKS[part], suit))
    stray_suit = sum(part in SUITS for part in parts) > sum(t.suit is not None for t in tokens)
    # "15" is far likelier a slip than an ace and a five.
    if stray_suit or re.fullmatch(r"1[4-9]\D?|\D1[4-9]", word.key):
        raise _not_a_card(word.text)
    return tokens[::-1] if suit_first else tokens


def _is_spanish_ace(word: _Word, found: list[_Word]) -> bool:
    following = next((after for before, after in pairwise(found) if before is word), None)
    if following is not None and following.key in SUITS and "of" in following.links:
        return True
    in_spanish = any(other.key in words.SPANISH_RANKS for other in found)
    return word.text != "AS" and (in_spanish or "article" in word.links)


def _not_a_card(word: str) -> InvalidCardError:
    hint = ""
    if re.fullmatch(r"\W?x[cdhs\W]?|[0-9atjqkx]+x[0-9atjqkx]*", word.lower()):
        hint = ": x could be any ten-card, so write T, J, Q or K"
    elif re.search("[âôÔΓ\ufffd]", word):
        hint = ": it looks like a suit symbol decoded wrongly; read the text as UTF-8"
    return InvalidCardError(f"{quote(word)} is not a card{hint}")
