"""Trying the plug-ins before a child depends on them."""

from collections.abc import Iterable

import buddy_types as bt
from behaviour.memory.wording import phrases
from behaviour.speech.phrases import language_phrases
from buddy_types.documents import nearest
from buddy_types.languages import FILES, language_file, read_words
from buddy_types.registry import CONDITIONS, LANGUAGES, Part
from companion.devices.voice.text import pronunciation
from companion.graph.wiring import STAGES
from companion.offline.pipeline import Pipeline
from companion.settings import Settings, with_values
from companion.settings.conditions import find_condition
from companion.settings.keys import part_keys
from game_engine.coach.words import load_words
from game_engine.exercises import load_exercises

_CHOSEN_BY = {
    "strategies": "empathy.strategies",
    "policies": "empathy.policy",
    "appraisal_models": "appraisal.model",
    "conditions": "play.condition",
}
_TRIAL_GAME = ("e2e4", "e7e5", "d1h5", "b8c6", "h5f7", "e8f7", "a2a3", "g8f6", "b2b3", "f6e4", "h2h3")
_TRIAL_SECONDS = 20  # for each move


def check_part(part: Part) -> None:
    """Load a part, with its settings or all its words. Raises `PluginError` if it cannot be used."""
    if part.packages and part.name in part.registry.built_in:
        raise bt.PluginError(f"{part} is never used, since a built-in {part.registry.noun} has that name")
    part_keys(part)
    with part.guard("failed to load"):
        if part.registry is CONDITIONS:
            find_condition(Settings(), part.name)
        elif part.registry is LANGUAGES:
            for read in (language_phrases, phrases, pronunciation):
                read(part.name)
            read_words(part.name, "page", dict[str, str])
            load_exercises(None, part.name)
            load_words(part.name)
            known = [*FILES, "study"]
            for path in language_file(part.name, "page").parent.glob("*.y*ml"):
                if path.name.removesuffix(".yaml") not in known:
                    raise bt.InputError(
                        f"{path} is never read.{nearest(path.name, (f'{k}.yaml' for k in known))}"
                    )


def try_part(part: Part) -> None:
    """Check a part, and play a short game with it. Raises `PluginError` if it fails."""
    check_part(part)
    if key := _CHOSEN_BY.get(part.registry.group):
        settings = with_values(Settings(), {key: part.name})
        if faults := trial_faults(settings, [settings.play.condition]):
            raise bt.PluginError(faults[0].rpartition(". ")[0])  # without the fallback


def trial_faults(settings: Settings, conditions: Iterable[str]) -> list[str]:
    """The plug-ins' faults in a short game under each condition, in which a glum child loses her queen."""
    faults: list[str] = []
    for condition in conditions:
        pipeline = Pipeline(settings, warn=faults.append)
        setup = bt.Setup(condition=condition, script=_TRIAL_GAME)
        pipeline.feed(bt.GameStart(game=1, setup=setup, language=settings.play.language), 0.0)
        for turn, uci in enumerate(_TRIAL_GAME[::2], 1):
            pipeline.feed(bt.Move(game=1, turn=turn, uci=uci), pipeline.now)
            for _ in range(_TRIAL_SECONDS):
                pipeline.feed(bt.FaceFeatures(face=True, confidence=0.9, valence=0.05), pipeline.now + 1)
    return list(dict.fromkeys(faults))


def stage_faults(settings: Settings, conditions: Iterable[str]) -> list[str]:
    """Build every stage under each condition, and give the plug-ins' faults. A bad file of a lab's raises."""
    faults: list[str] = []
    for condition in conditions:
        start = bt.GameStart(game=1, setup=bt.Setup(condition=condition), language=settings.play.language)
        for spec in STAGES.values():
            spec.build(settings, start, faults.append)
    return list(dict.fromkeys(faults))
