from dataclasses import replace

import numpy as np
import pytest

from emotion_core.act import IMPRESSIONS, ActError, Agent, Application, Interaction, Parameters, Planner

TUTOR, STUDENT = (1.5, 1.5, -0.2), (1.5, 0.3, 0.8)
BULLY, VICTIM = (-2.5, 2.0, 1.5), (1.5, -2.0, -1.5)
SWAP = [6, 7, 8, 3, 4, 5, 0, 1, 2]
LOOSE = Parameters(
    alpha=0.7, beta_agent=0.3, beta_client=0.8, initial_agent=0, initial_client=0, particles=20_000
)


def slides_posterior(turn, behaviour=None, variance=np.inf):
    """μn and Σn in nine dimensions, with a behaviour that is free or has a Gaussian prior."""
    f = np.array([*TUTOR, 0, 0, 0, *STUDENT])
    order = list(range(9)) if turn == "agent" else SWAP

    def transients(b):
        return IMPRESSIONS(np.concatenate([f[order][:3], b, f[order][6:]]))[order]

    c, k = transients(np.zeros(3)), np.eye(9)
    k[:, 3:6] -= np.column_stack([transients(b) - c for b in np.eye(3)])
    inertia = np.diag(1 / np.repeat([LOOSE.beta_agent**2, variance, LOOSE.beta_client**2], 3))
    covariance = np.linalg.inv(k.T @ k / LOOSE.alpha + inertia)
    centre = np.array([*TUTOR, *(behaviour or (0, 0, 0)), *STUDENT])
    return covariance @ (k.T @ c / LOOSE.alpha + inertia @ centre), covariance


@pytest.mark.parametrize(
    ("step", "posterior"),
    [
        ({"turn": "client"}, ("client",)),
        ({"turn": "agent"}, ("agent",)),
        ({"turn": "agent", "behaviour": (-2, 1, 1)}, ("agent", (-2, 1, 1), 1e-9)),
        ({"turn": "client", "seen": (-2, 1, 1)}, ("client", (-2, 1, 1), LOOSE.gamma)),
    ],
)
def test_new_sentiments_follow_the_slides_gaussian(step, posterior):
    agent = Agent(TUTOR, STUDENT, LOOSE)
    agent.update(**step)
    mean, covariance = slides_posterior(*posterior)
    assert agent.particles.fundamentals.mean(axis=0) == pytest.approx(mean, abs=0.04)
    assert np.cov(agent.particles.fundamentals.T) == pytest.approx(covariance, abs=0.08)


def test_the_normative_behaviour_is_the_mean_of_the_slides_policy():
    agent = Agent(TUTOR, STUDENT, replace(LOOSE, particles=2))
    for turn in ("agent", "client"):
        assert agent.normative_behaviour(turn) == pytest.approx(slides_posterior(turn)[0][3:6])


def test_the_defaults_are_the_slides():
    p = Parameters()
    assert (p.alpha, p.gamma, p.discount, p.particles) == (1, 1, 0.9, 300)
    assert p.beta_agent == p.beta_client == p.initial_agent == p.initial_client == 0.01


def test_tight_identities_give_classic_act():
    tight = Parameters(beta_agent=0, beta_client=0, initial_agent=0, initial_client=0, gamma=1e-10)
    agent, classic = Agent(TUTOR, BULLY, tight), Interaction.between(TUTOR, BULLY)
    for turn in ("agent", "client") * 5:
        assert agent.normative_behaviour(turn) == pytest.approx(classic.optimal_behaviour(), abs=1e-3)
        behaviour = np.add(classic.optimal_behaviour(), (0.5, -1, 0))
        foreseen = agent.foresee(behaviour, turn)[1]
        (agent.act if turn == "agent" else agent.observe)(behaviour)
        classic = classic.after(behaviour).swapped()
        assert (foreseen, agent.deflection) == pytest.approx((classic.deflection,) * 2, abs=1e-3)
    assert np.array(agent.emotions()) == pytest.approx(np.array(classic.emotions()), abs=1e-3)


class AnyoneSpeaks(Application):
    def next_turn(self, particles, rng):
        return rng.random(len(particles)) < 0.5


def test_a_hidden_turn_is_inferred_from_the_behaviour():
    agent = Agent(BULLY, VICTIM, Parameters(alpha=0.2, gamma=0.2), application=AnyoneSpeaks(), first=None)
    world = Interaction.between(BULLY, VICTIM)
    for agent_acts in (True, True, False, True, False, False):
        world = world if agent_acts else world.swapped()
        behaviour = world.optimal_behaviour()
        world = world.after(behaviour) if agent_acts else world.after(behaviour).swapped()
        agent.update(seen=behaviour)
        assert agent.agent_acted == pytest.approx(float(agent_acts), abs=0.1)


def test_an_agent_can_tell_whether_its_own_behaviour_took_place():
    for seen, acted in [((-2, 2, 1), 1), ((2, -2, -1), 0)]:
        agent = Agent(BULLY, VICTIM, first=None)
        agent.update(behaviour=(-2, 2, 1), seen=seen)
        assert agent.agent_acted == pytest.approx(acted, abs=0.02)


class Doors(Application):
    """A prize is behind one of two doors. Listening costs a little, and tells which."""

    actions = ("left", "right", "listen")

    def initial(self, count, rng):
        return rng.integers(0, 2, (count, 1)).astype(float)

    def transition(self, particles, action, rng):
        return np.column_stack([particles.state[:, 0], np.full(len(particles), action == "listen")])

    def next_turn(self, particles, rng):
        return np.ones(len(particles), dtype=bool)

    def observe(self, particles, rng):
        return ((1 + particles.state[:, 0]) * particles.state[:, 1]).astype(int)

    def likelihood(self, particles, observation):
        return (self.observe(particles, None) == observation).astype(float)

    def reward(self, particles, action):
        if action == "listen":
            return np.full(len(particles), -0.1)
        return np.where(particles.state[:, 0] == self.actions.index(action), 1.0, -1.0)


@pytest.mark.parametrize("batch", [1, 16])
def test_the_planner_pays_for_information_and_then_uses_it(batch):
    agent = Agent(TUTOR, STUDENT, application=Doors())
    planner = Planner(
        simulations=500, depth=2, behaviours=1, deflection_weight=0, exploration=1.5, batch=batch
    )
    plan = planner.plan(agent)
    assert plan.action == "listen"
    agent.act(plan.behaviour, plan.action, observation=2)
    assert replace(planner, simulations=40).plan(agent).action == "right"


def test_with_deflection_as_its_only_reward_the_planner_is_normative():
    agent = Agent(TUTOR, STUDENT)
    plan = Planner(simulations=40, depth=1).plan(agent)
    assert plan.behaviour == pytest.approx(agent.normative_behaviour())
    assert plan.value == pytest.approx(-agent.foresee(plan.behaviour)[1], abs=0.1)


def test_an_action_may_fix_its_behaviour_and_each_action_gets_a_plan():
    class Deeds(Application):
        actions = ("mock", "any", "help")

        def behaviour(self, action):
            return {"help": (2.0, 1.5, 0.0), "mock": (-2.0, -0.2, 0.2)}.get(action)

    plans = Planner(simulations=60, depth=2).plans(Agent(TUTOR, STUDENT, application=Deeds()))
    assert len(plans) == 3
    assert (plans[-1].action, plans[-1].behaviour) == ("mock", (-2.0, -0.2, 0.2))
    assert plans[-1].value < plans[0].value


def test_an_impossible_observation_leaves_the_belief_as_it_was():
    agent = Agent(TUTOR, STUDENT, application=Doors())
    before = agent.particles
    with pytest.raises(ActError, match="no sample"):
        agent.observe((0, 0, 0), observation=7)
    assert agent.particles is before


def test_a_wild_observation_leaves_a_usable_belief():
    agent = Agent(TUTOR, STUDENT, Parameters(alpha=1e-4, gamma=1e-4))
    for sign in (1, -1) * 5:
        agent.observe((4.3 * sign,) * 3)
    assert np.isfinite(agent.deflection)
    assert agent.weights.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    "bad",
    [
        lambda: Parameters(alpha=0),
        lambda: Parameters(gamma=float("nan")),
        lambda: Parameters(particles=0),
        lambda: Planner(depth=0),
        lambda: Agent((1, 2), STUDENT),
        lambda: Agent(TUTOR, []),
        lambda: Agent(TUTOR, STUDENT).observe((0, float("inf"), 0)),
        lambda: Agent(TUTOR, STUDENT).update(turn="tutor"),
    ],
)
def test_bad_input_is_refused(bad):
    with pytest.raises(ActError):
        bad()
