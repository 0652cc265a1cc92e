"""What the buddy feels, and what it decides to do for the child."""

from dataclasses import dataclass
from typing import Literal

from buddy_types.message import GameMessage
from buddy_types.words import Manner


@dataclass(frozen=True, kw_only=True)
class Feeling:
    """One active emotion."""

    name: str  # an OCC type in snake case, as in happy_for; or surprise
    intensity: float  # 0 to 1
    why: str = ""  # the event, goal, rule and numbers behind it, for the operator


@dataclass(frozen=True, kw_only=True)
class Emotion(GameMessage):
    """The buddy's state. Each Situation gets exactly one whose cause is child_move."""

    cause: Literal["start", "child_move", "robot_move", "takeback", "end", "concern", "decay"]
    # As in stronger_reward or neutral. A reward is what pleases the buddy: the child's gain when it is
    # empathic, its own when it competes.
    sensation: str = "neutral"
    name: str = "neutral"  # the leading emotion
    intensity: float = 0.0
    mood: float = 0.0  # -1 to 1
    feelings: tuple[Feeling, ...] = ()  # strongest first
    manner: Manner | None = None  # how to speak, if the appraisal model has a view


@dataclass(frozen=True, kw_only=True)
class Act(GameMessage):
    """The decision on a turn. Each Situation gets exactly one."""

    strategy: str | None = None
    context: str = ""  # setback or behind, if the child felt bad
    valence: float = 0.5  # the reading that the choice used
    face: bool = False  # a face fed it
    upset: bool = False  # a confident face, by itself, looked negative
    available: tuple[str, ...] = ()  # the strategies that applied
    probabilities: tuple[float, ...] = ()  # with which the policy would choose each of those
    overridden: bool = False  # by the operator
    takeback: bool = False  # the child may play the move again
    due: bool = False  # the child felt bad, the cool-down was over, and a strategy applied
    withheld: bool = False  # it was due, and the lot of `empathy.withhold` kept it back
    withhold: float = 0.0  # that setting's value
    window: float = 0.0  # seconds from the strategy to its reward


@dataclass(frozen=True, kw_only=True)
class Reward(GameMessage):
    """What came of a strategy. Each Act that has a strategy gets exactly one."""

    strategy: str
    context: str
    before: float
    reward: float | None  # none with no face, or a window too short to tell
    cut: bool = False  # the next event ended the window early
    taught: bool = False  # the policy learned from it


@dataclass(frozen=True, kw_only=True)
class Control:
    """The change in valence over one strategy's window, on a turn when no strategy was given."""

    strategy: str
    change: float | None  # none with no face, or a window too short to tell
    window: float = 0.0  # seconds


@dataclass(frozen=True, kw_only=True)
class Controls(GameMessage):
    """What came of giving no strategy. Each Act that was due and has none gets exactly one."""

    controls: tuple[Control, ...] = ()  # for each strategy that applied


@dataclass(frozen=True, kw_only=True)
class Concern(GameMessage):
    """Between moves, the child has looked upset or away for a while, or no longer does."""

    kind: Literal["", "upset", "away"] = ""
    words: bool = False  # it has lasted, so the buddy now says something too


@dataclass(frozen=True, kw_only=True)
class Distress(GameMessage):
    """The child has looked upset for a long time, or no longer does."""

    active: bool
