"""Holds the types of workbooks, in and out, to openpyxl on random cells.

With --libreoffice, each workbook also goes through that program on its way, and so does a paste.
DECANT_SEED picks other cases.
"""

import csv
import io
import json
import os
import random
import subprocess
import sys
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

from openpyxl import Workbook, load_workbook
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HAS_OFFICE = "--libreoffice" in sys.argv
ROWS = 200
rng = random.Random(int(os.environ.get("DECANT_SEED", "1")))

TEXTS = ["007", "=1+1", "+1", "-x", "@a", "1/2", "3-4", "1e5", "TRUE", "May 5", "12:30", "50%",
         "'q", 'say "hi"', " pad ", "é", "word", "12345678901234567890", "x" * 300 + "1"]


def any_number():
    return Decimal(rng.randrange(-10 ** rng.randrange(1, 15), 10 ** 14)).scaleb(-rng.randrange(9))


def any_moment():
    return datetime(1905, 1, 1) + timedelta(milliseconds=rng.randrange(6 * 10 ** 12))


# For each type: a value, the formats that it may have, and how decant's cell is read back.
KINDS = {
    "number": (any_number,
               ["General", "0", "#,##0", "0.0%", '"$"#,##0.00;[Red]("$"#,##0.00)', "(0);0",
                "0.00E+00", "# ?/?", '0.0"%"', "#,##0,", '0 "days"', "#,##0.00 [$€-407]"],
               lambda cell: Decimal(cell.replace(",", "."))),
    "date": (lambda: any_moment().date(), ["yyyy-mm-dd", "d-mmm-yy", "mmm", "dd/mm/yyyy"],
             date.fromisoformat),
    "timestamp": (any_moment, ["yyyy-mm-dd hh:mm", "m/d/yy h:mm:ss AM/PM", "yyyy-mm-dd"],
                  datetime.fromisoformat),
    "time": (lambda: any_moment().time(), ["h:mm", "hh:mm:ss", "h:mm AM/PM"], time.fromisoformat),
    "duration": (lambda: timedelta(milliseconds=rng.randrange(10 ** 9)), ["[h]:mm", "[mm]:ss"],
                 lambda cell: timedelta(seconds=float(sum(
                     Decimal(part) * 60 ** power for power, part in enumerate(
                         cell.split(":")[::-1]))))),
    "boolean": (lambda: rng.random() < 0.5, ["General"], {"TRUE": True, "FALSE": False}.get),
    "text": (lambda: rng.choice(TEXTS), ["General", "@"], str),
}


def decant(*arguments):
    return subprocess.check_output(["decant", *arguments], text=True)


def through_office(path, *flags):
    subprocess.run(["soffice", f"-env:UserInstallation={Path('office').resolve().as_uri()}",
                    "--headless", *flags, "--convert-to", "xlsx", "--outdir", "saved", path],
                   check=True, capture_output=True)
    return f"saved/{Path(path).stem}.xlsx"


def write_book(rows, is_1904):
    book = Workbook()
    book.epoch = CALENDAR_MAC_1904 if is_1904 else book.epoch
    book.active.append(list(KINDS))
    for place, row in enumerate(rows, 2):
        for column, (kind, value) in enumerate(row.items(), 1):
            cell = book.active.cell(place, column, value)
            cell.number_format = rng.choice(KINDS[kind][1])
            cell.data_type = "s" if kind == "text" else cell.data_type
    book.save("in.xlsx")
    return through_office("in.xlsx") if HAS_OFFICE else "in.xlsx"


def as_stored(value):
    if isinstance(value, Decimal):
        return float(value)
    return datetime.combine(value, time()) if type(value) is date else value


def read_book(path):
    sheet = load_workbook(path, data_only=True).active
    names, *rows = sheet.iter_rows(values_only=True)
    return [dict(zip(names, row)) for row in rows]


def check(mark, is_1904):
    rows = [{kind: make() for kind, (make, _, _) in KINDS.items()} for _ in range(ROWS)]
    Path("job.yaml").write_text(
        f"mode: data\ninput: {{file: {write_book(rows, is_1904)}, decimal: '{mark}'}}\n"
        "stages: []\noutputs: {out.csv: input, out.xlsx: input, out.jsonl: input}\n")
    decant("run", "job.yaml", "--strict", "--quiet")
    step = json.loads(Path("out/job/latest/run.json").read_text())["steps"][0]
    assert step["types"][1:] == list(KINDS), step["types"]

    cells = csv.DictReader(io.StringIO(Path("out.csv").read_text()))
    written = read_book(through_office("out.xlsx") if HAS_OFFICE else "out.xlsx")
    objects = [json.loads(line, parse_float=Decimal) for line in open("out.jsonl")]
    for row, read, stored, members in zip(rows, cells, written, objects, strict=True):
        for kind, value in row.items():
            assert KINDS[kind][2](read[kind]) == value, (kind, value, read[kind])
            assert stored[kind] == as_stored(value), (kind, value, stored[kind])
            assert members[kind] == (value if kind in ("number", "boolean") else read[kind])
    return rows


def check_paste(rows):
    """The options are those of a paste: tabs, UTF-8, any kind of number, and formulas that run."""
    Path("paste.csv").write_text(decant("run", "job.yaml", "--quiet", "-o", "-", "--to", "paste"))
    pasted = read_book(through_office(
        "paste.csv", "--infilter=CSV:9,34,76,1,,1033,false,true,false,false,false,0,true"))
    for row, stored in zip(rows, pasted, strict=True):
        for kind in "number", "date", "boolean", "text":
            assert stored[kind] == as_stored(row[kind]), (kind, row[kind], stored[kind])


check(",", is_1904=True)
last = check(".", is_1904=False)
if HAS_OFFICE:
    check_paste(last)
print("all agree")
