"""Players that misbehave. They are in a module of their own, for workers to import."""

import os
import time

from cribscore.bots import RandomBot


class Raiser(RandomBot):
    def play(self, view):
        if view.count == 29:
            raise KeyError(view.hand)
        return super().play(view)


class Cheat(RandomBot):
    def play(self, view):
        return view.discards[0]


class Quitter(RandomBot):
    def play(self, view):
        os._exit(1)


class Slow(RandomBot):
    def discard(self, view):
        time.sleep(0.005)
        return super().discard(view)
