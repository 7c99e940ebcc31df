"""Holds parse and format to Python's fractions, datetime and zoneinfo, on seeded random values."""

import csv
import io
import math
import random
import subprocess
import sys
from datetime import date, datetime, timedelta, timezone
from fractions import Fraction
from zoneinfo import ZoneInfo

from spelt_numbers import exact

COUNT = 400
ZONES = ["Europe/Oslo", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Apia"]
pick = random.Random(60)
failures = []


def through(step, cells, flags=()):
    table = io.StringIO()
    csv.writer(table).writerows([("v", "k")] + [(cell, "x") for cell in cells])
    command = ["decant", "pipe", "--keep-going", "--delimiter", ",", *flags, step]
    done = subprocess.run(command, input=table.getvalue(), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return [row[0] for row in csv.reader(io.StringIO(done.stdout))][1:]


def check(step, pairs, flags=()):
    given = through(step, [cell for cell, _ in pairs], flags)
    assert len(given) == len(pairs)
    for (cell, wanted), got in zip(pairs, given):
        if (exact(got) if got and isinstance(wanted, Fraction) else got) != wanted:
            failures.append(f"{step}: {cell!r} gave {got!r}, not {wanted}")


def rounded(value, places):
    """In units of the last place, with halves away from zero."""
    return math.floor(abs(value) * 10**places + Fraction(1, 2))


def any_fraction(most):
    denominator = pick.choice([1, 3, 7, 8, 100, 577, 2000])
    return Fraction(pick.randint(-most * denominator, most * denominator), denominator)


def amounts():
    pairs = []
    for _ in range(COUNT):
        cents = pick.randint(1, 10 ** pick.randint(1, 24))
        group, point = pick.choice([",.", ".,", " ,", "'.", "\u00a0,", "\u202f.", "’."])
        digits = f"{cents // 100:,}".replace(",", group) + f"{point}{cents % 100:02}"
        form, factor = pick.choice(
            [("{}", 1), ("€{}", 1), ("{} €", 1), ("-£{}", -1), ("({})", -1), ("($ {})", -1),
             ("−{}", -1), ("{}%", Fraction(1, 100)), ("CHF {}", 1), ("{}-", -1)])
        pairs.append((form.format(digits), Fraction(cents, 100) * factor))
    check("parse: v", pairs)
    values = [any_fraction(10**7) for _ in range(COUNT)]
    for pattern, group in [("0.00", ""), ("#,##0.00", ",")]:
        units = [(value, rounded(value, 2)) for value in values]
        check(f"format: {{column: v, format: '{pattern}'}}",
              [(str(v), f"{'-' * (v < 0 < n)}{n // 100:{group}}.{n % 100:02}") for v, n in units])


def places_of_sixty():
    angle_marks = ["°′″", "°'\"", "::", "  "]
    for kind, marks, scale in [("duration", ["::"], 1), ("angle", angle_marks, 3600)]:
        read, written = [], []
        for _ in range(COUNT):
            value = any_fraction(300 * 3600) + pick.choice([0, Fraction(999, 1000)])
            if pick.random() < 0.3:
                value = Fraction(pick.randint(-99, 99) * 60) - Fraction(1, pick.choice([199, 201]))
            hundredths = rounded(value, 2)
            sign = "-" * (value < 0 < hundredths)
            parts = [str(hundredths // 360000), f"{hundredths // 6000 % 60:02}",
                     f"{hundredths // 100 % 60:02}.{hundredths % 100:02}"]

            def spelt(between):
                return sign + "".join(p + between[i:i + 1] for i, p in enumerate(parts))

            meant = Fraction(int(sign + str(hundredths)), 100 * scale)
            read.append((spelt(pick.choice(marks)), meant))
            written.append((str(value / scale), spelt(marks[0])))
        check(f"parse: {{column: v, as: {kind}}}", read)
        check(f"format: {{column: v, as: {kind}, places: 2}}", written)
        values = [any_fraction(400) for _ in range(COUNT)]
        check(f'compute: {{v: "parse(format(number(v), {kind}), {kind})"}}',
              [(str(value), value) for value in values if value.denominator != 577])


def times_of_day():
    seconds = [0, 43200, 86399] + [pick.randrange(86400) for _ in range(COUNT)]
    for pattern in ["%H:%M:%S", "%I:%M:%S %p", "%-I:%M:%S%p"]:
        pairs = [((datetime.min + timedelta(seconds=s)).strftime(pattern), s) for s in seconds]
        check("parse: {column: v, as: time}", [(text, Fraction(s)) for text, s in pairs])
        written = [(seconds, text) for text, seconds in pairs]
        check(f"format: {{column: v, as: time, format: '{pattern}'}}", written)


def dates():
    for first, last, patterns in [
        (1000, 9999, {"%d %B %Y": "", "%a, %b %-d, %Y": "", "%Y%m%d": "", "%-m/%-d/%Y": "mdy",
                      "%d.%m.%Y": "dmy", "%Y+%j": "'%Y+%j'"}),
        (1969, 2068, {"%d-%b-%y": "", "%m/%d/%y": "mdy", "%y.%m.%d": "ymd"}),
    ]:
        span = date(first, 1, 1).toordinal(), date(last, 12, 31).toordinal()
        days = [date.fromordinal(n) for n in [*span] + [pick.randint(*span) for _ in range(COUNT)]]
        for pattern, order in patterns.items():
            pairs = [(day.strftime(pattern), day.isoformat()) for day in days]
            check(f"parse: {{column: v, as: date{order and ', format: ' + order}}}", pairs)
            check(f"format: {{column: v, as: date, format: '{pattern}'}}", [p[::-1] for p in pairs])


def near_a_change(zone):
    """A local time within two hours of one of a year's changes of offset, if it has any."""
    start = datetime(pick.randint(1975, 2080), 1, 1, tzinfo=timezone.utc)
    low, high = start, start + timedelta(days=182)
    if pick.random() < 0.5:
        low, high = high, start + timedelta(days=365)
    while high - low > timedelta(minutes=15):
        middle = low + timedelta(minutes=(high - low) // timedelta(minutes=2))
        same = middle.astimezone(zone).utcoffset() == low.astimezone(zone).utcoffset()
        low, high = (middle, high) if same else (low, middle)
    return low.astimezone(zone).replace(tzinfo=None) + timedelta(minutes=pick.randint(-120, 120))


def timestamps():
    for name in ZONES:
        zone = ZoneInfo(name)
        read, written = [], []
        for local in [near_a_change(zone) for _ in range(COUNT)]:
            folds = [local.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
            both = {moment.astimezone(timezone.utc) for moment in folds}
            utc = min(both)
            plain = utc.strftime("%Y-%m-%dT%H:%M:%SZ")
            read.append((str(local), plain if len(both) == 1 else ""))
            read.append((utc.astimezone(zone).isoformat(), plain))
            written.append((plain, utc.astimezone(zone).isoformat()))
        assert name == "Asia/Kathmandu" or any(not wanted for _, wanted in read)
        check(f"parse: {{column: v, as: timestamp, zone: {name}}}", read)
        check(f"format: {{column: v, as: timestamp, zone: {name}}}", written)


for part in [amounts, places_of_sixty, times_of_day, dates, timestamps]:
    part()
print("\n".join(failures[:20]) or "all agree")
sys.exit(bool(failures))
