"""The layouts of a sheet of results, and which one a row of headings is in.

The manual's tables are made from `LAYOUTS` and `HEADINGS`, by docs/tools/layouts.py.
"""

import re
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cribscore.cli.sheets.headings import column_flag, key_of
from cribscore.errors import CribbageError, quote
from cribscore.text import listed


class Layout(NamedTuple):
    row: str  # What a row is.
    names: tuple[str, ...]  # The headings of the two names.
    results: tuple[tuple[str, ...], ...]  # Each set of headings that can say how the game ended.
    checked: tuple[str, ...]  # Any of these that is there as well must agree.

    @property
    def ways_shown(self) -> tuple[tuple[str, ...], ...]:
        """The `results` as the user would head them."""
        return self.results if self.names else (("Ann score", "Bob score"),)


SAY_WHO_WON = ("winner", "loser", "result")
GAME = Layout(
    "a game",
    ("player 1", "player 2"),
    (("score 1", "score 2"), ("score",)),
    (*SAY_WHO_WON, "spread", "skunk"),
)
BY_RESULT = Layout(
    "a game, by its result",
    ("winner", "loser"),
    (("winner score", "loser score"), ("loser score",), ("score",), ("spread",)),
    ("result", "spread", "winner score", "game points", "skunk"),
)
CARD = Layout(
    "a line of a player's card",
    ("player", "opponent"),
    (
        *(("score", "opponent score"), ("score",)),
        *(("game points", "spread"), ("game points", "plus", "minus"), ("result", "spread")),
    ),
    (*SAY_WHO_WON, "spread", "plus", "minus", "game points", "skunk"),
)
SAME_TWO = Layout("a game between the same two people", (), (("score 1", "score 2"),), GAME.checked)
LAYOUTS = (GAME, BY_RESULT, CARD, SAME_TWO)

# Each heading, and the others that mean the same.
HEADINGS = {
    "player 1": ("name 1", "team 1", "p1", "first player"),
    "player 2": ("name 2", "team 2", "p2", "second player"),
    "score 1": ("player 1 score", "first score", "A score"),
    "score 2": ("player 2 score", "second score", "B score"),
    "winner": ("won by", "who won", "game winner", "winning player", "winning team"),
    "loser": ("losing player", "losing team"),
    "winner score": ("winning score",),
    "loser score": ("losing score",),
    "player": ("name", "team", "your name"),
    "opponent": ("opp", "vs", "versus"),
    "score": ("player score", "my score", "our score", "your score", "score for", "for"),
    "opponent score": ("their score", "score against", "against"),
    "game points": ("points", "gp"),
    "spread": ("margin", "spread points", "net spread", "difference", "+/-"),
    "plus": ("+", "spread +", "plus points", "plus spread", "spread plus"),
    "minus": ("-", "spread -", "minus points", "minus spread", "spread minus"),
    "result": ("w/l", "win/loss", "won", "outcome"),
    "skunk": ("skunked",),
    "round": ("rd", "rnd"),
}
# Other columns that tell one round from another, such as round 1 in May from round 1 in June.
OCCASIONS = ("session", "date", "day", "night", "week", "month", "season", "event", "tournament")
WITHIN_A_ROUND = ("game", "match")
FLAGGED = [heading for heading in HEADINGS if heading not in ("result", "skunk")]
_SIDES = ("home", "away", "host", "visitor", "guest")

# Headings that would change the reading, and what to do about each.
_NOT_READ = {
    r"(\w*partner|teammate)\w*": "write each pair in one cell, as 'Ann & Bob'",
    r"\w*((first|last|given|family)name|surname|forename)\d?": "write each name in one cell",
    r"(player|name|team|p|score)[3-6](score)?": "a game has two sides, and a pair is 'Ann & Bob'",
    r"\w*(handicap|penalty|penalties|bonus|forfeit|walkover|void)\w*": (
        "work it into the scores, and then delete the column or rename it"
    ),
}
# In "X score", these are nobody's name.
_NO_NAME = re.compile(
    r"\d*|.|\d+(st|nd|th)|my|our|your|their|his|her|us|them|me|you|own|other|left|right|dealer|pone"
    r"|first|second"
    r"|win|won|loss|lost|high(er|est)?|low(er|est)?|total|net|gross|game|match|hand|crib|pegging"
)
_TALLIES = ("wins", "total", "points", "skunks", "spread")  # As in "Ann wins".
_IN_WORDS = {"one": "1", "two": "2", "a": "1", "b": "2", "pts": "points", "scores": "score"}


def _key(heading: str) -> str:
    """What is left of a heading without its case, its punctuation and its needless words."""
    heading = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200])  # As in PlayerOne.
    heading = heading.casefold().replace("−", "-").replace("–", "-").strip("' ")
    if signs := re.fullmatch(r"(?:spread)?[\s(]*(\+|-|\+/?-)[\s)]*(?:spread)?", heading):
        return signs[1].replace("/", "")
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"['’]s\b|\(\S+/\S+\)\s*$", "", heading))
    kept = [word for word in words if word not in ("final", "no", "number")] or words
    return key_of("".join(_IN_WORDS.get(word, word) for word in kept))


def _spellings() -> dict[str, str]:
    """By key, the heading that it means. A name's heading also makes those of its score."""
    meanings = {_key(other): own for own, others in HEADINGS.items() for other in (own, *others)}
    scores = {"player 1": "score 1", "player 2": "score 2", "player": "score"}
    scores |= {name: f"{name} score" for name in ("winner", "loser", "opponent")}
    for key, own in list(meanings.items()):
        if own in scores:
            meanings |= dict.fromkeys((f"{key}score", f"score{key}", f"{key}sscore"), scores[own])
            meanings.setdefault(f"{key}name", own)
    for side in _SIDES:
        meanings |= dict.fromkeys((side, f"{side}team", f"{side}player", f"{side}name"), "side")
    return meanings | {"playername1": "player 1", "playername2": "player 2"}


_MEANINGS = _spellings()
_NAMES = {"side", *(name for layout in LAYOUTS for name in layout.names)}


class Reading(NamedTuple):
    """How a sheet is read. Columns are given by the heading that they mean, with their places."""

    layout: Layout
    names: tuple[int, ...]
    results: dict[str, int]
    checked: dict[str, int]
    occasion: tuple[int, ...]  # The columns that tell one round from another.
    within: tuple[int, ...]  # Those that tell apart the games of one round.
    has_rounds: bool  # Whether the last of `occasion` is the round's own number.
    people: tuple[str, ...]  # For `SAME_TWO`.

    @property
    def places(self) -> set[int]:
        endings = *self.results.values(), *self.checked.values()
        return {*self.names, *endings, *self.occasion, *self.within}

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's column, if they have one each."""
        return (*self.results.values(),) if (*self.results,) == self.layout.results[0] else ()


class NoLayout(CribbageError):
    """Headings that cannot be read."""


def layouts_in_words() -> list[str]:
    lines = ["these layouts are read, by what a row is:"]
    for layout in LAYOUTS:
        names = f"[{', '.join(layout.names)}] with " if layout.names else ""
        ways = listed([f"[{', '.join(way)}]" for way in layout.ways_shown], "or")
        lines.append(f"- {layout.row}: {names}{ways}")
    return [
        *lines,
        "rename your columns, or name them with flags, such as --player-1-column HEADING "
        "(see cribscore standings --help)",
    ]


def flag_for(heading: str) -> str:
    return column_flag(heading.replace(" ", "_"))


def flagged_in(options: Namespace) -> dict[str, list[str]]:
    """By heading, the sheet's own headings that a flag gives for it."""
    given = {own: getattr(options, f"{own.replace(' ', '_')}_column") for own in FLAGGED}
    return {own: names for own, names in given.items() if names}


def likeness(cells: list[str], flagged: Mapping[str, list[str]]) -> int:
    """2 for headings that are in a layout, 1 for others that were meant as headings, or else 0."""
    with suppress(CribbageError):
        reading_of(cells, flagged)
        return 2
    named = {_key(name) for names in flagged.values() for name in names}
    keys = map(_key, cells)
    return int(sum(key in _MEANINGS or key in named or "score" in key for key in keys) > 1)


def reading_of(header: list[str], flagged: Mapping[str, list[str]]) -> Reading:
    """The first layout that has a use for every heading that we know, or that a flag names."""
    keys = list(map(_key, header))
    named = _named_by_flags(header, flagged)
    for at, key in enumerate(keys):
        for pattern, remedy in _NOT_READ.items():
            if at not in named and re.fullmatch(pattern, key):
                raise NoLayout(f"the column {quote(header[at].strip())} is not read: {remedy}")
    if not any("score" in key or _MEANINGS.get(key) in ("spread", "plus") for key in keys):
        keys = [key if key == "gamepoints" else key.replace("points", "score") for key in keys]
    meant = _with_pairs({at: _MEANINGS[k] for at, k in enumerate(keys) if k in _MEANINGS}, keys)
    meant = {at: own for at, own in meant.items() if own not in flagged} | named
    rounds = [at for at, own in meant.items() if own == "round"]
    meant = {at: own for at, own in meant.items() if at not in rounds}
    unnamed = {at: key for at, key in enumerate(keys) if at not in named}
    occasion = [at for at, key in unnamed.items() if key in OCCASIONS]
    games = [at for at, key in unnamed.items() if key in WITHIN_A_ROUND]
    numbers = rounds or [at for at in games if keys[at] == "game"]  # As a card calls a round.
    problem = ""
    for layout, places, way, people in _fitting(meant, header, keys):
        checked = {own: places[own] for own in layout.checked if own in places and own not in way}
        reading = Reading(
            layout,
            names=tuple(places[own] for own in layout.names),
            results={own: places[own] for own in way},
            checked=checked,
            occasion=(*occasion, *numbers),
            within=tuple(at for at in games if at not in numbers),
            has_rounds=bool(numbers),
            people=people,
        )
        spare = [at for at in meant if at not in reading.places and _matters(at, meant, named)]
        if not named:  # Another score, such as "corrected score", may be the one that counts.
            others = (at for at, key in enumerate(keys) if re.search(r"score(\d|$)", key))
            spare += [at for at in others if at not in reading.places]
        if not spare:
            return reading
        problem = problem or (
            f"the column {quote(header[spare[0]].strip())} does not fit the others: "
            "delete it, rename it, or name the right columns with flags"
        )
    known = [quote(header[at].strip()) for at in sorted(meant)[:10]]
    found = f"only {listed(known)} {'are' if known[1:] else 'is'}" if known else "none is"
    raise NoLayout(problem or f"its headings are in no layout that is read, and {found} known")


def _matters(at: int, meant: dict[int, str], named: dict[int, str]) -> bool:
    """Whether a column that a layout has no use for rules it out."""
    if named:  # The user has said which columns to read.
        return at in named or meant[at] in SAY_WHO_WON
    return meant[at] != "game points"  # Beside two players' scores, they only follow from those.


def _named_by_flags(header: list[str], flagged: Mapping[str, list[str]]) -> dict[int, str]:
    named: dict[int, str] = {}
    keys = list(map(_key, header)) if flagged else []
    for own, names in flagged.items():
        if len(names) > 1 and own != "round":
            raise CribbageError(f"{flag_for(own)} names one column, so give it once")
        for name in names:
            exact = [at for at, heading in enumerate(header) if heading.strip() == name.strip()]
            found = exact or [at for at, key in enumerate(keys) if key == _key(name)]
            if len(found) != 1:
                some = "more than one" if found else "no"
                raise CribbageError(f"{flag_for(own)}: there is {some} column {quote(name)}")
            if named.setdefault(found[0], own) != own:
                raise CribbageError(f"two flags name the column {quote(name)}")
    return named


def _with_pairs(meant: dict[int, str], keys: list[str]) -> dict[int, str]:
    """With the columns that get their meaning from each other: a name, and that side's score."""
    names = [at for at, own in meant.items() if own in _NAMES]
    bare = [at for at, key in enumerate(keys) if key == "score"]
    pairs = [
        (keys.index(name), at)
        for at, key in enumerate(keys)
        if (side := _owner(key))
        for name in (side, f"{side}name", f"{side}player", f"{side}team")
        if name in keys and not (at in meant and keys.index(name) in meant)
    ]
    if len(bare) == 2:  # As in name, score, name, score, or name, score, score, name.
        pairs = [(bare[0] - 1, bare[0]), (bare[1] + (1 if bare[1] == bare[0] + 1 else -1), bare[1])]
        if not all(name in names for name, _ in pairs):
            return meant
        for layout in (GAME, BY_RESULT, CARD):
            if {meant[name] for name, _ in pairs} == set(layout.names):
                scores = dict(zip(layout.names, layout.results[0], strict=True))
                return meant | {score: scores[meant[name]] for name, score in pairs}
        if not all(meant[name] in ("side", "player") for name, _ in pairs):
            return meant
    if len(pairs) == 2:
        (first, first_score), (second, second_score) = sorted(pairs)
        places = first, second, first_score, second_score
        return meant | dict(zip(places, (*GAME.names, *GAME.results[0]), strict=True))
    alike = [at for at in names if meant[at] in ("side", "player")]
    kinds = {"side" if meant[at] == "side" else keys[at] for at in alike}
    if len(alike) == 2 and len(kinds) == 1 and "score 1" not in meant.values():
        return meant | dict(zip(alike, GAME.names, strict=True))  # With both scores in one cell.
    return meant


def _owner(key: str) -> str:
    """The X of "X score" or "score X"."""
    return key.removesuffix("score") if key.endswith("score") else key.partition("score")[2]


def _fitting(
    meant: dict[int, str], header: list[str], keys: list[str]
) -> Iterator[tuple[Layout, dict[str, int], tuple[str, ...], tuple[str, ...]]]:
    """Each layout whose columns are there: with their places, its result's, and its two people."""
    places = {own: at for at, own in meant.items()}
    as_scores = {("score" if own == "result" else own): at for own, at in places.items()}
    for columns in (places, as_scores):  # A lone "result" holds both scores.
        for layout in (GAME, BY_RESULT, CARD):
            for way in layout.results:
                if columns.keys() >= {*layout.names, *way}:
                    yield layout, columns, way, ()
    way = SAME_TWO.results[0]
    if places.keys() >= {*way} and not _NAMES.difference(SAY_WHO_WON) & places.keys():
        people = tuple(_person_in(header[places[own]]) for own in way)  # As flags name them.
        unknown = {key for at, key in enumerate(keys) if at not in meant} - _MEANINGS.keys()
        if _are_people(people, ()) and unknown <= {"", "notes", *OCCASIONS, *WITHIN_A_ROUND}:
            yield SAME_TWO, places, way, people
    scores = [at for at, key in enumerate(keys) if "score" in key]
    if len(scores) == 2 and not any(at in meant for at in scores):
        people = tuple(_person_in(header[at]) for at in scores)
        if _are_people(people, [key for at, key in enumerate(keys) if at not in scores]):
            yield SAME_TWO, places | dict(zip(way, scores, strict=True)), way, people


def _person_in(heading: str) -> str:
    word = r"(?i)(?:['’]s)?[\s_-]*(?:final[\s_]*)?(?:scores?|points|pts)[\s_-]*"
    return re.sub(word, " ", heading[:200]).strip(" ():")


def _are_people(people: Sequence[str], other_keys: Sequence[str]) -> bool:
    """They are not if the sheet has a column of names, such as "Visitor" beside "Vis score"."""
    keys = list(map(key_of, people))
    return not (
        any(_NO_NAME.fullmatch(key) or key in _MEANINGS for key in keys)
        or any(re.search("name|player|team|captain|opponent", other) for other in other_keys)
        or all(
            any(other.startswith(key) and other[len(key) :] not in _TALLIES for other in other_keys)
            for key in keys
        )
    )
