"""eSpeak NG: a plain voice that needs no model."""

import io
import shutil
import subprocess
import wave

from buddy_types import MissingError
from companion.devices.voice.sound import Sound
from companion.devices.voice.text import pronunciation

_WORDS_A_MINUTE = 175


class Espeak:
    """Runs the program once for each sentence."""

    name = "espeak-ng"

    def __init__(self, language: str, speed: float) -> None:
        program = shutil.which("espeak-ng") or shutil.which("espeak")
        if program is None:
            raise MissingError("espeak-ng is not installed: run `sudo apt install espeak-ng`")
        pace = str(round(_WORDS_A_MINUTE * speed))
        self._command = [
            program,
            "--stdout",
            "--stdin",
            "-b",
            "1",
            "-v",
            pronunciation(language).espeak,
            "-s",
            pace,
        ]

    def say(self, sentence: str) -> Sound:
        """The sound of a sentence, which goes in on standard input and so is never an option."""
        try:
            done = subprocess.run(
                self._command, input=sentence.encode(), capture_output=True, timeout=20, check=True
            )
            with wave.open(io.BytesIO(done.stdout)) as wav:
                return Sound(wav.readframes(len(done.stdout) // 2), wav.getframerate())
        except (OSError, subprocess.SubprocessError, wave.Error, EOFError):
            raise MissingError("espeak-ng gives no sound: run `sudo apt reinstall espeak-ng-data`") from None

    def close(self) -> None:
        """Nothing stays running."""
