"""The chess targets: judgements, explanations, hints and the opponent's levels."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import chess
import chess.pgn

from buddy_types import MissingError, seeded
from buddy_types.tables import read_table
from buddy_types.terminal import tell
from companion.bench import coach_audit
from companion.bench.measure import Measure
from game_engine.coach.hints import find_hint
from game_engine.coach.review import comment_on
from game_engine.coach.words import load_words
from game_engine.engine import MATE, Engine, is_drawn, winning_chances
from game_engine.judgement import judge, judgement_of
from game_engine.levels import LEVELS
from game_engine.material import played
from game_engine.opponent.habits import Habits, load_habits
from game_engine.opponent.player import OtherEngine, choose_move, level_of
from game_engine.opponent.training import choices, fit
from game_engine.pgn import PgnGame, read_games
from game_engine.settings import EngineSettings
from game_engine.stockfish_download import ensure_stockfish

MATCH_PLIES = 160


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """The chess measures. A quick run drops the targets for rates, since its samples are too small."""
    if data is None or not all((data / name).is_file() for name in ("games.pgn", "puzzles.csv")):
        raise MissingError("the coach's benchmark needs a data folder with games.pgn and puzzles.csv")
    program = ensure_stockfish(tell)
    games = list(read_games(data / "games.pgn"))
    cut = len(games) * 3 // 4
    with (
        closing(Engine(program)) as engine,
        closing(Engine(program, engine.nodes * coach_audit.EFFORT)) as deep,
    ):
        found = [*hints(engine, data / "puzzles.csv", 20 if quick else 1)]
        found += coaching(engine, deep, data / "games.pgn", games[-2:] if quick else games)
        # The shipped model has seen every game, so one is trained here on those that are not judged.
        habits = fit(list(choices(engine, games[: cut // 6 if quick else cut])))
        found += likeness(engine, habits, program, games[-2:] if quick else games[cut:])
        found += ladder(engine, load_habits(), [3, 6] if quick else LEVELS[2:], 2 if quick else 20)
    for item in found:
        exact = item.at_most == 0
        yield (
            Measure(name=item.name, value=item.value, baseline=item.baseline) if quick and not exact else item
        )


def hints(engine: Engine, path: Path, every: int) -> Iterator[Measure]:
    """How often the hint solves a puzzle and names its theme. Any mating move counts, as on Lichess."""
    rows, solved, named = read_table(path, ("fen", "moves", "themes")).rows[::every], 0, 0
    for row in rows:
        first, solution = map(chess.Move.from_uci, row.text("moves").split()[:2])
        board = chess.Board(played(chess.Board(row.text("fen")), [first]).fen())
        hint = find_hint(engine, board, load_words("en"))
        move = chess.Move.from_uci(hint.move)
        solved += move == solution or played(board, [move]).is_checkmate()
        named += hint.motif in row.text("themes").split()
    sample = f"{len(rows)} puzzles"
    yield Measure(name="puzzles solved by the hint", value=solved / len(rows), at_least=0.99, baseline=sample)
    yield Measure(name="hints that name a theme", value=named / len(rows), at_least=0.95, baseline=sample)


def _lichess_blunders(path: Path) -> dict[tuple[int, int], bool]:
    """Whether each move with an eval before and after it is a blunder, by game and half-move."""
    labels, index = {}, 0
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            for ply, node in enumerate(game.mainline()):
                if (before := node.parent.eval()) and (after := node.eval()):
                    cps = (score.pov(not node.turn()).score(mate_score=MATE) for score in (before, after))
                    was, now = map(winning_chances, cps)
                    labels[index, ply] = judgement_of(was - now) == "blunder"
            index += 1
    return labels


def coaching(engine: Engine, deep: Engine, path: Path, games: Sequence[PgnGame]) -> Iterator[Measure]:
    """Blunders against Lichess's evals, and every explanation against the audit."""
    labels = _lichess_blunders(path)
    ours = theirs = both = explained = claims = false = 0
    for game in games:
        for ply, (board, move) in enumerate(game.positions()):
            comment = comment_on(engine, board, move, load_words("en"))
            if (label := labels.get((game.index, ply))) is not None:
                blunder = comment.judged.judgement == "blunder"
                ours, theirs, both = ours + blunder, theirs + label, both + (blunder and label)
                explained += label and comment.explanation is not None
            if claim := comment.explanation:
                claims += 1
                fault = coach_audit.replay_fault(board, move, claim)
                if fault := fault or coach_audit.search_fault(deep, board, move, claim):
                    false += 1
                    tell(f"{claim.kind} after {move} in {board.fen()}: {fault}")
    sample = f"{theirs} blunders by Lichess's evals in {len(games)} games"
    yield Measure(name="blunder F1", value=2 * both / max(1, ours + theirs), at_least=0.8, baseline=sample)
    yield Measure(name="blunders explained", value=explained / max(1, theirs), at_least=0.6, baseline=sample)
    yield Measure(name="false explanations", value=false, at_most=0, baseline=f"of {claims}")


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
