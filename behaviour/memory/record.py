"""The exact record of a child's visits, and its stored form."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

import msgspec

from buddy_types import InputError, Side

VERSION = 1
MAX_NOTE_CHARACTERS = 2**20

# A Lichess theme where there is one. `capture` is the child's winning of the buddy's queen or rook.
Motif = Literal[
    "mateIn1",
    "hangingPiece",
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "promotion",
    "stalemate",
    "capture",
]
MOTIFS: tuple[Motif, ...] = get_args(Motif)
Role = Literal["found", "missed", "allowed"]
Piece = Literal["pawn", "knight", "bishop", "rook", "queen"]
PIECES: tuple[Piece, ...] = get_args(Piece)
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


@dataclass(frozen=True, kw_only=True)
class Episode:
    """One move of the child's that is worth remembering."""

    id: Count
    visit: Count
    uid: str  # the game's, in the store
    date: str
    ply: Annotated[int, msgspec.Meta(ge=1)]
    move: str
    fen: str  # before the move
    motif: Motif
    role: Role
    piece: Piece | None = None  # that was at stake, or that the child took
    taken: Piece | None = None  # what the buddy really took as a result
    taken_ply: int | None = None
    mate: bool = False  # the game ended in checkmate with this move or its reply
    hinted: bool = False
    taken_back: bool = False
    loss: Annotated[float, msgspec.Meta(ge=0, le=2)] = 0.0

    @property
    def speakable(self) -> bool:
        """Whether the buddy may mention it: not if it was taken back, or was found with a hint."""
        return not self.taken_back and not (self.hinted and self.role == "found")


@dataclass(frozen=True, kw_only=True)
class Visit:
    """One game in which the child moved."""

    number: Count  # from 1
    uid: str
    date: str
    games: Count  # the stored games up to this one, plus any straight after it that made no visit
    side: Side
    exercise: str = ""
    winner: str = "none"
    reason: str = ""
    slips: dict[Motif, Count]
    finds: dict[Motif, Count]  # without a hint
    review: str = ""  # the theme that the game's review picked


@dataclass(frozen=True, kw_only=True)
class Cell:
    """A neuron of the K-means memory. Its chromosomes follow from the episodes."""

    time: Count  # a visit's number
    rate: Annotated[float, msgspec.Meta(ge=0, le=1)]
    traces: Annotated[
        tuple[tuple[Count, Annotated[float, msgspec.Meta(gt=0, le=1)]], ...], msgspec.Meta(min_length=1)
    ]  # an episode's id, and the chance of recalling it


@dataclass(frozen=True, kw_only=True)
class Record:
    """All that is remembered of one child."""

    version: int = VERSION
    visits: tuple[Visit, ...] = ()  # the latest few, oldest first
    episodes: tuple[Episode, ...] = ()
    neurons: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class _Header:
    version: Annotated[int, msgspec.Meta(ge=1)]


def encode(record: Record) -> str:
    """A record as JSON."""
    return msgspec.json.encode(record).decode()


def decode(saved: str) -> Record:
    """A record from JSON that `encode` wrote."""
    if len(saved) > MAX_NOTE_CHARACTERS:
        raise InputError(f"the memory note is longer than the limit of {MAX_NOTE_CHARACTERS} characters")
    try:
        version = msgspec.json.decode(saved, type=_Header).version
        record = msgspec.json.decode(saved, type=Record) if version <= VERSION else None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"the memory note is damaged: {error}") from None
    if record is None:
        raise InputError(f"the memory note has version {version}, newer than {VERSION}: update Chess Buddy")
    ids = {episode.id for episode in record.episodes}
    if len(ids) < len(record.episodes) or any(i not in ids for c in record.neurons for i, _ in c.traces):
        raise InputError("the memory note is damaged: its neurons and episodes do not match")
    return record
