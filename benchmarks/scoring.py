"""Scoring, with validation on, against `cribbage-scorer` on the same random hands."""

import os
import random
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from cribbage_scorer import cribbage_scorer as peer

from benchmarks.timing import Figure, duration, fastest
from cribscore import (
    DECK,
    Card,
    analyze_discards,
    batch,
    explain_hand,
    fifteens,
    flushes,
    nobs,
    runs,
    score_hand,
    score_play,
)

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


def spellings() -> dict[str, tuple[Callable[[Card], str], str]]:
    """How each card is written, and what parts the cards. The first is the plain one."""
    return {
        "5H 10D": (str, " "),
        "5h, 10d": (lambda card: card.symbol[:-1] + str(card)[1].lower(), ", "),
        "5H-TD": (str, "-"),
        "5HTD": (str, ""),
        "5♥ 10♦": (lambda card: card.symbol, " "),
        "5♥10♦": (lambda card: card.symbol, ""),
        "H5,DT": (lambda card: str(card)[::-1], ","),
        "5 10": (lambda card: card.symbol[:-1], " "),
        "5-10": (lambda card: card.symbol[:-1], "-"),
        "5T": (lambda card: str(card)[0], ""),
    }


def in_each_spelling(deals: Sequence[Sequence[Card]]) -> list[list[tuple[str, str]]]:
    """Each deal's last card, after its others as one text."""
    return [
        [(gap.join(map(spell, cards)), spell(last)) for *cards, last in deals]
        for spell, gap in spellings().values()
    ]


def as_typed() -> Iterator[Figure]:
    """Nothing remembers a text, so a later round is no quicker than the first."""
    deals = [[*hand, starter] for hand, starter in random_hands()]
    five_card = partial(score_hand, variant="five-card")
    theirs, *times = fastest(
        peer_shows(),
        *(calls(score_hand, typed) for typed in in_each_spelling(deals)),
        calls(five_card, in_each_spelling([deal[1:] for deal in deals])[0]),
        rounds=3,
    )
    for name, ours in zip([*spellings(), "five-card hands"], times, strict=True):
        yield speedup(f"score_hand on {name}", ours / SAMPLE, theirs / SAMPLE, 10)

    few = deals[: SAMPLE // 10]
    rng = random.Random(2)
    piles = [deal[1:] for deal in deals if sum(card.value for card in deal[1:]) <= 31][: len(few)]
    for name, function, sample in (
        ("score_play", score_play, piles),
        ("fifteens", lambda cards, _: fifteens(cards), few),
        ("runs", lambda cards, _: runs(cards), few),
        ("flushes", flushes, few),
        ("nobs", nobs, few),
        (
            "analyze_discards",
            lambda cards, _: analyze_discards(cards, own_crib=True),
            [rng.sample(DECK, 7) for _ in range(100)],
        ),
    ):
        times = fastest(*(calls(function, typed) for typed in in_each_spelling(sample)), rounds=3)
        slowest, spelling = max(zip(times, spellings(), strict=True))
        detail = f"{duration(slowest / len(sample))} on {spelling}"
        work = f"{name}, the slowest spelling over the plain one"
        yield Figure(work, slowest / times[0], detail, at_most=2)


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
    yield from as_typed()
    yield from in_batch()
    yield from building()
