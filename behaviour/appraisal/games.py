"""Games as the messages that the appraisal stage is given: from engine evaluations, or made up."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from buddy_types import Captures, Message, Outcome, Position, Situation, Stamp, Valence
from game_engine.judgement import judgement_of

_PIECES = ("pawn", "knight", "bishop", "rook", "queen")


@dataclass(frozen=True)
class Ply:
    """One half-move, from the child's side."""

    by_child: bool
    state: float  # the child's winning chances after it
    captured: str | None = None


def synthetic_game(rng: random.Random, care: float) -> list[Ply]:
    """A random walk of evaluations, in which the child errs less the more `care` (0 to 1) they have."""
    plies, odds, shaken = [], 0.0, False
    for index in range(2 * rng.randint(8, 40)):
        by_child = index % 2 == 0
        risk = (0.4 - 0.35 * care) * (1.5 if shaken else 1.0) if by_child else 0.2
        error = rng.expovariate(1 / 0.6) if rng.random() < risk else abs(rng.gauss(0, 0.04))
        odds = max(-3.0, min(3.0, odds + (-error if by_child else error)))
        shaken = error > 0.3 if by_child else shaken
        captured = rng.choices(_PIECES, (8, 3, 3, 2, 1))[0] if rng.random() < 0.25 else None
        plies.append(Ply(by_child, math.tanh(odds), captured))
    return plies


def messages(plies: Sequence[Ply], rng: random.Random, helps: bool) -> Iterator[Message]:
    """The game's messages, with made-up times and faces, and if the buddy `helps`, take-backs and gifts."""
    t, turn, previous, before, taken = 0.0, 1, 0.0, 0.0, None
    face = rng.random() < 0.7
    for ply in plies:
        if not ply.by_child:
            t, turn = t + rng.uniform(0.3, 3), turn + 1
            gift = helps and ply.state - before > 0.3 and rng.random() < 0.4
            yield Position(
                stamp=Stamp(t=t),
                turn=turn,
                status="child",
                change="robot_move",
                captured=ply.captured,
                gift=gift,
            )
            before, taken = ply.state, ply.captured
            continue
        loss = max(before - ply.state, 0.0)
        for again in (True, False) if helps and loss > 0.3 and rng.random() < 0.3 else (False,):
            t += rng.lognormvariate(1.8, 0.8)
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
            )
            odds = ply.state + 2 * (ply.state - previous) + rng.gauss(0, face)
            yield Valence(stamp=Stamp(t=t), turn=turn, purpose="turn", p=1 / (1 + math.exp(-odds)), face=face)
            if again:
                t, turn = t + rng.uniform(2, 8), turn + 1
                yield Position(stamp=Stamp(t=t), turn=turn, status="child", change="takeback")
        previous = before = ply.state
    winner: Literal["child", "robot", "draw", "none"] = "child" if before > 0 else "robot"
    winner = "none" if rng.random() < 0.1 else "draw" if abs(before) < 0.4 else winner
    outcome = Outcome(winner=winner, reason="script")
    yield Position(
        stamp=Stamp(t=t + rng.uniform(0, 3)), turn=turn, status="over", change="end", outcome=outcome
    )
