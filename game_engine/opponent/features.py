"""What a beginner notices about each legal move, as numbers."""

import math
from collections.abc import Mapping

import chess
import numpy as np
from numpy.typing import NDArray

from game_engine.engine import winning_chances
from game_engine.material import VALUES, lead, value_at

FEATURES = 92
_RANK, _FILE = chess.square_rank, chess.square_file


def _danger(board: chess.Board, square: chess.Square, owner: chess.Color) -> int:
    """Roughly what a piece stands to lose where it is."""
    attackers = board.attackers_mask(not owner, square)
    if not attackers:
        return 0
    worth = value_at(board, square)
    if not board.attackers_mask(owner, square):
        return worth
    return max(0, worth - min(value_at(board, s) for s in chess.scan_forward(attackers)))


def _dangers(board: chess.Board, owner: chess.Color) -> dict[chess.Square, int]:
    pieces = chess.scan_forward(board.occupied_co[owner] & ~board.kings)
    return {square: danger for square in pieces if (danger := _danger(board, square, owner))}


def _centre(square: chess.Square) -> float:
    return 1 - (abs(_FILE(square) - 3.5) + abs(_RANK(square) - 3.5)) / 7


def _size(pawns: float) -> float:
    return math.log1p(pawns) / 2


def move_features(board: chess.Board, scores: Mapping[chess.Move, int]) -> NDArray[np.float32]:
    """A row for each move, given its score at depth 1. It needs no history, so a FEN is enough."""
    board, us = board.copy(stack=False), board.turn
    best, flip = max(scores.values()), 0 if us else 56
    ours, theirs = _dangers(board, us), _dangers(board, not us)
    king, our_king = board.king(not us) or 0, board.king(us) or 0
    ranked = sorted(scores.values(), reverse=True)
    context = [
        board.occupied.bit_count() / 32,
        math.exp(-board.fullmove_number / 3),
        math.exp(-board.fullmove_number / 10),
        math.tanh(lead(board, us) / 6),
        winning_chances(best),
        board.is_check(),
        _size(max(ours.values(), default=0)),
        _size(max(theirs.values(), default=0)),
    ]
    rows = np.zeros((len(scores), FEATURES), np.float32)
    for row, (move, cp) in zip(rows, scores.items(), strict=True):
        origin, to = move.from_square, move.to_square
        piece, victim = board.piece_type_at(origin) or 0, board.piece_type_at(to) or 0
        forward = _RANK(to ^ flip) - _RANK(origin ^ flip)
        before = [
            board.is_castling(move),
            board.is_en_passant(move),
            _size(ours.get(origin, 0)),
            _size(theirs.get(to, 0)),
            bool(victim) and VALUES[victim] == VALUES[piece],
            board.is_attacked_by(not us, origin),
            bool(victim) and bool(board.attacks_mask(to) & board.occupied_co[us] & ~board.pawns),
            board.attacks_mask(origin).bit_count() / 14,
        ]
        board.push(move)
        reach, now_ours = board.attacks_mask(to), _dangers(board, us)
        hit = reach & board.occupied_co[not us]
        threats = [_danger(board, s, not us) for s in chess.scan_forward(hit & ~board.kings)]
        attackers, check = board.attackers_mask(not us, to), board.is_check()
        after = [
            check,
            check and board.is_checkmate(),
            _size(now_ours.pop(to, 0)),
            _size(max(now_ours.values(), default=0)),
            _size(max((d for s, d in now_ours.items() if s not in ours), default=0)),
            any(s != origin and s not in now_ours for s in ours),
            _size(max(threats, default=0)),
            sum(map(bool, threats)) + check > 1,
            hit.bit_count() / 3,
            bool(hit & board.queens),
            bool(hit & ~board.pawns),
            bool(attackers),
            bool(attackers & board.pawns),
            max((chess.square_distance(s, to) for s in chess.scan_forward(attackers)), default=0) / 4,
            board.is_attacked_by(us, to),
            reach.bit_count() / 14,
            (reach & chess.BB_KING_ATTACKS[king]).bit_count() / 3,
            any(reach & chess.BB_SQUARES[s] for s in ours if s != origin),
            not chess.BB_FILES[_FILE(to)] & board.pawns & board.occupied_co[us],
        ]
        board.pop()
        geometry = [
            forward / 3,
            forward < 0,
            chess.square_distance(origin, to) / 4,
            _centre(origin),
            _centre(to),
            _RANK(origin ^ flip) == 0,
            _RANK(origin ^ flip) / 7,
            chess.square_distance(to, king) / 7,
            (chess.square_distance(origin, king) - chess.square_distance(to, king)) / 3,
            chess.square_distance(origin, our_king) / 7,
            move.promotion == chess.QUEEN,
            move.promotion not in (None, chess.QUEEN),
        ]
        glance = [
            winning_chances(best) - winning_chances(cp),
            _size(min(best - cp, 1500) / 100),
            math.exp((cp - best) / 40),
            math.exp((cp - best) / 150),
            cp == best,
            1 / (1 + ranked.index(cp)),
            winning_chances(cp),
            cp < -5000,
            cp > 5000,
        ]
        row[36:] = [*context, *before, *after, *geometry, *glance]
        row[[piece - 1, 6 + victim, 12 + _FILE(to), 20 + _RANK(to ^ flip), 28 + _FILE(origin)]] = 1
    return rows
