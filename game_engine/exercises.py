"""Exercises: our starter set, and a teacher's own from PGN, a list of FENs or Lichess's puzzle CSV."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

import chess

from buddy_types import START_FEN, InputError, Side
from buddy_types.documents import read_text, read_yaml, user_path
from buddy_types.languages import read_words
from buddy_types.resources import config_path
from buddy_types.tables import Row, read_table
from game_engine.coach.words import Words, load_words
from game_engine.engine import is_drawn
from game_engine.pgn import PgnGame, parse_games
from game_engine.positions import parse_fen, plain_dashes

MAX_EXERCISES = 5000
MAX_BYTES = 4 * 2**20
MAX_WORDS_LENGTH = 200  # of a title or a goal

_BOARD = r"[^\s/\"]*(?:/[^\s/\"]*){5,}"
_FIELDS = r"\s+\w\b(?:\s+[\w-]{1,5}\s+(?:-|\w\d)(?:\s+\d+){0,2}|\s+[KQkq-]+(?![^\s;,]))?"
_FEN_LINE = re.compile(rf"\"?({_BOARD}{_FIELDS})\"?[\s,;|]*(.*)")
_LICHESS_COLUMNS = ("puzzleid", "fen", "moves", "rating", "deviation", "popularity", "plays", "themes")


@dataclass(frozen=True)
class Exercise:
    """A position and a goal."""

    id: str
    title: str
    fen: str
    side: Side  # the child's, who is to move
    goal: str
    themes: tuple[str, ...] = ()  # as Lichess names them


@dataclass(frozen=True, kw_only=True)
class _Starter:
    id: str
    fen: str
    themes: tuple[str, ...]


def load_exercises(extra: Path | None = None, language: str = "en") -> tuple[Exercise, ...]:
    """The exercises of a teacher's file, if there is one, and then the starter set."""
    if extra is None:
        return _starter_set(language)
    extra = user_path(extra)
    return _with_teachers(extra, read_text(extra, MAX_BYTES), language)


def pick_exercise(exercises: Sequence[Exercise], theme: str, done: Collection[str]) -> Exercise:
    """The first new exercise on a theme; or else an old one on it, a new one on any, or the first."""
    if not exercises:
        raise InputError("there is no exercise to pick from")
    fitting = [exercise for exercise in exercises if theme in exercise.themes] or exercises
    return next(
        (exercise for exercise in fitting if exercise.id not in done), fitting[len(done) % len(fitting)]
    )


def _exercise(name: str, title: str, board: chess.Board, goal: str, themes: Iterable[str] = ()) -> Exercise:
    if board.is_checkmate() or is_drawn(board):
        raise InputError("the game is already over in this position")
    name, title, goal = (" ".join(text.split())[:MAX_WORDS_LENGTH] for text in (name, title, goal))
    return Exercise(name, title, board.fen(), "white" if board.turn else "black", goal, tuple(themes))


@cache
def _starter_set(language: str) -> tuple[Exercise, ...]:
    words = read_words(language, "exercises", dict[str, dict[str, str]])
    return tuple(
        _exercise(item.id, words[item.id]["title"], parse_fen(item.fen), words[item.id]["goal"], item.themes)
        for item in read_yaml(config_path("exercises", "starter.yaml"), tuple[_Starter, ...])
    )


@lru_cache(maxsize=2)
def _with_teachers(path: Path, text: str, language: str) -> tuple[Exercise, ...]:
    found = list(islice(_read(path, text, load_words(language)), MAX_EXERCISES + 1))
    if not 0 < len(found) <= MAX_EXERCISES:
        many = f"more than the limit of {MAX_EXERCISES} exercises: keep those that the class needs"
        raise InputError(f"{path} holds {many if found else 'no exercise in PGN, FEN or Lichess CSV'}")
    used = {exercise.id for exercise in _starter_set(language)}
    for i, exercise in enumerate(found):
        name = exercise.id or f"{path.stem}-{i + 1}"
        while name in used:
            name += f"-{i + 1}"
        used.add(name)
        found[i] = replace(exercise, id=name, title=exercise.title or exercise.id or f"{path.stem} {i + 1}")
    return (*found, *_starter_set(language))


def _read(path: Path, text: str, words: Words) -> Iterator[Exercise]:
    """The file's exercises, whatever its name ends in. They may still lack an id or a title."""
    top = text[:8000]
    if path.suffix.lower() == ".pgn" or re.search(r'^\s*\[\w+\s+"', top, re.MULTILINE):
        for game in parse_games(text, str(path)):
            yield from _located(f"{path}: game {game.index + 1}", _from_game(game, words))
    elif re.search(r"""(?:^|[,;\t|])[ "]*fen[ "]*(?:[,;\t|]|$)""", top, re.IGNORECASE | re.MULTILINE):
        for row in read_table(path, ("fen",)).rows:
            yield from _located(row.where, _from_row(row, words))
    else:
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            yield from _located(f"{path}, line {number}", _from_line(line, words))


def _located(where: str, exercises: Iterator[Exercise]) -> Iterator[Exercise]:
    try:
        yield from exercises
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _from_game(game: PgnGame, words: Words) -> Iterator[Exercise]:
    """From a FEN tag, the moves are the solution. With none, they lead to the exercise."""
    tags = {name.lower(): value for name, value in game.headers.items() if value.strip("? ")}
    board = chess.Board(game.start_fen)
    for uci in game.moves:
        board.push_uci(uci)
    goal, themes = words.say("goal.play"), tags.get("themes", "").replace(",", " ").split()
    if game.start_fen != START_FEN:
        if board.is_checkmate() and len(game.moves) % 2:
            themes.append(f"mateIn{(len(game.moves) + 1) // 2}")
        board = board.root()
        goal = _goal(themes, words) if game.moves or themes else goal
    title = tags.get("chaptername") or tags.get("event", "")
    yield _exercise("", title, board, tags.get("goal", goal), dict.fromkeys(themes))


def _from_row(row: Row, words: Words) -> Iterator[Exercise]:
    board, themes = parse_fen(row.text("fen")), row.text("themes").replace(",", " ").split()
    name = row.text("puzzleid") or row.text("puzzle_id")
    moves = row.text("moves").lower().split()
    if moves and (name or len(moves) % 2 == 0):  # Lichess's FEN is from before the opponent's move
        if moves[0] not in (move.uci() for move in board.legal_moves):
            raise InputError(f"the first move, {moves[0][:10]!r}, is not a legal move in UCI")
        board.push_uci(moves[0])
    goal = row.text("goal") or (_goal(themes, words) if moves or themes else words.say("goal.play"))
    yield _exercise(name or row.text("id"), row.text("title"), board, goal, themes)


def _from_line(line: str, words: Words) -> Iterator[Exercise]:
    """A FEN with a goal or EPD operations after it, or a row of Lichess's CSV with no header."""
    cells = line.split(",")
    if line.startswith("#") or line.count("/") < 3:  # a title or a remark
        return
    if len(cells) >= 3 and cells[1].count("/") == 7:
        names = _LICHESS_COLUMNS if len(cells) >= len(_LICHESS_COLUMNS) else (*_LICHESS_COLUMNS[:4], "themes")
        yield from _from_row(Row(0, dict(zip(names, cells, strict=False))), words)
        return
    found = _FEN_LINE.fullmatch(re.sub(r"^\d+[.)]\s+", "", plain_dashes(line[:1000])))
    board, rest = parse_fen(found[1] if found else line), found[2] if found else ""
    if re.match(r"(?:bm|am|dm|id|c0|hmvc|fmvn)\s", rest):
        title, mate = re.search(r'\bid\s+"([^"]*)"', rest), re.search(r"\bdm\s+(\d{1,2})\b", rest)
        themes = [f"mateIn{mate[1]}"] if mate else []
        yield _exercise("", title[1] if title else "", board, _goal(themes, words), themes)
    else:
        yield _exercise("", "", board, rest.strip('"') or words.say("goal.play"))


def _goal(themes: Collection[str], words: Words) -> str:
    for n in range(1, 5):
        if f"mateIn{n}" in themes:
            return words.say("goal.mateIn1" if n == 1 else "goal.mateInN", n=n)
    return words.say("goal.mate" if any(re.fullmatch(r"mate(In\d+)?", t) for t in themes) else "goal.best")
