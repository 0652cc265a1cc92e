"""Finding a position's solution with Stockfish."""

import asyncio
from pathlib import Path

import chess
import chess.engine

from buddy_types import MissingError
from game_engine.engine import MATE, Line, is_drawn
from game_engine.puzzles.themes import gain

LONGEST_MATE = 4  # in the solver's moves
LONGEST_WIN = 3
WINNING = 0.4  # the winning chances that a solution must reach, about 2.3 pawns
CLEAR = 0.3  # and its lead over the next best move
_SECONDS = 8  # only so that a hung engine is given up


def _stands_out(best: Line, second: Line) -> bool:
    return best.chances - second.chances >= CLEAR if best.mate is None else second.cp < best.cp


class Solver:
    """Compares the two best moves at each step. Every search starts from an empty hash, and so repeats."""

    def __init__(self, program: Path) -> None:
        try:
            self._engine = chess.engine.SimpleEngine.popen_uci(str(program), timeout=_SECONDS)
        except (OSError, asyncio.TimeoutError, chess.engine.EngineError) as error:
            raise MissingError(f"{program} did not start: {error}") from None

    def solve(self, board: chess.Board, nodes: int, unique: bool = True) -> tuple[chess.Move, ...]:
        """The line that soon mates or wins a piece, with the best defence; empty if there is none.

        With `unique`, it is also empty if a move that leads up to that has a rival.
        """
        start, board = board, board.copy(stack=False)
        while not is_drawn(board):
            best, *others = self._lines(board, nodes, 1 + unique)
            made, mating = len(board.move_stack) // 2, (best.mate or 0) > 0
            if made + (best.mate or 0) > LONGEST_MATE if mating else made >= LONGEST_WIN:
                break
            board.push(best.moves[0])
            done = board.is_checkmate() or (not mating and gain(start, board.move_stack) >= 2)
            # The last move of several may have rivals: either of two mates, or a pinned piece that can wait.
            clear = not unique or (done and made) or (_stands_out(best, others[0]) if others else made)
            if best.chances < WINNING or not clear:
                break
            if done:
                return tuple(board.move_stack)
            if not is_drawn(board):
                board.push(self._lines(board, nodes // 2, 1)[0].moves[0])
            if board.is_checkmate():
                break
        return ()

    def _lines(self, board: chess.Board, nodes: int, count: int) -> list[Line]:
        limit = chess.engine.Limit(nodes=nodes, depth=22, time=_SECONDS)
        try:
            found = self._engine.analyse(board, limit, multipv=count, game=object())
            return [Line(info["score"].relative.score(mate_score=MATE), tuple(info["pv"])) for info in found]
        except (chess.engine.EngineError, asyncio.TimeoutError, KeyError) as error:
            raise MissingError(f"Stockfish gave no answer: {error}") from None

    def close(self) -> None:
        self._engine.close()
