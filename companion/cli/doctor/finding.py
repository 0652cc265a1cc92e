"""What a check reports."""

from dataclasses import dataclass
from typing import Literal

# warn: the child can play without it; skip: it is not configured
Status = Literal["ok", "warn", "skip", "fail"]
Result = tuple[Status, str]


@dataclass(frozen=True)
class Finding:
    """The state of one part. Unless it is ok, the text says what to do."""

    name: str
    status: Status
    text: str
