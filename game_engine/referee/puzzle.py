"""When a puzzle is solved or failed, and why."""

import math

import chess

import buddy_types as bt
from game_engine.coach.words import name_at
from game_engine.material import exchange, played, taken
from game_engine.puzzles.themes import gain, mate_in, own_part, themes_of
from game_engine.puzzles.words import LONGEST_COUNTED_MATE, result_text

SPARE_MOVES = 2  # another way of winning may take so many more than the solution
_WINNING, _DRAWN = 0.4, 0.15  # in winning chances
_SLACK = 0.4  # in pawns
_QUIET_SLACK = 0.9  # where the solution wins nothing, a short search cannot rank the sound moves


def _pawns(chances: float) -> float:
    """Lichess's curve backwards. Far ahead, a whole rook hardly changes the winning chances."""
    return math.atanh(max(-0.9999, min(0.9999, chances))) / 0.184104


def _as_good(verdict: bt.Verdict, slack: float = _SLACK) -> bool:
    """Whether a move is as good as the engine's best, within the error of a short search."""
    best = _pawns(verdict.state + verdict.loss)
    return (verdict.mate or 0) > 0 or best - _pawns(verdict.state) <= slack + 0.12 * abs(best)


class PuzzleReferee:
    """Judges the boards of one puzzle, each with all the moves since its start."""

    def __init__(self, setup: bt.Setup, language: str) -> None:
        self._language, self._root, self._exact = language, chess.Board(setup.fen), setup.exact
        self._line = list(own_part([chess.Move.from_uci(uci) for uci in setup.solution]))
        self._comments = {comment.moves: comment.text for comment in setup.comments}
        # The puzzle ends with her last move, so a comment on the reply to it belongs to the result.
        self._afterword = "" if len(setup.solution) % 2 else self._comments.get(setup.solution, "")
        self._mate, self._gain = mate_in(self._root, self._line), gain(self._root, self._line)

    def defence(self, board: chess.Board) -> str | None:
        """The buddy's move, while the child keeps to the solution."""
        ply = len(board.move_stack)
        return self._line[ply].uci() if self._on_line(board) and ply < len(self._line) else None

    def comment(self, board: chess.Board) -> str:
        """The author's comment on the move just played, if it is the solution's."""
        return self._authors(board) if self._on_line(board) else ""

    def by_rules(self, board: chess.Board, ending: bt.Outcome | None) -> bt.Outcome | None:
        """The result that needs no engine, after either side's move. `ending` is the game's, if any."""
        if ending and ending.winner == "child" and self._exact and not self._on_line(board):
            return self._failed(board, "other")
        if ending and ending.winner == "child":
            return self._solved(board, "mate", "checkmate")
        if board.move_stack == self._line:
            theme = next(iter(themes_of(self._root, self._line)), "")
            return self._solved(
                board, theme if theme in ("fork", "pin", "skewer", "hangingPiece") else "solved"
            )
        if ending and not self._on_line(board):
            why = {"checkmate": "mated", "stalemate": "stalemate"}.get(ending.reason, "draw")
            return self._failed(board, why)
        return None

    def by_verdict(self, board: chess.Board, verdict: bt.Verdict | None) -> bt.Outcome | None:
        """The result of the child's move, if it has one. With no verdict, only the solution counts."""
        if self._on_line(board):
            return None
        if self._exact:
            return self._wrong(board, verdict, "other")
        defenders = self._root.occupied_co[not self._root.turn]
        if self._mate > LONGEST_COUNTED_MATE and defenders.bit_count() == 1:  # she may take her time
            return self._wrong(board, verdict, "draw") if verdict and verdict.state < _DRAWN else None
        if 0 < self._mate <= LONGEST_COUNTED_MATE:
            return self._counted_mate(board, verdict)
        if verdict is None:
            return self._failed(board, "other")
        if self._mate:
            return None if _as_good(verdict) else self._wrong(board, verdict, "no_mate")
        return self._other_win(board, verdict)

    def given_up(self) -> bt.Outcome:
        """The result when the child resigns."""
        return bt.Outcome(winner="none", reason="failed", text=result_text(self._language, "given_up"))

    def _counted_mate(self, board: chess.Board, verdict: bt.Verdict | None) -> bt.Outcome | None:
        left = self._mate - (len(board.move_stack) + 1) // 2
        needed = max(0, verdict.mate or 0) if verdict else 0
        if 0 < needed <= left:
            return None
        if not left:
            return self._wrong(board, verdict, "only_check" if board.is_check() else "no_check")
        return self._wrong(board, verdict, "slower" if needed else "no_mate" if verdict else "other")

    def _other_win(self, board: chess.Board, verdict: bt.Verdict) -> bt.Outcome | None:
        """Another move counts if it is as good, but she must go on to win as much as the solution does."""
        spare = (len(board.move_stack) - len(self._line)) // 2
        won = gain(self._root, board.move_stack) >= self._gain
        slack = _SLACK if self._gain > 0 else _QUIET_SLACK
        if not (_as_good(verdict, slack) or (won and self._gain >= 2 and verdict.loss < 0.05)):
            return self._wrong(board, verdict, "good" if verdict.state >= _WINNING else "stronger")
        if (won and (self._gain >= 2 or spare >= 0)) or (spare >= 0 and self._gain < 2):
            return self._solved(board, "another")
        if spare < SPARE_MOVES or (verdict.mate or 0) > 0:
            return None
        return (
            self._solved(board, "another") if verdict.state >= _WINNING else self._failed(board, "stronger")
        )

    def _wrong(self, board: chess.Board, verdict: bt.Verdict | None, otherwise: str) -> bt.Outcome:
        """What the move allows, if that is plain to see. No reason names the right move."""
        if verdict and (verdict.mate or 0) < 0:
            return self._failed(board, "allows_mate")
        before = board.copy(stack=1)
        took = taken(before, before.pop())
        capture = max(board.generate_legal_captures(), key=lambda move: exchange(board, move), default=None)
        if capture and exchange(board, capture) - took >= 2 and not played(board, [capture]).is_stalemate():
            return self._failed(board, "hangs", name_at(board, capture.to_square))
        return self._failed(board, otherwise)

    def _on_line(self, board: chess.Board) -> bool:
        return board.move_stack == self._line[: len(board.move_stack)]

    def _authors(self, board: chess.Board) -> str:
        return self._comments.get(tuple(move.uci() for move in board.move_stack), "")

    def _solved(self, board: chess.Board, key: str, reason: str = "solved") -> bt.Outcome:
        text = self._authors(board)
        if self._on_line(board):
            text = f"{text} {self._afterword}".strip()
        return bt.Outcome(winner="child", reason=reason, text=text or result_text(self._language, key))

    def _failed(self, board: chess.Board, key: str, piece: str = "") -> bt.Outcome:
        text = self._authors(board) or result_text(self._language, key, piece)
        return bt.Outcome(winner="none", reason="failed", text=text)
