"""The empathy stage: picks a strategy when the child feels bad, and learns from the change."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import buddy_types as bt
from behaviour.empathy.distress import DistressMeter
from behaviour.empathy.options import applicable, context_of, was_bad
from behaviour.empathy.settings import EmpathySettings
from behaviour.empathy.windows import RewardWindows
from behaviour.policies import Policy, create

Out = Iterator[bt.Message]

_VALENCE_SECONDS = 0.5  # from a Situation
_ADVICE_SECONDS = 3.0
_LAST_MOVE_SECONDS = 3.0  # from the game's end, for the Situation of a move that is still being judged
_LONGEST_REST = 4  # cool-downs


def _restored(name: str, start: bt.GameStart) -> Policy:
    """The policy as the stored pulls left it."""
    policy = create(name, seed=bt.seeded(start.seed, "empathy", start.turn).getrandbits(32))
    for pull in start.profile.pulls:
        with suppress(bt.InputError):  # a damaged row must not stop a game
            policy.update(pull.child, pull.context, pull.strategy, pull.reward, pull.before)
    # Unrewarded choices are not stored, so without this every short game would open with the same strategy.
    for _ in range(start.profile.games % len(bt.STRATEGIES)):
        policy.choose(start.setup.child, "setback")
    policy.probabilities(start.setup.child, "setback")  # a pooled model is fitted now, not during a turn
    return policy


class EmpathyStage:
    """Gives each Situation one Act, and each strategy one Reward."""

    def __init__(self, settings: EmpathySettings, start: bt.GameStart) -> None:
        self._settings, self._setup = settings, start.setup
        self._empathic = start.setup.condition != "neutral"
        adaptive = start.setup.condition == "adaptive_empathic"
        self._policy = _restored(settings.policy if adaptive else "random", start)
        self._windows = RewardWindows()
        self._distress = DistressMeter(settings.threshold, settings.distress_seconds)
        self._now = 0.0
        self._waiting: list[bt.Situation] = []
        self._valences: dict[int, bt.Valence] = {}
        self._advice: dict[int, bt.Advice] = {}
        self._position = bt.Position(status="robot", change="start")
        self._moved = self._judged = -1  # the latest turns with a move, and with a Situation
        self._quiet = math.inf  # the child's moves since the last strategy
        self._struggle = 0  # strategies that followed no fresh slip, since the child last felt fine
        self._was_low = False
        self._override = ""
        self._over_at: float | None = None
        self._finished = False

    @property
    def deadline(self) -> float | None:
        times = [self._windows.deadline, self._act_due() if self._waiting else self._finish_due()]
        return min((t for t in times if t is not None), default=None)

    def step(self, message: bt.Message) -> Out:
        self._now = message.t
        for output in self._take(message):
            if isinstance(output, bt.Reward) and output.taught and output.reward is not None:
                self._policy.update(
                    self._setup.child, output.context, output.strategy, output.reward, output.before
                )
            yield output

    def _take(self, message: bt.Message) -> Out:
        match message:
            case bt.Situation() if message.turn > self._judged:
                self._judged = message.turn
                self._waiting.append(message)
            case bt.Valence() if math.isfinite(message.p):
                yield from self._read(message)
            case bt.Advice():
                self._advice[message.turn] = message
            case bt.Position():
                yield from self._follow(message)
            case bt.Command(name="override") if message.value in (*bt.STRATEGIES, "none", ""):
                self._override = message.value if self._empathic else ""
            case bt.Command(name="end"):  # the next game is waiting
                yield from self._windows.cut(self._now)
        yield from self._windows.advance(self._now)
        while self._waiting and self._act_due() <= self._now:
            yield from self._act(self._waiting.pop(0))
        if not self._waiting and (due := self._finish_due()) is not None and due <= self._now:
            self._finished = True
            yield bt.Learned(turn=self._position.turn, key="empathy", data="", final=True)

    def _read(self, valence: bt.Valence) -> Out:
        if valence.purpose == "turn":
            self._valences[valence.turn] = valence
        elif valence.purpose == "after":
            yield from self._windows.answer(valence)
        elif self._distress.read(self._now, self._shown(valence)):
            yield bt.Distress(turn=self._position.turn, active=self._distress.active)

    def _shown(self, valence: bt.Valence) -> float | None:
        """What the face alone shows, if it is seen well enough to tell."""
        return valence.from_face if valence.face and valence.confidence >= self._settings.confidence else None

    def _follow(self, position: bt.Position) -> Out:
        self._position = position
        if position.change == "child_move":
            self._moved = position.turn
        if position.status == "over" and self._over_at is None:
            self._over_at = self._now
        if position.paused or self._abandoned():
            yield from self._windows.cut(self._now)

    def _abandoned(self) -> bool:
        return self._position.outcome is not None and self._position.outcome.reason == "abandoned"

    def _finish_due(self) -> float | None:
        if self._over_at is None or self._finished or self._windows.deadline is not None:
            return None
        unjudged = self._moved > self._judged and not self._abandoned()
        return self._over_at + (_LAST_MOVE_SECONDS if unjudged else 0.0)

    def _act_due(self) -> float:
        """When the oldest waiting Situation is decided, given what has come so far."""
        situation = self._waiting[0]
        valence = self._valences.get(situation.turn)
        if valence is None:
            return situation.t + _VALENCE_SECONDS
        wanted = self._override in bt.STRATEGIES or self._policy_is_due(valence, fresh=True)
        due = self._may_act(situation) and wanted
        needs_advice = due and not situation.final and situation.turn not in self._advice
        return situation.t + (_ADVICE_SECONDS if needs_advice else 0.0)

    def _may_act(self, situation: bt.Situation) -> bool:
        """Whether a strategy could still reach the child."""
        position = self._position
        gone = position.turn > situation.turn or (position.status == "over" and not situation.final)
        return self._empathic and not (gone or position.paused or self._finished)

    def _policy_is_due(self, valence: bt.Valence, fresh: bool) -> bool:
        """In a long struggle each rest is longer than the last. A fresh slip needs only the shortest."""
        cooldown = self._settings.cooldown
        rest = cooldown * (1 if fresh else min(2**self._struggle, _LONGEST_REST))
        cooling = self._quiet < rest or (cooldown > 0 and self._windows.too_young(self._now))
        return valence.p < self._settings.threshold and not cooling and self._override != "none"

    def _act(self, situation: bt.Situation) -> Out:
        turn = situation.turn
        valence = self._valences.get(turn) or bt.Valence(purpose="turn", p=0.5)
        advice = self._advice.get(turn)
        fresh = context_of(situation, self._was_low) == "setback" or was_bad(situation, advice)
        act = self._decide(situation, valence, advice, fresh)
        self._valences = {n: kept for n, kept in self._valences.items() if n > turn}
        self._advice = {n: kept for n, kept in self._advice.items() if n > turn}
        self._was_low = valence.p < self._settings.threshold
        self._quiet = 0 if act.strategy else self._quiet + 1
        if not self._was_low:
            self._struggle = 0
        elif act.strategy and not fresh:
            self._struggle += 1
        yield act
        if act.strategy:
            yield from self._windows.open(act, self._now, self._settings.window(act.strategy))

    def _decide(
        self, situation: bt.Situation, valence: bt.Valence, advice: bt.Advice | None, fresh: bool
    ) -> bt.Act:
        threshold, shown = self._settings.threshold, self._shown(valence)
        context = context_of(situation, self._was_low)
        act = bt.Act(
            turn=situation.turn,
            context=context if valence.p < threshold else "",
            valence=valence.p,
            face=valence.face,
            upset=shown is not None and shown < threshold,
        )
        if not self._may_act(situation):
            return act
        if self._override == "none":
            self._override = ""
            return replace(act, overridden=True)
        available = applicable(situation, advice, self._setup.script)
        # The operator can have feedback on any move. Another override waits for a turn that allows it.
        if self._override in available or (self._override == "scaffold" and not situation.final):
            act = replace(act, strategy=self._override, overridden=True)
            self._override = ""
        elif available and self._policy_is_due(valence, fresh):
            chances = self._policy.probabilities(self._setup.child, context, available)
            strategy = self._policy.choose(self._setup.child, context, available)
            act = replace(act, strategy=strategy, probabilities=tuple(chances[s] for s in available))
        else:
            return act
        takeback = act.strategy == "scaffold" and was_bad(situation, advice) and not self._setup.script
        return replace(act, context=context, available=available, takeback=takeback)
