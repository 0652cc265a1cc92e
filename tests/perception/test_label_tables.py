"""Tables of labels as Excel and BORIS write them."""

import datetime
import shutil
from pathlib import Path

import openpyxl
import pytest

from buddy_types import InputError
from perception.training.labels import read_labels
from perception.training.turns import read_turns

FAULTS = Path(__file__).parents[1] / "faults"
POSITIVE, NEUTRAL, NEGATIVE = (1, 0, 0), (0, 1, 0), (0, 0, 1)
EVENTS = [(2, "positive", "START"), (3, "move", "POINT"), (4, "talks", "START"), (5, "positive", "STOP")]
EVENTS += [(6, "Negative", "START"), (7, "talks", "STOP"), (9.5, "Negative", "STOP")]
OLD_TABULAR = (
    "Observation id,o1\n\nMedia file(s)\n\nPlayer #1,C:/lab/a.mp4\n\nTime offset (s),1.0\n\n"
    "Time,Media file path,Total length,FPS,Subject,Behavior,Behavioral category,Comment,Status\n"
    + "".join(f"{t:.3f},C:\\lab\\a.mp4,60.000,25.0,c01,{word},,,{mark}\n" for t, word, mark in EVENTS)
)
NEW = "Observation id,Source,Time offset (s),Subject,Behavior,Behavior type,{},Media file name\n"
ROW = "c01,player #1:/lab/a.mp4,1.0,No focal subject,{},{},{},/lab/a.mp4\n"
NEW_TABULAR = NEW.format("Time") + "".join(ROW.format(word, mark, t) for t, word, mark in EVENTS)
AGGREGATED = NEW.format("Start (s),Stop (s)") + "".join(
    ROW.format(*event)
    for event in [("positive", "STATE", "2,5"), ("move", "POINT", "3,3"), ("negative", "STATE", "6,9.5")]
)


@pytest.fixture
def read(tmp_path):
    def read(table, times=""):
        for name in ("a.mp4", "b.mp4", "ana.mp4"):
            (tmp_path / name).touch()
        if isinstance(table, Path):
            path = Path(shutil.copy(table, tmp_path))
        else:
            (path := tmp_path / "t.csv").write_text(table)
        return [(x.path.name, x.interval, x.votes, x.child) for x in read_labels(path, times)]

    return read


def test_boris_aggregated_events(read, capsys):
    assert read(FAULTS / "boris.tsv") == [
        ("a.mp4", (1.2, 2.2), POSITIVE, "c01"),
        ("b.mp4", (0, 0.6), NEUTRAL, "c02"),
    ]
    told = capsys.readouterr().err
    assert "Labels: 2. Named children: 2." in told and "Left out fps, duration_s" in told


@pytest.mark.parametrize("table", [OLD_TABULAR, NEW_TABULAR, AGGREGATED], ids=["old", "new", "aggregated"])
def test_boris_exports_give_times_in_the_video(read, capsys, table):
    assert read(table) == [("a.mp4", (1, 4), POSITIVE, "c01"), ("a.mp4", (5, 8.5), NEGATIVE, "c01")]
    assert "'move' is a point" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (AGGREGATED.replace("2,5,/lab/", "2,5,/lab/ana/"), "line 4: this video and /lab/ana/a.mp4"),
        ("file,label,start,end\na.mp4,positive,1:04:00 AM,70\n", "write a time in seconds"),
        (AGGREGATED.replace("#1:", "#1:/lab/b.mp4;"), "across these videos"),
        (OLD_TABULAR.replace("6.000,C:\\lab\\a", "6.000,C:\\lab\\b"), "across these videos"),
    ],
    ids=range(4),
)
def test_boris_events_that_cannot_be_placed_are_refused(read, table, message):
    with pytest.raises(InputError, match=message):
        read(table)


@pytest.mark.parametrize(
    ("old", "new", "kept", "line"),
    [
        ("Negative,STOP", "Negative,START", (1, 4), 6),
        ("positive,START", "positive,POINT", (5, 8.5), 5),
    ],
)
def test_a_start_or_stop_with_no_partner_is_left_out_and_named(read, capsys, old, new, kept, line):
    assert [label[1] for label in read(NEW_TABULAR.replace(old, new))] == [kept]
    assert f"line {line}: this START or STOP has no partner" in capsys.readouterr().err


def test_a_stop_takes_the_latest_start(read):
    assert read(NEW_TABULAR.replace("move,POINT", "positive,START"))[0][1] == (2, 4)


def test_a_time_with_a_fraction_does_not_vouch_for_its_column(read):
    table = "file,label,start,end\na.mp4,positive,00:02:00,00:05:00\nb.mp4,negative,00:01:04.5,00:01:09.5\n"
    with pytest.raises(InputError, match="--times"):
        read(table)
    assert [label[1] for label in read(table, "minutes")] == [(2, 5), (64.5, 69.5)]


def test_minutes_that_excel_took_for_hours_are_asked_about(read):
    with pytest.raises(InputError, match=r"line 2.*--times"):
        read(FAULTS / "minutes_seconds.xlsx")
    assert [label[1] for label in read(FAULTS / "minutes_seconds.xlsx", "minutes")] == [(2, 5), (64, 69)]
    assert read(FAULTS / "minutes_seconds.xlsx", "hours")[1][1] == (3840, 4140)


def test_minutes_past_24_in_a_workbook(read, tmp_path_factory):
    book, path = openpyxl.Workbook(), tmp_path_factory.mktemp("book") / "t.xlsx"
    book.active.append(["file", "label", "start", "end"])
    book.active.append(["a.mp4", "positive", datetime.time(0, 1, 4, 500_000), datetime.timedelta(hours=25.5)])
    book.save(path)
    assert read(path, "minutes")[0][1] == (64.5, 1530)


def test_clear_times_are_not_asked_about(read):
    rows = "a.mp4,positive,0:00:55,0:01:00\na.mp4,neutral,0:02:00,0:02:07\na.mp4,neutral,3:04,190\n"
    assert [label[1] for label in read(f"file,label,start,end\n{rows}")] == [(55, 60), (120, 127), (184, 190)]


def test_a_games_times_are_asked_about_too(tmp_path):
    (tmp_path / "turns.csv").write_text("time,state\n00:05:00,0.1\n01:04:00,0.2\n")
    with pytest.raises(InputError, match="--times"):
        read_turns(tmp_path / "turns.csv")
    assert [turn.t for turn in read_turns(tmp_path / "turns.csv", "minutes")] == [5, 64]


def test_votes_may_go_by_a_feelings_other_name(read):
    table = "file,start,end,{},neutral,negative\na.mp4,1,2,3,1,0\n"
    assert read(table.format("Happy"))[0][2] == (0.75, 0.25, 0)
    with pytest.raises(InputError, match="no column 'positive'"):
        read(table.format("good"))


def test_decimal_commas_beside_the_names_of_files(read):
    assert read("file;start;end;label\na.mp4;1,200;2,250;positive\n")[0][1] == (1.2, 2.25)


def test_a_row_above_the_header_is_named(read, capsys):
    assert len(read("b.mp4,5,6,negative\nfile,start,end,label\na.mp4,1,2,positive\n")) == 1
    assert "line 1: a heading" in capsys.readouterr().err


def test_old_boris_events_need_no_subject(read):
    assert [label[3] for label in read(OLD_TABULAR.replace("c01", ""))] == ["", ""]


def test_a_table_of_turns_names_the_columns_that_it_leaves_out(tmp_path, capsys):
    (tmp_path / "turns.csv").write_text("seconds,state,buddy_capture,took\n1,0.1,queen,pawn\n")
    assert read_turns(tmp_path / "turns.csv")[0].captures.robot == "queen"
    assert "Left out took:" in capsys.readouterr().err


def test_a_childs_number_is_the_same_with_a_decimal_point(read):
    assert {x[3] for x in read("file,start,end,label,child\na.mp4,1,2,pos,1\nb.mp4,1,2,neg,1.0\n")} == {"1"}
