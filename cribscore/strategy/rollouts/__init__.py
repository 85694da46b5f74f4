"""Moves for many games at once, on arrays."""

from cribscore.strategy.rollouts.quick import QUICK, or_winning_slots, quick_slots, quick_throws
