"""Finds a sheet's columns by their headings, and reads their cells."""

import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches

import numpy as np

from cribscore.cards import ANY_ROLE, SUIT_SPELLINGS, Token, could_be, read_card, read_text, tidy
from cribscore.cli.sheets.plain import plain_codes
from cribscore.cli.sheets.reading import Sheet, padded
from cribscore.data import Bools, Ints
from cribscore.errors import CribbageError, InvalidCardError, Message, quote
from cribscore.scoring import HAND_SIZE, RANKS

# As `key_of` writes them. A heading of cards may also end in a number, for one of them.
_HEADINGS = {
    "hand": "hand myhand card cards mycards c dealt holding handcard handcards rank cardrank "
    "cardsdealt dealtcard dealtcards keep mykeep kept held",
    "starter": "starter startercard startcard cut cutcard turnup turnupcard upcard turned "
    "turnedcard flip cutrank starterrank",
    "crib": "crib iscrib incrib ascrib",
    "dealer": "dealer isdealer iamdealer idealer dealing isdealing iamdealing crib owncrib mycrib "
    "seat role pone ispone",
    "throw": "throw mythrow thrown threw discard mydiscard discards mydiscards discarded "
    "toss tossed",
    "player": "player playername name who opponent opponentname",
    "score": "score scores board boardscore gamescore",
    "my_score": "myscore ourscore yourscore mypegs",
    "their_score": "theirscore opponentscore opponentsscore oppscore theirpegs",
}
_KEYS = {thing: set(keys.split()) for thing, keys in _HEADINGS.items()}
_KEPT = {"keep", "mykeep", "kept", "held"}
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "average", "mean", "summe", "totaal"}
_IN_SEVERAL_CELLS = ("hand", "throw")
_PURPOSES = {
    "crib": "whether it is a crib",
    "dealer": "whose crib it is",
    "kept": "the cards kept",
    "suits": "suits",
    "my_score": "your score",
    "their_score": "their score",
}


def column_flag(thing: str) -> str:
    return f"--{thing.replace('_', '-')}-column"


def key_of(heading: str) -> str:
    """Without its case, its punctuation, or a note such as "(y/n)". "Hand #" is no hand."""
    heading = re.sub(r"#\s*$", "number", heading[:200].casefold())
    key = re.sub(r"\(\w+/\w+\)\s*$|[\W_]", "", heading)
    return re.sub(r"\Acard(\d)rank\Z", r"cardrank\1", key)


def headings_in(cells: list[str], options: Namespace, things: Sequence[str]) -> int:
    """How many of these cells head one of the things, or 0 if none heads the hand."""
    keys = list(map(key_of, cells))
    found = []
    for thing in things:
        if names := _named(options, thing, keys):
            found.append(sum(key_of(name) in keys for name in names))
        else:
            found.append(len(_numbered(thing, keys)) + sum(key in _KEYS[thing] for key in keys))
    return sum(found) if found[0] else 0


def places_of(thing: str, header: list[str], options: Namespace, file: str) -> list[int]:
    keys = list(map(key_of, header))
    if names := _named(options, thing, keys):
        for name in names:
            if keys.count(key_of(name)) != 1:
                some = "more than one" if key_of(name) in keys else "no"
                raise CribbageError(f"{column_flag(thing)}: {file} has {some} column {quote(name)}")
        places = [keys.index(key_of(name)) for name in names]
        may_be_several = True
    elif places := _numbered(thing, keys):
        may_be_several = len({keys[at][-1] for at in places}) == len(places)
    else:
        places, may_be_several = [at for at, key in enumerate(keys) if key in _KEYS[thing]], False
        if thing == "hand" and len(places) == 2:  # The cards dealt, and those kept.
            kept = [at for at in places if keys[at] in _KEPT]
            dealt = [at for at in places if at not in kept]
            places = (dealt if hasattr(options, "throw_column") else kept) or places
    if len(places) > 1 and not (may_be_several and thing in _IN_SEVERAL_CELLS):
        both = " and ".join(quote(header[at]) for at in places[:2])
        raise CribbageError(
            f"{file}: both {both} could be the {thing}; name it with {column_flag(thing)}"
        )
    return places


def account(
    header: list[str], places: dict[str, list[int]], left_alone: dict[int, str]
) -> list[str]:
    """Which columns are used for what, and which look as if they might have been meant."""
    uses = [
        f"{', '.join(quote(header[at]) for at in used)} for {_PURPOSES.get(thing, f'the {thing}')}"
        for thing, used in places.items()
        if used
    ]
    lines = [f"using {'; '.join(uses)}"]
    lines += [f"leaving {quote(header[at])} alone: {why}" for at, why in left_alone.items()]
    taken = {at for used in (*places.values(), left_alone) for at in used}
    for at, heading in enumerate(header[:1000]):
        words = [key_of(heading), *re.findall(r"[^\W\d_]{3,}", heading[:200].casefold())]
        for thing in [thing for thing in places if thing in _KEYS and at not in taken]:
            if any(get_close_matches(word, _KEYS[thing], 1, 0.75) for word in words):
                lines.append(f"not using {quote(heading)}: to use it, give {column_flag(thing)}")
                break
    return lines


def _numbered(thing: str, keys: list[str]) -> list[int]:
    """The places of "card 1", "card 2" and so on, in that order. One alone is something else."""
    places = [at for at, key in enumerate(keys) if key[:-1] in _KEYS[thing] and key[-1] in "123456"]
    return sorted(places, key=lambda at: keys[at][-1]) if len(places) > 1 else []


def _named(options: Namespace, thing: str, keys: list[str]) -> list[str]:
    """The headings that a flag gives. One flag may list several, with commas between."""
    names = getattr(options, f"{thing}_column") or ()
    return [
        part for name in names for part in ([name] if key_of(name) in keys else name.split(","))
    ]


def _meanings(true: str, false: str) -> dict[str, bool]:
    return dict.fromkeys(true.split(), True) | dict.fromkeys(false.split(), False)


_YES_OR_NO = _meanings(
    "yes y true t 1 1.0 x ✓ ✔ ✔\ufe0f ☑ ✅ √ si sí sì sim ja oui tak verdadero verdadeiro wahr "
    "vrai vero waar sant sann sand tosi prawda pravda igaz adevărat doğru истина",
    "no n false f 0 0.0 ✗ ✘ ☐ ❌ não nein nee nej nie non falso falsch faux onwaar falskt usann "
    "falsk epätosi fałsz nepravda hamis fals yanliş yanlış ложь",
)
_TICKS = {"x", "✓", "✔", "✔\ufe0f", "☑", "✅", "√"}
PRONOUNS = _meanings("me mine own", "them theirs opponent")
_WHO = _YES_OR_NO | PRONOUNS
_ROLES = _meanings("dealer d", "pone non-dealer p")
_IS_CRIB = _YES_OR_NO | _meanings("crib", "hand") | {"": False}
# Whether the crib is the player's own. Under "pone" a yes means no, and under "seat" nothing.
_OWN_CRIB = {
    **dict.fromkeys(("pone", "ispone"), {word: not yes for word, yes in _WHO.items()} | _ROLES),
    **dict.fromkeys(("seat", "role"), _ROLES),
}
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet makes of some hands: 5/6/07, 05-Jun, a time, or the number of a day.
_LIKE_A_DATE = re.compile(
    r"(\d\d?([-/.])\d\d?\2(19|20)?\d\d|(19|20)\d\d[-/.]\d\d?[-/.]\d\d?)([ T][\d:.]+( ?[ap]m)?)?"
    rf"|(\d\d?[-/. ]+)?({_MONTHS})[a-z]*\.?([-/, ]+\d+){{0,2}}|\d\d?:\d\d(:\d\d)?|[34]\d{{4}}",
    re.IGNORECASE,
)


# Saved in an encoding that lacks them, suit symbols become one of these two signs.
_LOST_SUIT = re.compile(r"\?\w|\w\?.*\w\?|^\s*\w\w?\?\s*$|[^\W_]_(?![^\W_])|(?<![^\W_])_[^\W_]")


class BadCell(CribbageError):
    """A fault in a row, which names its column."""


def row_fault(cells: list[str], error: BadCell) -> BadCell:
    if _TOTALS.isdisjoint(map(key_of, cells)):
        return error
    return BadCell("it is a row of totals: delete it")


class Columns:
    """Where each thing is in a sheet. A thing that the sheet lacks has no places.

    Attributes:
        overridden: How many rows' cells have said otherwise than a flag.
        left_alone: Why, by the place of each column that is not used although its heading fits.
    """

    def __init__(self, sheet: Sheet, options: Namespace, things: Sequence[str]) -> None:
        line, header = sheet.top.lines[-1], sheet.top.cells[-1]
        self.header = [heading.strip() for heading in header]
        self.places = {t: places_of(t, self.header, options, sheet.name) for t in things}
        kept = [at for at, heading in enumerate(header) if key_of(heading) in _KEPT]
        if "throw" in things and kept and kept[0] not in self.places["hand"]:
            self.places["kept"] = kept[:1]
        self._suits = _suit_columns(self.header, self.places, sheet.name)
        self.places["suits"] = sorted(self._suits.values())
        self.has_suit_columns, self.overridden = bool(self._suits), 0
        self.left_alone: dict[int, str] = {}
        # C1 to C5 are also clubs, to someone who writes the suit first.
        self._may_be_a_hand = all(re.fullmatch(r"[cC]\d", heading) for heading in self.header)
        self._meanings = {"crib": _IS_CRIB}
        for place in self.places.get("dealer", ()):
            self._meanings["dealer"] = _OWN_CRIB.get(key_of(header[place]), _WHO | _ROLES)
        for thing, meanings in self._meanings.items():
            for place in self.places.get(thing, ()):
                seen = {padded(row, place + 1)[place].strip().lower() for row in sheet.sample}
                self._meanings[thing] = _with_ticks(meanings, seen)
        for above, cells in zip(sheet.top.lines, sheet.top.cells[:-1], strict=False):
            if _holds_cards(cells):
                raise CribbageError(
                    f"{sheet.name}, line {above}: it holds cards, but is above the headings on "
                    f"line {line}; keep one row of headings, at the top"
                )

    @property
    def used(self) -> set[int]:
        return {at for places in self.places.values() for at in places}

    @property
    def says_what_was_thrown(self) -> bool:
        return bool(self.places["throw"] or self.places.get("kept"))

    def leave_alone(self, thing: str, reason: str) -> None:
        self.left_alone |= dict.fromkeys(self.places[thing], reason)
        self.places[thing] = []

    def codes(self, rows: list[list[str]], thing: str, size: int) -> Ints:
        """As `plain_codes`. Cards that have their suits elsewhere are not plain."""
        codes = plain_codes(rows, self.places[thing], size)
        return np.full_like(codes, -1) if self._suits else codes

    def cards(self, cells: list[str], thing: str) -> list[Token]:
        places, tokens = self.places[thing], []
        for place in places:
            with self.blamed(cells, [place]):
                if self._may_be_a_hand and re.match(r"[CDHS]\w", cells[place].upper()):
                    raise InvalidCardError(
                        "the headings may be a hand too: name them card1 and so on"
                    )
                cards = read_cell(cells[place].strip(), len(places) > 1 or thing == "starter")
            if place in self._suits:
                with self.blamed(cells, [self._suits[place]]):
                    cards = _with_suits(cards, cells[self._suits[place]])
            tokens += cards
        return tokens

    def flag(self, cells: list[str], thing: str, given: bool | None) -> tuple[bool, bool]:
        """What a flag has `given` for every row, or else what this says, and if they differ."""
        if not self.places[thing]:
            return bool(given), False
        (place,), meanings = self.places[thing], self._meanings[thing]
        text = cells[place].strip().lower()
        if given is not None:
            return given, bool(text) and meanings.get(text) != given
        if text not in meanings:
            wanted = "yes or no" if "yes" in meanings else "dealer or pone"
            problem = f"{quote(text)} is not" if text else "it is empty, and must be"
            raise BadCell(f"column {quote(self.header[place])}: {problem} {wanted}")
        return meanings[text], False

    def flags(self, rows: list[list[str]], thing: str, given: bool | None) -> Bools:
        """By row: the `flag`, whether it could be read, and whether it was overridden."""
        texts = [row[at] for at in self.places[thing] for row in rows] or [""] * len(rows)
        numbers, read = {text: at for at, text in enumerate(set(texts))}, []
        for text in numbers:
            try:
                flag, overridden = self.flag([text] * len(self.header), thing, given)
                read.append((flag, True, overridden))
            except BadCell:
                read.append((False, False, False))
        return np.array(read)[list(map(numbers.__getitem__, texts))].T

    @contextmanager
    def blamed(
        self, cells: list[str], places: Sequence[int], what: str = "cards"
    ) -> Iterator[None]:
        try:
            yield
        except BadCell:
            raise
        except CribbageError as error:
            first, last = (quote(self.header[place]) for place in (places[0], places[-1]))
            where = f"column {first}" if len(places) == 1 else f"columns {first} to {last}"
            for text in filter(_LIKE_A_DATE.fullmatch, (cells[at].strip() for at in places)):
                raise BadCell(
                    f"{where}: {quote(text)} is a date, or looks like one: a spreadsheet may have "
                    f"changed the {what}. Format the column as text, and type it again"
                ) from None
            raise BadCell(Message(where, ": ", error)) from None


def _with_ticks(meanings: dict[str, bool], seen: set[str]) -> dict[str, bool]:
    """Among ticks, a blank means no. So does an x, if anything else means yes."""
    if "x" not in meanings:
        return meanings
    yes = meanings["x"]
    if any(meanings.get(word) == yes for word in seen & _YES_OR_NO.keys() - {"x"}):
        is_ticked = bool(seen & _TICKS - {"x"})
        meanings = {word: meaning for word, meaning in meanings.items() if word != "x"}
        meanings |= {"x": not yes} if is_ticked else {}
        return meanings | {"": not yes} if seen <= _TICKS - {"x"} | {""} else meanings
    return meanings | {"": not yes} if seen == {"x", ""} else meanings


def _suit_columns(header: list[str], places: dict[str, list[int]], file: str) -> dict[int, int]:
    """The place of the suits for each column of cards that has them apart."""
    cards = [at for thing in ("hand", "starter", "throw") for at in places.get(thing, ())]
    suits: dict[int, int] = {}
    for at, key in enumerate(map(key_of, header)):
        stem = re.sub(r"suits?(?!ed)", "", key)
        if stem == key or at in cards:
            continue
        stems = {own: key_of(header[own]).replace("rank", "") for own in cards}
        named = [own for own in cards if stem and stems[own] in (stem, f"card{stem}", f"c{stem}")]
        if owners := named or [own for own in cards if own == at - 1 and not stem.isalpha()]:
            suits[owners[0]] = at
        elif not stem.isalpha():
            raise CribbageError(
                f"{file}: it is not clear which cards {quote(header[at])} is for: "
                "put it just after their column"
            )
    return suits


def _with_suits(cards: list[Token], text: str) -> list[Token]:
    refuse_lost_suits(f"A{text.strip()}")
    words = re.findall(r"[^\s,;/-]+", tidy(text).lower())
    if len(words) == 1 and len(cards) > 1:
        words = list(words[0])
    if not words:
        return cards
    if len(words) != len(cards) or not all(word in SUIT_SPELLINGS for word in words):
        raise InvalidCardError(f"{quote(text)} is not a suit for each card")
    suited = [Token(c.rank, SUIT_SPELLINGS[word]) for c, word in zip(cards, words, strict=True)]
    if not all(map(could_be, cards, suited)):
        raise InvalidCardError(f"{quote(text)} is not the suit that the card is written with")
    return suited


def refuse_lost_suits(text: str) -> None:
    if _LOST_SUIT.search(text):
        raise InvalidCardError(
            f"the suits in {quote(text)} were lost in saving: save it as CSV UTF-8, or as .xlsx"
        )


def read_cell(text: str, is_one_card: bool) -> list[Token]:
    """A spreadsheet may have written a rank as 5.0."""
    refuse_lost_suits(text)
    if number := re.fullmatch(r"(\d{1,3})([.,]0+)?" if is_one_card else r"(\d\d?)[.,]0+", text):
        if not 1 <= int(number[1]) <= RANKS:
            raise InvalidCardError(f"{text} is not a rank, which runs from 1 to {RANKS}")
        return [Token(int(number[1]), None)]
    tokens = read_card(text) if is_one_card else read_text(text)
    if is_one_card and len(tokens) > 1:
        raise InvalidCardError(f"{quote(text)} is not one card")
    refuse_date(text, len(tokens))
    return tokens


def refuse_date(text: str, cards: int) -> None:
    """Some dates, such as 5/6/2007 and the number of its day, read as a whole hand."""
    if cards > HAND_SIZE and _LIKE_A_DATE.fullmatch(text):
        raise InvalidCardError("it is a date")


def _holds_cards(cells: list[str]) -> bool:
    cards = 0
    for cell in cells:
        with suppress(CribbageError):
            if not re.search(r"(?<!\d)(19|20)\d\d(?!\d)", cell):  # A year, in a title.
                cards += len(read_text(cell, separated=True, roles=ANY_ROLE))
    return cards >= HAND_SIZE
