"""Checks an English sentence about the past against played games, with no help from the memory's code."""

import re
from dataclasses import dataclass
from itertools import pairwise

import chess


@dataclass(frozen=True)
class Played:
    """A game as the store has it."""

    fen: str
    moves: tuple[str, ...]
    side: str
    winner: str
    exercise: str = ""

    def steps(self, child):
        """One side's moves, each with the board before it, and its index."""
        board = chess.Board(self.fen)
        for i, uci in enumerate(self.moves):
            if (board.turn == (self.side == "white")) == child:
                yield board.copy(stack=False), chess.Move.from_uci(uci), i
            board.push_uci(uci)


def _after(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


def _hit(board, move):
    after = _after(board, move)
    return after.attacks(move.to_square) & after.occupied_co[after.turn]


def _takes(board, move, piece):
    victim = board.piece_type_at(move.to_square)
    return victim is not None and (chess.piece_name(victim) == piece or piece is None)


def _lines_up(board, move):
    """Whether some attacked piece then shields a fellow."""
    after = _after(board, move)
    theirs = after.occupied_co[after.turn]
    for attacker in chess.SquareSet(after.occupied_co[board.turn]):
        for front in after.attacks(attacker) & theirs:
            bare = after.copy(stack=False)
            bare.remove_piece_at(front)
            if bare.attacks_mask(attacker) & ~after.attacks_mask(attacker) & theirs:
                return True
    return False


def _uncovers(board, move):
    after = _after(board, move)
    others = chess.SquareSet(after.occupied_co[board.turn] & ~chess.BB_SQUARES[move.to_square])
    return any(after.attacks_mask(s) & ~board.attacks_mask(s) & after.occupied_co[after.turn] for s in others)


_MAKES = {
    "fork": lambda board, move: len(_hit(board, move)) > 1,
    "pin": _lines_up,
    "skewer": _lines_up,
    "discovered attack": _uncovers,
    "promotion": lambda board, move: bool(move.promotion),
}


def _did(game, child, test):
    return any(test(board, move) for board, move, _ in game.steps(child))


def _could(game, child, test):
    boards = [board for board, _, _ in game.steps(child)]
    if not child:  # the game may end before the buddy's reply
        boards = [_after(board, move) for board, move, _ in game.steps(True)]
    return any(test(board, move) for board in boards for move in board.legal_moves)


def _tactic_took(game, tactic, piece):
    steps = list(game.steps(False))
    return any(
        _MAKES[tactic](board, move)
        and _takes(later, capture, piece)
        and (tactic == "pin" or capture.from_square == move.to_square)
        for (board, move, _), (later, capture, _) in pairwise(steps)
    )


def _mates(board, move):
    return _after(board, move).is_checkmate()


_TACTIC = "(fork|pin|skewer|discovered attack)"
_CLAIMS = {
    f"a {_TACTIC} (?:took|cost you) your (\\w+)": _tactic_took,
    f"you found a {_TACTIC}": lambda game, tactic: _did(game, True, _MAKES[tactic]),
    f"there was a {_TACTIC} to find": lambda game, tactic: _could(game, True, _MAKES[tactic]),
    f"I had the chance of a {_TACTIC}": lambda game, tactic: _could(game, False, _MAKES[tactic]),
    "you promoted a pawn": lambda game: _did(game, True, _MAKES["promotion"]),
    "(you|I) had the chance to promote": lambda game, who: _could(game, who == "you", _MAKES["promotion"]),
    "you (?:captured|spotted) my (\\w+)": lambda game, x: _did(game, True, lambda b, m: _takes(b, m, x)),
    "I took your (\\w+)": lambda game, x: _did(game, False, lambda b, m: _takes(b, m, x)),
    "your king was in danger": lambda game: _could(game, False, lambda b, m: b.gives_check(m)),
    "your (\\w+) was in danger": lambda game, x: _could(game, False, lambda b, m: _takes(b, m, x)),
    "there was something to capture": lambda game: _could(game, True, lambda b, m: b.is_capture(m)),
    "there was a checkmate to find": lambda game: _could(game, True, lambda b, m: b.gives_check(m)),
    "there was a stalemate": lambda game: _did(game, True, lambda b, m: _after(b, m).is_stalemate()),
    "(you|I) checkmated": lambda game, who: _did(game, who == "you", _mates),
    "you won": lambda game: game.winner == "child",
    "we drew": lambda game: game.winner == "draw",
    "we worked on an exercise": lambda game: bool(game.exercise),
    "you played right to the end": lambda game: _did(game, False, _mates),
    "we stopped before the end": lambda game: not (_did(game, True, _mates) or _did(game, False, _mates)),
    "we made a start": lambda game: bool(game.moves),
}


def is_true(sentence, earlier_games):
    """Whether the games, oldest first, bear out what a sentence says of the past."""
    when, past = re.search("(Last time|In our last game|In an earlier game) (.*)", sentence).groups()
    games = earlier_games if when == "In an earlier game" else earlier_games[-1:]
    for pattern, holds in _CLAIMS.items():
        if match := re.match(pattern, past):
            return any(holds(game, *match.groups()) for game in games)
    raise AssertionError(f"no check for {sentence!r}")
