"""Reads the game that a labelled video shows."""

import io
import json
from pathlib import Path

from buddy_types import Captures, InputError, Situation, Stamp
from buddy_types.documents import read_text
from buddy_types.tables import Row, find, read_table
from buddy_types.terminal import tell_once
from perception.priors import pawns
from perception.training.labels import seconds

_TIME = ("seconds", "t", "time")
_CAPTURES = {
    "child": "child_captures?|captured_by_child",
    "robot": "(robot|buddy)_captures?|captured_by_(robot|buddy)",
}


def _json_rows(path: Path) -> list[Row]:
    rows = []
    for line, text in enumerate(io.StringIO(read_text(path)), 1):
        if not text.strip():
            continue
        try:
            turn = json.loads(text)
            taken = {f"{side}_capture": piece for side, piece in (turn.get("captures") or {}).items()}
            cells = {key: "" if value is None else str(value) for key, value in {**turn, **taken}.items()}
        except (ValueError, AttributeError, RecursionError):
            raise InputError(f"{path}, line {line}: not a turn as `sim --jsonl` prints it") from None
        rows.append(Row(line, cells, str(path), "."))
    return rows


def _piece(row: Row, side: str) -> str | None:
    piece = row.text(find([_CAPTURES[side]], list(row.cells))).lower()
    if piece not in ("", "none", "null", "na", "-") and not pawns(piece):
        raise InputError(f"{row.where}: {piece!r} is not a piece that can be captured, such as queen")
    return piece if pawns(piece) else None


def read_turns(path: Path, times: str = "") -> list[Situation]:
    """The child's moves, each stamped with its time in the video."""
    is_json = path.suffix.lower() in (".jsonl", ".json")
    turns: list[Situation] = []
    rows = _json_rows(path) if is_json else read_table(path, ("state",)).rows
    column = next((name for name in _TIME if rows and name in rows[0].cells), _TIME[0])
    for row, t in zip(rows, seconds(rows, column, times), strict=True):
        if not t >= 0:
            raise InputError(f"{row.where}: {column} must be a time in seconds from the video's start")
        state, evolution = row.number("state"), row.number("evolution")
        if state is None or abs(state) > 1 or abs(evolution or 0) > 2:
            raise InputError(f"{row.where}: state must be from -1 to 1, and evolution from -2 to 2")
        if turns and t < turns[-1].t:
            raise InputError(f"{row.where}: the turns must be in order of time")
        if evolution is None:
            evolution = state - (turns[-1].state if turns else 0.0)
        taken = Captures(child=_piece(row, "child"), robot=_piece(row, "robot"))
        turns.append(
            Situation(
                stamp=Stamp(t=t), ply=0, move="", fen="", state=state, evolution=evolution, captures=taken
            )
        )
    if not turns:
        raise InputError(f"{path} holds no turns")
    used = (column, "state", "evolution", *_CAPTURES.values())
    if not is_json and (left := [key for key in rows[0].cells if not find(used, [key])]):
        tell_once(f"Read {len(turns)} turns from {path}. Left out {', '.join(left):.400}: not needed.")
    return turns
