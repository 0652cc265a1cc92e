"""Simulated children take part in a study: real assignment, real stages and real Stockfish."""

import contextlib
import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

import joblib
import numpy as np

import buddy_types as bt
from behaviour.policies.catalogue import pools_children
from behaviour.policies.simulation import BanditChild, Population, draw_children
from companion.offline.session import OfflineSession
from companion.settings import Settings, with_values
from companion.settings.conditions import under_condition
from companion.store.starting import first_setup
from companion.study import files, participants
from companion.study.folder import Study, now
from companion.study.games import GameLog, fill, recording_path
from companion.study.scores import in_order
from companion.study.simulation.child import SimulatedChild
from game_engine.engine import Engine
from game_engine.stockfish import find_stockfish

_FRAME = 1.0  # seconds between faces
_LONGEST = 3600.0  # seconds; then the adult ends a game that has no time limit
_LINGER = 20.0  # seconds after the end, for the last reward


@dataclass(frozen=True)
class Outcome:
    """Totals and means for one condition's simulated children."""

    children: int
    games: int
    turns: int
    strategies: int
    mean_valence: float | None
    mean_reward: float | None
    mean_regret: float | None  # for each strategy, against the child's own best


def play_visit(table: OfflineSession, engine: Engine, child: SimulatedChild, setup: bt.Setup) -> GameLog:
    heard: list[bt.Message] = []

    def hear(messages: list[bt.Message]) -> None:
        heard.extend(messages)
        child.notice(messages)

    def live(seconds: float) -> None:
        """Until the time has passed, or the game asks for something else."""
        status = table.position.status
        for _ in range(math.ceil(seconds / _FRAME)):
            if table.position.status == status:
                hear(table.feed(child.live(_FRAME)))
                hear(table.wait(_FRAME))

    child.arrive()
    started = table.start(setup)
    hear(started[next(i for i, message in enumerate(started) if isinstance(message, bt.GameStart)) :])
    end = table.now + max(_LONGEST, 120 * setup.minutes)
    while (asked := table.position).status != "over":
        live({"child": child.thinking_time(), "offer": 3.0}.get(asked.status, _FRAME))
        position = table.position
        if table.now > end:
            hear(table.feed(bt.Command(name="end")))
        elif position.status == asked.status == "child":
            hear(table.feed(bt.Move(uci=child.move(engine, position))))
        elif position.status == asked.status == "offer":
            hear(table.feed(bt.Command(name="accept" if child.accepts(position.offer) else "decline")))
    live(_LINGER)
    return fill(GameLog(), heard)


def _play_group(
    settings: Settings, group: Sequence[tuple[participants.Child, BanditChild]], visits: int, seed: int
) -> list[tuple[SimulatedChild, list[GameLog]]]:
    """Children who share one store, visit after visit."""
    own_seed = bt.seeded(seed, "table", group[0][0].pseudonym).getrandbits(62)
    settings = with_values(settings, {"play.seed": own_seed})
    played: list[tuple[SimulatedChild, list[GameLog]]] = [
        (SimulatedChild(taste, bt.seeded(seed, "child", record.pseudonym)), []) for record, taste in group
    ]
    with (
        contextlib.closing(OfflineSession(settings)) as table,
        contextlib.closing(Engine(find_stockfish(settings.engine.path), settings.engine.nodes)) as engine,
    ):
        for visit in range(1, visits + 1):
            for (record, _), (child, logs) in zip(group, played, strict=True):
                assert record.condition
                setup = dataclasses.replace(
                    first_setup(settings), child=record.pseudonym, condition=record.condition
                )
                logs.append(dataclasses.replace(play_visit(table, engine, child, setup), visit=visit))
    return played


def _store(study: Study, record: participants.Child, child: SimulatedChild, logs: list[GameLog]) -> None:
    for number, log in enumerate(logs, 1):
        files.save(recording_path(study, record, number).with_suffix(".json"), log)
        record.sittings.append(participants.Sitting(visit=log.visit, started=now()))
    for name, item in study.texts.questionnaire.by_id().items():
        record.answers[name] = child.rate(item.measure)
    record.answered = record.debriefed = now()
    participants.save(study, record)


def _mean(values: Sequence[float]) -> float | None:
    return round(math.fsum(values) / len(values), 4) if values else None


def _outcome(played: Sequence[tuple[SimulatedChild, list[GameLog]]]) -> Outcome:
    turns = [(child, turn) for child, logs in played for log in logs for turn in log.turns]
    regrets = [child.taste.regret(turn.context, turn.strategy) for child, turn in turns if turn.strategy]
    return Outcome(
        children=len(played),
        games=sum(len(logs) for _, logs in played),
        turns=len(turns),
        strategies=len(regrets),
        mean_valence=_mean([turn.valence for _, turn in turns]),
        mean_reward=_mean([turn.reward for _, turn in turns if turn.reward is not None]),
        mean_regret=_mean(regrets),
    )


def run_study(study: Study, population: Population, jobs: int = 1) -> dict[str, Outcome]:
    """Fill a simulated study's folder with its planned children, their games and their answers."""
    settings, plan = study.settings, study.plan
    tastes = draw_children(population, plan.children, np.random.default_rng(study.seed))
    groups: dict[str, list[tuple[participants.Child, BanditChild]]] = {}
    for number, taste in enumerate(tastes, 1):
        record = participants.enrol(study, f"simulated {number}", assent=True)
        empathy = under_condition(settings, participants.assign(study, record)).empathy
        pooled = empathy.enabled and pools_children(empathy.policy)
        groups.setdefault("pool" if pooled else record.pseudonym, []).append((record, taste))
    work = (
        joblib.delayed(_play_group)(settings, group, plan.visits, study.seed) for group in groups.values()
    )
    by_condition: dict[str, list[tuple[SimulatedChild, list[GameLog]]]] = {}
    for group, played in zip(groups.values(), joblib.Parallel(n_jobs=jobs)(work), strict=True):
        for (record, _), (child, logs) in zip(group, played, strict=True):
            _store(study, record, child, logs)
            by_condition.setdefault(record.condition or "", []).append((child, logs))
    return {condition: _outcome(by_condition[condition]) for condition in in_order(by_condition)}
