import hashlib
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import CribbageError, Game, InvalidRecordError, Match, Resign, Rules, View
from tests import oracle

RECORDS = Path(__file__).with_name("records")
FINISHED = (RECORDS / "v1-finished.json").read_text()


@pytest.mark.parametrize("path", sorted(RECORDS.glob("v*.json")), ids=lambda path: path.stem)
def test_every_version_opens_whole(path):
    """These files are a promise. Never edit or regenerate them."""
    kind = Match if "match" in path.name else Game
    old, opened = json.loads(path.read_text()), kind.from_json(path.read_bytes())
    assert as_far_as(json.loads(opened.to_json()), old) == old
    assert kind.from_json(opened.to_json()).to_json() == opened.to_json()


@pytest.mark.parametrize(
    ("seed", "players", "dealer", "hand", "starter"),
    [
        (0, 2, 0, "KS TD 8D 2C 6C QH", "QD"),
        ("club night", 3, 1, "8H AS 8D KD 5H", "JS"),
        (-(2**70), 4, 3, "9D 4H 4C 3D JS", "3H"),
    ],
)
def test_seeds_deal_the_same_for_good(seed, players, dealer, hand, starter):
    record = json.loads(Game(Rules(players=players), seed=seed).to_json())
    deal = record["deals"][0]
    assert (record["first_dealer"], deal["hands"][0], deal["starter"]) == (dealer, hand, starter)
    assert record["seed"] == str(seed)


def test_the_shuffle_is_the_documented_one():
    record = json.loads(FINISHED)
    for number, deal in enumerate(record["deals"]):
        digest = hashlib.shake_256(f"cribscore:deal:{number}:{record['seed']}".encode()).digest(32)
        left, pack, drawn = int.from_bytes(digest, "big"), oracle.DECK.copy(), []
        for _ in range(13):
            left, place = divmod(left, len(pack))
            drawn.append(pack.pop(place))
        pone = (record["first_dealer"] + number + 1) % 2
        assert (deal["hands"][pone].split(), deal["starter"]) == (drawn[:12:2], drawn[12])


def rewritten(**layout):
    return json.dumps(json.loads(FINISHED), ensure_ascii=False, **layout)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + FINISHED,
        FINISHED.replace("\n", "\r\n").encode("utf-8-sig"),
        FINISHED.replace("\n", "\r"),
        rewritten(sort_keys=True, indent="\t"),
        *(rewritten().encode(encoding) for encoding in ("utf-16", "utf-16-be", "utf-32")),
        FINISHED.lower().replace("zo\\u00eb", "Zoë"),
    ],
    ids=range(8),
)
def test_a_record_saved_again_by_an_editor_is_the_same_game(saved):
    game, original = Game.from_json(saved), Game.from_json(FINISHED)
    assert (game.view(0), game.meta) == (original.view(0), original.meta)


def altered(change):
    record = json.loads(FINISHED)
    change(record)
    return json.dumps(record)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("", "empty"),
        ("// mine\n" + FINISHED, "line 1, column 1: .*// mine"),
        (FINISHED[:500], r"line \d+, column \d+"),
        (rewritten().replace("李", "").encode("cp1252"), "not valid UTF-8"),
        ("[" * 100_000, "nested"),
        (FINISHED + " " * 1_000_000, "1 MB"),
        (FINISHED.replace('"round": 3', '"round": NaN'), "meta.round"),
        (FINISHED.replace('"round": 3', '"round": 3, "round": 4'), "twice"),
        (FINISHED.replace('"round": 3', '"round": ' + "9" * 5000), "digits"),
        ((RECORDS / "v1-match.json").read_text(), "a match, not a game"),
        (altered(lambda r: r.update(version=5)), "newer"),
        (altered(lambda r: r.update(seed="other", cut_for_deal=False)), r"deals\[0\]: .*seed"),
        (altered(lambda r: r.update(scores=[121, 120])), "scores: the moves give"),
        (altered(lambda r: r.update(colour="red")), "unknown key 'colour'"),
        (altered(lambda r: r.pop("meta")), "'meta' is missing"),
        (altered(lambda r: r["rules"].update(players=7)), "rules: players"),
        (altered(lambda r: r["deals"][2]["moves"].reverse()), r"deals\[2\].moves\[0\]"),
        (altered(lambda r: r["deals"][1]["moves"].pop()), r"deals\[2\]: .*does not reach"),
        (altered(lambda r: r["deals"].pop()), "missing"),
        (None, "must be JSON text"),
    ],
    ids=range(20),
)
def test_a_faulty_record_is_refused_saying_where(bad, reason):
    with pytest.raises(InvalidRecordError, match=reason):
        Game.from_json(bad)


def places(value):
    """Every `(container, key)` within some JSON data."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=500)
@given(
    st.sampled_from(["scripted", "3-players", "match"]),
    st.integers(0),
    st.sampled_from([None, True, -1, 0, 1, 3, 1.0, 10**30, "", "5H", "0 plays 5H", [], [[]], {}]),
)
def test_any_changed_value_is_refused_or_read_as_written(name, place, value):
    record = json.loads((RECORDS / f"v1-{name}.json").read_text())
    found = list(places(record))
    container, key = found[place % len(found)]
    container[key] = value
    with suppress(InvalidRecordError):
        loaded = (Match if name == "match" else Game).from_json(json.dumps(record))
        assert as_far_as(json.loads(loaded.to_json()), record) == record


@pytest.mark.parametrize(
    "meta", [{"when": object()}, {1: 2}, {"x": "x" * 1_000_000}, []], ids=range(4)
)
def test_meta_that_would_not_load_is_not_saved(meta):
    game = Game()
    game.meta = meta
    with pytest.raises(CribbageError, match="cannot save"):
        game.to_json()


def test_records_are_written_in_the_newest_version():
    newest = max(json.loads(path.read_text())["version"] for path in RECORDS.iterdir())
    assert {json.loads(kind().to_json())["version"] for kind in (Game, Match)} == {newest}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 2', '"version": 1', "unknown key 'head_start'"),
        ('"muggins"', '"automatic"', "already over"),
        ('"head_start": true', '"head_start": false', "the moves give|already over"),
        (" claims ", " claims 3", "from 0 to 29"),
    ],
)
def test_a_faulty_version_2_is_refused(old, new, reason):
    with pytest.raises(InvalidRecordError, match=reason):
        Game.from_json((RECORDS / "v2-five-card-muggins.json").read_text().replace(old, new))


def test_a_stored_resignation_keeps_its_result():
    """Seat 1 resigned at 56 to 36 ahead, which was a double skunk when it was saved."""
    game = Game.from_json((RECORDS / "v3-resigned-ahead.json").read_bytes())
    for kept in (game, Game.from_json(game.to_json()), game.copy()):
        view = View.from_dict(kept.view(0).to_dict())
        assert (kept.winner, kept.match_points, kept.events[-1].skunk_level) == (0, 4, 2)
        assert kept.skunk_level == view.skunk_level == kept.deals[-1].events[-1].skunk_level == 2
    game.undo()
    game.apply(Resign(), 1)
    assert Game.from_json(game.to_json()).skunk_level == 0


def test_a_stored_match_keeps_its_points_and_goes_on_by_the_margin():
    match = Match.from_json((RECORDS / "v3-match-with-resignations.json").read_bytes())
    assert match.points == (4, 2)
    match.next_game().apply(Resign(), 1)
    again = Match.from_json(match.to_json())
    assert ([game.skunk_level for game in again.games], again.points) == ([2, 1, 0], (5, 2))


@pytest.mark.parametrize("level", [1, 3, None])
def test_a_skunk_that_neither_rule_gives_is_refused(level):
    game = Game.from_json((RECORDS / "v3-resigned-ahead.json").read_bytes())
    record = json.loads(game.to_json()) | {"skunk_level": level}
    with pytest.raises(InvalidRecordError, match="skunk_level: the moves give 0"):
        Game.from_json(json.dumps(record))


def as_far_as(written, old):
    """What is `written`, without the version, or the keys that an `old` record lacks."""
    if isinstance(old, dict):
        return {k: v if k == "version" else as_far_as(written[k], v) for k, v in old.items()}
    if isinstance(old, list) and len(old) == len(written):
        return list(map(as_far_as, written, old))
    return written
