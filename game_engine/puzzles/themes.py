"""What a solution shows, by the rules alone, in Lichess's theme names."""

from collections.abc import Sequence

import chess

from game_engine.coach.tactics import find_tactic, takes_free_piece
from game_engine.material import best_capture, lead, played

Moves = Sequence[chess.Move]

# What a child can be asked to practise. Other themes, such as `endgame` or `short`, only describe a puzzle.
MAIN_THEMES = (
    *(f"mateIn{moves}" for moves in range(1, 6)),
    *("hangingPiece", "fork", "pin", "skewer", "discoveredAttack", "promotion", "stalemate"),
)


def own_part(line: Moves) -> Moves:
    """A solution up to the solver's last move."""
    return line if len(line) % 2 else line[:-1]


def mate_in(board: chess.Board, line: Moves) -> int:
    """How many moves the solver needs for the mate that ends a line; 0 if it ends otherwise."""
    return (len(line) + 1) // 2 if len(line) % 2 and played(board, line).is_checkmate() else 0


def gain(board: chess.Board, line: Moves) -> int:
    """The pawns' worth that the solver has won by her last move, less what can be taken back at once."""
    after = played(board, own_part(line))
    return lead(after, board.turn) - lead(board, board.turn) - best_capture(after)


def themes_of(board: chess.Board, line: Moves) -> tuple[str, ...]:
    """The themes of a solution, the main one first. There may be none."""
    if moves := mate_in(board, line):
        return f"mateIn{min(moves, 5)}", *_mate_patterns(played(board, line))  # mateIn5 is 5 or more
    if not line or gain(board, line) < 2:
        return ()
    if len(line) < 3 and takes_free_piece(board, line[0]):
        return ("hangingPiece",)
    tactic = find_tactic(board, line)
    promotes = any(move.promotion for move in line[::2])
    return (*([tactic.motif] if tactic else []), *(["promotion"] if promotes else []))


def _mate_patterns(mated: chess.Board) -> tuple[str, ...]:
    king, own = chess.lsb(mated.kings & mated.occupied_co[mated.turn]), mated.occupied_co[mated.turn]
    home = chess.BB_RANK_1 if mated.turn else chess.BB_RANK_8
    free = chess.BB_KING_ATTACKS[king] & ~own
    if mated.checkers_mask() & mated.knights and not free:
        return ("smotheredMate",)
    if chess.BB_SQUARES[king] & home and mated.checkers_mask() & home and not free & ~home:
        return ("backRankMate",)
    return ()
