"""The engine's work for a live game, done one small piece at a time, the most urgent first."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import chess

import buddy_types as bt
from game_engine.coach.hints import find_hint
from game_engine.coach.review import Comment, comment_on, review
from game_engine.coach.words import load_words
from game_engine.engine import Engine
from game_engine.judgement import judge
from game_engine.levels import FIRST_LEVEL
from game_engine.opponent.gift import find_gift
from game_engine.opponent.habits import load_habits
from game_engine.opponent.player import OtherEngine, choose_move, level_of
from game_engine.positions import parse_fen
from game_engine.settings import EngineSettings
from game_engine.stockfish import find_stockfish
from game_engine.uci import Interrupted

Moves = tuple[str, ...]
_EARLY_POSITIONS = 64
_PAST_SECONDS = 1.0


@dataclass
class _Game:
    """What is owed in one game, and what is known."""

    start: bt.GameStart
    position: bt.Position | None = None
    verdicts: list[bt.Position] = field(default_factory=list)
    advice: list[bt.Position] = field(default_factory=list)
    queued: int = -1  # the latest turn that was added to those
    hinted: int = -1
    reviewed: bool = False
    to_ponder: list[chess.Move] | None = None  # the likeliest last; None until they are sorted
    prepared: dict[Moves, bt.Verdict] = field(default_factory=dict)
    comments: dict[Moves, Comment] = field(default_factory=dict)
    board: tuple[Moves, chess.Board] | None = None


def _still_matters(earlier: bt.Position, now: bt.Position) -> bool:
    """Not a move that was taken back, nor one of the past that a restarted node is told of again."""
    recent = earlier.turn == now.turn or now.t - earlier.t < _PAST_SECONDS
    return recent and earlier.moves == now.moves[: len(earlier.moves)]


class AnalysisScheduler:
    """Answers each `Position`. Only `prepared`, `interrupt` and `abort` are for other threads."""

    def __init__(self, settings: EngineSettings) -> None:
        self._settings = settings
        self._engine = Engine(find_stockfish(settings.path), settings.nodes)
        self._habits = load_habits(settings.habits)
        self._other = OtherEngine(settings) if settings.opponent else None
        self._game: _Game | None = None
        self._early: list[bt.Position] = []  # those that overtook their GameStart
        self._pondering: Moves | None = None
        self.warning = ""  # why the other engine is not playing

    def take(self, message: bt.Message) -> None:
        """Note a `GameStart` or `Position`. It does no work."""
        current = self._game.start.game if self._game else -1
        if isinstance(message, bt.GameStart) and message.game > current:
            self._game, early, self._early = _Game(message), self._early, []
            for position in early:
                self.take(position)
        elif isinstance(message, bt.Position) and message.game > current:
            self._early = [*self._early[-_EARLY_POSITIONS:], message]
        elif isinstance(message, bt.Position) and self._game and message.game == current:
            self._follow(self._game, message)

    def _follow(self, game: _Game, position: bt.Position) -> None:
        if game.position is None or position.moves != game.position.moves:
            game.to_ponder = None
        game.position = position
        for owed in (game.verdicts, game.advice):
            owed[:] = [p for p in owed if _still_matters(p, position)]
        # After a restart, a later message may be the only word of the move.
        moved = (
            position.change == "child_move" or position.status == "judging" or position.offer == "takeback"
        )
        if position.turn > game.queued and (moved or position.status == "robot"):
            game.queued = position.turn
            game.verdicts += [position] * moved
            game.advice.append(position)

    @property
    def busy(self) -> bool:
        """Whether any work is left."""
        return self._next() is not None

    def work(self) -> bt.Message | None:
        """Do the most urgent piece of work. If it raises, that piece is still owed."""
        job = self._next()
        return job(self._game) if job and self._game else None

    def _next(self) -> Callable[[_Game], bt.Message | None] | None:
        game = self._game
        if game is None or game.position is None:
            return None
        if game.verdicts:
            return self._give_verdict
        if game.advice:
            return self._give_advice
        if game.position.status == "over":
            return None if game.reviewed else self._give_review
        if game.position.status != "child":
            return None
        if game.hinted < game.position.turn:
            return self._give_hint
        return self._ponder if self._settings.ponder and game.to_ponder != [] else None

    def _board(self, game: _Game, moves: Moves) -> chess.Board:
        """The board after some moves. It is shared, and follows the game by pushes and pops."""
        assert game.position
        shown, board = game.board or ((), parse_fen(game.position.start_fen))
        game.board = None
        while shown != moves[: len(shown)]:
            shown = shown[:-1]
            board.pop()
        for uci in moves[len(shown) :]:
            board.push_uci(uci)
        game.board = moves, board
        return board

    def _verdict(self, game: _Game, moves: Moves) -> bt.Verdict:
        assert game.position
        board = self._board(game, moves[:-1])
        judged, first = judge(self._engine, board, board.parse_uci(moves[-1])), board.root()
        return bt.Verdict(
            game=game.start.game,
            state=judged.state,
            start_state=self._engine.chances(first, board.turn),
            loss=judged.loss,
            judgement=judged.judgement,
            best=judged.better.uci(),
            mate=judged.played.mate or None,
        )

    def _give_verdict(self, game: _Game) -> bt.Verdict:
        position = game.verdicts[0]
        verdict = self.prepared(position) or replace(self._verdict(game, position.moves), turn=position.turn)
        del game.verdicts[0]
        return verdict

    def _comment(self, game: _Game, moves: Moves) -> Comment:
        if moves not in game.comments:
            board, words = self._board(game, moves[:-1]), load_words(game.start.language)
            game.comments[moves] = comment_on(self._engine, board, board.parse_uci(moves[-1]), words)
        return game.comments[moves]

    def _give_advice(self, game: _Game) -> bt.Advice:
        position = game.advice[0]
        advice = bt.Advice(game=position.game, turn=position.turn)
        if position.status != "robot":
            comment = self._comment(game, position.moves)
            advice = replace(advice, explanation=comment.explanation, praise=comment.praise)
        board = self._board(game, position.moves)
        if position.status != "over" and any(board.generate_legal_moves()):
            rng = bt.seeded(game.start.seed, "engine", position.turn)
            reply = self._others_move(board) or choose_move(
                self._engine, self._habits, board, level_of(game.start.setup.level or FIRST_LEVEL), rng
            )
            gift = None if position.status == "robot" else find_gift(self._engine, self._habits, board, rng)
            advice = replace(advice, reply=reply.uci(), gift=gift.uci() if gift else None)
        del game.advice[0]
        return advice

    def _others_move(self, board: chess.Board) -> chess.Move | None:
        if self._other and not self.warning:
            try:
                return self._other.move(board)
            except bt.BuddyError as error:
                self.warning = f"{error}. The buddy's own level plays instead"
                self._other.process.close()
        return None

    def _give_hint(self, game: _Game) -> bt.Hint | None:
        assert game.position
        board, hint = self._board(game, game.position.moves), None
        if any(board.generate_legal_moves()):
            hint = find_hint(self._engine, board, load_words(game.start.language))
        game.hinted = game.position.turn
        return hint and replace(hint, game=game.position.game, turn=game.position.turn)

    def _give_review(self, game: _Game) -> bt.Review | None:
        end = game.position
        assert end
        first = 1 if (end.start_fen.split()[1] == "w") == (end.side == "white") else 2
        for ply in range(first, len(end.moves) + 1, 2):
            if end.moves[:ply] not in game.comments:  # played before a restart
                self._comment(game, end.moves[:ply])
                return None
        found = review(game.start, end, game.comments, load_words(game.start.language))
        game.reviewed = True
        return replace(found, game=end.game, turn=end.turn)

    def _ponder(self, game: _Game) -> None:
        assert game.position
        board = self._board(game, game.position.moves)
        if game.to_ponder is None:
            appeal = self._habits.appeal(self._engine, board) if any(board.generate_legal_moves()) else {}
            game.to_ponder, game.prepared = sorted(appeal, key=appeal.__getitem__), {}
            return
        move = game.to_ponder[-1]
        moves = self._pondering = (*game.position.moves, move.uci())
        try:
            self._engine.after(board, move, optional=True)
        except Interrupted:
            return
        finally:
            self._pondering = None
        game.prepared[moves] = self._verdict(game, moves)
        game.to_ponder.pop()

    def prepared(self, position: bt.Position) -> bt.Verdict | None:
        """The verdict on the child's move, if pondering has it ready."""
        game = self._game
        verdict = game.prepared.get(position.moves) if game and game.start.game == position.game else None
        return verdict and replace(verdict, turn=position.turn)

    def interrupt(self, position: bt.Position) -> None:
        """Cut short the pondering of any move but the one that was played."""
        if self._pondering != position.moves:
            self._engine.process.interrupt()

    def warm_up(self) -> None:
        """Start Stockfish, or start it again if it has died."""
        self._engine.process.start()

    def abort(self) -> None:
        """End the work in progress at once, before `close`."""
        self._engine.process.abort()
        if self._other:
            self._other.process.abort()

    def close(self) -> None:
        """Stop the engines."""
        self._engine.close()
        if self._other:
            self._other.process.close()
