"""Finds the memorable moves of one game, and tracks what each led to."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from behaviour.memory.record import PIECES, Episode, Motif, Piece, Role
from buddy_types import Advice, Explanation, GameStart, Hint, Position, Situation
from buddy_types.words import PAWNS

if TYPE_CHECKING:
    import chess

_TACTICS: dict[str, Motif] = {
    "fork": "fork",
    "pin": "pin",
    "skewer": "skewer",
    "discovered_attack": "discoveredAttack",
    "promotion": "promotion",
}
_PLAIN: tuple[Motif, ...] = ("mateIn1", "hangingPiece")
_SLIPS: dict[str, tuple[Motif, Role]] = {
    "allows_mate": ("mateIn1", "allowed"),
    "missed_mate": ("mateIn1", "missed"),
    "hangs_piece": ("hangingPiece", "allowed"),
    "missed_capture": ("hangingPiece", "missed"),
    "stalemate": ("stalemate", "allowed"),
    **{f"allows_{kind}": (motif, "allowed") for kind, motif in _TACTICS.items()},
    **{f"missed_{kind}": (motif, "missed") for kind, motif in _TACTICS.items()},
}


def _piece(name: str | None) -> Piece | None:
    return next((piece for piece in PIECES if piece == name), None)


def _classify(now: Situation, advice: Advice, hint: Hint | None) -> tuple[Motif, Role, Piece | None] | None:
    if now.final and _after(now.fen, now.move).is_checkmate():
        return "mateIn1", "found", None
    if advice.explanation:
        slip = _SLIPS.get(advice.explanation.kind)
        return slip and (*slip, _piece(advice.explanation.piece))
    played = hint is not None and hint.move == now.move
    if now.judgement in ("mistake", "blunder"):
        offered = _offered(now.fen, hint) if hint and not played else None
        return offered and (offered, "missed", None)
    praised, captured = advice.praise.kind if advice.praise else "", _piece(now.captures.child)
    offered = _offered(now.fen, hint) if hint and played else None
    if praised in _TACTICS:
        return _TACTICS[praised], "found", None
    if captured and PAWNS[captured] - PAWNS.get(now.captures.robot or "", -1) < 2:
        captured = None  # a recapture only completes a trade
    if captured and (praised == "wins_piece" or offered == "hangingPiece"):
        return "hangingPiece", "found", captured
    if offered and offered in _TACTICS:
        return offered, "found", None
    if captured in ("queen", "rook") and now.judgement == "good" and not _begins_trade(now):
        return "capture", "found", captured
    return None


def _begins_trade(now: Situation) -> bool:
    """Whether the buddy can take back about as much as the move took."""
    import chess

    from game_engine.material import exchange

    board, move = _after(now.fen), chess.Move.from_uci(now.move)
    return board.is_legal(move) and exchange(board, move) < 2


def _offered(fen: str, hint: Hint) -> Motif | None:
    """The hint's motif, if the hinted move itself creates it rather than a later move of its line."""
    import chess

    from game_engine.material import exchange

    if hint.motif not in ("fork", "pin", "skewer"):
        return next((motif for motif in _PLAIN if motif == hint.motif), None)
    board = _after(fen, hint.move)
    if not board.move_stack:
        return None
    square, theirs = board.peek().to_square, board.occupied_co[board.turn]
    captures = list(board.generate_legal_captures(to_mask=chess.BB_SQUARES[square]))
    if any(exchange(board, capture) >= 0 for capture in captures):
        return None  # the piece is given up, and the motif comes after that
    targets = board.attacks(square) & theirs & ~board.pawns
    if hint.motif == "fork":
        return "fork" if len(targets) > 1 else None
    direct = board.attacks_mask(square)
    for target in targets:
        board.remove_piece_at(target)
    behind = chess.SquareSet(board.attacks_mask(square) & ~direct & theirs & ~board.pawns)
    return _TACTICS[hint.motif] if behind else None


def _after(fen: str, *moves: str) -> chess.Board:
    """The board after some moves; an empty one if they do not fit the position."""
    import chess  # `child show` imports this package, and should not pay for python-chess

    try:
        board = chess.Board(fen)
        for move in moves:
            board.push_uci(move)
    except ValueError:
        return chess.Board(None)
    return board


def _was_target(episode: Episode, why: Explanation, sequel: tuple[str, ...]) -> bool:
    """Whether the buddy's second reply captures the target of the tactic that its first one set up."""
    import chess

    tactic, answer, capture = sequel
    board, square = _after(episode.fen, episode.move, tactic), chess.parse_square(capture[2:4])
    attacker = chess.parse_square(tactic[2:4])
    if why.line[1:2] != (tactic,) or answer[2:4] == capture[2:4] or not board.piece_at(square):
        return False  # another move, or a piece that only came there afterwards
    if episode.motif == "fork":
        return capture[:2] == tactic[2:4] and square in board.attacks(attacker)
    if episode.motif == "pin" and why.line[3:4] == (
        capture,
    ):  # the pinner often leaves the capture to another
        return capture[2:4] == why.square
    return capture[:2] == tactic[2:4] and capture[2:4] == why.square


class GameLog:
    """The episodes of the game in progress. Its inputs may come in any order."""

    def __init__(self, start: GameStart, visit: int, first_id: int) -> None:
        self._start, self._visit, self._next_id = start, visit, first_id
        self._episodes: dict[int, Episode] = {}  # by turn
        self._reasons: dict[int, Explanation] = {}
        self._plies: dict[int, int] = {}  # of every turn seen
        self._hinted: set[int] = set()
        self._undone: set[int] = set()
        self._replies: dict[int, Position] = {}  # after each move of the buddy's, by its ply

    @property
    def is_empty(self) -> bool:
        """Whether the child has yet to move."""
        replied = any(ply > len(self._start.moves) + 1 for ply in self._replies)
        return not (self._plies or replied)

    def observe(self, situation: Situation, advice: Advice, hint: Hint | None) -> Episode | None:
        """Take in a move, and give its episode if it makes one."""
        turn = situation.turn
        if turn in self._plies:
            return None
        self._plies[turn] = situation.ply
        kind = _classify(situation, advice, hint)
        if kind is None:
            return None
        motif, role, piece = kind
        self._episodes[turn] = Episode(
            id=self._next_id,
            visit=self._visit,
            uid=self._start.uid,
            date=self._start.date,
            ply=situation.ply,
            move=situation.move,
            fen=situation.fen,
            motif=motif,
            role=role,
            piece=piece,
            mate=(motif, role) == ("mateIn1", "found"),
            loss=round(min(2.0, max(0.0, situation.loss)), 3),
        )
        self._next_id += 1
        if advice.explanation:
            self._reasons[turn] = advice.explanation
        return self._settled(turn)

    def hinted(self, turn: int) -> None:
        """The child was shown a hint."""
        self._hinted.add(turn)

    def taken_back(self, turn: int) -> None:
        """The move of that turn was undone."""
        self._undone.add(turn)

    def robot_moved(self, position: Position) -> None:
        """The buddy has replied."""
        self._replies[len(position.moves)] = position

    def episodes(self) -> list[Episode]:
        """The episodes so far, each with what is known to have followed."""
        return [self._settled(turn) for turn in sorted(self._episodes)]

    def _settled(self, turn: int) -> Episode:
        episode = self._episodes[turn]
        attempts = [other for other, ply in self._plies.items() if ply == episode.ply]
        reply = self._replies.get(episode.ply + 1)
        undone = turn in self._undone or max(attempts) > turn
        undone = undone or (reply is not None and reply.moves[-2] != episode.move)
        # A second try follows the buddy's explanation of the first, so it is not unaided.
        hinted = turn in self._hinted or min(attempts) < turn or turn - 1 in self._undone
        episode = replace(episode, hinted=hinted, taken_back=undone)
        if undone or reply is None or episode.role != "allowed":
            return episode
        return self._followed_up(episode, self._reasons[turn], reply)

    def _followed_up(self, episode: Episode, why: Explanation, reply: Position) -> Episode:
        if episode.motif == "mateIn1":
            outcome = reply.outcome
            return replace(episode, mate=outcome is not None and outcome.reason == "checkmate")
        if episode.motif == "hangingPiece" and reply.moves[-1][2:4] == why.square:
            taken = _piece(reply.captured)
            if taken and taken == episode.piece:
                return replace(episode, taken=taken, taken_ply=episode.ply + 1)
        later = self._replies.get(episode.ply + 3)
        if (
            episode.motif in ("fork", "pin", "skewer")
            and later
            and later.captured
            and _was_target(episode, why, later.moves[-3:])
        ):
            return replace(episode, taken=_piece(later.captured), taken_ply=episode.ply + 3)
        return episode
