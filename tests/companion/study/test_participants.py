import os
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import buddy_types as bt
from buddy_types.resources import config_path
from companion.settings import load_settings, with_values
from companion.store import queries
from companion.store.database import opened, store_path
from companion.store.profile_store import ProfileStore
from companion.study import participants
from companion.study.assignment import condition_at
from companion.study.folder import Study
from companion.study.games import recording_path

ANSWERS = ("--answers", "4 " * 12)


def store_game(study, child, outcome=None):
    """What the store node keeps of a game with one rewarded strategy."""
    settings = with_values(study.settings, {"record.folder": str(recording_path(study, child, 1))})
    store = ProfileStore(store_path(study.home(False)))
    start = store.start(bt.Setup(child=child.pseudonym), settings, 1)
    for message in (
        bt.Reward(turn=1, strategy="suggest", context="behind", before=0.2, reward=0.3, taught=True),
        bt.Position(turn=1, status="over", change="end", outcome=outcome),
    ):
        store.add(start, message, settings.record.folder)
    store.save()
    store.close()


@given(st.integers(0, 2**62), st.integers(3, 60))
def test_groups_differ_by_at_most_one_from_the_planned_size_on(seed, planned):
    counts = Counter(dict.fromkeys(bt.CONDITIONS, 0))
    for slot in range(planned + 4):
        counts[condition_at(seed, planned, slot)] += 1
        assert max(counts.values()) - min(counts.values()) <= (1 if slot + 1 >= planned else 2)


def test_the_sequence_follows_the_seed_and_favours_no_place():
    sequences = [tuple(condition_at(seed, 40, slot) for slot in range(12)) for seed in range(150)]
    assert len(set(sequences)) > 140
    for place in zip(*sequences, strict=True):
        assert min(Counter(place)[condition] for condition in bt.CONDITIONS) > 30


def test_the_leite_preset_has_none_of_our_additions():
    settings = load_settings(preset="leite")
    speech, empathy = settings.speech, settings.empathy
    assert not (speech.praise or speech.hints or speech.review or speech.memory or empathy.cooldown)
    assert empathy.policy == "ucb1" and len({empathy.window(strategy) for strategy in bt.STRATEGIES}) == 1
    assert settings.play.exercise and settings.play.level and settings.web.locked and speech.announce_moves


def test_nobody_plays_without_consent_and_assent(cli, study):
    assert "assent" in cli("enrol", study.path, "--consent", "7", fails=True)
    assert "consent" in cli("enrol", study.path, "--assent", fails=True)
    assert "nobody is enrolled" in cli("play", study.path, "../Ana", fails=True)
    assert not participants.children(study) and not Study(study.path).plan.frozen
    pseudonym = cli("enrol", study.path, "--consent", "7", "--assent")
    assert f"already that of {pseudonym}" in cli(
        "enrol", study.path, "--consent", "7", "--assent", fails=True
    )


def test_a_condition_is_drawn_at_play_and_never_shown(cli, study, played):
    absent = participants.enrol(study, "absent", True)
    played(pilot=True)
    children = [played() for _ in range(6)]
    assert participants.find(study, absent.pseudonym).condition is None
    assert Counter(child.condition for child in children) == dict.fromkeys(bt.CONDITIONS, 2)
    shown = cli("status", study.path) + str(cli("status", study.path, "--json"))
    assert children[0].pseudonym in shown and "neutral" not in shown and "empathic" not in shown


def test_two_desks_never_share_a_pseudonym_or_a_place(study):
    def arrive(number):
        own = Study(study.path)
        participants.assign(own, participants.enrol(own, str(number), True))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(arrive, range(6)))
    assert sorted(child.slot for child in participants.children(study)) == list(range(6))


def test_a_crash_while_assigning_loses_nothing(study, monkeypatch):
    pseudonym = participants.enrol(study, "1", True).pseudonym

    def crash(descriptor):
        raise OSError("power cut")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="power cut"):
        patch.setattr(os, "fsync", crash)
        participants.assign(study, participants.find(study, pseudonym))
    for _ in range(2):
        again = Study(study.path)
        assert participants.assign(again, participants.find(again, pseudonym)) == condition_at(1, 6, 0)


def test_the_first_real_child_freezes_the_study(cli, study, played):
    settings = study.path / "settings.yaml"
    played(pilot=True)
    settings.write_text(settings.read_text().replace("level: 3", "level: 2"))
    child = cli("enrol", study.path, "--consent", "1", "--assent")
    assert "empathy.cooldown is frozen" in cli(
        "play", study.path, child, "--set", "empathy.cooldown=2", fails=True
    )
    assert "only a pilot" in cli("play", study.path, child, "--condition", "neutral", fails=True)
    settings.write_text(settings.read_text().replace("port: 8765", "port: 8000"))
    assert Study(study.path).changes() == []
    settings.write_text(settings.read_text().replace("level: 2", "level: 5"))
    assert "play.level (2 became 5)" in cli("play", study.path, child, fails=True)
    cli("amend", study.path, "--reason", "too easy")
    assert Study(study.path).changes() == []
    played(child=participants.find(study, child))
    assert any("too easy" in note for note in cli("analyse", study.path, "--json")["notes"])


def test_a_changed_model_or_item_is_noticed(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    goals = config_path("appraisal", "goals.yaml").read_text()
    (tmp_path / "goals.yaml").write_text(goals)
    cli("init", "s", "--set", "appraisal.goals=goals.yaml")
    cli("enrol", "s", "--consent", "1", "--assent")
    monkeypatch.chdir(tmp_path / "s")
    assert Study(tmp_path / "s").changes() == []
    (tmp_path / "goals.yaml").write_text(goals + "\n")
    texts = tmp_path / "s" / "texts.yaml"
    texts.write_text(texts.read_text().replace("had fun", "had no fun"))
    assert [change.split(" (")[0] for change in Study(tmp_path / "s").changes()] == [
        "file appraisal.goals",
        "texts.yaml",
    ]


def test_init_refuses_what_would_fail_on_the_day(cli, study, tmp_path):
    assert "already exists" in cli("init", study.path, fails=True)
    assert "no exercise" in cli("init", tmp_path / "new", "--set", "play.exercise=stdy", fails=True)
    assert "sets play.child itself" in cli("init", tmp_path / "new", "--set", "play.child=Ana", fails=True)
    assert "is not a study" in cli("status", tmp_path / "new", fails=True)


def test_withdrawal_leaves_only_a_used_place(cli, study, played):
    gone, kept = played({}), played({})
    for child in (gone, kept):
        store_game(study, child)
        cli("questionnaire", study.path, child.pseudonym, *ANSWERS)
    cli("export", study.path)
    assert "nothing was erased" in cli("withdraw", study.path, gone.pseudonym, fails=True)
    cli("withdraw", study.path, gone.pseudonym.lower(), "--yes")

    files = [path for path in study.path.rglob("*") if path.is_file()]
    record = participants.folder_of(study, gone) / "record.json"
    assert [path for path in files if gone.pseudonym.encode() in path.read_bytes().upper()] == [record]
    left = participants.find(study, gone.pseudonym, withdrawn_too=True)
    assert left == participants.Child(pseudonym=gone.pseudonym, slot=0, withdrawn=left.withdrawn)
    with opened(study.home(False)) as db:
        assert len(queries.others_pulls(db, "a new child")) == 1
    assert "withdrew" in cli("play", study.path, gone.pseudonym, fails=True)
    assert "on purpose" in cli("debrief", study.path, gone.pseudonym)
    assert played().slot == 2
    assert cli("analyse", study.path, "--json")["flow"]["withdrawn"] == 1


def test_a_withdrawal_that_was_cut_short_is_finished(cli, study, played, monkeypatch):
    child = played({})
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "rmtree", lambda path: os.rmdir(path))  # fails, as the recording is not empty
        cli("withdraw", study.path, child.pseudonym, "--yes", fails=True)
    cli("status", study.path)
    assert os.listdir(participants.folder_of(study, child)) == ["record.json"]


def test_a_child_in_a_game_cannot_be_withdrawn_under_it(cli, study, played):
    child = played()
    with participants.attending(study, child.pseudonym):
        assert "end that first" in cli("withdraw", study.path, child.pseudonym, "--yes", fails=True)


def test_a_lost_recording_earns_no_second_game(cli, study, played):
    child = played({})
    store_game(study, child, bt.Outcome(winner="robot", reason="checkmate"))
    shutil.rmtree(recording_path(study, child, 1))
    assert "already played" in cli("play", study.path, child.pseudonym, fails=True)
    (check,) = cli("analyse", study.path, "--json")["checks"]
    assert check["result"] == "lost" and "recording unreadable" in check["flags"]


def test_the_debrief_comes_last_and_counts_the_weak_moves(cli, study, played):
    gifted, plain = played(changes=[{"change": "robot_move", "gift": True}] * 2), played()
    assert "sway" in cli("debrief", study.path, gifted.pseudonym, fails=True)
    cli("questionnaire", study.path, gifted.pseudonym, *ANSWERS)
    assert "Weak moves on purpose: 2." in cli("debrief", study.path, gifted.pseudonym)
    assert "made no weak move" in cli("debrief", study.path, plain.pseudonym, "--early")
    assert [row["next"] for row in cli("status", study.path, "--json")["children"]] == ["done", "done"]


def test_a_damaged_store_neither_keeps_a_recording_nor_stops_the_study(cli, study, played):
    child = played({})
    study.home(False).mkdir()
    store_path(study.home(False)).write_bytes(b"not a database" * 100)
    assert "damaged" in cli("withdraw", study.path, child.pseudonym, "--yes", fails=True)
    assert not recording_path(study, child, 1).exists()
    assert cli("enrol", study.path, "--consent", "next", "--assent").startswith("C02")
