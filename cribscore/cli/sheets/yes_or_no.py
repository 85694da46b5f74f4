"""Reads a sheet's column that says whether a hand is a crib, or whose crib it is."""

from collections.abc import Iterable

from cribscore.cli.sheets.headings import KEYS, key_of
from cribscore.errors import CribbageError, quote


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
# Words that show what a column is for, whatever its heading.
TELLING_WORDS = {"crib": {"hand", "crib", "box"}, "dealer": {"dealer", "pone", "non-dealer"}}


def meanings_of(thing: str, heading: str, first_cells: Iterable[str]) -> dict[str, bool]:
    """By each word that the column may hold: whether it is a crib, or the crib is one's own."""
    key = key_of(heading)
    if thing == "crib":
        meanings = _YES_OR_NO | _meanings("crib box", "hand") | {"": False}
    elif key in KEYS["seat"]:
        meanings = _ROLES
    elif key in KEYS["their crib"]:
        # "Me" under "pone" is clear, and under "their crib" it is not.
        words = _YES_OR_NO if "their" in key or "opp" in key else _WHO
        meanings = {word: not yes for word, yes in words.items()} | _ROLES
    else:
        meanings = _WHO | _ROLES
    return _with_ticks(meanings, set(map(word_in, first_cells)))


def word_in(cell: str) -> str:
    return cell.strip().lower()


def not_understood(thing: str, cell: str, meanings: dict[str, bool]) -> str:
    wanted = "yes or no" if "yes" in meanings else "dealer or pone"
    if not cell:
        return f"it is empty, and must be {wanted}"
    if thing == "crib":
        remedy = "if this column does not say whether the hand is a crib, give it another heading"
    else:
        remedy = "write dealer where the crib is that of the row's hand, and pone where it is not"
    return f"{quote(cell)} is not {wanted}; {remedy}"


def refuse_doubtful_t(heading: str, words: set[str]) -> None:
    """T is true, unless another word says yes. It may then be "them", or "tidak" for no."""
    others = sorted(word for word in words if _WHO.get(word) and not word.startswith("t"))
    if "t" in words and others:
        raise CribbageError(
            f"column {quote(heading)} has both {quote(others[0].upper())} and 'T', so it is not "
            "clear what T means: write yes and no, or true and false"
        )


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
