"""growth.py DECANT: times each kind of work at one size and at ten times that, in made-up files.

Every case checks its result. CASES, in the environment, is a word that picks some of them.
"""
import os
import statistics
import subprocess
import sys
import tempfile
import time

DECANT = os.path.realpath(sys.argv[1])
REPEATS = int(os.environ.get("REPEATS", "5"))
THREE_STEPS = "[filter: c0 != 'none', sort: c0, reverse: c1]"


def write(path, text):
    with open(path, "w") as file:
        file.write(text)


def read(path):
    with open(path) as file:
        return file.read()


def table(rows, columns, length=1):
    return "".join(",".join(cells) + "\n" for cells in (
        [f"c{i}" for i in range(columns)],
        *([str(row * 7919 % rows + i).ljust(length, "0") for i in range(columns)]
          for row in range(rows))))


def decant(*arguments, status=0):
    """Gives the seconds and the MiB."""
    start = time.perf_counter()
    with open("printed", "w") as printed:
        done = subprocess.run(["/usr/bin/time", "-o", "peak", "-f", "%M", "timeout", "300", DECANT,
                               *arguments], stdout=printed, stderr=printed)
    seconds = time.perf_counter() - start
    assert done.returncode == status, read("printed")[:1000]
    return seconds, int(read("peak").split()[-1]) / 1024


def steps_over(text, steps, rows):
    write("in.csv", text)
    write("job.yaml", f"input: in.csv\nstages: {steps}\n")
    figures = decant("run", "job.yaml", "-q", "-o", "last.csv")
    assert read("last.csv").count("\n") == rows + 1
    return figures


def files_in_and_out(count):
    os.mkdir("in")
    for i in range(count):
        write(f"in/{i}.csv", f"k,n\n{i},1\n")
    write("job.yaml", "input: {files: in/*.csv}\noutputs: {'by/{k}.csv': input}\n")
    figures = decant("run", "job.yaml", "-q")
    assert len(os.listdir("by")) == count and read("by/7.csv") == "k,n\n7,1\n"
    return figures


def too_many_workbooks(count):
    write("in.csv", table(count, 2))
    write("job.yaml", "input: in.csv\noutputs: {'by/{c0}.xlsx': input}\n")
    return decant("run", "job.yaml", "-q", status=2)


def corrections(edit, timed):
    def case(count):
        write("in.csv", table(count + 1, 4))
        write("job.yaml", "input: in.csv\nstages: [compute: {n: c0 + 1}, reverse-rows]\n")
        decant("run", "job.yaml", "-q")
        header, first, *lines = read("out/job/0001/02-reverse-rows.csv").splitlines()
        lines = [header, first] + [new for line in lines for new in edit(line.split(","))]
        write("out/job/0001/02-reverse-rows.csv", "".join(line + "\n" for line in lines))
        figures = {"fix": decant("fix", "job.yaml"),
                   "run": decant("run", "job.yaml", "-q", "-o", "last.csv")}
        assert read("last.csv").splitlines() == [line.split(",", 1)[1] for line in lines]
        return figures[timed]
    return case


def change(cells):
    return [",".join(cells[:2] + ["x" + cells[2]] + cells[3:])]


CASES = [
    ("Rows, of 4 cells", 2000000, lambda n: steps_over(table(n, 4), THREE_STEPS, n)),
    ("Columns, in 200 rows", 60000, lambda n: steps_over(table(200, n), THREE_STEPS, 200)),
    ("Cells' length, in 200 rows of 2", 100000,
     lambda n: steps_over(table(200, 2, n).replace("0", "x").replace("cx", "c0"), THREE_STEPS,
                          200)),
    *((f"Columns, in 5 rows, for `{step}`", 60000,
       lambda n, step=step, rows=rows: steps_over(table(5, n), f"[{step}]", rows))
      for step, rows in [("parse: '*'", 5), ("select: '*'", 5), ("assert: {required: '*'}", 5),
                         ("group: {sum: '*'}", 1)]),
    ("Files, read and written", 10000, files_in_and_out),
    ("Rows of a split into too many workbooks", 100010, too_many_workbooks),
    ("Changed cells, for `fix`", 60000, corrections(change, "fix")),
    ("Removed rows, for `fix`", 60000, corrections(lambda cells: [], "fix")),
    ("Added rows, for `fix`", 60000,
     corrections(lambda cells: [",".join(cells), f",a,b,c,{cells[0]},1"], "fix")),
    ("Corrections, for `run`", 60000, corrections(change, "run")),
]


def measure(case, size):
    samples = []
    for _ in range(REPEATS):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            samples.append(case(size))
            os.chdir("/")
    return statistics.median(own[0] for own in samples), max(own[1] for own in samples)


for name, size, case in CASES:
    if os.environ.get("CASES", "") in name:
        small, large = measure(case, size // 10), measure(case, size)
        print(f"| {name} | {size:,} | {small[0]:.2f} s, {small[1]:.0f} MiB | "
              f"{large[0]:.2f} s, {large[1]:.0f} MiB | {large[0] / small[0]:.1f} |", flush=True)
