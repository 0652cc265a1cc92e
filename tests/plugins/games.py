"""Short games through all the stages, and the parts that tests install."""

import buddy_types as bt
from companion.offline.pipeline import Pipeline
from companion.settings import load_settings
from tests.behaviour.stage_driver import OPENING, only

WAVE = """
from dataclasses import dataclass
from behaviour.strategies import Strategy

class Wave(Strategy):
    @dataclass
    class Settings:
        words: str = "I wave at you."

    def __init__(self, settings):
        self.settings = settings

    def speak(self, book, turn):
        return self.settings.words
"""

LAST = """
class Last:
    def __init__(self, seed):
        self.pulls = 0

    def choose(self, child, context, available=None):
        return available[-1]

    def probabilities(self, child, context, available=None):
        return {available[-1]: 1.0}

    def update(self, child, context, strategy, reward, before=0.3):
        self.pulls += 1
"""

PROUD = """
from behaviour.appraisal.model import Appraisal
from buddy_types import Feeling

class Proud:
    def __init__(self, seed, saved):
        pass

    def appraise(self, event):
        return Appraisal(feelings=(Feeling(name="pride", intensity=0.9, why="always"),), mood=0.5)

    def fade(self, t):
        return Appraisal(feelings=(), mood=0.0)

    def dump(self):
        return '{"version": 1}'
"""


def sad_game(*overrides, config=None, language="en", **setup):
    """All that is published while a glum child plays three moves, with no engine."""
    pipeline = Pipeline(load_settings(config, ["empathy.cooldown=0", *overrides]))
    start = bt.GameStart(game=1, language=language, setup=bt.Setup(script=tuple(OPENING), **setup))
    sent = pipeline.feed(start, 0.0)
    for second in range(90):
        sent += pipeline.feed(bt.FaceFeatures(face=True, confidence=0.9, valence=0.05), second)
        if second % 30 == 2:
            turn = only(bt.Position, sent)[-1].turn
            sent += pipeline.feed(bt.Move(game=1, turn=turn, uci=OPENING[2 * turn - 2]), second)
    assert len(only(bt.Turn, sent)) == 3
    return sent


def sad_turns(*overrides, **more):
    return only(bt.Turn, sad_game(*overrides, **more))
