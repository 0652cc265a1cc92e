"""The parts that vary, by name: the built-in ones, and those that other packages add through entry points.

A part is imported only when it is used. Whatever a plug-in raises becomes a `PluginError` that names it, so
that the caller can fall back on a built-in part.
"""

import contextlib
import functools
import logging
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

from buddy_types.documents import nearest
from buddy_types.errors import BuddyError, InputError, PluginError


def plain_name(text: str) -> str:
    """A name as settings and topics spell it: `My-Policy` is `my_policy`."""
    return re.sub(r"[\s.-]+", "_", text.strip().lower())


@dataclass(frozen=True)
class Part:
    """One strategy, policy, appraisal model, condition, robot driver or language."""

    registry: "Registry"
    name: str
    entry_point: metadata.EntryPoint
    packages: tuple[str, ...] = ()  # each that registers this name, with its version; none if it is built in

    def __str__(self) -> str:
        origin = f" of {' and '.join(self.packages)}" if self.packages else ""
        return f"the {self.registry.noun} {self.name!r}{origin}"

    @property
    def section(self) -> str:
        """The prefix of its own settings, as in `policies.thompson`."""
        return f"{self.registry.group}.{self.name}"

    @contextlib.contextmanager
    def guard(self, failure: str = "failed") -> Iterator[None]:
        """Run a plug-in's code, sending its prints to standard error and its errors to `PluginError`."""
        if not self.packages:
            yield
            return
        try:
            with contextlib.redirect_stdout(sys.stderr):
                yield
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(f"{self} {failure}: {self._cause(error)}") from error

    def _cause(self, error: BaseException) -> str:
        """The error, with the last line of the plug-in's own code that led to it."""
        text = str(error) if isinstance(error, BuddyError) else f"{type(error).__name__}: {error}"
        package = self.entry_point.module.partition(".")[0]
        places = [
            f" ({Path(frame.f_code.co_filename).name}, line {line})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__", "").partition(".")[0] == package
        ]
        return " ".join(text.split())[:300].rstrip(".") + "".join(places[-1:])

    def load(self) -> Any:
        """The object that the entry point names."""
        if len(self.packages) > 1:
            raise PluginError(f"{self} is registered twice: uninstall one of those packages")
        with self.guard("failed to load"):
            return self.entry_point.load()

    def attribute(self, name: str, default: Any = None) -> Any:
        """An attribute of that object; the default if it has none, or fails to load."""
        try:
            return getattr(self.load(), name, default)
        except PluginError:
            return default


@functools.cache
def _installed() -> Any:
    return metadata.entry_points()


@dataclass(frozen=True)
class Registry:
    """The parts of one kind. Iterating gives their names, the built-in ones first."""

    group: str  # of entry points, after `chess_buddy.`
    noun: str

    @functools.cached_property
    def built_in(self) -> dict[str, Part]:
        ours = metadata.PathDistribution(Path(__file__).parent).entry_points
        return {e.name: Part(self, e.name, e) for e in ours.select(group=f"chess_buddy.{self.group}")}

    @functools.cached_property
    def plugins(self) -> dict[str, Part]:
        """What other packages register. One with the name of a built-in part is never used."""
        found: dict[str, Part] = {}
        for entry in _installed().select(group=f"chess_buddy.{self.group}"):
            name = plain_name(entry.name)
            others = found[name].packages if name in found else ()
            found[name] = Part(self, name, entry, (*others, f"{entry.dist.name} {entry.dist.version}"))
        return dict(sorted(found.items()))

    def __iter__(self) -> Iterator[str]:
        return iter(self.built_in | self.plugins)

    def __contains__(self, name: str) -> bool:
        return name in self.built_in or name in self.plugins

    def __getitem__(self, name: str) -> Part:
        if part := self.built_in.get(plain_name(name)) or self.plugins.get(plain_name(name)):
            return part
        raise self.unknown(name)

    def unknown(self, name: str, more: Iterable[str] = ()) -> InputError:
        """The error for a name that is neither registered nor one of some more."""
        known = dict.fromkeys([*self, *more])
        return InputError(
            f"unknown {self.noun} {name!r:.60}.{nearest(name, known)} Choose from {', '.join(known)}"
            ", or install the plug-in that adds it"
        )


STRATEGIES = Registry("strategies", "strategy")
POLICIES = Registry("policies", "policy")
APPRAISAL_MODELS = Registry("appraisal_models", "appraisal model")
CONDITIONS = Registry("conditions", "condition")
DRIVERS = Registry("drivers", "robot driver")
LANGUAGES = Registry("languages", "language")
REGISTRIES = {r.group: r for r in (STRATEGIES, POLICIES, APPRAISAL_MODELS, CONDITIONS, DRIVERS, LANGUAGES)}


def installed_plugins() -> list[Part]:
    """Every part that another package registers."""
    return [part for registry in REGISTRIES.values() for part in registry.plugins.values()]


def misspelt_groups() -> list[str]:
    """A message for each installed entry point group that looks like one of ours, and is not."""
    ours = [f"chess_buddy.{group}" for group in REGISTRIES]
    return [
        f"a package uses the entry point group {group!r}, which is never read.{nearest(group, ours)}"
        for group in sorted(_installed().groups)
        if re.match(r"chess.?buddy", group, re.IGNORECASE) and group not in ours
    ]


@dataclass(frozen=True)
class PartFactory:
    """Builds parts, each with its own settings. `warn` reports a plug-in's failure."""

    values: Mapping[str, object] = field(default_factory=dict)  # by key, as in `policies.thompson.spread`
    warn: Callable[[str], None] = logging.getLogger(__name__).warning

    def create(self, part: Part, section: object = None, **arguments: object) -> Any:
        """Call a part. If it has a `Settings` class, it is also given an instance of that as `settings`.

        That is the caller's own `section` if it is of that class, and otherwise is made from `values`.
        """
        factory, prefix = part.load(), f"{part.section}."
        with part.guard("failed to start"):
            if kind := getattr(factory, "Settings", None):
                own = {k.removeprefix(prefix): v for k, v in self.values.items() if k.startswith(prefix)}
                arguments["settings"] = section if type(section) is kind else kind(**own)
            return factory(**arguments)
