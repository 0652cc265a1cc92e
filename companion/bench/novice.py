"""Whether simulated children win their share of games on the automatic level, and how long those take."""

import random
import statistics
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import chess

import buddy_types as bt
from buddy_types.terminal import tell
from companion.bench.measure import Measure
from game_engine.engine import Engine
from game_engine.levels import SCORES, Result, nearest_level, next_strength
from game_engine.material import played, taken
from game_engine.opponent.opponent import Opponent
from game_engine.opponent.player import choose_move, level_of
from game_engine.referee import rules
from game_engine.settings import EngineSettings
from game_engine.stockfish_download import ensure_stockfish

Child = Callable[[chess.Board, random.Random], chess.Move]

CHILDREN, GAMES = 2, 12  # of each kind, and for each child
SETTLING = 2  # a child's first games, which are not counted


@dataclass(frozen=True)
class Game:
    """A finished game."""

    setup: bt.Setup
    board: chess.Board
    outcome: bt.Outcome


def novice(board: chess.Board, rng: random.Random) -> chess.Move:
    """Sees half of its mates in one, grabs the most that it can, and otherwise moves at random."""
    moves = list(board.legal_moves)
    mates = [move for move in moves if board.gives_check(move) and played(board, [move]).is_checkmate()]
    if mates and rng.random() < 0.5:
        return rng.choice(mates)
    return max(moves, key=lambda move: (move not in mates, taken(board, move), rng.random()))


def child_of_level(engine: Engine, opponent: Opponent, level: int) -> Child:
    """A child who plays as one of the buddy's fixed levels does."""
    return lambda board, rng: choose_move(engine, opponent.habits, board, level_of(level), rng)


def play(opponent: Opponent, child: Child, setup: bt.Setup, rng: random.Random) -> Game:
    """One game, with no hints, take-backs or gifts."""
    board, side = chess.Board(setup.fen), setup.side == "white"
    while not (outcome := rules.outcome(board, side)):
        if board.turn == side:
            board.push(child(board, rng))
        elif opponent.resigns(setup, board):
            return Game(setup, board, bt.Outcome(winner="child", reason="resignation"))
        else:
            board.push(opponent.move(setup, board, rng))
    return Game(setup, board, outcome)


def career(opponent: Opponent, child: Child, games: int, rng: random.Random) -> Iterator[Game]:
    """A new child's first games on the automatic level, with each colour in turn."""
    results: list[Result] = []
    for number in range(games):
        strength = next_strength(results)
        setup = bt.Setup(
            side="black" if number % 2 else "white", level=nearest_level(strength), strength=strength
        )
        game = play(opponent, child, setup, rng)
        results.append(Result(strength, SCORES[game.outcome.winner]))
        yield game


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """Each kind of child's share of wins, and the median game. A quick run is too small to have targets."""
    with closing(Engine(ensure_stockfish(tell))) as engine:
        opponent = Opponent(EngineSettings(), engine)
        kinds = {"a novice": novice} | {
            f"a child of level {n}": child_of_level(engine, opponent, n) for n in (3, 6)
        }
        for name, child in kinds.items():
            games = [
                game
                for seed in range(1 if quick else CHILDREN)
                for game in list(career(opponent, child, 3 if quick else GAMES, bt.seeded(seed, name)))[
                    SETTLING:
                ]
            ]
            yield from _measures(name, games, quick)


def _measures(name: str, games: list[Game], quick: bool) -> Iterator[Measure]:
    wins = [game.outcome.reason for game in games if game.outcome.winner == "child"]
    draws = sum(game.outcome.winner == "draw" for game in games)
    lengths = [(len(game.board.move_stack) + 1) // 2 for game in games]
    strength = statistics.median(game.setup.strength or 0 for game in games)
    yield Measure(
        name=f"games that {name} wins on the automatic level",
        value=len(wins) / len(games),
        at_least=None if quick else 0.35,
        at_most=None if quick else 0.8,
        baseline=f"{len(games)} games at a median level of {strength:.2g}: {len(wins)} wins, "
        f"{wins.count('checkmate')} of them by checkmate, and {draws} draws",
    )
    yield Measure(
        name=f"moves in the median game of {name}",
        value=statistics.median(lengths),
        at_most=None if quick else 50,
        baseline=f"the longest has {max(lengths)}",
    )
