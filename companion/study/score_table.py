"""Scores from a researcher's own table. What is unclear stops the reading, and names the flag to give."""

import functools
import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from buddy_types import CONDITIONS, InputError
from buddy_types.documents import nearest, read_yaml
from buddy_types.resources import config_path
from buddy_types.tables import Row, column_key, find, label_key, read_table
from buddy_types.terminal import some
from companion.study.scores import Column, Scores

LIMITS = (100_000, 200)  # rows and columns
MAX_CONDITIONS = 20

Flags = dict[str, list[str]]  # the values of each flag of `study analyse`, in lower case
Texts = dict[str, str]  # by column
Groups = dict[str, dict[str, Column]]  # by scale, then by column

_OURS = {"child", "pilot", "simulated"}  # the columns that tell a table of `study export`
_WORDS = read_yaml(config_path("tables", "scores.yaml"), dict[str, list[str]])
_ADVICE = read_yaml(config_path("tables", "advice.yaml"), dict[str, str])
_MATCH = {kind: re.compile("|".join(words)).fullmatch for kind, words in _WORDS.items()}


@functools.lru_cache(100_000)
def _kind(text: str, *kinds: str) -> str:
    """The first of these lists of words that has the text."""
    return next((kind for kind in kinds if _MATCH[kind](column_key(text[:200]))), "")


def _ask(doubts: list[tuple[Row, str]], advice: str, **details: str) -> None:
    if doubts:
        by_line = dict(sorted((row.line, why) for row, why in doubts))
        listed, lines = some(f"line {n}: {why}" for n, why in by_line.items()), ",".join(map(str, by_line))
        raise InputError(f"{doubts[0][0].source}, {listed}. {_ADVICE[advice].format(lines=lines, **details)}")


def _labels(rows: list[Row], column: str) -> list[str]:
    """Each row's label, in the paper's spelling or else the table's commonest. P01 is P1."""
    counts = Counter(texts := [row.cells.get(column, "") for row in rows])
    keys = {text: re.sub(r"(?<![\d.,])0+(?=\d)", "", label_key(text)) for text in counts}
    shown = {keys[text]: text for text, _ in counts.most_common()[::-1]}
    return [keys[text] if keys[text] in ("", *CONDITIONS) else shown[keys[text]] for text in texts]


def _plain(cell: str, column: str, flags: Flags) -> str:
    """A cell, as its number if it is a choice such as `4 - Agree`, and empty if it is missing."""
    spelt = re.sub(r"(?<=\d)[.,]0+$", "", cell.casefold().replace("−", "-").replace("’", "'"))
    number = (choice[1] or choice[2]) if (choice := _MATCH["choice"](cell)) else cell
    if not label_key(cell) or {spelt, number, f"{column}={spelt}"}.intersection(flags["missing"]):
        return ""
    return cell if choice and (spelt in flags["answers"] or _kind(cell, "no answer")) else number


def _is_score(cell: str) -> bool:
    return bool(_MATCH["number"](cell) or _kind(cell, *_WORDS["agreement"]))


def _means(block: list[Row]) -> int:
    """How many fractions the first row has, if each is the mean of its column in the other rows."""
    keys = [key for row in block[:1] for key in row.cells if _MATCH["fraction"](row.cells[key])]
    for key in keys:
        first, *rest = (float(c.replace(",", ".")) for r in block if _MATCH["decimal"](c := r.cells[key]))
        if len(set(rest)) < 2 or (abs(first - fmean(rest)) > 0.006 and first != round(fmean(rest), 1)):
            return 0
    return len(keys)


def _children(rows: list[Row], condition: str, child: str, flags: Flags, gone: dict[int, str]) -> list[Row]:
    """Add to `gone` what is clearly no child, and ask about every other row in doubt."""
    sizes, names = Counter(groups := _labels(rows, condition)), [row.cells.get(child, "") for row in rows]
    several, named = sum(sizes[group] > 1 for group in sizes if group), 2 * names.count("") < len(rows)
    doubts, blocks, summed, heading = [], defaultdict(list), set[str](), ""
    for row, group, name in zip(rows, groups, names, strict=True):
        few = len(sizes) if _kind(group, "summary", "initials") else 1
        slip = sizes[group] == 2 and nearest(group[:80], CONDITIONS, cutoff=0.85)
        odd = not group or (group not in CONDITIONS and (slip or sizes[group] <= few))
        blank = not group or (named and not name)
        words = [cell for cell in (row.cells.values() if odd or blank else [name]) if _kind(cell, "summary")]
        words += [name or group] if (odd or group in summed) and _kind(name or group, "initials") else []
        summed = summed | {group} if words else set()
        if str(row.line) in flags["keep"] or (row.cells.keys() >= _OURS and row.cells["pilot"]):
            continue  # our own baseline has no condition
        scored = any(_is_score(cell) for key, cell in row.cells.items() if key not in (condition, child))
        if words or ((odd or blank) and not scored):
            gone[row.line] = f"a summary ({words[0]:.40})" if words else "no score"
            heading = words[0] if words and not scored else heading
        elif heading and not name:
            doubts.append((row, f"this row is under the heading {heading!r:.60}"))
        elif blank:
            doubts.append((row, f"this row has scores and no {child if group else 'condition'}"))
        elif odd and several > 1:
            doubts.append((row, f"the condition {group!r:.60} looks like a slip or a summary"))
        else:
            blocks[group].append(row)
    for way, beyond in ((1, 0), (-1, 0), (-1, 1), (-1, 2)):  # means come first, last, or above SDs and counts
        ends = [own[::way] for own in blocks.values() if _means(own[::way][beyond:])]
        if sum(_means(own[beyond:]) for own in ends) > 2:  # fewer may be chance
            doubts += [(row, "its values look like a summary") for own in ends for row in own[: beyond + 1]]
    _ask(doubts, "no condition" if any(why.endswith("no condition") for _, why in doubts) else "rows")
    return [row for row in rows if row.line not in gone]


def _visits(rows: list[Row], labels: list[str], flags: Flags) -> dict[str, int]:
    """The number of each visit: by --visits, or else by its date, its own number or its usual name."""
    keys = {label: column_key(label) for label in labels}
    order = flags["visits"] or sorted(filter(_MATCH["date"], keys.values()))
    named = [label for words in order or _WORDS["visits"] for label in keys if find([words], [keys[label]])]
    numbers = {label: number for number, label in enumerate(named, 1)}
    found = [match for label in keys if (match := _MATCH["numbered visit"](label))]
    if not order and len({label_key(m[1] + m[3]) for m in found}) == 1:
        shift = any(int(m[2]) == 0 for m in found) and not rows[0].cells.keys() >= _OURS  # our 0: a baseline
        numbers = {m[0]: int(m[2]) + shift for m in found}
    if len(set(numbers.values())) < len(keys):
        raise InputError(f"{rows[0].source} has the visits {some(map(repr, keys))}. {_ADVICE['visits']}")
    return numbers


def _whose(rows: list[Row], condition: str, child: str, visit: str, flags: Flags, notes: list[str]) -> Scores:
    """Each row's condition, and its child and visit if a child has several rows."""
    conditions, visits = _labels(rows, condition), _labels(rows, visit)
    if not 2 <= (count := len(set(conditions) - {""})) <= MAX_CONDITIONS:
        raise InputError(f"{rows[0].source} needs 2 to {MAX_CONDITIONS} conditions, and has {count}")
    parts = zip(rows, *(_labels(rows, key) for key in flags["child"] or [child]), strict=True)
    counts = Counter(names := [" ".join(name) if name[-1] else f"line {row.line}" for row, *name in parts])
    told, repeats = flags["child"] or flags["visit"] or rows[0].cells.keys() >= _OURS, len(counts) < len(rows)
    revisited = len(set(visits)) <= len(rows) / 2 and len(set(zip(visits, conditions, strict=True))) > count
    if revisited and not (child or flags["child"]):
        raise InputError(f"{rows[0].source} has {visit!r}, but no column for the child. {_ADVICE['unnamed']}")
    numbers = _visits(rows, visits, flags) if visit and repeats and (told or revisited) else {}
    seen = Counter(keys := list(zip(names, visits if numbers else conditions, strict=True)))
    each = 0 if told or len(rows) >= 1.5 * len(counts) else count  # a summary's label is in each condition
    twice = [(r, repr(k[0])) for r, k in zip(rows, keys, strict=True) if seen[k] > 1 or counts[k[0]] == each]
    _ask([] if "none" in flags["visit"] else twice, "twice", child=child)
    if not (told or numbers) and (repeats or not child):
        notes.append(_ADVICE["repeats" if child else "no child"])
    children, order = names if numbers or (told and repeats) else [], [numbers[v] for v in visits if numbers]
    shown = {number: label for label, number in numbers.items() if label != str(number)}
    return Scores(conditions=conditions, measures={}, children=children, visits=order, visit_names=shown)


def _numbers(rows: list[Row], keys: list[str], answers: list[str], notes: list[str]) -> dict[str, Column]:
    """The numbers in a column, or in the items of a scale. Words for its ends alone leave its length open."""
    cells, title = sorted({row.cells[key] for key in keys for row in rows} - {""}), ", ".join(keys)
    own = answers if any(cell.casefold() in answers for cell in cells if not cell.isdigit()) else []
    steps = {cell: cell.casefold() if own else _kind(cell, *_WORDS["agreement"]) for cell in cells}
    scale = own or next(_WORDS[name] for name in _WORDS["scales"] if {*steps.values()} <= {"", *_WORDS[name]})
    if points := {cell: n for n, step in enumerate(scale, 1) for cell in cells if steps[cell] == step}:
        typed = range(1, len(scale) + 1) if (used := {*points.values()}) - {1, len(scale)} else ()
        if {*cells} - {*points, *map(str, typed)} or len({*map(column_key, points)}) > len(used):
            raise InputError(f"{rows[0].source}: {title} holds {some(map(repr, cells))}. {_ADVICE['points']}")
        middle = "" if own or "3" in cells or "neither" in steps.values() else _ADVICE["no middle"]
        notes.append(f"Scored {title}: {some(f'{cell} = {n}' for cell, n in points.items())}.{middle}")
    return {key: [points.get(row.cells[key]) or row.number(key) for row in rows] for key in keys}


def _far(rows: list[Row], group: dict[str, Column]) -> list[tuple[Row, str, str]]:
    """The cells that a wide gap parts from the middle half. For a usual code or an item, less is wide."""
    cells = ((row, k, v) for k in group for row, v in zip(rows, group[k], strict=True) if v is not None)
    values, items = sorted(v for column in group.values() for v in column if v is not None), len(group) > 1
    codes = {value for value in set(values) if _MATCH["missing codes"](f"{value:.15g}")}
    rest = [value for value in values if value not in codes] or values
    low, high = rest[len(rest) // 4], rest[-1 - len(rest) // 4]
    for value in sorted(set(values), key=lambda value: abs(value - low)):
        gap, spread = max(low - value, value - high), max(high - low, high / 4, 4)
        code = value in codes and (value != 9 or low > 0 or items)  # a count from 0 may well reach 9
        off_scale = (items and 1 <= low <= high <= 7 and value > 7) or (code and value < 0 <= low)
        if gap < (2 if off_scale else spread if code or (items and high <= 10 < value) else 5 * spread):
            low, high = min(low, value), max(high, value)
    return [(row, key, f"{value:.15g}") for row, key, value in cells if not low <= value <= high]


def _measures(rows: list[Row], names: Texts, flags: Flags, left: Texts, notes: list[str]) -> Groups:
    """Numbered columns under their shared stem, and others alone. `left` gets why any is no measure."""
    stems, wanted = defaultdict[str, list[str]](list), set(flags["measures"])
    for key, name in names.items():
        stem = item[1] or item[2] if (item := _MATCH["item"](name)) else ""
        cells = [row.cells[key] for row in rows if row.cells[key]]
        scores = [cell for cell in cells if _is_score(cell) or cell.casefold() in flags["answers"]]
        if wanted or not cells:
            left[key] = ("" if wanted & {key, column_key(stem)} else "not asked for") if cells else "empty"
        elif all(_kind(cell, "neither") for cell in scores) or (not stem and 2 * len(scores) < len(cells)):
            left[key] = left[key] or ("not plain numbers" if max(cells)[0].isdigit() else "text")
        if not left[key] and (twin := re.sub(r"(?<=\d)\D+$", "", key)) in stems.get(stem, ()):
            raise InputError(f"{rows[0].source} has both {twin} and {key}. {_ADVICE['recoded']}")
        if not left[key]:
            stems[stem or f"column {key}"].append(key)
    for name in wanted - (known := {*names, *map(column_key, stems)}):
        raise InputError(f"--measures: no column or scale is {name!r}.{nearest(name, known)}")
    groups = {stem: _numbers(rows, keys, flags["answers"], notes) for stem, keys in stems.items()}
    far = [cell for g in groups.values() for cell in _far(rows, g) if str(cell[0].line) not in flags["keep"]]
    if not rows[0].cells.keys() >= {*_OURS, "flags"}:  # our children.csv has counts of any size
        codes = ",".join(sorted({f"{key}={value}" for _, key, value in far}))
        _ask([(row, f"{value} in column {key!r}") for row, key, value in far], "far", codes=codes)
    return {stem: {names[key]: group[key] for key in group} for stem, group in groups.items()}


def read_scores(path: Path, given: Flags | None = None) -> Scores:
    """The scores in a table with a column for the condition, and one for each measure."""
    flags, notes = defaultdict(list, given or {}), list[str]()
    asked = [name for name in (*flags["child"], *flags["visit"], *flags["columns"]) if name != "none"]
    table = read_table(path, [flags["condition"] or _WORDS["condition"], *asked], LIMITS)
    filled = [key for key in table.columns if any(row.cells[key] for row in table.rows)]
    condition, child, visit, result = (find(flags[k][::-1] or _WORDS[k], filled) for k in _WORDS["roles"])
    if "value" in filled and find(["measure", "variable", "item"], filled):
        raise InputError(f"{path} has a row for each value: give each measure a column, as scores.csv does")
    qualtrics = ["Qualtrics's own"] if _MATCH["export"]("_".join(table.columns)) else []

    marks = [key for key in filled if key == "pilot" or (qualtrics and _kind(key, "marks"))]
    cells = ((row.line, f"{key} {row.cells[key]}") for key in marks for row in table.rows)
    gone = {n: why for n, c in cells if (why := _kind(c, *_WORDS["marked"])) and str(n) not in flags["keep"]}
    gone = gone if qualtrics or len(gone) < len(table.rows) else {}  # a table of pilots alone is analysed
    gone |= {row.line: "in --skip" for row in table.rows if str(row.line) in flags["skip"]}
    gone |= {line: "a heading" for line, _ in table.headings}
    plain = functools.cache(lambda key, cell: cell if key in (condition, child) else _plain(cell, key, flags))
    rows = [replace(row, cells={key: plain(key, row.cells[key]) for key in row.cells}) for row in table.rows]
    if not (rows := _children([row for row in rows if row.line not in gone], condition, child, flags, gone)):
        raise InputError(f"{path} has no row with a condition and a score")
    scores = _whose(rows, condition, child, visit, flags, notes)

    titles = {key: title or key for key, title in zip(table.columns, table.titles, strict=True)}
    roles = (condition, child, visit if scores.visits or flags["visit"] else "")
    names = {key: "_".join(title.casefold().split()) for key, title in titles.items() if key not in roles}
    left = {key: _kind(key, "an identifier", "metadata", *qualtrics) for key in names}
    groups = _measures(rows, names, flags, left, notes)
    measures = {name: column for group in groups.values() for name, column in group.items()}
    rated = {name for name in measures if all(2 * (value or 0) in range(21) for value in measures[name])}
    scales = [s for s, g in groups.items() if len(g) > 1 and (rated & {*g} or s in flags["measures"])]
    result = result if len(set(measures.get(names.get(result, ""), ())) - {None}) <= 3 else ""

    left = {f"line {line}": gone[line] for line in sorted(gone)} | left | {result: ""}
    for why in filter(None, dict.fromkeys(left.values())):
        listed = ", ".join(titles.get(key, key) for key in left if left[key] == why)
        notes.append(f"Left out {listed:.2000}: {why}.{_ADVICE.get(why, '')}")
    if not measures:
        raise InputError(" ".join([f"{path} has no column of numbers to analyse.", *notes]))
    return replace(
        scores,
        measures=measures,
        results=[label_key(row.cells[result]) for row in rows if result],
        items={f"{stem}_items" if stem in measures else stem: groups[stem] for stem in scales},
        titles={name: titles[key] for key, name in names.items() if name in measures},
        simulated=any(_kind(f"pilot {row.cells.get('simulated')}", "a pilot") for row in rows),
        notes=notes,
    )
