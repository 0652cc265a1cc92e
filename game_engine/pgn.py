"""Reading PGN files: each game is read right, or refused with its number, line and move."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import chess

from buddy_types import START_FEN, InputError
from buddy_types.documents import read_text
from buddy_types.terminal import tell_once
from game_engine.pgn_text import GameText, split_games
from game_engine.positions import parse_fen, plain_dashes

_STANDARD = re.compile(  # a Variant tag that names the usual rules, a way to start, or a speed
    r"(standard|std|regular|normal|orthodox|classic(al)?|fide|none|chess|game|from|custom|position|fen|setup"
    r"|illegal|thematic|.*odds|handicap|(ultra)?bullet|lightning|blitz|rapid|daily|correspondence|untimed)*"
)
_OTHER_RULES = re.compile(  # those of Lichess, Chess.com, PyChess, FICS and XBoard, by a part of their names
    r"atom|anti|suicide|giveaway|loser|house|^zh$|hill|koth|rac(e|ing)|horde|check|duck|fog|dark|krieg"
    r"|wild|nocastl|player|4p|capablanca|gothic|grand|seirawan|^schess|placement|shogi|xiangqi|janggi|makruk"
    r"|shatranj|chaturanga|spell|torpedo|sideways|capture|extinction|knightmate|berolina|cylinder|amazon|fairy"
)
_CHESS960 = re.compile(r"(chess)?960|fischerr?andom(chess)?|freestyle(chess)?")
_SPELLING = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:–—‑−0", "KQRBNKQRBNxx----O", "♙♟\ufe0e\ufe0f()")
_SUFFIX = re.compile(r"(?:e\.?p\.?)?[!?+#=/\-−±∓⩲⩱∞‼⁇⁉⁈†‡.]*$")
_NUMBER = re.compile(r"(\d+) ?[.…]*")
_SMALL_PIECE = re.compile(r"[nrqk][a-h1-8x]")
_UCI = re.compile(r"(?:[A-H][1-8]){2}[QRBN]?")
_COMMENTED_PLIES = 300  # later comments are not kept, since each is filed under all the moves before it
OnError = Callable[[InputError], None]


@dataclass(frozen=True)
class PgnGame:
    """A game's main line."""

    start_fen: str
    moves: tuple[str, ...]  # UCI
    headers: Mapping[str, str]
    index: int = 0  # its place in the file, from 0
    # By the moves that lead to each, along the main line or a variation of it.
    comments: Mapping[tuple[str, ...], str] = field(default_factory=dict)

    def positions(self) -> Iterator[tuple[chess.Board, chess.Move]]:
        """Each move with the board before it. The same board object is reused."""
        board = chess.Board(self.start_fen)
        for move in map(chess.Move.from_uci, self.moves):
            yield board, move
            board.push(move)


def read_games(path: str | Path, on_error: OnError | None = None) -> Iterator[PgnGame]:
    """The games of a file. A bad one raises `InputError`, or goes to `on_error` and is passed over."""
    return parse_games(read_text(path), str(path), on_error)


def parse_games(text: str, where: str, on_error: OnError | None = None) -> Iterator[PgnGame]:
    """The games of a text, as `read_games` gives them."""
    index = -1
    for index, game in enumerate(split_games(text)):
        try:
            yield play_game(game, index, where)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
    if index < 0:
        raise InputError(f"{where} holds no chess game in PGN")


def _start(tags: Mapping[str, str]) -> chess.Board:
    tags = {name.lower(): value.strip() for name, value in tags.items()}
    variant, fen = re.sub(r"[\W_]", "", tags.get("variant", "")[:40].lower()), tags.get("fen") or START_FEN
    if _CHESS960.fullmatch(variant):  # its rules differ only while someone may castle from other squares
        if parse_fen(fen) and chess.Board(plain_dashes(fen), chess960=True).has_chess960_castling_rights():
            raise InputError(f"castling in this position of {tags['variant']!r} is not standard chess")
    elif _OTHER_RULES.search(variant):
        raise InputError(f"the variant {tags['variant']!r} is not standard chess. If it is, delete that tag")
    elif not _STANDARD.fullmatch(variant):
        tell_once(f"Games of the unknown variant {tags['variant'][:40]!r} are read by the standard rules.")
    return parse_fen(fen)


def play_game(game: GameText, index: int, where: str) -> PgnGame:
    """One game of a text, or an `InputError` that says where it goes wrong."""
    line, board = game.line, None
    try:
        board = _start(game.tags)
        start_fen, small = board.fen(), any(_SMALL_PIECE.match(word) for _, word in game.words)
        offset = 0 if start_fen == START_FEN else None  # a game from a position may count from anywhere
        for line, word in game.words:  # noqa: B007 - the message below names the line
            if number := _NUMBER.fullmatch(word):
                offset = int(number[1]) - board.fullmove_number if offset is None else offset
                if int(number[1]) != board.fullmove_number + offset:
                    raise InputError(f"the next move is numbered {number[1]}, so one is missing or extra")
            else:
                board.push(_move(board, word, small))
        if game.fault:
            line = game.fault[0]
            raise InputError(game.fault[1])
    except InputError as error:
        move = f", move {board.fullmove_number} of {'White' if board.turn else 'Black'}" if board else ""
        raise InputError(f"{where}, line {line}: game {index + 1}{move}: {error}") from None
    moves = tuple(move.uci() for move in board.move_stack)
    return PgnGame(start_fen, moves, game.tags, index, _comments(game, start_fen, moves))


def _comments(game: GameText, fen: str, moves: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    """A variation that cannot be read loses its comments, and does not spoil the game."""
    comments: dict[tuple[str, ...], str] = {}
    plies = list(accumulate((not _NUMBER.fullmatch(word) for _, word in game.words), initial=0))
    for place, variation, text in game.comments:
        if plies[place] > _COMMENTED_PLIES:
            break
        line = moves[: plies[place]]
        with contextlib.suppress(InputError):
            if variation:
                line = _continued(fen, line[:-1], variation)
            comments[line] = f"{comments.get(line, '')} {text}".strip()
    return comments


def parse_moves(fen: str, text: str) -> tuple[str, ...]:
    """The moves of a text such as `d5e7 g8f8` or `1. Ne7+ Kf8`, from a position."""
    games = list(split_games(f'[Event ""] {text}'))
    if games[0].fault or len(games) > 1:
        raise InputError(f"{text[:40]!r} is not a line of moves")
    return _continued(fen, (), [word for _, word in games[0].words])


def _continued(fen: str, moves: Sequence[str], words: Sequence[str]) -> tuple[str, ...]:
    board, small = chess.Board(fen), any(map(_SMALL_PIECE.match, words))
    for uci in moves:
        board.push_uci(uci)
    for word in words:
        if not _NUMBER.fullmatch(word):
            board.push(_move(board, word.lower() if _UCI.fullmatch(word) else word, small))
    return tuple(move.uci() for move in board.move_stack)


def _move(board: chess.Board, word: str, small_pieces: bool) -> chess.Move:
    """The one legal move that a word can mean."""
    name = repr(word[:20])
    if word in ("--", "Z0", "0000", "@@@@"):
        raise InputError(f"{name} passes the turn, which the rules do not allow")
    san = _SUFFIX.sub("", word[:20].translate(_SPELLING)).removeprefix("P").replace("/", "=")
    if san[:1] in ("o", "O"):
        readings = [san.upper()]
    elif san[:1] == "b" and small_pieces:  # bxc3 may then be a pawn's move or a bishop's
        readings = [san, "B" + san[1:]]
    else:
        readings = [san[0].upper() + san[1:] if _SMALL_PIECE.match(san) else san]
    moves, fault = set(), f"{name} is not a move: the piece letters must be the English K, Q, R, B and N"
    for reading in readings:
        try:
            moves.add(board.parse_san(reading))
        except chess.AmbiguousMoveError:
            raise InputError(f"{name} could be more than one move in {board.fen()}") from None
        except chess.IllegalMoveError:
            fault = f"{name} is not legal in {board.fen()}"
        except ValueError:
            continue
    if len(moves) > 1:
        raise InputError(f"{name} could be a pawn's move or a bishop's: write the pieces in capitals")
    if not any(moves):
        raise InputError(fault)
    move = moves.pop()
    return board.find_move(move.from_square, move.to_square, move.promotion)
