import json
from contextlib import closing
from datetime import date

import msgspec
import pytest

import buddy_types as bt
from companion.offline.session import OfflineSession
from companion.settings import load_settings
from companion.store.database import connect
from companion.store.levels import strength_for, with_level


@pytest.fixture
def db():
    with closing(connect(None)) as opened:
        yield opened


def add(db, winner, key="ana", day=None, released=False, ending=("checkmate", None), **setup):
    """Store a game that was set up as the buddy would now, and return its uid."""
    fields = msgspec.to_builtins(with_level(db, key, bt.Setup(**setup)))
    if released:
        del fields["strength"]
    uid = str(db.execute("SELECT count(*) FROM games").fetchone()[0])
    db.execute("INSERT OR IGNORE INTO children VALUES (?, ?)", (key, key))
    db.execute(
        "INSERT INTO games (uid, child, date, setup, recording, moves, winner, reason, seconds_left) "
        "VALUES (?, ?, ?, ?, '', 'e2e4 e7e5', ?, ?, ?)",
        (uid, key, day or date.today().isoformat(), json.dumps(fields), winner, *ending),
    )
    return uid


def test_the_automatic_level_goes_under_1_and_a_fixed_one_has_no_strength(db):
    add(db, "robot")
    add(db, "robot")
    assert with_level(db, "ana", bt.Setup()) == bt.Setup(level=1, strength=0.4)
    assert with_level(db, "ana", bt.Setup(level=4, strength=0.2)) == bt.Setup(level=4)
    assert with_level(db, "rui", bt.Setup()) == bt.Setup(level=2, strength=2)


@pytest.mark.parametrize(
    ("winner", "setup"),
    [
        ("child", {"solution": ("e2e4",)}),
        ("child", {"exercise": "study"}),
        ("robot", {"script": ("e2e4",)}),
        ("none", {}),
        (None, {}),
        ("robot", {"level": 10}),
    ],
)
def test_what_says_nothing_of_her_strength_leaves_the_level(db, winner, setup):
    add(db, "child")
    add(db, winner, **setup)
    assert strength_for(db, "ana") == 3


@pytest.mark.parametrize(
    ("winner", "ending", "state", "strength"),
    [
        ("draw", ("agreement", 0.0), -0.9, 2),
        ("draw", ("agreement", 0.0), -0.3, 2.5),
        ("draw", ("agreement", 40.0), -0.1, 3),
        ("child", ("time", 0.0), 0.3, 4),
        ("child", ("time", 0.0), 0.9, 5),
    ],
)
def test_a_game_that_ends_on_time_counts_as_it_stood(db, winner, ending, state, strength):
    add(db, "child")
    uid = add(db, winner, ending=ending)
    taken_back = {"ply": 3, "move": "d1h5", "state": -1.0}
    for number, turn in enumerate([{"ply": 1, "move": "e2e4", "state": state}, taken_back]):
        db.execute("INSERT INTO events VALUES (?, ?, 'turn', ?)", (uid, number, json.dumps(turn)))
    assert strength_for(db, "ana") == strength


def test_a_guest_is_followed_until_the_day_ends_or_another_child_plays(db):
    add(db, "child", bt.GUEST, day="2020-01-01")
    assert strength_for(db, bt.GUEST) == 2
    add(db, "child", bt.GUEST)
    assert strength_for(db, bt.GUEST) == 3
    add(db, "robot")
    assert strength_for(db, bt.GUEST) == 2


@pytest.mark.parametrize(
    ("games", "strength"),
    [([(7, "child"), (8, "robot")], 7), ([(6, "draw")], 6), ([(2, "robot"), (1, "robot")], 0.6)],
)
def test_games_from_before_strengths_go_on_from_their_last_level(db, games, strength):
    for level, winner in games:
        add(db, winner, released=True, level=level)
    assert strength_for(db, "ana") == strength


def test_a_real_game_lost_on_the_board_but_drawn_on_time_lowers_the_level():
    setup = bt.Setup(child="Ana", fen="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1", minutes=0.5)
    with closing(OfflineSession(load_settings(overrides=["empathy.enabled=false"]))) as session:
        session.start(setup)
        session.feed(bt.Move(uci="e2e4"))
        session.wait(31.0)
        session.feed(bt.Command(name="accept"))
        assert session.position.outcome.on_time
        start = next(m for m in session.start(bt.Setup(child="Ana")) if isinstance(m, bt.GameStart))
    assert (start.setup.level, start.setup.strength) == (1, 0.8)
