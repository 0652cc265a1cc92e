"""Choosing the buddy's move: a beginner's habits, checked more carefully at each level."""

import math
import random
import shlex
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import chess
from chess.engine import Limit

from buddy_types import InputError
from buddy_types.documents import read_yaml
from buddy_types.resources import config_path
from game_engine.engine import Engine, recent_history, winning_chances
from game_engine.levels import LEVELS, RUNGS, rung_of
from game_engine.opponent.habits import GLANCE, Habits
from game_engine.settings import EngineSettings
from game_engine.uci import UciProcess

OPPONENT_SECONDS = 5
OVERSIGHT_CP = 400  # about a knight

Bias = Mapping[chess.Move, float]  # added to some moves' log-odds


@dataclass(frozen=True, kw_only=True)
class Level:
    """How one level plays; `config/levels.yaml` explains the fields."""

    temperature: float
    carelessness: float = 0.0
    oversight: float = 0.0
    depth: int = 1
    care: float = 0.0


@cache
def _levels() -> dict[int, Level]:
    levels = read_yaml(config_path("levels.yaml"), dict[float, Level])
    return {round(rung_of(strength)): level for strength, level in levels.items()}


def level_of(number: int) -> Level:
    """A fixed level by its number."""
    if number not in LEVELS:
        raise InputError(f"there is no level {number}: they run from {LEVELS[0]} to {LEVELS[-1]}")
    return _levels()[number]


def level_at(rung: float) -> Level:
    """The level at any height of the ladder, blended from the rungs below and above."""
    rung = min(RUNGS[-1], max(RUNGS[0], rung))
    low, high, share = _levels()[math.floor(rung)], _levels()[math.ceil(rung)], rung % 1
    blend = {name: value + share * (getattr(high, name) - value) for name, value in vars(low).items()}
    return Level(**blend | {"depth": high.depth})


def _worth(cp: int) -> float:
    """Winning chances, with a slope left in won positions so that the stronger levels finish their games."""
    if abs(cp) > 50_000:
        return math.copysign(1.6 + 1 / (100_001 - abs(cp)) ** 0.5, cp)
    return winning_chances(cp) + max(-0.6, min(0.6, cp / 5000))


def move_odds(
    engine: Engine, habits: Habits, board: chess.Board, level: Level, bias: Bias | None = None
) -> dict[chess.Move, float]:
    """How likely a level is to play each legal move."""
    logits = {move: logit / level.temperature for move, logit in habits.appeal(engine, board).items()}
    if level.carelessness:
        for move, cp in engine.survey(board, GLANCE).items():
            logits[move] -= level.carelessness * winning_chances(cp)
    if level.oversight:
        scores = engine.survey(board, GLANCE)
        best = max(scores.values())
        for move, cp in scores.items():
            logits[move] += level.oversight * min(1, (best - cp) / OVERSIGHT_CP)
    for move, amount in (bias or {}).items():
        logits[move] += amount
    if level.care:
        for move, cp in engine.survey(board, level.depth).items():
            logits[move] += level.care * _worth(cp)
    top = max(logits.values())
    odds = {move: math.exp(logit - top) for move, logit in logits.items()}
    total = sum(odds.values())
    return {move: share / total for move, share in odds.items()}


def choose_move(
    engine: Engine,
    habits: Habits,
    board: chess.Board,
    level: Level,
    rng: random.Random,
    bias: Bias | None = None,
) -> chess.Move:
    """A level's move. The position must have a legal one."""
    odds = move_odds(engine, habits, board, level, bias)
    return rng.choices(list(odds), list(odds.values()))[0]


class OtherEngine:
    """Any UCI engine as the opponent."""

    def __init__(self, settings: EngineSettings) -> None:
        try:
            command = (
                [settings.opponent] if shutil.which(settings.opponent) else shlex.split(settings.opponent)
            )
        except ValueError as error:
            raise InputError(f"engine.opponent is not a command: {error}") from None
        self.process = UciProcess(command or [settings.opponent], settings.uci_options())
        self._limit = Limit(nodes=settings.opponent_nodes, time=OPPONENT_SECONDS)

    def move(self, board: chess.Board) -> chess.Move:
        """Its move. The position must have a legal one."""
        return self.process.search(recent_history(board), self._limit, OPPONENT_SECONDS + 1.5)[0]
