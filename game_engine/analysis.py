"""Every move of a game, as the coach sees it from the mover's side."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import chess

from buddy_types import Captures, Explanation, Judgement
from game_engine.coach.review import comment_on
from game_engine.coach.words import Words
from game_engine.engine import Engine
from game_engine.perspective import Perspective, verdict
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
    perspectives = {side: Perspective() for side in sides}
    for board, move in game.positions():
        if board.turn not in perspectives:
            continue
        comment, judged = comment_on(engine, board, move, words), verdict(engine, board, move)
        after = board.copy()
        after.push(move)
        situation = perspectives[board.turn].situation(after, judged)
        yield AnalysedMove(
            game=game.index,
            ply=situation.ply,
            fen=situation.fen,
            move=situation.move,
            state=situation.state,
            evolution=situation.evolution,
            captures=situation.captures,
            loss=situation.loss,
            judgement=situation.judgement,
            best=judged.best,
            explanation=comment.explanation,
            praise=comment.praise,
        )
