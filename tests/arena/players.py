"""Players that misbehave. They are in a module of their own, for workers to import."""

import os
import threading
import time

from cribscore.bots import RandomBot
from cribscore.data import lazy_table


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


class Exiter(RandomBot):
    def play(self, view):
        raise SystemExit(0)


class Exhausted(RandomBot):
    def play(self, view):
        return next(iter(()))


class TableUser(RandomBot):
    def play(self, view):
        slow_table()
        return super().play(view)


BUILDING, MAY_FINISH = threading.Event(), threading.Event()


@lazy_table
def slow_table():
    if threading.current_thread().name == "builder":
        BUILDING.set()
        MAY_FINISH.wait(60)


class First:
    def discard(self, view):
        return view.hand[: view.rules.cards_discarded]

    def play(self, view):
        return view.legal[0]
