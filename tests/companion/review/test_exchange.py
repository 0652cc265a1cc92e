"""Exports for ELAN and BORIS, and imports from them."""

import gzip
import itertools
import json
import os
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from rosbags.rosbag2 import Reader

import buddy_types as bt
from companion.bags import copies
from companion.bags.recording import Recording
from companion.cli.main import main
from companion.review.reviewed import Reviewed
from perception.camera import Video
from tests.companion.review.labelling import camera_bag, label, labels_of

SAMPLES = Path(__file__).parents[2] / "compat/samples"
LABELS = {
    "Eva": [
        (0.001, 2.5, "neutral"),
        (2.5, 7.123, "negative"),
        (7.123, 9.0, "negative"),
        (30.0, 39.9, "positive"),
    ],
    '=<Zoë> & "co"': [(1.0, 8.0, "positive")],
}
TWO = [(1.5, 4.0, "negative"), (10.0, 12.25, "positive")]


@pytest.fixture(scope="module")
def exported(filmed, tmp_path_factory):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg on PATH: apt install ffmpeg")
    bag = shutil.copytree(filmed, tmp_path_factory.mktemp("exported") / "ana")
    for rater, labels in LABELS.items():
        label(bag, rater, *labels)
    assert main(["review", str(bag), "--export"]) == 0
    return bag / "exports"


def tiers(path):
    root = ET.parse(path).getroot()
    times = {slot.get("TIME_SLOT_ID"): int(slot.get("TIME_VALUE")) / 1000 for slot in root.iter("TIME_SLOT")}
    return {
        tier.get("TIER_ID"): [
            (times[one.get("TIME_SLOT_REF1")], times[one.get("TIME_SLOT_REF2")], one[0].text)
            for one in tier.iter("ALIGNABLE_ANNOTATION")
        ]
        for tier in root.iter("TIER")
    }


def test_the_video_keeps_the_recordings_time_through_a_gap(exported):
    greys = {round(t, 2): frame.mean() for t, frame in Video(exported / "ana.mp4").frames()}
    assert max(greys) == pytest.approx(40, abs=0.2) and b"avc1" in (exported / "ana.mp4").read_bytes()[:2000]
    for t in (0.0, 10.0, 19.0, 26.0, 39.0):
        assert greys[t] == pytest.approx(5 * t + 40, abs=3)
    assert greys[22.0] < 3 and greys[25.96] < 3 and greys[21.8] > 100


def test_elan_and_boris_get_the_games_events_and_find_the_video(exported):
    acts = [act for act in Recording(exported.parent).messages(bt.Act) if act.strategy]
    found = tiers(exported / "ana.eaf")
    assert acts and [text for *_, text in found["strategy"]] == [act.strategy for act in acts]
    said = [one.t - 1.7e9 for one in Recording(exported.parent).messages(bt.Speech) if one.kind == "strategy"]
    assert [start for start, *_ in found["strategy"]] == pytest.approx(said, abs=0.001)
    assert found["child's move"][0][2].startswith("1. ") and "Ana" in found["words"][0][2]
    assert all(a[0] < a[1] <= b[0] for tier in found.values() for a, b in itertools.pairwise(tier))
    media = ET.parse(exported / "ana.eaf").find("HEADER/MEDIA_DESCRIPTOR").attrib
    assert (media["MEDIA_URL"], media["RELATIVE_MEDIA_URL"]) == ((exported / "ana.mp4").as_uri(), "./ana.mp4")
    observation = json.loads((exported / "ana.boris").read_text("ascii"))["observations"]["ana"]
    points = [(t, comment) for t, _, code, _, comment, _ in observation["events"] if code == "strategy"]
    assert observation["file"]["1"] == ["ana.mp4"] and points == [
        (t, text) for t, _, text in found["strategy"]
    ]


@pytest.mark.parametrize("name", ["ana.eaf", "ana.boris", "ana.csv"])
def test_labels_come_back_unchanged(exported, bag, command, name):
    for _ in range(2):
        status, out, err = command("review", bag, "--import", exported / name)
        assert (status, err) == (0, "") and "Eva: 4 labels" in out and labels_of(bag) == LABELS


def test_labels_and_exports_do_not_disturb_the_bags_readers(exported, command):
    assert command("replay", exported.parent, "--verify")[0] == 0
    with Reader(exported.parent) as reader:
        assert sum(1 for _ in reader.messages()) == sum(Recording(exported.parent).counts().values())


def test_an_export_replaces_nothing_and_a_blind_one_gives_nothing_away(exported, tmp_path, command):
    bag = shutil.copytree(exported.parent, tmp_path / "ana")
    (bag / "exports/ana.eaf").write_text("an hour's work")
    names = [Path(line).name for line in command("review", bag, "--export")[1].splitlines()]
    assert names == ["ana.mp4", "ana-2.eaf", "ana-2.boris", "ana-2.csv"] and not copies.exports(bag)
    assert (bag / "exports/ana.eaf").read_text() == "an hour's work"
    command("review", bag, "--export", "--blind", "--rater", "eva")
    found = tiers(bag / "exports/ana-blind.eaf")
    assert set(found) == {"valence", "valence: Eva", "game", "child's move", "buddy's move"}
    assert (
        "Zo"
        not in (bag / "exports/ana-blind.boris").read_text() + (bag / "exports/ana-blind.csv").read_text()
    )


@pytest.mark.parametrize("sample", ["bag_v1", "bag_v2"])
def test_an_old_recording_without_pictures_exports_its_events_and_lists_the_copies(sample, tmp_path, command):
    bag = shutil.copytree(SAMPLES / sample, tmp_path / "C01E/game-1")
    status, out, err = command("review", tmp_path / "C01E", "--export", tmp_path / "out")
    assert (
        status == 0 and "without pictures" in err and tiers(tmp_path / "out/C01E-game-1.eaf")["child's move"]
    )
    assert list(map(str, copies.exports(bag))) == out.splitlines() and len(out.splitlines()) == 2
    status, _, err = command("review", SAMPLES / "study_v1", "--export")
    assert status == 1 and "not a rosbag2 recording" in err


def test_labels_of_another_recording_are_refused(exported, tmp_path, command):
    other = shutil.copytree(SAMPLES / "bag_v2", tmp_path / "other")
    for name in ("ana.eaf", "ana.boris", "ana.csv"):
        assert "exported from another recording" in command("review", other, "--import", exported / name)[2]


def test_an_import_replaces_a_raters_work_only_if_asked(exported, bag, command):
    label(bag, "eva", *TWO)
    status, _, err = command("review", bag, "--import", exported / "ana.eaf")
    assert status == 1 and "--replace" in err and labels_of(bag) == {"eva": TWO}
    command(
        "review", bag, "--import", exported / "ana.eaf", "--tier", "valence: Eva", "--rater", "Eva at home"
    )
    assert labels_of(bag) == {"eva": TWO, "Eva at home": LABELS["Eva"]}
    command("review", bag, "--import", exported / "ana.eaf", "--replace", "--rater", "Eva")
    assert labels_of(bag) == {"eva": LABELS["Eva"], "Eva at home": LABELS["Eva"]}


def test_one_raters_import_does_not_undo_anothers_newer_labels(bare, tmp_path, command):
    (path := tmp_path / "edit.csv").write_text("start,end,label,rater\n1,3,neutral,Eva\n1,2,positive,Rui")
    label(bare, "Rui", *(ruis := [(1, 2, "positive"), (5, 6.5, "negative")]))
    for eva in ([], [(1, 2, "neutral")]):
        label(bare, "Eva", *eva)
        for more in ([], ["--replace"]):
            status, _, err = command("review", bare, "--import", path, *more)
            assert status == 1 and "Eva would" in err and "Rui would lose negative from 5 to 6.5 s" in err
            assert "--rater NAME --replace" in err and labels_of(bare).get("Eva", []) == eva
    err = command("review", bare, "--import", path, "--replace", "--rater", "Eva")[2]
    assert "Eva: dropped neutral from 1 to 2 s" in err
    assert labels_of(bare) == {"Eva": [(1, 3, "neutral")], "Rui": ruis}


def test_a_rater_who_emptied_her_tier_is_not_given_anothers(exported, bag, tmp_path, command):
    tree = ET.parse(exported / "ana.eaf")
    tree.find("TIER[@ANNOTATOR='Eva']")[:] = []
    tree.write(path := tmp_path / "a.eaf")
    assert "none by Eva" in command("review", bag, "--import", path, "--rater", "Eva", "--replace")[2]


def test_our_unlabelled_observation_names_no_rater_even_if_the_bag_is_renamed(exported, bag, command):
    document = json.loads((exported / "ana.boris").read_text())
    observations = document["observations"]
    observations["ana"] |= {"events": observations.pop("ana Eva")["events"], "file": {}}
    (path := bag.with_name("done.boris")).write_text(json.dumps(document))
    bag = bag.rename(bag.with_name("renamed"))
    assert "add --rater" in command("review", bag, "--import", path)[2] and not labels_of(bag)
    command("review", bag, "--import", path, "--rater", "Ines")
    assert labels_of(bag) == {"Ines": LABELS["Eva"]}


def test_a_read_only_recording_is_exported_elsewhere(bag, command, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: path != bag)  # root may write anywhere
    status, _, err = command("review", bag, "--export")
    assert status == 1 and "--export DIR" in err


def test_what_a_killed_export_leaves_is_listed_until_the_next_one_removes_it(exported, tmp_path, command):
    bag, out = camera_bag(tmp_path / "a[1]", [np.zeros((16, 16, 3), np.uint8)] * 3), tmp_path / "out [1]"
    script = (
        "import os, sys; from companion.cli.main import main; from companion.review import video;"
        "video._frames = lambda *_: os.killpg(0, 9); main(sys.argv[1:])"
    )
    words = [sys.executable, "-c", script, "review", bag, "--export", out]
    assert subprocess.run(words, start_new_session=True).returncode == -9
    (draft,) = out.iterdir()
    assert draft.suffix == ".draft" and copies.exports(bag) == [draft]
    assert command("review", bag, "--export", out)[0] == 0 and not draft.exists()


def eaf(*values, header=""):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{t}" TIME_VALUE="{t}"/>' for t in (500, 3000, 9000, 11250))
    parts = list(enumerate(zip(values, ((500, 3000), (9000, 11250)), strict=True)))
    episodes = "".join(
        f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{n}" TIME_SLOT_REF1="t{a}" TIME_SLOT_REF2="t{b}">'
        "<ANNOTATION_VALUE>she frowns</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
        for n, (_, (a, b)) in parts
    )
    codes = "".join(
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="r{n}" ANNOTATION_REF="a{n}">'
        f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
        for n, (value, _) in parts
    )
    return (
        f"<ANNOTATION_DOCUMENT><HEADER>{header}</HEADER><TIME_ORDER>{slots}</TIME_ORDER>"
        f'<TIER TIER_ID="episode">{episodes}</TIER><TIER TIER_ID="affect" ANNOTATOR="Eva">{codes}</TIER>'
        "</ANNOTATION_DOCUMENT>"
    )


def project(*events, videos=("ana.mp4",), offset=0):
    ethogram = {code: {"code": code, "type": "State event"} for code in ("Negative", "positive", "smile")}
    observations = {
        "Eva" + "'" * n: {
            "file": {"1": [f"C:\\videos\\{video}"]},
            "time offset": offset,
            "events": [[t + offset + n, "", code, "", "", "NA"] for t, code in events],
        }
        for n, video in enumerate(videos)
    }
    return json.dumps({"observations": observations, "behaviors_conf": ethogram})


STATES = (
    (1.5, "Negative"),
    (2, "smile"),
    (4, "Negative"),
    (10, "positive"),
    (11, "smile"),
    (12.25, "positive"),
)
FORMS = {
    "dependent tier.eaf": eaf("Negative", "pos", header='<MEDIA_DESCRIPTOR TIME_ORIGIN="1000"/>'),
    "default.txt": "valence: Eva\t\t00:00:01.500\t1.5\t00:00:04.000\t4.0\t00:00:02.500\t2.5\tnegative\n"
    "valence: Eva\t\t00:00:10.000\t10.0\t00:00:12.250\t12.25\t00:00:02.250\t2.25\tpositive\n"
    'words\t\t00:00:01.000\t1.0\t00:00:02.000\t2.0\t00:00:01.000\t1.0\t"Oh, she said\n'
    "operator's mark\t\t00:00:01.000\t1.0\t00:00:03.000\t3.0\t00:00:02.000\t2.0\tneutral\n",
    "msec.txt": '"#file:///ana.mp4 -- offset: 0"\r\n\r\n'
    "Eva\t07\t1500\t4000\tnegative\r\nEva\t07\t10000\t12250\tpositive\r\n",
    "columns.txt": "Temps de départ - ss.msec\ttemps de fin - ss.msec\tEva\twords\n"
    "1.5\t4.0\tnegative\t\n5.0\t6.0\t\thappy\n10.0\t12.25\tpositive\t\n",
    "resaved.txt": "Eva\t\t1.5\t4\t2.5\tnegative\nEva \t\t10\t12.25\t2.25\tpositive\nwords\t\t4\t6\t2\tOh\n",
    "cases.csv": "start,end,label,rater\n1.5,4,negative,Eva\n10,12.25,positive,eva\n",
    "videos.csv": "filename,start,end,label,rater\nana.mp4,1.5,4,negative,Eva\nrui.mp4,5,6,neutral,Eva\n"
    "ana.mp4,10,12.25,positive,Eva\n",
    "offset.boris": project(*STATES, offset=100),
    "class.boris": project(*STATES, videos=("ana.mp4", "rui.mp4")),
    "aggregated.tsv": "Observation id\tSubject\tBehavior\tBehavior type\tStart (s)\tStop (s)\t"
    "Media file name\n"
    "Eva\tNo focal subject\tnegative\tSTATE\t1.500\t4.000\tana.mp4\n"
    "Eva\tNo focal subject\tstrategy\tPOINT\t2.000\t2.000\tana.mp4\n"
    "Eva\tNo focal subject\tpositive\tSTATE\t10.000\t12.250\tana.mp4\n",
    "tabular.csv": "Observation id,rater,Subject,Behavior,Behavior type,Time,Media file name\n"
    "ana,Eva,,negative,START,1.500,ana.mp4\nana,Eva,,words,POINT,2.000,ana.mp4\n"
    "ana,Eva,,negative,STOP,4.000,ana.mp4\nana,Eva,,positive,START,10.000,ana.mp4\n"
    "ana,Eva,,positive,STOP,12.250,ana.mp4\n",
}


@pytest.mark.parametrize("name", [*FORMS, "offset.boris.gz"])
def test_each_form_that_elan_and_boris_write_is_read(bare, tmp_path, command, name):
    data = FORMS[name.removesuffix(".gz")].encode()
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    status, _, err = command("review", bare, "--import", tmp_path / name)
    assert status == 0 and labels_of(bare) == {"Eva": TWO}, err
    assert ("smile" in err) == (".boris" in name) and ("episode" in err) == name.endswith(".eaf")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.eaf", eaf("negative", "postive"), "Did you mean 'positive'"),
        ("a.eaf", eaf("nod", "wave"), "no label positive, neutral or negative; it has 'nod'"),
        ("a.eaf", eaf("negative", "positive")[:200], "not an ELAN file"),
        ("a.boris", project(*STATES[:-1]), "positive at 10 s has no end"),
        ("a.boris", project(*STATES, (3, "positive"), (5, "positive")), "overlap at 3 s"),
        ("a.boris", project((30, "positive"), (90, "positive")), "outside the recording"),
        ("a.boris", project(*STATES, videos=("x.mp4", "y.mp4")), "several videos"),
        ("a.boris", project(*STATES).replace('["C:', '["first.mp4", "C:'), "through several videos"),
        ("a.boris", "[]", "not a BORIS project"),
        ("a.txt", "valence\t\t1.0\t2.0\tpositive", "add --rater"),
        ("a.txt", "Eva\t\t00:00:01:05\t00:00:02:05\tpositive", "begin and end times"),
        ("a.txt", "Eva\t\t1.0\t2.0\tpositive\nEva\t\t9.0\t2.0\tneutral", "must end after it starts"),
        ("a.txt", "Eva\t\t1.0\t2.0\tpos\tana.eaf\nEva\t\t3.0\t4.0\tneg\trui.eaf", "joins 2 ELAN files"),
        (
            "a.csv",
            "start,end,label,rater,child\n1,2,pos,Eva,ana\n3,4,neg,Eva,rui",
            "'Eva: ana' and 'Eva: rui'",
        ),
        ("a.txt", "Begin Time - ss.msec\tDuration - ss.msec\tEva\n0.5\t2.0\tpos", "gives durations"),
        ("a.txt", "Eva\t\t4\t8\t4\tpositive", "seconds or milliseconds"),
        ("a.txt", "", "empty"),
        ("a.txt", "Eva\t\t40.5\t40.9\tpositive", "outside the recording"),
        ("eva.json", "{}", "eva.json into"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(bare, tmp_path, command, name, text, cause):
    (tmp_path / name).write_text(text)
    status, _, err = command("review", bare, "--import", tmp_path / name)
    assert status == 1 and cause in err and not (bare / "labels").exists(), err


def test_the_labels_of_two_subjects_are_kept_apart(bag, tmp_path, command):
    (path := tmp_path / "a.boris").write_text(
        project(*STATES).replace('"", "positive"', '"mother", "positive"')
    )
    assert (
        "which of 'Eva: No focal subject', 'Eva: mother'"
        in command("review", bag, "--import", path, "--rater", "Eva")[2]
    )
    command("review", bag, "--import", path, "--observation", "Eva: mother", "--rater", "Eva")
    assert labels_of(bag) == {"Eva": TWO[1:]}


def test_two_lone_files_in_one_folder_keep_their_labels_apart(filmed, tmp_path):
    for name in ("a.mcap", "b.mcap"):
        shutil.copy(filmed / "recording_0.mcap", tmp_path / name)
    label(tmp_path / "a.mcap", "Eva", *TWO)
    assert labels_of(tmp_path / "a.mcap") == {"Eva": TWO} and labels_of(tmp_path / "b.mcap") == {}
    with Reviewed(filmed / "recording_0.mcap") as reviewed:
        assert reviewed.folder == filmed
