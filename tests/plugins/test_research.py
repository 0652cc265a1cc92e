"""Recordings, estimates and studies with a lab's own parts."""

import json

import pytest

from companion.bench.simulated_run import record_simulated_run
from companion.settings import load_settings
from companion.study import participants
from companion.study.folder import Study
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
    site.install(code, version="1.1", **parts)
    assert "plug-in strategies.wave (lab 1.0 became lab 1.1)" in Study(tmp_path / "s").changes()


def test_a_study_is_not_begun_with_a_broken_plugin(site, cli, tmp_path):
    site.install("import not_installed", **PARTS)
    message = cli("study", "init", tmp_path / "s", "--set", "empathy.policy=last", fails=True)
    assert "the policy 'last' of lab 1.0 failed to load" in message and not (tmp_path / "s").exists()
