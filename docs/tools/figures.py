"""Makes every generated file of the site: `python -m docs.tools.figures`."""

from contextlib import chdir
from pathlib import Path
from typing import Any

import numpy as np

from cribscore import Game, analyze_discards, bots, report, strategy, svg
from cribscore.cards import RANK_LETTERS
from cribscore.discard import EXPERT, expert_model
from cribscore.game.rules import Rules
from cribscore.report import faces
from cribscore.scoring.ranks import joined_index
from cribscore.strategy.tables.finishes import SOLVED
from cribscore.svg.picture import BLUE, GREEN, ORANGE, RED, chart, element, grid_line, label
from docs.tools import reference
from docs.tools.guide_pictures import guide_pictures
from docs.tools.schema import schema_text
from docs.tools.support import what_works_where

DOCS = Path(__file__).parents[1]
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
    parts += _axis_names("The dealer's score", "The pone's score", side, side)
    for tenth in range(11):
        x, y = _LEFT + side + 18, bottom - tenth * side // 10
        parts.append(label(f"{tenth * 10}%", x + 22, y + 4, faint=True))
        if tenth:
            shade = _SHADES[tenth - 1]
            parts.append(element("rect", x=x, y=y, width=16, height=side / 10, fill=shade))
    return chart(_LEFT + side + 88, bottom + 52, "The dealer's chance by both scores", parts)


def finishes_map() -> str:
    solved, cell = SOLVED, 28
    pones, dealers = (max(needs) for needs in zip(*solved, strict=True))
    bottom = _TOP + pones * cell
    parts = [label("The dealer's chance in each solved finish, in %", _LEFT, 30, size=16)]
    for pone, dealer in sorted(solved):
        chance = strategy.win_probability(121 - dealer, 121 - pone, own_crib=True)
        tenth, x, y = min(int(chance * 10), 9), _LEFT + (dealer - 1) * cell, bottom - pone * cell
        ink = "#fff" if tenth in (0, 1, 8, 9) else "#000"
        parts.append(
            element("rect", x=x, y=y, width=cell - 1, height=cell - 1, fill=_SHADES[tenth])
        )
        place = {"x": x + cell / 2, "y": y + cell / 2 + 4, "text_anchor": "middle"}
        parts.append(element("text", f"{100 * chance:.0f}", fill=ink, font_size=12, **place))
    for needs in range(1, dealers + 1):
        parts.append(
            label(str(needs), _LEFT + (needs - 0.5) * cell, bottom + 17, "middle", faint=True)
        )
    for needs in range(1, pones + 1):
        parts.append(
            label(str(needs), _LEFT - 6, bottom - (needs - 0.5) * cell + 4, "end", faint=True)
        )
    parts += _axis_names("The dealer needs", "The pone needs", dealers * cell, pones * cell)
    return chart(_LEFT + dealers * cell + 24, bottom + 52, "The solved finishes", parts)


def nets_chart() -> str:
    """From the script of "Studies"."""
    found = results_of("studies.md", "List every deal")
    lowest, highest, step, per_percent = -6, 26, 15, 12
    width, height = (highest - lowest + 1) * step, 20 * per_percent
    bottom = _TOP + height
    parts = [label("What the best throw nets, over every deal", _LEFT, 30, size=16)]
    for share in range(0, 21, 5):
        y = bottom - share * per_percent
        parts.append(element("path", d=f"M{_LEFT} {y}h{width}", stroke="#8884"))
        parts.append(label(f"{share}%", _LEFT - 6, y + 4, "end", faint=True))
    for place, (seat, shade) in enumerate((("pone", _SHADES[2]), ("dealer", _SHADES[8]))):
        points = np.clip(np.floor(found["best"][seat]["net"] + 0.5), lowest, highest).astype(int)
        shares = 100 * np.bincount(points - lowest, found["weights"]) / found["weights"].sum()
        for column, share in enumerate(shares):
            x, tall = _LEFT + column * step + 6 * place + 1.5, round(share * per_percent)
            parts.append(element("rect", x=x, y=bottom - tall, width=6, height=tall, fill=shade))
        x, y = _LEFT + width - 80, _TOP + 16 + 22 * place
        parts.append(element("rect", x=x, y=y, width=12, height=12, fill=shade))
        parts.append(label(seat.title(), x + 18, y + 11))
    for net in range(-5, highest, 5):
        parts.append(
            label(str(net), _LEFT + (net - lowest + 0.5) * step, bottom + 17, "middle", faint=True)
        )
    parts += _axis_names("Net points, to the nearest point", "Share of deals", width, height)
    return chart(_LEFT + width + 20, bottom + 52, "The net points of every deal", parts)


def leaks_chart() -> str:
    leaks = results_of("recipes.md", "Find each player's leaks")["leaks"]
    parts_of_loss = {"hand": BLUE, "crib": ORANGE, "pegging": GREEN}
    per_point, bar, group = 200, 18, 76
    width, height = 2 * per_point, group * len(leaks)
    zero, bottom = _LEFT + per_point, _TOP + height
    parts = [label("Where each player's throws lose points", _LEFT, 30, size=16)]
    for points in (-1, -0.5, 0, 0.5, 1):
        x = zero + points * per_point
        parts.append(grid_line(x, _TOP, x, bottom))
        parts.append(label(f"{points:g}", x, bottom + 17, "middle", faint=True))
    for row, (name, losses) in enumerate(leaks.iterrows()):
        parts.append(label(name, _LEFT - 10, _TOP + (row + 0.5) * group + 4, "end"))
        for place, (part, shade) in enumerate(parts_of_loss.items()):
            length = round(losses[f"{part}_loss"] * per_point)
            x, y = zero + min(length, 0), _TOP + row * group + 12 + place * bar
            parts.append(element("rect", x=x, y=y, width=abs(length), height=bar - 2, fill=shade))
    parts += _key(
        {part.title(): shade for part, shade in parts_of_loss.items()}, _LEFT + width + 16
    )
    parts.append(
        label("Mean points lost by a throw; below 0 is a gain", zero, bottom + 38, "middle")
    )
    return chart(_LEFT + width + 110, bottom + 52, "Each player's mean loss, by part", parts)


def throws_map() -> str:
    throws, cell = results_of("recipes.md", "See a throw change across the board")["chart"], 17
    side = len(throws) * cell
    bottom, names = _TOP + side, throws.stack().value_counts().index
    colours = (BLUE, ORANGE, GREEN, RED, "#8a63c9", "#8b929b")
    shades = dict(zip(names, colours[: len(names)], strict=True))
    parts = [label(faces("The pone's best throw from 2C 4D 7H 8S JH QD"), _LEFT, 30, size=16)]
    for (row, column), throw in np.ndenumerate(throws.to_numpy()):
        x, y = _LEFT + column * cell, bottom - (row + 1) * cell
        parts.append(element("path", d=f"M{x} {y}h{cell - 1}v{cell - 1}H{x}z", fill=shades[throw]))
    for place, score in list(enumerate(throws.index))[::3]:
        along = (place + 0.5) * cell
        parts.append(label(str(score), _LEFT + along, bottom + 17, "middle", faint=True))
        parts.append(label(str(score), _LEFT - 6, bottom - along + 4, "end", faint=True))
    parts += _axis_names("Your score", "The dealer's score", side, side)
    parts += _key({faces(throw): shade for throw, shade in shades.items()}, _LEFT + side + 16)
    return chart(_LEFT + side + 100, bottom + 52, "The best throw at each score", parts)


def results_of(page: str, heading: str) -> dict[str, Any]:
    """The variables of the first whole script under a heading."""
    section = (DOCS / page).read_text("utf-8").split(f"## {heading}\n")[1]
    found: dict[str, Any] = {}
    with chdir(DOCS):
        exec(section.split("```python\n")[1].split("```")[0], found)
    return found


def _key(shades: dict[str, str], x: int) -> list[str]:
    parts = []
    for place, (name, shade) in enumerate(shades.items()):
        y = _TOP + 4 + 22 * place
        parts += [
            element("rect", x=x, y=y, width=12, height=12, fill=shade),
            label(name, x + 18, y + 11),
        ]
    return parts


def _axis_names(across: str, up: str, width: int, height: int) -> list[str]:
    upright = f"translate(20 {_TOP + height / 2}) rotate(-90)"
    return [
        label(across, _LEFT + width / 2, _TOP + height + 38, "middle"),
        element("g", label(up, 0, 0, "middle"), transform=upright),
    ]


def crib_tables() -> str:
    lines = [
        "# Average cribs",
        "",
        "These tables give the average crib for each pair of ranks that you might throw, when",
        "[an expert](methods.md#the-expert-opponent) throws the other two cards. The deeper the",
        "shade, the bigger the crib. In Python, the first two come from `average_crib`.",
    ]
    five_card = expert_model(Rules(variant="five-card")).average_cribs
    for game, cribs in (("", EXPERT.average_cribs), (", in five-card", five_card)):
        for place, title in ((1, "To your own crib"), (0, "To the opponent's crib")):
            by_first = dict(zip(RANK_LETTERS, cribs[place, joined_index(1, 1)], strict=True))
            lines += _crib_table(title + game, by_first)
    three, four = (expert_model(Rules(players=n)).average_cribs for n in (3, 4))
    one_card = {
        "3: yours": three[2],
        "3: theirs": three[0],
        "4: yours": four[3],
        "4: theirs": four[0],
    }
    lines += _crib_table("Three and four players", one_card)
    lines += ["", "Each row is for a number of players, and whose crib it is. You throw one card."]
    return "\n".join(lines) + "\n"


def _crib_table(title: str, rows: dict[str, np.ndarray]) -> list[str]:
    lines = ["", f"## {title}", "", '<div class="cribs" tabindex="0"><table class="shaded">']
    lines.append(f"<tr><th></th>{''.join(f'<th>{rank}</th>' for rank in RANK_LETTERS)}</tr>")
    for name, means in rows.items():
        cells = "".join(f'<td style="--crib:{mean:.1f}">{mean:.2f}</td>' for mean in means)
        lines.append(f"<tr><th>{name}</th>{cells}</tr>")
    return [*lines, "</table></div>"]


def generate() -> dict[str, str]:
    sample = Game.from_json((DOCS / "sample-game.json").read_bytes())
    midway, bot = Game(seed=2), bots.GreedyBot()
    while max(midway.scores) < 85:
        midway.step(bot)
    return {
        "images/board.svg": svg.board(midway, names=["Ann", "Bob"]),
        "images/cards.svg": svg.cards("5H 5D 5C JS"),
        "images/discards.svg": svg.discards(analyze_discards("5H 5D 6C 7S JH KD", own_crib=True)),
        "images/winning.svg": heat_map(),
        "images/finishes.svg": finishes_map(),
        "images/nets.svg": nets_chart(),
        "images/leaks.svg": leaks_chart(),
        "images/throws.svg": throws_map(),
        **guide_pictures(),
        "api/index.md": reference.index(),
        "what-works-where.md": what_works_where(),
        "schema.json": schema_text(),
        "crib-tables.md": crib_tables(),
        "sample-review.html": report.html(strategy.review(sample)),
    }


if __name__ == "__main__":
    for name, content in generate().items():
        (DOCS / name).write_text(content, encoding="utf-8")
