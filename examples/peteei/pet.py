"""The pet: a FLAME agent with bodily needs and a location."""

import random
from pathlib import Path

import yaml

from emotion_core import EMOTIONS
from emotion_core.flame import Character, Flame

VARIANTS = ("random", "crisp", "fuzzy", "learning")
SECONDS = 5  # for each command

_EFFORT = {"play_with_ball": 0.08, "jump": 0.04, "bark_at_user": 0.02, "sleep": -0.8}
_HURT = {"hit": 0.45, "prick": 0.3}
_OBJECTS = {"prick": "needle", "feed": "dish", "throw_ball": "ball"}


def character(variant: str) -> Character:
    """The pet as one of the paper's versions has it."""
    data = yaml.safe_load(Path(__file__).with_name("character.yaml").read_text(encoding="utf-8"))
    data["evaluation"] = {"crisp": variant == "crisp"}
    data["parameters"]["learning"] = variant == "learning"
    return Character.from_dict(data)


class Pet:
    """Answers each of the user's actions with one of its own."""

    def __init__(self, variant: str = "learning", seed: int = 0) -> None:
        self.mind = Flame(character(variant))
        events = self.mind.character.events
        self.commands = [name for name, event in events.items() if event.by == "user"]
        self.body = {"hunger": 0.4, "thirst": 0.2, "fatigue": 0.0, "pain": 0.0}
        self.scene = "living_room"
        self.felt: dict[str, float] = {}
        self.history: list[tuple[float, dict[str, float]]] = []
        self._actions = [name for name, event in events.items() if event.by == "self"]
        self._dice = random.Random(seed) if variant == "random" else None

    def respond(self, command: str) -> str:
        """Perceive a command, or `wait`, and return the pet's action."""
        for _ in range(SECONDS - 1):
            self.mind.advance(1)
            self._record()
        self.mind.advance(1)
        self._change(hunger=0.01, thirst=0.01, fatigue=0.005, pain=-0.15)
        if command != "wait":
            self._perceive(command)
        action = self.mind.behaviour or "sit"
        # If the action had negative feedback, the pet may sit instead.
        if (self.mind.experience.values.value(action) or 0) < 0:
            action = self.mind.choose([action, "sit"]) or action
        if self._dice:
            self.felt = {name: self._dice.random() for name in self._dice.sample(EMOTIONS, 2)}
            action = self._dice.choice(self._actions)
        if action != "sit":
            self.mind.perceive(action)
        self._record()
        effort = _EFFORT.get(action, 0.0)
        self._change(fatigue=effort, hunger=max(effort, 0) / 2, thirst=max(effort, 0))
        return action

    def _perceive(self, command: str) -> None:
        self.scene = command.removeprefix("walk_to_") if command.startswith("walk_to_") else self.scene
        hurt = _HURT.get(command, 0.0)
        objects = [_OBJECTS[command]] if command in _OBJECTS else []
        self.mind.perceive(command, details={"pain": hurt} if hurt else {}, objects=objects)
        if command == "show_needle":
            self.mind.notice("needle")
        elif command == "look":
            self.mind.notice("user")
        self._change(pain=hurt, hunger=-0.5 * (command == "feed"), thirst=-0.6 * (command == "give_water"))

    def _change(self, **changes: float) -> None:
        for name, change in changes.items():
            self.body[name] = min(max(self.body[name] + change, 0.0), 1.0)
        self.mind.assess(**self.body)

    def _record(self) -> None:
        if not self._dice:
            self.felt = self.mind.intensities
        self.history.append((len(self.history) + 1, self.felt))
