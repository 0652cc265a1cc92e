"""Piper: a natural voice, computed on this machine."""

import contextlib
import importlib.util
import json
import os
import select
import subprocess
import sys
from pathlib import Path

from buddy_types import MissingError
from companion.devices.voice.sound import Sound

_SENTENCE_SECONDS = 30
_LOAD_SECONDS = 900  # a download may be part of it


def is_installed() -> bool:
    """Whether the `voice` extra is there."""
    return importlib.util.find_spec("piper") is not None


class Piper:
    """Talks to a worker process, which starts loading at once."""

    def __init__(self, voice: Path | str, speed: float) -> None:
        if not is_installed():
            raise MissingError(
                "Piper is not installed: run `./run setup voice`, or install chess-buddy[voice]"
            )
        self.name = f"Piper {voice.stem if isinstance(voice, Path) else voice}"
        self._is_loaded = False
        model = str(voice.absolute()) if isinstance(voice, Path) else voice
        self._worker = subprocess.Popen(
            [sys.executable, "-m", "companion.devices.voice.piper_worker", model, str(speed)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONSAFEPATH": "1"},  # a folder here must not hide one of our packages
        )

    def say(self, sentence: str) -> Sound:
        """The sound of a sentence."""
        assert self._worker.stdin is not None
        try:
            if not self._is_loaded:
                self._answer(_LOAD_SECONDS)
                self._is_loaded = True
            self._worker.stdin.write(sentence.encode() + b"\n")
            self._worker.stdin.flush()
            return self._answer(_SENTENCE_SECONDS)
        except (OSError, ValueError):
            raise MissingError(
                f"{self.name} has stopped: check the voice with `chess-buddy doctor`"
            ) from None

    def close(self) -> None:
        """End the worker. Any thread may call it."""
        self._worker.kill()
        self._worker.wait()
        for pipe in (self._worker.stdin, self._worker.stdout):
            with contextlib.suppress(OSError):
                assert pipe is not None
                pipe.close()

    def _answer(self, seconds: float) -> Sound:
        out = self._worker.stdout
        assert out is not None
        if not select.select([out], [], [], seconds)[0]:
            raise TimeoutError
        header = json.loads(out.readline())
        if "error" in header:
            raise MissingError(f"cannot use {self.name} ({header['error']}): check voice.name and its files")
        return Sound(out.read(header["size"]), header.get("rate", 1))
