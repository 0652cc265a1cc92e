"""What was read from a table of scores, in words."""

from collections import Counter

from companion.study.scores import Column, Scores, in_order


def _range(*columns: Column) -> str:
    """The lowest and highest value, where a code for no answer shows."""
    values = [value for column in columns for value in column if value is not None]
    return f"({min(values):g} to {max(values):g})"


def account(scores: Scores) -> list[str]:
    """A line each for the children, visits, measures, scales, results and missing values."""
    children = scores.children or range(len(scores.conditions))
    sizes = Counter(condition for condition, _ in set(zip(scores.conditions, children, strict=True)))
    named = {name: f"in condition {name}" if name[0].isdigit() else name for name in in_order(sizes) if name}
    groups = ", ".join(f"{sizes[name]} {shown}" for name, shown in named.items())
    rows = f" in {len(children)} rows" if scores.children else ""
    lines = [f"Read {len(set(children))} children{rows}: {groups}."]
    if scores.visits:
        visits = (scores.visit_names.get(number, str(number)) for number in sorted(set(scores.visits)))
        lines.append(f"Visits, in order: {', '.join(visits)}.")
    items = {item for scale in scores.items.values() for item in scale}
    if alone := [
        f"{scores.titles[k]} {_range(column)}" for k, column in scores.measures.items() if k not in items
    ]:
        lines.append(f"Measures: {', '.join(alone)}.")
    for name, scale in scores.items.items():
        listed = ", ".join(scores.titles[item] for item in scale)
        lines.append(f"Scale {name}: the mean of {listed} {_range(*scale.values())}.")
    if ends := sorted(set(scores.results) - {""}):
        lines.append(f"Results of the game: {', '.join(ends):.200}.")
    blanks = {name: sum(value is None for value in column) for name, column in scores.measures.items()}
    if any(blanks.values()):
        lines.append(f"Missing values: {', '.join(f'{n} in {name}' for name, n in blanks.items() if n)}.")
    return lines
