"""Picks a theme to practise: rules infer facts from recent visits, and the facts activate goals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from behaviour.memory.record import Motif, Visit
from buddy_types.documents import read_yaml
from buddy_types.resources import config_path
from emotion_core.cognition import Action, ActionEngine, Goal, GoalEngine, InternalStates, KnowledgeBase, Rule


@dataclass(frozen=True, kw_only=True)
class _Rule:
    when: tuple[str, ...]
    then: str


@dataclass(frozen=True, kw_only=True)
class _Rules:
    themes: dict[Motif, float]  # each one's priority
    rules: tuple[_Rule, ...]
    goal: str
    slip: float
    find: float
    review: float
    fading: float
    threshold: float


@dataclass(frozen=True)
class Practice:
    """A theme, and the reasoning that led to it."""

    theme: str = ""
    why: tuple[str, ...] = ()


@cache
def _config() -> _Rules:
    return read_yaml(config_path("memory", "rules.yaml"), _Rules)


def _facts(theme: Motif, visits: Sequence[Visit]) -> Iterator[str]:
    slips = [visit.slips.get(theme, 0) for visit in visits]
    last_slip = max((i for i, count in enumerate(slips) if count), default=-1)
    finds_since = sum(visit.finds.get(theme, 0) for visit in visits[last_slip + 1 :])
    for statement, holds in {
        "slipped lately": sum(slips) > 0,
        "slipped more than once": sum(slips) > 1,
        "slipped last game": slips[-1] > 0,
        "was picked by the review": visits[-1].review == theme,
        "was found since": finds_since > 0,
        "was found twice since": finds_since > 1,
    }.items():
        yield f"{'' if holds else 'not '}{theme} {statement}"


def what_to_practise(visits: Sequence[Visit]) -> Practice:
    """The theme that the latest visits call for, if any."""
    if not visits:
        return Practice()
    config = _config()
    base = KnowledgeBase(
        [
            Rule(tuple(p.replace("THEME", theme) for p in rule.when), rule.then.replace("THEME", theme))
            for theme in config.themes
            for rule in config.rules
        ],
        [fact for theme in config.themes for fact in _facts(theme, visits)],
    )
    concern = InternalStates(dict.fromkeys(config.themes, 0.0))
    for visit in visits:
        for theme in config.themes:
            rise = config.slip * visit.slips.get(theme, 0) + config.review * (visit.review == theme)
            relief = config.find * visit.finds.get(theme, 0)
            # Each mistake adds less than the one before, so that two themes never tie at the maximum.
            level = concern[theme] * (1 - config.fading)
            concern.change({theme: 1 - (1 - level) / (1 + rise) - relief - concern[theme]})
    wanted = {theme: config.goal.replace("THEME", theme) for theme in config.themes}
    goals = GoalEngine(
        Goal(wanted[theme], theme, config.threshold, priority, requires=(wanted[theme],))
        for theme, priority in config.themes.items()
    )
    exercises = ActionEngine(Action(theme, goal) for theme, goal in wanted.items())
    action = exercises.choose(goals.raised(concern, base), base)
    if action is None:
        return Practice()
    return Practice(action.name, tuple(str(step.rule) for step in base.explain(action.goal) if step.rule))
