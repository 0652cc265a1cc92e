"""A study's data as tidy tables."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from behaviour.effects import Effect
from buddy_types import MissingError, Turn
from buddy_types.tables import write_csv
from companion.study.checks import strategy_columns
from companion.study.dataset import Dataset
from companion.study.strategy_effects import effect_records, study_effects

Record = Mapping[str, object]

# Each column with its Parquet type, so that a study with no reward has the same schema as any other.
TURN_COLUMNS = {
    **dict.fromkeys(["child", "condition"], "string"),
    **dict.fromkeys(["pilot", "simulated"], "bool"),
    **dict.fromkeys(["visit", "sitting", "game", "turn", "ply"], "int64"),
    "seconds": "double",
    **dict.fromkeys(["move", "judgement", "captured_by_child", "captured_by_robot"], "string"),
    **dict.fromkeys(["state", "evolution", "valence"], "double"),
    "face": "bool",
    **dict.fromkeys(["sensation", "emotion"], "string"),
    "mood": "double",
    **dict.fromkeys(["context", "strategy"], "string"),
    **dict.fromkeys(["probability", "reward"], "double"),
    "overridden": "bool",
    "said": "string",
    "reaction_ms": "double",
    **dict.fromkeys(["due", "withheld"], "bool"),
    **dict.fromkeys(["withhold", "window"], "double"),
    "available": "string",
}
_CONTROL_KEYS = ("child", "condition", "pilot", "simulated", "visit", "sitting", "game", "turn")
_CONTROL_COLUMNS = (*_CONTROL_KEYS, "withheld", "valence", "strategy", "window", "change")
_BEFORE_STRATEGIES = (
    "child",
    "condition",
    "pilot",
    "simulated",
    "age",
    "gender",
    "result",
    "minutes",
    "turns",
)
_AFTER_STRATEGIES = (
    *("rewards", "weak_moves", "takebacks", "face_coverage", "overrides", "interruptions", "distress_alerts"),
    "flags",
)


def _identities(data: Dataset) -> list[Record]:
    return [
        {
            "child": p.child.pseudonym,
            "condition": p.child.condition,
            "pilot": p.child.pilot,
            "simulated": data.scores.simulated,
        }
        for p in data.participants
    ]


def _turns(data: Dataset) -> Iterator[tuple[Turn, Record]]:
    for identity, participant in zip(_identities(data), data.participants, strict=True):
        for sitting, game in enumerate(participant.games, 1):
            for turn in game.turns:
                yield turn, {**dataclasses.asdict(turn), **identity, "visit": game.visit, "sitting": sitting}


def turn_rows(data: Dataset) -> Iterator[Record]:
    """A row for each move of each child."""
    for turn, fields in _turns(data):
        row = {**fields, "available": " ".join(turn.available), "window": turn.window or None}
        row |= {"captured_by_child": turn.captures.child, "captured_by_robot": turn.captures.robot}
        yield {column: None if row[column] == "" else row[column] for column in TURN_COLUMNS}


def _control_rows(data: Dataset) -> Iterator[Record]:
    """A row for each strategy that applied, on each turn when one was due and none was given."""
    for turn, fields in _turns(data):
        for control in turn.controls:
            row = {**fields, **dataclasses.asdict(control)}
            yield {column: row[column] for column in _CONTROL_COLUMNS}


def _write_parquet(path: Path, rows: Sequence[Record]) -> None:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise MissingError(
            f"the CSV files are written, but Parquet needs pyarrow ({error}): "
            "pip install 'chess-buddy[parquet]'"
        ) from None
    schema = pyarrow.schema([(name, pyarrow.type_for_alias(kind)) for name, kind in TURN_COLUMNS.items()])
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows, schema), path)


def export(data: Dataset, folder: Path, parquet: bool = False) -> list[Path]:
    """Write the tables, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    who, turns = _identities(data), list(turn_rows(data))
    items = {name: column for scale in data.scores.items.values() for name, column in scale.items()}
    tables: dict[str, tuple[Sequence[str], Sequence[Record]]] = {"turns": (list(TURN_COLUMNS), turns)}
    for name, columns in (("scores", data.scores.measures), ("answers", items)):
        rows = [
            {
                **identity,
                "result": data.scores.results[i],
                **{key: values[i] for key, values in columns.items()},
            }
            for i, identity in enumerate(who)
        ]
        tables[name] = (["child", "condition", "pilot", "simulated", "result", *columns], rows)
    strategies = strategy_columns([p.check for p in data.participants])
    children = [
        {
            **dataclasses.asdict(p.check),
            **{strategy: p.check.strategies.get(strategy, 0) for strategy in strategies},
            **identity,
            "age": p.child.age,
            "gender": p.child.gender,
            "flags": ", ".join(p.check.flags),
        }
        for identity, p in zip(who, data.participants, strict=True)
    ]
    tables["children"] = ([*_BEFORE_STRATEGIES, *strategies, *_AFTER_STRATEGIES], children)
    tables["controls"] = (_CONTROL_COLUMNS, list(_control_rows(data)))
    effects = [{**row, "simulated": data.scores.simulated} for row in effect_records(study_effects(data))]
    tables["effects"] = (["strategy", *vars(Effect()), "simulated"], effects)
    for name, (header, records) in tables.items():
        write_csv(folder / f"{name}.csv", header, records)
    if parquet:
        _write_parquet(folder / "turns.parquet", turns)
    return [folder / f"{name}.csv" for name in tables] + [folder / "turns.parquet"] * parquet
