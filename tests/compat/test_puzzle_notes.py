from contextlib import closing
from pathlib import Path

import pytest

import buddy_types as bt
from companion.settings import Settings
from companion.store.database import connect
from companion.store.puzzles import with_exercise


@pytest.mark.parametrize(
    ("note", "solution", "comments"),
    [("assigned", ("a1a8",), ["Well done!"]), ("missed", ("d5e7", "g8f8", "e7c8"), [])],
)
def test_version_1_gives_her_next_puzzle(note, solution, comments):
    data = (Path(__file__).parent / "samples" / f"{note}_note_v1.json").read_text()
    with closing(connect(None)) as db:
        db.execute("INSERT INTO children VALUES ('ana', 'Ana')")
        db.execute("INSERT INTO notes VALUES ('ana', ?, ?)", (note, data))
        setup = with_exercise(db, "ana", bt.Setup(exercise="practise"), Settings())
    assert (setup.solution, [comment.text for comment in setup.comments]) == (solution, comments)
