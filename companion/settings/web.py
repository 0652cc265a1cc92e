"""Where the pages are served, and to whom."""

import re
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta


@dataclass(frozen=True, kw_only=True)
class WebSettings:
    """The pages."""

    host: Annotated[str, Meta(description="The address to listen on; any but loopback needs a token")] = (
        "127.0.0.1"
    )
    port: Annotated[int, Meta(ge=0, le=65535, description="The port; 0 takes any free one")] = 8765
    token: Annotated[str, Meta(description="The secret that a browser must bring, as `?token=`")] = ""
    locked: Annotated[
        bool,
        Meta(description="For a study: the child picks nothing, and the operator can only restart the game"),
    ] = False

    def __post_init__(self) -> None:
        if not self.host.strip():
            raise ValueError("web.host must be an address, such as 127.0.0.1")
        if not re.fullmatch(r"[A-Za-z0-9._~-]{0,200}", self.token):
            raise ValueError("web.token goes in an address: use up to 200 letters, digits and - _ . ~")
