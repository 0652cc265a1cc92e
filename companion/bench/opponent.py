"""The fixed levels: how like a beginner level 3 plays, and whether each level beats those below it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import chess

from buddy_types import MissingError, seeded
from buddy_types.terminal import tell
from companion.bench.measure import Measure
from game_engine.engine import Engine, is_drawn
from game_engine.judgement import judge
from game_engine.levels import LEVELS
from game_engine.opponent.habits import Habits, load_habits
from game_engine.opponent.player import OtherEngine, choose_move, level_of
from game_engine.opponent.training import choices, fit
from game_engine.pgn import PgnGame, read_games
from game_engine.settings import EngineSettings
from game_engine.stockfish_download import ensure_stockfish

MATCH_PLIES = 160


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """The levels' measures. A quick run drops the targets, since its samples are too small."""
    if data is None or not (data / "games.pgn").is_file():
        raise MissingError("the opponent's benchmark needs a data folder with games.pgn")
    program = ensure_stockfish(tell)
    games = list(read_games(data / "games.pgn"))
    cut = len(games) * 3 // 4
    with closing(Engine(program)) as engine:
        # The shipped model has seen every game, so one is trained here on those that are not judged.
        habits = fit(list(choices(engine, games[: cut // 6 if quick else cut])))
        found = [*likeness(engine, habits, program, games[-2:] if quick else games[cut:])]
        found += ladder(engine, load_habits(), [3, 6] if quick else LEVELS[2:], 2 if quick else 20)
    for item in found:
        yield Measure(name=item.name, value=item.value, baseline=item.baseline) if quick else item


def likeness(engine: Engine, habits: Habits, program: Path, games: Sequence[PgnGame]) -> Iterator[Measure]:
    """Compare level 3's moves with beginners'. The baseline is Stockfish's weakest, on every fifth ply."""
    weakest = OtherEngine(
        EngineSettings(opponent=str(program), opponent_options="Skill Level=0", opponent_nodes=5000)
    )
    ours, stockfish = list[tuple[bool, bool, bool]](), list[tuple[bool, bool, bool]]()

    def compare(board: chess.Board, human: chess.Move, move: chess.Move) -> tuple[bool, bool, bool]:
        theirs, mine = (judge(engine, board, m).judgement == "blunder" for m in (human, move))
        return theirs, mine, move == human

    with closing(weakest.process):
        for game in games:
            for ply, (board, human) in enumerate(game.positions()):
                move = choose_move(engine, habits, board, level_of(3), seeded(0, game.index, ply))
                ours.append(compare(board, human, move))
                if ply % 5 == 0:
                    stockfish.append(compare(board, human, weakest.move(board)))
    (ratio, same), (weak_ratio, weak_same) = _rates(ours), _rates(stockfish)
    sample = f"{len(ours)} held-out positions; Stockfish at its weakest"
    yield Measure(
        name="level 3's blunders over the beginners'",
        value=ratio,
        at_least=0.8,
        at_most=1.25,
        baseline=f"{sample}: {weak_ratio:.2f}",
    )
    yield Measure(
        name="level 3 picks their move", value=same, at_least=0.28, baseline=f"{sample}: {weak_same:.2f}"
    )


def _rates(rows: Sequence[tuple[bool, bool, bool]]) -> tuple[float, float]:
    theirs, mine, same = map(sum, zip(*rows, strict=True))
    return mine / max(1, theirs), same / len(rows)


def play(engine: Engine, habits: Habits, white: int, black: int, seed: int) -> float:
    """White's score in a game between two levels. A long one goes to whoever is clearly ahead."""
    board, rng = chess.Board(), seeded(seed, "match", white, black)
    while board.legal_moves and not is_drawn(board) and board.ply() < MATCH_PLIES:
        board.push(choose_move(engine, habits, board, level_of(white if board.turn else black), rng))
    chances = 0.0 if is_drawn(board) else engine.chances(board, chess.WHITE)
    return 0.5 if abs(chances) < 0.5 else float(chances > 0)


def ladder(engine: Engine, habits: Habits, levels: Iterable[int], games: int) -> Iterator[Measure]:
    """Each level's score against the one two below it, with each colour in turn."""
    for level in levels:
        score = sum(
            play(engine, habits, level, level - 2, seed) + 1 - play(engine, habits, level - 2, level, seed)
            for seed in range(games // 2)
        )
        name = f"level {level}'s score against level {level - 2}"
        yield Measure(name=name, value=score / games, at_least=0.55, baseline=f"{games} games")
