"""Names the columns that a command adds to a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

_PREFIX = "cribscore_"
ERROR = "error"


class Added(NamedTuple):
    """The columns that a command can add."""

    always: Sequence[str]
    sometimes: Sequence[str] = ()


def earlier_columns(header: Sequence[str], added: Added) -> dict[str, int]:
    """Where each column of an earlier run is, by its name. Only a whole set counts as one."""
    headings = [heading.lower() for heading in header]

    def place_of(name: str, start: int = 0) -> int | None:
        """A heading has the prefix if the user's own column had its name."""
        for heading in (_PREFIX * 2 + name, _PREFIX + name, name):
            if heading in headings[start:]:
                return headings.index(heading, start)
        return None

    places = {name: at for name in added.always if (at := place_of(name)) is not None}
    if len(places) < len(added.always):
        return {}
    first = min(places.values())
    places |= {name: at for name in added.sometimes if (at := place_of(name, first)) is not None}
    after = max(places.values()) + 1
    if after < len(headings) and headings[after].replace(_PREFIX, "") == ERROR:
        places[ERROR] = after
    return places


def unused_heading(name: str, header: Sequence[str]) -> str:
    taken = {heading.lower() for heading in header}
    while name in taken:
        name = _PREFIX + name
    return name
