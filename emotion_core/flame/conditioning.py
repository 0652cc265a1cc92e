"""Classical conditioning: what an object has come to make the agent feel."""

from collections.abc import Mapping

import msgspec

from emotion_core.checks import within
from emotion_core.saved import Count, Unit


class Conditioning(msgspec.Struct):
    """For each object, how often it was met, and the mean intensity of each feeling on those occasions."""

    objects: dict[str, tuple[Count, dict[str, Unit]]] = {}

    def observe(self, thing: str, felt: Mapping[str, float]) -> None:
        """Record an event with this object, and the emotions or motivational states that came with it."""
        felt = {name: within(name, intensity, 0, 1) for name, intensity in felt.items()}
        count, means = self.objects.get(thing, (0, {}))
        means = {
            name: (means.get(name, 0.0) * count + felt.get(name, 0.0)) / (count + 1) for name in means | felt
        }
        self.objects[thing] = (count + 1, means)

    def expected(self, thing: str) -> dict[str, float]:
        """The intensity of each feeling that this object leads the agent to expect."""
        return dict(self.objects.get(thing, (0, {}))[1])
