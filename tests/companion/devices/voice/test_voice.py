import contextlib
import json
import os
import shutil
import time
import wave

import numpy as np
import pytest

import buddy_types as bt
from buddy_types.resources import cache_path
from companion.devices.voice import piper
from companion.devices.voice.engines import Engines
from companion.devices.voice.espeak import Espeak
from companion.devices.voice.sound import Sound
from companion.devices.voice.voice import Voice
from companion.devices.voice.voices import find_voice
from companion.settings.voice import VoiceSettings
from tests.companion.devices.robots.doubles import until

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
PIPER_VOICE = os.environ.get("CHESS_BUDDY_PIPER_VOICE") or next(
    map(str, cache_path("voices").rglob("en_*.onnx")), ""
)


@pytest.fixture(autouse=True)
def no_downloaded_voices(tmp_path, monkeypatch):
    monkeypatch.setenv("CHESS_BUDDY_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def sound_card(tmp_path, monkeypatch):
    """Stands in for `aplay` and its device: it keeps the last sound, and lasts as long as that would."""
    player = tmp_path / "aplay"
    keep = f'cat "$2" > "$0.part" && mv "$0.part" {tmp_path}/heard.wav'
    player.write_text(f'#!/bin/sh\n{keep}\nexec sleep "$(($(wc -c < {tmp_path}/heard.wav) / 44))e-3"\n')
    player.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return player


@contextlib.contextmanager
def speaking(**settings):
    lips = []
    with contextlib.closing(Voice(VoiceSettings(**settings), lips.append)) as voice:
        voice.take(bt.GameStart(game=1))
        until(lambda: voice.health().level != "starting")
        yield voice, lips


def say(text, game=1):
    return bt.Speech(game=game, turn=1, kind="praise", text=text)


def fake_voice(folder, name, language):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.onnx").write_text("no model")
    (folder / f"{name}.onnx.json").write_text(json.dumps({"espeak": {"voice": language}}))
    return folder / f"{name}.onnx"


def test_lips_open_with_the_sound_and_shut_in_its_gaps():
    tone = np.sin(np.arange(4000) / 5)
    samples = np.concatenate([tone * 20000, tone * 0, tone * 10000]).astype("<i2")
    lips = Sound(samples.tobytes(), 10000).lips()
    assert lips.rate == 25
    assert [lips.openness[i] for i in (5, 15, 25, -1)] == pytest.approx([1, 0, 0.47, 0], abs=0.03)


@needs_espeak
def test_a_sentence_is_played_with_lips_of_its_length(sound_card, tmp_path):
    with speaking(player="aplay") as (voice, lips):
        voice.take(say("Well done, Ana."))
        until(lambda: lips and (tmp_path / "heard.wav").stat().st_size > 10000)
        assert voice.health() == bt.Health(node="voice", text="espeak-ng through aplay")
    with wave.open(str(tmp_path / "heard.wav")) as heard:
        seconds = heard.getnframes() / heard.getframerate()
    assert len(lips[0].openness) / lips[0].rate == pytest.approx(seconds, abs=0.1)
    assert max(lips[0].openness) == 1


@needs_espeak
def test_a_pause_cuts_the_sentence_short_and_drops_the_rest(sound_card):
    with speaking(player="aplay") as (voice, lips):
        voice.take(say("This one goes on and on, " * 9 + "for a long time. And here is another."))
        until(lambda: lips)
        voice.take(bt.Position(game=1, status="child", change="stop", paused=True))
        assert lips[1:] == [bt.Lips()]
        voice.take(bt.Position(game=1, status="child", change="resume"))
        voice.take(say("Hi."))
        until(lambda: len(lips) == 3, seconds=10)
        assert 0 < len(lips[2].openness) < 25
        assert voice.health().level == "ok"


@needs_espeak
def test_a_greeting_that_overtakes_its_game_is_said_in_that_games_language():
    with speaking(player="silent") as (voice, lips):
        voice.take(say("Olá, 1234.", game=2))
        time.sleep(0.05)
        voice.take(bt.GameStart(game=2, language="pt"))
        until(lambda: lips)
    assert lips[0] == Espeak("pt", 0.9).say("Olá, 1234.").lips() != Espeak("en", 0.9).say("Olá, 1234.").lips()


@needs_espeak
def test_text_is_never_an_option(tmp_path):
    assert Espeak("en", 1).say(f"-w {tmp_path}/out.wav").seconds > 1
    assert not (tmp_path / "out.wav").exists()


@needs_espeak
def test_with_no_audio_device_it_warns_and_the_lips_still_move(sound_card):
    sound_card.write_text("#!/bin/sh\nexit 1\n")
    with speaking(player="aplay") as (voice, lips):
        voice.take(say("Hi."))
        until(lambda: lips)
        assert voice.health().level == "warn" and "aplay finds no audio device" in voice.health().text


def test_with_no_engine_it_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with speaking(player="silent") as (voice, lips):
        voice.take(say("Hi."))
        assert voice.health().level == "warn" and "apt install espeak-ng" in voice.health().text
    assert lips == []


def test_voices_are_found_by_language_and_downloaded_only_by_name(home):
    assert find_voice(VoiceSettings(), "en") is None
    assert find_voice(VoiceSettings(name="en_GB-cori-high"), "en") == "en_GB-cori-high"
    first, second = (fake_voice(home / "voices", name, "en-us") for name in ("first", "second"))
    portuguese = fake_voice(home / "voices" / "pt", "third", "pt")
    assert find_voice(VoiceSettings(), "en") == first
    assert find_voice(VoiceSettings(name="second"), "en") == second
    assert find_voice(VoiceSettings(name="second"), "pt") == portuguese
    with pytest.raises(bt.InputError, match="a name like"):
        find_voice(VoiceSettings(name="../missing"), "en")


@needs_espeak
def test_a_broken_piper_voice_falls_back_to_espeak(tmp_path):
    model = fake_voice(tmp_path, "broken", "en")
    with contextlib.closing(Engines(VoiceSettings(name=str(model)), "en")) as engines:
        assert engines.say("Hello.").seconds > 0.3
        assert engines.name == "espeak-ng" and "Piper" in engines.problems[0]


@pytest.mark.skipif(not piper.is_installed(), reason="needs the voice extra")
@pytest.mark.skipif(not PIPER_VOICE, reason="set CHESS_BUDDY_PIPER_VOICE to an English voice's .onnx file")
def test_piper_speaks():
    with contextlib.closing(Engines(VoiceSettings(name=PIPER_VOICE), "en")) as engines:
        sound = engines.say("My knight goes to f6.")
        assert engines.name.startswith("Piper") and not engines.problems
    assert 1 < sound.seconds < 5 and max(sound.lips().openness) == 1
