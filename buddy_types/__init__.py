"""The frozen dataclasses that pass between stages: one for each ROS message type."""

from buddy_types.analysis import Advice, Explanation, Hint, Review, Verdict
from buddy_types.empathy import Act, Distress, Emotion, Feeling, Reward
from buddy_types.errors import BuddyError, InputError, MissingError, PluginError
from buddy_types.expression import Expression, Lips, Pose, Speech
from buddy_types.face import Camera, FaceFeatures, Probe, Valence
from buddy_types.game import (
    BoardNotice,
    Captures,
    Change,
    Command,
    CommandName,
    Move,
    Outcome,
    Position,
    Refusal,
    Situation,
    Status,
)
from buddy_types.message import GameMessage, Message, Stamp, Tick
from buddy_types.run import Finished, Health, RunInfo, Trace, Turn
from buddy_types.session import START_FEN, GameStart, Learned, Note, Profile, Pull, Setup
from buddy_types.stage import Stage, earliest, game_seed, seeded
from buddy_types.words import CONDITIONS, GUEST, STRATEGIES, Condition, Judgement, Language, Manner, Side

__all__ = [
    "CONDITIONS",
    "GUEST",
    "START_FEN",
    "STRATEGIES",
    "Act",
    "Advice",
    "BoardNotice",
    "BuddyError",
    "Camera",
    "Captures",
    "Change",
    "Command",
    "CommandName",
    "Condition",
    "Distress",
    "Emotion",
    "Explanation",
    "Expression",
    "FaceFeatures",
    "Feeling",
    "Finished",
    "GameMessage",
    "GameStart",
    "Health",
    "Hint",
    "InputError",
    "Judgement",
    "Language",
    "Learned",
    "Lips",
    "Manner",
    "Message",
    "MissingError",
    "Move",
    "Note",
    "Outcome",
    "PluginError",
    "Pose",
    "Position",
    "Probe",
    "Profile",
    "Pull",
    "Refusal",
    "Review",
    "Reward",
    "RunInfo",
    "Setup",
    "Side",
    "Situation",
    "Speech",
    "Stage",
    "Stamp",
    "Status",
    "Tick",
    "Trace",
    "Turn",
    "Valence",
    "Verdict",
    "earliest",
    "game_seed",
    "seeded",
]
