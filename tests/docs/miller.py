"""Runs the steps in docs/coming-from.md, and compares those for Miller's verbs with its results.

With --record it asks the real `mlr` instead, and rewrites miller.json.
"""

import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
RECORD = Path(__file__).with_suffix(".json")
SAMPLES = PROJECT / "samples/verbs"
NOT_COMPARABLE = ("sample", "shuffle", "summary")


def tables_from(command):
    """What it prints and what it writes, each as a list of rows."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        texts = {"-": subprocess.check_output(command, shell=True, cwd=folder, text=True)}
        for file in sorted(Path(folder).glob("*.csv")):
            if not (SAMPLES / file.name).exists():
                texts[file.name] = file.read_text()
    return {name: list(csv.DictReader(text.splitlines())) for name, text in texts.items()}


def ask_miller(verb):
    return tables_from(verb if verb.startswith("mlr ") else f"mlr --csv {verb} sales.csv")


def ask_decant(step):
    inputs = "--mode data --input sales.csv --input regions=regions.csv"
    is_command = step.startswith("decant ")
    return tables_from(step if is_command else f"decant pipe {shlex.quote(step)} {inputs}")


def narrowed(tables, like):
    """For a verb that Miller follows with cut: only the columns that are left."""
    return {"-": [{name: row[name] for name in like["-"][0]} for row in tables["-"]]}


for_sql, for_miller = (PROJECT / "docs/coming-from.md").read_text().split("## Miller")
lines = re.findall(r"^\| `(.*)` \| `(.*)` \|$", for_miller, re.M)
if "--record" in sys.argv:
    answers = [f"{json.dumps(verb)}: {json.dumps(ask_miller(verb))}" for verb, _ in lines
               if not verb.startswith(NOT_COMPARABLE)]
    RECORD.write_text("{\n" + ",\n".join(answers) + "\n}\n")
    sys.exit()
recorded = json.loads(RECORD.read_text())
for verb, step in lines:
    given = ask_decant(step)
    if verb.startswith(NOT_COMPARABLE):
        assert given["-"], step
        continue
    expected = recorded[verb]
    given = narrowed(given, expected) if "then cut" in verb else given
    assert given == expected, f"{verb} gave {expected}, but {step} gave {given}"
steps = re.findall(r"^\|.*\|.*\| `(.*)` \|$", for_sql, re.M)
for step in steps:
    assert ask_decant(step)["-"], step
print(len(lines), "verbs, and", len(steps), "other steps")
