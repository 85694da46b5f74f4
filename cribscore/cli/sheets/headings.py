"""Finds the columns of a sheet of hands, by the headings that the manual lists or by flags."""

import re
from argparse import Namespace
from collections.abc import Sequence
from difflib import get_close_matches

from cribscore.errors import CribbageError, quote


def key_of(heading: str) -> str:
    """Without its case, its punctuation, or a note such as "(y/n)". "Hand #" is no hand."""
    heading = re.sub(r"#\s*$", "number", heading[:200].casefold())
    key = re.sub(r"\(\w+/\w+\)\s*$|[\W_]", "", heading)
    return re.sub(r"\Acard(\d)rank\Z", r"cardrank\1", key)


# By what a column holds. A heading of cards may also end in a number, for one of them.
HEADINGS = {
    "cards": "hand, my hand, hand card, hand cards, card, cards, my cards, c, holding, rank, "
    "card rank",
    "dealt": "dealt, cards dealt, dealt card, dealt cards",
    "kept": "kept, keep, my keep, held",
    "starter": "starter, starter card, start card, starter rank, cut, cut card, cut rank, turn up, "
    "turn up card, up card, turned, turned card, flip",
    "throw": "throw, my throw, thrown, threw, discard, my discard, discards, my discards, "
    "discarded, toss, tossed",
    "crib": "crib, is crib, in crib, as crib, box, is box, in box, hand or crib, crib or hand",
    "own crib": "dealer, is dealer, I am dealer, I dealer, dealing, is dealing, I am dealing, "
    "crib, own crib, my crib, box, own box, my box, my deal",
    "their crib": "pone, is pone, non-dealer, their crib, their box, their deal, opponent crib, "
    "opponent's crib, opp crib",
    "seat": "seat, role, dealer or pone",
    "player": "player, player name, name, who, opponent, opponent name",
    "score": "score, scores, board, board score, game score",
    "my_score": "my score, our score, your score, my pegs",
    "their_score": "their score, opponent score, opponent's score, opp score, their pegs",
}
KEYS = {kind: set(map(key_of, headings.split(","))) for kind, headings in HEADINGS.items()}
# By the thing that a command looks for.
_KEYS = KEYS | {
    "hand": KEYS["cards"] | KEYS["dealt"] | KEYS["kept"],
    "dealer": KEYS["own crib"] | KEYS["their crib"] | KEYS["seat"],
    "by": set(),
}
_IN_SEVERAL_CELLS = ("hand", "throw")
_PURPOSES = {
    "crib": "whether it is a crib",
    "dealer": "whose crib it is",
    "kept": "the cards kept",
    "suits": "suits",
    "my_score": "your score",
    "their_score": "their score",
    "by": "the names in the summary",
}
# What a near heading would be taken to say, where it might mean the opposite.
_IF_IT_SAYS = {
    "dealer": "if a yes in it means that the crib is yours",
    "crib": "if a yes in it means that the hand is a crib",
    "my_score": "if it is your own score",
    "their_score": "if it is the opponent's score",
    "score": "if it has both scores, yours first",
}


def purpose_of(thing: str) -> str:
    return _PURPOSES.get(thing, f"the {thing}")


def column_flag(thing: str) -> str:
    return "--by" if thing == "by" else f"--{thing.replace('_', '-')}-column"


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
            kept = [at for at in places if keys[at] in KEYS["kept"]]
            dealt = [at for at in places if at not in kept]
            places = (dealt if hasattr(options, "throw_column") else kept) or places
    if len(places) > 1 and not (may_be_several and thing in _IN_SEVERAL_CELLS):
        both = " and ".join(quote(header[at]) for at in places[:2])
        raise CribbageError(
            f"{file}: both {both} could be the {thing}; name it with {column_flag(thing)}"
        )
    return places


def account(
    header: list[str],
    places: dict[str, list[int]],
    left_alone: dict[int, str],
    telling: dict[int, str],
) -> list[str]:
    """Which columns are used for what, and which look as if they might have been meant."""
    uses = [
        f"{', '.join(quote(header[at]) for at in used)} for {purpose_of(thing)}"
        for thing, used in places.items()
        if used
    ]
    lines = [f"using {'; '.join(uses)}"]
    lines += [f"leaving {quote(header[at])} alone: {why}" for at, why in left_alone.items()]
    taken = {at for used in (*places.values(), left_alone, telling) for at in used}
    for at, thing in telling.items():
        name = quote(header[at]) if header[at] else f"column {at + 1}"
        remedy = f"give {column_flag(thing)}" if header[at] else f"head it {thing!r}"
        lines.append(
            f"not using {name}, which seems to say {purpose_of(thing)}: to use it, {remedy}"
        )
    sought = [thing for thing in places if thing in _KEYS and thing != "kept"]
    for at, heading in enumerate(header[:1000]):
        words = [key_of(heading), *re.findall(r"[^\W\d_]{3,}", heading[:200].casefold())]
        for thing in sought if at not in taken else ():
            if any(get_close_matches(word, _KEYS[thing], 1, 0.75) for word in words):
                when = _IF_IT_SAYS.get(thing, f"if it is {purpose_of(thing)}")
                lines.append(f"not using {quote(heading)}: {when}, give {column_flag(thing)}")
                break
    return lines


def suit_columns(header: list[str], places: dict[str, list[int]], file: str) -> dict[int, int]:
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


def _numbered(thing: str, keys: list[str]) -> list[int]:
    """The places of "card 1", "card 2" and so on, in that order. One alone is something else."""
    places = [at for at, key in enumerate(keys) if key[:-1] in _KEYS[thing] and key[-1] in "123456"]
    return sorted(places, key=lambda at: keys[at][-1]) if len(places) > 1 else []


def _named(options: Namespace, thing: str, keys: list[str]) -> list[str]:
    """The headings that a flag gives. One flag may list several, with commas between."""
    names = [options.by] if thing == "by" else getattr(options, f"{thing}_column") or ()
    return [
        part for name in names for part in ([name] if key_of(name) in keys else name.split(","))
    ]
