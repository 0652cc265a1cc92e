"""Each child's progress through the study, without revealing their condition."""

from dataclasses import dataclass

from companion.study import participants
from companion.study.folder import Study
from companion.study.games import games_of, visits_done


@dataclass(frozen=True)
class Progress:
    pseudonym: str
    pilot: bool
    consent: str
    visits: int
    answers: int
    next: str  # play, questionnaire, debrief, done or withdrawn


def _progress(study: Study, child: participants.Child) -> Progress:
    visits = visits_done(games_of(study, child))
    steps = {
        "withdrawn": child.withdrawn,
        "done": child.debriefed,
        "debrief": child.answered,
        "questionnaire": visits >= study.plan.visits,
    }
    step = next((step for step, reached in steps.items() if reached), "play")
    answers = sum(answer is not None for answer in child.answers.values())
    return Progress(child.pseudonym, child.pilot, child.consent, visits, answers, step)


def progress(study: Study) -> list[Progress]:
    return [_progress(study, child) for child in participants.children(study)]
