"""Events labelled by the flame model, from which the shipped neural weights are learned."""

import random
from collections.abc import Iterable, Sequence

from behaviour.appraisal.events import Pace, event_name
from behaviour.appraisal.features import describe
from behaviour.appraisal.flame import FlameModel
from behaviour.appraisal.games import Ply, messages, synthetic_game
from behaviour.appraisal.model import Appraisal, GameEvent
from behaviour.appraisal.settings import AppraisalSettings
from behaviour.appraisal.stage import AppraisalStage
from buddy_types import GameStart, Stamp, Tick, seeded
from emotion_core.flame import Patterns
from emotion_core.neural import DECAY, Annotation

GAMES_A_CHILD = 4
ABOUT = "model-labelled: the flame model's emotions in synthetic games"


class _Labeller(FlameModel):
    """The flame model, recording its emotions as annotations."""

    def __init__(self, saved: str | None, goals: str, patterns: Patterns) -> None:
        super().__init__(0, saved, AppraisalSettings(goals=goals))
        self.annotations: list[Annotation] = []
        self._patterns, self._clock, self._t = patterns, Pace(), 0.0

    def appraise(self, event: GameEvent) -> Appraisal:
        self._t += self._clock.until_event(event)
        return self._note(event_name(event), describe(event, self._patterns), super().appraise(event))

    def fade(self, t: float) -> Appraisal:
        self._t += self._clock.until(t)
        return self._note(DECAY, {}, super().fade(t))

    def _note(self, event: str, features: dict[str, float], felt: Appraisal) -> Appraisal:
        emotions = {feeling.name: round(feeling.intensity, 4) for feeling in felt.feelings}
        rounded = {name: round(value, 4) for name, value in features.items()}
        self.annotations.append(Annotation(round(self._t, 3), event, rounded, emotions))
        return felt


def label(games: Iterable[Sequence[Ply]], seed: int = 0, goals: str = "") -> list[list[Annotation]]:
    """An episode for each game. Every four games are one child's, and every third child meets a rival."""
    episodes: list[list[Annotation]] = []
    saved, patterns = None, Patterns()
    for index, plies in enumerate(games):
        if index % GAMES_A_CHILD == 0:
            saved, patterns = None, Patterns()
        rival = index // GAMES_A_CHILD % 3 == 1
        start = GameStart()
        labeller = _Labeller(saved, goals, patterns)
        stage = AppraisalStage(AppraisalSettings(rival=rival, decay_interval=5.0), start, labeller)
        for message in (start, *messages(plies, seeded(seed, "teacher", index), helps=not rival)):
            while (deadline := stage.deadline) is not None and deadline < message.t:
                stage.step(Tick(stamp=Stamp(t=deadline)))
            stage.step(message)
        saved = labeller.dump()
        episodes.append(labeller.annotations)
    return episodes


def synthetic_lessons(count: int, seed: int = 0, goals: str = "") -> list[list[Annotation]]:
    """Labelled episodes of synthetic games, by children with different error rates."""
    rng = random.Random(seed)
    cares = [rng.random() for _ in range(count)]
    return label((synthetic_game(rng, cares[index // GAMES_A_CHILD]) for index in range(count)), seed, goals)
