"""Reads one phrase of a list: "5H", "679J", "the jack", "two 8's" or "of hearts"."""

import re

from cribscore.errors import InvalidCardError, quote
from cribscore.notation.reader import END_OF_WORD, LETTER, Gap, Reader, ambiguous
from cribscore.notation.suits import Entry, Link, LoneSuit
from cribscore.notation.tokens import Token, rank_name
from cribscore.notation.vocabulary import (
    COUNTS,
    PLURALS,
    RANK_SIGNS,
    RANK_WORDS,
    SUIT_SPELLINGS,
    SUIT_SYMBOLS,
    any_of,
)

_SUIT, _ANY_SUIT = f"[cdhs{SUIT_SYMBOLS}]", any_of(SUIT_SPELLINGS)
_RANK_BY_A_SUIT = "(?:0[1-9]|1[0-3]|[0-9atjqk])"  # Where a suit shows the end of a number.
_SPANISH_ACE = r"(?:(?<=un )|(?<=el )|(?=as~de~))as"
_LONE_SUIT = rf"(?:(?P<link>all(?:~in|~of)?|of|de)(?:~|-))?(?P<suit>{_ANY_SUIT}){END_OF_WORD}"
RANK, RANK_WORD = "(?:10|[2-9atjqk])", any_of(RANK_WORDS) + END_OF_WORD
WORD = rf"{LETTER}++(?:'s\b|\.\d+)?"
ARTICLE = "(?:the|an|another|un|una|el|la)~"
PLURAL = (
    rf"(?:a~(?=pair|trio)|{ARTICLE})?(?!\d~{RANK}(?-i:S))(?P<count>{any_of(COUNTS)})"
    rf"(?:(?<!\d)~(?:of|de))?~(?P<plural>{any_of(PLURALS)}|(?P<sign>{RANK})s){END_OF_WORD}"
)
CARD = (
    rf"(?:(?:{RANK_WORD}|{_SPANISH_ACE}|{_RANK_BY_A_SUIT})(?:{_SUIT}|~(?:of~|de~)?{_ANY_SUIT})?"
    rf"|{_SUIT}{_RANK_BY_A_SUIT}){END_OF_WORD}"
)
ONE_CARD = rf"(?:(?-i:a)~|a~(?={RANK_WORD})|{ARTICLE})?{CARD}"


def read_phrase(
    reader: Reader, gap: Gap, has_article: bool, in_a_play: bool
) -> list[Entry | LoneSuit]:
    if found := reader.take(PLURAL):
        return [*_counted(found, gap)]
    if found := reader.take(_LONE_SUIT):
        said = (found["link"] or "").lower()
        link = Link.ALL if said.startswith("all") else Link.OF if said else Link.LOOSE
        return [LoneSuit(SUIT_SPELLINGS[found["suit"].lower()], found[0], gap, link)]
    start, has_article = reader.at, has_article or bool(reader.take(ARTICLE))
    is_spanish_ace = reader.sees(_SPANISH_ACE + END_OF_WORD)
    word = found[0] if (found := reader.take(WORD)) else ""
    rank = RANK_WORDS.get("ace" if is_spanish_ace else word.lower())
    pieces: list[Entry | LoneSuit]
    pieces = _signs(word, gap) if rank is None else [Entry(rank, word, gap, in_words=True)]
    if not pieces:
        raise _not_a_card(word, in_a_play) or reader.stopped(at=start)
    if isinstance(pieces[0], Entry):
        pieces[0].has_article = has_article
    return pieces


def _counted(found: re.Match[str], gap: Gap) -> list[Entry]:
    """The cards of "two 8's" or "a pair of sixes"."""
    count, sign = found["count"].lower(), found["sign"]
    size = COUNTS[count]
    rank = RANK_SIGNS[sign.lower()] if sign else PLURALS[found["plural"].lower()]
    if sign and (count.isdigit() or (count in RANK_WORDS and found[0].endswith("S"))):
        face = Token(rank, None)
        raise ambiguous(
            found[0],
            f"{size} cards of one rank",
            f"{rank_name(size)} and {rank_name(rank)} of spades",
            f"write {' '.join([str(face)] * size)}, or {size} {face}S",
        )
    return [Entry(rank, found[0], Gap() if at else gap, is_counted=True) for at in range(size)]


def _signs(word: str, gap: Gap) -> list[Entry | LoneSuit]:
    """The ranks and suits of one word, such as "5H6D" or "679J". Empty if it is not that."""
    key, pieces = word.lower(), list[Entry | LoneSuit]()
    if key in RANK_SIGNS:
        return [Entry(RANK_SIGNS[key], word, gap)]
    rank, suit = f"(?P<rank>{_RANK_BY_A_SUIT})", f"(?P<suit>{_SUIT})"
    for card in (rank + suit, suit + rank):
        found = list(re.finditer(card, key))
        if sum(len(one[0]) for one in found) == len(key):
            return [
                Entry(
                    RANK_SIGNS[one["rank"].lstrip("0") or "10"],
                    word,
                    Gap() if one.start() else gap,
                    SUIT_SPELLINGS[one["suit"]],
                )
                for one in found
            ]
    group = re.fullmatch(f"({_SUIT})?({RANK}+)(?(1)|({_SUIT})?)", key)
    # In small letters, these are likelier words, such as "at" and "cat".
    if not group or (word.isalpha() and not word.isupper() and re.search("^at$|[cdhs]", key)):
        return []
    first, ranks, last = group.groups()
    if first:
        pieces.append(LoneSuit(SUIT_SPELLINGS[first], word, gap, Link.BEFORE))
    for at, sign in enumerate(re.findall(RANK, ranks)):
        pieces.append(Entry(RANK_SIGNS[sign], word, Gap() if at else gap))
    if last:
        pieces.append(LoneSuit(SUIT_SPELLINGS[last], word, Gap(), Link.AFTER))
    return pieces


def count_or_cards(number: str, in_a_play: bool) -> InvalidCardError:
    ranks = re.findall("1[0-3]|[0-9]", number)
    cards = " ".join(str(Token(int(rank) or 10, None)) for rank in ranks)
    if in_a_play:
        remedy = f"part all the cards with spaces, as in {cards}, or write a count as ({number})"
    else:
        remedy = f"write cards as {cards}, a throw as ({cards}), or a score as in 'at 94-86'"
    return ambiguous(number, "a count or a score", "cards", remedy)


def _not_a_card(word: str, in_a_play: bool) -> InvalidCardError | None:
    """For a word that looks like an attempt at a card."""
    key = word.lower()
    if re.fullmatch("[2-9][0-9]", key):
        return count_or_cards(key, in_a_play)
    if key in PLURALS:
        return InvalidCardError(f"{quote(word)} does not say how many: write, say, 'two {word}'")
    if re.fullmatch(rf"{_SUIT}?[0-9atjqk]*x[0-9atjqkx]*{_SUIT}?", key) and key != "tax":
        hint = "x could be any ten-card, or mean times, so write out each card"
    elif re.search("[âôÔΓ\ufffd]", word):
        hint = "it looks like a suit symbol decoded wrongly; read the text as UTF-8"
    elif key.isdigit() and len(key) <= 3:
        hint = "a hand's points are not read, and a score has two numbers, as in 'at 94-86'"
        hint = f"write a count as ({word})" if in_a_play else hint
    elif re.search(rf"[\d{SUIT_SYMBOLS}]|^[^aeiouy]{{1,2}}$", key):
        hint = "write one as 5H, 5 or five of hearts"
    else:
        return None
    return InvalidCardError(f"{quote(word)} is not a card: {hint}")
