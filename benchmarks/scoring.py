"""Scoring, with validation on, against `cribbage-scorer` on the same random hands."""

import os
import random
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from cribbage_scorer import cribbage_scorer as peer

from benchmarks.timing import Figure, duration, fastest
from cribscore import DECK, Card, batch, explain_hand, score_hand, score_play

SAMPLE = 20_000
BUILD = """
import time
start = time.perf_counter()
import numpy
imported = time.perf_counter()
import cribscore
ready = time.perf_counter()
cribscore.score_hand("5H 5D 5C JS", "5S")
print(imported - start, time.perf_counter() - ready)
"""


def for_peer(card: Card) -> tuple[int, str]:
    return card.rank, str(card)[1]


def calls(function: Callable[..., object], arguments: Sequence[Any]) -> Callable[[], None]:
    def work() -> None:
        for first, second in arguments:
            function(first, second)

    return work


def random_hands() -> list[tuple[list[Card], Card]]:
    rng = random.Random(0)
    return [(cards[:4], cards[4]) for cards in (rng.sample(DECK, 5) for _ in range(SAMPLE))]


def peer_shows() -> Callable[[], None]:
    """The peer scoring `SAMPLE` hands."""
    hands = [(for_peer(starter), list(map(for_peer, hand))) for hand, starter in random_hands()]
    return calls(peer.show_calc_score, hands)


def speedup(work: str, ours: float, theirs: float, at_least: float | None) -> Figure:
    detail = f"{duration(ours)} against {duration(theirs)}"
    return Figure(f"{work}, times the peer", theirs / ours, detail, at_least)


def one_at_a_time() -> Iterator[Figure]:
    hands = random_hands()
    texts = [(" ".join(map(str, hand)), str(starter)) for hand, starter in hands]
    theirs, on_cards, on_text, explained = (
        seconds / SAMPLE
        for seconds in fastest(
            peer_shows(),
            calls(score_hand, hands),
            calls(score_hand, texts),
            calls(explain_hand, hands),
        )
    )
    yield speedup("score_hand on Cards", on_cards, theirs, 40)
    yield speedup("score_hand on text", on_text, theirs, 20)
    yield speedup("explain_hand on Cards", explained, theirs, 1)

    rng = random.Random(1)
    drawn = (rng.sample(DECK, rng.randint(1, 6)) for _ in range(2 * SAMPLE))
    piles = [pile for pile in drawn if sum(card.value for card in pile) <= 31]
    theirs, ours = fastest(
        calls(peer.play_score_ongoing, [(list(map(for_peer, pile)), False) for pile in piles]),
        calls(score_play, [(pile[:-1], pile[-1]) for pile in piles]),
    )
    yield speedup("score_play on Cards", ours / len(piles), theirs / len(piles), 2)


def in_batch() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    table = batch.hand_table().ravel()
    cells = rng.integers(table.size, size=11_000_000)
    cells = cells[table[cells] >= 0][:10_000_000]
    hands = rng.permuted(batch.all_hands()[cells // 52], axis=1).astype(np.int64)
    starters = cells % 52
    narrow = batch.card_ids(hands), batch.card_ids(starters)
    theirs, bare, *by_type = fastest(
        peer_shows(),
        lambda: table.take(cells),
        lambda: batch.score_hands(*narrow),
        lambda: batch.score_hands(hands, starters),
    )
    theirs /= SAMPLE
    for name, ours in zip(("int8", "int64"), by_type, strict=True):
        yield speedup(f"score_hands, 10 million as {name} ids", ours / len(cells), theirs, 1000)
        detail = f"take: {duration(bare / len(cells))}"
        yield Figure("  its time over a bare random take", ours / bare, detail, at_most=3)
    tracemalloc.start()
    points = batch.score_hands(hands, starters)
    extra = tracemalloc.get_traced_memory()[1] - points.nbytes
    tracemalloc.stop()
    yield Figure("  its working memory, MB", extra / 1e6, at_most=50)

    rows = 1_000_000
    names = np.array([str(card) for card in DECK])
    columns = {name: names[hands[:rows, place]].tolist() for place, name in enumerate("abcd")}
    columns["starter"] = names[starters[:rows]].tolist()
    for library in (pd, pl):
        frame = library.DataFrame(columns)
        (ours,) = fastest(
            lambda frame=frame: batch.score_hands(frame[list("abcd")], frame["starter"]), rounds=3
        )
        yield speedup(
            f"score_hands, a million text rows, {library.__name__}", ours / rows, theirs, 30
        )


def building() -> Iterator[Figure]:
    # Without cached bytecode, importing numpy takes three times as long and flatters the ratio.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", BUILD]
    runs = [subprocess.check_output(command, env=environment).split() for _ in range(7)]
    imported, built = np.array(runs, dtype=float).min(axis=0)
    detail = f"{duration(built)} against {duration(imported)}"
    yield Figure("Building both tables, over import numpy", built / imported, detail, at_most=1.5)


def run() -> Iterator[Figure]:
    yield from one_at_a_time()
    yield from in_batch()
    yield from building()
