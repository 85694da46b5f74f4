"""Plays games and matches to the end."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from cribscore.errors import CribbageError, quote
from cribscore.game.dealing import Deal, derive
from cribscore.game.game import Game, opening, play_out
from cribscore.game.match import Match
from cribscore.game.rules import STANDARD_RULES, Rules
from cribscore.game.view import Player
from cribscore.scoring import MOST_PLAYERS


def play_game(
    players: Iterable[Player],
    rules: Rules = STANDARD_RULES,
    *,
    seed: int | str | None = None,
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    deals: Iterable[Deal] = (),
) -> Game:
    """Play a whole game between `players`, by seat. The other arguments are those of `Game`.

    The seed also fixes each player that has none of its own: one that has a method `reset(seed)`,
    and whose attribute `seed` is None.

    Raises:
        IllegalMoveError: If a player's move is illegal, naming the seat and the move.

    Examples:
        >>> game = play_game([bots.RandomBot(1), bots.RandomBot(2)], seed=7)
        >>> game.scores[game.winner]
        121
    """
    game = Game(rules, seed=seed, dealer=dealer, scores=scores, deals=deals)
    _play_out_noting_seed(game, _seat_players(players, rules))
    return game


def play_match(
    players: Iterable[Player],
    rules: Rules = STANDARD_RULES,
    *,
    to: int = 3,
    seed: int | str | None = None,
) -> Match:
    """Play a whole match between `players`, by seat. The other arguments are those of `Match`.

    Examples:
        >>> match = play_match([bots.RandomBot(1), bots.RandomBot(2)], to=3, seed=7)
        >>> match.points[match.winner] >= 3
        True
    """
    match = Match(rules, to=to, seed=seed)
    seated = _seat_players(players, rules)
    while match.winner is None:
        _play_out_noting_seed(match.next_game(), seated)
    return match


def require_player(player: object, name: str) -> None:
    if isinstance(player, type):
        raise CribbageError(f"{name} is a class: pass an instance, {player.__name__}()")
    for method in ("discard", "play"):
        if not callable(getattr(player, method, None)):
            raise CribbageError(f"{name} is not a Player: {quote(player)} has no {method} method")


def _seat_players(players: Iterable[Player], rules: Rules) -> list[Player]:
    if not isinstance(players, Iterable):
        raise CribbageError(f"players must be a list with a Player for each seat: {quote(players)}")
    seated = list(islice(players, MOST_PLAYERS + 1))
    if len(seated) != rules.players:
        raise CribbageError(
            f"the rules are for {rules.players} players, but {len(seated)} were given; "
            "Rules(players=...) sets the number"
        )
    for seat, player in enumerate(seated):
        require_player(player, f"players[{seat}]")
    return seated


def _play_out_noting_seed(game: Game, players: list[Player]) -> None:
    try:
        _lend_seeds(players, opening(game).seed)
        play_out(game, players)
    except CribbageError as error:
        error.add_note(f"The game's seed is {opening(game).seed!r}")
        raise


def _lend_seeds(players: Sequence[Any], game_seed: str) -> None:
    for seat, player in enumerate(players):
        if getattr(player, "seed", "its own") is None and hasattr(player, "reset"):
            # Not the game's seed, which would tell the player every card.
            player.reset(int.from_bytes(derive(game_seed, "player", seat, 4)))
            player.seed = None
