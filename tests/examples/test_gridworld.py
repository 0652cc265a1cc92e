import pytest

from emotion_core.neural import NeuralAgent, score
from examples.gridworld.__main__ import main
from examples.gridworld.feelings import APPRAISERS, EMOTION, SAMPLES, annotate, learn


@pytest.fixture(scope="module")
def personality():
    return learn()


@pytest.mark.parametrize(("health", "seen", "impulse"), [(100, 0, 0), (50, 1, -70), (10, 2, -130)])
def test_the_papers_predator_formula(health, seen, impulse):
    assert APPRAISERS["new_predator_spotted"]([health, seen]) == [impulse]


def test_the_prototype_has_the_papers_sizes(personality):
    assert (len(personality.events), len(personality.emotions), SAMPLES) == (7, 1, 20)
    assert personality.events["new_predator_spotted"].normaliser.hidden.shape == (1, 2)
    assert {annotation.event for annotation in annotate(1, 400)} == set(personality.events)


def test_twenty_samples_are_enough_for_new_worlds(personality):
    assert score(personality, [annotate(seed, 100) for seed in (500, 501, 502)]).error < 0.05


def test_a_predator_is_worse_in_poor_health_and_in_company(personality):
    def felt(health, seen):
        features = {"health": health, "seen_previously": seen}
        return NeuralAgent(personality).perceive("new_predator_spotted", features)[EMOTION]

    assert 0 > felt(80, 0) > felt(40, 0) > felt(40, 1)


def test_it_runs_and_plots(tmp_path, capsys):
    main(["--turns", "30", "--plot", str(tmp_path / "world.png")])
    assert "_spotted" in capsys.readouterr().out
    assert (tmp_path / "world.png").read_bytes().startswith(b"\x89PNG")
