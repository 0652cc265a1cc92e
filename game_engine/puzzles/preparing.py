"""Filling in what an exercise lacks, just before it is played."""

import contextlib
from dataclasses import replace
from functools import lru_cache

import chess

from buddy_types import BuddyError, InputError, Missed
from game_engine.pgn import parse_moves
from game_engine.positions import parse_fen
from game_engine.puzzles.exercise import PLAY_ON, Exercise, id_of, with_goal
from game_engine.puzzles.grading import grade
from game_engine.puzzles.solver import LONGEST_WIN, Solver
from game_engine.puzzles.themes import MAIN_THEMES, gain, mate_in, themes_of
from game_engine.puzzles.words import exercise_words, goal_text
from game_engine.stockfish import find_stockfish

_NODES = 60_000  # a child is waiting
_OWN = "ownGame"


def prepared(exercise: Exercise, language: str, stockfish: str) -> Exercise:
    """An exercise with a goal and, if it is a puzzle, with a rating and its main theme first.

    One with no solution gets Stockfish's, if that soon mates or wins a piece. Otherwise it stays a game.
    """
    board = chess.Board(exercise.fen)
    if not exercise.solution and PLAY_ON not in exercise.themes and board.turn == (exercise.side == "white"):
        with contextlib.suppress(BuddyError):  # with no engine it is played as a game
            line = _solve(exercise.fen, stockfish)
            if mate_in(board, line) or not any(theme.startswith("mate") for theme in exercise.themes):
                themes = [theme for theme in exercise.themes if not theme.startswith("mateIn")]
                exercise = replace(
                    exercise, solution=tuple(move.uci() for move in line), themes=tuple(themes)
                )
    if not exercise.solution:
        return with_goal(exercise, language)
    shown = themes_of(board, exercise.line())
    if _OWN in exercise.themes:
        goal = f"{exercise_words(language)['goals']['own']} {goal_text(language, shown, True)}"
        exercise = replace(exercise, goal=goal)
    themes = sorted(dict.fromkeys([*exercise.themes, *shown]), key=lambda theme: theme not in MAIN_THEMES)
    rating = exercise.rating or grade(board, exercise.line())
    return with_goal(replace(exercise, themes=tuple(themes), rating=rating), language)


@lru_cache(maxsize=64)
def _solve(fen: str, stockfish: str) -> tuple[chess.Move, ...]:
    with contextlib.closing(Solver(find_stockfish(stockfish))) as solver:
        return solver.solve(chess.Board(fen), _NODES, unique=False)


def from_missed(missed: Missed) -> Exercise | None:
    """The puzzle in a missed chance, if its line soon mates or wins a piece."""
    try:
        board = parse_fen(missed.fen)
        moves = parse_moves(missed.fen, " ".join(missed.line[: 2 * LONGEST_WIN - 1]))
    except InputError:
        return None
    line = [chess.Move.from_uci(uci) for uci in moves]
    ends = [length for length in range(1, len(line) + 1, 2) if gain(board, line[:length]) >= 2]
    length = len(line) if mate_in(board, line) else min(ends, default=0)
    if not length:
        return None
    return Exercise(
        id=id_of("own", board.fen()),
        title="",
        fen=board.fen(),
        side="white" if board.turn else "black",
        goal="",
        themes=(*(themes_of(board, line[:length]) or filter(None, [missed.theme])), _OWN),
        solution=moves[:length],
    )
