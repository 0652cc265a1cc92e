"""BayesAct reduces to classic ACT, finds an unknown identity, and follows a changing one.

Run `python -m examples.bayesact.experiments FOLDER` for the figures and three plots.
"""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emotion_core.act import Agent, Interaction, Parameters

Array = NDArray[np.float64]

# Model-labelled sentiments.
TUTOR, STUDENT = (1.5, 1.5, -0.2), (1.5, 0.3, 0.8)
EAGER, SULKY = (2.0, 1.0, 1.5), (-1.0, -1.5, -1.0)

TIGHT = Parameters(beta_agent=1e-4, beta_client=1e-4, initial_agent=1e-8, initial_client=1e-8, gamma=1e-8)
SEARCHING = Parameters(initial_client=4.0)  # otherwise the slides' defaults


def reduction(turns: int = 20, seed: int = 0) -> tuple[Array, Array]:
    """Deflections of classic ACT and of the filter with tight identities, as both parties stray a little."""
    rng = np.random.default_rng(seed)
    agent, classic = Agent(TUTOR, STUDENT, TIGHT, seed=seed), Interaction.between(TUTOR, STUDENT)
    rows = []
    for turn in range(turns):
        behaviour = classic.optimal_behaviour() + rng.normal(0, 1, 3)
        (agent.observe if turn % 2 else agent.act)(behaviour)
        classic = classic.after(behaviour).swapped()
        rows.append((classic.deflection, agent.deflection))
    return np.array(rows)[:, 0], np.array(rows)[:, 1]


def dialogue(identities: Array, parameters: Parameters, noise: float, seed: int) -> Array:
    """The agent's estimate after each exchange of two turns with a classic client of these identities."""
    rng = np.random.default_rng([seed, 1])
    agent, world = Agent(TUTOR, (0, 0, 0), parameters, seed=seed), Interaction.between(TUTOR, identities[0])
    estimates = []
    for identity in identities:
        world = replace(world, fundamentals=np.concatenate([world.fundamentals[:6], identity]))
        behaviour = agent.normative_behaviour()
        agent.act(behaviour)
        world = world.after(behaviour).swapped()
        reply = world.optimal_behaviour()
        world = world.after(reply).swapped()
        agent.observe(reply + rng.normal(0, noise, 3))
        estimates.append(agent.client)
    return np.array(estimates)


def unknown_identity(
    dialogues: int = 50, turns: int = 50, noise: float = 0.0, parameters: Parameters = SEARCHING
) -> Array:
    """EPA distances from the truth, a row a dialogue. Each client is drawn evenly from ±2.5."""
    errors = []
    for seed in range(dialogues):
        truth = np.random.default_rng([seed, 2]).uniform(-2.5, 2.5, 3)
        estimates = dialogue(np.tile(truth, (turns // 2, 1)), parameters, noise, seed)
        errors.append(np.linalg.norm(estimates - truth, axis=1))
    return np.array(errors)


def changing_identity(beta: float = 0.12, seed: int = 0) -> tuple[Array, Array]:
    """The truth and the estimate, as an eager student turns sulky between exchanges 25 and 45 of 70."""
    share = np.clip((np.arange(70) - 25) / 20, 0, 1)[:, None]
    truth = (1 - share) * np.array(EAGER) + share * np.array(SULKY)
    return truth, dialogue(truth, replace(SEARCHING, alpha=0.3, beta_client=beta, gamma=0.1), 0.3, seed)


def plot(folder: Path, dialogues: int = 50) -> None:
    """Run the three experiments, print their figures, and save a plot of each."""
    from matplotlib.figure import Figure

    folder.mkdir(parents=True, exist_ok=True)
    figures = {name: Figure(figsize=(7, 4), layout="tight") for name in ("reduction", "unknown", "changing")}
    axes = {name: figure.subplots() for name, figure in figures.items()}

    classic, filtered = reduction()
    print(f"reduction: deflections differ by at most {np.abs(classic - filtered).max():.4f}")
    axes["reduction"].plot(classic, label="classic ACT")
    axes["reduction"].plot(filtered, "o", label="BayesAct, tight identities")
    axes["reduction"].set(xlabel="turn", ylabel="deflection")

    for noise in (0.0, 0.5, 1.0):
        errors = unknown_identity(dialogues, noise=noise)
        print(
            f"unknown identity, noise {noise}: within 0.5 in {np.mean(errors[:, -1] < 0.5):.0%} of dialogues"
        )
        turns = 2 * np.arange(1, errors.shape[1] + 1)
        axes["unknown"].plot(turns, np.median(errors, axis=0), label=f"noise {noise}")
        axes["unknown"].fill_between(turns, *np.quantile(errors, [0.25, 0.75], axis=0), alpha=0.15)
    axes["unknown"].axhline(0.5, color="grey", linestyle=":")
    axes["unknown"].set(xlabel="turn", ylabel="EPA distance: median and quartiles")

    truth, estimates = changing_identity()
    print(f"changing identity: mean distance {np.linalg.norm(truth - estimates, axis=1).mean():.2f}")
    for i, name in enumerate(("evaluation", "potency", "activity")):
        axes["changing"].plot(truth[:, i], f"C{i}:")
        axes["changing"].plot(estimates[:, i], f"C{i}", label=name)
    axes["changing"].set(xlabel="exchange", ylabel="client's identity (dotted: true)")

    for name, figure in figures.items():
        axes[name].legend()
        figure.savefig(folder / f"{name}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Hoey's three BayesAct experiments")
    parser.add_argument("folder", type=Path, help="where the plots go")
    folder = parser.parse_args().folder
    try:
        plot(folder)
    except OSError as error:
        sys.exit(f"cannot write the plots to {folder}: {error.strerror}")
