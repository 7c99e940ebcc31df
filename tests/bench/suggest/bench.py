#!/usr/bin/env python3
"""Measures how often `decant suggest` finds a hidden phrase. docs/figures.md has the method."""

import argparse
import collections
import concurrent.futures
import json
import pathlib
import random
import subprocess
import sys

import composed
import tables

# The least share, in percent, that must be found.
TARGETS = {("whole", "first"): 75, ("whole", "top ten"): 90, ("a fifth blank", "top ten"): 75}


def suggest(program, table):
    done = subprocess.run([program, "suggest", "-", "--format", "json", "--quiet"],
                          input=table, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return json.loads(done.stdout)


def suggest_all(program, all_tables):
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda table: suggest(program, table), all_tables))


def cases_of(options, phrases, kind):
    """Each is a table, its message and the parts of its recipe."""
    for phrase in phrases:
        for repeat in range(options.repeats):
            rng = random.Random(f"{options.seed} {repeat} {phrase}")
            if kind != "composed":
                yield tables.hide(rng, phrase, kind != "whole")
                continue
            table = None
            while not table:
                mechanism = rng.choice(list(composed.MECHANISMS))
                table = composed.hide(rng, mechanism, phrase)
            yield table, phrase.replace(" ", ""), [mechanism]


def measure(options, phrases, kind):
    found = collections.Counter()
    cases = list(cases_of(options, phrases, kind))
    all_results = suggest_all(options.program, [table for table, _, _ in cases])
    for (_, truth, recipe), results in zip(cases, all_results):
        texts = [result["text"] for result in results]
        found["first"] += texts[:1] == [truth]
        found["top ten"] += truth in texts
        if texts[:1] == [truth] and results[0]["verdict"] == "noise":
            found["first, but called noise"] += 1
        if options.misses and texts[:1] != [truth]:
            place = texts.index(truth) + 1 if truth in texts else "-"
            best = "{score} {spaced} ({recipe})".format(**results[0]) if results else ""
            print(f"  {place:>2} {truth} ({', '.join(recipe)}) lost to {best}")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("phrases", type=pathlib.Path)
    parser.add_argument("--repeats", type=int, default=1, help="tables for each phrase")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--misses", action="store_true", help="list what was not first")
    options = parser.parse_args()
    phrases = [line for line in options.phrases.read_text().splitlines() if line[0] != "#"]
    count = len(phrases) * options.repeats

    is_met = True
    for kind in "whole", "a fifth blank", "composed":
        found = measure(options, phrases, kind)
        for rank in "first", "top ten", "first, but called noise":
            share = 100 * found[rank] / count
            target = TARGETS.get((kind, rank), 0)
            is_met &= share >= target
            aim = f" (target {target}%)" if target else ""
            print(f"{kind}, {rank}: {share:.1f}% of {count}{aim}")

    rng = random.Random(options.seed)
    best = suggest_all(options.program, [tables.noise(rng) for _ in range(count)])
    verdicts = collections.Counter(top[0]["verdict"] if top else "noise" for top in best)
    for verdict in "strong", "possible":
        print(f"decoys alone, called {verdict}: {100 * verdicts[verdict] / count:.1f}% of {count}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
