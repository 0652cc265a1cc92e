"""Episodes in the K-means memory. It picks which episode to recall; the wording comes from the record."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

from behaviour.memory.record import MOTIFS, PIECES, Cell, Episode, Record
from buddy_types import InputError
from emotion_core.cognition import Chromosome, CognitionError, CompetitiveMemory, Neuron, Trace

NEURONS = 16
DEPTH = 3  # episodes that one neuron blends
UNFORGETTABLE = 4
HALF_LIFE = 6  # games


def chromosome(episode: Episode) -> Chromosome:
    """An episode's feature vector: one-hot codes for the motif, the child's role and the piece."""
    piece = episode.taken or episode.piece
    return Chromosome(
        (
            tuple(int(motif == episode.motif) for motif in MOTIFS),
            (int(episode.role == "found"), int(episode.role == "allowed")),
            tuple(int(name == piece) for name in PIECES),
        )
    )


def impact(episode: Episode) -> float:
    """An episode's importance, 0 to 1. Only the child's checkmate is permanent; mistakes should fade."""
    if episode.role == "found":
        return 1.0 if episode.mate else 0.5 if episode.motif == "capture" else 0.7
    return min(0.8, 0.2 + 0.2 * episode.loss + 0.3 * bool(episode.taken or episode.mate))


class EpisodeNetwork:
    """The stored neurons of a record, ready to recall or to learn."""

    def __init__(self, record: Record) -> None:
        self._episodes = {str(episode.id): episode for episode in record.episodes}
        try:
            neurons = [
                Neuron(tuple(self._trace(str(i), p) for i, p in cell.traces), cell.time, cell.rate)
                for cell in record.neurons
            ]
            self._memory = CompetitiveMemory(
                NEURONS, rate=0.5, half_life=HALF_LIFE, depth=DEPTH, permanent=UNFORGETTABLE, neurons=neurons
            )
        except CognitionError as error:
            raise InputError(f"the memory note is damaged: {error}") from None

    def recall(
        self, cue: Episode, visit: int, fits: Callable[[Episode], bool], rng: random.Random
    ) -> Episode | None:
        """Recall an episode that `fits`, trying the nearest neurons first, each trace by its probability."""
        for trace in self._memory.associations(chromosome(cue), visit):
            episode = self._episodes[trace.info]
            if fits(episode) and rng.random() < trace.probability:
                return episode
        return None

    def learn(self, episodes: Sequence[Episode], visit: int) -> None:
        """Take in one game's episodes, and let older ones fade."""
        self._episodes |= {str(episode.id): episode for episode in episodes}
        self._memory.forget(visit)
        for episode in episodes:
            self._memory.learn(
                chromosome(episode), str(episode.id), visit, unforgettable=impact(episode) >= 1
            )
        # Regroup similar episodes, which frees neurons for new kinds.
        self._memory.repartition()

    def cells(self) -> tuple[Cell, ...]:
        """The neurons, as they are stored."""
        return tuple(
            Cell(
                time=int(neuron.time),
                rate=neuron.rate,
                traces=tuple((int(t.info), max(1e-4, round(t.probability, 4))) for t in neuron.traces),
            )
            for neuron in self._memory.neurons
        )

    def _trace(self, key: str, probability: float) -> Trace:
        return Trace(chromosome(self._episodes[key]), key, probability)
