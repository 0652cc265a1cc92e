"""Themes that a position might hold, by geometry alone. It is a filter, far cheaper than any search."""

import chess

from game_engine.material import VALUES, value_at

_SLIDERS = (chess.BISHOP, chess.ROOK, chess.QUEEN)


def may_hold(board: chess.Board) -> set[str]:
    """The forks, pins, skewers, discovered attacks and promotions that the side to move could try."""
    us, themes = board.turn, set[str]()
    theirs = board.occupied_co[not us] & ~board.pawns
    loose = chess.SquareSet(s for s in chess.scan_forward(theirs) if not board.is_attacked_by(not us, s)).mask
    unveilers = _unveilers(board, theirs & (loose | board.kings | board.queens | board.rooks))
    if board.pawns & board.occupied_co[us] & (chess.BB_RANK_7 if us else chess.BB_RANK_2):
        themes.add("promotion")
    for move in board.generate_pseudo_legal_moves(~board.kings):
        piece = board.piece_type_at(move.from_square) or chess.PAWN
        occupied = board.occupied & ~chess.BB_SQUARES[move.from_square]
        attacks = _attacks(piece, us, move.to_square, occupied)
        hit = list(chess.scan_forward(attacks & theirs))
        targets = [s for s in hit if value_at(board, s) > VALUES[piece] or chess.BB_SQUARES[s] & loose]
        if targets and chess.BB_SQUARES[move.from_square] & unveilers:
            themes.add("discoveredAttack")
        if not hit or not _safe(board, move, piece):
            continue
        if len(targets) > 1:
            themes.add("fork")
        for front in hit:
            if board.is_pinned(not us, front):
                themes.add("pin")
            through = _attacks(piece, us, move.to_square, occupied & ~chess.BB_SQUARES[front]) & ~attacks
            for back in chess.scan_forward(through & theirs) if front in targets else ():
                if value_at(board, back) > value_at(board, front):
                    themes.add("pin")
                elif value_at(board, back) > VALUES[piece] or chess.BB_SQUARES[back] & loose:
                    themes.add("skewer")
    return themes


def may_mate(board: chess.Board) -> bool:
    """Whether the side to move has a check with at most one answer."""
    for move in board.legal_moves:
        board.push(move)
        forcing = board.is_check() and board.legal_moves.count() <= 1
        board.pop()
        if forcing:
            return True
    return False


def _attacks(piece: chess.PieceType, colour: chess.Color, square: chess.Square, occupied: int) -> int:
    if piece == chess.PAWN:
        return chess.BB_PAWN_ATTACKS[colour][square]
    attacks = chess.BB_KNIGHT_ATTACKS[square] if piece == chess.KNIGHT else 0
    if piece in (chess.BISHOP, chess.QUEEN):
        attacks |= chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]
    if piece in (chess.ROOK, chess.QUEEN):
        attacks |= chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
        attacks |= chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]
    return attacks


def _safe(board: chess.Board, move: chess.Move, piece: chess.PieceType) -> bool:
    """Whether the piece cannot simply be taken where it lands."""
    takers = [value_at(board, square) for square in board.attackers(not board.turn, move.to_square)]
    guards = board.attackers_mask(board.turn, move.to_square) & ~chess.BB_SQUARES[move.from_square]
    return not takers or (bool(guards) and min(takers) > VALUES[piece])


def _unveilers(board: chess.Board, targets: int) -> int:
    """The mover's pieces that stand alone between one of its bishops, rooks or queens and a target."""
    found, ours = 0, board.occupied_co[board.turn]
    for piece in _SLIDERS:
        for square in board.pieces(piece, board.turn):
            for target in chess.scan_forward(_attacks(piece, board.turn, square, 0) & targets):
                between = chess.between(square, target) & board.occupied
                found |= between & ours if between.bit_count() == 1 else 0
    return found
