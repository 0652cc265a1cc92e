"""BayesAct: the filter's speed, its search for an identity, and the reference events."""

import json
import math
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from behaviour.appraisal.bayesact import BayesActModel
from behaviour.appraisal.model import GameEvent
from buddy_types import START_FEN, Situation
from buddy_types.documents import read_text
from companion.bench.measure import Measure
from emotion_core.act import IMPRESSIONS, Agent, Interaction, Parameters, parse_equations

Array = NDArray[np.float64]

TUTOR = (1.5, 1.5, -0.2)
_SWAP = [6, 7, 8, 3, 4, 5, 0, 1, 2]
_TERMS = [[i for i, flag in enumerate(code[1:]) if flag == "1"] for code in IMPRESSIONS.codes]


def loop_update(agent: Agent, seen: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """A client's turn as the slides write it, a particle at a time: new sentiments, transients, weights."""
    p, particles = agent.parameters, agent.particles
    inertia = np.diag(np.repeat([p.beta_client**-2, 0.0, p.beta_agent**-2], 3))
    fundamentals, transients, weights = [], [], []
    for row in rng.choice(len(particles), len(particles), p=agent.weights):
        f, tau = particles.fundamentals[row, _SWAP], particles.transients[row, _SWAP].tolist()
        grouped = np.zeros((4, len(_TERMS)))  # G, split by the behaviour's dimension in each term
        for j, term in enumerate(_TERMS):
            group = next((i - 3 for i in term if 3 <= i < 6), 3)
            grouped[group, j] = math.prod(tau[i] for i in term if not 3 <= i < 6)
        both = (grouped @ IMPRESSIONS.coefficients).T
        h, c = both[:, :3], both[:, 3]
        k = np.eye(9)
        k[:, 3:6] -= h
        covariance = np.linalg.inv(k.T @ k / p.alpha + inertia)
        mean = covariance @ (k.T @ c / p.alpha + inertia @ f)
        drawn = mean + np.linalg.cholesky(covariance) @ rng.standard_normal(9)
        fundamentals.append(drawn[_SWAP])
        transients.append((h @ drawn[3:6] + c)[_SWAP])
        weights.append(math.exp(-0.5 * np.sum((seen - drawn[3:6]) ** 2) / p.gamma))
    return np.array(fundamentals), np.array(transients), np.array(weights) / sum(weights)


def _cpu_ms(work: Callable[[], object], repeats: int) -> float:
    start = time.thread_time()
    for _ in range(repeats):
        work()
    return (time.thread_time() - start) * 1000 / repeats


def _speed(rounds: int) -> Iterator[Measure]:
    rng, seen = np.random.default_rng(0), np.array([1.0, -0.5, 0.5])
    agent = Agent(TUTOR, (0, 0, 0), Parameters(initial_client=4.0))
    start = agent.particles, agent.weights

    def update() -> None:
        agent.particles, agent.weights = start
        agent.observe(seen)

    pairs = [(_cpu_ms(lambda: loop_update(agent, seen, rng), 1), _cpu_ms(update, 20)) for _ in range(rounds)]
    loop, fast = map(statistics.median, zip(*pairs, strict=True))
    yield Measure(name="BayesAct update of 300 particles, ms of CPU", value=fast, at_most=3.0)
    yield Measure(
        name="BayesAct update, times faster than a loop",
        value=loop / fast,
        at_least=20.0,
        baseline=f"a plain loop over the particles: {loop:.1f} ms",
    )
    model = BayesActModel(0, None)
    situation = Situation(ply=1, move="e2e4", fen=START_FEN, state=0.2, evolution=0.1)
    event = GameEvent(kind="child_move", t=0.0, competitive=False, situation=situation)
    each = statistics.median(_cpu_ms(lambda: model.appraise(event), 5) for _ in range(rounds))
    yield Measure(name="BayesAct appraisal of a move (two updates), ms of CPU", value=each)


def _found(seed: int) -> bool:
    """Whether 50 turns with a classic client bring the estimate within 0.5 of their identity."""
    truth = np.random.default_rng([seed, 2]).uniform(-2.5, 2.5, 3)
    agent = Agent(TUTOR, (0, 0, 0), Parameters(initial_client=4.0), seed=seed)
    world = Interaction.between(TUTOR, truth)
    for _ in range(25):
        behaviour = agent.normative_behaviour()
        agent.act(behaviour)
        world = world.after(behaviour).swapped()
        reply = world.optimal_behaviour()
        agent.observe(reply)
        world = world.after(reply).swapped()
    return math.dist(agent.client, truth) < 0.5


def _reference_error(folder: Path) -> float:
    errors = []
    for line in read_text(folder / "reference.jsonl").splitlines():
        case = json.loads(line)
        f, equations = case["fundamentals"], parse_equations(read_text(folder / case["equations"]))
        before = Interaction.between(f[:3], f[6:], equations)
        after = before.after(f[3:6])
        ours = {
            "transients": after.transients,
            "deflection": after.deflection,
            "optimal_first_behaviour": before.optimal_behaviour(),
            "optimal_next_actor": after.optimal_behaviour(),
            "optimal_next_object": after.swapped().optimal_behaviour(),
        }
        errors += [np.abs(np.array(value) - case[key]).max() for key, value in ours.items()]
    return float(max(errors))


def measure(data: Path | None, quick: bool) -> Iterator[Measure]:
    """The reference events are compared only if the data folder has them."""
    yield from _speed(7 if quick else 31)
    dialogues = 20 if quick else 50
    yield Measure(
        name=f"BayesAct finds an unknown identity, share of {dialogues} dialogues",
        value=statistics.fmean(map(_found, range(dialogues))),
        at_least=0.51,
    )
    if data and (data / "act" / "reference.jsonl").is_file():
        yield Measure(
            name="ACT reference events, largest error",
            value=_reference_error(data / "act"),
            at_most=0.001,
            baseline="Hoey's BayesAct 0.3",
        )
