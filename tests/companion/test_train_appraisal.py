import json
from pathlib import Path

import pytest

from behaviour.appraisal.annotations import read_annotations
from behaviour.appraisal.flame import load_character
from behaviour.appraisal.model import GameEvent
from behaviour.appraisal.neural import NeuralModel, load_weights
from behaviour.appraisal.settings import AppraisalSettings
from behaviour.appraisal.teacher import label, synthetic_lessons
from buddy_types import Situation
from buddy_types.resources import config_path
from companion.bench.appraisal import real_games
from companion.cli.main import main
from emotion_core.neural import score

TABLE = """game,t,event,loss,hope,distress
1,0,blunder,0.4,0.4,0
1,4,decay,,0.2,0
1,30,blunder,0.8,0.8,0
2,0,sound_move,0,0,0.1
2,30,blunder,0.6,0.6,0
"""


def written(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "events.csv"
    path.write_text(text, encoding=encoding)
    return path


def test_the_shipped_weights_follow_flame_on_unseen_games():
    error, baseline = score(load_weights(), synthetic_lessons(12, seed=77))
    assert error < min(0.05, baseline / 4)


def test_they_follow_it_on_real_games_too(data):
    error, baseline = score(load_weights(), label(real_games(data / "games.pgn", 12)))
    assert error < min(0.05, baseline / 2)


def test_a_games_name_may_change_its_case_and_what_was_read_is_said(capsys):
    table = Path(__file__).parents[1] / "faults" / "game_case.csv"
    assert [len(game) for game in read_annotations(table).episodes] == [3, 2]
    assert main(["train", "appraisal", str(table)]) == 0
    assert "Games: 2. Events: 5.\nEmotions: joy, pity. Features: state, loss." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("names", "games"), [("Game 1,game01", 1), ("1,1.0", 1), ("1 12,11 2", 2), ("1,10", 2)]
)
def test_a_games_number_may_be_spelt_in_several_ways(tmp_path, names, games):
    table = "game,t,event,joy\n{},0,start,0.1\n{},5,blunder,0\n".format(*names.split(","))
    assert len(read_annotations(written(tmp_path, table)).episodes) == games


def test_a_few_examples_give_a_personality(tmp_path, home, capsys):
    assert main(["train", "appraisal", str(written(tmp_path, TABLE)), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["weights"] == str(home / "models" / "appraisal.json")
    assert "mistake" in report["missing_events"]
    model = NeuralModel(0, None, AppraisalSettings(weights=report["weights"]))
    assert model.appraise(GameEvent(kind="start", t=0, competitive=False)).feelings == ()
    blunder = Situation(ply=1, move="", fen="", state=-0.7, evolution=-0.7, loss=0.7, judgement="blunder")
    [feeling] = model.appraise(
        GameEvent(kind="child_move", t=1, competitive=False, situation=blunder)
    ).feelings
    assert (feeling.name, feeling.intensity) == ("hope", pytest.approx(0.7, abs=0.05))


def test_flames_labels_can_be_written_and_learned_from(tmp_path, capsys):
    table = str(tmp_path / "labels.csv")
    assert main(["train", "appraisal", "--games", "5", "--write-table", table]) == 0
    assert main(["train", "appraisal", "--games", "5", "--write-table", table]) == 1
    assert main(["train", "appraisal", table, "--json"]) == 0
    training = json.loads(capsys.readouterr().out)["training"]
    assert training["error"] < training["baseline"] / 2


def test_a_table_as_a_spreadsheet_saves_it_reads_the_same(tmp_path):
    clean = read_annotations(written(tmp_path, TABLE))
    text = TABLE.replace(",", ";").replace(".", ",").replace("sound_move", "Sound move")
    text = "Our buddy\n\n" + text.replace("distress", "Sadness").replace("\n1;4", "\n;4")
    assert read_annotations(written(tmp_path, text, "utf-16")) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sound_move", "sound_mve", "line 5: unknown event 'sound_mve'. Did you mean 'sound_move'?"),
        ("0.8,0.8", "0.8,80", "line 4: hope must be from 0 to 1"),
        ("0.8,0.8", "0.8,inf", "line 4"),
        ("0.8,0.8,0", "0.8,,", "line 4: no emotion is annotated"),
        ("1,30", "1,3", "line 4: time runs backwards"),
        ("distress", "distres", "Did you mean 'distress'?"),
        ("hope,distress", "a,b", "a column for at least one of joy"),
        ("event", "what", "event"),
    ],
)
def test_a_faulty_table_names_the_fault_and_writes_nothing(tmp_path, capsys, old, new, message):
    out = tmp_path / "weights.json"
    assert (
        main(["train", "appraisal", str(written(tmp_path, TABLE.replace(old, new))), "--out", str(out)]) == 1
    )
    assert message in capsys.readouterr().err
    assert not out.exists()


def test_a_labs_files_may_be_named_from_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", str(config_path()))
    assert load_character("~/appraisal/goals.yaml") == load_character()
    assert load_weights("~/appraisal/neural.json").emotions == load_weights().emotions
