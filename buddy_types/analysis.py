"""What the chess engine finds. All figures are from the child's side."""

from dataclasses import dataclass

from buddy_types.message import GameMessage
from buddy_types.words import Judgement


@dataclass(frozen=True, kw_only=True)
class Verdict(GameMessage):
    """The quick judgement of the child's move, on which the first reaction waits."""

    state: float  # winning chances after the move, -1 to 1
    start_state: float  # in the game's starting position
    loss: float
    judgement: Judgement
    best: str
    mate: int | None = None  # moves to a forced mate: above 0 the child's, below 0 the robot's


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """Why a move was bad, or good, with its proof."""

    kind: str
    text: str
    line: tuple[str, ...]  # legal moves from the position before the move
    piece: str | None = None
    square: str | None = None


@dataclass(frozen=True, kw_only=True)
class Advice(GameMessage):
    """The slower findings on the child's move, and the buddy's choice of replies."""

    explanation: Explanation | None = None
    praise: Explanation | None = None
    reply: str | None = None  # the buddy's move at its level; none if the game is over
    gift: str | None = None  # a believable weak move, if there is one
    resign: bool = False  # the buddy gives up in place of its reply
    lost: Explanation | None = None  # the piece that the reply, or the script's, wins from the child


@dataclass(frozen=True, kw_only=True)
class Hint(GameMessage):
    """A good move for the child, found as soon as it is their turn."""

    move: str
    motif: str | None  # a Lichess theme
    steps: tuple[str, ...]  # three sentences: the idea, the piece, the move
    state: float  # the child's winning chances with it
    mate: int | None = None
    reason: str = ""  # what the first sentence gives, as in fork or in_danger; empty if it gives none


@dataclass(frozen=True, kw_only=True)
class Missed:
    """A chance that the child missed."""

    fen: str
    line: tuple[str, ...]  # what she could have played, with the best defence
    theme: str  # a Lichess theme, or empty


@dataclass(frozen=True, kw_only=True)
class Review(GameMessage):
    """A look back at a finished game."""

    best_text: str = ""  # empty if no move earned praise
    best_fen: str = ""  # before that move
    best_move: str = ""
    practise: str = ""  # a Lichess theme; empty if nothing stood out
    practise_text: str = ""
    pgn: str = ""  # the game, annotated
    missed: tuple[Missed, ...] = ()
