"""A club night: who plays whom, and the table of results."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple

from cribscore.arguments import whole_number
from cribscore.errors import CribbageError, quote
from cribscore.game import MatchScoring, Rules, match_points, skunk_level, spread
from cribscore.text import name_key

__all__ = ["Standing", "round_robin", "standings"]

_MOST_PLAYERS = _MOST_ROUNDS = 1000


class Standing(NamedTuple):
    """One player's line in the table.

    Attributes:
        place: From 1. Players whom nothing parts share a place.
        name: As it was first written.
        games: How many they played.
        points: Their game points.
        wins: How many games they won.
        skunks: How many of those were by a skunk.
        spread: `plus` less `minus`.
        plus: The sum of their winning margins.
        minus: The sum of their losing margins.

    Examples:
        >>> ann, bob = club.standings([("Ann", 121, "Bob", 88)])
        >>> ann.points, ann.skunks, bob.spread
        (3, 1, -33)
    """

    place: int
    name: str
    games: int
    points: int
    wins: int
    skunks: int
    spread: int
    plus: int
    minus: int


def standings(
    games: Iterable[Any], *, match_scoring: MatchScoring = "acc", target: int = 121
) -> tuple[Standing, ...]:
    """The table of some games between two players each.

    Ties in points go by games won, then by the spread, then by the plus, and then by the games
    among those still level. Names that differ only in case or spaces are one player.

    Args:
        games: Rows of a name, their score, the other name and their score, such as a frame's
            `itertuples(index=False)`.
        match_scoring: What a win and a skunk are worth. The default is 2 and 3, as in the American
            Cribbage Congress.
        target: The score that wins. A higher score counts as this.

    Returns:
        A `Standing` for each player, best first.

    Raises:
        CribbageError: Naming the first row that nobody won, or that is not a game.

    Examples:
        >>> night = [("Ann", 121, "Bob", 88), ("Bob", 121, "Cy", 119), ("Cy", 121, "Ann", 101)]
        >>> [(line.name, line.points, line.spread) for line in club.standings(night)]
        [('Ann', 3, 13), ('Cy', 2, 18), ('Bob', 2, -31)]
    """
    rules, table = Rules(match_scoring=match_scoring, target=target), Table()
    if not isinstance(games, Iterable) or isinstance(games, str) or hasattr(games, "columns"):
        raise CribbageError(
            "games must be rows of (name, score, name, score), such as a frame's "
            f"itertuples(index=False), not {quote(games)}"
        )
    for number, row in enumerate(games):
        try:
            table.add_row(rules, row)
        except CribbageError as error:
            raise CribbageError(f"games[{number}]: {error}") from None
    return table.standings()


class Table:
    """Counts alike games together, so that each kind of result is worked out once."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._keys: dict[object, str] = {}
        self._worth: dict[tuple[object, ...], tuple[int, int, int]] = {}
        self._games: Counter[tuple[str, str, int, int, int]] = Counter()

    def add_row(self, rules: Rules, row: Any) -> None:
        cells = () if isinstance(row, str | dict) or not isinstance(row, Iterable) else tuple(row)
        if len(cells) != 4:
            raise CribbageError(f"expected a name, a score, a name and a score, not {quote(row)}")
        target = rules.target
        first, second = min(_read_score(cells[1]), target), min(_read_score(cells[3]), target)
        if (first == target) == (second == target):
            who = "both reached" if first == target else "neither reached"
            raise CribbageError(
                f"nobody won at {cells[1]}-{cells[3]}: {who} the target of {target}"
            )
        self.add(rules, (cells[0], cells[2]), (first, second), int(second == target))

    def add(
        self, rules: Rules, names: tuple[object, ...], scores: tuple[int, ...], winner: int
    ) -> None:
        won, lost = self._key(names[winner]), self._key(names[1 - winner])
        if won == lost:
            raise CribbageError(f"{quote(self._names[won])} cannot play against themselves")
        if (result := (rules, scores, winner)) not in self._worth:
            is_skunk = skunk_level(*result) > 0
            self._worth[result] = match_points(*result), is_skunk, spread(scores, winner)
        self._games[won, lost, *self._worth[result]] += 1

    def standings(self) -> tuple[Standing, ...]:
        totals = {key: Counter[str]() for key in self._names}
        beaten = {key: Counter[str]() for key in self._names}
        for (won, lost, points, is_skunk, margin), times in self._games.items():
            winner, loser = totals[won], totals[lost]
            winner["wins"] += times
            winner["points"] += times * points
            winner["skunks"] += times * is_skunk
            winner["plus"] += times * margin
            loser["losses"] += times
            loser["minus"] += times * margin
            beaten[won][lost] += times

        def merit(key: str) -> tuple[int, ...]:
            own = totals[key]
            return own["points"], own["wins"], own["plus"] - own["minus"], own["plus"]

        lines: list[Standing] = []
        for _, level in groupby(sorted(sorted(totals), key=merit, reverse=True), merit):
            for sharing in _by_head_to_head(list(level), beaten):
                place = len(lines) + 1
                lines += [_standing(place, self._names[key], totals[key]) for key in sharing]
        return tuple(lines)

    def _key(self, name: object) -> str:
        if not isinstance(name, str) or name not in self._keys:
            key, tidy = _read_name(name)
            self._keys[name] = key
            self._names.setdefault(key, tidy)
        return self._keys[name]


def _by_head_to_head(level: list[str], beaten: dict[str, Counter[str]]) -> Iterator[list[str]]:
    """Best first, by their wins less their losses against each other."""
    lead = dict.fromkeys(level, 0)
    for key in level:
        for other in beaten[key].keys() & lead.keys():
            lead[key] += beaten[key][other]
            lead[other] -= beaten[key][other]
    for _, sharing in groupby(sorted(level, key=lambda key: -lead[key]), lead.get):
        yield list(sharing)


def _standing(place: int, name: str, own: Counter[str]) -> Standing:
    counts = own["wins"] + own["losses"], own["points"], own["wins"], own["skunks"]
    return Standing(place, name, *counts, own["plus"] - own["minus"], own["plus"], own["minus"])


def _read_name(name: object) -> tuple[str, str]:
    """What makes it one player's, and how it is shown."""
    if not isinstance(name, str) or not name.strip():
        raise CribbageError(f"a name must be some text, not {quote(name)}")
    return name_key(name), " ".join(name.split())


def _read_score(score: object) -> int:
    if isinstance(score, float) and score.is_integer():  # As in a frame with gaps.
        score = int(score)
    return whole_number("a score", score, 0)


def round_robin(
    names: Iterable[str], rounds: int | None = None
) -> tuple[tuple[tuple[str, str | None], ...], ...]:
    """Who plays whom in each round, so that nobody meets twice until all have met.

    The first player keeps their seat, and the others move round by one. In an odd field, each in
    turn sits a round out.

    Args:
        names: From 2 to 1,000 players.
        rounds: Up to 1,000. The default is just enough for all to meet.

    Returns:
        A tuple of rounds, each a tuple of pairs. A player who sits out is paired with None.

    Raises:
        CribbageError: If there are too few names, or one comes twice.

    Examples:
        >>> club.round_robin(["Ann", "Bob", "Cy"])[0]
        (('Bob', 'Cy'), ('Ann', None))
    """
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise CribbageError(f"names must be a list of names, not {quote(names)}")
    players: dict[str, str] = {}
    for key, name in map(_read_name, islice(names, _MOST_PLAYERS + 1)):
        if key in players:
            raise CribbageError(f"{quote(name)} is there twice: tell the two apart")
        players[key] = name
    whole_number("the number of players", len(players), 2, _MOST_PLAYERS)
    seats: list[Any] = [*players.values(), *[None] * (len(players) % 2)]
    count = len(seats) - 1 if rounds is None else whole_number("rounds", rounds, 1, _MOST_ROUNDS)
    schedule = []
    for _ in range(count):
        facing = [(seats[at], seats[-1 - at]) for at in range(len(seats) // 2)]
        byes = [(first or second, None) for first, second in facing if None in (first, second)]
        schedule.append((*(pair for pair in facing if None not in pair), *byes))
        seats.insert(1, seats.pop())
    return tuple(schedule)
