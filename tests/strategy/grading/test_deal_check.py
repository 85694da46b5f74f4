import json
import re

import numpy as np
import pytest

from cribscore import CribbageError, Phase, Played, Rules, Won, batch, bots, play_game, strategy
from cribscore.strategy import check_deal
from cribscore.strategy.advice import explain_choice
from tests.helpers import positions

EXAMPLE = {"cards": "6-7-9-J-3-Q", "own_crib": False, "discards": "3-Q", "starter": "6"}


def remembered(game, deal, seat, write=str):
    was_cut = any(hasattr(event, "card") for event in deal.events)
    return {
        "cards": [write(card) for card in deal.dealt[seat]],
        "own_crib": deal.dealer == seat,
        "discards": [write(card) for card in deal.discards[seat]],
        "starter": write(deal.starter) if was_cut else None,
        "played": [write(event.card) for event in deal.events if isinstance(event, Played)],
        "my_score": deal.opening_scores[seat],
        "their_score": deal.opening_scores[1 - seat],
        "target": game.rules.target,
    }


@pytest.mark.parametrize("seed", range(8))
def test_a_check_gives_the_losses_of_a_review_and_bare_ranks_the_same_pegging(seed):
    players = [bots.RandomBot(seed), bots.ExpertBot() if seed % 2 else bots.RandomBot(9)]
    game = play_game(players, Rules(match_scoring="plain", target=[61, 25][seed // 4]), seed=seed)
    review = strategy.review(game)
    for number, deal in enumerate(game.deals):
        row = deal.to_dict()
        for seat in (0, 1):
            check = check_deal(**remembered(game, deal, seat))
            expected = [d for d in review.decisions if (d.deal, d.view.seat) == (number, seat)]
            assert [(d.loss, d.chosen) for d in check.decisions] == [
                (d.loss, d.chosen) for d in expected
            ]
            if deal is not game.deals[-1]:
                assert check.pegged == (row[f"pegging_{seat}"], row[f"pegging_{1 - seat}"])
                assert check.hands == (row[f"hand_{seat}"], row[f"hand_{1 - seat}"])
            try:
                bare = check_deal(**remembered(game, deal, seat, lambda card: str(card)[0]))
            except CribbageError as error:
                assert "ambiguous" in str(error)  # noqa: PT017
            else:
                assert bare.pegged == check.pegged


def test_a_later_card_never_changes_an_earlier_grade():
    play = ["9", "9C", "J", "9H", "6", "8D", "7", "7C"]
    whole = check_deal(**EXAMPLE | {"starter": "6H"}, played=play).to_dict()["decisions"]
    for length in range(8):
        part = check_deal(**EXAMPLE | {"starter": "6H"}, played=play[:length]).to_dict()[
            "decisions"
        ]
        assert part == whole[: len(part)]


def test_a_go_is_told_only_once_it_is_known():
    assert check_deal(**EXAMPLE, played="9 9 J").pegged == (0, 2)
    assert check_deal(**EXAMPLE, played="9 9 J (28)").pegged == (0, 2)
    assert check_deal(**EXAMPLE, played="9 9 J (28-1)").pegged == (1, 2)


def test_a_game_that_ends_in_the_middle():
    check = check_deal(**EXAMPLE, played="9 9", my_score=118, their_score=119)
    assert (check.events[-1], check.hands) == (Won(1), (6, None))
    assert not re.search(r'"[2-9ATJQK][CDHS]"', json.dumps(check.to_dict()))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"played": "K"}, "card 1 .*not yours"),
        ({"played": "9 9 (18-3)"}, "card 2 .*brings 2, not 3"),
        ({"played": "9 9 J 9 9"}, "card 5 "),
        ({"played": "9 9 J", "their_score": 119}, "card 3 .*game was over"),
        ({"discards": "3-K"}, "has no K to throw"),
        (
            {"cards": "A-K-9-J-3-Q", "played": "K K J A 9"},
            "you A, they 9.* or .*they A, you 9.*suits",
        ),
    ],
)
def test_an_impossible_or_ambiguous_deal_is_refused(change, reason):
    with pytest.raises(CribbageError, match=reason):
        check_deal(**EXAMPLE | change)


def test_the_chances_of_replies_match_simulation():
    """The pone leads, and a QuickBot answers from whatever it kept."""
    game = next(positions(4, dealer=1))
    thrown = bots.QuickBot().discard(game.view(0))
    game.discard(thrown)
    games = batch.Games.sample(game.view(0), 40_000, seed=1)
    for _ in range(2):
        games.step(games.suggest())
    starters = games.observe(0)[:, 104:156].argmax(axis=1)
    game.step(bots.QuickBot())
    view = game.view(0)
    assert view.phase is Phase.PLAY
    choice = strategy.advise(view)[0]
    games.step(np.full(len(games), choice.cards[0].id))
    answers = games.suggest()[starters // 4 == view.starter.rank - 1] // 4 + 1
    for reply in choice.replies:
        assert (answers == reply.rank).mean() == pytest.approx(reply.chance, abs=0.025)
    assert sum(reply.chance for reply in choice.replies) == pytest.approx(1)


def test_reasons_come_from_the_figures():
    late = strategy.advise_discard("A-3-6-J-Q-K", own_crib=True, my_score=118, their_score=117)
    most_points = max(late, key=lambda choice: choice.points)
    words = explain_choice(most_points, late[0])
    assert words == explain_choice(late[0], most_points)
    assert f"{late[0].win:.1%} against {most_points.win:.1%}" in words
    assert "there by pegging" in words

    twins = strategy.advise_play("5H 5D 9C KS", "", own_crib=False, starter="2C")
    fives = [choice for choice in twins if choice.cards[0].rank == 5]
    assert "toss-up" in explain_choice(*fives)
    danger = sum(reply.chance for reply in fives[0].replies if reply.points)
    assert f"scores {danger:.0%} of the time" in explain_choice(twins[0], fives[0])
    with pytest.raises(CribbageError, match="cannot be compared"):
        explain_choice(late[0], twins[0])


def test_the_play_settles_which_of_two_queens_was_thrown():
    check = check_deal("QH QD 3H 4H 6H 9C (Q 9) play QH", own_crib=False)
    assert sorted(map(str, check.decisions[0].chosen.cards)) == ["9C", "QD"]
