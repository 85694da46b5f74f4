"""Makes every generated file of the site: `python -m docs.figures`."""

from pathlib import Path

from cribscore import Game, analyze_discards, average_crib, bots, strategy, svg
from cribscore.cards.words import RANK_LETTERS
from cribscore.report import markup, pages
from cribscore.svg.picture import chart, element, label

DOCS = Path(__file__).parent
_STEP, _CELL, _LEFT, _TOP = 3, 11, 62, 48
# From a sure loss to a sure win, in tenths.
_SHADES = (
    *("#8c3b06", "#b85a0c", "#de8420", "#f2b264", "#fbdcb4"),
    *("#cfe3f3", "#94c2e6", "#559bd4", "#2a70b5", "#164a85"),
)


def heat_map() -> str:
    side = 120 // _STEP * _CELL
    bottom = _TOP + side
    parts = [label("The dealer's chance of winning, before the deal", _LEFT, 30, size=16)]
    for dealer in range(0, 120, _STEP):
        for pone in range(0, 120, _STEP):
            chance = strategy.win_probability(dealer + 1, pone + 1, own_crib=True)
            x, y = _LEFT + dealer // _STEP * _CELL, bottom - (pone // _STEP + 1) * _CELL
            shade = _SHADES[min(int(chance * 10), 9)]
            parts.append(element("path", d=f"M{x} {y}h{_CELL}v{_CELL}H{x}z", fill=shade))
    parts = [element("g", "".join(parts), shape_rendering="crispEdges")]
    for score in range(0, 121, 15):
        along = score // _STEP * _CELL
        parts.append(label(str(score), _LEFT + along, bottom + 17, "middle", faint=True))
        parts.append(label(str(score), _LEFT - 6, bottom - along + 4, "end", faint=True))
    parts.append(label("The dealer's score", _LEFT + side / 2, bottom + 38, "middle"))
    upright = f"translate(20 {_TOP + side / 2}) rotate(-90)"
    parts.append(element("g", label("The pone's score", 0, 0, "middle"), transform=upright))
    for tenth in range(11):
        x, y = _LEFT + side + 18, bottom - tenth * side / 10
        parts.append(label(f"{tenth * 10}%", x + 22, y + 4, faint=True))
        if tenth:
            shade = _SHADES[tenth - 1]
            parts.append(element("rect", x=x, y=y, width=16, height=side / 10, fill=shade))
    return chart(_LEFT + side + 88, bottom + 52, "The dealer's chance by both scores", parts)


def crib_tables() -> str:
    lines = [
        "# Average cribs",
        "",
        "The mean crib for each throw, when an expert throws the other two cards. These are the",
        "values of `average_crib`, from [the expert model](methods.md#the-expert-opponent).",
    ]
    for own_crib, title in ((True, "To your own crib"), (False, "To the opponent's crib")):
        lines += [
            "",
            f"## {title}",
            "",
            f"| | {' | '.join(RANK_LETTERS)} |",
            "|---" + "|--:" * 13 + "|",
        ]
        for first in RANK_LETTERS:
            means = (average_crib([first, second], own_crib=own_crib) for second in RANK_LETTERS)
            lines.append(f"| **{first}** | {' | '.join(f'{mean:.2f}' for mean in means)} |")
    return "\n".join(lines) + "\n"


def generate() -> dict[str, str]:
    sample = Game.from_json((DOCS / "sample-game.json").read_bytes())
    midway, bot = Game(seed=2), bots.GreedyBot()
    while max(midway.scores) < 85:
        midway.step(bot)
    return {
        "images/board.svg": svg.board(midway),
        "images/cards.svg": svg.cards("5H 5D 5C JS"),
        "images/discards.svg": svg.discards(analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)),
        "images/winning.svg": heat_map(),
        "crib-tables.md": crib_tables(),
        "sample-review.html": markup.page(
            "Review of sample-game.json", pages.review_html(sample, strategy.review(sample))
        ),
    }


if __name__ == "__main__":
    for name, content in generate().items():
        (DOCS / name).write_text(content, encoding="utf-8")
