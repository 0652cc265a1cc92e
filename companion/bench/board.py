"""Real games, played on the emulated board's bytes with seeded fumbles."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

from buddy_types import MissingError
from companion.bench.measure import Measure
from companion.devices.board import hands, protocol
from companion.devices.board.sensors import Sensors
from game_engine.physical import Event, Mismatch, Placement, Played, Reader, TakenBack, gestures

_BYTE_SECONDS = 10 / protocol.BAUD
_CLOCK = protocol.frame(0x8D, bytes(7))


@dataclass(frozen=True)
class Reading:
    """What two readers made of one fumbled game."""

    events: list[Event]  # ours, without mismatches
    baseline: list[chess.Move]
    fumbles: dict[str, int]


class _QuietReader:
    """The usual way: after half a second of quiet, take the legal move that fits."""

    def __init__(self, board: chess.Board) -> None:
        self.board = board.copy()
        self._seen, self._since = Placement.of(board), 0.0

    def see(self, seen: Placement, t: float) -> None:
        if t - self._since >= 0.5 and (move := gestures.one_move(self.board, self._seen, lambda board: None)):
            self.board.push(move)
        if seen != self._seen:
            self._seen, self._since = seen, t


def _wire(
    touches: Sequence[hands.Touch], letters: list[str], turn: int, rng: random.Random
) -> Iterator[tuple[bytes, float]]:
    """What the cable carries, and the pause after each part: updates, polls, a clock and line noise."""
    yield protocol.encode_dump(letters[::-1] if turn else letters), 0.0
    for square, letter, pause in touches:
        letters[square] = letter
        extra = rng.choices([b"", _CLOCK, rng.randbytes(rng.randint(1, 6))], [18, 1, 1])[0]
        yield extra + protocol.encode_update(square ^ turn, letter), min(pause, 1.0)
        if pause > 1:
            yield protocol.encode_dump(letters[::-1] if turn else letters), max(0, pause - 1.07)


def read_fumbled(start: chess.Board, moves: Iterable[chess.Move], seed: int) -> Reading:
    """Play a game with fumbles, on a board that is reversed for odd seeds, and read it back."""
    rng, fumbler, board, touches = random.Random(seed), hands.Fumbler(seed), start.copy(), []
    for move in moves:
        touches += fumbler.play(board, move)
        board.push(move)
    sensors, reader, baseline, turn = Sensors(), Reader(start), _QuietReader(start), 63 * (seed % 2)
    events: list[Event] = []
    t = 0.0
    for data, pause in _wire(touches, hands.letters(start), turn, rng):
        while data:
            size = rng.randint(1, len(data))
            part, data, t = data[:size], data[size:], t + size * _BYTE_SECONDS
            events += reader.tick(t)
            for snapshot in sensors.feed(part):
                events += reader.see(snapshot, t)
                baseline.see(snapshot.turned() if turn else snapshot, t)
        t += pause
    events += reader.tick(t + 60)
    baseline.see(Placement.of(board), t + 60)
    told: list[Event] = [event for event in events if not isinstance(event, Mismatch)]
    return Reading(told, baseline.board.move_stack, fumbler.counts)


def measure(data: Path | None, quick: bool) -> Iterator[Measure]:
    """The share of games read exactly, and the number of moves reported and then withdrawn."""
    if data is None or not (data / "games.pgn").is_file():
        raise MissingError("the board's benchmark needs games.pgn in the data folder")
    totals: Counter[str] = Counter()
    fumbles: Counter[str] = Counter()
    with open(data / "games.pgn", encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) and not (quick and totals["games"] == 20):
            moves = list(game.mainline_moves())
            reading = read_fumbled(game.board(), moves, seed=totals["games"])
            fumbles.update(reading.fumbles)
            totals.update(
                games=1,
                moves=len(moves),
                exact=reading.events == list(map(Played, moves)),
                baseline=reading.baseline == moves,
                invented=sum(isinstance(event, TakenBack) for event in reading.events),
            )
    if not totals["games"]:
        raise MissingError(f"{data / 'games.pgn'} holds no game")
    yield Measure(
        name=f"board: share of {totals['games']} fumbled games read exactly",
        value=totals["exact"] / totals["games"],
        at_least=1.0,
        baseline=f"a reader that waits for 0.5 s of quiet: {totals['baseline'] / totals['games']:.2f}",
    )
    yield Measure(
        name="board: moves told and then withdrawn",
        value=totals["invented"],
        at_most=0,
        baseline=f"among {totals['moves']} moves with {fumbles.total()} fumbles",
    )
