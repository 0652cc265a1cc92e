"""The settings of the speech stage."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class SpeechSettings:
    """What the buddy talks about, besides its strategies and the game's procedure."""

    plain: Annotated[
        bool,
        Meta(
            description="Leave out the warm greeting, praise, recall, review and farewell, as `neutral` does."
        ),
    ] = False
    announce_moves: Annotated[bool, Meta(description="Say each of the buddy's own moves.")] = False
    praise: Annotated[bool, Meta(description="Praise a move that earned it.")] = True
    hints: Annotated[bool, Meta(description="Give hints on request.")] = True
    review: Annotated[bool, Meta(description="Look back at the game when it is over.")] = True
    memory: Annotated[
        bool, Meta(description="Remember the child across games, and recall earlier moments.")
    ] = True
    use_name: Annotated[bool, Meta(description="Call the child by name; turn it off for pseudonyms.")] = True
