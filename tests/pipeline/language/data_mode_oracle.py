"""Holds `mode: data` to SQLite, on random tables with blanks. DECANT_SEED tries other tables.

A blank is NULL to totals and to arithmetic, and is empty text to `==`, `!=` and joining.
"""

import csv
import os
import random
import sqlite3
import subprocess
from datetime import date, timedelta
from decimal import Decimal

JOB = """mode: data
unknown: [NA]
input:
  file: in.csv
  decimal: '.'
  columns: {amount: number, units: number, day: {as: date, format: dmy}, team: text, code: text}
inputs:
  rates: {file: rates.csv, decimal: ',', columns: {amount: number}}
stages:
"""

# Amounts are whole quarters, which SQLite's floating point adds exactly.
CASES = [
    (["group: {by: team, count: n, sum: {s: amount}, mean: {m: amount}, max: {top: units}}"],
     "select team, count(*), sum(amount), avg(amount), max(units) from t "
     "group by team order by min(id)"),
    (["group: {by: amount, count: n, count_distinct: {d: code}}", "parse: amount"],
     "select amount, count(*), count(distinct code) from t group by amount order by min(id)"),
    (["group: {by: team, min: {a: day}, max: {b: day}}", "parse: [a, b]"],
     "select team, min(day), max(day) from t group by team order by min(id)"),
    (["group: {by: team, concatenate: code}"],
     "select team, group_concat(code, '') from t group by team order by min(id)"),
    (["group: {by: team, running: true, sum: {s: units}}", "select: s"],
     "select sum(units) over (partition by team order by id) from t order by id"),
    (["group: {sum: {s: \"if(team == 'red', 0, amount)\"}}"],
     "select sum(case when team = 'red' then 0 else amount end) from t"),
    (["compute: {x: amount * units, y: 'sum(amount, units)'}", "select: [x, y]"],
     "select amount * units, coalesce(amount + units, amount, units) from t"),
    (["compute: {x: \"team & '/' & code\", n: length(x), y: 'slice(x, 1, 5)'}",
      "select: [x, n, y]"],
     "select x, length(x), substr(x, 1, 5) from "
     "(select coalesce(team, '') || '/' || coalesce(code, '') as x from t)"),
    (["compute: {x: \"if(amount > 1000, 'big', 'small')\", y: 'default(units, 0) + 1'}",
      "select: [x, y]"],
     "select iif(amount > 1000, 'big', 'small'), coalesce(units, 0) + 1 from t"),
    (["filter: team != 'red'", "select: id"], "select id from t where team is not 'red'"),
    (["filter: not (amount <= 1000)", "select: id"],
     "select id from t where not coalesce(amount <= 1000, 0)"),
    (["filter: {where: units > 2, invert: true}", "select: id"],
     "select id from t where not coalesce(units > 2, 0)"),
    (["filter: units == amount or code == '007'", "select: id"],
     "select id from t where units is amount or code = '007'"),
    (["filter: \"team not in ['red', '?']\"", "select: id"],
     "select id from t where coalesce(team, '') not in ('red', '?')"),
    (["filter: day >= 2021-02-01", "select: id"], "select id from t where day >= '2021-02-01'"),
    (["sort: [day, {column: amount, order: desc}]", "select: id"],
     "select id from t order by day nulls last, amount desc nulls last, id"),
    (["distinct: [amount, code]", "select: id"],
     "select min(id) from t group by amount, code order by 1"),
    (["join: {with: rates, on: amount, type: left}", "select: [id, rate]"],
     "select id, rate from t left join rates using (amount) order by id"),
]

AMOUNTS = [Decimal(text) for text in ("0", "2", "-7.25", "1000", "1120.5", "1200", "31000.75")]


def spell_amount(amount):
    return random.choice([str(amount), f"{amount:,.2f}", f"${amount:,.2f}".replace("$-", "-$")])


def or_blank(value, spell=str):
    """A value and its cell."""
    return (None, random.choice(["", "NA"])) if random.random() < 0.25 else (value, spell(value))


def make_tables(rows):
    database = sqlite3.connect(":memory:")
    database.execute("create table t (id, team text, code text, amount real, units, day text)")
    database.execute("create table rates (amount real, rate text)")
    with open("in.csv", "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "team", "code", "amount", "units", "day"])
        for number in range(1, rows + 1):
            day = date(2021, 1, 1) + timedelta(random.randrange(70))
            amount = random.choice(AMOUNTS)
            values, cells = zip(
                (number, number),
                or_blank(random.choice(["red", "sky blue", "?"])),
                or_blank(random.choice(["007", "7", "a-1", "1e3"])),
                or_blank(float(amount), lambda _: spell_amount(amount)),
                or_blank(random.randrange(5)),
                or_blank(day.isoformat(), lambda _: f"{day.day}/{day.month}/21"))
            database.execute("insert into t values (?, ?, ?, ?, ?, ?)", values)
            table.writerow(cells)
    with open("rates.csv", "w") as file:
        file.write("amount;rate\n")
        for amount in AMOUNTS[2:]:
            file.write(f"{amount:,}".translate(str.maketrans(",.", ".,")) + f";r{amount}\n")
            database.execute("insert into rates values (?, ?)", (float(amount), f"r{amount}"))
    return database


def is_same(cell, value):
    if isinstance(value, (int, float)):
        return cell not in ("", "NA") and float(cell) == float(f"{value:.15g}")
    return cell == value if value else cell in ("", "NA")


random.seed(int(os.environ.get("DECANT_SEED", "1")))
for rows in (3, 8, 200):
    database = make_tables(rows)
    for steps, query in CASES:
        with open("job.yaml", "w") as file:
            file.write(JOB + "".join(f"- {step}\n" for step in steps))
        done = subprocess.run("decant run job.yaml -q --strict --allow unused-input -o -".split(),
                              capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), (steps, done.stderr)
        got = list(csv.reader(done.stdout.splitlines()))[1:]
        expected = database.execute(query).fetchall()
        assert len(got) == len(expected), (steps, got, expected)
        for cells, values in zip(got, expected):
            assert len(cells) == len(values), (steps, cells)
            assert all(map(is_same, cells, values)), (steps, cells, values)
print("all agree")
