"""The automatic level within a game: keep it close, then let it end.

All of it follows from the moves on the board, so a restarted engine goes on the same.
"""

import random
from dataclasses import dataclass

import chess

from buddy_types import START_FEN, Setup
from game_engine.engine import Engine
from game_engine.levels import FIRST_LEVEL, RUNGS, rung_of
from game_engine.material import VALUES, best_capture, exchange, lead, played, taken
from game_engine.opponent.finishing import finishing_move
from game_engine.opponent.habits import Habits
from game_engine.opponent.player import choose_move, level_at

PAWNS_A_RUNG = 3  # of the buddy's lead, for each rung that it eases off
MOST_EASING, MOST_EFFORT = 3, 1  # rungs
TIRES_FROM, MOVES_A_RUNG = 24, 3
FINISH_FROM, RESIGN_FROM = 15, 30  # moves; under level 1 she has longer to come back
# Each of these counts the moves for which one side has had a decisive lead.
FINISH_AFTER = 4
YIELD_AFTER, YIELD_IN_PRACTICE_AFTER, YIELD_OVER = 3, 10, 5
RESIGN_AFTER, RESIGN_AT_LEAST_AFTER, WAIT_FOR_MATE = 14, 7, 8
HOPELESS, HOPELESS_ALONE = -0.8, -0.5  # winning chances; a short search underrates a rook against a bare king
KEPT_AT_THE_TOP = 0.7  # winning chances after a gift
NEAR_MATE, STALLED_AFTER = 3, 3  # moves


@dataclass(frozen=True)
class Course:
    """How a game has gone for the side to move."""

    moves: int  # that it has made
    lead: int  # in pawns
    winning: int  # for how many moves its lead has been decisive
    losing: int
    losing_more: bool  # it has fallen further behind in the last few moves


def _material(board: chess.Board, side: chess.Color) -> int:
    return sum(VALUES[kind] * len(board.pieces(kind, side)) for kind in chess.PIECE_TYPES[:-1])


def _decisive(board: chess.Board, moves: int) -> int:
    """1 if the side to move has a decisive lead, -1 if the other has, or 0. Later on, less is enough."""
    ahead = lead(board, board.turn)
    left = _material(board, board.turn if ahead < 0 else not board.turn)
    if abs(ahead) < max(3, min(left, 12 - 0.3 * moves)):
        return 0
    return 1 if ahead > 0 else -1


def course_of(board: chess.Board) -> Course:
    """The course of the game on a board."""
    moves, past = len(board.move_stack) // 2, board.copy(stack=2 * (RESIGN_AFTER + WAIT_FOR_MATE))
    leads, signs = [lead(past, past.turn)], [_decisive(past, moves)]  # the latest first
    while signs[-1] and signs[-1] == signs[0] and len(past.move_stack) >= 2:
        past.pop()
        past.pop()
        leads.append(lead(past, past.turn))
        signs.append(_decisive(past, moves - len(signs)))
    run = signs.count(signs[0])
    return Course(
        moves=moves,
        lead=leads[0],
        winning=run if signs[0] > 0 else 0,
        losing=run if signs[0] < 0 else 0,
        losing_more=leads[0] < leads[: STALLED_AFTER + 1][-1],
    )


def _is_practice(setup: Setup) -> bool:
    return setup.is_puzzle or bool(setup.exercise) or setup.fen != START_FEN


def _lenience(setup: Setup) -> float:
    """From 1 at the first level to 0 at the top. With full help there, a child would run out of levels."""
    return min(1.0, (RUNGS[-1] - _rung(setup)) / (RUNGS[-1] - FIRST_LEVEL))


def _rung(setup: Setup) -> float:
    return rung_of(setup.strength or setup.level)


def _finishes(board: chess.Board, setup: Setup, course: Course) -> bool:
    """Whether the game is won, so that the kind thing is to end it."""
    if course.winning and _material(board, not board.turn) < 3:
        return True
    had_her_chance = _is_practice(setup) or course.moves >= FINISH_FROM + MOVES_A_RUNG * (1 - _rung(setup))
    return had_her_chance and course.winning >= FINISH_AFTER


def affords(engine: Engine, board: chess.Board, setup: Setup, gift: chess.Move) -> bool:
    """Whether the automatic level may play a gift. The higher it is, the better it must stand afterwards."""
    least = -1 + (1 + KEPT_AT_THE_TOP) * (1 - _lenience(setup)) ** 2
    return engine.after(board, gift).chances >= least and not _finishes(board, setup, course_of(board))


def adapted_move(
    engine: Engine, habits: Habits, board: chess.Board, setup: Setup, rng: random.Random
) -> chess.Move:
    """The automatic level's move. The position must have a legal one."""
    course = course_of(board)
    if _finishes(board, setup, course):
        return finishing_move(engine, board)
    patience = YIELD_IN_PRACTICE_AFTER if _is_practice(setup) else YIELD_AFTER
    yielding = min(1.0, max(0, course.losing - patience) / YIELD_OVER)
    eases = _lenience(setup) * min(MOST_EASING, max(0, course.lead) / PAWNS_A_RUNG)
    tries = min(MOST_EFFORT, max(0, -course.lead) / PAWNS_A_RUNG)
    # A high level tires faster, since careful players have the longest games.
    tires = (2 - _lenience(setup)) * max(0, course.moves - TIRES_FROM) / MOVES_A_RUNG
    rung = _rung(setup) + tries - eases - tires
    rung -= yielding * max(0, rung - 1)  # a careful search would see through every mate
    bias = {
        move: _sense(board, move) + (yielding and yielding * _help(board, move))
        for move in list(board.legal_moves)
    }
    return choose_move(engine, habits, board, level_at(rung), rng, bias)


def _sense(board: chess.Board, move: chess.Move) -> float:
    """Log-odds that keep mistakes believable.

    Even a beginner sees the piece that has just moved, seldom throws a queen or rook away, and tires of
    repeating moves.
    """
    gain, odds = taken(board, move), 0.0
    if board.move_stack and move.to_square == board.peek().to_square and exchange(board, move) > 0:
        odds += 1.5
    big = board.piece_type_at(move.from_square) in (chess.ROOK, chess.QUEEN)
    board.push(move)
    if big and (thrown := best_capture(board, chess.BB_SQUARES[move.to_square]) - gain) >= 4:
        odds -= thrown / 2
    if board.halfmove_clock >= 4 and board.is_repetition(2):
        odds -= 3
    board.pop()
    return odds


def _help(board: chess.Board, move: chess.Move) -> float:
    """Log-odds for a defence that can be beaten: the king runs to the edge, and overlooks a mate."""
    after = played(board, [move])
    return 7 * _has_mate(after) + 1.5 * _cornered(after, board.turn)


def _has_mate(board: chess.Board) -> bool:
    for move in board.legal_moves:
        board.push(move)
        mate = board.is_checkmate()
        board.pop()
        if mate:
            return True
    return False


def _cornered(board: chess.Board, side: chess.Color) -> float:
    """Higher for a king that is nearer to an edge, to a corner and to the other king, as a mate needs."""
    king, other = board.king(side) or 0, board.king(not side) or 0
    far, near = sorted(abs(place(king) - 3.5) for place in (chess.square_file, chess.square_rank))
    return near + 0.3 * far - 0.3 * chess.square_distance(king, other)


def gives_up(engine: Engine, board: chess.Board, setup: Setup) -> bool:
    """Whether the buddy resigns: it has long been lost, and the child is getting no nearer to a mate."""
    if setup.script or _is_practice(setup):
        return False
    course = course_of(board)
    late = course.moves - RESIGN_FROM
    overdue = min(late, course.losing - max(RESIGN_AT_LEAST_AFTER, RESIGN_AFTER - late / 2))
    if overdue < 0 or course.losing_more or (overdue < WAIT_FOR_MATE and _gets_nearer(board)):
        return False
    best = engine.best(board)
    hopeless = best.chances <= (HOPELESS if _material(board, board.turn) else HOPELESS_ALONE)
    return hopeless and (best.mate is None or -best.mate > NEAR_MATE)


def _gets_nearer(board: chess.Board) -> bool:
    """Whether the child is pushing a pawn, or could be left a mate."""
    pushed = board.piece_type_at(board.peek().to_square) == chess.PAWN
    return pushed or any(_has_mate(played(board, [move])) for move in board.legal_moves)
