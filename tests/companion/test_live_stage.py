import pytest

import buddy_types as bt
from companion.graph import run_folder
from companion.graph.live_stage import LiveStage
from companion.graph.wiring import NODES
from companion.settings import Settings


def stamp(source, seq):
    return bt.Stamp(source=source, seq=seq, t=1.0)


START = bt.GameStart(stamp=stamp("store", 1), game=1)
MOVE = bt.Move(stamp=stamp("web", 5), game=1, turn=1, uci="e2e4")
VERDICT = bt.Verdict(
    stamp=stamp("engine", 9),
    game=1,
    turn=1,
    state=0.1,
    start_state=0.1,
    loss=0,
    judgement="good",
    best="e2e4",
)


@pytest.fixture
def life(tmp_path):
    stages = []

    def begin(folder=tmp_path):
        stages.append(LiveStage(NODES["game"], Settings(), folder))
        return stages[-1]

    yield begin
    for stage in stages:
        stage.close()


def test_a_message_that_overtakes_its_game_waits_for_it(life):
    stage = life()
    assert stage.receive(MOVE, 1.0) == []
    assert [m.change for m in stage.receive(START, 2.0)] == ["start", "child_move"]


def test_a_killed_stage_comes_back_as_it_was_and_ignores_repeats(life, tmp_path):
    first = life()
    sent = first.receive(START, 1.0) + first.receive(MOVE, 2.0)
    with open(tmp_path / "game.journal", "ab") as journal:
        journal.write(b"\x40\0\0\0half an entry")

    second = life()
    assert second.restore(50.0) == sent
    assert second.wake(50.0) == []  # its deadline passed while it was away, but the verdict may be waiting
    assert second.receive(START, 50.0) == second.receive(MOVE, 50.0) == []
    (situation,) = second.receive(VERDICT, 50.1)
    assert (situation.move, situation.stamp.seq) == ("e2e4", 3)
    assert life().restore(60.0) == [*sent, situation]


def test_a_new_game_empties_the_journal_but_not_the_counters(life):
    stage = life()
    stage.receive(START, 1.0)
    stage.receive(stop := bt.Command(stamp=stamp("web", 6), name="stop"), 2.0)
    (second_start,) = stage.receive(bt.GameStart(stamp=stamp("store", 2), game=2), 3.0)
    again = life()
    assert again.restore(4.0) == [second_start] and second_start.stamp.seq == 3
    assert again.receive(stop, 4.0) == again.receive(MOVE, 4.0) == []


def test_the_game_goes_on_when_the_journal_cannot_be_written(life, tmp_path):
    stage = life(tmp_path / "gone")
    stage.receive(START, 1.0)
    assert stage.receive(MOVE, 2.0)[0].moves == ("e2e4",)
    assert "journal" in stage.problem


def test_a_stage_that_fails_is_reported_and_the_next_game_works(life):
    stage = life()
    assert stage.receive(bt.GameStart(game=1, setup=bt.Setup(fen="nonsense")), 1.0) == []
    assert "failed" in stage.problem
    assert stage.receive(bt.GameStart(game=2), 2.0)[0].status == "child" and not stage.problem


def test_the_runs_clock_ignores_a_jump_of_the_wall_clock(tmp_path, monkeypatch):
    (tmp_path / "clock").write_text("1000.0")
    monkeypatch.setattr(run_folder, "current", lambda: tmp_path)
    run_folder._offset.cache_clear()
    monkeypatch.setattr("time.monotonic", lambda: 5.0)
    monkeypatch.setattr("time.time", lambda: -1e9)
    assert run_folder.now() == 1005.0
    run_folder._offset.cache_clear()
