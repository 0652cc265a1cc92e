"""Every move of a game, as the coach sees it from the mover's side."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import chess

from buddy_types import Captures, Explanation, Judgement
from game_engine.coach.review import comment_on
from game_engine.coach.words import Words, name_at
from game_engine.engine import Engine
from game_engine.pgn import PgnGame


@dataclass(frozen=True, kw_only=True)
class AnalysedMove:
    """One line of `chess-buddy analyse`."""

    game: int
    ply: int
    fen: str
    move: str
    state: float
    evolution: float
    captures: Captures
    loss: float
    judgement: Judgement
    best: str
    explanation: Explanation | None
    praise: Explanation | None


def analyse_game(
    engine: Engine, game: PgnGame, sides: Collection[chess.Color], words: Words
) -> Iterator[AnalysedMove]:
    """The moves of some sides, with the figures that a live game would give them."""
    first = chess.Board(game.start_fen)
    states: dict[chess.Color, float] = {}
    lost = None
    for ply, (board, move) in enumerate(game.positions(), 1):
        captured = name_at(board, move.to_square) if board.is_capture(move) else None
        if (side := board.turn) in sides:
            comment = comment_on(engine, board, move, words)
            previous = states[side] if side in states else engine.chances(first, side)
            states[side] = comment.judged.state
            yield AnalysedMove(
                game=game.index,
                ply=ply,
                fen=comment.fen,
                move=move.uci(),
                state=states[side],
                evolution=states[side] - previous,
                captures=Captures(child=captured, robot=lost),
                loss=comment.judged.loss,
                judgement=comment.judged.judgement,
                best=comment.judged.better.uci(),
                explanation=comment.explanation,
                praise=comment.praise,
            )
        lost = captured
