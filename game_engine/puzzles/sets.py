"""Reading a set of exercises from PGN, a table, or a list of FENs."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import chess

from buddy_types import START_FEN, InputError
from buddy_types.cells import BLANKS, is_workbook
from buddy_types.documents import read_text, user_path
from buddy_types.session import MoveComment
from buddy_types.tables import Row, read_table
from game_engine.engine import is_drawn
from game_engine.material import best_capture, lead, played
from game_engine.pgn import PgnGame, parse_moves, play_game
from game_engine.pgn_text import split_games
from game_engine.positions import parse_fen, plain_dashes
from game_engine.puzzles.exercise import PLAY_ON, Exercise
from game_engine.puzzles.grading import LOWEST_RATING
from game_engine.puzzles.themes import mate_in

MAX_EXERCISES = 5000
MAX_BYTES = 4 * 2**20
MAX_NAME_LENGTH = 200  # of an id or a title
MAX_WORDS_LENGTH = 400  # of a goal or a comment
MAX_SOLUTION = 120  # half-moves
MAX_RATING = 4000

_BOARD = r"[^\s/\"]*(?:/[^\s/\"]*){5,}"
_FIELDS = r"\s+\w\b(?:\s+[\w-]{1,5}\s+(?:-|\w\d)(?:\s+\d+(?![.\d])){0,2}|\s+[KQkq-]+(?![^\s;,]))?"
_FEN_LINE = re.compile(rf"\"?({_BOARD}{_FIELDS})\"?[\s,;|]*(.*)")
_RANK = re.compile(r"[pnbrqk1-8]+", re.IGNORECASE)
_LICHESS_COLUMNS = ("puzzleid", "fen", "moves", "rating", "deviation", "popularity", "plays", "themes")
_SIDES = {"white": chess.WHITE, "w": chess.WHITE, "black": chess.BLACK, "b": chess.BLACK}

Comments = Mapping[tuple[str, ...], str]


@dataclass
class ExerciseSet:
    """What a file holds. An exercise may still lack an id, a title or a goal."""

    exercises: dict[int, Exercise] = field(default_factory=dict)  # by their place in the file, from 1
    skipped: list[str] = field(default_factory=list)  # each unusable chapter, and why

    def add(self, exercise: Exercise) -> None:
        if len(self.exercises) == MAX_EXERCISES:
            raise InputError(f"this is over the limit of {MAX_EXERCISES} exercises: keep those that you need")
        self.exercises[len(self.exercises) + len(self.skipped) + 1] = exercise


def read_set(path: Path) -> ExerciseSet:
    """The set in a file, whatever its name ends in. It is read again only if it has changed."""
    path = user_path(path)
    return _read(path, path.read_bytes() if is_workbook(path) else read_text(path, MAX_BYTES))


@lru_cache(maxsize=3)
def _read(path: Path, text: str | bytes) -> ExerciseSet:
    found = ExerciseSet()
    if isinstance(text, str) and (
        path.suffix.lower() == ".pgn" or re.search(r'(?m)^\s*\[\w+\s+"', text[:8000])
    ):
        _read_chapters(path, text, found)
    elif isinstance(text, bytes) or re.search(r'(?im)(?:^|[,;\t|])[ "]*fen[ "]*(?:[,;\t|]|$)', text[:8000]):
        for row in read_table(path, ("fen",)).rows:
            rating = row.number("rating") if re.search(r"\d", row.text("rating")) else None
            with _located(row.where):
                found.add(_from_row(row, rating))
    else:
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if not line.startswith("#") and _has_board(line[:1000]):
                with _located(f"{path}, line {number}"):
                    found.add(_from_line(line))
    if not found.exercises:
        raise InputError(
            found.skipped[0] if found.skipped else f"{path} holds no exercise in PGN, FEN or CSV"
        )
    return found


@contextlib.contextmanager
def _located(where: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _read_chapters(path: Path, text: str, found: ExerciseSet) -> None:
    """A study may hold diagrams and whole games beside its exercises, so a chapter may be passed over."""
    for index, chapter in enumerate(split_games(text)):
        tags = {name.lower(): value.strip() for name, value in chapter.tags.items() if value.strip("? ")}
        title, where = tags.get("chaptername") or tags.get("event", ""), f"{path}: game {index + 1}"
        try:
            game = play_game(chapter, index, str(path))
            with _located(where):
                exercise = _from_game(game, tags, title)
        except InputError as error:
            found.skipped.append(f"{error} (in {title[:80]!r})" if title else str(error))
        else:
            with _located(where):
                found.add(exercise)


def _from_game(game: PgnGame, tags: Mapping[str, str], title: str) -> Exercise:
    """From a FEN tag, the moves are the solution. With none, they lead to the exercise."""
    board, moves, side = (
        chess.Board(game.start_fen),
        game.moves,
        _SIDES.get(tags.get("orientation", "").lower()),
    )
    lesson = tags.get("chaptermode", "").lower() == "gamebook"
    if game.start_fen == START_FEN and not lesson:
        lead_in = len(moves)
    else:
        solver = _winner(board, moves)
        # Lichess writes White as the orientation of a chapter that nobody has turned round.
        mated = bool(moves) and played(board, _line(moves)).is_checkmate()
        side = solver if mated or side is None else side
        lead_in = int(bool(moves) and side not in (None, board.turn))
    introduction = [game.comments.get(moves[:ply], "") for ply in range(max(0, lead_in - 1), lead_in + 1)]
    comments = {
        line[lead_in:]: text
        for line, text in game.comments.items()
        if len(line) > lead_in and line[:lead_in] == moves[:lead_in]
    }
    rating = tags.get("rating", "")
    return _exercise(
        played(board, _line(moves[:lead_in])),
        moves[lead_in:],
        title=title,
        goal=" ".join([tags.get("goal", ""), *introduction]),
        themes=tags.get("themes", ""),
        rating=float(rating) if rating.isdecimal() else None,
        comments=comments,
        side=side,
    )


def _from_row(row: Row, rating: float | None) -> Exercise:
    def cell(*columns: str) -> str:
        return next((text for text in map(row.text, columns) if text.lower() not in BLANKS), "")

    board, lichess_id = parse_fen(row.text("fen")), cell("puzzleid", "puzzle_id")
    written, named = cell("solution", "answer", "moves"), cell("side", "orientation")
    if named and named.lower() not in _SIDES:
        raise InputError(f"the side must be white or black, not {named[:20]!r}")
    side, moves = _SIDES.get(named.lower()), _solution(board, written)
    if side is None and moves and len(moves) % 2 == 0 and not cell("solution", "answer"):
        # Lichess's FEN is from before the opponent's move. Its tables are known by their columns or lines.
        side = not board.turn if lichess_id else _winner(board, moves)
        side = not board.turn if side is None and rating and cell("themes") else side
    if moves and side not in (None, board.turn):
        board, moves = played(board, _line(moves[:1])), moves[1:]
    return _exercise(
        board,
        moves,
        name=lichess_id or row.text("id"),
        title=row.text("title"),
        goal=row.text("goal") if moves else f"{row.text('goal')} {cell('comment')}",
        themes=cell("themes", "theme"),
        rating=rating,
        comments={moves: cell("comment")},
        side=side,
    )


def _solution(board: chess.Board, written: str) -> tuple[str, ...]:
    with _located(f"the solution {written[:40]!r} cannot be played"):
        return parse_moves(board.fen(), written)


def _has_board(line: str) -> bool:
    """False for a heading, even one with dates or a web address. True for a mistyped FEN."""
    for word in re.split(r"[\s,;|\"]+", line):
        ranks = [part for part in word.split("/") if _RANK.fullmatch(part)]
        if len(ranks) >= (3 if re.search(r"[^\d]", "".join(ranks)) else 7):
            return True
    return False


def _from_line(line: str) -> Exercise:
    """A FEN with a goal, a solution or EPD operations after it, or a row of Lichess's CSV with no header."""
    cells = line.split(",")
    if len(cells) >= 3 and cells[1].count("/") == 7:
        names = _LICHESS_COLUMNS if len(cells) >= len(_LICHESS_COLUMNS) else (*_LICHESS_COLUMNS[:4], "themes")
        row = Row(0, dict(zip(names, cells, strict=False)))
        return _from_row(row, float(row.text("rating")) if row.text("rating").isdecimal() else None)
    found = _FEN_LINE.fullmatch(re.sub(r"^\d+[.)]\s+", "", plain_dashes(line[:1000])))
    board, rest = parse_fen(found[1] if found else line), found[2] if found else ""
    if re.match(r"(?:bm|am|dm|id|c0|pv|hmvc|fmvn)\s", rest):
        return _from_epd(board, rest)
    with contextlib.suppress(InputError):
        if moves := parse_moves(board.fen(), rest.strip('"')):
            return _exercise(board, moves)
    return _exercise(board, (), goal=rest.strip('"'))


def _from_epd(board: chess.Board, operations: str) -> Exercise:
    given = dict(re.findall(r'(\w+)\s+("[^"]*"|[^;]*)', operations))
    mate = given.get("dm", "").strip()
    best = "" if mate else next(iter(given.get("bm", "").split()), "")  # a mate needs its whole line
    return _exercise(
        board,
        _solution(board, given.get("pv", best)),
        title=given.get("id", "").strip('"'),
        themes=f"mateIn{mate}" if mate.isdecimal() else "",
    )


def _line(moves: Sequence[str]) -> list[chess.Move]:
    return [chess.Move.from_uci(uci) for uci in moves]


def _winner(board: chess.Board, moves: Sequence[str]) -> chess.Color | None:
    """Whose solution a line is, if that shows: the side that mates, moves first and last, or wins a piece."""
    if not moves:
        return None
    if (end := played(board, _line(moves))).is_checkmate():
        return not end.turn
    if len(moves) % 2:
        return board.turn
    # The last move may be a recapture, or may leave one open.
    won = lead(end, board.turn) - lead(board, board.turn) + best_capture(end)
    return None if abs(won) < 2 else board.turn == (won > 0)


def _exercise(
    board: chess.Board,
    moves: tuple[str, ...],
    *,
    name: str = "",
    title: str = "",
    goal: str = "",
    themes: str = "",
    rating: float | None = None,
    comments: Comments | None = None,
    side: chess.Color | None = None,
) -> Exercise:
    if board.is_checkmate() or is_drawn(board):
        raise InputError("the game is already over in this position")
    if len(moves) > MAX_SOLUTION:
        raise InputError(f"the solution is longer than the limit of {MAX_SOLUTION} half-moves")
    if rating and not (rating.is_integer() and 0 <= rating <= MAX_RATING):
        raise InputError(f"a rating must be a whole number up to {MAX_RATING}, not {rating:g}")
    named = re.findall(r"[^\s,;]+", themes)
    moves = () if PLAY_ON in named else moves
    if mate := mate_in(board, _line(moves)):  # the solution has the last word on how long it takes
        counted = f"mateIn{min(mate, 5)}"
        named = [counted if theme.startswith("mateIn") else theme for theme in [*named, counted]]
    return Exercise(
        id=_tidy(name, MAX_NAME_LENGTH),
        title=_tidy(title, MAX_NAME_LENGTH),
        fen=board.fen(),
        side="white" if (board.turn if side is None else side) else "black",
        goal=_tidy(goal, MAX_WORDS_LENGTH),
        themes=tuple(dict.fromkeys(named)),
        solution=moves,
        rating=round(rating) if rating and rating >= LOWEST_RATING else 0,  # stars or steps are no rating
        comments=tuple(
            MoveComment(moves=line, text=_tidy(text, MAX_WORDS_LENGTH))
            for line, text in (comments or {}).items()
            if text and moves
        ),
    )


def _tidy(text: str, longest: int) -> str:
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"
