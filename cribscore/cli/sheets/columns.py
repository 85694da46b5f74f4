"""Finds a sheet's columns by their headings, and reads their cells."""

import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches

from cribscore.cards import ANY_ROLE, Token, read_card, read_text
from cribscore.cli.sheets.reading import Sheet
from cribscore.errors import CribbageError, InvalidCardError, Message, quote
from cribscore.scoring import HAND_SIZE, RANKS

# As `key_of` writes them. A heading of cards may also end in a number, for one of them.
_HEADINGS = {
    "hand": "hand myhand card cards mycards c dealt keep mykeep kept holding handcard handcards "
    "cardsdealt dealtcard dealtcards",
    "starter": "starter startercard startcard cut cutcard turnup turnupcard upcard turned "
    "turnedcard flip",
    "crib": "crib iscrib incrib ascrib",
    "dealer": "dealer isdealer iamdealer idealer dealing isdealing iamdealing crib owncrib mycrib "
    "seat role pone ispone",
    "throw": "throw mythrow thrown threw discard mydiscard discards mydiscards discarded",
    "player": "player playername name who opponent opponentname",
    "score": "score scores board boardscore gamescore",
    "my_score": "myscore ourscore yourscore mypegs",
    "their_score": "theirscore opponentscore opponentsscore oppscore theirpegs",
}
_KEYS = {thing: set(keys.split()) for thing, keys in _HEADINGS.items()}
_IN_SEVERAL_CELLS = ("hand", "throw")
_PURPOSES = {
    "crib": "whether it is a crib",
    "dealer": "whose crib it is",
    "my_score": "your score",
    "their_score": "their score",
}


def column_flag(thing: str) -> str:
    return f"--{thing.replace('_', '-')}-column"


def key_of(heading: str) -> str:
    """Without its case, its punctuation, or a note such as "(y/n)"."""
    return re.sub(r"\(\w+/\w+\)\s*$|[\W_]", "", heading[:200].casefold())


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
        for thing in places if at not in taken else ():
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
    "yes y true t 1 1.0 x ✓ si sí verdadero ja wahr oui vrai",
    "no n false f 0 0.0 falso nein falsch non faux",
)
PRONOUNS = _meanings("me mine own", "them theirs opponent")
_WHO = _YES_OR_NO | PRONOUNS
_ROLES = _meanings("dealer", "pone non-dealer")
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


class BadCell(CribbageError):
    """A fault in a row, which names its column."""


class Columns:
    """Where each thing is in a sheet. A thing that the sheet lacks has no places.

    Attributes:
        overridden: How many rows' cells have said otherwise than a flag.
        left_alone: Why, by the place of each column that is not used although its heading fits.
    """

    def __init__(self, sheet: Sheet, options: Namespace, things: Sequence[str]) -> None:
        line, header = sheet.header
        self.header = [heading.strip() for heading in header]
        self.places = {t: places_of(t, self.header, options, sheet.name) for t in things}
        self.overridden = 0
        self.left_alone: dict[int, str] = {}
        # C1 to C5 are also clubs, to someone who writes the suit first.
        self._may_be_a_hand = all(re.fullmatch(r"[cC]\d", heading) for heading in self.header)
        self._meanings = {"crib": _IS_CRIB}
        for place in self.places.get("dealer", ()):
            self._meanings["dealer"] = _OWN_CRIB.get(key_of(header[place]), _WHO | _ROLES)
        for above, cells in sheet.titles:
            if _holds_cards(cells):
                raise CribbageError(
                    f"{sheet.name}, line {above}: it holds cards, but is above the headings on "
                    f"line {line}; keep one row of headings, at the top"
                )

    def leave_alone(self, thing: str, reason: str) -> None:
        self.left_alone |= dict.fromkeys(self.places[thing], reason)
        self.places[thing] = []

    def words(self, cells: list[str], thing: str) -> list[str]:
        """Each card's text, if the cards are plainly written."""
        places = self.places[thing]
        return cells[places[0]].split() if len(places) == 1 else [cells[at] for at in places]

    def cards(self, cells: list[str], thing: str) -> list[Token]:
        places, tokens = self.places[thing], []
        for place in places:
            with self.blamed(cells, [place]):
                if self._may_be_a_hand and re.match(r"[CDHS]\w", cells[place].upper()):
                    raise InvalidCardError(
                        "the headings may be a hand too: name them card1 and so on"
                    )
                tokens += read_cell(cells[place].strip(), len(places) > 1 or thing == "starter")
        return tokens

    def flag(self, cells: list[str], thing: str, given: bool | None) -> bool:
        """What a flag has `given` for every row, or else what this one says."""
        if not self.places[thing]:
            return bool(given)
        (place,), meanings = self.places[thing], self._meanings[thing]
        text = cells[place].strip().lower()
        if given is not None:
            self.overridden += bool(text) and meanings.get(text) != given
            return given
        if text not in meanings:
            wanted = "yes or no" if "yes" in meanings else "dealer or pone"
            problem = f"{quote(text)} is not" if text else "it is empty, and must be"
            raise BadCell(f"column {quote(self.header[place])}: {problem} {wanted}")
        return meanings[text]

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


def read_cell(text: str, is_one_card: bool) -> list[Token]:
    """A spreadsheet may have written a rank as 5.0."""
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
