"""The knowledge base: facts, rules, inference and coherence control.

A statement is a phrase such as `ana is a friend of rui`, or that phrase after `not `.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from emotion_core.cognition.errors import CognitionError, IncoherenceError

MAX_SEARCH = 20_000  # cases that one coherence check may try


def negation(statement: str) -> str:
    """The statement's opposite."""
    return statement[4:] if statement.startswith("not ") else f"not {statement}"


def _clean(statement: str) -> str:
    words = statement.split()
    nots = next((i for i, word in enumerate(words) if word != "not"), None)
    if nots is None:
        raise CognitionError(f"the statement {statement!r} says nothing")
    return " ".join(words[nots - nots % 2 :])


@dataclass(frozen=True)
class Rule:
    """If all the premises hold, so does the conclusion. For `or`, write two rules."""

    premises: tuple[str, ...]
    conclusion: str

    def __post_init__(self) -> None:
        if isinstance(self.premises, str) or not self.premises:
            raise CognitionError(f"the rule for {self.conclusion!r} needs a sequence of premises")
        object.__setattr__(self, "premises", tuple(dict.fromkeys(map(_clean, self.premises))))
        object.__setattr__(self, "conclusion", _clean(self.conclusion))

    def __str__(self) -> str:
        return f"if {' and '.join(self.premises)} then {self.conclusion}"


@dataclass(frozen=True)
class Inference:
    """How a statement came to be known."""

    statement: str
    scheme: Literal["fact", "modus ponens", "modus tollens"]
    rule: Rule | None = None
    grounds: tuple[str, ...] = ()


Known = dict[str, Inference]


def _readings(rule: Rule) -> list[Inference]:
    """Every way to conclude from a rule: forwards, and backwards against each premise."""
    readings = [Inference(rule.conclusion, "modus ponens", rule, rule.premises)]
    for premise in rule.premises:
        others = [other for other in rule.premises if other != premise]
        readings.append(
            Inference(negation(premise), "modus tollens", rule, (negation(rule.conclusion), *others))
        )
    return readings


def _chain(known: Known, readings: Sequence[Inference]) -> Known:
    """Rule chaining: apply the rules until nothing new follows."""
    known, before = dict(known), -1
    while len(known) > before:
        before = len(known)
        for step in readings:
            if step.statement not in known and all(ground in known for ground in step.grounds):
                if negation(step.statement) in known:
                    raise IncoherenceError(f"that contradicts the rule '{step.rule}'")
                known[step.statement] = step
    return known


def _check_possible(known: Known, rules: Sequence[Rule], readings: Sequence[Inference]) -> None:
    """Search for a world that meets every rule, since chaining alone misses some contradictions."""
    cases = [known]
    for _ in range(MAX_SEARCH):
        if not cases:
            raise IncoherenceError("no state of the world could meet all the rules and facts")
        try:
            world = _chain(cases.pop(), readings)
        except IncoherenceError:
            continue
        # Unknown statements default to false. Branch only on a rule that this default breaks.
        broken = (
            rule
            for rule in rules
            if all(_by_default(p, world) for p in rule.premises) and not _by_default(rule.conclusion, world)
        )
        rule = next(broken, None)
        if rule is None:
            return
        choice = next(s for s in (rule.conclusion, *rule.premises) if not {s, negation(s)} & world.keys())
        cases += [world | {s: Inference(s, "fact")} for s in (negation(choice), choice)]
    raise CognitionError(f"the rules are too entangled to check within {MAX_SEARCH} cases")


def _by_default(statement: str, world: Known) -> bool:
    return negation(statement) not in world if statement.startswith("not ") else statement in world


class KnowledgeBase:
    """Facts and rules that never contradict each other, and all that follows from them."""

    def __init__(self, rules: Iterable[Rule] = (), facts: Iterable[str] = ()) -> None:
        self._settle(tuple(rules), tuple(map(_clean, facts)))

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules, in the order given."""
        return self._rules

    @property
    def facts(self) -> tuple[str, ...]:
        """What it was told, oldest first."""
        return self._facts

    @property
    def conclusions(self) -> tuple[str, ...]:
        """What it has inferred, in order."""
        return tuple(statement for statement, step in self._known.items() if step.rule)

    def add_rules(self, *rules: Rule) -> None:
        """Take in rules, unless they contradict what is known."""
        self._settle((*self._rules, *rules), self._facts)

    def exclude(self, *statements: str) -> None:
        """At most one of these can hold, as with the values of one attribute."""
        self.add_rules(*(Rule((a,), negation(_clean(b))) for a, b in combinations(statements, 2)))

    def tell(self, *statements: str) -> None:
        """Take in facts, unless they contradict what is known."""
        self._settle(self._rules, (*self._facts, *map(_clean, statements)))

    def retract(self, *statements: str) -> None:
        """Drop facts, and whatever rested on them alone."""
        gone = set(map(_clean, statements))
        self._settle(self._rules, tuple(fact for fact in self._facts if fact not in gone))

    def revise(self, *statements: str) -> None:
        """Take in facts, and drop any older ones that contradict them."""
        try:
            self.tell(*statements)
        except IncoherenceError:
            older = self._facts
            self._settle(self._rules, tuple(map(_clean, statements)))
            for fact in reversed(older):
                try:
                    self._settle(self._rules, (fact, *self._facts))
                except IncoherenceError:
                    continue

    def is_feasible(self, statement: str) -> bool:
        """Whether it could be told this without contradiction."""
        try:
            KnowledgeBase(self._rules, (*self._facts, statement))
        except IncoherenceError:
            return False
        return True

    def truth(self, statement: str) -> bool | None:
        """Whether a statement is known to hold; none if that is open."""
        statement = _clean(statement)
        return True if statement in self._known else False if negation(statement) in self._known else None

    def prove(self, goal: str, ask: Callable[[str], bool | None] = lambda question: None) -> bool | None:
        """Goal-driven chaining: work back from the goal, asking only for facts that bear on it."""
        concluded = {s for rule in self._rules for s in (rule.conclusion, negation(rule.conclusion))}
        pending: list[tuple[str, tuple[Rule, ...]]] = [(_clean(goal), ())]
        seen = set()
        while pending and self.truth(goal) is None:
            statement, path = pending.pop()
            phrase = statement.removeprefix("not ")
            if phrase in seen or self.truth(phrase) is not None or not all(map(self._may_fire, path)):
                continue
            seen.add(phrase)
            if phrase in concluded:
                rules = [rule for rule in self._rules if rule.conclusion in (phrase, negation(phrase))]
                pending += reversed([(premise, (*path, rule)) for rule in rules for premise in rule.premises])
            elif (answer := ask(phrase)) is not None:
                self.tell(phrase if answer else negation(phrase))
        return self.truth(goal)

    def explain(self, statement: str) -> list[Inference]:
        """The steps that lead to a statement, facts first; empty if it is not known to hold."""
        needed, steps = {_clean(statement)}, []
        for step in reversed(self._known.values()):
            if step.statement in needed:
                needed.update(step.grounds)
                steps.append(step)
        return steps[::-1]

    def _may_fire(self, rule: Rule) -> bool:
        return self.truth(rule.conclusion) is None and all(self.truth(p) is not False for p in rule.premises)

    def _settle(self, rules: tuple[Rule, ...], facts: tuple[str, ...]) -> None:
        known = {fact: Inference(fact, "fact") for fact in facts}
        told = tuple(known)
        for fact in told:
            if negation(fact) in known:
                raise IncoherenceError(f"{fact!r} and {negation(fact)!r} cannot both hold")
        readings = [reading for rule in rules for reading in _readings(rule)]
        known = _chain(known, readings)
        _check_possible(known, rules, readings)
        self._rules, self._facts, self._known = rules, told, known
