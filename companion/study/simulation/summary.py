"""A simulation's findings, as JSON and as tables."""

from dataclasses import dataclass
from pathlib import Path

from companion.study.sheets import Sheet, figure
from companion.study.simulation.power import MAX_GROUP, LearningNeed, RatingNeed
from companion.study.simulation.regret import Design, Regret
from companion.study.simulation.visits import Outcome


@dataclass(frozen=True, kw_only=True)
class Needs:
    """Sizes that give a power of 80%."""

    ratings: list[RatingNeed]
    learning: list[LearningNeed]


@dataclass(frozen=True, kw_only=True)
class Simulation:
    simulated: bool = True
    design: Design
    policies: dict[str, Regret]
    needs: Needs
    pipeline: dict[str, Outcome]  # by condition


def _range(interval: tuple[float, float], digits: int = 2) -> str:
    return f"{figure(interval[0], digits)} to {figure(interval[1], digits)}"


def sheets(found: Simulation) -> list[Sheet]:
    design = found.design
    return [
        Sheet(
            "Regret of a simulated child",
            [
                "Policy",
                "First visit",
                f"After {design.visits} visits",
                "95% interval",
                "Saved against random",
            ],
            [
                [name, figure(r.first_visit), figure(r.regret), _range(r.interval), _range(r.saved)]
                for name, r in found.policies.items()
            ],
            "Regret is the valence lost against always using the child's best strategy. "
            f"{design.classes} classes of {design.children} children, {design.pulls} strategies a visit.",
        ),
        Sheet(
            "Children needed to find the paper's effects again",
            ["Finding", "Level", "Power with 13 a group", "Children a group", "In all"],
            [
                [
                    n.finding,
                    f"{n.alpha:g}",
                    f"{n.power_with_13:.0%}",
                    str(n.children_per_group),
                    str(n.children),
                ]
                for n in found.needs.ratings
            ],
            "For 80% power in one visit, if the true effects are as large as published. Effects from a small "
            "study are often overestimates: plan for more children, and for withdrawals.",
        ),
        Sheet(
            "Children and visits needed to show that adapting beats random choice",
            [
                "Policy",
                "Visits",
                "Gain in mean reward",
                "95% interval",
                "Power with 13 a group",
                "Children a group",
            ],
            [
                [
                    *(
                        n.policy,
                        str(n.visits),
                        figure(n.gain, 3),
                        _range(n.interval, 3),
                        f"{n.power_with_13:.0%}",
                    ),
                    str(
                        n.children_per_group
                        or (f"over {MAX_GROUP}" if n.interval[0] > 0 else "no clear gain")
                    ),
                ]
                for n in found.needs.learning
            ],
            "For 80% power at 0.05, comparing each child's mean reward, in a class with the average gain.",
        ),
        Sheet(
            "Whole games, through the real stages and Stockfish",
            [
                "Condition",
                "Children",
                "Games",
                "Moves",
                "Strategies",
                "Valence",
                "Reward",
                "Regret a strategy",
            ],
            [
                [
                    *(name, *map(str, (o.children, o.games, o.turns, o.strategies))),
                    *(figure(mean, 3) for mean in (o.mean_valence, o.mean_reward, o.mean_regret)),
                ]
                for name, o in found.pipeline.items()
            ],
            "Means. A few children show that the pipeline runs, not which condition is better: see --play.",
        ),
    ]


def write_report(path: Path, found: Simulation) -> None:
    from companion.study.figures import curves_plot
    from companion.study.study_report import write_page

    curves = {name: (r.curve.mean, r.curve.low, r.curve.high) for name, r in found.policies.items()}
    plot = curves_plot(
        "Cumulative regret (simulated), with 95% intervals", curves, "Strategies used with a child"
    )
    write_page(
        path, "simulation.html", title="Policies compared", simulated=True, plot=plot, sheets=sheets(found)
    )
