"""Holds the stages that work by key to plain Python, on random tables.

Each job runs in several ways, which must save the same bytes. DECANT_SEED picks other cases.
"""

import csv
import os
import random
import statistics
import subprocess
from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from spelt_numbers import exact

WAYS = ["--threads 1", "--threads 3 --batch 2K", "--threads 2 --memory 48K --batch 9K"]
rng = random.Random(int(os.environ.get("DECANT_SEED", "1")))


def make_rows():
    keys = rng.choice([1, 4, 60, 1500])
    names = ["é", "a b", "x,y", "k"]
    spell = rng.choice([
        lambda: str(rng.randrange(9)),
        lambda: f"{rng.uniform(-50, 50):.{rng.randrange(1, 4)}f}",
        lambda: f"${rng.uniform(0, 3000):,.2f}",
        lambda: str(rng.randrange(10 ** 17)),
    ])
    blanks = rng.choice([0, 0.001, 0.2])
    picked = (rng.randrange(keys) for _ in range(rng.choice([0, 5, 2500, 2500])))
    return [{"k": f"{names[key % 4]}{key}", "j": str(rng.randrange(2)), "t": str(rng.randrange(12)),
             "v": "" if rng.random() < blanks else spell()} for key in picked]


def value(cell):
    return exact(cell.replace("$", "").replace(",", ""))


def by_key(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[name] for name in key)].append(row)
    return list(groups.values())


TOTALS = {
    "sum": lambda cells: sum(map(value, cells)),
    "mean": lambda cells: statistics.mean(map(value, cells)),
    "median": lambda cells: statistics.median(map(value, cells)),
    "variance": lambda cells: statistics.variance(map(value, cells)) if cells[1:] else "",
    "min": lambda cells: min(cells, key=value),
    "max": lambda cells: max(cells, key=value),
    "count_distinct": lambda cells: Fraction(len(set(cells))),
    "list": " ".join,
}


def totals_of(rows, kinds):
    cells = [row["v"] for row in rows if row["v"]]
    return {"n": Fraction(len(rows))} | {
        kind: TOTALS[kind](cells) if cells or kind == "count_distinct" else "" for kind in kinds}


def group(rows, key):
    kinds = rng.sample(sorted(TOTALS), rng.randrange(1, 4))
    options = {"count": "n"} | {kind: {kind: "v"} for kind in kinds}
    stage = rng.choice(["group", "runs"]) if key else "group"
    parts = by_key(rows, key) if stage == "group" else [
        list(run) for _, run in groupby(rows, lambda row: [row[name] for name in key])]
    way = rng.choice([None, None, "keep_rows", "running"])
    if way == "running" and max(map(len, parts), default=0) > 100:
        way = None
    if not way:
        return stage, options, [{name: part[0][name] for name in key} | totals_of(part, kinds)
                                for part in parts or ([] if key else [[]])]
    for part in parts:
        whole = totals_of(part, kinds)
        for place, row in enumerate(part):
            row |= totals_of(part[:place + 1], kinds) if way == "running" else whole
    return stage, options | {way: True}, rows


def window(rows, key):
    kinds, size = rng.sample(sorted(TOTALS), 3), rng.choice([1, 2, 3, 7, 30])
    for part in by_key(rows, key):
        for place, row in enumerate(part):
            last = part[max(0, place + 1 - size):place + 1]
            row |= totals_of(last, kinds) | {"first": last[0]["v"], "last": row["v"]}
    options = {kind: {kind: "v"} for kind in [*kinds, "first", "last"]}
    return "group", options | {"count": "n", "running": True, "window": size}, rows


def fill(rows, key):
    for part in by_key(rows, key):
        for above, row in zip(part, part[1:]):
            row["v"] = row["v"] or above["v"]
    return "fill", {"column": "v"}, rows


def other_table(rows):
    """Some of its keys are those of the rows, and some of its orders are blank."""
    keys = [row["k"] for row in rows] + ["none"]
    others = [{"k": rng.choice(keys), "j": str(rng.randrange(2)), "id": f"r{place}",
               "t": str(rng.randrange(-2, 12)) if rng.random() < 0.95 else ""}
              for place in range(rng.choice([0, 9, 700]))]
    write("other.csv", ["k", "j", "t", "id"], others)
    return others


def partners(others, key):
    found = {tuple(part[0][name] for name in key): part for part in by_key(others, key)}
    return lambda row: found.get(tuple(row[name] for name in key), [])


def as_of(rows, key):
    of, most = partners(other_table(rows), key), rng.choice([None, None, 2])
    for row in rows:
        fit = [other for other in of(row)
               if other["t"] and 0 <= int(row["t"]) - int(other["t"]) <= (most or 99)]
        row["id"] = sorted(fit, key=lambda other: int(other["t"]))[-1]["id"] if fit else ""
    options = {"with": "other", "type": "asof", "order_by": "t", "get": "id"}
    return "join", options | ({"where": f"t - other.t <= {most}"} if most else {}), rows


def pair(rows, key):
    others = other_table(rows)
    of, has_condition, taken = partners(others, key), not key or rng.random() < 0.6, set()
    for row in rows:
        row["id"] = next((other["id"] for other in of(row) if other["id"] not in taken and (
            not has_condition or other["t"] and abs(int(row["t"]) - int(other["t"])) <= 1)), "")
        taken.add(row["id"])
    rest = [{name: other[name] for name in [*key, "id"]} | {"v": ""}
            for other in others if other["id"] not in taken]
    options = {"with": "other", "type": "pair", "get": "id"}
    return "join", options | ({"where": "abs(t - other.t) <= 1"} if has_condition else {}), (
        rows + rest)


def distinct(rows, key):
    return "distinct", {}, [part[0] for part in by_key(rows, key or "kjtv")]


def neighbour(rows, key):
    stage, wrap = rng.choice(["previous", "next"]), rng.random() < 0.5
    distance = rng.choice([1, 1, 3, 50])
    for part in by_key(rows, key):
        for place, row in enumerate(part):
            at = place + (distance if stage == "next" else -distance)
            other = part[at % len(part)] if wrap or 0 <= at < len(part) else {"v": "", "k": ""}
            row |= {"near": other["v"], "name": other["k"]}
    return stage, {"column": ["v", "k"], "into": ["near", "name"], "distance": distance,
                   "wrap": wrap}, rows


def ranks(part, is_ordered, from_end):
    """Each row with its place, the first and the last place of its tie, and its dense rank."""
    ordered = sorted(part, key=lambda row: -int(row["t"])) if is_ordered else part
    ordered = ordered[::-1] if from_end else ordered
    passed = 0
    ties = groupby(ordered, lambda row: row["t"] if is_ordered else id(row))
    for dense, (_, tie) in enumerate(ties, 1):
        tie = list(tie)
        for place, row in enumerate(tie, passed + 1):
            yield row, place, passed + 1, passed + len(tie), dense
        passed += len(tie)


def head(rows, key):
    is_ordered, from_end, ties = (rng.random() < chance for chance in (0.7, 0.4, 0.4))
    count, skip = rng.choice([1, 2, 9, 1200]), rng.choice([0, 0, 2])
    kept = {id(row) for part in by_key(rows, key)
            for row, place, first, last, _ in ranks(part, is_ordered, from_end)
            if (last if ties else place) > skip and (first if ties else place) <= skip + count}
    options = {"rows": count, "skip": skip, "from_end": from_end, "keep_ties": ties}
    return "head", options | ({"order_by": "-t"} if is_ordered else {}), [
        row for row in rows if id(row) in kept]


def number(rows, key):
    is_ordered, ties = rng.random() < 0.8, rng.choice(["same", "dense", "apart", "mean"])
    for part in by_key(rows, key):
        for row, place, first, last, dense in ranks(part, is_ordered, False):
            row["number"] = Fraction({"same": first, "dense": dense, "apart": place,
                                      "mean": Fraction(first + last, 2)}[ties])
    order = {"order_by": "t", "order": "desc"} if is_ordered else {}
    return "number", {"ties": ties} | order, rows


def saved_by(way, status=0):
    subprocess.run(["rm", "-rf", "out"], check=True)
    done = subprocess.run(["decant", "run", "job.yaml", "-q", *way.split()], capture_output=True)
    if done.returncode and b"--memory" in done.stderr:
        return None
    assert done.returncode == status, done.stderr
    return {path.name: path.read_bytes() for path in Path("out/job/0001").rglob("0*")}


def write(path, names, rows):
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, names)
        writer.writeheader()
        writer.writerows(rows)


def write_job(step):
    inputs = "inputs: {other: other.csv}\n" if "'other'" in str(step) else ""
    Path("job.yaml").write_text(
        f"mode: data\ninput: {{file: in.csv, decimal: '.'}}\n{inputs}stages: [{step}]\n")


def check_references():
    rows = make_rows()
    write("in.csv", list("kjtv"), rows)
    known = {other["k"] for other in other_table(rows)}
    broken = [str(place) for place, row in enumerate(rows, 1) if row["k"] not in known]
    write_job({"assert": {"references": {"k": "other"}}})
    for way in WAYS:
        saved = saved_by(way, status=int(bool(broken)))
        notes = saved.get("01-assert.failed.csv", b"").decode().splitlines()
        assert [note["_row"] for note in csv.DictReader(notes)] == broken, way


def check(case):
    rows = make_rows()
    write("in.csv", list("kjtv"), rows)
    key = rng.choice([[], ["k"], ["k"], ["j", "k"]])
    stage, options, expected = case(rows, key)
    step = {stage: options | ({"on" if stage == "join" else "by": key} if key else {})}
    write_job(step)
    saved = saved_by(WAYS[0])
    got = list(csv.DictReader(saved[f"01-{stage}.csv"].decode().splitlines()))
    assert len(got) == len(expected), step
    for mine, wanted in zip(got, expected):
        for name, cell in wanted.items():
            assert (value(mine[name]) if isinstance(cell, Fraction) else mine[name]) == cell, (
                step, mine, wanted)
    assert saved_by(WAYS[1]) == saved, step
    # What has no key to divide it by may be refused in so little memory.
    spilled = saved_by(WAYS[2])
    assert spilled == saved or (spilled is None and (not key or stage == "runs")), step


for _ in range(int(os.environ.get("ROUNDS", "14"))):
    for one in group, group, group, window, fill, as_of, pair, distinct, neighbour, head, number:
        check(one)
    check_references()
print("all agree")
