"""The graph, declared once. Live runs, launch files, recording and replay all follow from it."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import buddy_types as bt

if TYPE_CHECKING:
    from companion.settings import Settings

NAMESPACE = "/buddy"
PICTURES = f"{NAMESPACE}/picture/compressed"  # published only if `record.pictures` asks for it

TOPICS: dict[type[bt.Message], str] = {
    bt.Setup: "setup",
    bt.GameStart: "start",
    bt.Move: "move",
    bt.Command: "command",
    bt.Refusal: "refusal",
    bt.Position: "position",
    bt.BoardNotice: "board",
    bt.Verdict: "verdict",
    bt.Advice: "advice",
    bt.Hint: "hint",
    bt.Review: "review",
    bt.Situation: "situation",
    bt.Camera: "camera",
    bt.FaceFeatures: "face",
    bt.Probe: "probe",
    bt.Valence: "valence",
    bt.Emotion: "emotion",
    bt.Act: "act",
    bt.Reward: "reward",
    bt.Distress: "distress",
    bt.Speech: "speech",
    bt.Lips: "lips",
    bt.Expression: "expression",
    bt.Learned: "learned",
    bt.Turn: "turn",
    bt.Finished: "finished",
    bt.Trace: "trace",
    bt.RunInfo: "run",
}
TYPES = {topic: kind for kind, topic in TOPICS.items()}
REQUESTS = (bt.Setup, bt.Move, bt.Command)  # any ROS program may publish these, with any durability

Kinds = tuple[type[bt.Message], ...]


@dataclass(frozen=True)
class Wire:
    """One node of the graph."""

    name: str
    process: str  # the nodes that share a process by default
    takes: Kinds
    gives: Kinds
    # A stage is pure: it is journalled, recorded and replayed. A node without one is a device, and has
    # its own module in `companion.nodes`.
    stage: str = ""
    sections: tuple[str, ...] = ()  # the settings that it reads; a stage is built from these, in order
    wanted: Callable[[Settings], bool] = lambda settings: True
    replays: bool = True  # in a replay it runs again; otherwise what it gave comes from the recording

    def build(self, settings: Settings, start: bt.GameStart) -> bt.Stage:
        """This node's stage, for one game."""
        sections = (getattr(settings, section) for section in self.sections)
        stage: bt.Stage = pkgutil.resolve_name(self.stage)(*sections, start)
        return stage


# fmt: off
_WIRES = (
    Wire("game", "mind", stage="game_engine.stage:GameStage", sections=("game",), replays=False,
         takes=(bt.GameStart, bt.Move, bt.Command, bt.Verdict, bt.Advice, bt.Act),
         gives=(bt.Position, bt.Situation, bt.Refusal)),
    Wire("valence", "mind", stage="perception.valence_stage:ValenceStage", sections=("valence",),
         takes=(bt.GameStart, bt.FaceFeatures, bt.Situation, bt.Probe),
         gives=(bt.Valence,)),
    Wire("appraisal", "mind", stage="behaviour.appraisal.stage:AppraisalStage", sections=("appraisal",),
         takes=(bt.GameStart, bt.Situation, bt.Valence, bt.Position, bt.Distress),
         gives=(bt.Emotion, bt.Learned)),
    Wire("empathy", "mind", stage="behaviour.empathy.stage:EmpathyStage", sections=("empathy",),
         takes=(bt.GameStart, bt.Situation, bt.Valence, bt.Advice, bt.Position, bt.Command),
         gives=(bt.Act, bt.Probe, bt.Reward, bt.Distress, bt.Learned)),
    Wire("expression", "mind", stage="behaviour.expression.stage:ExpressionStage", sections=("expression",),
         takes=(bt.GameStart, bt.Emotion, bt.Position, bt.Distress),
         gives=(bt.Expression,)),
    Wire("speech", "mind", stage="behaviour.speech.stage:SpeechStage", sections=("speech",),
         takes=(bt.GameStart, bt.Position, bt.Situation, bt.Advice, bt.Hint, bt.Review, bt.Emotion, bt.Act,
                bt.Distress, bt.Command, bt.BoardNotice),
         gives=(bt.Speech, bt.Learned)),
    Wire("report", "mind", stage="companion.report:ReportStage",
         takes=(bt.GameStart, bt.Move, bt.Position, bt.Situation, bt.Emotion, bt.Act, bt.Reward, bt.Speech,
                bt.Expression),
         gives=(bt.Turn, bt.Finished)),
    Wire("engine", "mind", sections=("engine",), replays=False,
         takes=(bt.GameStart, bt.Position),
         gives=(bt.Verdict, bt.Advice, bt.Hint, bt.Review)),
    Wire("face", "senses", sections=("camera", "face"), replays=False,
         takes=(bt.GameStart, bt.Position, bt.Command),
         gives=(bt.FaceFeatures, bt.Camera, bt.Learned),
         wanted=lambda settings: settings.camera.source != "none"),
    Wire("store", "world", sections=("play",), replays=False,
         takes=(bt.Setup, bt.Position, bt.Review, bt.Reward, bt.Learned, bt.Turn, bt.Finished,
                bt.Health),
         gives=(bt.GameStart, bt.Command, bt.Refusal, bt.RunInfo)),
    Wire("web", "world", sections=("web",),
         takes=(bt.GameStart, bt.Position, bt.Refusal, bt.Review, bt.Camera, bt.Valence, bt.Emotion, bt.Act,
                bt.Reward, bt.Distress, bt.Speech, bt.Lips, bt.Expression, bt.Turn, bt.BoardNotice,
                bt.Health),
         gives=(bt.Setup, bt.Move, bt.Command)),
    Wire("console", "world", sections=("run",),
         takes=(bt.Position, bt.Turn, bt.Finished, bt.Distress, bt.Refusal, bt.Health),
         gives=(bt.Command,)),
    Wire("script", "world", sections=("play",), replays=False,
         takes=(bt.GameStart, bt.Position),
         gives=(bt.Move,),
         wanted=lambda settings: bool(settings.play.moves)),
    Wire("board", "world", sections=("board",), replays=False,
         takes=(bt.GameStart, bt.Position),
         gives=(bt.Move, bt.Command, bt.BoardNotice),
         wanted=lambda settings: bool(settings.board.port)),
    Wire("robot", "body", sections=("robot",),
         takes=(bt.Expression, bt.Lips, bt.Position),
         gives=(),
         wanted=lambda settings: settings.robot.body != "none"),
    Wire("voice", "world", sections=("voice",),
         takes=(bt.GameStart, bt.Speech, bt.Position),
         gives=(bt.Lips,),
         wanted=lambda settings: settings.voice.engine != "none"),
    Wire("recorder", "world", sections=("record",), replays=False,
         takes=tuple(TOPICS),
         gives=(),
         wanted=lambda settings: bool(settings.record.folder)),
    Wire("player", "world", sections=("run",),
         takes=(bt.Act, bt.Finished, bt.Health),
         gives=(bt.GameStart, bt.Move, bt.Command, bt.Position, bt.Situation, bt.Advice, bt.Hint, bt.Review,
                bt.FaceFeatures, bt.Camera, bt.BoardNotice),
         wanted=lambda settings: bool(settings.run.replay)),
)
# fmt: on
WIRES = {wire.name: wire for wire in _WIRES}
STAGES = {name: wire for name, wire in WIRES.items() if wire.stage}
