"""Recorded and replayed turns, side by side."""

from collections.abc import Sequence

import buddy_types as bt

COMPARED = ("valence", "sensation", "emotion", "mood", "strategy", "reward", "said")
_NOISE = 1e-3  # a what-if takes messages a few milliseconds earlier than the live run, which moves a mood


def _differ(old: object, new: object) -> bool:
    return abs(old - new) > _NOISE if isinstance(old, float) and isinstance(new, float) else old != new


def changes(recorded: bt.Turn | None, replayed: bt.Turn) -> dict[str, dict[str, object]]:
    """The fields that differ, each with both values. A turn that was not recorded has none."""
    if recorded is None:
        return {}
    pairs = {name: (getattr(recorded, name), getattr(replayed, name)) for name in COMPARED}
    return {
        name: {"recorded": old, "replayed": new} for name, (old, new) in pairs.items() if _differ(old, new)
    }


def paired(recorded: Sequence[bt.Turn], replayed: Sequence[bt.Turn]) -> list[tuple[bt.Turn | None, bt.Turn]]:
    """Each replayed turn with the recorded one, if the recording got that far."""
    by_id = {(turn.game, turn.turn): turn for turn in recorded}
    return [(by_id.get((turn.game, turn.turn)), turn) for turn in replayed]


def _cells(turn: bt.Turn | None) -> str:
    if turn is None:
        return f"{'(not recorded)':<46}"
    reward = "" if turn.reward is None else f"{turn.reward:+.2f}"
    return f"{turn.valence:<8.2f}{turn.emotion:<16}{turn.mood:<+6.2f}{turn.strategy or '-':<10}{reward:<6}"


def table(pairs: Sequence[tuple[bt.Turn | None, bt.Turn]]) -> str:
    """A row a turn; a star marks those that differ."""
    titles = f"{'valence':<8}{'emotion':<16}{'mood':<6}{'strategy':<10}{'reward':<6}"
    rows = [f"{'':<13}{'recorded':<46} | replayed", f"  ply move   {titles} | {titles}"]
    for recorded, replayed in pairs:
        mark = "*" if changes(recorded, replayed) else " "
        rows.append(
            f"{mark}{replayed.ply:>4} {replayed.move:<7}{_cells(recorded)} | {_cells(replayed)}".rstrip()
        )
        if recorded and recorded.said != replayed.said:
            rows += [
                f"{'':<13}{side}: {turn.said or '-'}"
                for side, turn in (("said", recorded), ("says", replayed))
            ]
    differing = sum(bool(changes(*pair)) for pair in pairs)
    return "\n".join([*rows, f"{differing} of {len(pairs)} turns differ."])
