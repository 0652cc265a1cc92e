"""The emotional process of El-Nasr, Yen and Ioerger, FLAME: Fuzzy Logic Adaptive Model of Emotions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from emotion_core import saved
from emotion_core.checks import HUGE, clip, known, within
from emotion_core.flame import appraisal
from emotion_core.flame.behaviour import select
from emotion_core.flame.character import SELF, Character, EventType, level_of
from emotion_core.flame.emotion import Emotion
from emotion_core.flame.experience import Experience
from emotion_core.flame.filtering import filter_by_needs
from emotion_core.flame.likelihood import UNKNOWN, moved, outcomes
from emotion_core.flame.memory import Memory
from emotion_core.occ import EMOTIONS

# These belong to one prospect, so they are never conditioned on an object.
_OUTCOMES = ("satisfaction", "disappointment", "relief", "fears_confirmed")
_SUBSTITUTE = 0.2  # an event with this share of an awaited one's desirability counts as its substitute
_NEWS = 0.6  # an awaited outcome is felt anew once the doubt about it has shrunk to this share


class Flame:
    """One agent's emotions. It reads no clock and draws no random number."""

    def __init__(self, character: Character, experience: str | None = None) -> None:
        """A calm agent, which may start from an earlier `dump_experience()`."""
        self.character = character
        self.experience = Experience()
        if experience is not None:
            self.experience = saved.load("flame experience", experience, Experience)
            self.experience.restart()
        self._constants = character.parameters
        self._variables = {*character.variables, *character.motivations}
        self._memory = Memory()

    @property
    def emotions(self) -> list[Emotion]:
        """What it feels now, after filtering: the strongest instance of each type, strongest first."""
        strongest: dict[str, Emotion] = {}
        for emotion in sorted(self._filtered()[0], key=lambda emotion: -emotion.intensity):
            strongest.setdefault(emotion.name, emotion)
        return list(strongest.values())

    @property
    def intensities(self) -> dict[str, float]:
        """The same emotions, as names with intensities."""
        return {emotion.name: emotion.intensity for emotion in self.emotions}

    @property
    def needs(self) -> dict[str, float]:
        """The motivational states that are urgent and not inhibited."""
        return self._filtered()[1]

    @property
    def mood(self) -> float:
        """From -1 to 1."""
        return self._memory.mood_now(self._constants)

    @property
    def behaviour(self) -> str | None:
        """What its behaviour rules would have it do now."""
        return select(self.character, *self._filtered())

    def intensity(self, name: str) -> float:
        """How strongly it feels one type of emotion, 0 to 1."""
        return self.intensities.get(known("emotion", name, EMOTIONS), 0.0)

    def likelihood(self, goal: str) -> float:
        """How likely it thinks a goal is to be reached, 0 to 1."""
        memory = self._memory
        level = self.character.likelihoods.get(known("goal", goal, self.character.goals))
        return (
            memory.likelihoods.get(goal, UNKNOWN) if level is None else level_of(level, memory.situation, 0)
        )

    def advance(self, seconds: float) -> None:
        """Let time pass."""
        self._memory.now += within("seconds", seconds, 0, HUGE - self._memory.now)

    def assess(self, **variables: float) -> None:
        """Set variables of the situation, and levels of motivational states. They hold until set again."""
        self._memory.situation |= self._checked(variables)

    def perceive(
        self,
        event: str,
        details: Mapping[str, float] | None = None,
        *,
        objects: Sequence[str] = (),
        feedback: float | None = None,
    ) -> list[Emotion]:
        """Appraise an event that has happened, learn from it, and give the emotions that it triggered.

        `details` are variables that hold for this event alone. `objects` become associated with its
        emotions, and with any motivational state among its details. `feedback` judges its last action.
        """
        kind, memory, constants = self._kind(event), self._memory, self._constants
        details = self._checked(details or {})
        feedback = kind.feedback if feedback is None else within("feedback", feedback, -1e6, 1e6)
        objects = [objects] if isinstance(objects, str) else list(objects)
        situation = memory.situation | details
        direct = self._direct(kind, situation)
        felt = self._well_being(event, direct, situation, self._expectation(event), confirmed=True)
        desirability = felt.numbers["desirability"]

        triggered = [felt, *appraisal.attribution(event, kind.by, self._standard(event, situation), felt)]
        for other, level in kind.fortune.items():
            fortune = level_of(level, situation)
            triggered.append(appraisal.fortune(event, kind.by, other, fortune, self._liking(other)))
        triggered += self._settle(event, kind.by == constants.user, desirability)
        triggered += self._rule_out(event, direct)
        triggered += self._await_outcomes(event)
        if objects or kind.by != SELF:
            memory.present = objects
        triggered = memory.feel(triggered, self.character)
        memory.update_mood(triggered, constants)

        if constants.learning:
            self.experience.learn(event, kind.by, direct, feedback, constants)
            if kind.by not in ("", SELF):
                self.experience.helpfulness.observe(kind.by, desirability)
            self._condition(objects, triggered, details)
        if constants.anticipates and kind.by == constants.user:
            triggered += self.anticipate()
        return triggered

    def expect(self, event: str, probability: float | None = None) -> list[Emotion]:
        """Hope for, or fear, an event that may come. It is awaited until perceived or disconfirmed."""
        kind, memory = self._kind(event), self._memory
        chance = self._expectation(event) if probability is None else within("probability", probability, 0, 1)
        if not chance:
            return self.disconfirm(event)
        prospect = self._prospect(event, chance)
        if memory.close(event) is None:
            self._move(
                {goal: chance * impact for goal, impact in self._direct(kind, memory.situation).items()}
            )
        triggered = memory.feel([prospect], self.character)
        if triggered:
            memory.prospects[event] = prospect
        return triggered

    def disconfirm(self, event: str) -> list[Emotion]:
        """Learn that an awaited event will not come: hope turns to disappointment, and fear to relief."""
        self._kind(event)
        prospect = self._memory.close(event)
        triggered = self._memory.feel(
            [appraisal.outcome(prospect, False)] if prospect else [], self.character
        )
        self._memory.update_mood(triggered, self._constants)
        return triggered

    def anticipate(self) -> list[Emotion]:
        """Hope for, or fear, what this user tends to do next. The user's next action settles it.

        While the situation all but decides a goal, the agent looks to that outcome instead.
        """
        memory, triggered = self._memory, []
        for event in list(memory.predicted):
            memory.close(event)
        if any(map(self._is_near, outcomes(self.character, memory.situation).values())):
            return []
        for event, probability in self.experience.patterns.predict().items():
            possible = event in self.character.events and event not in memory.prospects
            if (
                possible
                and probability >= self._constants.likely
                and (new := self.expect(event, probability))
            ):
                memory.predicted.append(event)
                triggered += new
        return triggered

    def notice(self, *objects: str) -> list[Emotion]:
        """Meet objects or agents. Conditioned emotions bypass appraisal; attitudes give love or hate."""
        self._memory.present = list(objects)
        triggered = []
        for thing in objects:
            for name, expected in self.experience.conditioning.expected(thing).items():
                need = self.character.motivations.get(name)
                if name in self._constants.conditioned or (need and need.dreaded):
                    rule, emotion = f"conditioned on {name}", "fear" if need else name
                    triggered.append(Emotion(emotion, expected, thing, "", "", rule, {name: expected}))
            appeal = self.character.appeal.get(thing, clip(self.experience.helpfulness.value(thing) or 0.0))
            triggered.append(appraisal.attraction(thing, level_of(appeal, self._memory.situation)))
        return self._memory.feel(triggered, self.character)

    def choose(self, actions: Sequence[str]) -> str | None:
        """The action with the highest desirability plus praiseworthiness, in its present mood."""
        situation = self._memory.situation

        def promise(action: str) -> float:
            felt = self._well_being(action, self._direct(self._kind(action), situation), situation, 0, True)
            return felt.numbers["desirability"] + self._standard(action, situation)

        return max(actions, key=promise, default=None)

    def restart(self) -> None:
        """End an episode: drop prospects and likelihoods, and learn no link to the next event."""
        for event in list(self._memory.prospects):
            self._memory.close(event)
        self._memory.likelihoods = {}
        self.experience.restart()

    def calm(self) -> None:
        """Drop every emotion, prospect and mood. The situation, and what was learned, stay."""
        self._memory = Memory(now=self._memory.now, situation=self._memory.situation)

    def dump_experience(self) -> str:
        """What it has learned, as JSON for the constructor."""
        return saved.dump("flame experience", self.experience)

    def dumps(self) -> str:
        """Its whole state, without the character, as JSON for `loads`."""
        return saved.dump("flame state", (self._memory, self.experience))

    @classmethod
    def loads(cls, character: Character, state: str) -> Flame:
        """An agent that goes on exactly where a saved one stopped."""
        agent = cls(character)
        agent._memory, agent.experience = saved.load("flame state", state, tuple[Memory, Experience])
        return agent

    def _kind(self, event: str) -> EventType:
        return self.character.events[known("event", event, self.character.events)]

    def _checked(self, variables: Mapping[str, float]) -> dict[str, float]:
        needs = self.character.motivations
        return {
            known("variable", name, self._variables): within(name, value, *((0, 1) if name in needs else ()))
            for name, value in variables.items()
        }

    def _filtered(self) -> tuple[list[Emotion], dict[str, float]]:
        memory = self._memory
        threats = [*memory.prospects, *memory.present]
        emotions = memory.faded(self._constants)
        return filter_by_needs(emotions, self.character.motivations, memory.situation, threats)

    def _direct(self, kind: EventType, situation: Mapping[str, float]) -> dict[str, float]:
        return {goal: level_of(kind.impact.get(goal, 0.0), situation) for goal in self.character.goals}

    def _expectation(self, event: str) -> float:
        kind = self.character.events[event]
        if event in self._memory.prospects:
            return clip(self._memory.prospects[event].numbers.get("expectation", kind.expectation), 0)
        learned = self.experience.patterns.probability(event) if kind.by == self._constants.user else None
        return learned or kind.expectation

    def _standard(self, event: str, situation: Mapping[str, float]) -> float:
        learned = (self.experience.values.value(event) or 0.0) / self._constants.feedback_scale
        return clip(level_of(self.character.events[event].standard, situation) + learned)

    def _liking(self, other: str) -> float:
        level = self.character.liking.get(other, clip(self.experience.helpfulness.value(other) or 0.0))
        return level_of(level, self._memory.situation)

    def _well_being(
        self,
        event: str,
        direct: dict[str, float],
        situation: Mapping[str, float],
        expectation: float,
        confirmed: bool,
    ) -> Emotion:
        by, mood, bias = self.character.events[event].by, self.mood, self._constants.mood_bias
        importances = {goal: level_of(level, situation, 0) for goal, level in self.character.goals.items()}
        impacts = {
            goal: clip(impact + self.experience.foreseen(event, by, goal, mood, bias))
            for goal, impact in direct.items()
            if importances[goal] or self.character.evaluation.joint_rules
        }
        evaluation = self.character.evaluation.evaluate(impacts, importances)
        numbers = {"desirability": evaluation.desirability, "expectation": expectation}
        if evaluation.goal in impacts:
            numbers |= {"impact": impacts[evaluation.goal], "importance": importances[evaluation.goal]}
        return appraisal.well_being(event, by, evaluation, numbers, self._constants, confirmed=confirmed)

    def _settle(self, event: str, by_user: bool, desirability: float) -> Iterator[Emotion]:
        if prospect := self._memory.close(event):
            yield appraisal.outcome(prospect, True)
        for other in list(self._memory.predicted) if by_user else ():
            prospect = self._memory.close(other)
            # No disappointment or relief if the event that came is a substitute for the predicted one.
            if prospect and desirability / prospect.numbers["desirability"] < _SUBSTITUTE:
                yield appraisal.outcome(prospect, False)

    def _prospect(self, event: str, chance: float) -> Emotion:
        situation = self._memory.situation
        direct = self._direct(self.character.events[event], situation)
        return self._well_being(event, direct, situation, chance, confirmed=False)

    def _move(self, impacts: Mapping[str, float]) -> None:
        for goal, impact in impacts.items():
            if impact and goal not in self.character.likelihoods:
                self._memory.likelihoods[goal] = clip(moved(self.likelihood(goal), impact), 0)

    def _rule_out(self, perceived: str, impacts: Mapping[str, float]) -> Iterator[Emotion]:
        """Move the goals' likelihoods, and weaken or end each hope and fear that the event goes against."""
        memory, told = self._memory, outcomes(self.character, self._memory.situation)
        for event, prospect in list(memory.prospects.items()):
            if event in told:  # the situation tells how likely it is, until another outcome settles it
                if perceived in told and memory.close(event):
                    yield appraisal.outcome(prospect, False)
                continue
            goal, hoped = prospect.goal, prospect.name == "hope"
            against = impacts.get(goal, 0.0) * (-1 if hoped else 1)
            if against <= 0:
                continue
            chance = self.likelihood(goal) if hoped else 1 - self.likelihood(goal)
            if round(moved(chance, -against), 9) <= self._constants.ruled_out:
                memory.close(event)
                yield appraisal.outcome(prospect, False)
            else:
                memory.weaken(event, 1 - against)
        self._move(impacts)

    def _is_near(self, chance: float) -> bool:
        return chance >= 1 - self._constants.ruled_out

    def _await_outcomes(self, perceived: str) -> Iterator[Emotion]:
        """Hope for, or fear, an outcome that the situation makes near, until it is open again or certain."""
        memory, chances = self._memory, outcomes(self.character, self._memory.situation)
        for event, chance in chances.items() if perceived not in chances else ():
            earlier = memory.prospects.get(event)
            doubt = 1 - self._expectation(event) if earlier else 1.0
            if earlier and 1 - chance >= self._constants.reopened:
                memory.close(event)
                yield appraisal.outcome(earlier, False)
            elif self._is_near(chance) and 1 - chance <= _NEWS * doubt:
                prospect = self._prospect(event, chance)
                memory.close(event)
                if prospect.intensity >= self._constants.floor:
                    memory.prospects[event] = prospect
                    sealed = earlier and doubt and chance == 1
                    yield appraisal.outcome(prospect, True) if sealed else prospect

    def _condition(self, objects: list[str], emotions: list[Emotion], details: dict[str, float]) -> None:
        felt = {name: level for name, level in details.items() if name in self.character.motivations}
        felt |= {e.name: e.intensity for e in emotions if e.name not in _OUTCOMES}
        for thing in objects:
            self.experience.conditioning.observe(thing, felt)
