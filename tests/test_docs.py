import importlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.main import COMMANDS, main
from companion.cli.reference import reference
from companion.settings.keys import keys

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text()
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def blocks(language):
    return [
        pytest.param(code, id=f"{name}-{n}")
        for name, text in PAGES.items()
        for n, code in enumerate(re.findall(rf"^```(?:{language})\n(.*?)^```", text, re.M | re.S))
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(code, tmp_path):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("code", blocks("sh|bash|console"))
def test_a_shell_example_uses_real_commands_flags_and_settings(code, capsys):
    for line in re.findall(
        r"^(?:\./run|chess-buddy) (?!python|setup|test)(.*)", code.replace("\\\n", " "), re.M
    ):
        words = shlex.split(re.split(r" [|>&] ?", line)[0], comments=True)
        assert words[0] in COMMANDS, line
        nested = words[0] in ("study", "train", "act", "puzzles") and words[1].isalpha()
        with pytest.raises(SystemExit):
            main([*words[: 1 + nested], "--help"])
        flags = re.findall(r"--[a-z-]+", capsys.readouterr().out)
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= set(flags), line
        assert set(re.findall(r"--set ([a-z_.]+)=", line)) <= set(keys()), line


def test_the_page_on_extending_quotes_the_example():
    files = [
        path.read_text() for path in (ROOT / "examples/plugin").rglob("*") if path.suffix in (".py", ".toml")
    ]
    quotes = re.findall(r"^```(?:py|toml)\n(.*?)^```", PAGES["docs/extending.md"], re.M | re.S)
    assert quotes and [quote for quote in quotes if not any(quote in text for text in files)] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", PAGES[name])
    assert [target for target in targets if not ((ROOT / name).parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if name.count("/") == 1 and f"({name})" not in PAGES["README.md"]] == []


def test_the_reference_is_current():
    """If not, run `./run python -m companion.cli.reference > docs/reference.md`."""
    assert PAGES["docs/reference.md"] == reference()


def test_the_api_page_lists_every_public_name():
    rows = re.findall(r"^\| `([a-z_.]+)` \| (`.*) \|$", PAGES["docs/api.md"], re.M)
    assert len(rows) > 10
    for name, listed in rows:
        module, names = importlib.import_module(name), re.findall(r"`(\w+)`", listed)
        assert all(hasattr(module, public) for public in names), name
        assert set(getattr(module, "__all__", names)) == set(names), name
