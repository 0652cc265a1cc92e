import pytest

from emotion_core.cognition import (
    Action,
    ActionEngine,
    Analyser,
    Chromosome,
    CognitionError,
    CompetitiveMemory,
    Goal,
    GoalEngine,
    InternalStates,
    KnowledgeBase,
    KnowledgeMotor,
    KnowledgeUpdater,
    Percept,
    Rule,
)

WOMAN = Chromosome.from_genes([0, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0, 1])
BENCH = Chromosome.from_genes([1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1])


def test_the_papers_percept_waits_in_the_buffer_and_is_then_never_forgotten():
    memory = CompetitiveMemory(3, half_life=1)
    analyser = Analyser(lambda percept: 1.0 if percept.chromosome == WOMAN else 0.2)
    motor = KnowledgeMotor(analyser, KnowledgeUpdater(memory, KnowledgeBase()))
    assert motor.perceive(Percept(1, WOMAN, "[10, -25, 2]")) == Percept(1, WOMAN, "[10, -25, 2]", 1)
    assert memory.neurons == ()
    motor.perceive(Percept(1, BENCH, "free"))
    assert len(memory.neurons) == 1
    motor.flush()
    assert (memory.probability("[10, -25, 2]", 2), memory.probability("free", 2)) == (1, 0.25)


def test_impact_wears_off_for_each_object_apart():
    analyser = Analyser(lambda percept: 0.8, habituation=0.5)
    assert [analyser.analyse(Percept(1, seen)).impact for seen in (WOMAN, WOMAN, BENCH)] == [0.8, 0.4, 0.8]


def test_percepts_and_states_lead_to_goals_and_actions():
    base = KnowledgeBase([Rule(["the bench is free"], "there is a seat")])
    updater = KnowledgeUpdater(CompetitiveMemory(2), base, facts=lambda percept: [percept.info])
    states = InternalStates({"tired": 0.0, "bored": 0.6}, drift={"tired": 0.1})
    goals = GoalEngine([Goal("play", "bored"), Goal("rest", "tired", 0.7)])
    actions = ActionEngine(
        [
            Action("swing", "play", {"bored": -0.5}),
            Action("lean", "rest", {"tired": -0.1}),
            Action("sit", "rest", {"tired": -0.6}, requires=("there is a seat",)),
        ]
    )
    assert [goal.name for goal in goals.raised(states, base)] == ["play"]
    states.elapse(20)
    for news, choice in [("the bench is free", "sit"), ("not the bench is free", "lean")]:
        updater.update(Percept(1, BENCH, news))
        assert actions.choose(goals.raised(states, base), base).name == choice
    base.revise("the bench is free")
    done = [actions.act(goals.raised(states, base), states, base) for _ in range(3)]
    assert [action and action.name for action in done] == ["sit", "swing", None]
    assert states["tired"] == pytest.approx(0.4)


@pytest.mark.parametrize(
    "bad",
    [
        lambda: Percept(1, WOMAN, impact=2),
        lambda: InternalStates({"tired": float("nan")}),
        lambda: InternalStates({"tired": 0}, drift={"tyred": 1}),
    ],
)
def test_bad_input_is_refused(bad):
    with pytest.raises(CognitionError):
        bad()
