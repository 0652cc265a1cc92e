"""The `board` section of the settings."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class BoardSettings:
    """The DGT board, and how long it waits before it believes what it sees."""

    port: Annotated[str, Meta(description="The board's serial port; empty for no board")] = ""
    settle: Annotated[
        float, Meta(ge=0.01, le=10, description="Seconds of quiet after a move that can go no further")
    ] = 0.5
    slide: Annotated[
        float, Meta(ge=0.01, le=10, description="Seconds of quiet after a move whose piece may be sliding on")
    ] = 0.75
    castle: Annotated[
        float,
        Meta(ge=0.01, le=60, description="Seconds of quiet after a rook move that may be half of castling"),
    ] = 2.5
    notice: Annotated[
        float, Meta(ge=0.01, le=60, description="Seconds of quiet before wrong squares are named")
    ] = 1.5
    lifted: Annotated[
        float, Meta(ge=0.01, le=600, description="The same, if they may be a move that is half made")
    ] = 10.0
