import csv
import dataclasses

import pytest

import buddy_types as bt
from companion import __version__
from companion.settings import Settings, load_settings
from companion.settings.keys import flatten
from companion.settings.loading import file_values, preset_values
from companion.study import files, participants
from companion.study.folder import Study
from companion.study.sitting import command_for
from tests.compat.test_study_folder import SAMPLE

DUE = {"due": True, "valence": 0.3, "available": ("encourage",)}


def test_neutral_children_are_the_controls(cli, study, played):
    for n in range(9):
        child = participants.enrol(study, f"form {n}", True)
        rise = 0.1 + 0.002 * n
        if participants.assign(study, child) == "neutral":
            turn = {"controls": (bt.Control(strategy="encourage", change=rise, window=5.0),)}
        else:
            turn = {"strategy": "encourage", "reward": rise + 0.2, "window": 5.0}
        played(DUE | turn, DUE | turn, child=child)
    found, *others = cli("analyse", study.path, "--json")["effects"]
    assert (found["controls_from"], found["children"], found["verdict"]) == ("neutral", 9, "helps")
    assert found["low"] < 0.2 < found["high"] and all(other["effect"] is None for other in others)
    assert f"{found['low']:.3f} to {found['high']:.3f}" in (study.results / "report.html").read_text()

    cli("export", study.path)
    effects, controls = (
        list(csv.DictReader((study.results / name).read_text("utf-8-sig").splitlines()))
        for name in ("effects.csv", "controls.csv")
    )
    assert float(effects[0]["effect"]) == found["effect"]
    assert [row["condition"] for row in controls] == ["neutral"] * 6


def test_a_study_with_no_controls_says_so(cli, tmp_path):
    assert "not measured: no controls" in cli("analyse", SAMPLE, "--report", tmp_path / "report.html")
    cli("export", SAMPLE, "--out", tmp_path)
    assert (tmp_path / "effects.csv").read_text().count("no_controls") == len(bt.STRATEGIES)


@pytest.fixture
def older(study):
    """A study frozen by a release that had only the settings of the first sample."""
    known = file_values(SAMPLE.parent / "settings_v1.yaml").keys() - {"speech.praise"}
    values = flatten(study.settings)
    participants.enrol(study, "form", True)
    plan = Study(study.path).plan
    kept = {key: value for key, value in plan.fingerprint.items() if key in known or key not in values}
    older = dataclasses.replace(plan, fingerprint=kept | {"Chess Buddy": "0.1.0"})
    files.save(study.path / "study.json", older)
    files.save(study.path / "settings.yaml", {key: values[key] for key in known})
    return Study(study.path)


def test_what_a_new_release_adds_stays_off_in_a_study_under_way(cli, older):
    assert "finish it with 0.1.0" in cli("enrol", older.path, "--consent", 2, "--assent", fails=True)
    assert older.changes() == [f"Chess Buddy (0.1.0 became {__version__})"]
    cli("amend", older.path, "--reason", "upgraded")
    cli("enrol", older.path, "--consent", 2, "--assent")

    study = Study(older.path)
    child = participants.children(study)[0]
    child.condition, child.sittings = "neutral", [participants.Sitting(visit=1, started="")]
    words = command_for(study, child, resume=False, headless=True)
    pairs = [words[n + 1] for n, word in enumerate(words) if word == "--set"]
    played = flatten(load_settings(study.path / "settings.yaml", pairs))
    assert Settings().speech.praise and preset_values("leite").items() <= played.items()
