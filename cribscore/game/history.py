"""The moves that a game has had: to go through them again, or to take one seat's back."""

from collections.abc import Iterator

from cribscore.errors import IllegalMoveError
from cribscore.game.deal_record import moves_of
from cribscore.game.engine import GameEngine
from cribscore.game.game import Game, engine_of, game_of
from cribscore.game.moves import Move
from cribscore.game.start import Opening


def opening(game: Game) -> Opening:
    return engine_of(game).opening


def replay(game: Game) -> Iterator[tuple[int, Game, int, Move]]:
    """For each move so far: its deal's number, a game just before it, its seat, and the move."""
    again = game_of(GameEngine(opening(game)))
    for number, deal in enumerate(game.deals):
        for seat, move in moves_of(deal):
            yield number, again, seat, move
            engine_of(again).apply(move, seat)


def moves_by(game: Game, seat: int) -> int:
    return sum(mover == seat for deal in game.deals for mover, _ in moves_of(deal))


def take_back(game: Game, seat: int) -> None:
    """Undo a seat's last move, and all that followed it."""
    made = moves_by(game, seat)
    if not made:
        raise IllegalMoveError("there is no move to take back")
    while moves_by(game, seat) == made:
        game.undo()
