"""Lichess's puzzles as a teacher's set, played through the store, the game stage and the engine."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import chess
from scipy.stats import spearmanr

import buddy_types as bt
from buddy_types.terminal import tell
from companion.bench.measure import Measure
from companion.settings import Settings, with_values
from companion.store.database import connect
from companion.store.starting import start_game
from game_engine.analyst import Analyst
from game_engine.engine import Engine
from game_engine.exercises import teachers_exercises
from game_engine.game import GameStage
from game_engine.puzzles.grading import grade
from game_engine.stockfish_download import ensure_stockfish

_SURVEY_DEPTH = 4  # for the worst move
_RUNNER_UP_DEPTH = 6
_RUNNER_UP_EVERY = 5


def play(analyst: Analyst, settings: Settings, start: bt.GameStart, moves: Sequence[str]) -> bt.Position:
    """The position after some moves of the child's, each answered by the buddy while the puzzle lasts."""
    stage, now, positions = GameStage(settings.game, start), 0.0, list[bt.Position]()

    def give(message: bt.Message) -> None:
        sent = stage.step(replace(message, stamp=bt.Stamp(t=now)))
        positions.extend(found for found in sent if isinstance(found, bt.Position))

    analyst.begin(start)
    give(start)
    for uci in moves:
        give(bt.Move(turn=positions[-1].turn, uci=uci))
        if not positions[-1].outcome:
            give(analyst.verdict(positions[-1]))
        if (
            not positions[-1].outcome
            and positions[-1].moves != start.setup.solution[: len(positions[-1].moves)]
        ):
            give(analyst.advice(positions[-1]))
        while positions[-1].status == "judging" and stage.deadline is not None:
            now = stage.deadline
            give(bt.Tick())
    return positions[-1]


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """Each puzzle by its solution and by its worst move, and some by their second best."""
    if data is None or not (file := data / "puzzles.csv").is_file():
        raise bt.MissingError("the puzzles' benchmark needs a data folder with puzzles.csv")
    program = ensure_stockfish(tell)
    settings = with_values(Settings(), {"play.exercises": str(file)})
    exercises = teachers_exercises(file)
    sample = exercises[:: 20 if quick else 1]
    solved, failed, runners_up = list[bool](), list[bool](), list[bool]()
    with (
        closing(connect(None)) as db,
        closing(Analyst(settings.engine)) as analyst,
        closing(Engine(program)) as judge,
    ):

        def fails(start: bt.GameStart, move: chess.Move) -> bool:
            outcome = play(analyst, settings, start, [move.uci()]).outcome
            return outcome is not None and outcome.reason == "failed" and bool(outcome.text)

        for number, exercise in enumerate(sample):
            start, board = (
                start_game(db, bt.Setup(exercise=exercise.id), settings, 1),
                chess.Board(exercise.fen),
            )
            end = play(analyst, settings, start, exercise.solution[::2])
            solved.append(
                end.moves == exercise.solution and bool(end.outcome and end.outcome.winner == "child")
            )
            scores = judge.survey(board, _SURVEY_DEPTH)
            failed.append(fails(start, min(scores, key=scores.__getitem__)))
            if number % _RUNNER_UP_EVERY == 0 and "mateIn1" not in exercise.themes:
                scores = judge.survey(board, _RUNNER_UP_DEPTH)
                del scores[exercise.line()[0]]
                runners_up.append(fails(start, max(scores, key=scores.__getitem__)))
    for name, results, target in (
        ("puzzles solved by their solution", solved, 1.0),
        ("puzzles failed by their worst move", failed, 1.0),
        ("puzzles failed at once by their second best move, mates in one aside", runners_up, None),
    ):
        share, count = sum(results) / len(results), f"{sum(results)} of {len(results)}"
        yield Measure(name=name, value=share, at_least=target, baseline=count)
    theirs = [exercise.rating for exercise in exercises]
    ours = [grade(chess.Board(exercise.fen), exercise.line()) for exercise in exercises]
    by_length = spearmanr([len(exercise.solution) for exercise in exercises], theirs)[0]
    yield Measure(
        name="rank correlation of our puzzle grades with Lichess's ratings",
        value=float(spearmanr(ours, theirs)[0]),
        baseline=f"by the solution's length alone {by_length:.2f}",
    )
