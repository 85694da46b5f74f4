"""Grades a whole game that was played with real cards, from one player's score sheet."""

from dataclasses import dataclass, field, replace
from typing import Any

from cribscore.cards import (
    read_play,
    score_text,
)
from cribscore.errors import CribbageError
from cribscore.game import (
    Rules,
    SheetDeal,
    at_line,
    left_of,
    read_sheet,
    score_in,
    variant_of,
)
from cribscore.strategy.advice import Hints
from cribscore.strategy.grading.counting import (
    KnownScores,
    ScorePair,
    Step,
    count_up,
    exactly,
    suits_shown,
)
from cribscore.strategy.grading.deal_check import (
    DealCheck,
    check_parsed,
    held_in,
    knowing,
)
from cribscore.strategy.grading.decisions import Decision
from cribscore.strategy.outcomes import chances_at, position_in_game, read_scores
from cribscore.text import counted

_NAMES = ("You", "They")


@dataclass(frozen=True, slots=True)
class GameCheck:
    """A written game, graded. Its writer is seat 0.

    Attributes:
        deals: Each deal's check.
        scores: The last scores, the writer's first.
        loss: The chance of winning that the writer gave up, in total.
        miscounts: The indexes of the deals after which the written score is not the cards' count.
        names: The writer's name, and the opponent's.
        notes: The text's other `key: value` lines, with each key in lower case.

    See Also:
        `check_game` makes one, and `report.text` and `report.html` show it.

    Examples:
        >>> strategy.check_game("date: 2 May\\n0-0* 6-7-9-J (3-Q)").notes
        {'date': '2 May'}
    """

    deals: tuple[DealCheck, ...]
    scores: tuple[int, ...]
    loss: float
    miscounts: tuple[int, ...]
    names: tuple[str, ...]
    notes: dict[str, str] = field(hash=False)
    _steps: tuple[Step, ...] = ()

    @property
    def rules(self) -> Rules:
        """The target and the variant that the text names.

        Examples:
            >>> strategy.check_game("target: 61\\n0-0* 6-7-9-J (3-Q)").rules.target
            61
        """
        return held_in(self.deals[0]).at.rules

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The writer's graded moves in every deal, in order.

        Examples:
            >>> len(strategy.check_game("0-0* 6-7-9-J (3-Q)").decisions)
            1
        """
        return tuple(decision for deal in self.deals for decision in deal.decisions)

    def to_dict(self) -> dict[str, Any]:
        """The check as JSON data.

        Each deal also has its `"line"`, the `"scores"` before it, and what it `"counted"` to, if it
        was written whole. Scores are `"approximate"` if unknown suits could have changed them.

        Returns:
            A dict that `json.dumps` takes.

        Examples:
            >>> found = strategy.check_game("0-0* 6-7-9-J (3-Q)").to_dict()
            >>> found["scores"], found["approximate"], found["deals"][0]["line"]
            ([0, 0], False, 1)
        """
        deals = [
            {
                "line": step.line,
                **_standing_data(step.before),
                "counted": list(step.counted.scores) if step.counted.is_whole else None,
                **deal.to_dict(),
            }
            for deal, step in zip(self.deals, self._steps, strict=True)
        ]
        return {
            "names": list(self.names),
            "notes": dict(self.notes),
            **_standing_data(self._steps[-1].after),
            "loss": self.loss,
            "miscounts": list(self.miscounts),
            "deals": deals,
        }

    def __repr__(self) -> str:
        deals = counted(len(self.deals), "deal")
        return f"<GameCheck of {deals}: {score_text(self.scores)}, {self.loss:.1%} lost>"


def check_game(text: str) -> GameCheck:
    """Grade every move of a [written game](../records.md#a-game-as-text), and check its scores.

    Args:
        text: A two-player game, a deal to a line, as `Game.to_text` writes it.

    Returns:
        Each deal's check, the total loss and any miscounts.

    Raises:
        CribbageError: Naming the line, and the first card, mark or score that cannot be right.

    See Also:
        `check_deal` grades one deal, and `review` grades both players of a `Game`.

    Examples:
        >>> deal = "0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J 9 6 8 7 7 crib 2-3-Q-K"
        >>> strategy.check_game(deal).scores
        (14, 23)
    """
    sheet = read_sheet(text)
    rules, first = sheet.rules, sheet.deals[0]
    opening = score_in(first.parsed)
    if opening is None or opening.starred is None:
        with at_line(first.line):
            raise CribbageError("the first deal needs its score, with a star on the dealer's: 0-0*")
    writes_gos = any(card.gos for one in sheet.deals for card in read_play(one.parsed.played).cards)
    dealer, floor = opening.starred, opening.scores
    standing, checks, steps = exactly(floor), [], []
    for written in sheet.deals:
        with at_line(written.line):
            standing = _opening(written, dealer, standing, floor, rules)
            floor = standing.scores if score_in(written.parsed) else floor
            at = position_in_game(rules, 0, dealer, standing.scores)
            is_shown = (written.parsed.their_hand, written.parsed.crib) != (None, None)
            hints = Hints(writes_gos, is_over=is_shown and variant_of(rules).one_count)
            checks.append(check_parsed(written.parsed, at, hints))
            after = count_up(standing, checks[-1], rules)
        steps.append(Step(written.line, dealer, standing, after, after))
        standing, dealer = after, left_of(rules, dealer)
    if sheet.result:
        with at_line(sheet.result[0]):
            standing = _result(sheet.result[1], floor, rules)
    afters = [*(step.before for step in steps[1:]), standing]
    steps = [step._replace(after=after) for step, after in zip(steps, afters, strict=True)]
    checks = [
        _numbered(knowing(check, suits_shown(check, step, rules)), number)
        for number, (check, step) in enumerate(zip(checks, steps, strict=True))
    ]
    return GameCheck(
        deals=tuple(checks),
        scores=standing.scores,
        loss=sum(decision.loss for check in checks for decision in check.decisions),
        miscounts=tuple(number for number, step in enumerate(steps) if step.is_miscount),
        names=sheet.names or _NAMES,
        notes=sheet.notes,
        _steps=tuple(steps),
    )


def steps_of(check: GameCheck) -> tuple[Step, ...]:
    return check._steps


def chances_through(check: GameCheck) -> list[float]:
    """The writer's chance of winning before each deal, and after the last if that is known."""
    rules, last = check.rules, check._steps[-1]
    moments = [(step.dealer, step.before.scores) for step in check._steps]
    if last.after.is_whole:
        moments.append((left_of(rules, last.dealer), last.after.scores))
    return [
        float(scores[0] >= rules.target)
        if max(scores) >= rules.target
        else chances_at(position_in_game(rules, 0, dealer, scores)).win
        for dealer, scores in moments
    ]


def _opening(
    written: SheetDeal, dealer: int, carried: KnownScores, floor: ScorePair, rules: Rules
) -> KnownScores:
    """The scores before a deal. `floor` is the last that were written."""
    score, whose = score_in(written.parsed), ("yours", "theirs")[dealer]
    if score is None:
        if written.parsed.own_crib not in (None, dealer == 0):
            raise CribbageError(f"the deal alternates, so this crib is {whose}")
        if not carried.is_whole:
            raise CribbageError("this deal needs its score, since the one before is not all there")
        if max(carried.scores) >= rules.target:
            raise CribbageError(f"the game was over by then, at {score_text(carried.scores)}")
        return carried
    if score.starred not in (None, dealer):
        raise CribbageError(f"the star is on the wrong side: the deal alternates, and is {whose}")
    _require_forwards(score.scores, floor)
    return exactly(read_scores(rules, score.mine, score.theirs, dealer))


def _result(scores: ScorePair, floor: ScorePair, rules: Rules) -> KnownScores:
    _require_forwards(scores, floor)
    if min(scores) >= rules.target:
        raise CribbageError(f"only one player can reach the target of {rules.target}")
    return exactly(tuple(min(score, rules.target) for score in scores))


def _require_forwards(scores: ScorePair, floor: ScorePair) -> None:
    if any(score < before for score, before in zip(scores, floor, strict=True)):
        raise CribbageError(
            f"the score goes backwards, from {score_text(floor)} to {score_text(scores)}: "
            "yours always comes first"
        )


def _numbered(check: DealCheck, number: int) -> DealCheck:
    decisions = tuple(replace(decision, deal=number) for decision in check.decisions)
    return replace(check, decisions=decisions)


def _standing_data(standing: KnownScores) -> dict[str, Any]:
    return {"scores": list(standing.scores), "approximate": standing.is_approximate}
