"""Makes a game out of a view and a guess at its hidden cards."""

from collections.abc import Sequence

from cribscore.cards import Card
from cribscore.errors import IllegalMoveError
from cribscore.game.board import Board
from cribscore.game.dealing import Deal
from cribscore.game.engine import GameEngine
from cribscore.game.events import points_of, scorer_of
from cribscore.game.game import Game, game_of
from cribscore.game.moves import moves_in
from cribscore.game.start import read_opening
from cribscore.game.state import DealState
from cribscore.game.view import View, earlier_logs, events_of_this_deal


def game_like(
    view: View, deal: Deal, discards: Sequence[tuple[Card, ...]], seed: str
) -> Game | None:
    """The view's moves, made on this deal. None if the view cannot have come from it."""
    rules, board = view.rules, opening_board(view)
    scores = board.scores if board.winner is None else None
    game = GameEngine(read_opening(rules, seed, view.dealer, scores, [deal]))
    game.now = DealState(rules, deal, view.dealer, board, earlier_logs(view))
    try:
        for seat, move in moves_in(events_of_this_deal(view), discards):
            game.apply(move, seat)
    except IllegalMoveError:
        return None
    if game.now.board.skunk_level != view.skunk_level:
        game.now.keep_stored_result()
    return game_of(game) if game.now.view(view.seat) == view else None


def opening_board(view: View) -> Board:
    """The scores as the deal began, found by taking its points off again."""
    scores, target = list(view.scores), view.rules.target
    scoring = [event for event in events_of_this_deal(view) if points_of(event)]
    if target in scores:
        if not scoring:  # The head start was enough.
            return Board(view.scores, view.previous_scores, view.winner, view.skunk_level)
        # The board stops at the target, so the winning points cannot be taken off.
        home = scores.index(target)
        scores[home] = view.previous_scores[home]
        scoring.pop()
    for event in scoring:
        scores[view.rules.side_of(scorer_of(event))] -= points_of(event)
    return Board(tuple(scores), view.previous_scores)
