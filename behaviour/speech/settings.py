"""The settings of the speech stage."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class SpeechSettings:
    """What the buddy talks about, besides its strategies and the game's procedure."""

    plain: Annotated[
        bool,
        Meta(description="Leave out warm words, coaching, praise, recall and the review, as `neutral` does."),
    ] = False
    announce_moves: Annotated[bool, Meta(description="Say each of the buddy's own moves.")] = False
    coach: Annotated[
        bool, Meta(description="Name a lost piece, a missed mate and a mate allowed, whatever the mood.")
    ] = True
    warn_level: Annotated[
        int,
        Meta(
            ge=0,
            le=10,
            description="The highest level at which the coach warns of a mate threat; 0 for none.",
        ),
    ] = 4
    praise: Annotated[bool, Meta(description="Praise a move that earned it.")] = True
    hints: Annotated[bool, Meta(description="Give hints on request.")] = True
    review: Annotated[bool, Meta(description="Look back at the game when it is over.")] = True
    memory: Annotated[
        bool, Meta(description="Remember the child across games, and recall earlier moments.")
    ] = True
    use_name: Annotated[bool, Meta(description="Call the child by name; turn it off for pseudonyms.")] = True
