"""Fills the profile store with games, as the store node would."""

import contextlib
import dataclasses
import datetime
import itertools
import uuid

import chess

import buddy_types as bt
from companion.store.database import connect, store_path
from companion.store.writing import write

QUEEN_GIVEN = "e4 e5 Qh5 Nc6 Qxf7+ Kxf7 a3 a6"
FAIR_TRADE = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6"
# Different positions, in each of which Ra8 mates.
_MATES = itertools.cycle(
    f"6k1/5ppp/8/8/{'/'.join(ranks)}/R3K3 w - - 0 1"
    for ranks in itertools.product(["1P6", "2P5", "3P4", "4P3", "5P2", "6P1"], repeat=3)
)


@contextlib.contextmanager
def classroom():
    with contextlib.closing(connect(store_path())) as db, db:
        yield db


def add_game(db, child, line=FAIR_TRADE, winner="robot", day=0, turns=(), reason="resignation", **setup):
    """A game on a day counted from 2 March 2026. With no winner it is unfinished."""
    start = bt.GameStart(
        uid=uuid.uuid4().hex,
        setup=bt.Setup(child=child, **{"level": 2} | setup),
        date=(datetime.date(2026, 3, 2) + datetime.timedelta(day)).isoformat(),
    )
    board = chess.Board(start.setup.fen)
    moves = tuple(board.push_san(san).uci() for san in line.split())
    position = bt.Position(status="judging", change="child_move", moves=moves)
    ending = dataclasses.replace(position, outcome=winner and bt.Outcome(winner=winner, reason=reason))
    for message in (position, *turns, ending):
        write(db, start, message)


def add_puzzle(db, child, solved, day=0):
    ending = {"winner": "child", "reason": "checkmate"} if solved else {"winner": "none", "reason": "failed"}
    puzzle = {"exercise": uuid.uuid4().hex, "fen": next(_MATES), "solution": ("a1a8",), "rating": 600}
    add_game(db, child, "Ra8#" if solved else "Ra2", day=day, **ending, **puzzle)


def due_turn(number, change, strategy=None, **fields):
    """A turn on which a strategy was due under a lot. With none given, it is a control for `encourage`."""
    usual = {"ply": 1, "move": "e2e4", "state": 0.0, "evolution": 0.0, "captures": bt.Captures()}
    usual |= {"valence": 0.3, "face": True, "sensation": "neutral", "emotion": "pity", "mood": 0.0}
    usual |= {"said": None, "reaction_ms": None, "due": True, "withhold": 0.5, "available": ("encourage",)}
    if strategy:
        usual |= {"reward": change, "window": 3.0}
    else:
        control = bt.Control(strategy="encourage", change=change, window=3.0)
        usual |= {"reward": None, "withheld": True, "controls": (control,)}
    return bt.Turn(turn=number, strategy=strategy, **usual | fields)


def helped_turns(effect, count=20):
    """Half got `encourage`. All rise by about 0.1 anyway."""
    return [
        due_turn(n, 0.1 + 0.01 * (n // 2 % 5) + effect * (n % 2), "encourage" if n % 2 else None)
        for n in range(count)
    ]
