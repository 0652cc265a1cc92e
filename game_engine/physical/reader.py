"""From snapshots of a board, and their times, to the moves played on it."""

from dataclasses import dataclass

import chess

from game_engine.physical import gestures
from game_engine.physical.gestures import Script
from game_engine.physical.placement import START, Mismatch, Placement

_OPEN_PLIES = 2  # if the board is never still, a move is reported once this many follow it


@dataclass(frozen=True, kw_only=True)
class Timing:
    """Seconds for which the board must be still before each of these is reported."""

    settle: float = 0.5  # a move or take-back that can go no further
    slide: float = 0.75  # a move whose piece may be sliding on
    castle: float = 2.5  # a move that may be the first half of a gesture with two pieces
    notice: float = 1.5  # wrong squares
    lifted: float = 10.0  # wrong squares that may be a move under way


@dataclass(frozen=True)
class Played:
    """A move was made."""

    move: chess.Move


@dataclass(frozen=True)
class TakenBack:
    """The latest move was undone."""

    move: chess.Move


Event = Played | TakenBack | Mismatch


class Reader:
    """Follows one game on a board. It reads no clock: call `tick` when `deadline` has come.

    Each snapshot moves a tentative line of play forwards or back, so nothing is lost between quick moves.
    A move is reported only after the board has been still, so a piece that slides across a square does not
    count as moving there.
    """

    def __init__(
        self, board: chess.Board, timing: Timing | None = None, script: Script | None = None
    ) -> None:
        self.line = board.copy()  # the best reading so far
        self.told = list(board.move_stack)  # the moves reported so far
        self.seen: Placement | None = None  # the latest snapshot, turned if the board is reversed
        self.is_reversed = False
        self.is_set_up = False  # no move is read until the board has shown the position once
        self.is_settled = False  # whether `told` is up to date with the latest snapshot
        self.goal: chess.Board | None = None  # a position to recognise however it was reached
        self._timing = timing or Timing()
        self._script: Script = script or (lambda board: None)
        self._plays_both_sides = script is None
        self._since = 0.0
        self._held = 0.0  # the longest that the line's last move has stood
        self._is_lost = self._is_ended = self._is_checked = False
        self._mismatch: Mismatch | None = None

    @property
    def deadline(self) -> float | None:
        """When `tick` next has something to do."""
        if self.seen is None or self._is_lost or self._is_checked:
            return None
        if self.is_settled:
            return self._since + (self._timing.lifted if self._is_under_way() else self._timing.notice)
        return self._since + (self._wait() if self._matches() else self._timing.notice)

    @property
    def is_quiet(self) -> bool:
        """Whether the board has stood long enough for wrong squares to be named."""
        return self._is_checked

    def see(self, snapshot: Placement, t: float) -> list[Event]:
        """Take what the sensors show. A repeated snapshot does not restart the wait."""
        seen = snapshot.turned() if self.is_reversed else snapshot
        if seen == self.seen and not self._is_lost:
            return []
        if self._matches() and not self._is_lost:
            self._held = max(self._held, t - self._since)
        self.seen, self._since = self._right_way_round(seen), t
        self._is_lost = self.is_settled = self._is_checked = False
        return self.reconsider()

    def reconsider(self) -> list[Event]:
        """Read the latest snapshot again, as is needed when the script or the goal has changed."""
        before, held = list(self.line.move_stack), self._held
        if self.seen is not None:
            self._follow(self.seen)
        moves = self.line.move_stack
        if moves == before:
            return []
        self._held, self.is_settled, self._is_checked = 0.0, False, False
        is_undone = moves == before[:-1] and self._matches()
        if is_undone and held >= self._timing.settle and moves[: len(self.told)] == self.told:
            return self._tell(before)  # it stood as long as a move does, and was then taken back
        return self._tell(moves[:-_OPEN_PLIES]) if len(moves) - self._common(moves) > _OPEN_PLIES else []

    def lose(self) -> list[Event]:
        """The link is lost. The wait stops, since a piece may still be moving unseen."""
        self._is_lost, self.is_settled, self._is_checked = True, False, False
        moves = self.line.move_stack
        if self._common(moves) < len(self.told) or moves == self.told:
            return []
        return self._tell(moves if self._matches() and self._wait() <= self._timing.settle else moves[:-1])

    def tick(self, t: float) -> list[Event]:
        """Let time pass."""
        events: list[Event] = []
        while (due := self.deadline) is not None and due <= t:
            events += self._check() if self.is_settled else self._settle()
        return events

    def wanted(self) -> Placement:
        """What the board should show: the reported position, or the result of a nearly finished move."""
        board = self._told_board()
        if self.seen is not None and self.is_set_up and not self._is_ended:
            for move in gestures.half_made(board, self.seen, self._script):
                if gestures.has_arrived(board, move, self.seen):
                    return gestures.after(board, move)
        return Placement.of(board)

    def _matches(self) -> bool:
        return self.seen == Placement.of(self.line)

    def _right_way_round(self, seen: Placement) -> Placement:
        """Turn the board round if that fits the game far better, or shows the usual starting position."""
        expected = Placement.of(self.line)
        errors = chess.popcount(seen.differs(expected))
        if errors < 4:  # a turned board is wrong on both kings' old and new squares at least
            return seen
        turned = seen.turned()
        if 2 * chess.popcount(turned.differs(expected)) < errors or turned == START:
            self.is_reversed = not self.is_reversed
            return turned
        return seen

    def _follow(self, seen: Placement) -> None:
        if self.goal is not None and seen == Placement.of(self.goal):
            self.line = self.goal.copy()
        if self._matches():
            self.is_set_up, self._is_ended = True, False
        elif seen.kings_in_centre():
            if not self._is_ended and self._is_untold() and self._is_king_to_centre(self.line.peek()):
                self.line.pop()
            self._is_ended = True
        elif self.is_set_up and not self._is_ended:
            put_down = seen.differs(Placement.of(self.line)) & seen.occupied
            # In this order: two knights that go home together are a take-back, not a pair of moves.
            readings = (self._go_on, self._go_back, self._amend, self._go_on_by_two)
            if put_down:
                any(reading(seen) for reading in readings)

    def _go_on(self, seen: Placement) -> bool:
        move = gestures.one_move(self.line, seen, self._script)
        if move:
            self.line.push(move)
        return move is not None

    def _amend(self, seen: Placement) -> bool:
        """Try another move in place of the last one."""
        if not self.line.move_stack:
            return False
        last = self.line.pop()
        if self._go_on(seen):
            return True
        self.line.push(last)
        return False

    def _go_on_by_two(self, seen: Placement) -> bool:
        """Try two moves that were never seen apart, also in place of an unreported last move."""
        pair = gestures.two_moves(self.line, seen, self._script)
        moves: tuple[chess.Move, ...] = pair or ()
        if pair is None and self._is_untold():
            last = self.line.pop()
            pair = gestures.two_moves(self.line, seen, self._script)
            moves = pair or (last,)
        for move in moves:
            self.line.push(move)
        return pair is not None

    def _go_back(self, seen: Placement, plies: int = 2) -> bool:
        undone: list[chess.Move] = []
        while self.line.move_stack and len(undone) < plies:
            undone.append(self.line.pop())
            if Placement.of(self.line) == seen:
                return True
        for move in reversed(undone):
            self.line.push(move)
        return False

    def _is_untold(self) -> bool:
        """Whether the line's last move has not been reported yet."""
        return len(self.line.move_stack) > self._common(self.line.move_stack)

    def _is_king_to_centre(self, move: chess.Move) -> bool:
        return bool(self.line.kings & chess.BB_CENTER & chess.BB_SQUARES[move.to_square])

    def _wait(self) -> float:
        """How long the board must show the line's position before that is believed."""
        if not self._is_untold():
            return self._timing.settle
        if self._plays_both_sides and self._is_king_to_centre(self.line.peek()):
            return self._timing.castle  # the other king may follow, as the sign of a result
        move = self.line.pop()
        try:
            if self._script(self.line) is not None:
                return self._timing.settle
            if gestures.castling_begun_by(self.line, move):
                return self._timing.castle
            amends = self._common(self.line.move_stack) < len(self.told)  # perhaps on its way back
            return (
                self._timing.slide if amends or gestures.slides_on(self.line, move) else self._timing.settle
            )
        finally:
            self.line.push(move)

    def _stands(self, seen: Placement) -> bool:
        """Whether the line's last move is complete, even though other squares are wrong."""
        result = Placement.of(self.line)
        move = self.line.pop()
        touched = result.differs(Placement.of(self.line))
        longer = gestures.slides_on(self.line, move)
        awaited = sum({chess.BB_SQUARES[other.to_square] for other in longer})
        if castling := gestures.castling_begun_by(self.line, move):
            awaited |= chess.BB_SQUARES[castling.from_square]
        if self.line.is_castling(next(iter(longer), move)):
            awaited |= self.line.castling_rights
        self.line.push(move)
        if self._plays_both_sides and self._is_king_to_centre(move):
            awaited |= self.line.kings
        return not seen.differs(result) & (touched | awaited)

    def _settle(self) -> list[Event]:
        assert self.seen is not None
        self.is_settled = True
        if not self._matches() and self.is_set_up and self._go_back(self.seen, len(self.line.move_stack)):
            self._is_ended = False
        moves = self.line.move_stack
        if self._matches():
            self._is_checked, self._mismatch = True, None
        elif self._is_untold() and not self._stands(self.seen):
            moves = moves[:-1]
        return self._tell(moves)

    def _check(self) -> list[Event]:
        assert self.seen is not None
        self._is_checked = True
        previous, self._mismatch = self._mismatch, self.seen.mismatch(self.wanted())
        return [self._mismatch] if self._mismatch and self._mismatch != previous else []

    def _is_under_way(self) -> bool:
        """Whether a move, or the undoing of the last one, may be half made."""
        assert self.seen is not None
        if not self.is_set_up:
            return False
        board = self._told_board()
        for base in (board, self.line) if self._is_untold() else (board,):
            if any(gestures.half_made(base, self.seen, self._script)):
                return True
        if not board.move_stack:
            return False
        last = board.pop()
        return gestures.is_half_made(board, last, self.seen)

    def _told_board(self) -> chess.Board:
        board = self.line.copy()
        for _ in board.move_stack[self._common(board.move_stack) :]:
            board.pop()
        for move in self.told[len(board.move_stack) :]:
            board.push(move)
        return board

    def _common(self, moves: list[chess.Move]) -> int:
        """How many moves, from the start, are the same as those reported."""
        count = min(len(moves), len(self.told))
        while moves[:count] != self.told[:count]:
            count -= 1
        return count

    def _tell(self, moves: list[chess.Move]) -> list[Event]:
        common = self._common(moves)
        events: list[Event] = [TakenBack(move) for move in reversed(self.told[common:])]
        events += [Played(move) for move in moves[common:]]
        if events:
            self.told, self._mismatch = list(moves), None
        return events
