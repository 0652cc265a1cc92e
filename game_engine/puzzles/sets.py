"""Reading a set of exercises from PGN, a table, or a list of FENs."""

import contextlib
import csv
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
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
_SAMPLE = 200  # the rows that show whose move a table's lines begin with

Moves = tuple[str, ...]  # UCI
Note = Callable[[str], None]  # takes a remark on how a part was read

_BOARD = r"[^\s/\"]*(?:/[^\s/\"]*){5,}"
_FIELDS = r"\s+\w\b(?:\s+[\w-]{1,5}\s+(?:-|\w\d)(?:\s+\d+(?![.\d])){0,2}|\s+[KQkq-]+(?![^\s;,]))?"
_FEN_LINE = re.compile(rf"\"?({_BOARD}{_FIELDS})\"?[\s,;|]*(.*)")
_TAG, _HEADER = r'(?m)^\s*\[\w+\s+"', r'(?im)(?:^|[,;\t|])[ "]*fen[ "]*(?:[,;\t|]|$)'
_MOVE = r"[\d.… ]{0,9}([A-Z♔-♟nrqk]?[a-hA-H1-8x:×-]{0,3}[a-hA-H]\d[=/]?[QRBNqrbn]?|[O0o](-[O0o])+)[+#!?]*"
_MOVES = re.compile(rf"{_MOVE}(\W*$|[,;\t]\S|,?\s({_MOVE}|[({{$]|1-0|0-1|mate$|e\.?p))")
_EPD = re.compile(r"(?:[abd]m|id|c0|pv|hmvc|fmvn)\s|(?:ac[dns]|[ps]m|c[e\d]|eco|nic|rc|sv|v\d)\s.*;")
_BEFORE_SOLUTION = re.compile(r"(?i)[,;\t|]|^\(|\(?\b(?:solution|answer|solução|solución)\s*:")
_RANK = re.compile(r"[pnbrqk1-8]+", re.IGNORECASE)
_NO_POSITION = "Left out, with no position"
_SIDES = {"white": chess.WHITE, "w": chess.WHITE, "black": chess.BLACK, "b": chess.BLACK}
_USED = r"(puzzle_?)?id|fen|solution|answer|moves|side|orientation|title|goal|comment|themes?|rating"
_LICHESS = ("puzzleid", "fen", "moves", "rating", "ratingdeviation", "popularity", "nbplays", "themes")
_ONLY_LICHESS = re.compile(r"puzzleid|rating_?deviation|nb_?plays|game_?url|opening_?tags")


@dataclass
class ExerciseSet:
    """What a file holds. An exercise may still lack an id, a title or a goal."""

    form: str = "a list of positions"
    exercises: dict[int, Exercise] = field(default_factory=dict)  # by their place in the file, from 1
    skipped: list[str] = field(default_factory=list)  # each unusable chapter or line, and why
    notes: dict[str, list[str]] = field(default_factory=dict)  # a remark, and the parts that it is about

    def add(self, path: Path, part: str, read: Callable[[Note], Exercise], title: str = "") -> None:
        """Read one chapter or line. A bad one does not spoil the rest."""
        if (place := len(self.exercises) + len(self.skipped) + 1) > MAX_EXERCISES:
            raise InputError(f"{path} is over the limit of {MAX_EXERCISES} exercises: keep those you need")
        try:
            self.exercises[place] = read(lambda remark: self.notes.setdefault(remark, []).append(part))
        except InputError as error:
            fault = str(error) if str(error).startswith(f"{path}, line") else f"{path}, {part}: {error}"
            self.skipped.append(f"{fault} (in {title[:80]!r})" if title else fault)


def read_set(path: Path) -> ExerciseSet:
    """The set in a file, whatever its name ends in. It is read again only if it has changed."""
    path = user_path(path)
    return _read(path, path.read_bytes() if is_workbook(path) else read_text(path, MAX_BYTES))


@lru_cache(maxsize=3)
def _read(path: Path, text: str | bytes) -> ExerciseSet:
    found = ExerciseSet()
    if isinstance(text, str) and (path.suffix.lower() == ".pgn" or re.search(_TAG, text[:8000])):
        found.form = "PGN"
        for index, game in enumerate(split_games(text)):
            tags = {name.lower(): value.strip() for name, value in game.tags.items() if value.strip("? ")}
            title = tags.get("chaptername") or tags.get("event", "")
            play = partial(play_game, game, index, str(path))
            found.add(path, f"game {index + 1}", partial(_from_chapter, play, tags, title), title)
    elif isinstance(text, bytes) or re.search(_HEADER, text[:8000]):
        too_wide: list[InputError] = []
        table = read_table(path, ("fen",), on_bad_row=too_wide.append)
        found.notes[_NO_POSITION] = [f"line {line}" for line, _ in table.headings]
        found.form = "Lichess's puzzles" if any(map(_ONLY_LICHESS.fullmatch, table.columns)) else "a table"
        found.notes["Columns left out"] = [key for key in table.columns if not re.fullmatch(_USED, key)]
        cut_down = _is_cut_down_lichess(table.rows[:_SAMPLE])
        for row in table.rows:
            found.add(path, f"line {row.line}", partial(_from_row, row, cut_down))
        found.skipped += map(str, too_wide)
    else:
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if line[:1] != "#" and _has_board(line[:1000]):
                found.add(path, f"line {number}", partial(_from_line, line[:1000]))
            elif line.strip(",;") and line[:1] != "#":
                found.notes.setdefault(_NO_POSITION, []).append(f"line {number}")
    if not found.exercises:
        raise InputError("\n".join(found.skipped[:10]) or f"{path} holds no exercise in PGN, FEN or CSV")
    return found


def _from_chapter(play: Callable[[], PgnGame], tags: Mapping[str, str], title: str, note: Note) -> Exercise:
    """From a FEN tag, the moves are the solution. With none, they lead to the exercise."""
    game = play()
    board, moves = chess.Board(game.start_fen), game.moves
    side, lead_in = _SIDES.get(tags.get("orientation", "").lower()), len(moves)
    if not (moves or "fen" in tags):
        raise InputError("it has no position and no moves")
    if game.start_fen != START_FEN or tags.get("chaptermode", "").lower() == "gamebook":
        side = _side(board, moves, side, _winner(board, moves), note)
        lead_in = int(bool(moves) and side != board.turn)
    introduction = [game.comments.get(moves[:ply], "") for ply in range(max(0, lead_in - 1), lead_in + 1)]
    comments = {to[lead_in:]: text for to, text in game.comments.items() if to[:lead_in] == moves[:lead_in]}
    return _exercise(
        _after(board, moves[:lead_in]),
        moves[lead_in:],
        title=title,
        goal=" ".join([tags.get("goal", ""), *introduction]),
        themes=tags.get("themes", ""),
        rating=float(tags["rating"]) if tags.get("rating", "").isdecimal() else None,
        comments=comments,
        side=side,
    )


def _is_cut_down_lichess(rows: Sequence[Row]) -> bool:
    """Whether these are Lichess's rows without its own columns: pairs of UCI moves, won by the second."""
    votes = 0
    for row in rows:
        with contextlib.suppress(InputError):
            moves = _solution(board := parse_fen(row.text("fen")), row.text("moves"))
            if not moves or len(moves) % 2 or row.text("moves") != " ".join(moves):
                return False
            votes += {board.turn: -1, not board.turn: 1, None: 0}[_winner(board, moves)]
    columns = set(rows[0].cells if rows else ())
    # A teacher's own words suggest her own lines, of which a few may end in a sacrifice.
    return votes >= (3 if columns & {"title", "goal"} else 0 if columns >= {"rating", "themes"} else 1)


def _from_row(row: Row, cut_down: bool, note: Note) -> Exercise:
    def cell(*columns: str) -> str:
        return next((text for text in map(row.text, columns) if text.lower() not in BLANKS), "")

    board, named = parse_fen(row.text("fen")), cell("side", "orientation")
    if named and named.lower() not in _SIDES:
        raise InputError(f"the side must be white or black, not {named[:20]!r}")
    moves = _solution(board, cell("solution", "answer", "moves"))
    side, likely = _SIDES.get(named.lower()), None
    if side is None and moves and len(moves) % 2 == 0 and not cell("solution", "answer"):
        if any(map(_ONLY_LICHESS.fullmatch, row.cells)):
            side = not board.turn  # Lichess's FEN is from before the opponent's move
        likely = not board.turn if cut_down else None
    lead_in = int((side := _side(board, moves, side, likely, note)) != board.turn)
    return _exercise(
        _after(board, moves[:lead_in]),
        moves[lead_in:],
        name=cell("puzzleid", "puzzle_id") or row.text("id"),
        title=row.text("title"),
        goal=row.text("goal") if moves[lead_in:] else f"{row.text('goal')} {cell('comment')}",
        themes=cell("themes", "theme"),
        rating=row.number("rating") if re.search(r"\d", row.text("rating")) else None,
        comments={moves[lead_in:]: cell("comment")},
        side=side,
    )


def _solution(board: chess.Board, written: str) -> Moves:
    try:
        return parse_moves(board.fen(), written)
    except InputError as error:
        raise InputError(f"the solution {written[:40]!r} cannot be played: {error}") from None


def _has_board(line: str) -> bool:
    """False for a heading, even one with dates or a web address. True for a mistyped FEN."""
    words = ([*filter(_RANK.fullmatch, word.split("/"))] for word in re.split(r'[\s,;|"]+', line))
    return any(len(ranks) >= (7 if "".join(ranks).isdigit() else 3) for ranks in words)


def _from_line(line: str, note: Note) -> Exercise:
    """A FEN with a goal, a solution or EPD operations after it, or a row of Lichess's CSV with no header."""
    line = re.sub(r"^\d+[.)]\s+", "", plain_dashes(line))
    if mark := re.match(r'[^,;\t/]*([,;\t]) ?"?\w+/\w+/', line):
        cells = next(csv.reader([line], delimiter=mark[1], skipinitialspace=True))
        names = _LICHESS if len(cells) >= len(_LICHESS) else ("id", *_LICHESS[1:4], "themes")
        listed = Row(0, dict(zip(names, map(str.strip, cells), strict=False)))
        return _from_row(listed, _is_cut_down_lichess([listed]), note)
    fen, rest = found.groups() if (found := _FEN_LINE.fullmatch(line)) else (line, "")
    row = {"fen": fen, "goal": rest.strip('"')}
    if _EPD.match(rest):
        epd = {code: value.strip('" ') for code, value in re.findall(r'(\w+)\s+("[^"]*"|[^;]*)', rest)}
        mate, best = epd.get("dm", ""), epd.get("bm", "").partition(" ")[0]
        row = {"fen": fen, "title": epd.get("id", ""), "themes": f"mateIn{mate}" * mate.isdecimal()}
        row["solution"] = epd.get("pv", "" if mate else best)  # a mate needs its whole line
    elif _MOVES.match(row["goal"]):  # even if they are faulty, for as a goal they would be shown to the child
        row["solution"] = row.pop("goal")
    else:
        row["goal"], row["solution"] = _goal_and_solution(fen, row["goal"])
    return _from_row(Row(0, row), False, note)


def _goal_and_solution(fen: str, text: str) -> tuple[str, str]:
    """Legal moves that end a goal, set apart from it, are the answer, which the child must not be shown."""
    for mark in _BEFORE_SOLUTION.finditer(text):
        if _MOVES.match(moves := text[mark.end() :].strip(' ")')):
            with contextlib.suppress(InputError):
                parse_moves(fen, moves)
                return text[: mark.start()].strip(' "'), moves
    return text, ""


def _after(board: chess.Board, moves: Moves) -> chess.Board:
    return played(board, [chess.Move.from_uci(uci) for uci in moves])


def _side(board: chess.Board, moves: Moves, stated: bool | None, likely: bool | None, note: Note) -> bool:
    """The child's side. She is never mated, for Lichess writes an orientation that nobody has chosen."""
    end = _after(board, moves)
    chosen = (not end.turn if end.is_checkmate() else None, stated, likely, board.turn)
    side = next(side for side in chosen if side is not None)
    if stated is not None and side != stated:
        note("The child plays the side that mates, and not the side that is named")
    elif stated is None and (not board.turn) in (side, _winner(board, moves)):
        plays = "first, though the other side wins" if side == board.turn else "second"
        note(f"The child moves {plays}. If that is wrong, give a side column or an Orientation tag")
    return side


def _winner(board: chess.Board, moves: Moves) -> chess.Color | None:
    """Whose solution a line is, if that shows: the side that mates, moves first and last, or wins a piece."""
    if (end := _after(board, moves)).is_checkmate() or len(moves) % 2:
        return not end.turn
    # The last move may be a recapture, or may leave one open.
    won = lead(end, board.turn) - lead(board, board.turn) + best_capture(end)
    return None if abs(won) < 2 or not moves else board.turn == (won > 0)


def _exercise(
    board: chess.Board,
    moves: Moves,
    *,
    name: str = "",
    title: str = "",
    goal: str = "",
    themes: str = "",
    rating: float | None = None,
    comments: Mapping[Moves, str] | None = None,
    side: chess.Color | None = None,
) -> Exercise:
    if board.is_checkmate() or is_drawn(board):
        raise InputError("the game is already over in this position")
    if len(moves) > MAX_SOLUTION:
        raise InputError(f"the solution is longer than the limit of {MAX_SOLUTION} half-moves")
    if rating and not (rating.is_integer() and 0 <= rating <= MAX_RATING):
        raise InputError(f"a rating must be a whole number up to {MAX_RATING}, not {rating:g}")
    named = re.findall(r"[^\s,;'\"\[\]]+", _tidy(themes, MAX_WORDS_LENGTH))
    moves = () if PLAY_ON in named else moves
    if mate := mate_in(board, [*map(chess.Move.from_uci, moves)]):  # the solution has the last word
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
            if text and line and moves
        ),
    )


def _tidy(text: str, longest: int) -> str:
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"
