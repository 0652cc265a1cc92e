"""A child's puzzles in the store, and the `puzzles` command."""

import json
from contextlib import closing

import chess
import pytest

import buddy_types as bt
from companion.cli.main import main
from companion.offline.session import OfflineSession
from companion.settings import load_settings
from companion.store import puzzles, reading
from companion.store.database import connect, store_path
from companion.store.forget import forget
from companion.store.starting import start_game
from companion.store.writing import write
from game_engine.exercises import load_exercises, named_exercises
from game_engine.puzzles.grading import FIRST_RATING
from game_engine.puzzles.themes import themes_of

FORK = "2r3k1/pp3ppp/8/3N4/8/6PP/PP3P2/6K1 w - - 0 1"
MISSED = bt.Missed(fen=FORK, line=("d5e7", "g8f8", "e7c8", "a7a6", "c8d6"), theme="fork")
MATE = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
SET = f"title,fen,solution,rating\nHard,{FORK},Ne7+ Kf8 Nxc8,1500\nEasy,{MATE},Ra8#,300\n"


class Child:
    """Writes results as a run would."""

    def __init__(self, db, name="Ana", *overrides):
        self.db, self.name, self.settings = db, name, load_settings(overrides=overrides)

    def start(self, exercise="practise"):
        return start_game(self.db, bt.Setup(child=self.name, exercise=exercise), self.settings, 1)

    def go(self, exercise="practise", solved=True, hints=0):
        start = self.start(exercise)
        winner, reason = {True: ("child", "solved"), False: ("none", "failed"), None: ("none", "abandoned")}[
            solved
        ]
        outcome = bt.Outcome(winner=winner, reason=reason, hints=hints)
        with self.db:
            write(self.db, start, bt.Position(turn=1, status="over", change="child_move", outcome=outcome))
        return start.setup

    def miss(self, *missed):
        start = self.start("")
        with self.db:
            write(self.db, start, bt.Position(turn=1, status="judging", change="child_move"))
            write(self.db, start, bt.Review(missed=missed))

    @property
    def rating(self):
        return puzzles.puzzle_record(self.db, self.name.casefold()).rating


@pytest.fixture
def db(home):
    with closing(connect(store_path())) as opened:
        yield opened


@pytest.fixture
def week(tmp_path):
    (tmp_path / "week.csv").write_text(SET)
    return str(tmp_path / "week.csv")


def test_only_a_first_try_moves_the_rating_and_hints_take_from_its_gain(db):
    children = [Child(db, name) for name in "abcde"]
    for hints, child in enumerate(children[:4]):
        child.go("fork-knight", hints=hints)
    assert children[0].rating > children[1].rating > children[2].rating > children[3].rating == FIRST_RATING
    children[4].go("fork-knight", solved=False)
    failed = children[4].rating
    children[4].go("fork-knight")
    assert children[4].rating == failed < FIRST_RATING
    assert [round(first.rating) for first in puzzles.first_results(puzzles.attempts(db, "e"))] == [failed]
    assert puzzles.puzzle_record(db, "e") == puzzles.PuzzleRecord(failed, tried=1, solved=1)


def test_starting_again_does_not_wipe_out_a_hint(db):
    ana = Child(db)
    ana.go("fork-knight", solved=None, hints=3)
    assert ana.rating is None
    ana.go("fork-knight")
    assert ana.rating == FIRST_RATING


def test_practise_follows_the_rating_and_never_repeats_a_solved_puzzle(db):
    strong, weak = [Child(db).go() for _ in range(20)], [Child(db, "Rui").go(solved=False) for _ in range(5)]
    assert len({setup.fen for setup in strong}) == 20
    assert strong[-1].rating > strong[0].rating + 200 and weak[-1].rating < weak[0].rating
    assert len({setup.theme for setup in strong}) >= 4


def test_practise_leans_to_her_theme(db):
    ana = Child(db)
    ana.miss()
    db.execute("INSERT INTO notes VALUES ('ana', 'practise', ?)", (json.dumps({"theme": "fork"}),))
    themes = [ana.go().theme for _ in range(6)]
    assert themes[0] == "fork" and themes.count("fork") == 4


def test_a_failed_puzzle_comes_back_later_until_she_solves_it(db):
    ana = Child(db)
    failed = ana.go(solved=False).exercise
    ana.go(failed)  # the retry
    later = [ana.go().exercise for _ in range(25)]
    assert later.index(failed) == 5 and later.count(failed) == 1


def test_her_missed_chance_is_her_puzzle_alone_and_is_exported_and_forgotten(db):
    ana, nothing = Child(db), bt.Missed(fen=FORK, line=("a2a3",), theme="")
    for child in (ana, ana, Child(db, bt.GUEST)):
        child.miss(MISSED, nothing, bt.Missed(fen="nonsense", line=("a1a1",), theme=""))
    assert FORK not in (Child(db, "Rui").go().fen, Child(db, bt.GUEST).go().fen)
    own = ana.go(solved=False)
    assert (own.fen, own.solution, own.theme) == (
        FORK,
        MISSED.line[:3],
        "fork",
    ) and "your own game" in own.goal
    assert ana.go(own.exercise).goal == own.goal and ana.go().fen != FORK
    assert len(puzzles.kept(db, "ana", puzzles.MISSED).exercises) == 1
    assert FORK in reading.export("Ana")["notes"]["missed"]
    forget("Ana")
    assert FORK.encode() not in store_path().read_bytes()


@pytest.mark.parametrize("note", ['{"version": 2, "exercises": []}', "{broken"])
def test_a_newer_or_damaged_note_is_left_alone(db, note):
    ana = Child(db)
    ana.miss()
    db.execute("INSERT INTO notes VALUES ('ana', 'missed', ?)", (note,))
    ana.miss(MISSED)
    assert ana.go().is_puzzle and reading.export("Ana")["notes"]["missed"] == note


def test_an_assigned_set_comes_first_in_its_order_and_outlives_its_file(db, week, tmp_path, capsys):
    ana = Child(db)
    ana.go()
    assert main(["puzzles", "assign", week, "ana", "Anna"]) == 0
    assert (
        "Anna: 2 exercises from week.csv. This is a new profile. Did you mean 'Ana'?"
        in capsys.readouterr().out
    )
    (tmp_path / "week.csv").unlink()
    given = [ana.go(solved=None), ana.go(solved=False), ana.go("week-1"), ana.go(), ana.go()]
    assert [setup.exercise for setup in given[:4]] == ["week-1", "week-1", "week-1", "week-2"]
    assert not given[4].exercise.startswith("week") and Child(db, "Rui").go().exercise != "week-1"
    main(["puzzles", "progress", "Ana", "--json"])
    [row] = json.loads(capsys.readouterr().out)
    assert [found["result"] for found in row["results"]] == ["solved on a retry", "solved"]
    assert Child(db, "Anna").start().setup.exercise == "week-1"
    main(["puzzles", "unassign", "--all"])
    assert Child(db, "Anna").start().setup.exercise != "week-1"


def test_a_file_with_no_ratings_is_given_in_its_order_and_one_with_ratings_by_rating(db, week, tmp_path):
    assert Child(db, "Ana", f"play.exercises={week}").go().exercise == "week-2"
    (tmp_path / "week.csv").write_text(SET.replace("rating", "page"))
    rui = Child(db, "Rui", f"play.exercises={week}")
    assert [rui.go().exercise for _ in range(2)] == ["week-1", "week-2"]


def test_an_edited_file_gives_its_new_positions_and_an_old_failure_still_returns(db, week, tmp_path):
    ana = Child(db, "Ana", f"play.exercises={week}")
    ana.go("week-1", solved=False)
    (tmp_path / "week.csv").write_text(f"fen,solution\n{MATE},Ra8#")
    assert ana.go("week-1").fen == MATE
    back = [ana.go(solved=turn < 4) for turn in range(5)][-1]
    assert back.fen == ana.go(back.exercise).fen == FORK


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["assign", "WEEK"], "name the children"),
        (["assign", "WEEK", "Ana", bt.GUEST], "a guest"),
        (["assign", "missing.pgn", "Ana"], "cannot read"),
        (["progress", "Zed"], "no child called"),
        (["mine", "--out", "WEEK"], "a new file"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(week, capsys, arguments, message):
    assert main(["puzzles", *(week if word == "WEEK" else word for word in arguments)]) == 1
    assert message in capsys.readouterr().err and not reading.children()


def test_the_miner_writes_a_set_that_can_be_played(tmp_path, monkeypatch):
    monkeypatch.setattr("game_engine.puzzles.mining.SHARES", {"hangingPiece": 100})
    assert main(["puzzles", "mine", "--count", "1", "--out", str(tmp_path / "new.csv")]) == 0
    mined = named_exercises(tmp_path / "new.csv")[: -len(named_exercises())]
    assert [themes_of(chess.Board(found.fen), found.line()) for found in mined] == [("hangingPiece",)]


def test_a_whole_buddy_fails_retries_and_gives_up_and_keeps_puzzles_apart_from_games(home):
    with closing(OfflineSession(load_settings(), store_path())) as session:
        session.start(bt.Setup(child="Ana", exercise="fork-knight", minutes=5))
        session.feed(bt.Move(uci="a2a3"))
        assert session.position.outcome.reason == "failed"
        session.start(bt.Setup(child="Ana", exercise="fork-knight"))
        for uci in ("d5e7", "e7c8"):
            session.feed(bt.Move(uci=uci))
            session.wait(8)
        assert session.position.outcome.reason == "solved"
        seen = set()
        for _ in range(2):
            session.start(bt.Setup(child="Ana", exercise="practise"))
            seen.add(session.position.fen)
            session.feed(bt.Command(name="resign"))
        session.start(bt.Setup(child="Ana", exercise="study"))
        session.feed(bt.Move(uci="a2a3"))
        session.wait(8)
        assert len(seen) == 2 and session.position.status == "child"
    assert reading.child("Ana")[0].games == 1
    assert sum(not exercise.solution for exercise in load_exercises()) == 1
