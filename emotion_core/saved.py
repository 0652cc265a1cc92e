"""The versioned JSON in which models are saved."""

from typing import Annotated, TypeVar

import msgspec

from emotion_core.checks import HUGE
from emotion_core.errors import EmotionError

T = TypeVar("T")

MAX_BYTES = 32 * 2**20

Unit = Annotated[float, msgspec.Meta(ge=0, le=1)]
Signed = Annotated[float, msgspec.Meta(ge=-1, le=1)]
Number = Annotated[float, msgspec.Meta(ge=-HUGE, le=HUGE)]
Count = Annotated[int, msgspec.Meta(ge=1, le=2**53)]


class _Envelope(msgspec.Struct):
    format: str
    version: Count
    data: msgspec.Raw = msgspec.Raw(b"null")


def dump(kind: str, value: object, version: int = 1) -> str:
    """A value as JSON that names its format and version."""
    return msgspec.json.encode({"format": kind, "version": version, "data": value}).decode()


def load(kind: str, text: str, shape: type[T], version: int = 1) -> T:
    """The value that `dump` wrote, checked against its type."""
    if len(text) > MAX_BYTES:
        raise EmotionError(f"a saved {kind} may not be larger than {MAX_BYTES >> 20} MiB")
    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.format != kind:
            raise EmotionError(f"this is a saved {envelope.format[:40]}, not a saved {kind}")
        if envelope.version > version:
            raise EmotionError(
                f"this {kind} has version {envelope.version}, and this release reads up to {version}: upgrade"
            )
        return msgspec.json.decode(envelope.data, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise EmotionError(f"not a usable {kind}: {error}") from None
