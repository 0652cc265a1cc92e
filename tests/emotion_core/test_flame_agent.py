import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from emotion_core import EMOTIONS, EmotionError
from emotion_core.flame import Character, Flame

WORLD = {
    "goals": {"food": {"base": 1, "full": -1}},
    "variables": ["full", "size"],
    "motivations": {"pain": {"dreaded": True}, "hunger": {}},
    "liking": {"friend": 1, "foe": -1},
    "appeal": {"ball": 0.5, "bath": -0.5},
    "events": {
        "feed": {"by": "user", "impact": {"food": 1}, "standard": 0.5},
        "steal": {"by": "user", "impact": {"food": -1}, "standard": -0.5},
        "cupboard": {"by": "user"},
        "scold": {"by": "user", "feedback": -0.6},
        "hunt": {"by": "self", "impact": {"food": 1}, "standard": 0.5},
        "spill": {"by": "self", "impact": {"food": -1}, "standard": -0.5},
        "bark": {"by": "self"},
        "sit": {"by": "self"},
        "find": {"impact": {"food": {"size": 1}}},
        "rot": {"impact": {"food": -1}},
        "feast": {"fortune": {"friend": 1}},
        "famine": {"fortune": {"friend": -1}},
        "foe_feasts": {"fortune": {"foe": 1}},
        "foe_starves": {"fortune": {"foe": -1}},
    },
    "behaviours": [{"when": {"anger": "high"}, "cause": "user", "then": "bark"}],
}


def agent(**parameters):
    return Flame(Character.from_dict(WORLD | {"parameters": parameters}))


def run(mind, script):
    for step in script.split():
        verb, _, what = step.rpartition(":")
        getattr(mind, verb or "perceive")(float(what) if verb == "advance" else what)
    return mind


def felt(mind):
    return {emotion.name: emotion.intensity for emotion in mind.emotions}


WAYS = {
    "feed": ["joy", "admiration", "gratitude"],
    "steal": ["distress", "reproach", "anger"],
    "hunt": ["pride", "gratification"],
    "spill": ["shame", "remorse"],
    "expect:feed": ["hope"],
    "expect:rot": ["fear"],
    "expect:feed feed": ["satisfaction"],
    "expect:rot rot": ["fears_confirmed"],
    "expect:feed disconfirm:feed": ["disappointment"],
    "expect:rot disconfirm:rot": ["relief"],
    "feast": ["happy_for"],
    "famine": ["pity"],
    "foe_feasts": ["resentment"],
    "foe_starves": ["gloating"],
    "notice:ball": ["love"],
    "notice:bath": ["hate"],
}
STEPS = [*WAYS, "cupboard", "scold", "bark", "advance:0.7", "advance:9", "notice:user"]
SCRIPTS = st.lists(st.sampled_from(STEPS), max_size=25).map(" ".join)
FORMULAS = st.sampled_from(["monotonic", "printed"])


@pytest.mark.parametrize("name", EMOTIONS)
def test_each_of_the_22_is_reached(name):
    assert len(EMOTIONS) == 22
    script = next(script for script, names in WAYS.items() if name in names)
    assert run(agent(), script).intensity(name) > 0.3


@given(SCRIPTS, FORMULAS)
def test_intensities_stay_in_range(script, formulas):
    mind = agent(formulas=formulas)
    for step in script.split():
        assert all(0 < level <= 1 for level in felt(run(mind, step)).values())
        assert -1 <= mind.mood <= 1


@given(SCRIPTS, st.floats(0, 1), st.floats(0, 1))
def test_emotions_fade_without_events(script, pain, hunger):
    mind = run(agent(), script)
    mind.assess(pain=pain, hunger=hunger)
    for _ in range(10):
        before = felt(mind)
        mind.advance(3)
        assert all(level < before[name] for name, level in felt(mind).items())
    assert mind.emotions == []


@given(SCRIPTS, SCRIPTS)
def test_a_run_repeats_and_a_saved_state_resumes_exactly(first, second):
    paused = run(agent(), first)
    resumed, whole = (
        run(Flame.loads(paused.character, paused.dumps()), second),
        run(agent(), f"{first} {second}"),
    )
    assert (resumed.dumps(), resumed.emotions, resumed.mood) == (whole.dumps(), whole.emotions, whole.mood)


@given(SCRIPTS, st.sampled_from(["feed", "rot"]), st.sampled_from(["perceive", "disconfirm"]))
def test_hope_and_fear_end_when_the_outcome_is_known(script, event, verb):
    mind = run(agent(anticipates=False), f"{script} disconfirm:feed disconfirm:rot expect:{event}")
    assert {"hope", "fear"} & set(felt(mind))
    assert not {"hope", "fear"} & set(felt(run(mind, f"{verb}:{event}")))


def test_one_outcome_leaves_other_prospects_open():
    assert set(felt(run(agent(), "expect:feed expect:rot disconfirm:rot"))) == {"hope", "relief"}


def player(size=1.0, **more):
    events = {"won": {"impact": {"win": size}}, "lost": {"impact": {"win": -size}}, "tick": {"by": "user"}}
    return Flame(Character.from_dict({"goals": {"win": 1}, "events": events, **more}))


@pytest.mark.parametrize("size", [0.8, 1.0])
@pytest.mark.parametrize("chance", [0.2, 0.9, 1.0])
def test_an_outcome_ends_the_hopes_and_fears_that_it_rules_out(size, chance):
    hopeful, fearful = player(size), player(size)
    hopeful.expect("won", chance), fearful.expect("lost", chance)
    assert fearful.likelihood("win") < 0.5 < hopeful.likelihood("win")
    assert set(felt(run(hopeful, "lost"))) == {"distress", "disappointment"}
    assert set(felt(run(fearful, "won"))) == {"joy", "relief"}
    assert hopeful.likelihood("win") <= 0.2 and hopeful.disconfirm("won") == []
    hopeful.restart()
    assert hopeful.likelihood("win") == 0.5


def test_a_setback_weakens_a_hope_and_leaves_other_goals_alone():
    mind = player(0.4)
    [hope] = mind.expect("won", 0.9)
    assert run(mind, "lost").intensity("hope") == approx(0.6 * hope.intensity)
    assert "hope" in felt(run(agent(), "expect:feed famine"))


def test_a_likelihood_that_the_situation_tells_brings_fear_when_it_is_news():
    mind = player(variables=["odds"], likelihoods={"win": {"odds": 1}})

    def at(odds):
        mind.advance(100)
        mind.assess(odds=odds)
        return set(felt(run(mind, "tick")))

    story = [(0.5, set()), (0.2, {"fear"}), (0.18, set()), (0.05, {"fear"}), (0.3, set()), (0.4, {"relief"})]
    story += [(0.9, {"hope"}), (0.1, {"disappointment", "fear"}), (0, {"fears_confirmed"}), (0, {"fear"})]
    assert [(odds, at(odds)) for odds, _ in story] == story
    assert set(felt(run(mind, "won"))) == {"joy", "relief"}


def test_an_object_brings_back_only_the_emotions_that_may_be_conditioned():
    mind = agent(conditioned=["distress"])
    mind.perceive("feed", objects=["dish"])
    assert mind.notice("dish") == []


def test_relief_follows_the_fear_as_it_arose():
    mind = agent()
    [fear] = mind.expect("rot", 0.8)
    assert fear.intensity == approx((2 * 0.8**2 + 1) / 3)
    assert felt(run(mind, "advance:600 disconfirm:rot")) == {"relief": approx(fear.intensity)}


@given(st.floats(0, 1), st.floats(0, 1))
def test_a_better_event_never_gives_less_joy(a, b):
    def joy(size):
        mind = agent()
        mind.perceive("find", details={"size": size})
        return mind.intensity("joy")

    assert joy(min(a, b)) <= joy(max(a, b)) + 1e-9


def test_the_printed_formulas_can_be_chosen():
    assert run(agent(formulas="printed"), "feed").intensity("joy") == approx((1.7 * 0.5**0.5 - 0.7) / 2.4)


def test_decay_is_in_real_time_and_slower_for_negative_emotions():
    once, often = (
        run(agent(), "feast notice:bath advance:5"),
        run(agent(), "feast notice:bath" + " advance:0.5" * 10),
    )
    assert felt(once) == felt(often) == approx({"happy_for": 0.2, "hate": 0.5 * 0.45})


def test_importance_follows_the_situation():
    mind = agent()
    mind.assess(full=1)
    assert mind.perceive("rot") == []


def test_the_stronger_of_two_opposites_wins():
    assert "distress" not in felt(run(agent(), "rot hunt"))
    assert "joy" not in felt(run(agent(), "hunt advance:5 rot"))


def test_fear_inhibits_pain_while_its_cause_is_present():
    mind = agent()
    mind.assess(pain=0.5)
    mind.expect("rot", 1)
    assert (set(felt(mind)), mind.needs) == ({"fear"}, {})
    mind.perceive("sit", details={"pain": 0.9}, objects=["needle"])
    run(mind, "disconfirm:rot notice:needle")
    assert (mind.intensity("fear"), mind.needs) == (0.9, {})
    mind.perceive("cupboard")
    assert (mind.intensity("fear"), mind.needs) == (0, {"pain": 0.5})


def test_an_urgent_need_inhibits_weaker_emotions():
    mind = run(agent(), "feast notice:ball")
    mind.assess(hunger=0.8)
    assert set(felt(mind)) == {"happy_for"}


def test_a_conditioned_object_bypasses_appraisal():
    mind = agent()
    mind.perceive("rot", objects=["bin"])
    mind.calm()
    mind.assess(full=1)  # the event itself would now mean nothing
    [emotion] = mind.notice("bin")
    assert (emotion.name, emotion.intensity, emotion.goal) == ("distress", approx(0.5), "")


def test_it_learns_that_the_cupboard_leads_to_food():
    lessons = "cupboard feed advance:100 " * 5 + "cupboard"
    mind = run(agent(), lessons)
    assert set(felt(mind)) >= {"hope", "joy"}
    assert "disappointment" in felt(run(mind, "scold"))
    assert felt(run(agent(learning=False), lessons)) == {}


def test_experience_carries_over_to_a_new_agent():
    taught = run(agent(), "cupboard feed " * 5)
    assert "hope" in felt(run(Flame(taught.character, taught.dump_experience()), "cupboard"))


def test_feedback_teaches_shame_and_changes_what_it_chooses():
    mind = run(agent(), "bark scold bark cupboard")
    assert mind.experience.values.value("bark") == approx(-0.3)  # no answer counts as 0
    assert run(mind, "advance:100 bark").intensity("shame") == approx(0.3)
    assert mind.choose(["bark", "sit"]) == "sit"


def test_love_and_hate_follow_what_someone_did():
    assert run(agent(), "feed notice:user").intensity("love") > 0.5
    assert run(agent(), "steal notice:user").intensity("hate") > 0.5


def test_behaviour_knows_the_cause_of_an_emotion():
    theft = {"by": "cat", "impact": {"food": -1}, "standard": -0.5}
    mind = Flame(Character.from_dict(WORLD | {"events": WORLD["events"] | {"raid": theft}}))
    assert run(mind, "raid").intensity("anger") == 1
    assert mind.behaviour is None
    assert run(mind, "steal").behaviour == "bark"


def test_an_emotion_explains_itself():
    assert run(agent(), "rot").emotions[0].explain() == (
        "distress 0.50: rot; goal food; if highly_negative and extremely_important then highly_undesired; "
        "desirability -1.00, expectation 0.50, impact -1.00, importance 1.00"
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"goals": {"food": 2}}, "importance of food must be a number from 0 to 1"),
        ({"goals": {"food": {"ful": 1}}}, "Did you mean 'full'"),
        ({"events": {"e": {"impact": {"fod": 1}}}}, "Did you mean 'food'"),
        ({"events": {"e": {"impact": {"food": float("nan")}}}}, "must be a number"),
        ({"events": {"e": {"impcat": {}}}}, "unknown field `impcat` - at `events.e`"),
        ({"likelihoods": {"fod": 1}}, "Did you mean 'food'"),
        ({"likelihoods": {"food": 2}}, "likelihood of food"),
        ({"parameters": {"reopened": 0.1}}, "reopened"),
        ({"never": ["angry"]}, "Did you mean 'anger'"),
        ({"parameters": {"negative_decay": 1}}, "negative_decay"),
        ({"evaluation": {"rules": [{"then": "nice"}]}}, "unknown desirability set"),
        ({"intensity": {"high": [1, 0, 0, 0]}}, "must rise"),
        ({"behaviours": [{"when": {"joy": "huge"}, "then": "x"}]}, "unknown intensity set"),
    ],
)
def test_a_faulty_character_is_refused(change, message):
    with pytest.raises(EmotionError, match=message):
        Character.from_dict(WORLD | change)


@pytest.mark.parametrize(
    "call",
    [
        lambda mind: mind.perceive("fed"),
        lambda mind: mind.perceive("feed", details={"size": float("inf")}),
        lambda mind: mind.perceive("feed", feedback=float("nan")),
        lambda mind: mind.assess(full=1, pain=2),
        lambda mind: mind.advance(-1),
        lambda mind: mind.expect("feed", 1.5),
    ],
)
def test_a_bad_call_changes_nothing(call):
    mind = run(agent(), "expect:feed bark")
    before = mind.dumps()
    with pytest.raises(EmotionError):
        call(mind)
    assert mind.dumps() == before


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 100_000, '{"format":"flame state","version":1,"data":[1]}'], ids=len
)
def test_a_broken_state_is_refused(text):
    with pytest.raises(EmotionError, match="not a usable flame state"):
        Flame.loads(agent().character, text)
