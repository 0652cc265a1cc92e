"""Trying the plug-ins before a child depends on them."""

from collections.abc import Iterable

import buddy_types as bt
from behaviour.memory.wording import phrases
from behaviour.speech.phrases import language_phrases
from buddy_types.languages import read_words
from buddy_types.registry import CONDITIONS, LANGUAGES, Part
from companion.devices.voice.text import pronunciation
from companion.graph.wiring import STAGES
from companion.settings import Settings
from companion.settings.conditions import find_condition
from companion.settings.keys import part_keys
from game_engine.coach.words import load_words
from game_engine.exercises import load_exercises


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


def stage_faults(settings: Settings, conditions: Iterable[str]) -> list[str]:
    """Build every stage under each condition, and give the plug-ins' faults. A bad file of a lab's raises."""
    faults: list[str] = []
    for condition in conditions:
        start = bt.GameStart(game=1, setup=bt.Setup(condition=condition), language=settings.play.language)
        for spec in STAGES.values():
            spec.build(settings, start, faults.append)
    return list(dict.fromkeys(faults))
