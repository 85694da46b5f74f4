"""The table of what works in each game, found by trying each thing."""

from collections.abc import Callable

from cribscore import CribbageError, Game, Rules, batch, bots, strategy

GAMES = {
    "Two players": Rules(),
    "Five-card": Rules(variant="five-card"),
    "Three players": Rules(players=3),
    "Four, partners": Rules(players=4),
    "Four, alone": Rules(players=4, partners=False),
    "Five players": Rules(players=5),
    "Six players": Rules(players=6),
    "Lowball": Rules(lowball=True),
}
_TRIALS: dict[str, Callable[[Game], object]] = {
    "Games, matches, records and duels": lambda game: Game.from_json(game.to_json()),
    "`RandomBot` and `GreedyBot`": lambda game: game.step(bots.GreedyBot()),
    "`CasualBot`, `QuickBot` and `ExpertBot`": lambda game: game.step(bots.QuickBot()),
    "Discard analysis, advice and chances": lambda game: strategy.advise(game.view(1)),
    "Reviews, and checks of a deal": strategy.review,
    "A whole game as text, and its check": lambda game: game.to_text(0),
    "`batch.Games` and the environment": lambda game: batch.observe(game.view(1)),
}


def what_works_where() -> str:
    rows = [["", *GAMES], ["---"] * (len(GAMES) + 1)]
    rows += [
        [name, *(_mark(trial, rules) for rules in GAMES.values())]
        for name, trial in _TRIALS.items()
    ]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return (
        "# What works where\n\n"
        "Each column is a kind of game. A *yes* holds for any target. A *no* is refused, with a\n"
        "message that says why.\n\n"
        f"{table}\n"
    )


def _mark(trial: Callable[[Game], object], rules: Rules) -> str:
    try:
        trial(Game(rules, dealer=0, seed=0))
    except CribbageError:
        return "no"
    return "yes"
