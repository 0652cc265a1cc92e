import sys
from contextlib import closing

import pytest

from game_engine.engine import Engine
from game_engine.stockfish_download import ensure_stockfish


@pytest.fixture(scope="session")
def stockfish():
    return ensure_stockfish(print)


@pytest.fixture(scope="session")
def engine(stockfish):
    with closing(Engine(stockfish)) as shared:
        yield shared


@pytest.fixture
def fake_engine(tmp_path):
    """Writes a UCI engine that runs one statement for each `go`."""

    def write(on_go):
        program = tmp_path / "fake engine"
        program.with_suffix(".py").write_text(
            "import sys\n"
            "for line in sys.stdin:\n"
            "    word = line.split()[0]\n"
            "    if word == 'uci': print('id name Fake\\noption name Hash type spin\\nuciok')\n"
            "    if word == 'isready': print('readyok')\n"
            f"    if word == 'go': {on_go}\n"
        )
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -ISu "$0.py"\n')
        program.chmod(0o755)
        return program

    return write
