"""The app on the site: what it downloads, and its speed beside the same answers in this process.

It needs Chromium, and the runtime that `python -m docs.tools.site` fetches.
"""

import gzip
import json
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Figure, duration, fastest
from cribscore import DECK, bots, play_game
from cribscore.web.api import answer
from docs.tools import bundle
from tests.browser import PHONE, launched, running, static_host

# The best time for each request, and the longest that the page's own thread was held up meanwhile.
_TIMED = """async (requests) => {
  const { ask } = await import("./engine.js");
  let last = performance.now(), pause = 0;
  const timer = setInterval(() => {
    pause = Math.max(pause, performance.now() - last);
    last = performance.now();
  }, 5);
  const times = [];
  for (const { ask: question, ...fields } of requests) {
    let best = Infinity;
    for (let round = 0; round < 4; round++) {
      const start = performance.now();
      await ask(question, fields);
      best = Math.min(best, performance.now() - start);
    }
    times.push(best / 1000);
  }
  clearInterval(timer);
  return [times, pause];
}"""


def _requests() -> dict[str, list[dict[str, object]]]:
    rng = random.Random(0)
    hands = [" ".join(map(str, rng.sample(DECK, 6))) for _ in range(10)]
    deal = {"kept": "6 7 9 J", "thrown": "3 Q", "cut": "6", "played": "9 9 J 9 6 8 7 7"}
    record = play_game([bots.GreedyBot()] * 2, seed=1).to_json()
    mistakes = {"throw": "fed their crib", "peg": "offered a reply", "count": "missed runs"}
    answers = [
        {"kind": kind, "seed": f"hand-{number}", "answer": "5H", "mistake": mistake, "lost": 1}
        for kind, mistake in mistakes.items()
        for number in range(300)
    ]
    return {
        "A discard analysis": [{"ask": "discard", "cards": hand} for hand in hands],
        "A check": [{"ask": "check", **deal}],
        "The coach, on 900 answers": [{"ask": "advice", "answers": answers}],
        "A review": [{"ask": "review", "record": record}],
    }


def run() -> Iterator[Figure]:
    bundle.fetch_runtime()
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        bundle.write_app(Path(folder))
        host, page = static_host(folder), browser.new_page(viewport=PHONE)
        with running(host) as address:
            start = time.perf_counter()
            page.goto(f"{address}#/throw?cards=5H-5D-6C-7S-JH-KD")
            page.get_by_text("Every throw").wait_for(timeout=120_000)
            detail = f"answered in {duration(time.perf_counter() - start)}"
            files = [Path(folder, path.lstrip("/") or "index.html") for path in host.asked]
            size = sum(len(gzip.compress(file.read_bytes())) for file in files)
            yield Figure("The first discard analysis, MB gzipped", size / 1e6, detail, at_most=14)

            pauses = []
            for name, requests in _requests().items():
                times, pause = page.evaluate(_TIMED, requests)
                pauses.append(pause)
                texts = list(map(json.dumps, requests))
                native = sum(fastest(*(lambda text=text: answer(text) for text in texts), rounds=4))
                detail = (
                    f"{duration(sum(times) / len(times))} against {duration(native / len(times))}"
                )
                yield Figure(
                    f"{name}, over its native time", sum(times) / native, detail, at_most=5
                )
            yield Figure("The page's longest pause meanwhile, ms", max(pauses), at_most=100)
