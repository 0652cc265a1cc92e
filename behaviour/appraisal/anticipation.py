"""The first reaction to a move: how the child's chances compare with what the emotivector expected."""

from behaviour.appraisal.catalogue import restore
from behaviour.appraisal.model import GameEvent
from behaviour.appraisal.outlook import chances, is_losing, is_mated
from behaviour.appraisal.settings import AppraisalSettings
from behaviour.empathy.position import LOST
from buddy_types import Feeling, GameStart, Situation
from emotion_core import Anticipation, Emotivector

HISTORY_KEY = "appraisal.emotivector"
MARGIN = 0.1  # in winning chances: a smaller loss is still a good move, and is not sensed as punishment


class Expectations:
    """The emotivector's history of the child's moves. A move that was taken back is removed from it."""

    def __init__(self, settings: AppraisalSettings, start: GameStart) -> None:
        self.situation: Situation | None = None  # after the child's latest move
        self._settings = settings
        self._emotivector, self._saves = restore(start, HISTORY_KEY, self._from_history)
        self._before_move: tuple[int, str, Situation | None] | None = None  # its turn, and the prior state
        self._taken_back: set[int] = set()
        self._begun = False

    def _from_history(self, history: str | None) -> Emotivector:
        return Emotivector(self._settings.anticipation, margin=MARGIN, state=history)

    def observe(self, situation: Situation) -> tuple[Anticipation, Feeling | None]:
        """Record a move. Returns its sensation, and surprise if it was good and far better than expected."""
        if not self._begun:
            self._begun = True
            self._emotivector.restart(situation.state - situation.evolution)
        self._before_move = situation.turn, self._emotivector.dumps(), self.situation
        self.situation, threshold = situation, self._settings.surprise
        felt = self._emotivector.observe(situation.state)
        lost = chances(situation) <= LOST
        if (
            lost
            or situation.judgement != "good"
            or felt.error < threshold
            or situation.evolution < threshold / 2
        ):
            return felt, None
        why = f"surprise: the child's chances are {situation.state:.2f}, and {felt.expected:.2f} was expected"
        return felt, Feeling(name="surprise", intensity=min(1.0, 0.5 + felt.error), why=why)

    def sensation(self, felt: Anticipation, event: GameEvent) -> str:
        """How the buddy senses a move. No gain is a reward if its side is still lost, or the child upset."""
        sensation = felt.rival_sensation if event.competitive else felt.sensation
        if not sensation.endswith("_reward"):
            return sensation
        if is_mated(event):
            return "expected_punishment"
        if self._settings.anticipation == "change":  # `level` stays as the iCat has it
            if is_losing(event):
                return "weaker_punishment"
            if not event.competitive and self.situation and self.situation.judgement != "good":
                return "neutral"  # the gain was the buddy's error, and the child missed some of it
        return "neutral" if event.upset else sensation

    def take_back(self, *turns: int) -> None:
        """Record turns as taken back, and undo the latest move if its turn has been taken back."""
        self._taken_back.update(turns)
        if self._before_move is not None and self._before_move[0] in self._taken_back:
            _, history, self.situation = self._before_move
            self._emotivector, self._before_move = self._from_history(history), None

    def dump(self) -> str:
        """The emotivector's state, to store in the child's profile; empty to keep the stored one."""
        return self._emotivector.dumps() if self._saves else ""
