"""Infers from a placement which moves have been made, or are half made."""

from collections.abc import Callable, Iterator

import chess

from game_engine.physical.placement import Placement

# The one move that may be played in a position; the null move if none may; None if any legal one may.
Script = Callable[[chess.Board], chess.Move | None]


def after(board: chess.Board, move: chess.Move) -> Placement:
    """The placement that a move leads to."""
    board.push(move)
    placement = Placement.of(board)
    board.pop()
    return placement


def open_moves(board: chess.Board, script: Script, within: int = chess.BB_ALL) -> list[chess.Move]:
    """The moves that may be played, at least those that start and end on the given squares."""
    forced = script(board)
    if forced is None:
        return list(board.generate_legal_moves(within, within))
    return [forced] if forced else []


def one_move(board: chess.Board, seen: Placement, script: Script) -> chess.Move | None:
    """The move that leads to what is seen."""
    changed = seen.differs(Placement.of(board))
    if not changed & seen.occupied or chess.popcount(changed) > 4:
        return None
    return next((move for move in open_moves(board, script, changed) if after(board, move) == seen), None)


def two_moves(board: chess.Board, seen: Placement, script: Script) -> tuple[chess.Move, chess.Move] | None:
    """A move and its answer that lead to what is seen, if the pieces prove that pair and no other."""
    changed = seen.differs(Placement.of(board))
    answering = seen.occupied & ~seen.white if board.turn else seen.white
    if not changed & answering or chess.popcount(changed) > 8:
        return None
    pairs, forced = [], script(board) is not None
    for first in open_moves(board, script, changed):
        proven = forced or board.is_capture(first)
        board.push(first)
        second = one_move(board, seen, script)
        # A piece that is simply gone may have fallen off, rather than have moved to where it was taken.
        if second and (proven or seen.letter(first.to_square) == Placement.of(board).letter(first.to_square)):
            pairs.append((first, second))
        board.pop()
    return pairs[0] if len(pairs) == 1 else None


def is_half_made(board: chess.Board, move: chess.Move, seen: Placement) -> bool:
    """Whether what is seen lies between a position and a move's result, with pieces in the hand."""
    before, result = Placement.of(board), after(board, move)
    strange = seen.differs(before) & seen.differs(result)
    if strange & ~before.differs(result):
        return False
    if move.promotion and seen.letter(move.to_square) == before.letter(move.from_square):
        strange &= ~chess.BB_SQUARES[move.to_square]  # the pawn waits to be swapped
    return not strange & seen.occupied


def half_made(board: chess.Board, seen: Placement, script: Script) -> Iterator[chess.Move]:
    """The moves that may be under way. Among promotions, the queen's comes first."""
    if chess.popcount(seen.differs(Placement.of(board))) <= 4:
        yield from (move for move in open_moves(board, script) if is_half_made(board, move, seen))


def has_arrived(board: chess.Board, move: chess.Move, seen: Placement) -> bool:
    """Whether the moving piece has left its square and stands on the new one."""
    mover = Placement.of(board).letter(move.from_square)
    standing = (mover, after(board, move).letter(move.to_square))
    return seen.letter(move.to_square) in standing and seen.letter(move.from_square) != mover


def castling_begun_by(board: chess.Board, move: chess.Move) -> chess.Move | None:
    """The castling move, if any, in which the rook makes this move."""
    for castling in board.generate_castling_moves(to_mask=chess.BB_SQUARES[move.from_square]):
        if move.to_square == (castling.from_square + castling.to_square) // 2:
            return castling
    return None


def slides_on(board: chess.Board, move: chess.Move) -> list[chess.Move]:
    """The longer moves of the same piece that cross this move's square."""
    crossed = chess.BB_SQUARES[move.to_square]
    others = board.generate_legal_moves(chess.BB_SQUARES[move.from_square])
    return [other for other in others if chess.between(other.from_square, other.to_square) & crossed]


def is_one_piece_moved(before: Placement, seen: Placement, colour: chess.Color) -> bool:
    """Whether one piece of that colour went to another square, and nothing else happened."""
    squares = list(chess.scan_forward(seen.differs(before)))
    return len(squares) == 2 and any(
        not seen.letter(origin)
        and seen.letter(target) == before.letter(origin)
        and before.letter(origin).isupper() == colour
        for origin, target in (squares, squares[::-1])
    )
