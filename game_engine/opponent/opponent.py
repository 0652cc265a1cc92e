"""The buddy as a player in a live game."""

import random

import chess

import buddy_types as bt
from game_engine.engine import Engine
from game_engine.levels import FIRST_LEVEL
from game_engine.opponent.adapting import adapted_move, affords, gives_up
from game_engine.opponent.gift import find_gift
from game_engine.opponent.habits import load_habits
from game_engine.opponent.player import OtherEngine, choose_move, level_of
from game_engine.settings import EngineSettings


class Opponent:
    """Chooses the buddy's replies, at its own level or by another engine."""

    def __init__(self, settings: EngineSettings, engine: Engine) -> None:
        self.warning = ""  # why the other engine is not playing
        self.habits = load_habits(settings.habits)
        self._engine = engine
        self._other = OtherEngine(settings) if settings.opponent else None

    def replies(self, start: bt.GameStart, board: chess.Board) -> bt.Advice:
        """The reply and a deliberately weak one, on a board with all the game's moves and a legal move."""
        setup = start.setup
        # Seeded by the child's moves that stand, since a take-back or a resumed game skips turns.
        rng = bt.seeded(start.seed, "engine", (len(board.move_stack) + 1) // 2)
        reply = self.move(setup, board, rng)
        may_give = board.move_stack and not setup.is_puzzle
        gift = find_gift(self._engine, self.habits, board, rng) if may_give else None
        if gift and setup.strength is not None and not affords(self._engine, board, setup, gift):
            gift = None
        return bt.Advice(
            reply=reply.uci(), gift=gift.uci() if gift else None, resign=self.resigns(setup, board)
        )

    def move(self, setup: bt.Setup, board: chess.Board, rng: random.Random) -> chess.Move:
        """The reply alone."""
        if setup.is_puzzle:
            return self._engine.best(board).moves[0]
        if others := self._others_move(board):
            return others
        if setup.strength is None:
            return choose_move(self._engine, self.habits, board, level_of(setup.level or FIRST_LEVEL), rng)
        return adapted_move(self._engine, self.habits, board, setup, rng)

    def resigns(self, setup: bt.Setup, board: chess.Board) -> bool:
        """Whether to give up instead. Only the automatic level does."""
        if setup.strength is None or (self._other and not self.warning):
            return False
        return gives_up(self._engine, board, setup)

    def _others_move(self, board: chess.Board) -> chess.Move | None:
        if self._other and not self.warning:
            try:
                return self._other.move(board)
            except bt.BuddyError as error:
                self.warning = f"{error}. The buddy's own level plays instead"
                self._other.process.close()
        return None

    def abort(self) -> None:
        """End the other engine's search at once."""
        if self._other:
            self._other.process.abort()

    def close(self) -> None:
        """Stop the other engine."""
        if self._other:
            self._other.process.close()
