"""The settings of the empathy stage."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from buddy_types import STRATEGIES

MAX_WINDOW = 60  # seconds


@dataclass(frozen=True, kw_only=True)
class Windows:
    """Seconds from the choice of one of the paper's strategies to the reading that rewards it."""

    encourage: Annotated[
        float, Meta(gt=0, le=MAX_WINDOW, description="Seconds from an encouragement to its reward.")
    ] = 3.0
    scaffold: Annotated[
        float, Meta(gt=0, le=MAX_WINDOW, description="Seconds from feedback to its reward.")
    ] = 6.0
    suggest: Annotated[
        float, Meta(gt=0, le=MAX_WINDOW, description="Seconds from choosing to suggest a move to its reward.")
    ] = 5.0
    weak_move: Annotated[
        float, Meta(gt=0, le=MAX_WINDOW, description="Seconds from choosing a weak move to its reward.")
    ] = 6.0


@dataclass(frozen=True, kw_only=True)
class EmpathySettings:
    """When the buddy uses a strategy, and how it learns from it."""

    enabled: Annotated[bool, Meta(description="Use strategies. The neutral condition turns this off.")] = True
    strategies: Annotated[
        str,
        Meta(description="The strategies to choose among.", extra={"registry": "strategies", "many": True}),
    ] = ",".join(STRATEGIES)
    policy: Annotated[
        str,
        Meta(
            description="What picks the strategy, unless the condition says.", extra={"registry": "policies"}
        ),
    ] = "ucb1"
    threshold: Annotated[float, Meta(ge=0, le=1, description="A P(positive) under this is negative.")] = 0.35
    cooldown: Annotated[
        int,
        Meta(
            ge=0,
            le=100,
            description="The child's moves that pass with no strategy after each one, and up to four"
            " times as many in a long struggle; 0 for no cool-down.",
        ),
    ] = 1
    windows: Annotated[Windows, Meta(description="Each strategy's reward window.")] = Windows()
    fixed_window: Annotated[
        float,
        Meta(
            ge=0,
            le=MAX_WINDOW,
            description="One reward window in seconds for all strategies; 0 gives each its own.",
        ),
    ] = 0.0
    confidence: Annotated[
        float, Meta(ge=0, le=1, description="The confidence from which a face counts as showing a feeling.")
    ] = 0.6
    answers_face: Annotated[
        bool,
        Meta(
            description="Answer a confident face that looks upset, whatever the score and between moves too."
        ),
    ] = True
    away_seconds: Annotated[
        float,
        Meta(
            ge=0,
            le=3600,
            description="How long the child looks away before she is invited back; 0 for never.",
        ),
    ] = 25.0
    withhold: Annotated[
        float,
        Meta(ge=0, le=1, description="The share of due strategies that is withheld at random, as controls."),
    ] = 0.0
    distress_seconds: Annotated[
        float,
        Meta(
            gt=0, le=3600, description="How long a confident face stays negative before the adult is alerted."
        ),
    ] = 20.0

    @property
    def strategy_names(self) -> tuple[str, ...]:
        """The strategies in play."""
        return tuple(self.strategies.split(",")) if self.enabled else ()

    def window(self, strategy: str) -> float:
        """Seconds from one of the paper's strategies to its reward."""
        return self.fixed_window or float(getattr(self.windows, strategy))
