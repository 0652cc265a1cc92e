"""Erasing a child."""

from dataclasses import dataclass
from pathlib import Path

from companion.store import queries
from companion.store.database import opened, store_path
from companion.store.reading import find_child


@dataclass(frozen=True)
class Forgotten:
    """Who was erased, and the files outside the store that may still tell of them."""

    name: str
    recordings: tuple[str, ...]
    damaged_stores: tuple[str, ...]


def forget(name: str, home: Path | None = None) -> Forgotten:
    """Erase a child's games, notes and share in pooled learning, leaving no bytes behind."""
    with opened(home) as db:
        key, shown = find_child(db, name)
        recordings = {folder for game in queries.games_of(db, key) for folder in game.recordings}
        with db:
            db.execute("DELETE FROM children WHERE key = ?", (key,))
        db.execute("VACUUM")
    path = store_path(home)
    return Forgotten(
        shown,
        tuple(sorted(folder for folder in recordings if Path(folder).exists())),
        tuple(sorted(map(str, path.parent.glob(f"{path.stem}.damaged-*")))),
    )
