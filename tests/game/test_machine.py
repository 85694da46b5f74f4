"""Legal and illegal moves, undo, copy and save-and-load, in any mixture."""

import pickle
import re

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cribscore import DECK, Game, IllegalMoveError, Phase, Played, Rules, Won, bots
from cribscore.game.view import events_of_this_deal


class GameMachine(RuleBasedStateMachine):
    @initialize(players=st.sampled_from([2, 2, 3, 4]), seed=st.integers(), data=st.data())
    def start(self, players, seed, data):
        self.rules = Rules(
            players=players,
            target=data.draw(st.sampled_from([3, 15, 61, 121])),
            variant=data.draw(st.sampled_from(["six-card", "five-card"][: 1 + (players == 2)])),
            counting=data.draw(st.sampled_from(["automatic", "manual", "muggins"])),
        )
        self.start = [
            data.draw(st.integers(0, self.rules.target - 1)) for _ in range(self.rules.sides)
        ]
        self.game = Game(self.rules, seed=f"secret {seed}", scores=self.start)
        self.earlier = []

    def views(self, game=None):
        return [(game or self.game).view(seat) for seat in range(self.rules.players)]

    @rule(data=st.data(), moves=st.integers(1, 9))
    def move(self, data, moves):
        for _ in range(moves):
            if self.game.waiting:
                self.earlier.append(self.views())
                seat = data.draw(st.sampled_from(self.game.waiting))
                cards = data.draw(st.permutations(self.game.view(seat).legal))
                if self.game.phase is Phase.DISCARD:
                    events = self.game.discard(cards[: self.rules.cards_discarded], seat=seat)
                elif self.game.phase is Phase.COUNT:
                    events = self.game.claim(data.draw(st.integers(0, 8)), seat=seat)
                else:
                    events = self.game.play(cards[0], seat=seat)
                assert self.game.events == self.earlier[-1][0].events + events

    @rule(seat=st.integers(0, 3), data=st.data())
    def illegal_move(self, seat, data):
        before = self.views()
        view = before[seat % self.rules.players]
        card = data.draw(st.sampled_from([*view.hand * 10, *DECK]))
        attempts = [
            lambda: self.game.discard(view.hand[:3] if len(view.hand) > 2 else (), seat=view.seat)
        ]
        if view.phase is not Phase.PLAY or card not in view.legal:
            attempts.append(lambda: self.game.play(card, seat=view.seat))
        if view.phase is not Phase.DISCARD or card not in view.legal:
            others = [held for held in view.hand if held is not card]
            thrown = [card, *others][: self.rules.cards_discarded]
            attempts.append(lambda: self.game.discard(thrown, seat=view.seat))
        attempts.append(lambda: self.game.claim(data.draw(st.sampled_from([-1, 30, 2.5, "2"]))))
        if view.phase is not Phase.COUNT or view.seat != view.turn:
            attempts.append(lambda: self.game.claim(2, seat=view.seat))
        for attempt in attempts:
            with pytest.raises(IllegalMoveError) as refusal:
                attempt()
            assert set(re.findall(r"\b[2-9ATJQK][CDHS]\b", str(refusal.value))) <= {str(card)}
        assert self.views() == before

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.game.undo()
        assert self.views() == self.earlier.pop()

    @rule(how=st.sampled_from(["copy", "record", "pickle"]))
    def go_on_with_a_twin(self, how):
        original, before = self.game, self.views()
        self.game = {
            "copy": original.copy,
            "record": lambda: Game.from_json(original.to_json()),
            "pickle": lambda: pickle.loads(pickle.dumps(original)),
        }[how]()
        ends = [finished(game) for game in (self.game.copy(), original)]
        assert ends[0] == ends[1]
        assert self.views() == before

    @invariant()
    def cards_are_conserved(self):
        views, deal = self.views(), self.game.deals[-1]
        laid = [e for e in events_of_this_deal(views[0]) if isinstance(e, Played)]
        for view, dealt in zip(views, deal.dealt, strict=True):
            own = [event.card for event in laid if event.seat == view.seat]
            assert sorted([*view.hand, *view.discards, *own]) == sorted(dealt)
            assert view.count == sum(card.value for card in view.pile) <= 31
        cards = [card for hand in deal.dealt for card in hand] + [deal.starter]
        cards += [card for card in deal.crib if not any(card in thrown for thrown in deal.discards)]
        assert len(set(cards)) == len(cards)

    @invariant()
    def scores_are_the_events_points(self):
        scores, events = self.start.copy(), self.game.events
        for event in events:
            assert max(scores) < self.rules.target or event is events[-1]
            if hasattr(event, "points"):
                scores[self.rules.side_of(event.seat)] += event.points
            elif hasattr(event, "score"):
                assert event.score.points == sum(combo.points for combo in event.score.combos)
                scores[self.rules.side_of(event.seat)] += event.score.points
        assert self.game.scores == tuple(min(score, self.rules.target) for score in scores)
        over = max(scores) >= self.rules.target
        assert over == (self.game.turn is None) == isinstance(events[-1], Won)
        assert not over or events[-1].side == scores.index(max(scores))

    @invariant()
    def a_view_does_not_depend_on_hidden_cards(self):
        for view in self.views():
            twin = view.sample(len(self.earlier))
            assert twin.view(view.seat) == view
            assert Game.from_json(twin.to_json()).deals == twin.deals
        if view.phase is Phase.COUNT:  # Nothing tells the score of what is being counted.
            assert all(getattr(e, "cards", ()) != view.to_count for e in events_of_this_deal(view))
        assert "secret" not in repr((self.game, view, view.to_dict(), view.events))


def finished(game):
    """The record of the game, played to its end."""
    bot = bots.RandomBot(0)
    for _ in range(2000):
        if game.turn is None:
            return game.to_json()
        game.step(bot)
    raise AssertionError("the game does not end")


TestGame = pytest.mark.slow(GameMachine.TestCase)
TestGame.settings = settings(max_examples=80, stateful_step_count=20)
