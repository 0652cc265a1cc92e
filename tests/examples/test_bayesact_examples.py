import runpy

import numpy as np
import pytest

from examples.bayesact import experiments, handwashing, tutor


def test_it_reduces_to_classic_act():
    classic, filtered = experiments.reduction()
    assert classic.std() > 0.5
    assert filtered == pytest.approx(classic, abs=0.002)


def test_it_finds_an_unknown_identity_in_most_of_fifty_dialogues():
    errors = experiments.unknown_identity(dialogues=50, turns=50)
    assert np.mean(errors[:, 0] < 0.5) < 0.2
    assert np.mean(errors[:, -1] < 0.5) > 0.6


def test_it_follows_a_changing_identity_only_if_it_expects_drift():
    nimble, rigid = (
        np.linalg.norm(np.subtract(*experiments.changing_identity(beta)), axis=1)[-15:].mean()
        for beta in (0.12, 0.01)
    )
    assert nimble < 1.0
    assert rigid > 3 * nimble


def test_the_experiments_make_three_plots(tmp_path):
    experiments.plot(tmp_path, dialogues=1)
    assert [path.read_bytes()[1:4] for path in tmp_path.glob("*.png")] == [b"PNG"] * 3


def test_the_planning_tutor_earns_more_than_the_normative_one():
    planned, normative = tutor.compare(lessons=4)
    assert planned.mean() > 1.2 * normative.mean() > 0


def test_the_assistant_gets_hands_washed_and_tells_the_people_apart():
    potency = []
    for person in handwashing.PEOPLE.values():
        exchanges, assistant = handwashing.wash(person)
        assert exchanges[-1].truth.state[0, handwashing.STEP] == handwashing.DONE
        potency.append(assistant.client.potency)
    assert potency[0] < -0.5 < 0.5 < potency[1]


def exit_of(example, monkeypatch, *args):
    monkeypatch.setattr("sys.argv", ["example", *map(str, args)])
    with pytest.raises(SystemExit) as stop:
        runpy.run_path(example.__file__, run_name="__main__")
    return stop.value.code


@pytest.mark.parametrize("example", [experiments, handwashing, tutor])
def test_help_is_shown_without_running_the_example(example, monkeypatch, capsys):
    assert exit_of(example, monkeypatch, "--help") == 0
    assert capsys.readouterr().out.startswith("usage:")


def test_a_file_is_no_folder_for_plots(tmp_path, monkeypatch):
    (tmp_path / "notes").touch()
    assert "cannot write the plots" in exit_of(experiments, monkeypatch, tmp_path / "notes")
