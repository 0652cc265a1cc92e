"""What the appraisal stage asks of a model."""

from dataclasses import dataclass
from typing import Literal, Protocol

from buddy_types import Feeling, Manner, Outcome, Situation

Kind = Literal["start", "child_move", "robot_move", "takeback", "end", "concern"]


@dataclass(frozen=True, kw_only=True)
class GameEvent:
    """Something that happened in the game, as the buddy is to appraise it."""

    # concern: between moves, the child has begun to look upset. Only a model with `takes_concern` gets it.
    kind: Kind
    t: float  # seconds
    competitive: bool  # the buddy wants to win, rather than to help
    situation: Situation | None = (
        None  # after the child's latest move; at the end, with the result as its state
    )
    valence: float = 0.5  # the child's latest P(positive)
    face: bool = False  # that valence was estimated with a face in view
    surprise: float = 0.0  # the child's state minus what the emotivector expected, -2 to 2
    captured: str | None = None  # by the robot's move
    gift: bool = False  # the robot's move was deliberately weak
    outcome: Outcome | None = None
    from_face: float | None = None  # the valence from the face alone, if it was seen with confidence
    upset: bool = False  # the child looks upset, whatever the score; never for a rival
    traded: bool = False  # that capture is half of an even trade
    unjudged: bool = False  # the game began from a set position, and nobody knows yet who is ahead

    @property
    def won_piece(self) -> str | None:
        """The piece that the robot's move won outright."""
        return None if self.traded else self.captured


@dataclass(frozen=True, kw_only=True)
class Appraisal:
    """How the buddy feels."""

    feelings: tuple[Feeling, ...]  # strongest first
    mood: float  # -1 to 1
    manner: Manner | None = None


class AppraisalModel(Protocol):
    """Built as `Model(seed=..., saved=...)`, where `saved` is an earlier `dump()` for this child, or None."""

    def appraise(self, event: GameEvent) -> Appraisal:
        """Take in an event."""

    def fade(self, t: float) -> Appraisal:
        """How the buddy feels at a later time, if nothing has happened."""

    def dump(self) -> str:
        """What it has learned of this child, as versioned JSON."""
