"""Duels between players, on duplicate deals and any number of cores."""

from cribscore.arena.duels import duel
from cribscore.arena.engines import Engine
from cribscore.arena.processes import on_stop_signals, usable_cores
from cribscore.arena.results import DuelResult, GameResult, PerDeal

__all__ = ["DuelResult", "Engine", "GameResult", "PerDeal", "duel"]
