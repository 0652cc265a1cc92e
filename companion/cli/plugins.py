"""`chess-buddy plugins`"""

import argparse
import itertools
from typing import Any

from buddy_types import PluginError
from buddy_types.languages import untranslated
from buddy_types.registry import LANGUAGES, REGISTRIES, Part, misspelt_groups
from buddy_types.terminal import print_json, tell
from companion.seat.plugin_checks import try_part
from companion.settings.keys import part_keys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the parts as JSON")


def _describe(part: Part) -> dict[str, Any]:
    found: dict[str, Any] = {"group": part.registry.group, "name": part.name}
    found |= {
        "package": " and ".join(part.packages) or None,
        "error": None,
        "settings": {},
        "untranslated": [],
    }
    try:
        if part.packages:  # a built-in part may need ROS to load
            try_part(part)
            kind = part.attribute("Settings")
            found["settings"] = {
                name: f"{key.allowed}; by default {getattr(kind, name.rpartition('.')[2], None)!r}. "
                f"{key.meta.description or ''}".strip()
                for name, key in part_keys(part).items()
            }
            found["untranslated"] = untranslated(part.name) if part.registry is LANGUAGES else []
    except PluginError as error:
        found["error"] = str(error)
    return found


def _show(part: dict[str, Any]) -> None:
    print(f"  {part['name']:<18} {part['package'] or 'built in'}")
    notes = [f"{name}: {meaning}" for name, meaning in part["settings"].items()]
    notes += [f"FAILS: {part['error']}"] if part["error"] else []
    if missing := part["untranslated"]:
        notes.append(f"English stands in for {len(missing)} keys, such as {missing[0]}; --json lists them")
    print("".join(f"    {note}\n" for note in notes), end="")


def run(args: argparse.Namespace) -> int:
    parts = [
        _describe(part) for r in REGISTRIES.values() for part in (*r.built_in.values(), *r.plugins.values())
    ]
    if args.json:
        print_json(parts)
    for group, members in () if args.json else itertools.groupby(parts, lambda part: part["group"]):
        print(group)
        for part in members:
            _show(part)
    for warning in (warnings := misspelt_groups()):
        tell(warning)
    return int(bool(warnings) or any(part["error"] for part in parts))
