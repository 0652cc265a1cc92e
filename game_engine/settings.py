"""The settings of the chess engine."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class EngineSettings:
    """Which engine judges the moves, how hard it looks, and who chooses the buddy's own."""

    path: Annotated[str, Meta(description="The Stockfish program; empty to look in the usual places")] = ""
    nodes: Annotated[
        int, Meta(ge=100, le=10_000_000, description="The size of the search that judges a position")
    ] = 20_000
    ponder: Annotated[bool, Meta(description="Judge the child's possible moves while they think")] = True
    habits: Annotated[
        str, Meta(description="A model from `train opponent`; empty for the one that is shipped")
    ] = ""
    opponent: Annotated[
        str, Meta(description="Another UCI engine, with any arguments, to play instead of the levels")
    ] = ""
    opponent_options: Annotated[
        str, Meta(description="That engine's UCI options, as in `Skill Level=3; Hash=16`")
    ] = ""
    opponent_nodes: Annotated[
        int, Meta(ge=1, le=100_000_000, description="The size of that engine's search")
    ] = 20_000

    def __post_init__(self) -> None:
        self.uci_options()

    def uci_options(self) -> dict[str, str]:
        """The other engine's options by name."""
        options = {}
        for item in filter(str.strip, self.opponent_options.split(";")):
            name, equals, value = item.partition("=")
            if not (name.strip() and equals and item.isprintable()):
                raise ValueError(f"opponent_options must read NAME=VALUE; NAME=VALUE, not {item.strip()!r}")
            options[name.strip()] = value.strip()
        return options
