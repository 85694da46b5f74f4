"""Cribbage for Python: scoring, whole games, discard analysis, advice and review."""

import importlib
from typing import TYPE_CHECKING

from cribscore.cards import DECK, Card, CardLike, Cards, Suit, parse_cards
from cribscore.discard import (
    DiscardAnalysis,
    DiscardOption,
    KeepAnalysis,
    Opponent,
    analyze_discards,
    analyze_keep,
    average_crib,
)
from cribscore.errors import CribbageError, IllegalMoveError, InvalidCardError, InvalidRecordError
from cribscore.event import Event
from cribscore.game import (
    Announced,
    Claim,
    Claimed,
    CountingPlayer,
    CutForDeal,
    Deal,
    DealRecord,
    Dealt,
    Discard,
    Discarded,
    Game,
    Match,
    MatchScoring,
    Move,
    Muggins,
    Pegged,
    Phase,
    Play,
    Player,
    Resign,
    Resigned,
    Rules,
    Scorekeeper,
    SeededPlayer,
    Shown,
    StarterTurned,
    ThreeForLast,
    View,
    WhoCounts,
    Won,
    WrittenDeal,
    parse_deal,
    play_game,
    play_match,
)
from cribscore.scoring import (
    Combo,
    CountEnded,
    Kind,
    Played,
    SaidGo,
    Score,
    VariantName,
    explain_count,
    explain_hand,
    explain_pegging,
    explain_play,
    fifteens,
    flushes,
    nobs,
    pairs,
    royal_pairs,
    runs,
    score_hand,
    score_pegging,
    score_play,
)

__version__ = "2.0.0"

__all__ = [
    "DECK",
    "Announced",
    "Card",
    "CardLike",
    "Cards",
    "Claim",
    "Claimed",
    "Combo",
    "CountEnded",
    "CountingPlayer",
    "CribbageError",
    "CutForDeal",
    "Deal",
    "DealRecord",
    "Dealt",
    "Discard",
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
    "MatchScoring",
    "Move",
    "Muggins",
    "Opponent",
    "Pegged",
    "Phase",
    "Play",
    "Played",
    "Player",
    "Resign",
    "Resigned",
    "Rules",
    "SaidGo",
    "Score",
    "Scorekeeper",
    "SeededPlayer",
    "Shown",
    "StarterTurned",
    "Suit",
    "ThreeForLast",
    "VariantName",
    "View",
    "WhoCounts",
    "Won",
    "WrittenDeal",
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
    "parse_deal",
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
    from cribscore import club as club
    from cribscore import report as report
    from cribscore import strategy as strategy
    from cribscore import svg as svg
else:

    def __getattr__(name: str) -> object:
        # `import cribscore` is enough for `cribscore.batch`, without paying for it up front.
        if name in ("arena", "batch", "bots", "club", "env", "report", "strategy", "svg"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
