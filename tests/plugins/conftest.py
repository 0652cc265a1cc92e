import importlib
import shutil
import sys
import textwrap

import pytest

from behaviour.speech.phrases import language_phrases
from buddy_types import registry
from companion.cli.main import main
from companion.settings import conditions


def forget_plugins():
    importlib.invalidate_caches()
    for cached in (registry._installed, conditions._registered, conditions._applied, language_phrases):
        cached.cache_clear()
    for one in registry.REGISTRIES.values():
        vars(one).pop("plugins", None)


class Site:
    """A folder on the path that holds packages as pip leaves them."""

    def __init__(self, folder):
        self.folder, self.packages = folder, set()

    def install(self, code, package="lab", version="1.0", files=(), **entry_points):
        """As in `install(code, policies="mine = lab:Mine")`."""
        self.uninstall(package)
        groups = "".join(f"[chess_buddy.{group}]\n{lines}\n" for group, lines in entry_points.items())
        for name, text in {
            f"{package}/__init__.py": textwrap.dedent(code),
            f"{package}.dist-info/METADATA": f"Name: {package}\nVersion: {version}\n",
            f"{package}.dist-info/entry_points.txt": groups,
            **{f"{package}/{name}": text for name, text in dict(files).items()},
        }.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, "utf-8")
        self.packages.add(package)
        forget_plugins()

    def uninstall(self, package="lab"):
        for name in (package, f"{package}.dist-info"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        sys.modules.pop(package, None)
        forget_plugins()


@pytest.fixture
def site(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    found = Site(tmp_path / "site")
    yield found
    for package in found.packages:
        found.uninstall(package)


@pytest.fixture
def cli(capsys):
    """Runs a command, and returns all that it prints."""

    def run(*args, fails=False):
        capsys.readouterr()
        status = main(list(map(str, args)))
        printed = "".join(capsys.readouterr())
        assert bool(status) == fails, printed
        return printed

    return run
