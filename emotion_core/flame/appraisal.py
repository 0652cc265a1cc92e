"""Which emotions an evaluated event gives: FLAME's Table 1, and the rest of OCC's types."""

from collections.abc import Iterator

from emotion_core.checks import clip
from emotion_core.flame import intensity
from emotion_core.flame.character import SELF, Parameters
from emotion_core.flame.emotion import Emotion, rule_text
from emotion_core.flame.evaluation import Evaluation

_COMPOUNDS = {
    ("joy", "pride"): "gratification",
    ("joy", "admiration"): "gratitude",
    ("distress", "shame"): "remorse",
    ("distress", "reproach"): "anger",
}
_OUTCOMES = {
    ("hope", True): "satisfaction",
    ("hope", False): "disappointment",
    ("fear", True): "fears_confirmed",
    ("fear", False): "relief",
}


def well_being(
    event: str,
    by: str,
    evaluation: Evaluation,
    numbers: dict[str, float],
    constants: Parameters,
    *,
    confirmed: bool,
) -> Emotion:
    """Joy or distress at an event that happened; hope or fear of one that may."""
    desirability, expectation = evaluation.desirability, numbers["expectation"]
    if desirability > 0:
        name = "joy" if confirmed else "hope"
        printed = constants.formulas == "printed"
        strength = intensity.joy(expectation, desirability, printed=printed) / constants.positive_scale
    else:
        name = "distress" if confirmed else "fear"
        strength = intensity.distress(expectation, desirability) / constants.negative_scale
    # Taper near zero: Table 2 alone gives strong joy for a likely event that is barely desirable.
    if not desirability or abs(desirability) < constants.significance:
        strength *= abs(desirability) / (constants.significance or 1.0)
    return Emotion(name, clip(strength, 0), event, by, evaluation.goal, rule_text(evaluation), numbers)


def outcome(prospect: Emotion, happened: bool) -> Emotion:
    """What a hope or fear turns into once its outcome is known."""
    desirability = prospect.numbers["desirability"]
    formula = intensity.disappointment if prospect.name == "hope" else intensity.relief
    return Emotion(
        _OUTCOMES[prospect.name, happened],
        formula(prospect.intensity, desirability),
        prospect.event,
        prospect.cause,
        prospect.goal,
        f"{prospect.name} {'confirmed' if happened else 'disconfirmed'}",
        {prospect.name: prospect.intensity, "desirability": desirability},
    )


def attribution(event: str, by: str, standard: float, felt: Emotion) -> Iterator[Emotion]:
    """The judgement of an action by the agent's standards, and its compound with joy or distress."""
    if not by or not standard:
        return
    good, bad = ("pride", "shame") if by == SELF else ("admiration", "reproach")
    name, rule = (good, "approved by standards") if standard > 0 else (bad, "disapproved by standards")
    yield Emotion(name, abs(standard), event, by, "", rule, {"standard": standard})
    if compound := _COMPOUNDS.get((felt.name, name)):
        strength = min(1.0, 2 * felt.intensity, 2 * abs(standard))
        parts = {felt.name: felt.intensity, name: abs(standard)}
        yield Emotion(compound, strength, event, by, felt.goal, f"{felt.name} with {name}", parts)


def fortune(event: str, by: str, other: str, desirability: float, liking: float) -> Emotion:
    """The feeling about what an event means for someone else."""
    if liking > 0:
        name = "happy_for" if desirability > 0 else "pity"
    else:
        name = "resentment" if desirability > 0 else "gloating"
    rule = f"{'good' if desirability > 0 else 'bad'} for {other}, {'a friend' if liking > 0 else 'a rival'}"
    numbers = {"fortune": desirability, "liking": liking}
    return Emotion(name, abs(desirability * liking), event, by, "", rule, numbers)


def attraction(thing: str, appeal: float) -> Emotion:
    """Love or hate for an object or agent."""
    name, rule = ("love", "appealing") if appeal > 0 else ("hate", "unappealing")
    return Emotion(name, abs(appeal), thing, "", "", rule, {"appeal": appeal})
