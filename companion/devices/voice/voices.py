"""Finding a Piper voice on this machine."""

import re
from pathlib import Path

import msgspec

from buddy_types import InputError
from buddy_types.documents import read_text, user_path
from buddy_types.resources import cache_path, home_path
from companion.settings.voice import VoiceSettings

HUB_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>[a-z_]+)")


class _Espeak(msgspec.Struct):
    voice: str


class _Config(msgspec.Struct):
    espeak: _Espeak
    phoneme_type: str = "espeak"


def download_folder() -> Path:
    """Where voices from the model hub are kept."""
    return cache_path("voices")


def language_of(model: Path) -> str:
    """The language that a voice speaks, from the JSON file beside it."""
    path = Path(f"{model}.json")
    try:
        config = msgspec.json.decode(read_text(path, 2**20), type=_Config)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} does not describe a Piper voice: {error}") from None
    if config.phoneme_type.lower().rpartition(".")[2] != "espeak":  # Piper downloads the other kinds' parts
        raise InputError(f"{path}: only voices with eSpeak's phonemes can be used")
    return config.espeak.voice.partition("-")[0].lower()


def find_voice(settings: VoiceSettings, language: str) -> Path | str | None:
    """A model file for a language; or the name of one that the user asked for, to download; or None."""
    folder = user_path(settings.folder) if settings.folder else home_path("voices")
    if settings.folder and not folder.is_dir():
        raise InputError(f"voice.folder: there is no folder {folder}")
    models = [model for place in (folder, download_folder()) for model in sorted(place.rglob("*.onnx"))]
    models = [model for model in models if Path(f"{model}.json").is_file()]
    if name := settings.name:
        model = next((model for model in models if name in (model.stem, model.name)), user_path(name))
        if model.is_file():
            if language_of(model) == language:
                return model
        elif not (parts := HUB_NAME.fullmatch(name)):
            raise InputError(
                f"voice.name is an .onnx file or a name like en_US-ljspeech-medium, not {name!r}"
            )
        elif parts["language"] == language:
            return name
    return next((model for model in models if language_of(model) == language), None)
