import io
import json
import pickle
import re
from collections import Counter
from itertools import pairwise

import pytest

from cribscore import (
    DECK,
    Card,
    CribbageError,
    CutForDeal,
    Deal,
    Game,
    IllegalMoveError,
    Played,
    Rules,
    Shown,
    StarterTurned,
    Won,
    bots,
    parse_cards,
    play_game,
)
from tests import oracle
from tests.helpers import KIND_NAMES, KINDS, TWENTY_NINE, positions, texts


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_lowest_cut_deals_and_ties_cut_again(players):
    ties = 0
    for seed in range(200):
        game = Game(Rules(players=players), seed=seed)
        cuts = [event for event in game.events if isinstance(event, CutForDeal)]
        seats = list(range(players))
        while len(seats) > 1:
            round_of_cuts, cuts = cuts[: len(seats)], cuts[len(seats) :]
            assert [cut.seat for cut in round_of_cuts] == seats
            lowest = min(cut.card.rank for cut in round_of_cuts)
            seats = [cut.seat for cut in round_of_cuts if cut.card.rank == lowest]
            ties += len(seats) > 1
        assert (cuts, seats) == ([], [game.dealer])
    assert ties


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_dealers_left_leads_and_shows_first_and_the_deal_passes_left(players):
    game = play_game([bots.RandomBot(0)] * players, Rules(players=players), seed=0, dealer=0)
    starts = [i for i, event in enumerate(game.events) if isinstance(event, StarterTurned)]
    for number, (start, end) in enumerate(pairwise(starts)):
        turned, lead, *rest = game.events[start:end]
        order = [(number + 1 + step) % players for step in range(players)]
        shows = [event for event in rest if isinstance(event, Shown)]
        assert (turned.seat, lead.seat) == (order[-1], order[0])
        assert [(s.seat, s.crib) for s in shows] == [
            *((s, False) for s in order),
            (order[-1], True),
        ]
        for show in shows:
            assert show.score.points == oracle.show(texts(show.cards), str(turned.card), show.crib)


def test_his_heels_can_win():
    game = Game(dealer=0, scores=(120, 120), deals=[Deal(TWENTY_NINE.hands, "JC")])
    game.discard("AH 3S")
    assert game.discard("2C 9D")[-1] == Won(0)
    assert (game.winner, game.scores, game.phase, game.match_points) == (0, (121, 120), "over", 1)


def test_the_pone_counts_out_before_a_dealer_with_29():
    game = Game(dealer=0, scores=(105, 118), deals=[TWENTY_NINE])
    game.discard("AH 3S"), game.discard("2C 9D")
    while game.turn is not None:
        game.step(bots.GreedyBot())
    assert game.winner == 1
    assert [event.seat for event in game.events if isinstance(event, Shown)] == [1]


def test_a_winning_card_keeps_its_full_points_and_ends_the_play():
    game = Game(dealer=0, scores=(120, 0), deals=[TWENTY_NINE])
    game.discard("AH 3S"), game.discard("2C 9D"), game.play("KH")
    played, won = game.play("5H")
    assert (type(played), played.score.points, won, game.scores) == (
        Played,
        2,
        Won(0, skunk_level=2),
        (121, 0),
    )
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("QH")


def test_each_refusal_gives_its_reason():
    game = Game(dealer=0, deals=[TWENTY_NINE])
    for move, reason in [
        (lambda: game.undo(), "no move to undo"),
        (lambda: game.play("KH"), "until seat 1 has discarded"),
        (lambda: game.discard("AH"), "must discard 2 cards, not 1"),
        (lambda: game.discard("AH 5H"), "seat 1 does not hold 5H"),
        (lambda: game.discard("AH 3S", seat=2), "from 0 to 1"),
        (lambda: [game.discard("AH 3S"), game.discard("7D 8C", seat=1)], "already discarded"),
        (lambda: [game.discard("2C 9D"), game.play("5H", seat=0)], "seat 1's turn"),
        (lambda: game.play("AH"), "seat 1 does not hold AH"),
    ]:
        with pytest.raises(IllegalMoveError, match=reason):
            move()
    game = Game(dealer=0, deals=[TWENTY_NINE])
    game.discard("7D 8C"), game.discard("2C 9D"), game.play("KH"), game.play("JS")
    game.play("AH"), game.play("5H")
    with pytest.raises(IllegalMoveError, match="QH would take the count from 26 to 36"):
        game.play("QH")


def test_a_cheating_player_is_named_with_its_move():
    class Cheat(bots.RandomBot):
        def discard(self, view):
            return "5H 5D"

    with pytest.raises(IllegalMoveError, match=r"seat 1 \(Cheat\) tried to discard '5H 5D'"):
        play_game([bots.RandomBot(), Cheat()], dealer=0, deals=[TWENTY_NINE])


def test_views_and_events_are_json_and_sentences():
    for game in positions(1, players=3):
        data = game.view(0).to_dict()
    assert json.loads(json.dumps(data)) == data
    assert {event.to_dict()["type"] for event in game.events} == {
        *("cut_for_deal", "dealt", "discarded", "starter_turned", "played", "said_go"),
        *("count_ended", "shown", "won"),
    }
    assert all(str(event).endswith(".") for event in game.events)


def test_shuffles_are_even_and_do_not_depend_on_the_players():
    dealt = Counter(card for seed in range(2600) for card in Game(seed=seed).view(0).hand)
    assert len(dealt) == 52
    assert max(abs(times - 300) for times in dealt.values()) < 65
    starters = [
        [
            e.card
            for e in play_game([bots.RandomBot(n)] * 2, seed=9).events
            if type(e) is StarterTurned
        ]
        for n in range(2)
    ]
    assert starters[0][:6] == starters[1][:6]
    assert Game().to_json() != Game().to_json()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Rules(players=1), "players"),
        (lambda: Rules(target=1001), "target"),
        (lambda: Rules(target=True), "target"),
        (lambda: Rules(match_scoring="x"), "match_scoring"),
        (lambda: Game(3), "must be a Rules"),
        (lambda: Game(scores=(121, 0)), "starting score"),
        (lambda: Game(Rules(players=4), scores=(1, 2, 3, 4)), "each of the 2 sides"),
        (lambda: Game(dealer=2), "dealer"),
        (lambda: Game(seed=1.5), "seed"),
        (lambda: Game(deals=[TWENTY_NINE]), "need a dealer"),
        (lambda: Game(Rules(players=3), dealer=0, deals=[TWENTY_NINE]), "2 hands, for 3"),
        (lambda: Deal(TWENTY_NINE.hands, "5H"), "twice"),
        (lambda: Deal(TWENTY_NINE.hands, "5S", "6S"), "three players"),
        (lambda: Deal(["5H", "6H"], "5S"), "must be 6 cards"),
        (lambda: play_game([bots.RandomBot()] * 3), "for 2 players"),
        (lambda: play_game([bots.RandomBot] * 2), "pass an instance"),
    ],
)
def test_impossible_setups(make, reason):
    with pytest.raises(CribbageError, match=reason):
        make()


@pytest.mark.parametrize("terms", [{"counting": "muggins"}, {"variant": "five-card"}])
def test_every_verb_agrees_with_you(terms):
    game = play_game([bots.CasualBot(0.2, seed=1)] * 2, Rules(**terms), seed=1)
    for event in game.events:
        first, second, *_ = event.describe(["You", "You"]).split()
        assert first == "The" or not second.rstrip(".").endswith("s")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    ("behind", "level", "words"),
    [(91, 0, "."), (90, 1, ", with a skunk."), (61, 1, "skunk."), (60, 2, "a double skunk.")],
)
def test_a_skunk_is_announced(players, behind, level, words):
    rules = Rules(players=players)
    dealt = rules.cards_dealt
    hands = [DECK[seat * dealt : (seat + 1) * dealt] for seat in range(players)]
    deal = Deal(hands, "JS", *(["KS"] if players == 3 else []))
    game = Game(rules, dealer=0, scores=(120, behind, 5)[: rules.sides], deals=[deal])
    assert game.skunk_level is game.view(1).skunk_level is None
    while game.winner is None:
        game.step(bots.RandomBot(0))
    assert game.skunk_level == game.view(1).to_dict()["skunk_level"] == level
    assert game.events[-1] == Won(0, skunk_level=level)
    assert game.events[-1].describe("ABCD"[:players]).endswith(words)
    assert ("skunk" in str(game.events[-1])) == bool(level)


def test_a_skunk_is_not_equal_to_a_plain_win():
    assert Won(0, skunk_level=2) != Won(0) == Won(0, skunk_level=0)


@pytest.mark.parametrize("kind", KINDS, ids=KIND_NAMES)
def test_a_view_is_a_snapshot_and_not_even_its_pickle_holds_a_hidden_card(kind):
    class Finder(pickle.Pickler):
        def reducer_override(self, value):
            inside.update([value] if isinstance(value, Card) else [])
            return NotImplemented

    taken = []
    for game in positions(5, target=45, **kind):
        view, inside = game.view(0), set()
        Finder(io.BytesIO()).dump(view)
        told = re.findall(r'"(\w[CDHS])"', json.dumps(view.to_dict()))
        assert inside == set(parse_cards(set(told)))
        hidden = {card for seat in range(1, game.rules.players) for card in game.view(seat).hand}
        assert not hidden & {*view.hand, *view.pile, view.starter}
        taken.append((view, view.to_dict(), Game.from_json(game.to_json()).view(0)))
    for view, data, replayed in taken:
        assert view.to_dict() == data
        assert view == replayed == pickle.loads(pickle.dumps(view))
    with pytest.raises(AttributeError):
        view.hand = ()
