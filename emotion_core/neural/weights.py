"""A personality as JSON: numbers alone, so that loading one runs no code."""

from dataclasses import dataclass, fields

import numpy as np

from emotion_core import saved
from emotion_core.errors import EmotionError
from emotion_core.neural.calculator import Calculator, ElmanCalculator, LinearCalculator
from emotion_core.neural.model import EventChannel, Personality
from emotion_core.neural.network import Array, Network

_KIND = "neural personality"
_Arrays = dict[str, list[saved.Number | list[saved.Number]]]


@dataclass
class _Channel:
    features: tuple[str, ...]
    appraiser: _Arrays
    normaliser: _Arrays


@dataclass
class _File:
    about: str
    emotions: tuple[str, ...]
    interval: float
    low: float
    retention: float
    elman: _Arrays | None
    events: dict[str, _Channel]


def _lists(holder: Network | ElmanCalculator) -> _Arrays:
    values = {field.name: getattr(holder, field.name) for field in fields(holder)}
    return {name: value.tolist() for name, value in values.items() if isinstance(value, np.ndarray)}


def _arrays(lists: _Arrays, *names: str) -> list[Array]:
    try:
        return [np.array(lists[name], dtype=np.float64) for name in names]
    except (KeyError, ValueError):
        raise EmotionError(f"not a usable {_KIND}: {', '.join(names)} must each be an array") from None


def dump_personality(personality: Personality) -> str:
    """The personality as versioned JSON. Its appraisers must be networks."""
    events, calculator = {}, personality.calculator
    for name, channel in personality.events.items():
        if not isinstance(channel.appraiser, Network):
            raise EmotionError(f"the appraiser of {name} is a function, and only networks can be saved")
        events[name] = _Channel(channel.features, _lists(channel.appraiser), _lists(channel.normaliser))
    file = _File(
        about=personality.about,
        emotions=personality.emotions,
        interval=personality.interval,
        low=calculator.low,
        retention=calculator.retention if isinstance(calculator, LinearCalculator) else 1.0,
        elman=_lists(calculator) if isinstance(calculator, ElmanCalculator) else None,
        events=events,
    )
    return saved.dump(_KIND, file)


def load_personality(text: str) -> Personality:
    """The personality that `dump_personality` wrote."""
    file, parts = saved.load(_KIND, text, _File), [field.name for field in fields(Network)]
    calculator: Calculator = LinearCalculator(len(file.emotions), file.low, file.retention)
    if file.elman is not None:
        inputs, context, readout = _arrays(file.elman, "inputs", "context", "readout")
        calculator = ElmanCalculator(inputs, context, readout, file.low)
    events = {
        name: EventChannel(
            channel.features,
            Network(*_arrays(channel.appraiser, *parts)),
            Network(*_arrays(channel.normaliser, *parts)),
        )
        for name, channel in file.events.items()
    }
    return Personality(file.emotions, calculator, events, file.interval, file.about)
