"""Holds the calendar, powers and trigonometry to Python's datetime, decimal and fractions.

decimal has no trigonometry, so that is summed from its series here. DECANT_SEED picks other cases.
"""

import calendar
import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
from datetime import date, datetime, timedelta, timezone
from decimal import ROUND_HALF_UP, Decimal, getcontext
from fractions import Fraction
from pathlib import Path
from zoneinfo import ZoneInfo

from spelt_numbers import exact

COUNT = 300
ZONES = ["UTC", "Europe/Oslo", "America/New_York", "Australia/Lord_Howe", "Pacific/Apia"]
pick = random.Random(int(os.environ.get("DECANT_SEED", "1")))
getcontext().prec = 250
NEGLIGIBLE = Decimal(10) ** -260
failures = []


def check(expression, cases, zone=None):
    """Each case has the cells a, b and c, or fewer, and then the result: None for an error."""
    table = io.StringIO()
    csv.writer(table).writerows(["abc"] + [(*case[:-1], 0, 0)[:3] for case in cases])
    columns = {"b": "number"}
    if isinstance(cases[0][0], Fraction):  # or 1993/3 could be a month
        columns["a"] = "number"
    if zone:
        columns["a"] = {"as": "timestamp", "zone": zone}
    job = {"mode": "puzzle", "stages": [{"compute": {"result": expression}}],
           "input": {"text": table.getvalue(), "decimal": ".", "columns": columns}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.yaml").write_text(json.dumps(job))
        done = subprocess.run(["decant", "run", "job.yaml", "--keep-going", "-o", "-"],
                              cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    results = [row["result"] for row in csv.DictReader(io.StringIO(done.stdout))]
    assert len(results) == len(cases) > 0
    for (*cells, wanted), got in zip(cases, results):
        if (exact(got) if got and isinstance(wanted, Fraction) else got or None) != wanted:
            failures.append(f"{expression}: {list(map(str, cells))} gave {got!r}, not {wanted}")


# ---- The calendar ----

def any_day():
    """Mostly near the end of a month or a year, and now and then of the calendar."""
    year = pick.choice([1, 9999, 1900, 2000] + [pick.randint(1, 9999)] * 8)
    month = pick.choice([1, 2, 12, pick.randint(1, 12)])
    day = pick.choice([1, 2, 3, 29, 30, 31, pick.randint(1, 31)])
    return date(year, month, min(day, calendar.monthrange(year, month)[1]))


def add_days(moment, count):
    try:
        return moment + timedelta(days=count)
    except OverflowError:
        return None


def add_months(moment, count):
    year, month = divmod(moment.year * 12 + moment.month - 1 + count, 12)
    if not 1 <= year <= 9999:
        return None
    last = calendar.monthrange(year, month + 1)[1]
    return moment.replace(year=year, month=month + 1, day=min(moment.day, last))


def any_count():
    most = 10 ** pick.randint(0, 6)
    return pick.randint(-most, most)


def dates():
    days = [date.min, date.max] + [any_day() for _ in range(COUNT)]
    for move in [add_days, add_months]:
        moves = [(day, count, move(day, count)) for day in days for count in [any_count()]]
        check(f"{move.__name__}(a, b)", [(a, b, moved and str(moved)) for a, b, moved in moves])
    check("date(a, quarter)", [(day, "111222333444"[day.month - 1]) for day in days])
    check("date(a, month_end)",
          [(day, str(day.replace(day=calendar.monthrange(day.year, day.month)[1])))
           for day in days])


def weeks():
    days = [date.min, date.max] + [any_day() for _ in range(COUNT)]
    check("date(a, week)", [(day, "{:04}-W{:02}".format(*day.isocalendar())) for day in days])
    for pattern, form in [("%G-W%V-%u", "{:04}-W{:02}-{}"), ("%G%V%u", "{:04}{:02}{}"),
                          ("%a %-V/%G", "{3:%a} {1}/{0:04}")]:
        pairs = [(str(day), form.format(*day.isocalendar(), day)) for day in days]
        check(f"format(a, date, format='{pattern}')", pairs)
        check(f"parse(a, date, format='{pattern}')", [pair[::-1] for pair in pairs])
    cases = []
    for _ in range(COUNT):
        year, week = pick.randint(1, 9999), pick.choice([1, 52, 53, 53, 54])
        try:
            cases.append((f"{year:04}-W{week:02}", str(date.fromisocalendar(year, week, 1))))
        except ValueError:
            cases.append((f"{year:04}-W{week:02}", None))
    check("parse(a, date, format='%G-W%V')", cases)


def instants(local, zone):
    """Two for a local time that came twice, and also for one that never was."""
    return {local.replace(tzinfo=zone, fold=fold).astimezone(timezone.utc) for fold in (0, 1)}


def timestamps():
    for name in ZONES:
        zone = ZoneInfo(name)
        days = [datetime(2009, 1, 1) + timedelta(days=n) for n in range(3650)]
        changes = [day for day in days
                   if zone.utcoffset(day) != zone.utcoffset(day + timedelta(days=1))]
        for move in [add_days, add_months]:
            cases = []
            for _ in range(COUNT // 2):
                count = pick.choice([-1, 1]) * pick.randint(1, 40)
                goal = pick.choice(changes or days) + timedelta(seconds=pick.randint(-3600, 14400))
                local = move(goal, -count)
                ends = instants(move(local, count), zone)
                if len(instants(local, zone)) == 1:
                    wanted = f"{min(ends):%Y-%m-%dT%H:%M:%SZ}" if len(ends) == 1 else None
                    cases.append((local, count, wanted))
            assert name == "UTC" or any(not wanted for _, _, wanted in cases)
            check(f"{move.__name__}(a, b)", cases, name)


# ---- Numbers ----

def decimal(fraction):
    return Decimal(fraction.numerator) / fraction.denominator


def rounded(value, places):
    """The first rounding takes away the error of the working, so that a half is seen as one."""
    value = value.quantize(Decimal(10) ** -120)
    return Fraction(value.quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def any_fraction(most):
    denominator = pick.choice([1, 1, 2, 3, 12, 100, 577, 10**25])
    return Fraction(pick.randint(-most * denominator, most * denominator), denominator)


def check_rounded(name, function, arguments):
    """With the usual places, and with those of a cell."""
    cells, places = ("a", "b") if len(arguments[0]) == 1 else ("a, b", "c")
    values = [(each, function(*each), pick.choice([0, 1, 2, 15, 60])) for each in arguments]
    for expression, usual in [(f"{name}({cells})", 10), (f"{name}({cells}, {places})", None)]:
        check(expression, [(*each, own, None if value is None else rounded(value, usual or own))
                           for each, value, own in values])


def power(base, exponent):
    if base < 0 and exponent.denominator % 2 == 0:
        return None
    size = decimal(abs(base)) ** decimal(exponent)
    return -size if base < 0 and exponent.numerator % 2 else size


def powers():
    check_rounded("exp", lambda a: decimal(a).exp(), [(any_fraction(99),) for _ in range(COUNT)])
    pairs = [(any_fraction(50) or Fraction(1), any_fraction(9)) for _ in range(COUNT)]
    cases = [(a, b, pick.randint(0, 60), power(a, b)) for a, b in pairs]
    check("power(a, b, c)", [(a, b, c, value and rounded(value, c)) for a, b, c, value in cases])
    rational, irrational = [], []
    for _ in range(COUNT):
        exponent = Fraction(pick.randint(-9, 9), pick.choice([2, 3, 5, 12]))
        root = Fraction(pick.randint(1, 30), pick.choice([1, 2, 7, 10]))
        root *= pick.choice([1, -1]) if exponent.denominator % 2 else 1
        base = root ** exponent.denominator
        rational.append((base, exponent, root ** exponent.numerator))
        if exponent.denominator > 1:  # a single factor of 31 has no root
            irrational.append((base * 31, exponent, rounded(power(base * 31, exponent), 10)))
    check("a ^ b", rational + irrational)
    check("power(a, b)", rational + irrational)
    check("power(a, b, 1)", [(a, b, rounded(decimal(value), 1)) for a, b, value in rational])


def arctangent(x):
    """In radians. The angle is halved until the series is quick."""
    if abs(x) > Decimal("0.01"):
        return 2 * arctangent(x / (1 + (1 + x * x).sqrt()))
    return sum((-1) ** n * x ** (2 * n + 1) / (2 * n + 1) for n in range(70))


DEGREE = arctangent(Decimal(1)) / 45


def sine(degrees):
    x = decimal(degrees % 360) * DEGREE
    total, term, n = Decimal(0), x, 1
    while abs(term) > NEGLIGIBLE:
        total, term, n = total + term, -term * x * x / ((n + 1) * (n + 2)), n + 2
    return total


def angle_of(y, x):
    """Twice the angle at which the point is seen from the far side of its circle."""
    if not y and x <= 0:
        return Decimal(180) if x else None
    return 2 * arctangent(y / ((x * x + y * y).sqrt() + x)) / DEGREE


def other_side(a):
    return decimal(1 - a * a).sqrt()


def trigonometry():
    near = [0, 0, Fraction(1, 10**30), Fraction(-1, 10**30)]
    angles = [(any_fraction(10 ** pick.randint(1, 20)),) for _ in range(COUNT)]
    angles += [(Fraction(degrees) + pick.choice(near),) for degrees in range(-720, 721, 15)]
    check_rounded("sin", sine, angles)
    check_rounded("cos", lambda a: sine(90 - a), angles)
    check_rounded("tan", lambda a: None if a % 180 == 90 else sine(a) / sine(90 - a), angles)
    ratios = [(any_fraction(1) + pick.choice(near),) for _ in range(COUNT)]
    check_rounded("asin", lambda a: None if abs(a) > 1 else angle_of(decimal(a), other_side(a)),
                  ratios)
    check_rounded("acos", lambda a: None if abs(a) > 1 else angle_of(other_side(a), decimal(a)),
                  ratios)
    check_rounded("atan", lambda a: angle_of(decimal(a), Decimal(1)), ratios + angles)
    check_rounded("atan2", lambda y, x: angle_of(decimal(y), decimal(x)),
                  [(any_fraction(2), any_fraction(2)) for _ in range(COUNT)])


for part in [dates, weeks, timestamps, powers, trigonometry]:
    part()
print("\n".join(failures[:20]) or "all agree")
sys.exit(bool(failures))
