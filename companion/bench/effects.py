"""How often the interval of a strategy's effect holds the truth, for simulated children.

The empathy and report stages are the real ones. The games and faces are invented, so it needs no engine.
"""

import collections
import math
import random
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import joblib

import buddy_types as bt
from behaviour.effects import Effect, Played, effects
from companion.bench.measure import Measure
from companion.offline.pipeline import Pipeline
from companion.settings import load_settings

RESPONSES = {"encourage": 0.05, "scaffold": 0.15, "suggest": 0.1, "weak_move": 0.0}  # the mean lift at once
_MOVES = 20
_SETTLING = 20.0  # seconds, the time constant of a feeling
_WANDER, _FACE_NOISE, _FACE_LOST = 0.1, 0.1, 0.08
_CAPTURE_SECONDS = 2.0  # from a blunder to the loss of the piece, which is inside every window


@dataclass(frozen=True)
class Design:
    """Who plays, and where the controls come from."""

    children: int
    games: int
    overrides: tuple[str, ...] = ("empathy.withhold=0.3",)
    conditions: tuple[str, ...] = ("adaptive_empathic",)
    preset: str = ""
    classes: int = 50  # how many are simulated


DESIGNS = {
    "a class of 20, two games each": Design(20, 2),
    "one child, ten games": Design(1, 10, classes=100),
    "a study of 30, against neutral": Design(30, 1, (), bt.CONDITIONS, "leite"),
}


class _Child:
    """A feeling that wanders about this child's own resting point, seen through a noisy face."""

    def __init__(self, rng: random.Random, responds: bool) -> None:
        self._rng = rng
        self._temperament = rng.gauss(0.45, 0.08)
        self._lifts = {name: rng.gauss(mean, 0.05) * responds for name, mean in RESPONSES.items()}
        self._t = self._offset = self._rest = self._lift = self._lifted = 0.0
        self._capture = math.inf
        self.truth = 0.0  # what the last strategy added to the last reading

    def see_move(self, t: float, state: float, blunder: bool) -> None:
        self._live(t)
        self._rest = self._temperament + 0.15 * state
        self._capture = t + _CAPTURE_SECONDS if blunder else math.inf

    def get(self, t: float, strategy: str) -> None:
        self._live(t)
        self._lift, self._lifted = self._lifts[strategy], t
        self._offset += self._lift

    def _live(self, t: float) -> None:
        kept = math.exp((self._t - t) / _SETTLING)
        self._offset = self._rng.gauss(self._offset * kept, _WANDER * math.sqrt(1 - kept**2))
        if self._capture <= t:
            self._offset -= 0.15 * math.exp((self._capture - t) / _SETTLING)
            self._capture = math.inf
        self._t = t

    def face(self, t: float) -> float | None:
        self._live(t)
        shown = self._rng.gauss(self._rest + self._offset, _FACE_NOISE)
        lift = self._lift * math.exp((self._lifted - t) / _SETTLING)
        seen, without = (min(max(value, 0.0), 1.0) for value in (shown, shown - lift))
        self.truth = seen - without
        return None if self._rng.random() < _FACE_LOST else seen


class _Room:
    """Plays invented games through the stages, and keeps each strategy's true effect at each use."""

    def __init__(self, design: Design, seed: int) -> None:
        settings = load_settings(overrides=design.overrides, preset=design.preset)
        self._pipeline, self._rng = Pipeline(settings, ("empathy", "report")), bt.seeded(seed, "effects")
        self._start, self._child = bt.GameStart(), _Child(self._rng, responds=False)
        self._true: dict[int, float] = {}
        self._pulls: collections.defaultdict[str, list[bt.Pull]] = collections.defaultdict(list)
        self.turns: list[Played] = []
        self.truths: collections.defaultdict[str, list[float]] = collections.defaultdict(list)

    def _feed(self, message: bt.Message) -> None:
        self._hear(self._pipeline.feed(message, self._pipeline.now))

    def _wait(self, seconds: float) -> None:
        until = self._pipeline.now + seconds
        while (due := self._pipeline.deadline) is not None and due <= until:
            self._hear(self._pipeline.advance(due))
        self._pipeline.advance(until)

    def _reading(self, turn: int, after: bool) -> bt.Valence:
        p = self._child.face(self._pipeline.now)
        return bt.Valence(
            game=self._start.game,
            turn=turn,
            purpose="after" if after else "turn",
            p=0.5 if p is None else p,
            face=p is not None,
        )

    def _hear(self, messages: Iterable[bt.Message]) -> None:
        name, helped = self._start.setup.child, None
        for message in messages:
            match message:
                case bt.Act(strategy=str(strategy)):
                    helped = strategy  # after any reading that closes an earlier window
                case bt.Probe():
                    reading = self._reading(message.turn, after=True)
                    self._true[message.turn] = self._child.truth
                    self._feed(reading)
                case bt.Reward(reward=float(reward), taught=True):
                    self.truths[message.strategy].append(self._true[message.turn])
                    fields = {key: getattr(message, key) for key in ("context", "strategy", "before")}
                    self._pulls[name].append(bt.Pull(child=name, reward=reward, **fields))
                case bt.Turn():
                    self.turns.append(Played(name, str(message.game), message))
        if helped:
            self._child.get(self._pipeline.now, helped)

    def _move(self, turn: int, before: float) -> float:
        rng, game = self._rng, self._start.game
        blunder = rng.random() < 0.25
        state = min(max(before + (-0.3 if blunder else rng.gauss(0.06, 0.1)), -1.0), 1.0)
        self._child.see_move(self._pipeline.now, state, blunder)
        self._feed(bt.Position(game=game, turn=turn, status="judging", change="child_move"))
        self._feed(
            bt.Situation(
                game=game,
                turn=turn,
                ply=2 * turn - 1,
                move="e2e4",
                fen=bt.START_FEN,
                state=state,
                evolution=state - before,
                judgement="blunder" if blunder else "good",
            )
        )
        self._feed(bt.Advice(game=game, turn=turn, gift="a7a5" if rng.random() < 0.7 else None))
        self._feed(self._reading(turn, after=False))
        return state

    def play(self, name: str, condition: str, games: int, responds: bool) -> None:
        self._child = _Child(self._rng, responds)
        for earlier in range(games):
            self._start = bt.GameStart(
                game=self._start.game + 1,
                setup=bt.Setup(child=name, condition=condition),
                profile=bt.Profile(games=earlier, pulls=tuple(self._pulls[name])),
                seed=self._rng.getrandbits(32),
            )
            self._feed(self._start)
            state = 0.0
            for turn in range(1, _MOVES + 1):
                state = self._move(turn, state)
                self._wait(2 + self._rng.lognormvariate(math.log(10), 0.8))  # some moves cut a window short
            self._wait(300)


def simulate(design: Design, responds: bool, seed: int) -> tuple[list[Played], dict[str, float]]:
    """One class's turns, and each strategy's true mean effect on the turns that got it."""
    room = _Room(design, seed)
    for number in range(design.children):
        room.play(
            f"child {number}", design.conditions[number % len(design.conditions)], design.games, responds
        )
    return room.turns, {name: statistics.fmean(values) for name, values in room.truths.items()}


@dataclass(frozen=True)
class _Class:
    found: Mapping[str, Effect]
    truths: Mapping[str, float]
    mean_reward: float


def _one_class(design: Design, responds: bool, seed: int) -> _Class:
    turns, truths = simulate(design, responds, seed)
    rewards = [played.turn.reward for played in turns if played.turn.reward is not None]
    return _Class(effects(turns), truths, statistics.fmean(rewards or [0.0]))


def _coverage(name: str, classes: list[_Class], responds: bool) -> Measure:
    intervals = {
        strategy: [
            (e.low, one.truths[strategy], e.high)
            for one in classes
            if (e := one.found[strategy]).low is not None and e.high is not None
        ]
        for strategy in RESPONSES
    }
    every = [interval for own in intervals.values() for interval in own]
    covered = {
        s: statistics.fmean(low <= true <= high for low, true, high in own) for s, own in intervals.items()
    }
    details = [
        f"by strategy {min(covered.values()):.2f} to {max(covered.values()):.2f}",
        f"{len(every)} of {len(classes) * len(RESPONSES)} had an interval",
        f"median width {statistics.median(high - low for low, _, high in every):.2f}",
    ]
    if responds:
        details += [
            f"{s} (truly {statistics.fmean(true for _, true, _ in own):+.2f}) "
            f"found to help in {sum(low > 0 for low, _, _ in own) / len(classes):.0%}"
            for s, own in intervals.items()
        ]
    else:
        details.append(f"mean reward {statistics.fmean(one.mean_reward for one in classes):+.2f}")
    return Measure(
        name=f"intervals that cover {'the true effect' if responds else 'zero if ignored'}, {name}",
        value=statistics.fmean(low <= true <= high for low, true, high in every),
        at_least=0.9,
        baseline=", ".join(details),
    )


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """Coverage, width and power, for children who ignore the robot and who respond. It needs no data."""
    for name, design in DESIGNS.items():
        classes = design.classes // 5 if quick else design.classes
        for responds in (False, True):
            work = (joblib.delayed(_one_class)(design, responds, 2 * n + responds) for n in range(classes))
            yield _coverage(name, joblib.Parallel(n_jobs=-1)(work), responds)
