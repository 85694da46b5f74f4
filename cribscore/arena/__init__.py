"""Duels between players, on duplicate deals and any number of cores."""

from cribscore.arena.duels import duel
from cribscore.arena.engines import Engine
from cribscore.arena.programs import on_stop_signals
from cribscore.arena.results import DuelResult, GameResult, PerDeal
from cribscore.arena.workers import usable_cores

__all__ = ["DuelResult", "Engine", "GameResult", "PerDeal", "duel"]
