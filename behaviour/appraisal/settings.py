"""The settings of the appraisal stage."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class AppraisalSettings:
    """Which model gives the buddy its emotions, and how they join with anticipation."""

    model: Annotated[
        str, Meta(description="What turns game events into emotions.", extra={"registry": "appraisal_models"})
    ] = "flame"
    rival: Annotated[
        bool, Meta(description="Want to win, rather than to help the child, as in the neutral condition.")
    ] = False
    goals: Annotated[
        str, Meta(description="A YAML file of goals, events and rules for flame; empty for the shipped one.")
    ] = ""
    weights: Annotated[
        str, Meta(description="A file from `train appraisal` for neural; empty for the shipped weights.")
    ] = ""
    anticipation: Annotated[
        Literal["change", "level"],
        Meta(
            description="What the emotivector averages: the changes in the child's chances, or the chances."
        ),
    ] = "change"
    surprise: Annotated[
        float,
        Meta(
            gt=0, le=2, description="How far above expectation a good move must come to surprise the buddy."
        ),
    ] = 0.15
    game_mood: Annotated[
        float,
        Meta(ge=0, le=1, description="The share of mood that follows the game; the rest follows emotions."),
    ] = 0.4
    shares_upset: Annotated[
        bool, Meta(description="A helper feels for a child whose face looks upset, whatever the score.")
    ] = True
    valence_wait: Annotated[
        float, Meta(ge=0, le=5, description="Seconds that a reaction waits for the child's valence.")
    ] = 0.3
    decay_interval: Annotated[
        float, Meta(ge=0.1, le=60, description="Seconds between updates while an emotion fades.")
    ] = 2.0
