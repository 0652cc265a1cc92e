"""Runs one stage on a simulated clock, and makes the messages of a game."""

from dataclasses import replace

import chess
import pytest

import buddy_types as bt
from companion.graph.wiring import STAGES
from companion.settings import Settings

OPENING = ["e2e4", "e7e5", "d1h5", "b8c6", "f1c4", "g7g6", "h5f3", "g8f6", "g1e2", "f8g7", "d2d3", "e8g8"]


def build(name, section, start):
    """A stage as the graph builds it, from its own section of the settings."""
    return STAGES[name].build(Settings(**{name: section}), start, pytest.fail)


class Driver:
    """Gives a stage its ticks on time, and keeps all that it sends."""

    def __init__(self, name, section, start):
        self.stage, self.now, self.sent = build(name, section, start), 0.0, []
        self.give(start)

    def give(self, *messages):
        sent, stamp = [], bt.Stamp(t=self.now)
        for message in messages:
            sent += [replace(out, stamp=stamp) for out in self.stage.step(replace(message, stamp=stamp))]
        self.sent += sent
        return sent

    def wait(self, seconds):
        until, sent = self.now + seconds, []
        while (due := self.stage.deadline) is not None and due <= until:
            self.now = max(self.now, due)
            sent += self.give(bt.Tick())
            assert self.stage.deadline is None or self.stage.deadline > self.now, "the tick left its deadline"
        self.now = until
        return sent

    def all(self, kind):
        return only(kind, self.sent)


def only(kind, messages):
    return [message for message in messages if isinstance(message, kind)]


def start(language="en", profile=None, seed=0, **setup):
    return bt.GameStart(
        game=1, setup=bt.Setup(**setup), language=language, profile=profile or bt.Profile(), seed=seed
    )


def fen_after(plies):
    board = chess.Board()
    for uci in OPENING[:plies]:
        board.push_uci(uci)
    return board.fen()


def position(turn, status, change, **fields):
    """White's turn in OPENING, before the move while the status is child and after it otherwise."""
    plies = 2 * turn - (2 if status == "child" else 1)
    fields = {"moves": tuple(OPENING[:plies]), "fen": fen_after(plies)} | fields
    return bt.Position(turn=turn, status=status, change=change, **fields)


def ended(turn, winner="robot", reason="resignation", change="end"):
    return position(turn, "over", change, outcome=bt.Outcome(winner=winner, reason=reason))


def situation(turn, **fields):
    index = (2 * turn - 2) % len(OPENING)
    usual = {
        "ply": 2 * turn - 1,
        "move": OPENING[index],
        "fen": fen_after(index),
        "state": -0.4,
        "evolution": 0.0,
    }
    return bt.Situation(turn=turn, **usual | fields)


def blunder(turn, **fields):
    return situation(turn, **{"evolution": -0.4, "loss": 0.4, "judgement": "blunder"} | fields)


def advice(turn, **fields):
    return bt.Advice(turn=turn, **{"reply": OPENING[(2 * turn - 1) % len(OPENING)], "gift": "a7a6"} | fields)


def hint(turn, **fields):
    usual = {"move": "d1h5", "motif": None, "steps": ("The idea.", "The piece.", "The move."), "state": 0.0}
    return bt.Hint(turn=turn, **usual | fields)


def valence(turn, p, purpose="turn", face=True, confidence=0.9):
    seen = {"face": True, "confidence": confidence, "from_face": p} if face else {}
    return bt.Valence(turn=turn, purpose=purpose, p=p, **seen)
