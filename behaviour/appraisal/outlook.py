"""How the game stands, for a buddy that has taken a side. Winning chances alone saturate."""

import math

import chess

from behaviour.appraisal.model import GameEvent
from behaviour.empathy.position import LOST
from buddy_types import Position, Situation
from buddy_types.words import PAWNS

OPEN = 0.3  # in winning chances: within this of 0, a game that was lost is open again
_HOPELESS = -0.95
_PAWN = 0.00368208 * 100 / 2  # on Lichess's curve, winning chances are tanh(pawns × this)


def chances(situation: Situation | None) -> float:
    """The child's winning chances, with a forced mate as certain."""
    if situation is None:
        return 0.0
    return math.copysign(1.0, situation.mate) if situation.mate else situation.state


def pawns(state: float) -> float:
    """Winning chances as an advantage in pawns, up to about 16."""
    return math.atanh(max(-0.995, min(0.995, state))) / _PAWN


def pawns_lost(situation: Situation) -> float:
    """What a move gave up. From a lost position, a whole rook costs under 0.1 in winning chances."""
    return pawns(situation.state + situation.loss) - pawns(situation.state)


def pawns_gained(situation: Situation) -> float:
    """The change since the child's last move."""
    return pawns(situation.state) - pawns(situation.state - situation.evolution)


def is_good_defence(situation: Situation) -> bool:
    """Whether a child who is losing found as good as the best move, and won something back by it."""
    if not _HOPELESS < chances(situation) <= LOST or situation.judgement != "good":
        return False
    return pawns_lost(situation) < 0.3 and (pawns_gained(situation) > 0.5 or bool(situation.captures.child))


def is_trade(position: Position, situation: Situation | None) -> bool:
    """Whether the buddy's capture wins nothing: it is a trade, or accepts the child's sound sacrifice."""
    if not position.captured or not position.moves:
        return False
    try:
        board, square = chess.Board(position.fen), chess.Move.from_uci(position.moves[-1]).to_square
    except ValueError:
        return False
    given = 0
    if situation and situation.move[2:4] == chess.square_name(square):
        if situation.judgement == "good" and chances(situation) >= OPEN:
            return True
        given += PAWNS.get(situation.captures.child or "", 0)
    if (piece := board.piece_type_at(square)) and any(move.to_square == square for move in board.legal_moves):
        given += PAWNS.get(chess.piece_name(piece), 0)
    return given >= PAWNS.get(position.captured, 0)


def side(event: GameEvent) -> int:
    """1 if the buddy is on the child's side, and -1 if it is on its own."""
    return -1 if event.competitive else 1


def is_losing(event: GameEvent) -> bool:
    """Whether the buddy's side is clearly losing."""
    return side(event) * chances(event.situation) <= LOST


def is_mated(event: GameEvent) -> bool:
    """Whether the buddy's side faces a forced mate."""
    return event.situation is not None and side(event) * (event.situation.mate or 0) < 0


def reopened(event: GameEvent) -> int:
    """1 if this move has opened a game that the buddy's side had lost, -1 one that it had won; else 0."""
    if event.kind != "child_move" or event.situation is None:
        return 0
    now = side(event) * chances(event.situation)
    before = now - side(event) * event.situation.evolution
    return (before <= LOST and now >= -OPEN) - (before >= -LOST and now <= OPEN)
