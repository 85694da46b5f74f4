"""Duels between players, on duplicate deals and any number of cores."""

from cribscore.arena.duels import duel
from cribscore.arena.results import DuelResult, PerDeal

__all__ = ["DuelResult", "PerDeal", "duel"]
