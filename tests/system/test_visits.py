"""Three visits by two children, each a new run: all that the buddy says of the past must be true."""

import re

import buddy_types as bt
from companion.bags.recording import Recording
from companion.store import queries
from companion.store.database import opened
from tests.behaviour.memory.claims import Played, is_true

FORKED = "1. e4 Nc6 2. Qe2 Nb4 3. Nf3 Nxc2+ 4. Kd1 Nxa1 5. d3 *"
FORKS = "1. Nc3 e5 2. Nb5 Qe7 3. Nxc7+ Kd8 4. Nxa8 *"
MATES = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
LOSES_QUEEN = "1. e4 d6 2. Qg4 Bxg4 3. d3 *"
VISITS = [
    ("ana", FORKED),
    ("rui", MATES),
    ("ana", FORKS),
    ("rui", LOSES_QUEEN),
    ("ana", FORKED),
    ("rui", MATES),
]


def test_each_remembered_claim_is_in_that_childs_stored_games(buddy, tmp_path):
    claims = {"ana": [], "rui": []}
    for number, (child, moves) in enumerate(VISITS):
        with opened() as db:
            earlier = [
                Played(g.setup.fen, g.moves, g.setup.side, g.winner) for g in queries.games_of(db, child)
            ]
        assert len(earlier) == number // 2
        (tmp_path / "game.pgn").write_text(moves)
        bag = tmp_path / f"visit-{number}"
        assert (
            buddy("--child", child, "--moves", tmp_path / "game.pgn", "--pace", 0.3, "--record", bag).wait()
            == 0
        )

        past = [
            s
            for s in Recording(bag).messages(bt.Speech)
            if re.search("Last time|last game|earlier game", s.text)
        ]
        assert any(speech.kind == "greeting" for speech in past) == bool(earlier)
        assert [speech.text for speech in past if not is_true(speech.text, earlier)] == []
        claims[child] += past
    assert any(speech.kind == "recall" and "fork" in speech.text for speech in claims["ana"])
    assert not any("fork" in speech.text for speech in claims["rui"])
