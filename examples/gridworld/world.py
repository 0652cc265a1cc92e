"""Trees, pools and rocks that come and go, predators, and a small group of agents."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

Cell = tuple[int, int]
Event = tuple[str, dict[str, float]]

SIZE = 12
SIGHT = 2
NEEDS = {"apple": "food", "water": "water", "herb": "health"}
_SIGNS = {"apple": "tT", "water": "pP", "herb": "rR"}  # a tree, pool or rock: empty, and full


def distance(a: Cell, b: Cell) -> int:
    """Steps from one cell to another, diagonals included."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


@dataclass
class Creature:
    """An agent. Each of its levels runs from 0 to 100."""

    cell: Cell
    follows: bool = False  # follows the leader, unless a need is pressing
    levels: dict[str, float] = field(default_factory=lambda: dict.fromkeys(NEEDS.values(), 80.0))
    seen: set[Cell | int] = field(default_factory=set)  # full places and predators in sight
    bare: set[Cell] = field(default_factory=set)  # places that it found empty


class World:
    """Each turn returns the events that happen to the leader, which is the first agent."""

    def __init__(self, seed: int = 0) -> None:
        self._rng = random.Random(seed)
        cells = self._rng.sample([(x, y) for x in range(SIZE) for y in range(SIZE)], 18)
        self.places = dict(zip(cells[:12], [*NEEDS] * 4, strict=True))
        self.bearing = set(cells[:6])
        self.predators = cells[12:15]
        self.agents = [Creature(cells[15]), Creature(cells[16], follows=True), Creature(cells[17])]

    def turn(self) -> list[Event]:
        """Let everything move once."""
        for place in self.places:
            if self._rng.random() < 0.05:
                self.bearing ^= {place}
        for index, cell in enumerate(self.predators):
            lurks = any(distance(cell, place) <= 1 for place in self.bearing)
            self.predators[index] = cell if lurks else self._rng.choice(self._steps(cell))
        events = [[*self._act(agent), *self._look(agent)] for agent in self.agents]
        return events[0]

    def picture(self) -> str:
        """The world as text: @ is the leader, a another agent, X a predator."""
        signs = {cell: _SIGNS[kind][cell in self.bearing] for cell, kind in self.places.items()}
        signs |= dict.fromkeys(self.predators, "X") | {agent.cell: "a" for agent in self.agents}
        signs[self.agents[0].cell] = "@"
        return "\n".join(" ".join(signs.get((x, y), ".") for x in range(SIZE)) for y in range(SIZE))

    def _steps(self, cell: Cell) -> list[Cell]:
        near = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        return [(x, y) for x, y in near if 0 <= x < SIZE and 0 <= y < SIZE]

    def _goal(self, agent: Creature) -> Cell:
        need = min(agent.levels, key=agent.levels.__getitem__)
        if agent.follows and agent.levels[need] > 40:
            return self.agents[0].cell
        places = [cell for cell, kind in self.places.items() if NEEDS[kind] == need]
        if agent.bare.issuperset(places):
            agent.bare.difference_update(places)
        return min((cell for cell in places if cell not in agent.bare), key=lambda c: distance(c, agent.cell))

    def _act(self, agent: Creature) -> Iterator[Event]:
        goal, levels = self._goal(agent), agent.levels
        threats = [cell for cell in self.predators if distance(cell, agent.cell) <= SIGHT]

        def cost(cell: Cell) -> float:
            danger = sum(distance(cell, threat) <= 1 for threat in threats)
            return distance(cell, goal) + danger * self._rng.uniform(0, 3) + self._rng.random() / 2

        agent.cell = min(self._steps(agent.cell), key=cost)
        for need in ("food", "water"):
            levels[need] = max(levels[need] - 1.5, 0.0)
        if agent.cell in self.bearing:
            need = NEEDS[self.places[agent.cell]]
            yield "need_met", {"need": 100 - levels[need]}
            levels[need] = min(levels[need] + 50, 100.0)
            self.bearing.remove(agent.cell)
        if any(distance(agent.cell, cell) <= 1 for cell in self.predators) and self._rng.random() < 0.4:
            levels["health"] = max(levels["health"] - 20, 0.0)
            yield "attacked", {"health": levels["health"]}

    def _look(self, agent: Creature) -> Iterator[Event]:
        before, agent.seen = agent.seen, set()
        for cell, kind in self.places.items():
            if distance(cell, agent.cell) > SIGHT:
                continue
            if cell not in self.bearing:
                agent.bare.add(cell)
                continue
            agent.bare.discard(cell)
            agent.seen.add(cell)
            if cell not in before:
                yield f"{kind}_spotted", {"need": 100 - agent.levels[NEEDS[kind]]}
        visible = [index for index, cell in enumerate(self.predators) if distance(cell, agent.cell) <= SIGHT]
        agent.seen.update(visible)
        new = [index for index in visible if index not in before]
        for count in range(len(visible) - len(new), len(visible)):
            yield "new_predator_spotted", {"health": agent.levels["health"], "seen_previously": count}
