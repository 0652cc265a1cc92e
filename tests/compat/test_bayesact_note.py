from pathlib import Path

import pytest

from behaviour.appraisal.bayesact import BayesActModel
from behaviour.appraisal.model import GameEvent
from buddy_types import InputError


def test_version_1_opens():
    model = BayesActModel(0, (Path(__file__).parent / "samples" / "bayesact_note_v1.json").read_text())
    model.appraise(GameEvent(kind="start", t=0, competitive=False))
    assert model.confidence < 0.35


def test_a_newer_version_is_refused():
    with pytest.raises(InputError, match="newer"):
        BayesActModel(0, '{"version": 2}')
