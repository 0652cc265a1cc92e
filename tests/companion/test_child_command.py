import json
import shutil
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.store.database import store_path
from companion.store.progress import progress
from tests.companion.classroom import QUEEN_GIVEN, add_game, add_puzzle, classroom, helped_turns


@pytest.fixture
def child(capsys):
    def run(*args):
        assert main(["child", *args]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in args else " ".join(out.split())

    return run


def test_puzzles_are_counted_apart_from_games(child):
    with classroom() as db:
        add_game(db, "Ana", winner="child")
        add_game(db, "Ana", winner=None)
        for solved in (True, True, False):
            add_puzzle(db, "Ana", solved)
    assert "2 games (1 won, 0 drawn, 0 lost, 1 unfinished), 2 of 3 puzzles solved" in child("list")
    shown = child("show", "Ana", "--json")
    assert [shown[key] for key in ("games", "wins", "puzzles", "solved")] == [2, 1, 3, 2]


def test_show_gives_each_effect_with_its_interval(child):
    with classroom() as db:
        add_game(db, "Ana", turns=helped_turns(0.2))
    assert "encourage helps: +0.200, 95% interval +0.186 to +0.214" in child("show")
    shown = child("show", "--json")
    assert shown["effects"]["encourage"]["effect"] == 0.2 and shown["effects"]["suggest"]["effect"] is None
    assert set(shown["strategies"]["encourage"]) == {"pulls", "mean"}


def test_a_released_profile_has_progress_and_says_that_it_has_no_controls(child):
    store_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "compat/samples/profiles_v1.sqlite", store_path())
    assert "not measured" in child("show") and "empathy.withhold=" in child("show")
    name = child("show", "--json")["name"]
    with classroom() as db:
        db.execute("UPDATE games SET winner = 'robot', reason = 'resignation'")
    assert [(game.result, game.lost) for game in progress(name).games] == [("lost", [])] * 2


def test_progress_leaves_out_puzzles_and_games_that_hardly_began():
    with classroom() as db:
        add_game(db, "Ana", QUEEN_GIVEN, level=1, strength=0.4)
        add_game(db, "Ana", "e4", winner=None)
        add_puzzle(db, "Ana", solved=True)
        add_game(db, "Ana", winner="child", level=3)
    found = progress("ana")
    assert [(game.level, game.lost) for game in found.games] == [(0.4, ["queen"]), (3, [])]
    assert len(found.ratings) == 1
