"""Games as the messages that the appraisal stage is given: from engine evaluations, or made up."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from buddy_types import Captures, Concern, Message, Outcome, Position, Situation, Stamp, Valence
from game_engine.judgement import judgement_of

_PIECES = ("pawn", "knight", "bishop", "rook", "queen")
_MATING = 2.2  # the made-up evaluation from which there is a forced mate
_HABITUAL = 0.12  # with less care than this, a child's errors have a pattern to be learned
_UPSET = 0.3  # a made-up face under this may stay upset between moves


@dataclass(frozen=True)
class Ply:
    """One half-move, from the child's side."""

    by_child: bool
    state: float  # the child's winning chances after it
    captured: str | None = None
    mate: int | None = None  # as in a Situation; 0 if this move is checkmate


def synthetic_game(rng: random.Random, care: float) -> list[Ply]:
    """A random walk of evaluations, in which the child errs less the more `care` (0 to 1) they have."""
    plies, odds, shaken = [], 0.0, False
    for index in range(2 * rng.randint(8, 40)):
        by_child = index % 2 == 0
        risk = (0.4 - 0.35 * care) * (1.5 if shaken else 1.0) if by_child else 0.2
        error = rng.expovariate(1 / 0.6) if rng.random() < risk else abs(rng.gauss(0, 0.04))
        if care < _HABITUAL and index % 4 >= 2 and rng.random() < 0.85:
            error = 0.5  # every second move is a blunder, and the buddy gives the advantage back
        if rng.random() < 0.01:  # overlooks a mate
            error = 2 * _MATING
        odds = max(-3.0, min(3.0, odds + (-error if by_child else error)))
        shaken = error > 0.3 if by_child else shaken
        captured = rng.choices(_PIECES, (8, 3, 3, 2, 1))[0] if rng.random() < 0.25 else None
        if abs(odds) < _MATING:
            plies.append(Ply(by_child, math.tanh(odds), captured))
            continue
        sign = 1 if odds > 0 else -1
        ends = by_child == (odds > 0) and bool(plies and plies[-1].mate) and rng.random() < 0.3
        plies.append(Ply(by_child, float(sign), captured, 0 if ends else 2 * sign))
        if ends:
            break
    return plies


def messages(plies: Sequence[Ply], rng: random.Random, helps: bool, faces: float = 0.7) -> Iterator[Message]:
    """The game's messages, with made-up times, and if the buddy `helps`, take-backs and gifts.

    `faces` is the chance that the game has a made-up face.
    """
    t, turn, previous, before, taken = 0.0, 1, 0.0, 0.0, None
    face = rng.random() < faces
    for ply in plies:
        mated = Outcome(winner="child" if ply.by_child else "robot", reason="checkmate")
        if not ply.by_child:
            t, turn = t + rng.uniform(0.3, 3), turn + 1
            yield Position(
                stamp=Stamp(t=t),
                turn=turn,
                status="over" if ply.mate == 0 else "child",
                change="robot_move",
                captured=ply.captured,
                gift=helps and ply.state - before > 0.3 and rng.random() < 0.4,
                outcome=mated if ply.mate == 0 else None,
            )
            before, taken = ply.state, ply.captured
            continue
        loss = max(before - ply.state, 0.0)
        for again in (True, False) if helps and loss > 0.3 and rng.random() < 0.3 else (False,):
            t += rng.lognormvariate(1.8, 0.8)
            if ply.mate == 0:
                yield Position(stamp=Stamp(t=t), turn=turn, status="over", change="child_move", outcome=mated)
            yield Situation(
                stamp=Stamp(t=t),
                turn=turn,
                ply=2 * turn - 1,
                move="",
                fen="",
                state=ply.state,
                evolution=ply.state - previous,
                captures=Captures(child=ply.captured, robot=taken),
                loss=loss,
                judgement=judgement_of(loss),
                mate=ply.mate or None,
                final=ply.mate == 0,
            )
            valence = _valence(Stamp(t=t), turn, ply.state + 2 * (ply.state - previous), face, rng)
            yield valence
            if helps and face and (valence.from_face or 0) < _UPSET and ply.mate != 0 and rng.random() < 0.2:
                yield Concern(stamp=Stamp(t=t + 4), turn=turn, kind="upset")
                yield Concern(stamp=Stamp(t=(t := t + 8)), turn=turn)
            if again:
                t, turn = t + rng.uniform(2, 8), turn + 1
                yield Position(stamp=Stamp(t=t), turn=turn, status="child", change="takeback")
        previous = before = ply.state
    if not plies or plies[-1].mate != 0:
        stamp = Stamp(t=t + rng.uniform(0, 3))
        yield Position(stamp=stamp, turn=turn, status="over", change="end", outcome=_outcome(before, rng))


def _valence(stamp: Stamp, turn: int, game: float, face: bool, rng: random.Random) -> Valence:
    """A reading that follows the game, whose log-odds are `game`, and a face that does so only loosely."""
    look = game / 3 + rng.gauss(0.2, 0.8) if face else 0.0
    return Valence(
        stamp=stamp,
        turn=turn,
        purpose="turn",
        p=1 / (1 + math.exp(-game - look)),
        face=face,
        confidence=float(face),
        from_face=1 / (1 + math.exp(-look)) if face else None,
    )


def _outcome(state: float, rng: random.Random) -> Outcome:
    luck = rng.random()
    if luck < 0.25:
        return Outcome(winner="none", reason="failed" if luck < 0.12 and state < 0.6 else "script")
    winner: Literal["child", "robot", "draw"] = "child" if state > 0 else "robot"
    return Outcome(winner="draw" if abs(state) < 0.4 else winner, reason="script")
