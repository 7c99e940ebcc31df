"""everyday.py DECANT: everyday work beside Polars, on the inputs in the current folder.

The two take turns, so that a busy spell of the machine falls on both. It prints a row of Markdown
for each case, and fails if their values differ. REPEATS and CASES are as for `run`.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
from polars import col
from polars.testing import assert_frame_equal

REPEATS = int(os.environ.get("REPEATS", "5"))
SIX = [f"id{n}" for n in range(1, 7)]
DAY_FIRST = "%d/%m/%Y %H:%M:%S"
DOLLARS = col("amount").str.replace_all("[$,]", "").cast(pl.Decimal(18, 2))

# A name, the input, decant's steps, and the same for Polars.
CASES = [
    ("Median and standard deviation", "groups.csv",
     ["group: {by: [id4, id5], median: {mid: v3}, stddev: {dev: v3}}"],
     lambda t: t.group_by("id4", "id5").agg(mid=col("v3").median(), dev=col("v3").std())),
    ("Greatest less least", "groups.csv",
     ["group: {by: id3, max: v1, min: v2}", "compute: {span: v1 - v2}"],
     lambda t: t.group_by("id3").agg(span=col("v1").max() - col("v2").min())),
    ("Top two of each group", "groups.csv", ["head: {rows: 2, by: id6, order_by: -v3}"],
     lambda t: t.group_by("id6").agg(col("v3").top_k(2)).explode("v3", empty_as_null=True)),
    ("A sum by six keys", "groups.csv", [f"group: {{by: {SIX}, sum: v3, count: n}}"],
     lambda t: t.group_by(SIX).agg(col("v3").sum(), n=pl.len())),
    ("Parsing timestamps", "messy.csv",
     [f"parse: {{column: at, as: timestamp, format: '{DAY_FIRST}'}}"],
     lambda t: t.with_columns(col("at").str.to_datetime(DAY_FIRST))),
    ("Parsing amounts", "messy.csv", ["parse: amount"], lambda t: t.with_columns(DOLLARS)),
    ("Sorting by amount", "messy.csv", ["sort: amount"],
     lambda t: t.sort(DOLLARS, maintain_order=True)),
    ("Sorting by name", "messy.csv", ["sort: who"], lambda t: t.sort("who", maintain_order=True)),
    ("A sum by name", "messy.csv", ["group: {by: who, sum: amount}"],
     lambda t: t.group_by("who").agg(DOLLARS.sum())),
    ("Extracting by a regex", "messy.csv",
     [r"extract: {column: req, match: 'item/(\d+)', into: item}"],
     lambda t: t.with_columns(item=col("req").str.extract(r"item/(\d+)"))),
    ("Capitals", "messy.csv", ["compute: {loud: upper(who)}"],
     lambda t: t.with_columns(loud=col("who").str.to_uppercase())),
    ("The previous row of each name", "messy.csv",
     ["previous: {column: amount, into: last, by: who}"],
     lambda t: t.with_columns(last=col("amount").shift().over("who"))),
    ("Filtering JSON Lines", "messy.jsonl", ["filter: id != 5"],
     lambda t: t.filter(col("id") != "5")),
    ("Filtering gzip", "messy.csv.gz", ["filter: id != 5"], lambda t: t.filter(col("id") != "5")),
]


def scan(file):
    if file.endswith(".jsonl"):
        return pl.scan_ndjson(file)
    return pl.scan_csv(file, infer_schema=file == "groups.csv")


def check(steps, theirs):
    ours = pl.read_csv(max(Path("out/job/latest").glob("0*.csv")), infer_schema=False)
    if steps == ["sort: who"]:  # decant orders names without case and accents, and Polars by bytes
        plain = col("who").str.normalize("NFD").str.to_lowercase().str.replace_all(r"\p{M}", "")
        theirs = theirs.sort(plain.str.replace_all("ø", "o"), maintain_order=True)
    ours = ours.select(col(name).str.strip_suffix("Z").str.to_datetime() if kind == pl.Datetime
                       else col(name).cast(kind) for name, kind in theirs.schema.items())
    assert_frame_equal(ours, theirs, check_row_order=not steps[0].startswith(("group", "head")),
                       rel_tol=1e-9, abs_tol=1e-9)


def timed(work):
    shutil.rmtree("out", ignore_errors=True)
    Path("theirs.csv").unlink(missing_ok=True)
    start = time.monotonic()
    work()
    return time.monotonic() - start


def compare(name, file, steps, query):
    Path("job.yaml").write_text(f"input: {{file: {file}, decimal: '.'}}\nstages:\n" +
                                "".join(f"  - {step}\n" for step in steps))
    pairs = [(timed(lambda: query(scan(file)).sink_csv("theirs.csv")),
              timed(lambda: subprocess.run([sys.argv[1], "run", "job.yaml", "-q"], check=True)))
             for _ in range(REPEATS)]
    check(steps, query(scan(file)).collect())
    theirs, ours = map(statistics.median, zip(*pairs))
    print(f"| {name} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.2f} |", flush=True)
    return theirs / ours


ratios = [compare(*case) for case in CASES if os.environ.get("CASES", "") in case[0]]
shutil.rmtree("out")
print(f"| The geometric mean | | | {statistics.geometric_mean(ratios):.2f} |")
