"""A series of games."""

from __future__ import annotations

import copy
from typing import Any

from cribscore.arguments import whole_number, whole_score
from cribscore.errors import Argument, CribbageError, IllegalMoveError, Message
from cribscore.game import records
from cribscore.game.dealing import derive, seed_text
from cribscore.game.game import Game, engine_of, game_of
from cribscore.game.rules import STANDARD_RULES, Rules, read_seat, require_rules
from cribscore.scoring import seats_after


class Match:
    """Games played until a side has `to` match points. The loser of each deals first in the next.

    Args:
        rules: The terms of each game. `rules.match_scoring` says what a win is worth.
        to: The match points that win. It is 3 unless `best_of` is given.
        best_of: An odd number of games. Each win is then one point, whatever the scheme, and the
            match goes to more than half of that number.
        dealer: The seat that deals first in the first game. With none, the players cut for it.
        seed: An int or a str that fixes every game's shuffles.

    Attributes:
        meta: Your own JSON data. It is saved with the record.

    Raises:
        CribbageError: If an argument is not valid under the rules.

    See Also:
        `play_match` plays one to its end, and `MatchScoring` says what each win is worth.

    Examples:
        >>> match = Match(Rules(match_scoring="acc"), to=2, seed=1)
        >>> game = match.next_game()
        >>> while game.winner is None:
        ...     _ = game.step(bots.RandomBot())
        >>> match.winner == game.winner
        True
    """

    def __init__(
        self,
        rules: Rules = STANDARD_RULES,
        *,
        to: int | None = None,
        best_of: int | None = None,
        dealer: int | None = None,
        seed: int | str | None = None,
    ) -> None:
        self.meta: dict[str, Any] = {}
        self._rules = require_rules(rules)
        self._to, self._best_of = whole_score("to", 3 if to is None else to, 1), None
        if best_of is not None:
            self._best_of = whole_number("best_of", best_of, 1)
            self._to = self._best_of // 2 + 1
            if to is not None:
                raise CribbageError(
                    Message("give ", Argument("to"), " or ", Argument("best_of"), ", not both")
                )
            if self._best_of % 2 == 0:
                raise CribbageError(Message(Argument("best_of"), f" must be odd, not {best_of}"))
        self._dealer = None if dealer is None else read_seat(rules, dealer, "dealer")
        self._seed = seed_text(seed)
        self._games: list[Game] = []

    @property
    def rules(self) -> Rules:
        """The terms of each game."""
        return self._rules

    @property
    def to(self) -> int:
        """The match points that win."""
        return self._to

    @property
    def best_of(self) -> int | None:
        """The number of games that it is the best of, or None if it is played for match points."""
        return self._best_of

    @property
    def games(self) -> tuple[Game, ...]:
        """The games so far. The last may be unfinished."""
        return tuple(self._games)

    @property
    def points(self) -> tuple[int, ...]:
        """The match points by side."""
        return tuple(
            sum(
                1 if self._best_of else game.match_points or 0
                for game in self._games
                if game.winner == side
            )
            for side in range(self._rules.sides)
        )

    @property
    def winner(self) -> int | None:
        """The side that won, or None until the end."""
        return next((side for side, won in enumerate(self.points) if won >= self._to), None)

    def next_game(self) -> Game:
        """The game to play now: the one in progress, or else a new one.

        Returns:
            The game, which is also the last of `games`.

        Raises:
            IllegalMoveError: If the match is over.

        Examples:
            >>> match = Match()
            >>> match.next_game() is match.games[0]
            True
        """
        if self.winner is not None:
            raise IllegalMoveError("the match is over")
        dealer = self._dealer
        if self._games:
            last = self._games[-1]
            if last.winner is None:
                return last
            engine_of(last).is_closed = True
            rules, sign = self._rules, -1 if self._rules.lowball else 1
            seats = seats_after(last.dealer, rules.players)
            losers = (seat for seat in seats if rules.side_of(seat) != last.winner)
            dealer = min(losers, key=lambda seat: sign * last.scores[rules.side_of(seat)])
        seed = derive(self._seed, "game", len(self._games), 16).hex()
        self._games.append(Game(self._rules, seed=seed, dealer=dealer))
        return self._games[-1]

    def to_json(self) -> str:
        """The match's record, with those of its games. Keep it from the players.

        Returns:
            JSON text.

        Examples:
            >>> '"format": "cribscore-match"' in Match().to_json()
            True
        """
        body = {
            "rules": self._rules.to_dict(),
            "to": self._to,
            "best_of": self._best_of,
            "dealer": self._dealer,
            "seed": self._seed,
            "meta": records.meta_data(self.meta),
            "games": [records.game_data(engine_of(game), game.meta) for game in self._games],
            "points": self.points,
        }
        return records.dump("match", body)

    @classmethod
    def from_json(cls, text: str | bytes) -> Match:
        """Load a record, replaying and checking every game.

        Args:
            text: The saved JSON, as text or bytes.

        Returns:
            The match.

        Raises:
            InvalidRecordError: If it is damaged, altered, too new or over 1 MB, saying where.

        Examples:
            >>> Match.from_json(Match(to=7).to_json())
            <Match to 7: points (0, 0)>
        """
        root, version = records.load("match", text)
        fields = records.fields_of(root, records.MatchData, version)
        terms: dict[str, Any] = {
            name: fields[name].value for name in ("best_of", "dealer") if name in fields
        }
        to = fields["to"].of_type(int)
        with root.blamed():
            rules = records.read_rules(fields["rules"], version)
            terms["to"] = to if terms.get("best_of") is None else None
            match = cls(rules, seed=fields["seed"].of_type(str), **terms)
        if match.to != to:
            raise fields["to"].error(f"the best of {match.best_of} is played to {match.to}")
        match.meta = fields["meta"].of_type(dict)
        for entry in fields["games"].entries():
            if match._games and match._games[-1].winner is None:
                raise entry.error("the game before it is not finished")
            with entry.blamed():
                due = match.next_game()
            game = game_of(*records.read_game(entry, version))
            if engine_of(game).opening != engine_of(due).opening:
                raise entry.error("this game's rules, seed, dealer or scores are not the match's")
            match._games[-1] = game
        if [won.of_type(int) for won in fields["points"].entries()] != list(match.points):
            raise fields["points"].error(f"the games give {list(match.points)}")
        return match

    def __copy__(self) -> Match:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        end = "" if self.winner is None else f", side {self.winner} won"
        return f"<Match to {self._to}: points {self.points}{end}>"


def seed_of(match: Match) -> str:
    return match._seed
