"""Checks players' cards against each other, so that a game on two cards counts once."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from cribscore.cli.sheets.rounds import Occasion
from cribscore.club import Result, Table
from cribscore.errors import CribbageError, quote


class CardLine(NamedTuple):
    player: str  # Whose card it is. The result is from their side.
    opponent: str
    occasion: Occasion
    result: Result
    sheet: str
    line: int


def games_on(lines: list[CardLine], table: Table) -> list[CardLine]:
    """One line for each game. Cards that disagree are refused."""
    games: list[CardLine] = []
    lone: defaultdict[tuple[str, str, Occasion, Result], list[CardLine]] = defaultdict(list)
    for line in lines:
        if same := lone.get((line.opponent, line.player, line.occasion, _mirrored(line.result))):
            same.pop()
        else:
            lone[line[:4]].append(line)
            games.append(line)
    # Two lone lines, one on each player's card, may be one game that was written wrongly. They
    # are taken for that if they share a round or a result, or if other games are on both cards.
    are_whole_cards = len(games) < len(lines)
    seen: dict[tuple[object, ...], CardLine] = {}
    for line in (line for alike in lone.values() for line in alike):
        own, theirs = (line.player, line.opponent), (line.opponent, line.player)
        other = seen.get((*theirs, line.occasion)) or seen.get((*theirs, _mirrored(line.result)))
        if other := other or (seen.get(theirs) if are_whole_cards else None):
            raise _disagreement(other, line, table)
        seen |= {own: line, (*own, line.occasion): line, (*own, line.result): line}
    return games


@cache
def _mirrored(result: Result) -> Result:
    """As the opponent's card has it."""
    return result._replace(winner=1 - result.winner)


def _disagreement(first: CardLine, second: CardLine, table: Table) -> CribbageError:
    def claim(line: CardLine) -> str:
        how = f"{'lost' if line.result.winner else 'won'} by {line.result.margin}"
        return f"{quote(table.names[line.player])} {how} ({line.sheet}, line {line.line})"

    where = "" if first.occasion == second.occasion else ", in another round"
    return CribbageError(
        f"two cards disagree: {claim(first)}, but {claim(second)}{where}. Correct one of them. "
        "If each row is a game of its own, head the columns player 1, score 1, player 2 and score 2"
    )
