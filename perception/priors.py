"""What the game and the gaze say about a feeling, in log-odds, with the signs of Leite et al.'s Table 1."""

from buddy_types import FaceFeatures, Situation
from buddy_types.words import PAWNS

_STATE, _EVOLUTION, _CAPTURE = 1.6, 1.5, 0.07  # the last is for each pawn's worth
_LIMIT = 2.0  # the game is only a guess at a feeling: a clear face must be able to outweigh it
_BAD = -0.8  # a valence of 0.31, which counts as negative
_LOSING = -0.5  # the state at or below which a game counts as lost

# Table 1 counts the board as negative, but a child who thinks looks there too, so it weighs little.
_ROBOT, _BOARD, _ELSEWHERE = 0.25, -0.1, -0.25


def pawns(piece: str | None) -> int:
    """What a captured piece is worth."""
    return PAWNS.get(piece or "", 0)


def game_prior(situation: Situation | None) -> float:
    """Winning, improving and capturing feel good; losing, getting worse and being captured feel bad."""
    if situation is None:
        return 0.0
    taken = pawns(situation.captures.child) - pawns(situation.captures.robot)
    odds = _STATE * situation.state + _EVOLUTION * situation.evolution + _CAPTURE * taken
    # A lost game or a blunder always reads as negative, even if the move won a pawn.
    odds = min(odds, _BAD + 6 * max(situation.state - _LOSING, 0.0))
    if situation.judgement == "blunder":
        odds = min(odds, _BAD)
    return min(max(odds, -_LIMIT), _LIMIT)


def gaze_prior(face: FaceFeatures) -> float:
    """Looking at the robot goes with feeling good; looking at the board or away, with feeling bad."""
    return _ROBOT * face.at_robot + _BOARD * face.at_board + _ELSEWHERE * face.elsewhere
