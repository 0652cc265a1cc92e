import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking a failure can take minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

# Whatever a test starts keeps DDS on this machine.
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"


@pytest.fixture(scope="session")
def data():
    """The folder of public games, faces, videos and bags that docs/benchmarks.md describes."""
    folder = Path(os.environ.get("CHESS_BUDDY_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the public data sets: set CHESS_BUDDY_DATA to their folder")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test touches a real profile."""
    monkeypatch.setenv("CHESS_BUDDY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
