"""A club night: who plays whom, and the table of results."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, islice
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cribscore.arguments import whole_number, whole_score
from cribscore.errors import CribbageError, quote
from cribscore.game import MatchScoring, Rules, scheme_points, skunk_level, spread
from cribscore.scoring import HIGHEST_HAND
from cribscore.text import name_key

__all__ = ["FinalScore", "GameRow", "Standing", "round_robin", "standings"]

FinalScore: TypeAlias = int | float | np.integer[Any] | np.floating[Any]
"""A player's score at the end of a game. It must be whole, as `121` and `121.0` are."""
GameRow: TypeAlias = Sequence[str | FinalScore]
"""One game, as a name, that player's score, the other name and that player's score."""

BYE = "bye"  # In place of the opponent of a player who sits out.
_MOST_PLAYERS = _MOST_ROUNDS = 1000
_BYE = re.compile(r"\W*bye\W*\d*\W*")
# Only punctuation, or a spreadsheet's error such as #REF! or #N/A.
_NO_NAME = re.compile(r"[-–—_?!*&,;:'\"()#]*|#[a-z/0]+[!?]|#n/a")
_BETWEEN_PARTNERS = re.compile(r"[&+/]|\sand\s", re.IGNORECASE)


class Standing(NamedTuple):
    """One player's line in the table.

    Attributes:
        place: The player's place, from 1. Players who are level on every tie-break share one.
        name: The player's name, as it was first written.
        games: How many games they played.
        points: The game points that their wins earned.
        wins: How many games they won.
        skunks: How many games they won by a skunk.
        spread: `plus` less `minus`.
        plus: The sum of their winning margins.
        minus: The sum of their losing margins.

    See Also:
        `club.standings` makes these lines.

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
    games: Iterable[GameRow], *, match_scoring: MatchScoring = "acc", target: int = 121
) -> tuple[Standing, ...]:
    """The table of some games between two players each.

    Ties in points go by games won, then by the spread, then by the plus, and then by the games
    among those still level. Names that differ only in case, spaces, full stops or the shape of an
    apostrophe are one player. "Ann & Bob" is one team, in either order.

    Args:
        games: A `GameRow` for each game, such as a frame's `itertuples(index=False)`. A row against
            "bye" is no game, and its scores may be missing.
        match_scoring: What a win and a skunk are worth. The default is 2 and 3, as in the American
            Cribbage Congress.
        target: The score that wins a game. A score that passes it by up to 28, as the last hand
            may, counts as the target.

    Returns:
        A `Standing` for each player, best first.

    Raises:
        CribbageError: Naming the first row that nobody won, or that is not a game.

    See Also:
        `club.round_robin` says who plays whom, and `Match` keeps the score of a series between the
        same two sides.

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
    judged, read_score = cache(partial(result_of, rules)), partial(whole_score, "a score")
    for number, row in enumerate(games):
        try:
            name, score, other, other_score = _cells_of(row)
            first, second = table.enter(name), table.enter(other)
            if BYE in (first, second):
                its_score = score if first == BYE else other_score
                if isinstance(its_score, Real) and float(its_score) >= rules.target:
                    raise bye_cannot_win()
            else:
                table.add(first, second, judged(*map(read_score, (score, other_score))))
        except CribbageError as error:
            raise CribbageError(f"games[{number}]: {error}") from None
    return table.standings()


def _cells_of(row: object) -> tuple[object, ...]:
    cells = () if isinstance(row, str | dict) or not isinstance(row, Iterable) else tuple(row)
    if len(cells) != 4:
        raise CribbageError(f"expected a name, a score, a name and a score, not {quote(row)}")
    return cells


def bye_cannot_win() -> CribbageError:
    return CribbageError("a bye cannot win: if Bye is a player's name, add an initial to it")


class Result(NamedTuple):
    """How a game between two sides ended."""

    winner: int  # 0 for the side that is named first.
    margin: int
    points: int
    is_skunk: bool

    @classmethod
    def at_level(cls, rules: Rules, scores: Sequence[int], winner: int, level: int) -> "Result":
        points = scheme_points(rules.match_scoring)[level]
        return cls(winner, spread(scores, winner), points, level > 0)


class NobodyWon(CribbageError):
    """Neither score reached the target."""

    highest = 0


def result_of(rules: Rules, first: int, second: int) -> Result:
    """From the final scores. The count that wins a game may pass the target."""
    target, highest = rules.target, max(first, second)
    if highest >= target + HIGHEST_HAND:
        problem = f"{highest} is too far past the target of {target} to be a final score"
        raise CribbageError(f"{problem}: correct it, or give the target that you play to")
    if highest < target:
        error = NobodyWon(f"nobody won at {first}-{second}: neither reached the target of {target}")
        error.highest = highest
        raise error
    if min(first, second) >= target:
        raise CribbageError(f"nobody won at {first}-{second}: both reached the target of {target}")
    scores, winner = (min(first, target), min(second, target)), int(second > first)
    return Result.at_level(rules, scores, winner, skunk_level(rules, scores, winner))


class Table:
    """The players and their games. A player is known by the key that `enter` gives.

    Attributes:
        names: By key, each name as it was first written.
    """

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self._keys: dict[object, str] = {}
        self._games: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)  # By winner.
        self._paid: Counter[str] = Counter()

    def enter(self, name: object) -> str:
        """The key of a player, who has a line from now on. A bye has the key `BYE`, and no line."""
        if not isinstance(name, str) or name not in self._keys:
            key, tidy = _read_name(name)
            self._keys[name] = key
            if key != BYE:
                self.names.setdefault(key, tidy)
        return self._keys[name]

    def add(self, first: str, second: str, result: Result) -> None:
        if first == second:
            raise CribbageError(f"{quote(self.names[first])} cannot play against themselves")
        self._games[(second, first) if result.winner else (first, second)].append(result)

    def pay(self, player: str, points: int) -> None:
        """Points that come from no game."""
        self._paid[player] += points

    def is_called(self, player: str, name: str) -> bool:
        return (self._keys.get(name) or _read_name(name)[0]) == player

    def have_met(self, first: str, second: str) -> bool:
        return (first, second) in self._games or (second, first) in self._games

    def standings(self) -> tuple[Standing, ...]:
        won: dict[str, list[Result]] = {key: [] for key in self.names}
        lost: dict[str, list[Result]] = {key: [] for key in self.names}
        beaten = {key: Counter[str]() for key in self.names}
        for (winner, loser), results in self._games.items():
            won[winner] += results
            lost[loser] += results
            beaten[winner][loser] = len(results)
        totals = {
            key: _standing(name, won[key], lost[key], self._paid[key])
            for key, name in self.names.items()
        }

        def merit(key: str) -> tuple[int, ...]:
            own = totals[key]
            return own.points, own.wins, own.spread, own.plus

        lines: list[Standing] = []
        for _, level in groupby(sorted(sorted(totals), key=merit, reverse=True), merit):
            for sharing in _by_head_to_head(list(level), beaten):
                place = len(lines) + 1
                lines += [totals[key]._replace(place=place) for key in sharing]
        return tuple(lines)


def _by_head_to_head(level: list[str], beaten: dict[str, Counter[str]]) -> Iterator[list[str]]:
    """Best first, by their wins less their losses against each other."""
    lead = dict.fromkeys(level, 0)
    for key in level:
        for other in beaten[key].keys() & lead.keys():
            lead[key] += beaten[key][other]
            lead[other] -= beaten[key][other]
    for _, sharing in groupby(sorted(level, key=lambda key: -lead[key]), lead.get):
        yield list(sharing)


def _standing(name: str, won: list[Result], lost: list[Result], paid: int) -> Standing:
    """Without its place."""
    plus, minus = (sum(result.margin for result in results) for results in (won, lost))
    points, skunks = sum(result.points for result in won), sum(result.is_skunk for result in won)
    games = len(won) + len(lost)
    return Standing(0, name, games, points + paid, len(won), skunks, plus - minus, plus, minus)


def _read_name(name: object) -> tuple[str, str]:
    """What makes it one player's or one team's, and how it is shown."""
    if not isinstance(name, str) or _NO_NAME.fullmatch(name_key(name)):
        raise CribbageError(f"{quote(name)} is not a name")
    partners = (filter(str.isprintable, name_key(one)) for one in _BETWEEN_PARTNERS.split(name))
    key = "&".join(sorted(map("".join, partners)))
    return BYE if _BYE.fullmatch(key) else key, " ".join(name.split())


def round_robin(
    names: Iterable[str], rounds: int | None = None
) -> tuple[tuple[tuple[str, str | None], ...], ...]:
    """Who plays whom in each round, so that nobody meets twice until all have met.

    The first player keeps their seat, and the others move round by one. In an odd field, each in
    turn sits a round out.

    Args:
        names: The names of the players, from 2 to 1,000 of them.
        rounds: How many rounds to draw, up to 1,000. The default is just enough for all to meet.

    Returns:
        A tuple of rounds, each a tuple of pairs. A player who sits out is paired with None.

    Raises:
        CribbageError: If there are too few names, or one comes twice.

    See Also:
        `club.standings` ranks the players once the games are played.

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
    seats: list[str | None] = [*players.values(), *[None] * (len(players) % 2)]
    count = len(seats) - 1 if rounds is None else whole_number("rounds", rounds, 1, _MOST_ROUNDS)
    schedule = []
    for _ in range(count):
        facing = [(seats[at], seats[-1 - at]) for at in range(len(seats) // 2)]
        games = [(first, second) for first, second in facing if first and second]
        byes = [(name, None) for pair in facing if None in pair for name in pair if name]
        schedule.append((*games, *byes))
        seats.insert(1, seats.pop())
    return tuple(schedule)
