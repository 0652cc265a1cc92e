"""Helps a child put a physical board right, without nagging."""

import chess

import buddy_types as bt
from behaviour.speech.phrases import Phrasebook

_AT_ONCE = 3  # the most squares named in one remark
_MANY = 20  # wrong squares, from which the usual starting position is asked for as a whole
_SETTLE_SECONDS = 1.0  # for a hand that is still moving pieces
_GAP_SECONDS = 4.0  # between two remarks
_REMIND_SECONDS = 20.0

Wrong = list[tuple[str, str]]  # a square, and the FEN letter of what belongs there or ""


class BoardGuide:
    """Names a few wrong squares, waits until they are right, and reminds at most once."""

    def __init__(self, book: Phrasebook, moves_are_announced: bool) -> None:
        self._book, self._announced = book, moves_are_announced
        self._notice = bt.BoardNotice(kind="ok")
        self._named: tuple[str, Wrong] | None = None  # the latest remark's kind and squares
        self._reminded = False
        self._in_use = False
        self._explained = (-1, "")  # the turn and kind of the last offer explained
        self._heard_at = self._spoke_at = float("-inf")

    @property
    def deadline(self) -> float | None:
        """When there is next something to say."""
        kind = self._notice.kind
        if kind == "ok":
            return self._heard_at if self._named else None
        if self._is_already_asked():
            return None if self._reminded else max(self._spoke_at, self._heard_at) + _REMIND_SECONDS
        if kind == "robot_move":
            return self._heard_at + (_REMIND_SECONDS if self._announced else 0.0)
        return max(self._heard_at + _SETTLE_SECONDS, self._spoke_at + _GAP_SECONDS)

    def hear(self, notice: bt.BoardNotice) -> None:
        """Take the board's latest state."""
        old, self._in_use = self._notice, True
        if (notice.kind, notice.squares, notice.wanted) != (old.kind, old.squares, old.wanted):
            self._notice, self._heard_at = notice, notice.t

    def explain_offer(self, position: bt.Position) -> bt.Speech | None:
        """How to answer an offer with the pieces, once, and only if there is a board."""
        if not self._in_use or not position.offer or self._explained == (position.turn, position.offer):
            return None
        self._explained = position.turn, position.offer
        return bt.Speech(
            turn=position.turn, kind="board", text=self._book.say(f"board.offer.{position.offer}")
        )

    def speak(self, now: float, position: bt.Position, last_move: str) -> bt.Speech | None:
        """The remark that is due. `last_move` is the buddy's move in words, in case it is not yet made."""
        kind, wrong, named = self._notice.kind, self._wrong(), self._named
        if kind == "ok":
            self._named = None
            if named is None or named[0] == "robot_move":
                return None
            return bt.Speech(turn=position.turn, kind="board", text=self._book.say("board.ok"))
        self._reminded = self._is_already_asked() or (kind == "robot_move" and self._announced)
        going_on = named is not None and named[0] == kind
        if kind == "robot_move":
            text = f"{last_move} {self._book.say('board.robot_move')}".strip()
        elif kind == "setup" and len(wrong) >= _MANY and position.fen == bt.START_FEN:
            text, wrong = self._book.say("board.start"), []
        else:
            wrong = wrong[:_AT_ONCE]
            opening = self._book.say("board.next" if going_on and not self._reminded else f"board.{kind}")
            text = " ".join([opening, *self._directions(wrong)])
        self._named, self._spoke_at = (kind, wrong), now
        return bt.Speech(turn=position.turn, kind="board", text=text, squares=tuple(s for s, _ in wrong))

    def _wrong(self) -> Wrong:
        """Kings first and pawns last, as people set up a board; then the squares to clear."""
        pairs = zip(self._notice.squares, self._notice.wanted, strict=False)
        known = [(square, piece) for square, piece in pairs if piece.lower() in ("", *"kqrbnp")]
        return sorted(known, key=lambda pair: ([*"kqrbnp", ""].index(pair[1].lower()), pair[1], pair[0]))

    def _is_already_asked(self) -> bool:
        """Whether the child is still working on what was last asked."""
        if self._named is None or self._named[0] != self._notice.kind:
            return False
        asked, wrong = self._named[1], self._wrong()
        if not asked:  # no squares were named: name them once only a few are wrong
            return not 0 < len(wrong) <= _AT_ONCE
        return not wrong or any(pair in wrong for pair in asked)

    def _directions(self, wrong: Wrong) -> list[str]:
        book = self._book
        places = [book.say("board.place", piece=self._piece(piece), square=s) for s, piece in wrong if piece]
        clear = [square for square, piece in wrong if not piece]
        directions = [book.sentence("board.put", places=book.listing(places))] if places else []
        return (
            [*directions, book.sentence("board.clear", squares=book.listing(clear))] if clear else directions
        )

    def _piece(self, letter: str) -> str:
        piece = chess.Piece.from_symbol(letter)
        return self._book.say(f"{chess.COLOR_NAMES[piece.color]}.{chess.piece_name(piece.piece_type)}")
