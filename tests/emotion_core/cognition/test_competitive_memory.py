import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_core.cognition import Chromosome, CognitionError, CompetitiveMemory


def thing(bits):
    return Chromosome([[int(bit) for bit in bits]])


def filled(*items, **options):
    memory = CompetitiveMemory(len(items), **options)
    assert [memory.learn(thing(bits), bits, time) for time, bits in enumerate(items)] == list(
        range(len(items))
    )
    return memory


def test_the_first_k_fill_the_neurons_and_the_next_blends_into_the_nearest():
    memory = filled("0000", "1111", rate=0.25)
    assert memory.learn(thing("1110"), "new", 5) == 1
    assert memory.neurons[1].centroid.genes == pytest.approx((1, 1, 1, 0.75))
    assert (memory.probability("1111", 5), memory.probability("new", 5)) == (0.75, 0.25)
    assert (memory.probability("0000", 5), memory.neurons[1].time) == (1, 5)


def test_a_tie_goes_to_the_neuron_with_the_oldest_information():
    memory = filled("0000", "1111")
    memory.learn(thing("0000"), "0000", 2)
    assert memory.learn(thing("0011"), "between", 3) == 1


def test_repetition_reinforces_and_displaces():
    memory, chances = filled("00"), []
    for time in range(1, 12):
        memory.learn(thing("01"), "again", time)
        chances.append(memory.probability("again", time))
    assert chances == pytest.approx([1 - 0.6**n for n in range(1, 12)])
    assert memory.probability("00", 12) == 0


def test_recall_follows_the_probabilities_and_fails_as_they_fade():
    memory, rng = filled("00", half_life=10), random.Random(0)
    memory.learn(thing("01"), "new", 0)
    draws = Counter(getattr(memory.recall(thing("00"), 10, rng), "info", None) for _ in range(2000))
    assert {info: n / 2000 for info, n in draws.items()} == pytest.approx(
        {"00": 0.3, "new": 0.2, None: 0.5}, abs=0.03
    )
    memory.forget(100)
    assert memory.neurons == ()
    assert memory.recall(thing("00"), 100, rng) is None


def test_an_unforgettable_item_outlasts_time_and_interference():
    memory = filled("0000", "1111", half_life=5)
    neuron = memory.learn(thing("1110"), "fire", 2, unforgettable=True)
    assert memory.neurons[neuron].rate == 0
    assert memory.probability("1111", 2) > 0, "what its neuron held has moved next door"
    for time in range(3, 50):
        memory.learn(thing("1110"), str(time), time, unforgettable=True)
    memory.forget(10_000)
    assert memory.recall(thing("1110"), 10_000, random.Random(0)).info == "fire"


def test_repartition_moves_a_trace_to_the_nearest_centroid():
    memory = filled("0000", "0001", rate=0.5)
    memory.learn(thing("1111"), "far", 2)
    memory.learn(thing("1111"), "far", 3)
    memory.repartition()
    assert [{trace.info for trace in neuron.traces} for neuron in memory.neurons] == [
        {"0000", "0001"},
        {"far"},
    ]


@given(st.lists(st.tuples(st.text("01", min_size=3, max_size=3), st.sampled_from("abc"), st.booleans())))
def test_it_stays_bounded_and_holds_only_what_it_was_given(items):
    memory = CompetitiveMemory(3, depth=2, half_life=4)
    for time, (bits, info, lasting) in enumerate(items):
        held = memory.learn(thing(bits), info, time, unforgettable=lasting)
        assert (thing(bits), info) in [(t.chromosome, t.info) for t in memory.neurons[held].traces]
        memory.repartition()
        assert len(memory.neurons) <= 3
        for neuron in memory.neurons:
            assert len(neuron.traces) <= 2
            assert sum(trace.probability for trace in neuron.traces) <= 1 + 1e-9
            assert all((t.chromosome, t.info) in [(thing(b), i) for b, i, _ in items] for t in neuron.traces)


@pytest.mark.parametrize(
    "options", [{"rate": 0}, {"half_life": float("nan")}, {"depth": 0}, {"permanent": 2}]
)
def test_bad_settings_are_refused(options):
    with pytest.raises(CognitionError):
        CompetitiveMemory(2, **options)
