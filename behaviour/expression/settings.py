"""The settings of the expression stage."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class ExpressionSettings:
    """How the face moves."""

    hold_seconds: Annotated[
        float, Meta(gt=0, le=4, description="How long a reaction stays on the face before anything else.")
    ] = 2.0
    idle_seconds: Annotated[
        float, Meta(ge=0.5, le=3, description="The mean time between blinks and glances.")
    ] = 2.0
    mood_weight: Annotated[
        float, Meta(ge=0, le=1, description="How much mood shows in a face that is otherwise at rest.")
    ] = 0.7
