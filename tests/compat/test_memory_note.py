from pathlib import Path

import pytest

from behaviour.memory import ChildMemory, describe
from buddy_types import GameStart, InputError, Profile

SAMPLE = (Path(__file__).parent / "samples" / "memory_note_v1.json").read_text()


def test_version_1_opens():
    memory = ChildMemory(SAMPLE, GameStart(uid="new", profile=Profile(games=2)))
    assert memory.greeting().startswith("Last time you checkmated me")
    assert memory.practise() == "fork"
    assert describe(SAMPLE)["episodes"][0]["text"] == "a fork took your rook"


def test_a_newer_version_is_refused():
    with pytest.raises(InputError, match="newer"):
        ChildMemory('{"version": 2, "visits": "of another shape"}', GameStart())
