"""Installs a copy of the library's folder, by itself, into a new environment."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.emotion_core import pets

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv", path=Path(sys.executable).parent) or "uv"
USER = """
import importlib.metadata, importlib.util, sys
import emotion_core.cognition, pets

assert emotion_core.__file__.startswith(sys.argv[1]), emotion_core.__file__
assert {d.name for d in importlib.metadata.distributions()} == {"emotion-core", "msgspec", "numpy"}
assert not any(map(importlib.util.find_spec, ["rclpy", "chess", "mediapipe", "scipy", "sklearn"]))
for name, model in pets.pets(sys.argv[2]).items():
    model.perceive("fed")
    model.advance(1)
    print(name, next(iter(model.intensities)), model.mood > 0)
try:
    pets.trained_weights()
except emotion_core.EmotionError as error:
    print(error)
"""


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if "PIP_INDEX_URL" in env:
        env.setdefault("UV_DEFAULT_INDEX", env["PIP_INDEX_URL"])
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode and re.search("error sending request|(?i:network) .*disabled", done.stderr):
        pytest.skip("no package index is reachable")
    assert done.returncode == 0, done.stderr
    return done.stdout


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in found}


@pytest.fixture
def source(tmp_path):
    leftovers = shutil.ignore_patterns(".*", "dist")
    return shutil.copytree(ROOT / "emotion_core", tmp_path / "clone/emotion_core", ignore=leftovers)


def test_the_wheel_holds_the_package_and_its_licence_and_no_leftovers(source):
    before = files(source)
    for _ in range(2):  # each makes an sdist in dist/, and the wheel from that
        run(UV, "build", "--python", sys.executable, cwd=source)
    assert {name for name in files(source) if not name.startswith("dist/")} == before
    with zipfile.ZipFile(next(source.glob("dist/*-py3-none-any.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
        (licence,) = (wheel.read(name) for name in wheel.namelist() if name.endswith("/LICENSE"))
    assert shipped == {f"emotion_core/{name}" for name in before - {"pyproject.toml", "README.md", "LICENSE"}}
    assert "emotion_core/py.typed" in shipped and licence == (ROOT / "LICENSE").read_bytes()


@pytest.mark.parametrize("editable", [False, True], ids=["plain", "editable"])
def test_all_three_models_run_with_nothing_else_installed(source, tmp_path, editable):
    venv, elsewhere = tmp_path / "venv", tmp_path / "elsewhere"
    python = venv / "bin/python"
    elsewhere.mkdir()
    shutil.copy(pets.__file__, elsewhere)
    run(UV, "venv", "--python", sys.executable, venv, cwd=elsewhere)
    run(UV, "pip", "install", "--python", python, *["-e"] * editable, source, cwd=elsewhere)
    output = run(python, "-c", USER, source if editable else venv, pets.trained_weights(), cwd=elsewhere)
    assert output.splitlines() == [
        "flame joy True",
        "neural joy True",
        "bayesact joy True",
        'training needs SciPy: pip install "emotion-core[train]"',
    ]
