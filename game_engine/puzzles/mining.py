"""Mining puzzles from games between the buddy's levels."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator

import chess

from game_engine.engine import Engine, is_drawn
from game_engine.material import lead, played
from game_engine.opponent.habits import GLANCE, load_habits
from game_engine.opponent.player import level_of, move_odds
from game_engine.puzzles.patterns import may_hold, may_mate
from game_engine.puzzles.solver import WINNING, Solver
from game_engine.puzzles.themes import Moves, themes_of

# Each theme's share of a set, in hundredths.
SHARES = {
    "mateIn1": 22,
    "mateIn2": 15,
    "mateIn3": 4,
    "hangingPiece": 17,
    "fork": 17,
    "pin": 7,
    "skewer": 6,
    "discoveredAttack": 7,
    "promotion": 5,
}
GLANCE_NODES = 1_500  # for a position that may hold a wanted theme
FIRST_NODES = 10_000  # for one that shows it at a glance
DEEP_NODES = 200_000  # for one with a clear solution, which must come out the same
_MATES = {"mateIn1", "mateIn2", "mateIn3"}
_LEVELS = (1, 2, 3, 4)
_TRIES = 12  # moves that a side considers
_CLOSE = 200  # centipawns
_APART = 24  # half-moves between two puzzles of a theme from one game, whose positions are much alike
_LONGEST_GAME = 130


def mine(engine: Engine, solver: Solver, count: int, seed: int) -> Iterator[tuple[chess.Board, Moves]]:
    """So many positions with their solutions. `engine` should search `GLANCE_NODES`."""
    shares = itertools.pairwise(itertools.accumulate(SHARES.values(), initial=0))
    sizes = (count * high // 100 - count * low // 100 for low, high in shares)
    wanted, seen = Counter(dict(zip(SHARES, sizes, strict=True))), set[str]()
    for game in itertools.count():
        latest = dict.fromkeys(SHARES, -_APART)
        for board, worth in _positions(engine, random.Random(f"{seed} {game}"), bool(_MATES & set(+wanted))):
            open_themes = {theme for theme in +wanted if board.ply() >= latest[theme] + _APART}
            if not _promising(engine, board, worth, open_themes) or board.epd() in seen:
                continue
            seen.add(board.epd())
            puzzle = chess.Board(board.epd())  # with no past to repeat
            line = solver.solve(puzzle, FIRST_NODES)
            theme = next(iter(themes_of(puzzle, line)), "")
            if theme in open_themes and solver.solve(puzzle, DEEP_NODES) == line:
                latest[theme] = board.ply()
                wanted[theme] -= 1
                yield puzzle, line
            if not +wanted:
                return


def _positions(engine: Engine, rng: random.Random, to_mate: bool) -> Iterator[tuple[chess.Board, int]]:
    """What each move that a side considers in one game leads to, and its worth to the other side at a glance.

    In a one-sided game many moves win, so a side plays the first of its moves that keeps the game close.
    """
    board, levels = chess.Board(), [level_of(rng.choice(_LEVELS)) for _ in chess.COLORS]
    while board.ply() < _LONGEST_GAME and not (board.is_checkmate() or is_drawn(board)):
        odds, scores = (
            move_odds(engine, load_habits(), board, levels[board.turn]),
            engine.survey(board, GLANCE),
        )
        if not to_mate and abs(max(scores.values())) > 4 * _CLOSE:
            return
        draws = {move: rng.expovariate(1) / max(chance, 1e-9) for move, chance in odds.items()}
        tries = sorted(draws, key=draws.__getitem__)[:_TRIES]
        for move in tries if board.ply() > 6 else ():
            if not (after := played(board, [move])).is_check():
                yield after, -scores[move]
        board.push(next((move for move in tries if abs(scores[move]) < _CLOSE), tries[0]))


def _promising(engine: Engine, board: chess.Board, worth: int, themes: set[str]) -> bool:
    """Whether the rules, and then the start of a small search's line, show one of some themes."""
    ahead = lead(board, board.turn)
    even = ahead <= 2 and worth > -_CLOSE
    if not (
        (even and "hangingPiece" in themes and worth > _CLOSE)
        or (even and worth < 2 * _CLOSE and themes & may_hold(board))
        or (themes & _MATES and may_mate(board))
    ):
        return False
    best = engine.best(board)
    if best.mate is not None:
        return f"mateIn{best.mate}" in themes
    if not even or best.chances < WINNING:
        return False
    return any(themes.intersection(themes_of(board, best.moves[:length])[:1]) for length in (1, 3, 5))
