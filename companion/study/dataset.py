"""All that a study has gathered, ready to analyse or export."""

import contextlib
import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from behaviour.empathy.settings import EmpathySettings
from buddy_types import CONDITIONS, BuddyError
from buddy_types.terminal import some
from companion.settings import Settings
from companion.settings.conditions import under_condition
from companion.study.attendance import Attendance, attendance
from companion.study.checks import Check, check
from companion.study.folder import Study
from companion.study.games import GameLog, games_of
from companion.study.gaps import Gap, gaps
from companion.study.observations import Observations, visit_of
from companion.study.outcomes import MEASURES, VisitOutcomes
from companion.study.participants import Child, children, condition_on
from companion.study.responses import PuzzleScore, Response, items_at, last_answered, puzzle_scores, responses
from companion.study.schedule import BASELINE, occasion_name
from companion.study.scores import Column, Scores, item_mean

TESTED_OUTCOMES = ("looking_share", "smiling_share", "face_valence", "thinking_seconds", "pieces_lost")


@dataclass(frozen=True)
class Visit:
    """One of the planned visits of one child, made or not."""

    attendance: Attendance
    condition: str
    result: str  # of the game that counts
    outcomes: VisitOutcomes


@dataclass(frozen=True)
class Participant:
    child: Child
    games: list[GameLog]  # a log for each sitting
    visits: list[Visit]
    responses: list[Response]
    tests: list[PuzzleScore]
    gaps: list[Gap]
    checks: list[Check]  # one for each condition that she has met

    def condition_on(self, visit: int) -> str:
        """A baseline goes with her first condition."""
        return self.visits[max(visit, 1) - 1].condition

    @property
    def took_part(self) -> bool:
        """Whether she has had more than false starts and a baseline."""
        asked = any(response.visit and response.begun for response in self.responses)
        return asked or any(visit.attendance.sittings for visit in self.visits)

    @property
    def answered(self) -> bool:
        return any(map(_answered, self.responses))


@dataclass(frozen=True)
class Dataset:
    study: Study
    participants: list[Participant]
    flow: dict[str, int]  # what became of those enrolled
    scores: Scores  # an entry for each child at each visit that has a questionnaire
    outcomes: Scores  # an entry for each child at each visit

    @property
    def checks(self) -> list[Check]:
        return [one for participant in self.participants for one in participant.checks]

    @property
    def threshold(self) -> float:
        """The valence threshold as it was frozen, even if the settings file has changed since."""
        frozen = self.study.plan.fingerprint.get("empathy.threshold")
        return float(frozen) if frozen else self.study.settings.empathy.threshold

    @property
    def seen(self) -> list[tuple[str, Observations]]:
        """What each recording shows, and whose it is."""
        return [(p.child.pseudonym, log.observed) for p in self.participants for log in p.games]


def _answered(response: Response) -> bool:
    return any(any(items.values()) for items in response.items.values())


def _notes(study: Study, participants: list[Participant]) -> list[str]:
    notes = [f"{p.child.pseudonym}: {log.problem}" for p in participants for log in p.games if log.problem]
    notes += [f"{p.child.pseudonym}: {text}" for p in participants for log in p.games for text in log.faults]
    unfinished = [
        f"{p.child.pseudonym} ({occasion_name(response.visit)})"
        for p in participants
        for response in p.responses
        if response.begun and not response.finished
    ]
    if unfinished:
        notes.append(f"A questionnaire was left unfinished by {some(unfinished)}. The answers given count.")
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


def _flags(study: Study, child: Child, answers: Sequence[Response], own_gaps: Sequence[Gap]) -> list[str]:
    """The flags that do not come from her games."""
    silent = bool(answers) and not any(map(_answered, answers))
    early = bool(child.debriefed) and child.debriefed < last_answered(study, child)
    flags = ["no questionnaire"] * silent + ["debriefed before answering"] * early
    # These would only repeat "no questionnaire", or "unfinished" where all visits lead to one questionnaire.
    implied = {"questionnaire missed": silent, "visit cut short": len(answers) == 1}
    return flags + [flag for flag in dict.fromkeys(gap.flag for gap in own_gaps) if not implied.get(flag)]


def _participant(study: Study, child: Child) -> Participant:
    logs = games_of(study, child, observing=True)
    attended = attendance(child, logs, study.visits)
    visits = [
        Visit(
            one,
            condition_on(study, child, one.visit),
            logs[one.sittings[-1]].result if one.sittings else "",
            visit_of([logs[place].observed for place in one.sittings]),
        )
        for one in attended
    ]
    answers, tests = responses(study, child), puzzle_scores(study, child)
    own_gaps, checks = gaps(child, attended, answers, tests), list[Check]()
    for condition in dict.fromkeys(visit.condition for visit in visits):
        hers = [visit.attendance for visit in visits if visit.condition == condition]
        if checks and all(one.state == "to come" for one in hers):
            continue
        first, last = hers[0].visit if checks else 0, hers[-1].visit
        games = [log for log in logs if first <= log.visit <= last]
        found = check(child, games, last, _empathy(study, condition), condition)
        flags = _flags(study, child, answers, [gap for gap in own_gaps if first <= gap.visit <= last])
        checks.append(dataclasses.replace(found, flags=found.flags + flags))
    return Participant(child, logs, visits, answers, tests, own_gaps, checks)


def _scores(study: Study, participants: Sequence[Participant], notes: Sequence[str]) -> Scores:
    entries = [(p, response) for p in participants for response in p.responses]
    items: dict[str, dict[str, Column]] = {}
    for visit in [*study.schedule.occasions[1:], BASELINE]:  # what only the baseline asks comes last
        for name, item in items_at(study, visit).items():
            answers = [response.items.get(item.measure, {}).get(name) for _, response in entries]
            items.setdefault(item.measure, {})[name] = answers

    def result(p: Participant, visit: int) -> str:
        if (
            len(p.responses) == 1 and len(p.checks) == 1 and visit == study.visits
        ):  # it is about all her games
            return p.checks[0].result
        return p.visits[visit - 1].result if visit else ""

    return Scores(
        conditions=[p.condition_on(response.visit) for p, response in entries],
        measures={
            scale: [item_mean([*response.items.get(scale, {}).values()]) for _, response in entries]
            for scale in items
        },
        results=[result(p, response.visit) for p, response in entries],
        items=items,
        children=[p.child.pseudonym for p, _ in entries],
        visits=[response.visit for _, response in entries],
        within=study.plan.design == "within",
        simulated=study.plan.simulated,
        notes=notes,
    )


def _outcomes(study: Study, participants: Sequence[Participant]) -> Scores:
    """Those that were measured at all: a study with no camera has no smiles."""
    entries = [(p.child.pseudonym, visit) for p in participants for visit in p.visits]
    columns = {name: [getattr(visit.outcomes, name) for _, visit in entries] for name in TESTED_OUTCOMES}
    return Scores(
        conditions=[visit.condition for _, visit in entries],
        measures={name: column for name, column in columns.items() if set(column) - {None}},
        children=[child for child, _ in entries],
        visits=[visit.attendance.visit for _, visit in entries],
        within=study.plan.design == "within",
        titles=MEASURES,
        simulated=study.plan.simulated,
    )


def gather(study: Study, pilots: bool = False) -> Dataset:
    """The children who played and did not withdraw; or, if asked, the pilots alone."""
    everyone = children(study)
    seated = [
        _participant(study, c) for c in everyone if c.pilot == pilots and c.sittings and not c.withdrawn
    ]
    participants = [participant for participant in seated if participant.took_part]
    notes = ["These are the pilots, not the study."] * pilots + _notes(study, participants)
    ours = [child for child in everyone if child.pilot == pilots]
    withdrawn = sum(bool(child.withdrawn) for child in ours)
    flow = {
        "enrolled": len(ours),
        "withdrawn": withdrawn,
        "not yet played": len(ours) - withdrawn - len(participants),
        "played": len(participants),
        "answered": sum(p.answered for p in participants),
        "pilots left out": len(everyone) - len(ours),
    }
    return Dataset(
        study, participants, flow, _scores(study, participants, notes), _outcomes(study, participants)
    )
