"""Cribbage for Python: scoring, whole games, discard analysis, advice and review."""

import importlib
from typing import TYPE_CHECKING

from cribscore.cards.card import DECK, Card, Suit
from cribscore.cards.parse import CardLike, Cards, parse_cards
from cribscore.discard.analysis import DiscardAnalysis, DiscardOption, analyze_discards
from cribscore.discard.keeps import KeepAnalysis, analyze_keep
from cribscore.discard.opponent import average_crib
from cribscore.errors import CribbageError, IllegalMoveError, InvalidCardError, InvalidRecordError
from cribscore.event import Event
from cribscore.game.dealing import Deal
from cribscore.game.events import (
    Claimed,
    CutForDeal,
    Dealt,
    Discarded,
    Muggins,
    Shown,
    StarterTurned,
    ThreeForLast,
    Won,
)
from cribscore.game.game import Game
from cribscore.game.history import DealRecord
from cribscore.game.match import Match
from cribscore.game.rules import Rules
from cribscore.game.runner import play_game, play_match
from cribscore.game.view import Phase, Player, View
from cribscore.scoring.pegging import explain_pegging, score_pegging
from cribscore.scoring.play import explain_count, explain_play, score_play
from cribscore.scoring.play_events import CountEnded, Played, SaidGo
from cribscore.scoring.score import Combo, Kind, Score
from cribscore.scoring.show import explain_hand, fifteens, flushes, nobs, pairs, royal_pairs, runs
from cribscore.scoring.table import score_hand

__version__ = "0.2.0"

__all__ = [
    "DECK",
    "Card",
    "CardLike",
    "Cards",
    "Claimed",
    "Combo",
    "CountEnded",
    "CribbageError",
    "CutForDeal",
    "Deal",
    "DealRecord",
    "Dealt",
    "DiscardAnalysis",
    "DiscardOption",
    "Discarded",
    "Event",
    "Game",
    "IllegalMoveError",
    "InvalidCardError",
    "InvalidRecordError",
    "KeepAnalysis",
    "Kind",
    "Match",
    "Muggins",
    "Phase",
    "Played",
    "Player",
    "Rules",
    "SaidGo",
    "Score",
    "Shown",
    "StarterTurned",
    "Suit",
    "ThreeForLast",
    "View",
    "Won",
    "analyze_discards",
    "analyze_keep",
    "average_crib",
    "explain_count",
    "explain_hand",
    "explain_pegging",
    "explain_play",
    "fifteens",
    "flushes",
    "nobs",
    "pairs",
    "parse_cards",
    "play_game",
    "play_match",
    "royal_pairs",
    "runs",
    "score_hand",
    "score_pegging",
    "score_play",
]

if TYPE_CHECKING:
    from cribscore import arena as arena
    from cribscore import batch as batch
    from cribscore import bots as bots
    from cribscore import strategy as strategy
    from cribscore import svg as svg
else:

    def __getattr__(name: str) -> object:
        # `import cribscore` is enough for `cribscore.batch`, without paying for it up front.
        if name in ("arena", "batch", "bots", "env", "strategy", "svg"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
