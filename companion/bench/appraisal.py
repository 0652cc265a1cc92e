"""The emotion models: fuzzy inference against scikit-fuzzy, the neural model against its teacher."""

import random
import statistics
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from behaviour.appraisal.catalogue import ChosenModel
from behaviour.appraisal.games import Ply, messages
from behaviour.appraisal.neural import load_weights
from behaviour.appraisal.settings import AppraisalSettings
from behaviour.appraisal.stage import AppraisalStage
from behaviour.appraisal.teacher import label, synthetic_lessons
from buddy_types import Emotion, GameStart, MissingError, Situation, Stamp, Tick
from buddy_types.registry import PartFactory
from companion.bench.feelings import real_games
from companion.bench.measure import Measure
from emotion_core.flame import Evaluator, FuzzySet
from emotion_core.neural import Annotation, score, train

UNSEEN_SEED = 1000  # the shipped weights come from seed 0


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """Every figure of the appraisal models. Those on real games need the data folder."""
    from companion.bench import bayesact

    yield from fuzzy_inference(60 if quick else 500)
    made_up = synthetic_lessons(12 if quick else 60, UNSEEN_SEED)
    yield from _follows("neural, unseen synthetic games", load_weights(), made_up)
    if data is not None:
        games = real_games(data / "games.pgn", 24 if quick else 200)
        lessons = label(games, UNSEEN_SEED)
        yield from _follows("neural, real games", load_weights(), lessons)
        if not quick:
            yield from _follows(
                "neural with Elman, real games", train(synthetic_lessons(96), calculator="elman"), lessons
            )
        yield from _stage(games)
    yield from bayesact.measure(data, quick)


def reference_system(evaluator: Evaluator, goals: int) -> Any:
    """The same sets and rules in scikit-fuzzy, on a grid of 0.01. Its inputs are impact0, importance0..."""
    try:
        import skfuzzy
        from skfuzzy import control
    except ImportError:
        raise MissingError("this benchmark needs scikit-fuzzy: pip install scikit-fuzzy networkx") from None

    def variable(kind: Any, name: str, sets: dict[str, FuzzySet], low: float, high: float) -> Any:
        made = kind(np.linspace(low, high, round(100 * (high - low)) + 1), name)
        for term, shape in sets.items():
            made[term] = skfuzzy.trapmf(made.universe, [shape.a, shape.b, shape.c, shape.d])
        return made

    desirability = variable(control.Consequent, "desirability", evaluator.desirability, -1.5, 1.5)
    rules, neutral = [], None
    for goal in range(goals):
        impact = variable(control.Antecedent, f"impact{goal}", evaluator.impact, -1, 1)
        importance = variable(control.Antecedent, f"importance{goal}", evaluator.importance, 0, 1)
        indifferent = None
        for rule in evaluator.rules:
            terms = [
                side[term] for side, term in ((impact, rule.impact), (importance, rule.importance)) if term
            ]
            condition = terms[0] if len(terms) == 1 else terms[0] & terms[1]
            if rule.then == "neutral":
                indifferent = condition if indifferent is None else indifferent | condition
            else:
                rules.append(control.Rule(condition, desirability[rule.then]))
        neutral = indifferent if neutral is None else neutral & indifferent
    rules.append(control.Rule(neutral, desirability["neutral"]))
    return control.ControlSystemSimulation(control.ControlSystem(rules), cache=False)


def fuzzy_inference(count: int) -> Iterator[Measure]:
    """Agreement with scikit-fuzzy on random inputs, and the ratio of processor times."""
    evaluator, rng = Evaluator(), random.Random(0)
    for goals in (1, 3):
        reference, names = reference_system(evaluator, goals), [str(goal) for goal in range(goals)]
        cases = [
            ({name: rng.uniform(-1, 1) for name in names}, {name: rng.random() for name in names})
            for _ in range(count)
        ]
        began, theirs = time.process_time(), []
        for impacts, importances in cases:
            reference.inputs({f"impact{name}": impacts[name] for name in names})
            reference.inputs({f"importance{name}": importances[name] for name in names})
            reference.compute()
            theirs.append(reference.output["desirability"])
        their_time, began = (time.process_time() - began) / count, time.process_time()
        ours = [evaluator.evaluate(*case).desirability for case in cases * 10]
        our_time = (time.process_time() - began) / len(ours)
        gap = max(abs(a - b) for a, b in zip(ours, theirs, strict=False))
        title = f"fuzzy inference, {goals} goal{'s' * (goals > 1)}"
        yield Measure(name=f"{title}: largest gap from scikit-fuzzy", value=float(gap), at_most=0.01)
        yield Measure(
            name=f"{title}: times faster than scikit-fuzzy",
            value=their_time / our_time,
            at_least=50,
            baseline=f"{their_time * 1e6:.0f} µs against {our_time * 1e6:.1f} µs",
        )


def _follows(title: str, personality: Any, lessons: list[list[Annotation]]) -> Iterator[Measure]:
    error, baseline = score(personality, lessons)
    against = f"predicting each emotion's mean: {baseline:.4f}"
    yield Measure(name=f"{title}: mean absolute error", value=error, at_most=0.05, baseline=against)
    yield Measure(
        name=f"{title}: share of the mean's error", value=error / baseline, at_most=0.5, baseline=against
    )


def _reactions(
    settings: AppraisalSettings, games: list[list[Ply]]
) -> Iterator[tuple[Situation, Emotion, float]]:
    """Each move with its emotion, and the processor time from the one to the other."""
    for index, plies in enumerate(games):
        stage = AppraisalStage(settings, GameStart(), ChosenModel(settings, GameStart(), PartFactory()))
        for message in (GameStart(), *messages(plies, random.Random(index), helps=True)):
            while (deadline := stage.deadline) is not None and deadline < message.t:
                stage.step(Tick(stamp=Stamp(t=deadline)))
            if isinstance(message, Situation):
                situation, began = message, time.thread_time()
            for out in stage.step(message):
                if isinstance(out, Emotion) and out.cause == "child_move":
                    yield situation, out, time.thread_time() - began


def _stage(games: list[list[Ply]]) -> Iterator[Measure]:
    for model in ("flame", "neural"):
        times = [seconds for _, _, seconds in _reactions(AppraisalSettings(model=model), games[:24])]
        yield Measure(
            name=f"{model}: median ms from a move to its emotion", value=1000 * statistics.median(times)
        )

    def rewarded(settings: AppraisalSettings) -> float:
        falls = [
            e for s, e, _ in _reactions(settings, games) if s.judgement == "blunder" and s.evolution < -0.15
        ]
        return sum(e.sensation.endswith("reward") for e in falls) / max(len(falls), 1)

    yield Measure(
        name="emotivector: share of costly blunders that a helper senses as a reward",
        value=rewarded(AppraisalSettings()),
        baseline=f"averaging levels: {rewarded(AppraisalSettings(anticipation='level')):.3f}",
    )
