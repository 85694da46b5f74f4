"""Legal and illegal moves, undo, copy and save-and-load, in any mixture."""

import json
import pickle
import re

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cribscore import DECK, Deal, Game, IllegalMoveError, Phase, Played, Rules, Won, bots
from cribscore.game.game import deals_of, opening
from cribscore.game.view import events_of_this_deal


class GameMachine(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 4), seed=st.integers(), data=st.data())
    def start(self, players, seed, data):
        self.rules = Rules(players=players, target=data.draw(st.sampled_from([3, 15, 61, 121])))
        self.start = [
            data.draw(st.integers(0, self.rules.target - 1)) for _ in range(self.rules.sides)
        ]
        self.game = Game(self.rules, seed=f"secret {seed}", scores=self.start)
        self.earlier = []

    def views(self, game=None):
        return [(game or self.game).view(seat) for seat in range(self.rules.players)]

    @rule(data=st.data(), moves=st.integers(1, 6))
    def move(self, data, moves):
        for _ in range(moves):
            if self.game.waiting:
                self.earlier.append(self.views())
                seat = data.draw(st.sampled_from(self.game.waiting))
                cards = data.draw(st.permutations(self.game.view(seat).legal))
                if self.game.phase is Phase.DISCARD:
                    events = self.game.discard(cards[: self.rules.cards_discarded], seat=seat)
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
        views, deal = self.views(), deals_of(self.game)[-1].deal
        laid = [e for e in events_of_this_deal(views[0]) if isinstance(e, Played)]
        for view, dealt in zip(views, deal.hands, strict=True):
            own = [event.card for event in laid if event.seat == view.seat]
            assert sorted([*view.hand, *view.discards, *own]) == sorted(dealt)
            assert view.count == sum(card.value for card in view.pile) <= 31
        cards = [card for hand in deal.hands for card in hand] + [deal.starter, deal.extra]
        assert len(set(cards)) == len(cards)

    @invariant()
    def scores_are_the_events_points(self):
        scores, events = self.start.copy(), self.game.events
        for event in events:
            assert max(scores) < self.rules.target or event is events[-1]
            if hasattr(event, "score"):
                assert event.score.points == sum(combo.points for combo in event.score.combos)
                scores[self.rules.side_of(event.seat)] += event.score.points
        assert self.game.scores == tuple(min(score, self.rules.target) for score in scores)
        over = max(scores) >= self.rules.target
        assert over == (self.game.turn is None) == (events[-1] == Won(scores.index(max(scores))))

    @invariant()
    def a_view_does_not_depend_on_hidden_cards(self):
        *_, now = states = deals_of(self.game)
        for view in self.views():
            public = json.dumps([e.to_dict() for e in events_of_this_deal(view)])
            known = [c for c in DECK if f'"{c}"' in public or c in now.deal.hands[view.seat]]
            # A go tells of values, so once cards are laid only the suits of the rest may change.
            kind = (lambda card: card.rank) if view.starter else (lambda card: 0)
            swap = {card: card for card in known}
            for group in {kind(card) for card in DECK}:
                hidden = [card for card in DECK if kind(card) == group and card not in known]
                swap |= zip(hidden, hidden[1:] + hidden[:1], strict=True)
            hands = [[swap[card] for card in hand] for hand in now.deal.hands]
            changed = Deal(hands, swap[now.deal.starter], swap.get(now.deal.extra))
            twin = Game(**opening(self.game))
            twin._scripted = (*(state.deal for state in states[:-1]), changed)
            twin._now = twin._deal(states[0].dealer, states[0].opening_board)
            for state in states:
                for move in state.moves:
                    cards = tuple(swap[c] if state is now else c for c in move.cards)
                    twin._apply(move._replace(cards=cards))
            assert twin.view(view.seat) == view
        assert "secret" not in repr((self.game, view, view.to_dict(), view.events))


def finished(game):
    """The record of the game, played to its end."""
    bot = bots.RandomBot(0)
    for _ in range(2000):
        if game.turn is None:
            return game.to_json()
        game.step(bot)
    raise AssertionError("the game does not end")


TestGame = GameMachine.TestCase
TestGame.settings = settings(max_examples=40, stateful_step_count=20)
