"""Naming the tactic in a line. A pattern counts only if the line goes on to use it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import chess

from game_engine.material import played, value_at

Moves = Sequence[chess.Move]


@dataclass(frozen=True)
class Tactic:
    """A motif that the first move of a line sets up."""

    motif: str  # a Lichess theme
    targets: tuple[chess.Square, ...]  # after that move; first the one that is won


def _captures(board: chess.Board, line: Moves) -> list[chess.Move]:
    """The attacker's next captures of pieces that have stood still since the line's first move."""
    board, moved, captures = played(board, line[:1]), set[chess.Square](), []
    for i, move in enumerate(line[1:5]):
        if i % 2 and board.piece_at(move.to_square) and move.to_square not in moved:
            captures.append(move)
        moved.add(move.to_square)
        board.push(move)
    return captures


def _behind(board: chess.Board, attacker: chess.Square, front: chess.Square) -> chess.Square | None:
    """The piece of the same side that the front piece shields from a bishop, rook or queen."""
    bare = board.copy(stack=False)
    bare.remove_piece_at(front)
    uncovered = bare.attacks_mask(attacker) & ~board.attacks_mask(attacker)
    fellows = uncovered & board.occupied_co[bool(board.color_at(front))]
    return chess.lsb(fellows) if fellows else None


def _attacked(board: chess.Board, attacker: chess.Square) -> list[chess.Square]:
    """The other side's pieces that a piece attacks."""
    return list(board.attacks(attacker) & board.occupied_co[not board.color_at(attacker)])


def fork_targets(board: chess.Board, move: chess.Move) -> list[chess.Square]:
    """The pieces that a move attacks and could take at a profit: more valuable or undefended ones."""
    after = played(board, [move])
    return [
        square
        for square in _attacked(after, move.to_square)
        if value_at(after, square) > value_at(after, move.to_square)
        or (value_at(after, square) > 1 and not after.is_attacked_by(after.turn, square))
    ]


def _fork(board: chess.Board, line: Moves) -> Tactic | None:
    after, forker, targets = played(board, line[:1]), line[0].to_square, fork_targets(board, line[0])
    for capture in _captures(board, line):
        if capture.from_square == forker and capture.to_square in _attacked(after, forker):
            others = sorted(set(targets) - {capture.to_square}, key=lambda s: (-value_at(after, s), s))
            if others and value_at(after, capture.to_square) > 1 and line[1].to_square != forker:
                return Tactic("fork", (capture.to_square, others[0]))
    return None


def _skewer(board: chess.Board, line: Moves) -> Tactic | None:
    if len(line) < 3:
        return None
    after, attacker, front = played(board, line[:1]), line[0].to_square, line[1].from_square
    if line[2].from_square != attacker or front not in _attacked(after, attacker):
        return None
    back = _behind(after, attacker, front)
    if back == line[2].to_square and value_at(after, front) > value_at(after, back):
        return Tactic("skewer", (back, front))
    return None


def _pin(board: chess.Board, line: Moves) -> Tactic | None:
    """The move pins a piece, or attacks a pinned one, and that piece is won."""
    after = played(board, line[:1])
    hit = _attacked(after, line[0].to_square)
    won = {capture.to_square for capture in _captures(board, line)}
    for pinner in chess.scan_forward(after.occupied_co[board.turn]):
        for front in set(_attacked(after, pinner)) & set(hit):
            back = _behind(after, pinner, front) if value_at(after, pinner) > 1 else None
            if back is None or value_at(after, back) <= max(value_at(after, front), value_at(after, pinner)):
                continue
            # A pinned piece may also be given up for the one that pins it.
            given_up = len(line) > 2 and line[1] == chess.Move(front, pinner) and line[2].to_square == pinner
            if front in won or (given_up and value_at(after, front) > value_at(after, pinner)):
                return Tactic("pin", (front, back))
    return None


def _discovered_attack(board: chess.Board, line: Moves) -> Tactic | None:
    after, move = played(board, line[:1]), line[0]
    if board.is_castling(move):
        return None
    uncovered_check = after.checkers_mask() & ~chess.BB_SQUARES[move.to_square]
    for capture in _captures(board, line):
        if uncovered_check and capture.from_square == move.to_square:
            return Tactic("discoveredAttack", (capture.to_square,))
        opened = chess.between(capture.from_square, capture.to_square) & chess.BB_SQUARES[move.from_square]
        if (
            opened
            and capture.from_square != move.to_square
            and after.color_at(capture.from_square) == board.turn
            and capture.to_square in after.attacks(capture.from_square)
        ):
            return Tactic("discoveredAttack", (capture.to_square,))
    return None


_FINDERS: tuple[Callable[[chess.Board, Moves], Tactic | None], ...] = (
    _skewer,
    _fork,
    _discovered_attack,
    _pin,
)


def find_tactic(board: chess.Board, line: Moves) -> Tactic | None:
    """The fork, pin, skewer or discovered attack that starts a line."""
    return next(filter(None, (finder(board, line) for finder in _FINDERS)), None) if line else None


def takes_free_piece(board: chess.Board, move: chess.Move) -> bool:
    """Whether a move takes more than a pawn, and nothing defends it."""
    after = played(board, [move])
    return value_at(board, move.to_square) > 1 and not after.is_attacked_by(after.turn, move.to_square)


def exploits_pin(board: chess.Board, move: chess.Move) -> bool:
    """Whether a move goes to a square whose only defenders are pinned to their king."""
    after = played(board, [move])
    defenders = after.attackers(after.turn, move.to_square) & ~after.kings
    return bool(defenders) and all(move.to_square not in after.pin(after.turn, s) for s in defenders)
