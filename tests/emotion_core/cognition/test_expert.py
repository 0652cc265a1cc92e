from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emotion_core.cognition import CognitionError, IncoherenceError, KnowledgeBase, Rule

RULES = [Rule(["rain", "outside"], "wet"), Rule(["wet"], "cold"), Rule(["snow"], "cold")]


def test_modus_ponens_chains_and_explains():
    base = KnowledgeBase(RULES[::-1], ["rain", "outside", "tuesday"])
    assert base.conclusions == ("wet", "cold")
    assert [step.statement for step in base.explain("cold")] == ["rain", "outside", "wet", "cold"]
    assert base.truth("snow") is None


def test_modus_tollens_needs_the_other_premises():
    base = KnowledgeBase(RULES, ["not cold"])
    assert (base.truth("wet"), base.truth("rain")) == (False, None)
    base.tell("outside")
    assert base.truth("rain") is False
    assert base.explain("not rain")[-1].scheme == "modus tollens"


@pytest.mark.parametrize(
    ("world", "questions", "verdict"),
    [
        ({"rain": True, "outside": True}, ["rain", "outside"], True),
        ({"rain": False, "snow": True}, ["rain", "snow"], True),
        ({"rain": False, "snow": False}, ["rain", "snow"], None),
    ],
)
def test_a_goal_asks_only_what_bears_on_it(world, questions, verdict):
    asked = []
    base = KnowledgeBase([Rule(["hungry"], "cross"), *RULES])
    assert base.prove("cold", lambda question: asked.append(question) or world.get(question)) is verdict
    assert asked == questions


def test_circular_rules_end():
    assert KnowledgeBase([Rule(["a"], "b"), Rule(["b"], "a")]).prove("a") is None


def test_a_contradiction_is_refused_and_changes_nothing():
    base = KnowledgeBase(RULES, ["rain", "outside"])
    with pytest.raises(IncoherenceError, match="contradicts"):
        base.tell("not cold")
    with pytest.raises(IncoherenceError):
        base.add_rules(Rule(["rain"], "not wet"))
    assert (base.facts, len(base.rules)) == (("rain", "outside"), 3)


def test_a_value_that_can_only_lead_to_contradiction_is_infeasible():
    base = KnowledgeBase([Rule(["a", b], c) for b in ("b", "not b") for c in ("c", "not c")])
    assert not base.is_feasible("a")
    assert base.is_feasible("not a")


def test_news_displaces_only_the_facts_that_contradict_it():
    base = KnowledgeBase(RULES, ["ana is home", "snow"])
    base.exclude("ana is home", "ana is at school")
    base.revise("ana is at school")
    assert set(base.facts) == {"snow", "ana is at school"}
    base.retract("snow")
    assert base.truth("cold") is None


def test_spacing_and_double_negation_do_not_matter():
    assert KnowledgeBase(facts=["not  not it   rains"]).truth("it rains")


@pytest.mark.parametrize("premises", ["rain", [], ["not"], [" "]])
def test_a_rule_needs_premises(premises):
    with pytest.raises(CognitionError):
        Rule(premises, "wet")


statements = st.sampled_from([sign + name for sign in ("", "not ") for name in "abcd"])


@settings(max_examples=200)
@given(
    st.lists(st.builds(Rule, st.lists(statements, min_size=1, max_size=2), statements), max_size=10),
    st.lists(statements, max_size=2),
)
def test_it_agrees_with_a_truth_table(rules, facts):
    worlds = [
        world
        for world in map(set, product(*((name, f"not {name}") for name in "abcd")))
        if world >= set(facts) and all(r.conclusion in world or not world >= set(r.premises) for r in rules)
    ]
    if not worlds:
        with pytest.raises(IncoherenceError):
            KnowledgeBase(rules, facts)
    else:
        conclusions = set(KnowledgeBase(rules, facts).conclusions)
        assert all(world >= conclusions for world in worlds)
