"""Whether the child hears what matters. The rules and Lichess's evals judge that, and not our own coach."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import chess
import chess.pgn

import buddy_types as bt
from buddy_types.terminal import tell
from companion.bench.measure import Measure
from companion.offline.scripted import play_script
from companion.offline.session import OfflineSession
from companion.settings import load_settings
from game_engine.stockfish_download import ensure_stockfish

_WHOLE = 10  # one game in so many is played whole, with each colour in turn
_QUICK_GAMES = 20
_PAWNS = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}
_LOST, _DROP = 2, 150  # a lost piece costs this many pawns after her next move, and centipawns by the evals
_MENTION = re.compile(r"(your|my) (pawn|knight|bishop|rook|queen|king) on ([a-h][1-8])", re.IGNORECASE)
_TOOK = re.compile(r"(?:I took|I just took|I caught|that was) your (\w+) on ([a-h][1-8])")


@dataclass
class _Tally:
    moves: int = 0
    spoken: int = 0
    repeats: int = 0
    false: int = 0
    too_long: int = 0
    happened: Counter[str] = field(default_factory=Counter)
    named: Counter[str] = field(default_factory=Counter)
    hints: Counter[bool] = field(default_factory=Counter)  # by whether they give a reason


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """Plays some games whole, and each moment that matters in half of them all, with no camera."""
    if data is None or not (data / "games.pgn").is_file():
        raise bt.MissingError("the coach's benchmark needs a data folder with games.pgn")
    ensure_stockfish(tell)
    with (data / "games.pgn").open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))[: _QUICK_GAMES if quick else None]
    whole, tally, moments = games[::_WHOLE], _Tally(), _Tally()
    with closing(OfflineSession(load_settings(overrides=["play.seed=0"]))) as session:
        for number, game in enumerate(whole):
            _play(session, tally, list(game.mainline()), "black" if number % 2 else "white")
        for game in games[::2]:
            nodes = list(game.mainline())
            for ply, node in enumerate(nodes):
                if any(_what_matters(node)):
                    _play(session, moments, nodes[ply : ply + 2], "black" if node.turn() else "white")
    for kind in ("lost pieces", "missed mates in one", "allowed mates in one"):
        if happened := moments.happened[kind]:
            sample = f"of {happened}; in whole games {tally.named[kind]} of {tally.happened[kind]}"
            yield Measure(
                name=f"{kind} named", value=moments.named[kind] / happened, at_least=0.9, baseline=sample
            )
    sample = f"{tally.moves} moves in {len(whole)} games"
    yield Measure(name="moves spoken on", value=tally.spoken / tally.moves, at_most=0.6, baseline=sample)
    yield Measure(name="remarks repeated in a game", value=tally.repeats / len(whole), at_most=0.5)
    yield Measure(
        name="false claims",
        value=tally.false + moments.false,
        at_most=0,
        baseline=f"in {tally.spoken + moments.spoken} remarks",
    )
    yield Measure(name="remarks or sentences too long", value=tally.too_long + moments.too_long, at_most=0)
    hints = tally.hints.total()
    yield Measure(
        name="first hints with no reason",
        value=tally.hints[False] / hints,
        at_most=0.15,
        baseline=f"of {hints}",
    )


def _play(session: OfflineSession, tally: _Tally, nodes: list[chess.pgn.ChildNode], side: bt.Side) -> None:
    script = tuple(node.move.uci() for node in nodes)
    setup = bt.Setup(child="Ana", side=side, fen=nodes[0].parent.board().fen(), script=script)
    _count(tally, nodes, play_script(session, setup, "none", pace=8.0))


def _count(tally: _Tally, nodes: list[chess.pgn.ChildNode], messages: Iterable[bt.Message]) -> None:
    said: dict[int, list[bt.Speech]] = {}  # from each of her moves to her next, by ply
    for message in messages:
        if isinstance(message, bt.Situation):
            said[message.ply] = []
        elif isinstance(message, bt.Hint):
            tally.hints[bool(message.reason)] += 1
        elif isinstance(message, bt.Speech) and message.text:
            sentences = re.split(r"(?<=[.!?]) ", message.text)
            tally.too_long += len(message.text.split()) > 25 or any(
                len(one.split()) > 14 for one in sentences
            )
            if said and message.kind not in ("procedure", "review"):
                said[max(said)].append(message)
    heard = Counter[str]()
    for ply, speeches in said.items():
        node, text = nodes[ply - 1], " ".join(speech.text for speech in speeches)
        tally.moves, tally.spoken = tally.moves + 1, tally.spoken + bool(text)
        heard.update(speech.text for speech in speeches)
        for kind, word in _what_matters(node):
            tally.happened[kind] += 1
            tally.named[kind] += word in text.lower()
            if word not in text.lower():
                tell(f"  {kind}: {node.san()} in {node.parent.board().fen()} got {text!r}")
        if fault := _false_claim(node, text):
            tally.false += 1
            tell(f"  {fault}: {node.san()} in {node.parent.board().fen()} got {text!r}")
    tally.repeats += heard.total() - len(heard)


def _mates(board: chess.Board) -> bool:
    def mates(move: chess.Move) -> bool:
        board.push(move)
        found = board.is_checkmate()
        board.pop()
        return found

    return any(map(mates, list(board.legal_moves)))


def _balance(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(_PAWNS[piece.symbol().lower()] * (1 if piece.color == side else -1) for piece in pieces)


def _what_matters(node: chess.pgn.ChildNode) -> Iterator[tuple[str, str]]:
    """Each kind of event at this move, with the words that name it."""
    before, after, reply = node.parent.board(), node.board(), node.next()
    side, was, now = before.turn, node.parent.eval(), node.eval()
    if _mates(before) and not after.is_checkmate():
        yield "missed mates in one", "checkmate"
    if was is None or now is None or reply is None:
        return
    if _mates(after) and was.pov(side).mate() != -1:
        yield "allowed mates in one", "checkmate"
    piece = after.piece_type_at(reply.move.to_square)
    drop = was.pov(side).score(mate_score=3000) - now.pov(side).score(mate_score=3000)
    cost = _balance(before, side) - _balance((reply.next() or reply).board(), side)
    if piece not in (None, chess.PAWN) and drop >= _DROP and cost >= _LOST:
        yield "lost pieces", f"your {chess.piece_name(piece or 0)}"


def _false_claim(node: chess.pgn.ChildNode, text: str) -> str:
    """What the rules contradict in a remark on this move, if anything."""
    before, after, reply = node.parent.board(), node.board(), node.next()
    boards = [before, after, *([reply.board()] if reply else [])]
    for whose, name, square in _MENTION.findall(text):
        piece = chess.Piece(chess.PIECE_NAMES.index(name), (whose.lower() == "your") == before.turn)
        if not any(board.piece_at(chess.parse_square(square)) == piece for board in boards):
            return "no such piece"
    if (took := _TOOK.search(text)) and not (reply and chess.square_name(reply.move.to_square) == took[2]):
        return "no such capture"
    if re.search(r"[Yy]ou had (a )?checkmate(?! in \d)|checkmate for you|have checkmated me", text):
        return "" if _mates(before) else "she had no mate"
    if re.search(r"(I|My \w+) had (a )?checkmate|have given checkmate|left me a checkmate", text):
        return "" if _mates(after) else "the buddy had no mate"
    if reply and re.search(r"checkmate on \w\d( next|!|\. Look after)", text):
        board = reply.board()
        board.push(chess.Move.null())
        return "" if _mates(board) else "there is no threat"
    return ""
