"""Playing a game or a match to its end."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, SupportsInt

from cribscore.errors import CribbageError, quote
from cribscore.game.dealing import Deal, derive
from cribscore.game.game import Game, engine_of
from cribscore.game.match import Match
from cribscore.game.player import Player, require_player
from cribscore.game.rules import STANDARD_RULES, Rules
from cribscore.scoring import MOST_PLAYERS


def play_game(
    players: Iterable[Player],
    rules: Rules = STANDARD_RULES,
    *,
    seed: int | str | None = None,
    dealer: int | None = None,
    scores: Iterable[SupportsInt] | None = None,
    deals: Iterable[Deal] = (),
) -> Game:
    """Play a whole game between `players`, by seat.

    The seed also fixes the choices of each player that has no seed of its own. That is a player
    with a method `reset(seed)`, whose attribute `seed` is None.

    Args:
        players: A `Player` for each seat.
        rules: The terms of the game.
        seed: Fixes every shuffle. With none, they are secret.
        dealer: The seat that deals first. With none, the players cut for it.
        scores: The scores to start from, by side.
        deals: Deals to play before any shuffled one. Give a `dealer` with them.

    Returns:
        The finished game.

    Raises:
        IllegalMoveError: If a player's move is illegal, naming the seat and the move.

    See Also:
        `Game.step` has a player make one move, `play_match` plays a match, and `arena.duel`
        compares two players over many games.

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
    to: int | None = None,
    best_of: int | None = None,
    dealer: int | None = None,
    seed: int | str | None = None,
) -> Match:
    """Play a whole match between `players`, by seat.

    Args:
        players: A `Player` for each seat.
        rules: The terms of each game.
        to: The match points that win. It is 3 unless `best_of` is given.
        best_of: An odd number of games, to count wins in place of match points.
        dealer: The seat that deals first in the first game.
        seed: Fixes every game's shuffles.

    Returns:
        The finished match.

    Raises:
        IllegalMoveError: If a player's move is illegal, naming the seat and the move.

    See Also:
        `play_game` plays one game, and `Match` lets you make the moves yourself.

    Examples:
        >>> match = play_match([bots.RandomBot(1), bots.RandomBot(2)], to=3, seed=7)
        >>> match.points[match.winner] >= 3
        True
    """
    match = Match(rules, to=to, best_of=best_of, dealer=dealer, seed=seed)
    seated = _seat_players(players, rules)
    while match.winner is None:
        _play_out_noting_seed(match.next_game(), seated)
    return match


def play_out(game: Game, players: Sequence[Player]) -> None:
    """Play a game to its end, without making events that nobody would read."""
    engine = engine_of(game)
    while True:
        deal = engine.now
        while waiting := deal.waiting:
            engine.ask(waiting[0], players[waiting[0]])
        if deal.board.winner is not None:
            return
        engine.deal_again()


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
    seed = engine_of(game).opening.seed
    try:
        _lend_seeds(players, seed)
        play_out(game, players)
    except CribbageError as error:
        error.add_note(f"The game's seed is {seed!r}")
        raise


def _lend_seeds(players: Sequence[Any], game_seed: str) -> None:
    for seat, player in enumerate(players):
        if getattr(player, "seed", "its own") is None and hasattr(player, "reset"):
            # Not the game's seed, which would tell the player every card.
            player.reset(int.from_bytes(derive(game_seed, "player", seat, 4)))
            player.seed = None
