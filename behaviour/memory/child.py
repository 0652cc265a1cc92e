"""What the buddy remembers of one child, for the length of one game."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

import msgspec

from behaviour.memory.moments import GameLog
from behaviour.memory.network import EpisodeNetwork, impact
from behaviour.memory.practice import what_to_practise
from behaviour.memory.record import Episode, Record, Visit, decode, encode
from behaviour.memory.wording import When, phrases
from buddy_types import Advice, GameStart, Hint, Outcome, Position, Review, Situation, seeded

VISITS_KEPT = 5
EPISODES_A_GAME = 8
RECALLS_A_GAME = 3
TURNS_BETWEEN_RECALLS = 3


class ChildMemory:
    """Stores a game's moments, recalls earlier ones, and infers what to practise."""

    def __init__(self, saved: str | None, start: GameStart) -> None:
        """`saved` is an earlier `dump()`. One that is damaged or newer raises InputError."""
        self._start, self._phrases = start, phrases(start.language)
        self._record = record = decode(saved) if saved else Record()
        self._network = EpisodeNetwork(record)
        self._earlier = record.visits
        self._visit = Visit(
            number=record.visits[-1].number + 1 if record.visits else 1,
            uid=start.uid,
            date=start.date,
            games=start.profile.games + 1,
            side=start.setup.side,
            exercise=start.setup.exercise,
            slips={},
            finds={},
        )
        if resumed := next((visit for visit in record.visits if start.uid and visit.uid == start.uid), None):
            # She may have done puzzles since, so it becomes the latest visit again.
            self._earlier = tuple(visit for visit in record.visits if visit is not resumed)
            self._visit = (
                resumed if resumed is record.visits[-1] else replace(resumed, number=self._visit.number)
            )
        self._log = GameLog(start, self._visit.number, max((e.id for e in record.episodes), default=0) + 1)
        self._recalled: dict[str, int] = {}  # the turn on which each motif was recalled

    def greeting(self) -> str | None:
        """A sentence about the last visit; None on the first, or if there is nothing to tell."""
        if not self._earlier:
            return None
        last = self._earlier[-1]
        highlight = self._highlight()
        next_exercise = last.exercise and self._start.setup.exercise and last.date == self._start.date
        if not highlight and (next_exercise or self._start.moves):
            return None
        rng = seeded(self._start.seed, "memory", "greeting")
        return self._phrases.greet(last, highlight, self._when(last.number), rng)

    def _highlight(self) -> Episode | None:
        """Her best find of the last visit."""
        finds = [
            e for e in self._record.episodes if e.visit == self._earlier[-1].number and e.role == "found"
        ]
        return max((e for e in finds if e.speakable), key=impact, default=None)

    def observe(self, situation: Situation, advice: Advice, hint: Hint | None) -> str | None:
        """Store a move of the child's. Now and then, give a sentence that recalls a similar one."""
        now = self._log.observe(situation, advice, hint)
        if now is None or not now.speakable or not self._earlier or not self._may_recall(now, situation.turn):
            return None

        # Nearly every game has a capture, so one that the greeting has told is not worth telling twice.
        told = self._highlight() if now.motif in ("hangingPiece", "capture") else None

        def fits(then: Episode) -> bool:
            return then.motif == now.motif and then.speakable and then.visit < now.visit and then != told

        rng = seeded(self._start.seed, "memory", situation.turn)
        # Cue with a success, so that after a mistake the buddy tends to recall a time that went well.
        cue = replace(now, role="found")
        then = self._network.recall(cue, self._earlier[-1].number, fits, rng)
        if then is None:
            return None
        self._recalled[now.motif] = situation.turn
        return self._phrases.remind(then, now, self._when(then.visit), rng)

    def hinted(self, turn: int) -> None:
        """The child was shown a hint on that turn, so the move is not their own find."""
        self._log.hinted(turn)

    def taken_back(self, turn: int) -> None:
        """The move of that turn was undone. It still counts towards practice, and is never spoken of."""
        self._log.taken_back(turn)

    def robot_moved(self, position: Position) -> None:
        """Take the position after the buddy's move, which shows whether a mistake was punished."""
        self._log.robot_moved(position)

    def finish(self, outcome: Outcome, review: Review | None) -> None:
        """The game is over."""
        theme = review.practise if review else self._visit.review
        self._visit = replace(self._visit, winner=outcome.winner, reason=outcome.reason, review=theme)

    def practise(self) -> str:
        """The Lichess theme for the next exercise; empty if nothing stands out."""
        return what_to_practise(self._visits(self._log.episodes())).theme

    def dump(self) -> str:
        """All that is remembered, this game so far included, as versioned JSON."""
        episodes = self._log.episodes()
        visits = self._visits(episodes)
        if self._log.is_empty:
            return encode(replace(self._record, visits=visits))
        # The episodes with the most impact come last, so that they leave the strongest traces.
        fresh = sorted((episode for episode in episodes if episode.speakable), key=impact)[-EPISODES_A_GAME:]
        network = EpisodeNetwork(self._record)
        network.learn(fresh, self._visit.number)
        cells = network.cells()
        held = {i for cell in cells for i, _ in cell.traces} | {episode.id for episode in fresh}
        kept = sorted((e for e in (*self._record.episodes, *fresh) if e.id in held), key=lambda e: e.id)
        return encode(Record(visits=visits, episodes=tuple(kept), neurons=cells))

    def _visits(self, episodes: list[Episode]) -> tuple[Visit, ...]:
        if self._log.is_empty and self._earlier == self._record.visits:
            # A game that ends before the child moves does not count as a visit.
            if self._earlier and self._earlier[-1].games == self._start.profile.games:
                return (*self._earlier[:-1], replace(self._earlier[-1], games=self._visit.games))
            return self._earlier
        slips = Counter(e.motif for e in episodes if e.role != "found") + Counter(self._visit.slips)
        finds = Counter(e.motif for e in episodes if e.role == "found" and e.speakable)
        visit = replace(self._visit, slips=dict(slips), finds=dict(finds + Counter(self._visit.finds)))
        return (*self._earlier, visit)[-VISITS_KEPT:]

    def _may_recall(self, now: Episode, turn: int) -> bool:
        if now.motif in self._recalled or len(self._recalled) >= RECALLS_A_GAME:
            return False
        return all(turn - then >= TURNS_BETWEEN_RECALLS for then in self._recalled.values())

    def _when(self, visit: int) -> When:
        last = self._earlier[-1]
        # Say only "earlier" for an older visit, if unremembered games came since, or in a resumed game.
        if visit != last.number or self._start.profile.games > last.games or self._start.moves:
            return "earlier"
        return "last_game" if last.date == self._start.date else "last_time"


def describe(saved: str) -> dict[str, Any]:
    """A stored memory as plain values: its visits, its episodes, and what to practise and why."""
    record, english = decode(saved), phrases("en")
    practice = what_to_practise(record.visits)
    lasting = {i for cell in record.neurons if not cell.rate for i, _ in cell.traces}
    return {
        "visits": record.visits[-1].number if record.visits else 0,
        "practise": practice.theme,
        "why": list(practice.why),
        "episodes": [
            {"text": english.claim(e), **msgspec.to_builtins(e), "unforgettable": e.id in lasting}
            for e in record.episodes
        ],
    }
