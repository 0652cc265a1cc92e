"""The chess analysis of a live game: verdicts, advice, hints and the review."""

from dataclasses import replace

import chess

import buddy_types as bt
from game_engine import perspective
from game_engine.coach.hints import find_hint
from game_engine.coach.review import Comment, comment_on, review
from game_engine.coach.words import load_words
from game_engine.engine import Engine
from game_engine.opponent.opponent import Opponent
from game_engine.positions import parse_fen
from game_engine.settings import EngineSettings
from game_engine.stockfish import find_stockfish

Moves = tuple[str, ...]


class Analyst:
    """Analyses one game at a time. Only `interrupt` and `abort` may be called from another thread."""

    def __init__(self, settings: EngineSettings) -> None:
        self._engine = Engine(find_stockfish(settings.path), settings.nodes)
        self._opponent = Opponent(settings, self._engine)
        self.begin(bt.GameStart())

    @property
    def warning(self) -> str:
        """Why the other engine is not playing."""
        return self._opponent.warning

    def begin(self, start: bt.GameStart) -> None:
        """Forget the previous game."""
        self._start = start
        self._comments: dict[Moves, Comment] = {}
        self._latest_board: tuple[Moves, chess.Board] | None = None

    def verdict(self, position: bt.Position) -> bt.Verdict:
        """Judge the child's move that led to a position."""
        verdict = perspective.verdict(self._engine, *self._last_move(position))
        return replace(verdict, game=position.game, turn=position.turn)

    def ponder(self, position: bt.Position) -> bt.Verdict:
        """The verdict on a move that the child may yet play. Raises `Interrupted` after `interrupt`."""
        self._engine.after(*self._last_move(position), optional=True)
        return self.verdict(position)

    def moves_by_appeal(self, position: bt.Position) -> list[chess.Move]:
        """The legal moves, with a beginner's likeliest last."""
        board = self._board(position)
        habits = self._opponent.habits
        appeal = habits.appeal(self._engine, board) if any(board.generate_legal_moves()) else {}
        return sorted(appeal, key=appeal.__getitem__)

    def advice(self, position: bt.Position) -> bt.Advice:
        """The coach's words on the child's move, the buddy's reply, and a deliberately weak one."""
        advice = bt.Advice(game=position.game, turn=position.turn)
        if position.status != "robot":
            comment = self._comment(position)
            advice = replace(advice, explanation=comment.explanation, praise=comment.praise)
        board = self._board(position)
        if position.status == "over" or not any(board.generate_legal_moves()):
            return advice
        replies = self._opponent.replies(self._start, board)
        return replace(advice, reply=replies.reply, gift=replies.gift, resign=replies.resign)

    def hint(self, position: bt.Position) -> bt.Hint | None:
        """A hint for the child, unless there is no legal move."""
        board = self._board(position)
        if not any(board.generate_legal_moves()):
            return None
        hint = find_hint(self._engine, board, load_words(self._start.language))
        return replace(hint, game=position.game, turn=position.turn)

    def review(self, end: bt.Position) -> bt.Review | None:
        """The review. While moves from before a restart lack comments, it adds one and returns None."""
        first = 1 if (end.start_fen.split()[1] == "w") == (end.side == "white") else 2
        for ply in range(first, len(end.moves) + 1, 2):
            if end.moves[:ply] not in self._comments:
                self._comment(replace(end, moves=end.moves[:ply]))
                return None
        found = review(self._start, end, self._comments, load_words(self._start.language))
        return replace(found, game=end.game, turn=end.turn)

    def _board(self, position: bt.Position) -> chess.Board:
        """A position's board. The same object is reused, which saves replaying the whole game."""
        shown, board = self._latest_board or ((), parse_fen(position.start_fen))
        self._latest_board = None  # in case a move is illegal
        while shown != position.moves[: len(shown)]:
            shown = shown[:-1]
            board.pop()
        for uci in position.moves[len(shown) :]:
            board.push_uci(uci)
        self._latest_board = position.moves, board
        return board

    def _last_move(self, position: bt.Position) -> tuple[chess.Board, chess.Move]:
        """The board before a position's last move, and that move."""
        board = self._board(replace(position, moves=position.moves[:-1]))
        return board, board.parse_uci(position.moves[-1])

    def _comment(self, position: bt.Position) -> Comment:
        if position.moves not in self._comments:
            words = load_words(self._start.language)
            self._comments[position.moves] = comment_on(self._engine, *self._last_move(position), words)
        return self._comments[position.moves]

    def warm_up(self) -> None:
        """Start Stockfish, or start it again if it has died."""
        self._engine.process.start()

    def interrupt(self) -> None:
        """Cut `ponder` short."""
        self._engine.process.interrupt()

    def abort(self) -> None:
        """End the work in progress at once, before `close`."""
        self._engine.process.abort()
        self._opponent.abort()

    def close(self) -> None:
        """Stop the engines."""
        self._engine.close()
        self._opponent.close()
