import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_core.act import (
    EMOTIONS,
    IMPRESSIONS,
    ActError,
    Equations,
    Interaction,
    characteristic_emotion,
    deflection,
    emotion,
    parse_dictionary,
    parse_equations,
)

epa = st.tuples(*[st.floats(-4.3, 4.3)] * 3)
CURVED = Equations(
    {**dict(zip(IMPRESSIONS.codes, IMPRESSIONS.coefficients, strict=True)), "Z000110000": [0.05] * 9}
)


def test_every_reference_value_is_met(data):
    cases = [json.loads(line) for line in (data / "act" / "reference.jsonl").read_text().splitlines()]
    assert len(cases) == 10
    for case in cases:
        f, equations = case["fundamentals"], parse_equations((data / "act" / case["equations"]).read_text())
        before = Interaction.between(f[:3], f[6:], equations)
        after = before.after(f[3:6])
        for key, value in {
            "transients": after.transients.tolist(),
            "deflection": after.deflection,
            "optimal_first_behaviour": before.optimal_behaviour(),
            "optimal_next_actor": after.optimal_behaviour(),
            "optimal_next_object": after.swapped().optimal_behaviour(),
        }.items():
            assert value == pytest.approx(case[key], abs=0.001), (case["event"], key)


def test_the_default_is_the_slides_matrix():
    assert IMPRESSIONS.coefficients.shape == (29, 9)
    # With Ae = 1, Be = 2 and Oe = 3, the rows of 1, Ae, Be, Oe, AeBe, AeOe, BeOe and AeBeOe count.
    transients = Interaction.between((1, 0, 0), (3, 0, 0)).after((2, 0, 0)).transients
    assert transients[0] == pytest.approx(-0.25 + 0.44 + 0.82 + 0.06 + 0.10 + 0 + 0.78 + 0.18)
    assert transients[7] == pytest.approx(-0.38 + 0 + 0.40 - 0.21 + 0.04 + 0.03 + 0.18 + 0.06)


def test_deflection_is_weighted():
    assert deflection(np.zeros(9), np.full(9, 2)) == 36
    assert deflection(np.zeros(9), np.arange(9), [0, 0, 3, 0, 0, 0, 0, 0, 0]) == 12


@pytest.mark.parametrize("equations", [IMPRESSIONS, CURVED])
@given(epa, epa, epa, st.lists(st.floats(0.2, 3), min_size=9, max_size=9))
def test_no_nearby_behaviour_deflects_less_than_the_optimal(equations, actor, first, other, weights):
    state = Interaction.between(actor, other, equations, weights).after(first).swapped()
    best = np.array(state.optimal_behaviour())
    for step in (*np.eye(3), *-np.eye(3)):
        assert state.after(best).deflection <= state.after(best + 0.01 * step).deflection + 1e-9


@given(epa, epa)
def test_an_emotion_turns_the_identity_into_the_transient(identity, transient):
    assert EMOTIONS(np.array([*emotion(identity, transient), *identity])) == pytest.approx(
        transient, abs=1e-9
    )


def test_the_characteristic_emotion_follows_the_slides_formula():
    assert characteristic_emotion((2, 1, 0)) == pytest.approx((1.3 / 0.5, 0.6 / 0.35, 0.2 / 0.45))


def test_published_emotion_equations_and_labels(data):
    equations = parse_equations((data / "act" / "nc1978_emotionid_m.dat").read_text())
    people, deeds, moods = (
        parse_dictionary((data / "act" / f"indiana2003_{kind}.dat").read_text(), "male")
        for kind in ("identities", "behaviors", "mods")
    )
    impressions = parse_equations((data / "act" / "nc1978_impressionabo_m.dat").read_text())
    start = Interaction.between(people["mother"], people["child"], impressions)
    for deed, sign in [("praise", 1), ("abandon", -1)]:
        after = start.after(deeds[deed])
        felt = after.emotions(equations)[0]
        assert equations(np.array([*felt, *people["mother"]])) == pytest.approx(after.transients[:3])
        assert sign * moods[moods.nearest(felt)[0][0]].evaluation > 0


@pytest.mark.parametrize(
    "bad",
    [
        lambda: Interaction.between((1, 2), (0, 0, 0)),
        lambda: Interaction.between((1, 2, float("nan")), (0, 0, 0)),
        lambda: Interaction.between("tutor", (0, 0, 0)),
        lambda: Interaction.between((0, 0, 0), (0, 0, 0), EMOTIONS),
        lambda: Interaction.between((0, 0, 0), (0, 0, 0), weights=[-1] * 9),
        lambda: Interaction.between((0, 0, 0), (0, 0, 0), weights=[0] * 9).optimal_behaviour(),
        lambda: emotion((0, 0, 0), (0, 0, 0), IMPRESSIONS),
    ],
)
def test_bad_input_is_refused(bad):
    with pytest.raises(ActError):
        bad()
