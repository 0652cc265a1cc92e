"""Recordings, estimates and studies with a lab's own parts."""

import json

import pytest

from companion.bags.recording import Recording
from companion.bench.simulated_run import record_simulated_run
from companion.settings import load_settings
from companion.study import participants
from companion.study.checks import check
from companion.study.folder import Study
from companion.study.games import GameLog, fill
from tests.plugins.games import LAST, WAVE

PARTS = {"strategies": "wave = lab:Wave", "policies": "last = lab:Last"}


@pytest.fixture
def record(tmp_path):
    def run(*overrides):
        usual = ["play.seed=1", "empathy.threshold=1", "empathy.cooldown=0"]
        record_simulated_run(tmp_path / "bag", 120, load_settings(overrides=[*usual, *overrides]), 10)
        return tmp_path / "bag"

    return run


def test_a_replay_names_the_plugin_that_is_missing_or_has_changed(site, cli, record):
    site.install(WAVE + LAST, **PARTS)
    bag = record("empathy.strategies=encourage,wave", "empathy.policy=last")
    assert "verified" in cli("replay", bag, "--verify")
    site.install(WAVE.replace("I wave", "I wink") + LAST, version="2.0", **PARTS)
    assert "strategies.wave (lab 1.0 became lab 2.0)" in cli("replay", bag, "--verify", fails=True)
    site.uninstall()
    for mode in ("--verify", "--jsonl", "--live"):
        assert "policies.last of lab 1.0; strategies.wave of lab 1.0" in cli("replay", bag, mode, fails=True)


def test_a_plugin_that_another_packages_condition_named_is_missed_too(site, cli, record):
    site.install(WAVE + LAST, **PARTS)
    site.install("MINE = {'empathy': {'strategies': ['wave']}}", "other", conditions="mine = other:MINE")
    bag = record("play.condition=mine")
    site.uninstall()
    assert cli("replay", bag, "--verify", fails=True).strip().endswith("here: strategies.wave of lab 1.0")


def test_a_plugin_that_was_not_used_is_not_needed(site, cli, record):
    site.install(WAVE + LAST, **PARTS)
    bag = record()
    site.uninstall()
    assert "verified" in cli("replay", bag, "--verify")


def test_estimates_know_a_labs_policy_and_strategy(site, cli, record):
    site.install(WAVE + LAST, **PARTS)
    bag = record("empathy.strategies=encourage,wave", "play.condition=random_empathic")
    always, last = (json.loads(cli("replay", bag, "--estimate", name, "--json")) for name in ("wave", "last"))
    assert always["value"] == pytest.approx(last["value"]) != always["logged"]


def test_a_study_allocates_a_labs_conditions_and_freezes_their_packages(site, cli, tmp_path):
    parts = {"conditions": "waving = lab:WAVING", **PARTS}
    site.install(code := WAVE + LAST + "WAVING = {'empathy.strategies': 'wave'}", **parts)
    own = "--conditions", "neutral,waving,mute", "--set", "conditions.mute.empathy.enabled=false"
    cli("study", "init", tmp_path / "s", "--children", 3, *own)
    study = Study(tmp_path / "s")
    children = [participants.enrol(study, f"form {n}", True, False) for n in range(3)]
    assert sorted(participants.assign(study, child) for child in children) == ["mute", "neutral", "waving"]
    site.install(code.replace("I wave", "I wink"), **parts)
    assert [change.split(" (")[0] for change in Study(tmp_path / "s").changes()] == ["the files of lab"]
    site.uninstall()
    assert "not installed here: conditions.waving of lab 1.0" in cli(
        "study", "status", tmp_path / "s", fails=True
    )
    site.install(code, version="1.1", **parts)
    assert "plug-in strategies.wave (lab 1.0 became lab 1.1)" in Study(tmp_path / "s").changes()


@pytest.mark.parametrize("code", ["import not_installed", LAST.replace("self.pulls += 1", "1 / 0")])
def test_a_study_is_not_begun_with_a_broken_plugin(site, cli, tmp_path, code):
    site.install(code, **PARTS)
    message = cli("study", "init", tmp_path / "s", "--set", "empathy.policy=last", fails=True)
    assert "the policy 'last' of lab 1.0 failed" in message and not (tmp_path / "s").exists()


def test_a_fault_in_mid_game_is_recorded_and_flags_the_child(site, cli, record):
    site.install(LAST.replace("self.pulls += 1", "1 / 0"), policies="last = lab:Last")
    bag = record("empathy.policy=last")
    assert "was recorded, the policy 'last' of lab 1.0 failed" in cli("replay", bag, "--verify")
    log = fill(GameLog(), Recording(bag).messages())
    child = participants.Child(pseudonym="C01A", consent="1", condition="adaptive_empathic")
    assert "a plug-in failed" in check(child, [log], 1, None).flags


def test_a_what_if_says_when_the_condition_wins_and_how_to_change_that(site, cli, record):
    code = WAVE + "MINE = {'empathy.strategies': 'wave', 'strategies.wave.words': 'Hi.'}"
    site.install(code, strategies="wave = lab:Wave", conditions="mine = lab:MINE")
    bag, key = record("play.condition=mine"), "strategies.wave.words"
    for flag in ("--set", "--sweep"):
        assert f"Set conditions.mine.{key}" in cli("replay", bag, flag, f"{key}=Bye.")
    printed = cli("replay", bag, "--set", f"conditions.mine.{key}=Bye.")
    assert "said: Hi." in printed and "says: Bye." in printed and "which sets it" not in printed
