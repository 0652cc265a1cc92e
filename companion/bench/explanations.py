"""Whether the coach's chess is right: its judgements, explanations and hints."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import chess
import chess.pgn

from buddy_types import MissingError
from buddy_types.tables import read_table
from buddy_types.terminal import tell
from companion.bench import coach_audit
from companion.bench.measure import Measure
from game_engine.coach.hints import find_hint
from game_engine.coach.review import comment_on
from game_engine.coach.words import load_words
from game_engine.engine import MATE, Engine, winning_chances
from game_engine.judgement import judgement_of
from game_engine.material import played
from game_engine.pgn import PgnGame, read_games
from game_engine.stockfish_download import ensure_stockfish


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """The chess measures. A quick run drops the targets for rates, since its samples are too small."""
    if data is None or not all((data / name).is_file() for name in ("games.pgn", "puzzles.csv")):
        raise MissingError("this benchmark needs a data folder with games.pgn and puzzles.csv")
    program = ensure_stockfish(tell)
    games = list(read_games(data / "games.pgn"))
    with (
        closing(Engine(program)) as engine,
        closing(Engine(program, engine.nodes * coach_audit.EFFORT)) as deep,
    ):
        found = [*hints(engine, data / "puzzles.csv", 20 if quick else 1)]
        found += coaching(engine, deep, data / "games.pgn", games[-2:] if quick else games)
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
