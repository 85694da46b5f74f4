"""Finds a sheet's columns by their headings, and says which it used."""

import re
from argparse import Namespace
from collections.abc import Sequence
from difflib import get_close_matches

from cribscore.errors import CribbageError, quote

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
