"""Reads text as the parts of a deal. docs/notation.md states the grammar.

`tokenize` cuts the text at its markers. Each stretch between them is read as phrases, so that "two
8's and a JH" is 8 8 and J H. Its articles are then told from its aces, and its suits are given to
their ranks. Last, the markers say what those cards are. The gaps between cards are kept, so that
a reading can be held to the grouping that the writer made.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from cribscore.errors import InvalidCardError, quote
from cribscore.notation.tokenize import (
    LONGEST_TEXT,
    Gap,
    Stretch,
    Token,
    Word,
    ambiguous,
    no_job,
    of_one_suit,
    rank_name,
    split,
    tidy,
    without_numbering,
)
from cribscore.notation.vocabulary import (
    ARTICLE_OR_ACE,
    COUNTS,
    DASHES,
    PLURALS,
    RANK_LETTERS,
    RANK_SIGNS,
    RANK_SPELLINGS,
    RANK_WORDS,
    SPANISH_ACE,
    SPANISH_RANKS,
    SUIT_SPELLINGS,
    Link,
    Marker,
)

# Names stand clear of other letters, or "aces" would be the ace of spades.
_NAMES = "|".join(word for word in (*RANK_SPELLINGS, *SUIT_SPELLINGS) if len(word) > 2)
_SYMBOLS = re.compile(rf"(?<![a-z])(?:{_NAMES})(?![a-z])|10|11(?!0)|1[23]|.", re.DOTALL)
_SUIT = f"[{''.join(sign for sign in SUIT_SPELLINGS if len(sign) == 1)}]"
# A zero is a ten, except between a card's start and a digit that ends its rank: "05H", "H05".
_PADDING = re.compile(rf"(?:^|(?<={_SUIT}))0(?=[1-9](?:{_SUIT}|$))")
_COURT_NUMBERS = ("11", "12", "13")
_COULD_BE_A_SCORE = range(122)


class Phrase(NamedTuple):
    word: Word  # Its first.
    symbols: list[str]  # Keys of RANK_SPELLINGS and of SUIT_SPELLINGS, in order.
    is_counted: bool = False

    @property
    def size(self) -> int:
        return sum(symbol in RANK_SPELLINGS for symbol in self.symbols)


class Setting(NamedTuple):
    """What a list's place in its text says of how to read it."""

    has_other_cards: bool  # So "12" is one card, a queen.
    has_no_count: bool  # So "78" is two.


def read_phrases(words: list[Word], setting: Setting) -> list[Phrase]:
    phrases = []
    rest = words[::-1]
    while rest:
        word = rest.pop()
        if Link.OF in word.links and word.key not in SUIT_SPELLINGS:
            raise no_job(word.links[Link.OF], "no suit comes after it")
        if rest and (counted := _counted(word, rest[-1], words)):
            phrases.append(Phrase(word, counted, is_counted=True))
            rest.pop()
        elif rest and _may_be_a_count(word, rest[-1]):
            both, remedy = f"{word.text} {rest[-1].text}", "write each card, with commas between"
            raise ambiguous(both, f"{COUNTS[word.key]} cards of one rank", "two cards", remedy)
        elif _is_spanish_ace(word, rest[-1:], words):
            phrases.append(Phrase(word, ["ace"]))
        else:
            phrases.append(Phrase(word, _symbols(word, setting)))
    return phrases


def _counted(count: Word, plural: Word, words: list[Word]) -> list[str]:
    """The ranks of "two 8's" or "a pair of sixes", or none if the words are something else."""
    if count.key not in COUNTS or not plural.links.keys() <= {Link.OF, Link.ARTICLE}:
        return []
    size = COUNTS[count.key]
    if plural.key in PLURALS:
        return [str(PLURALS[plural.key])] * size
    rank = plural.key.removesuffix("s")
    if rank == plural.key or rank not in RANK_SIGNS:
        return []
    # "7s" is also the seven of spades. The way that the rest is written may settle it.
    is_small = plural.text.endswith("s")
    if count.key not in RANK_SPELLINGS or (is_small and not count.key.isdigit()):
        return [rank] * size
    has_suits = any(re.fullmatch(rf"(10|.)(?!s){_SUIT}", word.key) for word in words)
    if count.key.isdigit() and (has_suits or not is_small):
        return []
    raise ambiguous(
        f"{count.text} {plural.text}",
        f"{size} cards of one rank",
        f"{rank_name(size)} and {rank_name(RANK_SPELLINGS[rank])} of spades",
        "write each card, with commas between",
    )


def _may_be_a_count(number: Word, after: Word) -> bool:
    """As in "two 7". "Two three four" is a run."""
    if number.key not in COUNTS.keys() & RANK_WORDS.keys() or after.gap is not Gap.SPACE:
        return False
    is_a_run = RANK_WORDS.get(after.key) == RANK_WORDS[number.key] + 1
    return after.key in RANK_SPELLINGS and not after.links and not is_a_run


def _is_spanish_ace(word: Word, following: list[Word], words: list[Word]) -> bool:
    """It is spelt as the ace of spades is, so the words around it must be Spanish."""
    if word.key != SPANISH_ACE:
        return False
    if any(after.key in SUIT_SPELLINGS and Link.OF in after.links for after in following):
        return True
    in_spanish = any(other.key in SPANISH_RANKS for other in words)
    in_spanish |= word.links.get(Link.ARTICLE, "").lower() in ("un", "el")
    return word.text != "AS" and in_spanish


def _symbols(word: Word, setting: Setting) -> list[str]:
    """The ranks and suits of one word, such as "5H6D"."""
    if word.key in PLURALS:
        raise InvalidCardError(
            f"{quote(word.text)} does not say how many: write, say, 'two {word.text}'"
        )
    symbols = _SYMBOLS.findall(_PADDING.sub("", word.key))
    is_known = all(symbol in RANK_SPELLINGS or symbol in SUIT_SPELLINGS for symbol in symbols)
    # Letters that make both suited and bare cards are likelier a word, such as "cat" or "ask".
    suits = sum(symbol in SUIT_SPELLINGS for symbol in symbols)
    if (
        re.fullmatch("[A-Za-z][a-z]+", word.text)
        and "a" in word.key
        and 0 < 2 * suits < len(symbols)
    ):
        raise not_a_card(word.text)
    # "15H" is far likelier a slip than an ace and a five.
    if not is_known or re.fullmatch(r"1[4-9]\D?|\D1[4-9]", word.key):
        raise not_a_card(word.text)
    if re.fullmatch("0[1-9]", word.key) and not setting.has_other_cards:
        rank = rank_name(int(word.key))
        remedy = "leave out the zero, or write the ten as T"
        raise ambiguous(word.text, rank, "a ten and that", remedy)
    if word.key in _COURT_NUMBERS and setting.has_other_cards:
        return symbols
    # A suit is beside its rank, on the same side all through the word.
    ordered = symbols[::-1] if symbols[0] in SUIT_SPELLINGS else symbols
    for symbol, beside in zip(ordered, [*ordered[1:], ""], strict=True):
        if symbol in _COURT_NUMBERS and beside not in SUIT_SPELLINGS:
            court, remedy = rank_name(int(symbol)), "write A, J, Q and K as letters"
            raise ambiguous(word.text, court, "an ace and another card", remedy)
    is_number = word.key.isdigit() and len(symbols) > 1
    if is_number and int(word.key) in _COULD_BE_A_SCORE and not setting.has_no_count:
        raise count_or_cards(word.text, [RANK_SPELLINGS[symbol] for symbol in symbols])
    return symbols


def is_name(phrase: Phrase) -> bool:
    """Whether it begins with a word of the language, and not with a letter or a digit."""
    key = phrase.word.key
    return key in RANK_WORDS or (phrase.is_counted and not key.isdigit())


def count_or_cards(number: str, ranks: list[int]) -> InvalidCardError:
    cards = " ".join(RANK_LETTERS[rank - 1] for rank in ranks)
    remedy = f"write cards as {cards}, or in a play put the count in brackets"
    return ambiguous(number, "a count or a score", "cards", remedy)


def not_a_card(word: str) -> InvalidCardError:
    hint = "write one as 5H, 5 or five of hearts"
    if re.fullmatch(r"\W?x[cdhs\W]?|[0-9atjqkx]+x[0-9atjqkx]*", word.lower()):
        hint = "x could be any ten-card, so write T, J, Q or K"
    elif re.search("[âôÔΓ\ufffd]", word):
        hint = "it looks like a suit symbol decoded wrongly; read the text as UTF-8"
    elif word.isalpha() and word.islower() and len(word) > 2 and word not in ("fifteen", "for"):
        hint = "nor is it a word that cribscore knows, so leave it out"
    elif word.isdigit() or word.lower() in ("fifteen", "for"):
        hint = "in a play, put the count and the points in brackets, as in (15-2)"
    return InvalidCardError(f"{quote(word)} is not a card: {hint}")


class _Is(Enum):
    ACE = auto()
    ARTICLE = auto()
    EITHER = auto()


def without_articles(
    phrases: list[Phrase], may_be_one_card: bool, certain: Collection[int]
) -> list[Phrase]:
    """Each "a", "one" or "1" that is an article becomes a link of the phrase after it."""
    candidates = [at for at in range(len(phrases) - 1) if _could_be_an_article(phrases, at)]
    articles = {at for at in candidates if _is_surely_one(phrases, at, may_be_one_card)}
    articles |= {at for at in certain if phrases[at].word.text == "a"}
    is_prose = bool(articles) or any(
        phrase.is_counted or Link.ARTICLE in phrase.word.links for phrase in phrases
    )
    for at in sorted(set(candidates) - articles):
        reading = _by_its_company(phrases, at, is_prose)
        if reading is _Is.ARTICLE:
            articles.add(at)
        elif reading is _Is.EITHER:
            word, card = (phrase.word.text for phrase in phrases[at : at + 2])
            remedy = f"write {card} alone, or A-{card}"
            raise ambiguous(f"{word} {card}", "one card", "an ace and another", remedy)
    kept = []
    for at, phrase in enumerate(phrases):
        if at - 1 in articles:
            article = phrases[at - 1].word
            links = article.links | {Link.ARTICLE: article.text}
            kept.append(phrase._replace(word=phrase.word._replace(links=links, gap=article.gap)))
        elif at not in articles:
            kept.append(phrase)
    return kept


def _could_be_an_article(phrases: list[Phrase], at: int) -> bool:
    word, after = phrases[at].word, phrases[at + 1]
    if word.key not in ARTICLE_OR_ACE or Link.ARTICLE in word.links:
        return False
    if after.word.links or not after.size:
        return False
    if is_name(after):
        return True
    is_a_sign = word.key == "1" or (word.text == "A" and at > 0)
    return not is_a_sign and not after.is_counted and _leads_one_card(phrases, at)


def _is_surely_one(phrases: list[Phrase], at: int, may_be_one_card: bool) -> bool:
    word = phrases[at].word
    if is_name(phrases[at + 1]):
        return word.text == "a" or (word.text == "A" and _starts_item(phrases, at))
    if at == 0 and may_be_one_card:
        return word.text != "A"
    return word.text == "a" and Link.AND in word.links


def _by_its_company(phrases: list[Phrase], at: int, is_prose: bool) -> _Is:
    word, card = phrases[at].word, phrases[at + 1]
    is_an_item = _starts_item(phrases, at) and _leads_one_card(phrases, at)
    if is_prose:
        return _Is.ARTICLE if is_an_item else _Is.EITHER
    if is_name(card):  # "One two three" is a run, but "1 jack" may be one card.
        is_all_names = all(is_name(phrase) or not phrase.size for phrase in phrases)
        return _Is.ACE if is_all_names else _Is.EITHER
    if is_an_item and any(Link.OF in after.word.links for after in phrases[at + 2 : at + 3]):
        if word.text == "a" and card.word.key.isdigit():
            return _Is.ARTICLE
        return _Is.EITHER if card.word.key.isdigit() or word.text == "a" else _Is.ACE
    return _Is.EITHER if is_an_item and _is_a_list_of_single_cards(phrases) else _Is.ACE


def _starts_item(phrases: list[Phrase], at: int) -> bool:
    if at == 0 or phrases[at].is_counted or phrases[at - 1].is_counted:
        return True
    return not phrases[at].word.links.keys().isdisjoint((Link.COMMA, Link.AND))


def _leads_one_card(phrases: list[Phrase], at: int) -> bool:
    """Whether just one card comes between it and the next item, or the next "a"."""
    later = [place for place in range(at + 2, len(phrases)) if phrases[place].size]
    ends = not later or _starts_item(phrases, later[0]) or phrases[later[0]].word.text == "a"
    return phrases[at + 1].size == 1 and ends


def _is_a_list_of_single_cards(phrases: list[Phrase]) -> bool:
    """Whether there are several items, each of one card but for any "a" before it."""
    places = [at for at, phrase in enumerate(phrases) if phrase.size]
    return len(places) > 2 and all(
        at <= 1 or _starts_item(phrases, at) or phrases[at - 1].word.text == "a" for at in places
    )


class _For(Enum):
    """Whether a suit is also for the bare ranks next to its own."""

    ONE = auto()
    ALL = auto()
    EITHER = auto()


# By how a suit is written: what it is for, and what it is for if the whole list is grouped by suit.
_LETTER = (_For.ONE, _For.ONE)  # 6 7 9 JH
_SYMBOL = (_For.ONE, _For.EITHER)  # 6 7 9 J♥
_LOOSE = (_For.EITHER, _For.ALL)  # 679J♥, or ♥ 6 7 9 J, or 6, 7, 9, J of hearts
_NAMED = (_For.ALL, _For.ALL)  # 6, 7, 9 and J of hearts, or 6-7-9-J of hearts, or all hearts


# A jack's suit is often given alone, for his nobs.
_JACKS = {spelling for spelling, rank in RANK_SPELLINGS.items() if rank == RANK_SIGNS["j"]}


class _Suit(NamedTuple):
    text: str
    number: int
    place: int  # Of its own rank.
    step: int  # Towards its other ranks: 1 if it is written first, else -1.
    style: tuple[_For, _For]


def with_suits(phrases: list[Phrase], elsewhere: Collection[Token] = ()) -> list[Token]:
    """A suit cannot spread to a card that is named `elsewhere` in the text."""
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
    for suit, reach in reaches.items():
        if suit.style is _LOOSE and any(Token(ranks[at], suit.number) in elsewhere for at in reach):
            reach.clear()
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
            style = _style(phrase, symbol, beside, owners[suits[-1].place + 1 if suits else 0 :])
            place = len(ranks) if step == 1 else len(ranks) - 1
            suits.append(_Suit(word.text, SUIT_SPELLINGS[symbol], place, step, style))
    return ranks, owners, suits


def _style(phrase: Phrase, suit: str, beside: list[str], owners: list[Phrase]) -> tuple[_For, _For]:
    """`beside` are the symbols of its own word, from its own rank outwards.

    `owners` are the phrases of the ranks since the last suit.
    """
    if Link.ALL in phrase.word.links:
        return _NAMED
    if Link.OF in phrase.word.links and owners:
        last = owners[-1]
        is_uniform = len(set(map(is_name, owners))) == 1
        is_closed = Link.AND in last.word.links
        is_joined = all(one is last or one.word.gap is Gap.JOINED for one in owners[1:]) and (
            last.size > 1 or last.word.gap is Gap.JOINED
        )
        is_a_pair = (
            len(owners) == 2 and last.word.gap is Gap.SPACE and last.symbols[-1] not in _JACKS
        )
        return _NAMED if is_uniform and (is_closed or is_joined or is_a_pair) else _LOOSE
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


_PLAIN = {
    spelling: token
    for rank in range(1, 14)
    for token in (Token(rank, suit) for suit in (None, *range(4)))
    for spelling in (str(token), str(token).replace("T", "10"))
}
# Two numbers that are joined, and stand apart from the other cards.
_PAIR = re.compile(rf"(?<![^\s,])(\d\d?)[{DASHES}:/](\d\d?)(?![^\s,])")
_ODD_RANKS = {"0", "11", "12", "13"}
_ROLES = (Marker.KEEP, Marker.THROW)
_SMALLEST_FLUSH = 3


class Part(NamedTuple):
    """Cards that stand together, with any role that a marker gives them."""

    tokens: list[Token]
    role: Marker | None = None
    marker: str = ""  # As it was written.
    gaps: tuple[Gap, ...] = ()  # Before each card.

    def sliced(self, start: int | None, stop: int | None) -> "Part":
        return self._replace(tokens=self.tokens[start:stop], gaps=self.gaps[start:stop])

    def groups(self) -> list["Part"]:
        """It is split at its widest gaps, if they are not all alike."""
        if len(set(self.gaps[1:])) < 2:
            return [self]
        widest = max(self.gaps[1:])
        starts = [at for at, gap in enumerate(self.gaps) if gap == widest or not at]
        return [self.sliced(*ends) for ends in pairwise([*starts, len(self.gaps)])]


def read_text(text: str, *, separated: bool = False, roles: tuple[Marker, ...] = ()) -> list[Token]:
    """The cards of a text in which only these `roles` may be named.

    `separated` says that it is one item among several.
    """
    plain = text.replace("-", " ").split() if len(text) <= LONGEST_TEXT else [""]
    if all(word in _PLAIN for word in plain):
        return [_PLAIN[word] for word in plain]
    return cards_of(read_parts(text, separated=separated), roles)


def read_card(text: str) -> list[Token]:
    """The same where one card is expected, so that "a 5" is a five."""
    return cards_of(read_parts(text, is_one_card=True), (Marker.STARTER,))


def cards_of(parts: list[Part], roles: tuple[Marker, ...]) -> list[Token]:
    for part in parts:
        if part.role is not None and part.role not in roles:
            raise no_job(part.marker, "only one list of cards is wanted")
    return [token for part in parts for token in part.tokens]


def read_parts(
    text: str,
    *,
    separated: bool = False,
    is_one_card: bool = False,
    is_a_deal: bool = False,
    has_a_throw: bool = True,
) -> list[Part]:
    """In a deal, a number that is alone in its brackets is cards, as in "6-7-9-J (39)"."""
    text = without_numbering(tidy(text))
    stretches = split(text)
    separated = separated or sum(len(stretch.words) for stretch in stretches) > 1
    _refuse_scores(text)
    by_stretch = []
    for stretch, following in zip(stretches, [*stretches[1:], Stretch([], [])], strict=True):
        words = stretch.words
        if words and Marker.STARTER in stretch.kinds:  # As in "a cut of 5".
            words[0].links.pop(Link.OF, None)
        is_alone = len(words) == 1 and ((is_a_deal and has_a_throw) or not separated)
        phrases = read_phrases(words, Setting(has_other_cards=separated, has_no_count=is_alone))
        is_before_the_cut = following.kinds[:1] == [Marker.STARTER]
        may_be_one_card = (
            is_one_card
            or not {Marker.WITH, Marker.STARTER}.isdisjoint(stretch.kinds)
            or (len(words) == 2 and (is_before_the_cut or not has_a_throw))
        )
        certain = []
        if is_before_the_cut and len(phrases) > 2 and phrases[-2].word.gap > phrases[-1].word.gap:
            certain.append(len(phrases) - 2)  # 5 5 6 7, a 4 cut
        if is_a_deal and [p.word.gap for p in phrases[1:5]] == [Gap.SPACE, *[Gap.JOINED] * 3]:
            certain.append(0)  # a 4-5-5-6
        by_stretch.append(without_articles(phrases, may_be_one_card, certain))
    lists = []
    for at, phrases in enumerate(by_stretch):
        elsewhere = [
            card for other in by_stretch if other is not by_stretch[at] for card in _sure(other)
        ]
        lists.append(Part(with_suits(phrases, elsewhere), gaps=_gaps_of(phrases)))
    return _with_roles(stretches, lists)


def _sure(phrases: list[Phrase]) -> list[Token]:
    with suppress(InvalidCardError):
        return with_suits(phrases)
    return []


def _gaps_of(phrases: list[Phrase]) -> tuple[Gap, ...]:
    """Before each card. The two cards of "two 8's" are not grouped by that."""
    gaps: list[Gap] = []
    widest = max((phrase.word.gap for phrase in phrases[1:] if phrase.size), default=Gap.SPACE)
    leading = None  # The gap before a suit that comes ahead of its rank.
    for phrase in phrases:
        if phrase.size:
            gaps.append(phrase.word.gap if leading is None else max(leading, phrase.word.gap))
            gaps += [widest if phrase.is_counted else Gap.JOINED] * (phrase.size - 1)
        leading = None if phrase.size or Link.OF in phrase.word.links else phrase.word.gap
    return tuple(gaps)


def _refuse_scores(text: str) -> None:
    """Among other cards, "0-0" and "12-2" are likelier a score and a count than cards."""
    text = tidy(text).strip()
    for pair in _PAIR.finditer(text):
        numbers = set(pair.groups())
        if pair[0] != text and numbers & _ODD_RANKS and numbers <= RANK_SIGNS.keys():
            raise count_or_cards(pair[0], [RANK_SIGNS[number] for number in pair.groups()])


def _with_roles(stretches: list[Stretch], lists: list[Part]) -> list[Part]:
    """`lists` are the cards of each stretch."""
    named: set[Marker] = set()
    parts: list[Part] = []
    for stretch, after in zip(stretches, lists, strict=True):
        before = parts.pop() if parts else Part([])
        starter = Part([])
        for at, (kind, word) in enumerate(stretch.markers):
            if kind in named and kind is not Marker.KEEP:
                raise no_job(word, "it has been said already")
            if kind not in (Marker.BREAK, Marker.WITH):
                named.add(kind)
            if kind is Marker.FLUSH:
                before = before._replace(tokens=_flush(before.tokens, word))
            elif kind is Marker.NO_FLUSH:
                suits = [token.suit for token in before.tokens]
                if not suits or any(suits.count(s) >= _SMALLEST_FLUSH + 1 for s in range(4)):
                    raise no_job(word, "the cards before it do not bear it out")
            elif kind in _ROLES:
                if not after.tokens or after.role not in (None, kind):
                    raise no_job(word, "no card comes after it")
                after = after._replace(role=kind, marker=word)
            elif kind is Marker.STARTER:
                if _starter_is_after(stretch, at, len(before.tokens), len(after.tokens)):
                    group, after = after.groups()[0], after.sliced(1, None)
                    is_whole = len(group.tokens) == len(after.tokens) + 1
                    starter = Part(group.tokens[:1], kind, word)
                else:
                    group, before = before.groups()[-1], before.sliced(None, -1)
                    is_whole = len(group.tokens) == len(before.tokens) + 1
                    starter = Part(group.tokens[-1:], kind, word)
                if len(group.tokens) > 1 and not is_whole:
                    raise _which_starter(word)
        parts += [part for part in (before, starter, after) if part.tokens]
    return parts


def _flush(tokens: list[Token], word: str) -> list[Token]:
    flush = of_one_suit(tokens) if len(tokens) >= _SMALLEST_FLUSH else None
    if flush is None:
        raise InvalidCardError(
            f"{quote(word)} is for all the cards before it, and "
            f"{quote(' '.join(map(str, tokens)))} cannot be a flush: write it just after the keep"
        )
    return flush


def _starter_is_after(stretch: Stretch, at: int, before: int, after: int) -> bool:
    """Which side of its marker the starter is on, given how many cards stand on each.

    It is a card that stands alone there, or else the only card that the marker touches.
    """
    kinds, word = stretch.kinds, stretch.markers[at][1]
    if any(kind in _ROLES for kind in kinds):
        after = 0
    touches_before, touches_after = at == 0, at == len(kinds) - 1
    for is_before, is_after in (
        (before == 1, after == 1),
        (before > 0 and touches_before, after > 0 and touches_after),
        (before > 0, after > 0),
    ):
        if is_before != is_after:
            return is_after
    raise _which_starter(word)


def _which_starter(word: str) -> InvalidCardError:
    return InvalidCardError(
        f"it is not clear which card {quote(word)} is for: write the starter last, as in '{word} 5'"
    )
