"""Short real games, played into a ChildMemory as the speech stage would."""

from dataclasses import dataclass, field

import chess

import buddy_types as bt
from behaviour.memory import ChildMemory
from tests.behaviour.memory.claims import Played

FORK_FEN = "4k3/7p/8/8/1n6/8/7P/R3K3 w - - 0 1"  # the buddy's knight can fork on c2
FINDS_FEN = "r3k3/7p/8/1N6/8/8/7P/4K3 w - - 0 1"  # the child's can on c7


@dataclass(frozen=True)
class Game:
    """Both sides' moves, with the coach's findings by ply."""

    fen: str
    moves: str
    slips: dict = field(default_factory=dict)
    hints: dict = field(default_factory=dict)
    winner: str = "none"


def slip(kind, line, piece=None, square=None):
    return bt.Explanation(kind=kind, text="", line=tuple(line.split()), piece=piece, square=square)


ALLOWS_FORK = {1: slip("allows_fork", "h2h3 b4c2 e1d2 c2a1", "rook", "a1")}
FORKED = Game(FORK_FEN, "h2h3 b4c2 e1d2 c2a1", ALLOWS_FORK, winner="robot")
SPARED = Game(FORK_FEN, "h2h3 h7h6 e1d2 h6h5", ALLOWS_FORK)
FORKS = Game(FINDS_FEN, "b5c7 e8d7 c7a8 d7c8", hints={1: ("b5c7", "fork")}, winner="child")
HANGS_QUEEN = Game(
    bt.START_FEN, "e2e4 g8f6 d1h5 f6h5", {3: slip("hangs_piece", "d1h5 f6h5", "queen", "h5")}, winner="robot"
)
MATED = Game(bt.START_FEN, "f2f3 e7e5 g2g4 d8h4", {3: slip("allows_mate", "g2g4 d8h4")}, winner="robot")
MATES = Game(bt.START_FEN, "e2e4 f7f6 d2d4 g7g5 d1h5", hints={5: ("d1h5", "mateIn1")}, winner="child")
QUIET = Game(bt.START_FEN, "e2e4 e7e5")


def inputs(game):
    """What the memory is given, as calls: a method's name and its arguments."""
    board, moves = chess.Board(game.fen), tuple(game.moves.split())
    for ply, uci in enumerate(moves, 1):
        fen, victim = board.fen(), board.piece_type_at(chess.Move.from_uci(uci).to_square)
        captured, turn = victim and chess.piece_name(victim), ply // 2 + 1
        board.push_uci(uci)
        if ply % 2 == 0:
            outcome = bt.Outcome(winner="robot", reason="checkmate") if board.is_checkmate() else None
            fields = {"moves": moves[:ply], "captured": captured, "outcome": outcome}
            yield "robot_moved", (bt.Position(turn=turn, status="child", change="robot_move", **fields),)
            continue
        why = game.slips.get(ply)
        move, motif = game.hints.get(ply, (uci, None))
        situation = bt.Situation(
            turn=turn,
            ply=ply,
            move=uci,
            fen=fen,
            state=0,
            evolution=0,
            captures=bt.Captures(child=captured),
            loss=0.6 if why else 0,
            judgement="blunder" if why else "good",
            final=board.is_game_over(),
        )
        hint = bt.Hint(turn=turn, move=move, motif=motif, steps=(), state=0)
        yield "observe", (situation, bt.Advice(turn=turn, explanation=why), hint)


class Child:
    """Keeps only the note and the games between visits, as the store does."""

    def __init__(self, name="ana", seed=0):
        self.name, self.seed, self.note, self.games = name, seed, None, []

    def memory(self, **fields):
        n = len(self.games)
        start = {
            "uid": f"{self.name}-{n}",
            "setup": bt.Setup(child=self.name),
            "profile": bt.Profile(games=n),
            "seed": self.seed + n,
            "date": f"day {n}",
        }
        return ChildMemory(self.note, bt.GameStart(**start | fields))

    def play(self, game, before=lambda memory: None, **fields):
        """One visit. Gives the greeting, then the recalls."""
        memory = self.memory(**fields)
        before(memory)
        said = [memory.greeting()]
        said += filter(None, [getattr(memory, name)(*arguments) for name, arguments in inputs(game)])
        memory.finish(bt.Outcome(winner=game.winner, reason=""), None)
        self.note, self.practise = memory.dump(), memory.practise()
        self.games.append(Played(game.fen, tuple(game.moves.split()), "white", game.winner))
        return said
