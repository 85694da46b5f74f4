import re
from xml.etree import ElementTree

import pytest

from cribscore import CribbageError, Game, Rules, analyze_discards, svg
from cribscore.game import Scorekeeper
from tests.helpers import positions


def elements(picture, tag):
    assert picture._repr_svg_() == picture
    return ElementTree.fromstring(picture).findall(f".//{{*}}{tag}")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("target", [1, 61, 121, 200])
def test_the_pegs_stand_in_their_holes_and_leapfrog(players, target):
    game = Game(Rules(players=players, target=target))
    lanes = [p.get("d") for p in elements(svg.board(game), "path") if "h0M" in p.get("d")]
    holes = [re.findall(r"M([\d.]+) ([\d.]+)", lane) for lane in lanes]
    assert len({hole for lane in holes for hole in lane}) == game.rules.sides * (target + 1)
    stood = [[-1, 0] for _ in holes]
    for game in positions(1, players, target):
        for side in range(game.rules.sides):
            events = (e for e in game.events if hasattr(e, "score") and e.score)
            stood[side] = [-1, 0]
            for event in events:
                if game.rules.side_of(event.seat) == side:
                    stood[side].append(stood[side][-1] + event.score.points)
        pegs = [c for c in elements(svg.board(game), "circle") if c.get("r") in ("5", "7")]
        expected = [holes[side][score + 1] for side, was in enumerate(stood) for score in was[-2:]]
        assert [(peg.get("cx"), peg.get("cy")) for peg in pegs] == expected
    assert svg.board(game.view(1)) == svg.board(game)
    assert f": {target}" in elements(svg.board(game), "title")[0].text


def test_cards_show_their_ranks_and_only_real_suits():
    picture = svg.cards("TH 5 KS")
    assert [text.text for text in elements(picture, "text")] == ["10", "5", "K"]
    assert len(elements(picture, "path")) == 2


def test_the_chart_has_every_option_with_its_spread():
    analysis = analyze_discards("5H 5D 6C 7S JH KD", own_crib=False)
    picture = svg.discards(analysis)
    words = [text.text for text in elements(picture, "text")]
    assert all(f"{option.total:.2f}" in words for option in analysis)
    assert len(elements(picture, "circle")) == 1 + sum(len(o.hand_odds) for o in analysis)


@pytest.mark.parametrize("draw", [svg.board, svg.cards, svg.discards])
def test_anything_else_is_refused(draw):
    with pytest.raises(CribbageError):
        draw("<script>")


def test_names_on_the_board_stay_text():
    picture = svg.board(Game(scores=(94, 86)), names=["<b>Ann", "B" * 99])
    assert "&lt;b&gt;Ann: 94" in picture
    assert f"{'B' * 17}…: 86" in picture
    with pytest.raises(CribbageError, match="names must be 2"):
        svg.board(Game(), names="AB")


def test_a_game_with_real_cards_is_drawn_as_any_other():
    keeper = Scorekeeper(dealer=0, scores=(94, 86))
    keeper.cut("JS")
    assert "Seat 0: 96, Seat 1: 86" in svg.board(keeper)
