"""Whether the buddy's feelings and face fit the game: the real stages, on real games' evaluations."""

import io
import random
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import chess
import chess.pgn

import buddy_types as bt
from behaviour.appraisal.games import Ply, messages
from behaviour.appraisal.settings import AppraisalSettings
from behaviour.empathy.position import LOST
from buddy_types.documents import read_text
from companion.bench.measure import Measure
from companion.graph.wiring import STAGES
from companion.settings import Settings
from emotion_core import EMOTIONS, POSITIVE
from game_engine.engine import MATE, winning_chances

MODELS = ("flame", "neural", "bayesact")
PLEASED = POSITIVE - {"admiration", "relief"}
IMPROVEMENT = 0.1  # in winning chances since the child's last move
EARLIER_GAMES = 5  # that a child has behind her before any is counted
GAMES_A_CHILD = 50
_AFTERWARDS = 30.0  # seconds for which the face is watched after a game


@dataclass
class Moment:
    """One move of the child's, and all that the buddy felt and showed until her next."""

    situation: bt.Situation
    emotions: list[bt.Emotion] = field(default_factory=list)  # the first answers the move
    faces: list[bt.Expression] = field(default_factory=list)


def smile(pose: bt.Pose) -> float:
    """How far the highest lip corner is raised."""
    return max(pose.lip_upper_left, pose.lip_upper_right, pose.lip_lower_left, pose.lip_lower_right)


def real_games(path: Path, limit: int, both_sides: bool = False) -> list[list[Ply]]:
    """Games with [%eval] comments. White and Black take turns at being the child, or each game has both."""
    if not path.is_file():
        raise bt.MissingError(f"this benchmark needs {path}")
    text, games = io.StringIO(read_text(path)), list[list[Ply]]()
    for index in range(limit):
        if (game := chess.pgn.read_game(text)) is None:
            break
        games += [list(_plies(game, child)) for child in (chess.COLORS if both_sides else [index % 2 == 0])]
    return games


def _plies(game: chess.pgn.Game, child: chess.Color) -> Iterator[Ply]:
    board, state, mate = game.board(), 0.0, None
    for node in game.mainline():
        victim = chess.PAWN if board.is_en_passant(node.move) else board.piece_type_at(node.move.to_square)
        by_child = board.turn == child
        board.push(node.move)
        if board.is_checkmate():
            state, mate = 1.0 if by_child else -1.0, 0
        elif (evaluation := node.eval()) is not None:
            score = evaluation.pov(child)
            state, mate = winning_chances(score.score(mate_score=MATE)), score.mate()
        yield Ply(by_child, state, chess.piece_name(victim) if victim else None, mate)


def play(
    settings: Settings, inputs: Iterable[bt.Message], notes: dict[str, str], start: bt.GameStart | None = None
) -> list[Moment]:
    """One game through the appraisal and expression stages. The child's `notes` are read and updated."""
    profile = bt.Profile(notes=tuple(bt.Note(key=key, data=data) for key, data in notes.items()))
    start = replace(start or bt.GameStart(), profile=profile)
    appraisal, expression = (
        STAGES[name].build(settings, start, print) for name in ("appraisal", "expression")
    )
    moments = [Moment(bt.Situation(ply=0, move="", fen="", state=0.0, evolution=0.0))]
    situation = moments[0].situation

    def show(message: bt.Message) -> None:
        moments[-1].faces += [face for face in expression.step(message) if isinstance(face, bt.Expression)]

    def feel(message: bt.Message) -> None:
        for out in appraisal.step(message):
            if isinstance(out, bt.Learned) and out.data:
                notes[out.key] = out.data
            elif isinstance(out, bt.Emotion):
                if out.cause == "child_move":
                    moments.append(Moment(situation))
                moments[-1].emotions.append(out)
                show(replace(out, stamp=message.stamp))

    inputs = [start, *inputs]
    for message in [*inputs, bt.Tick(stamp=bt.Stamp(t=inputs[-1].t + _AFTERWARDS))]:
        while (due := bt.earliest(appraisal.deadline, expression.deadline)) is not None and due < message.t:
            (feel if due == appraisal.deadline else show)(bt.Tick(stamp=bt.Stamp(t=due)))
        situation = message if isinstance(message, bt.Situation) else situation
        show(message)
        feel(message)
    return moments


def moments_of(appraisal: AppraisalSettings, games: Sequence[list[Ply]], faces: float = 0.0) -> list[Moment]:
    """Every moment of these games, each played by a child who has several games behind her."""
    settings, moments = Settings(appraisal=appraisal), list[Moment]()
    notes: dict[str, str] = {}
    for index, plies in enumerate(games):
        if index % GAMES_A_CHILD == 0:
            notes = {}
            for earlier in range(EARLIER_GAMES):
                other = games[(index - 1 - earlier) % len(games)]
                play(settings, messages(other, random.Random(earlier), helps=False, faces=faces), notes)
        # The games end as a script does, unless by checkmate: their results were often on the clock.
        inputs = list(messages(plies, random.Random(index), helps=False, faces=faces))
        if isinstance(end := inputs[-1], bt.Position) and end.change == "end":
            inputs[-1] = replace(end, outcome=bt.Outcome(winner="none", reason="script"))
        moments += play(settings, inputs, notes)
    return moments


def _losing(moments: Iterable[Moment], side: int) -> list[Moment]:
    """Those in which a side is clearly losing, with no real improvement. The child's side is 1."""
    return [
        moment
        for moment in moments
        if side * moment.situation.state <= LOST and side * moment.situation.evolution <= IMPROVEMENT
    ]


def _pleased(moments: Sequence[Moment], pleasures: Iterable[str]) -> float:
    """The share of moves after which a pleasure leads at any time: at once, after the reply, or in fading."""
    wanted = set(pleasures)
    return statistics.fmean(any(emotion.name in wanted for emotion in m.emotions) for m in moments)


def _smiles(moments: Iterable[Moment], side: int, title: str) -> Measure:
    faces = [face for m in moments if side * (m.situation.mate or 0) < 0 for face in m.faces]
    smiles = sum(smile(face.pose) > 0 for face in faces)
    return Measure(name=title, value=smiles, at_most=0, baseline=f"of {len(faces)} expressions")


def _helper(model: str, moments: list[Moment]) -> Iterator[Measure]:
    losing = _losing(moments, 1)
    leads = Counter(moment.emotions[0].name for moment in losing)
    shares = ", ".join(f"{name} {count / len(losing):.0%}" for name, count in leads.most_common())
    yield Measure(
        name=f"{model}: pleased while the child is losing, share of moves",
        value=_pleased(losing, PLEASED),
        at_most=0.05,
        baseline=f"{len(losing)} moves: {shares}",
    )
    yield _smiles(moments, 1, f"{model}: smiles during a forced mate")
    moves = [moment for moment in moments if moment.situation.ply]
    fit = statistics.correlation([m.situation.state for m in moves], [m.emotions[0].mood for m in moves])
    yield Measure(name=f"{model}: share of the mood's variance that the score explains", value=fit**2)
    if model == "flame":
        yield Measure(
            name="flame: share of the losing moves that one emotion leads",
            value=max(leads.values()) / len(losing),
            at_most=0.7,
        )
        at_moves = {moment.emotions[0].name for moment in moves} & set(EMOTIONS)
        ever = {emotion.name for moment in moments for emotion in moment.emotions} & set(EMOTIONS)
        yield Measure(
            name="flame: emotions of the 22 that lead at some time",
            value=len(ever),
            at_least=12,
            baseline=f"{len(at_moves)} in answer to a move; {', '.join(sorted(ever))}",
        )


def _rival(model: str, moments: list[Moment]) -> Iterator[Measure]:
    losing = [moment for moment in moments if -moment.situation.state <= LOST]
    yield Measure(
        name=f"{model}: a rival is pleased while it is losing, share of moves",
        value=_pleased(losing, POSITIVE),
        at_most=0.1,
        baseline=f"{len(losing)} moves; admiration and relief count too",
    )
    yield _smiles(moments, -1, f"{model}: a rival's smiles while it is being mated")


def measure(data: Path | None, quick: bool) -> Iterator[Measure]:
    """The helper plays each game from both sides, and the rival every second game from one, with no face."""
    if data is None:
        raise bt.MissingError("this benchmark needs --data, for games.pgn")
    games = real_games(data / "games.pgn", 20 if quick else 200, both_sides=True)
    rivals = [games[index + index // 4 % 2] for index in range(0, len(games), 4)]
    for model in MODELS:
        yield from _helper(model, moments_of(AppraisalSettings(model=model), games))
        yield from _rival(model, moments_of(AppraisalSettings(model=model, rival=True), rivals))
