"""Prints the project's figures: `python -m benchmarks [GROUP ...]`."""

import argparse
import platform

from benchmarks import (
    advice,
    app,
    bulk,
    claims,
    club,
    finishes,
    games,
    opponents,
    other_games,
    positions,
    rates,
    scoring,
    strength,
)

SPEED = {
    "scoring": scoring.run,
    "bulk": bulk.run,
    "games": games.run,
    "advice": advice.run,
    "club": club.run,
}
LONG = {
    "app": app.run,
    "expert": strength.expert,
    "bots": strength.other_bots,
    "self-play": strength.self_play,
    "lopsided": strength.lopsided,
    "luck": strength.luck,
    "both-seats": finishes.both_seats,
    "edges": positions.edges,
    "ordinary-hands": positions.ordinary_hands,
    "skunk-line": positions.skunk_line,
    "opponents": opponents.run,
    "others-strength": other_games.strength,
    "others-honesty": other_games.honesty,
    "others-costs": other_games.costs,
    "rates": rates.run,
    "solutions": finishes.outside_solutions,
    "pegging": claims.pegging_gain,
    "skunks": claims.match_point_gain,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument(
        "groups",
        nargs="*",
        help=f"any of {', '.join(SPEED)} (the default), and the long runs {', '.join(LONG)}",
    )
    known = SPEED | LONG
    groups = parser.parse_args().groups or SPEED
    for name in groups:
        if name not in known:
            parser.error(f"there is no group {name!r}")
    print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
    all_met = True
    for name in groups:
        for figure in known[name]():
            print(figure, flush=True)
            all_met &= figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
