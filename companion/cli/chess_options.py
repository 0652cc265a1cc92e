"""What `analyse`, `hint`, `opponent` and `train opponent` share: the engine, and positions to read."""

import argparse
from collections.abc import Iterator
from contextlib import closing

import chess

from buddy_types import InputError
from buddy_types.terminal import tell
from companion.cli.standard_input import input_lines
from companion.settings import Settings
from game_engine.engine import Engine
from game_engine.positions import parse_fen
from game_engine.stockfish import find_stockfish
from game_engine.stockfish_download import ensure_stockfish


def add_positions(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "fens", nargs="+", metavar="FEN", help="in quotes; or - for one a line on standard input"
    )
    parser.add_argument("--jsonl", action="store_true", help="print a line of JSON for each position")


def open_engine(settings: Settings) -> closing[Engine]:
    """Stockfish, fetched first if need be."""
    path = settings.engine.path
    return closing(Engine(find_stockfish(path) if path else ensure_stockfish(tell), settings.engine.nodes))


def positions(fens: list[str]) -> Iterator[chess.Board]:
    """The positions on the command line, where `-` stands for those on standard input."""
    if len(fens) > 1 and fens[1] in ("w", "b"):  # one FEN without its quotes
        fens = [" ".join(fens)]
    for fen in fens:
        yield from _piped() if fen == "-" else [parse_fen(fen)]


def _piped() -> Iterator[chess.Board]:
    for number, line in enumerate(input_lines(), 1):
        if fen := line.strip():
            try:
                yield parse_fen(fen.strip('"'))
            except InputError as error:
                raise InputError(f"standard input, line {number}: {error}") from None
