"""Finds names that nearly match, since they may be one player's."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_SHORTEST, _LONGEST = 3, 60


def near_pairs(keys: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Those that differ by accents, by one letter or in order, or where one begins the other.

    Names with different numbers in them, such as Table 1 and Table 2, are not near.
    """
    seen: dict[tuple[str, ...], list[str]] = {}
    for key in sorted(keys, key=len):
        plain = unicodedata.normalize("NFKD", key[:_LONGEST])
        letters, number = "".join(filter(str.isalpha, plain)), re.sub(r"\D", "", key)
        shapes: list[tuple[str, ...]] = [(number, "".join(sorted(letters)), "in any order")]
        if len(letters) >= _SHORTEST:
            for at in range(len(letters) + 1):
                shapes += [(number, letters[:at], "*", letters[at + gap :]) for gap in (0, 1)]
        starts = [(number, letters[:size]) for size in range(_SHORTEST, len(letters))]
        near = (other for shape in (*shapes, *starts) for other in seen.get(shape, ())[:10])
        yield from ((other, key) for other in dict.fromkeys(near))
        for shape in ((number, letters), *shapes):
            seen.setdefault(shape, []).append(key)
