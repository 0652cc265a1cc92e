"""Piper in a process of its own, since loading a model would hold up every other thread.

Each line on standard input is a sentence. Each answer is a line of JSON, then as many bytes as it says.
"""

import json
import os
import signal
import sys
from pathlib import Path
from typing import Any, BinaryIO

from buddy_types.documents import read_text
from companion.devices.voice.voices import HUB_NAME, download_folder


def _download(name: str) -> str:
    from huggingface_hub import hf_hub_download

    parts = HUB_NAME.fullmatch(name)
    assert parts is not None
    model = "/".join([*parts.group("language", "locale", "speaker", "quality"), f"{name}.onnx"])
    paths = [
        hf_hub_download("rhasspy/piper-voices", file, local_dir=download_folder())
        for file in (f"{model}.json", model)
    ]
    return str(paths[-1])


def _load(model: str) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # leave the other cores to perception and the chess engine
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(read_text(f"{model}.json"))))


def _answer(out: BinaryIO, samples: bytes = b"", **header: object) -> None:
    out.write(json.dumps({"size": len(samples), **header}).encode() + b"\n" + samples)
    out.flush()


def main(voice_name: str, speed: float) -> None:
    """Load a model file, or download a voice by its name, and speak until standard input ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(
        ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1"
    )
    os.nice(5)
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must stay out of the answers
    try:
        voice = _load(voice_name if Path(voice_name).is_absolute() else _download(voice_name))
        from piper import SynthesisConfig

        pace = SynthesisConfig(length_scale=voice.config.length_scale / speed)
        _answer(out)
        for line in sys.stdin.buffer:
            samples = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(line.decode(), pace))
            _answer(out, samples, rate=voice.config.sample_rate)
    except Exception as error:  # huggingface_hub and onnxruntime raise many exception types
        _answer(out, error=" ".join(str(error).split())[:200] or type(error).__name__)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
