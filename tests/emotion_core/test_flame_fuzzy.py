import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from emotion_core import EmotionError
from emotion_core.flame import Evaluator, FuzzySet, JointRule
from emotion_core.flame.fuzzy import centroid

CORNERS = st.lists(st.integers(-10, 10), min_size=4, max_size=4).filter(lambda xs: len(set(xs)) > 1)
SETS = CORNERS.map(lambda xs: FuzzySet(*(x / 10 for x in sorted(xs))))
IMPACTS, IMPORTANCES = st.floats(-1, 1), st.floats(0, 1)


def test_inference_agrees_with_scikit_fuzzy():
    pytest.importorskip("skfuzzy")
    from companion.bench.appraisal import fuzzy_inference

    gaps = [measure.value for measure in fuzzy_inference(10) if "gap" in measure.name]
    assert len(gaps) == 2
    assert max(gaps) < 0.001


@given(st.lists(st.tuples(SETS, st.floats(0.05, 1)), min_size=1, max_size=5))
def test_the_centroid_of_any_trapezoids_is_that_of_a_fine_grid(conclusions):
    grid = (np.arange(-1000, 1000) + 0.5) / 1000
    union = np.max(
        [np.minimum(np.interp(grid, [s.a, s.b, s.c, s.d], [0, 1, 1, 0]), w) for s, w in conclusions], 0
    )
    assert centroid(conclusions) == approx(grid @ union / union.sum(), abs=1e-3)


@given(SETS, SETS)
def test_a_fuzzy_input_matches_by_sup_min(first, second):
    best = max(min(first.membership(x / 200), second.membership(x / 200)) for x in range(-200, 201))
    assert first.match(second) == approx(best, abs=0.03)


def test_an_uncertain_impact_is_evaluated_too():
    assert Evaluator().evaluate({"g": FuzzySet(0.3, 0.5, 0.5, 0.7)}, {"g": 1}).desirability == approx(0.5)


@given(IMPACTS, IMPORTANCES, IMPORTANCES)
def test_desirability_is_symmetric_and_ignores_an_untouched_goal(impact, importance, other):
    alone = Evaluator().evaluate({"a": impact}, {"a": importance}).desirability
    assert alone * impact >= 0
    assert Evaluator().evaluate({"a": -impact}, {"a": importance, "b": other}).desirability == approx(
        -alone, abs=1e-9
    )


def test_a_joint_rule_needs_all_its_terms():
    rule = JointRule(impact={"a": "highly_positive", "b": "highly_negative"}, then="slightly_undesired")
    evaluator = Evaluator(rules=(), joint_rules=(rule,))
    assert evaluator.evaluate({"a": 1, "b": -1}, {"a": 1, "b": 1})[:3] == (approx(-0.5), "a and b", rule)
    assert evaluator.evaluate({"a": 1}, {"a": 1, "b": 1}).desirability == 0


def test_the_crisp_mapping_has_five_steps():
    values = {Evaluator(crisp=True).evaluate({"a": x / 20}, {"a": 1}).desirability for x in range(-20, 21)}
    assert values == {-1, -0.5, 0, 0.5, 1}


@pytest.mark.parametrize("impact", [1.5, float("nan")])
def test_an_impact_out_of_range_is_refused(impact):
    with pytest.raises(EmotionError, match="impact must be a number from -1 to 1"):
        Evaluator().evaluate({"a": impact}, {"a": 1})
