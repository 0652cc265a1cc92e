import math
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from behaviour.policies import CONTEXTS, POLICIES, create
from behaviour.policies.hierarchy import Hierarchy
from behaviour.policies.simulation import NOTHING_SHARED, SHARED_TASTE, Population, compare
from buddy_types import STRATEGIES, InputError

PULLS = st.tuples(
    st.sampled_from("abc"),
    st.sampled_from(CONTEXTS),
    st.sampled_from(STRATEGIES),
    st.floats(-1, 1),
    st.floats(0, 1),
)


def test_ucb1_is_the_papers_formula_for_each_child_whatever_the_context():
    policy, rng = create("ucb1"), random.Random(1)
    rewards = {child: {strategy: [] for strategy in STRATEGIES} for child in "ab"}
    for _ in range(400):
        child, context = rng.choice("ab"), rng.choice(CONTEXTS)
        n = sum(map(len, rewards[child].values()))
        bounds = {
            s: sum(r) / len(r) + math.sqrt(2 * math.log(n) / len(r)) if r else math.inf
            for s, r in rewards[child].items()
        }
        strategy = policy.choose(child, context)
        assert strategy == max(bounds, key=bounds.get)
        rewards[child][strategy].append(rng.gauss(0.1 * STRATEGIES.index(strategy), 0.2))
        policy.update(child, context, strategy, rewards[child][strategy][-1])
    assert policy.pulls == 400


@pytest.mark.parametrize("name", ["ucb1", "pooled"])
def test_untried_strategies_take_turns_with_no_reward(name):
    policy = create(name)
    assert tuple(policy.choose("a", "behind") for _ in range(8)) == STRATEGIES * 2
    assert policy.pulls == 0


def test_a_strategy_that_never_applies_does_not_stall_ucb1():
    policy, available = create("ucb1"), {"suggest", "encourage"}
    for _ in range(2):
        strategy = policy.choose("a", "behind", available)
        policy.update("a", "behind", strategy, float(strategy == "suggest"))
    assert policy.choose("a", "behind", available=available) == "suggest"
    assert policy.choose("a", "behind") == "scaffold"


def test_random_is_uniform_and_seeded():
    draws = [
        [policy.choose("a", "behind") for _ in range(800)]
        for policy in map(create, ["random"] * 3, (1, 1, 2))
    ]
    assert draws[0] == draws[1] != draws[2]
    assert all(160 < count < 240 for count in Counter(draws[0]).values())


@pytest.mark.parametrize("name", POLICIES)
@given(pulls=st.lists(PULLS, max_size=12), available=st.sets(st.sampled_from(STRATEGIES), min_size=1))
def test_the_logged_chances_describe_the_choice(name, pulls, available):
    policy = create(name)
    for pull in pulls:
        policy.update(*pull)
    chances = policy.probabilities("a", "setback", available)
    assert set(chances) == available
    assert sum(chances.values()) == pytest.approx(1)
    assert chances == policy.probabilities("a", "setback", available)
    assert chances[policy.choose("a", "setback", available)] > 0


@pytest.mark.parametrize("name", POLICIES)
def test_bad_arguments_are_named_and_teach_nothing(name):
    policy = create(name)
    for call, message in [
        (lambda: create("ucb"), "unknown policy 'ucb'"),
        (lambda: policy.choose("a", "sad"), "unknown context"),
        (lambda: policy.choose("a", "behind", []), "no strategy"),
        (lambda: policy.choose("a", "behind", ["hug"]), "unknown strategy"),
        (lambda: policy.update("a", "behind", "hug", 0.1), "unknown strategy"),
        (lambda: policy.update("a", "behind", "suggest", math.nan), "reward must be"),
        (lambda: policy.update("a", "behind", "suggest", None), "reward must be"),
        (lambda: policy.update("a", "behind", "suggest", 0.1, before=math.inf), "before must be"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
    assert policy.pulls == 0


def taught(reward, before=lambda strategy, rng: 0.3, children=30):
    policy, rng = create("pooled"), random.Random(0)
    for child in range(children):
        for context in CONTEXTS:
            for strategy in STRATEGIES:
                start = before(strategy, rng)
                value = reward(child, context, strategy, start) + rng.gauss(0, 0.05)
                policy.update(str(child), context, strategy, value, start)
    return policy


def test_pooled_tells_a_new_childs_setback_from_a_long_struggle():
    best = {"setback": "scaffold", "behind": "weak_move"}
    policy = taught(lambda child, context, strategy, before: 0.2 * (strategy == best[context]))
    assert {context: policy.choose("new", context) for context in CONTEXTS} == best


def test_pooled_discounts_the_recovery_that_comes_anyway():
    # Encouragement has the best raw mean only because it is used when the child is lowest.
    policy = taught(
        lambda child, context, strategy, before: 0.5 - before + 0.08 * (strategy == "suggest"),
        lambda strategy, rng: rng.uniform(0, 0.1) + 0.22 * (strategy != "encourage"),
    )
    assert policy.choose("new", "setback") == "suggest"


def test_pooled_follows_a_child_who_differs_even_if_all_earlier_ones_agreed():
    policy, chosen = taught(lambda child, context, strategy, before: 0.2 * (strategy == "suggest")), []
    for _ in range(20):
        chosen.append(policy.choose("new", "setback"))
        policy.update(
            "new", "setback", chosen[-1], {"encourage": 0.3, "suggest": -0.2}.get(chosen[-1], -0.05)
        )
    assert chosen[0] == "suggest"
    assert set(chosen[-5:]) == {"encourage"}


@pytest.mark.parametrize("scale", [0.1, 1, 5])
def test_the_model_learns_the_noise_and_how_much_children_differ(scale):
    model, rng = Hierarchy(), np.random.default_rng(0)
    for child in range(150):
        tastes = rng.normal(0, 0.05, 4)
        for arm in rng.integers(4, size=16):
            reward = scale * (tastes[arm] + rng.normal(0, 0.1))
            model.add(str(child), rng.choice(CONTEXTS), STRATEGIES[arm], reward, rng.uniform(0, 0.35))
    belief, contrast = model.belief("new", "setback"), np.array([1, -1, 0, 0]) / math.sqrt(2)
    assert math.sqrt(belief.noise) == pytest.approx(0.1 * scale, rel=0.06)
    assert 0.045 < math.sqrt(contrast @ belief.covariance @ contrast) / scale < 0.07  # with room for odd ones


def test_pooled_survives_rewards_that_never_vary():
    policy = create("pooled")
    for pull in range(200):
        policy.update(str(pull % 7), "behind", policy.choose(str(pull % 7), "behind"), 0.0)
    for strategy in STRATEGIES * 3:
        policy.update("0", "behind", strategy, 0.3 * (strategy == "suggest"))
    assert policy.choose("0", "behind") == "suggest"


@pytest.mark.parametrize(("population", "most"), [(SHARED_TASTE, 0.5), (NOTHING_SHARED, 1.0)])
def test_pooled_beats_ucb1_on_simulated_children(population, most):
    regrets = compare(population, ("ucb1", "pooled"), classes=5, children=15)
    assert regrets["pooled"].shape == (5, 15, 6)
    assert regrets["pooled"].sum() <= most * regrets["ucb1"].sum()


def test_a_simulation_repeats_and_has_no_regret_where_strategies_are_alike():
    first, second = (compare(classes=1, earlier=2, children=2, seed=3) for _ in range(2))
    assert all(np.array_equal(first[name], second[name]) for name in POLICIES)
    alike = Population(shared=0, shared_by_context=0, personal=0)
    assert not compare(alike, ["random"], classes=2)["random"].any()


def test_the_default_policy_loads_no_numpy():
    code = (
        "import sys; from behaviour.policies import create; create('ucb1'); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
