"""All that a study has gathered, ready to analyse or export."""

import contextlib
from collections import Counter, defaultdict
from dataclasses import dataclass

from behaviour.empathy.settings import EmpathySettings
from buddy_types import CONDITIONS, BuddyError
from companion.settings import Settings
from companion.settings.conditions import under_condition
from companion.study.checks import Check, check
from companion.study.folder import Study
from companion.study.games import GameLog, games_of
from companion.study.participants import Child, children
from companion.study.scores import Column, Scores, item_mean
from companion.study.texts import POINTS


@dataclass(frozen=True)
class Participant:
    child: Child
    games: list[GameLog]
    check: Check


@dataclass(frozen=True)
class Dataset:
    study: Study
    participants: list[Participant]
    flow: dict[str, int]  # what became of those enrolled
    scores: Scores


def _items(study: Study, children: list[Child]) -> dict[str, dict[str, Column]]:
    scales: defaultdict[str, dict[str, Column]] = defaultdict(dict)
    for name, item in study.texts.questionnaire.by_id().items():
        answers = [child.answers.get(name) for child in children]
        scales[item.measure][name] = [POINTS + 1 - a if a and item.reverse else a for a in answers]
    return dict(scales)


def _notes(study: Study, participants: list[Participant]) -> list[str]:
    notes = [f"{p.child.pseudonym}: {log.problem}" for p in participants for log in p.games if log.problem]
    notes += [f"{p.child.pseudonym}: {text}" for p in participants for log in p.games for text in log.faults]
    if not study.texts.validated:
        notes.append("The questionnaire's items are not validated, and are not those of Leite et al.")
    if missing := study.missing_plugins:
        notes.append(
            f"Flags that depend on a condition's settings are left out without its plug-ins: {missing}."
        )
    for amendment in study.plan.amendments:
        earlier = sum(p.child.sittings[0].started < amendment.date for p in participants)
        notes.append(
            f"Amended on {amendment.date[:10]}: {amendment.reason} [{'; '.join(amendment.changed)}]. "
            f"{earlier} of {len(participants)} children began before it."
        )
    if study.plan.frozen and study.plan.fingerprint.get("texts.yaml") != study.texts_checksum():
        notes.append(
            "texts.yaml has changed since the study was frozen: answers may be scored as other items."
        )
    return notes


def _empathy(study: Study, condition: str) -> EmpathySettings | None:
    """What a condition asks for. A study can still be analysed where its plug-ins are not installed."""
    with contextlib.suppress(BuddyError):
        return under_condition(study.settings, condition).empathy
    return under_condition(Settings(), condition).empathy if condition in CONDITIONS else None


def gather(study: Study, pilots: bool = False) -> Dataset:
    """The children who played and did not withdraw; or, if asked, the pilots alone."""
    everyone = children(study)
    played = [c for c in everyone if c.pilot == pilots and c.sittings and not c.withdrawn]
    logs = [games_of(study, child) for child in played]
    participants = [
        Participant(
            child, games, check(child, games, study.plan.visits, _empathy(study, child.condition or ""))
        )
        for child, games in zip(played, logs, strict=True)
    ]
    items = _items(study, played)
    scores = Scores(
        conditions=[p.check.condition for p in participants],
        measures={
            scale: [item_mean(answers) for answers in zip(*columns.values(), strict=True)]
            for scale, columns in items.items()
        },
        results=[p.check.result for p in participants],
        items=items,
        simulated=study.plan.simulated,
        notes=["These are the pilots, not the study."] * pilots + _notes(study, participants),
    )
    ours = [child for child in everyone if child.pilot == pilots]
    count = Counter(("withdrawn" if c.withdrawn else "played" if c.sittings else "waiting") for c in ours)
    flow = {
        "enrolled": len(ours),
        "withdrawn": count["withdrawn"],
        "not yet played": count["waiting"],
        "played": count["played"],
        "answered": sum(any(child.answers.values()) for child in played),
        "pilots left out": len(everyone) - len(ours),
    }
    return Dataset(study, participants, flow, scores)
