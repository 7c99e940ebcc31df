"""Holds decant's corrections to a model, over random edits and random changes after them.

Usage: corrections_model.py SEED SCENARIOS. The model shares no code with decant. It knows each
row by a number of its own, and each cell by the step that made it, so it needs no keys. A run must
give the model's tables at every step, or stop. It may stop only for a reason that the model sees.
"""
import collections
import copy
import csv
import glob
import os
import random
import shutil
import subprocess
import sys

MONTHS = ["jan", "feb"]
DEPARTMENTS = ["x", "y", "z"]
COLUMNS = ["id", "dept", "qty", "price"]


class Row:
    """`made` has, for each cell, the places (step, row, column) that it has been in since it was
    made, the first first."""

    def __init__(self, number, cells, made):
        self.number, self.cells, self.made = number, cells, made


class Step:
    def __init__(self, kind, result=None):
        self.kind, self.result = kind, result

    def yaml(self):
        return {"compute": f"compute: {{{self.result}: qty * price}}",
                "bump": "compute: {price: price + 1}",
                "sort": "sort: qty",
                "filter": "filter: qty % 7 != 0",
                "assert": "assert: qty > 0",
                "join": "join: {with: rates, on: dept, type: left}",
                "group": "group: {by: dept, sum: [qty, price]}"}[self.kind]

    def run(self, rows, rates):
        if self.kind == "sort":
            rows = sorted(rows, key=lambda row: int(row.cells["qty"]))
        if self.kind == "filter":
            rows = [row for row in rows if int(row.cells["qty"]) % 7]
        if self.kind == "group":
            return self.totals(rows)
        uses = collections.Counter(row.cells["dept"] for row in rows)
        result = []
        for row in rows:
            row = Row(row.number, dict(row.cells), dict(row.made))
            qty, price = int(row.cells["qty"]), int(row.cells["price"])
            if self.kind in ("compute", "bump"):
                name = self.result or "price"
                row.cells[name] = str(qty * price if self.result else price + 1)
                row.made[name] = []
            if self.kind == "join":
                partner = [rate for rate in rates if rate.cells["dept"] == row.cells["dept"]]
                row.cells["rate"] = partner[0].cells["rate"] if partner else ""
                is_only_use = partner and uses[row.cells["dept"]] == 1
                row.made["rate"] = partner[0].made["rate"] if is_only_use else []
                row.number = (row.number, partner[0].number if partner else None)
            result.append(row)
        return result

    @staticmethod
    def totals(rows):
        groups = {}
        for row in rows:
            groups.setdefault(row.cells["dept"], []).append(row.cells)
        return [Row(("group", dept),
                    {"dept": dept, **{name: str(sum(int(cells[name]) for cells in members))
                                      for name in ("qty", "price")}},
                    collections.defaultdict(list)) for dept, members in groups.items()]


class Model:
    def __init__(self, steps, files):
        self.steps, self.files = steps, files
        self.input, self.rates = Step("input"), Step("rates")
        self.changes = {}   # by month, step, row and column: [old, new]
        self.removed = set()
        self.added = collections.defaultdict(list)  # by month and step: [row, side, neighbour]
        self.faults = []

    def month_of(self, step, month):
        return None if step is self.rates else month

    def corrected(self, step, month, rows):
        month = self.month_of(step, month)
        numbers = {row.number: row for row in rows}
        for key in [key for key in self.changes if key[:2] == (month, step)]:
            change, row = self.changes[key], numbers.get(key[2])
            if row and change[0] is None:
                change[0] = row.cells[key[3]]
            if change[0] in (change[1], None):
                del self.changes[key]
            elif row and row.cells[key[3]] in change:
                row.cells[key[3]] = change[1]
            else:
                self.faults.append(key)
        self.faults += [key for key in self.removed
                        if key[:2] == (month, step) and key[2] not in numbers]
        added = self.added[month, step]
        is_at_start = any(entry[1:] == ["before", None] for entry in added)
        for entry in added:
            if entry[1] == "top":
                entry[1:] = ["before", rows[0].number if rows and not is_at_start else None]
        self.faults += [entry for entry in added if entry[2] and entry[2] not in numbers]

        def beside(side, number):
            return [Row(entry[0].number, dict(entry[0].cells), collections.defaultdict(list))
                    for entry in added if entry[1:] == [side, number]]

        result = beside("before", None)
        for row in rows:
            is_kept = (month, step, row.number) not in self.removed
            result += beside("before", row.number) + [row] * is_kept + beside("after", row.number)
        for row in result:
            row.made = {name: row.made[name] + [(step, row.number, name)] for name in row.cells}
        return result

    def tables(self, month):
        self.faults = []
        tables = {}
        for step in [self.rates, self.input] + self.steps:
            if step.kind in ("input", "rates"):
                rows = [Row(number, dict(cells), collections.defaultdict(list)) for number, cells
                        in self.files[month if step is self.input else "rates"]]
            else:
                rows = step.run(rows, tables[self.rates])
            tables[step] = rows = self.corrected(step, month, rows)
        return tables

    def find_added(self, month, number):
        return next(((entries, entry) for (own, _), entries in self.added.items()
                     for entry in entries if own == month and entry[0].number == number), None)

    def set_cell(self, month, places, value):
        for step, number, name in places:
            self.changes.pop((self.month_of(step, month), step, number, name), None)
        step, number, name = places[0]
        added = [entry for entry in self.added[month, step] if entry[0].number == number]
        if added:
            added[0][0].cells[name] = value
        else:
            self.changes[self.month_of(step, month), step, number, name] = [None, value]

    def owner(self, step):
        while step.kind == "assert":
            step = ([self.input] + self.steps)[self.steps.index(step)]
        return step

    def owner_of_new_row(self, month, step, above):
        """It goes before checks and sorts."""
        steps = [self.input] + self.steps
        at = steps.index(step)
        while steps[at].kind == "assert" or steps[at].kind == "sort" and all(
                entry[0].number != above for entry in self.added[month, steps[at]]):
            at -= 1
        return steps[at]

    def add_row(self, month, step, row, above):
        added = self.added[month, step]
        numbers = [entry[0].number for entry in added]
        if above in numbers:
            added.insert(numbers.index(above) + 1, [row] + added[numbers.index(above)][1:])
        elif above:
            added.insert(0, [row, "after", above])
        else:
            added.insert(0, [row, "top", None])

    def remove_row(self, month, step, number):
        """Gives a function that puts it back."""
        if self.find_added(month, number):
            entries, entry = self.find_added(month, number)
            entries.remove(entry)
            return None
        key = (month, self.owner(step), number)
        changes = {own: self.changes.pop(own) for own in list(self.changes) if own[:3] == key}
        self.removed.add(key)
        return lambda: (self.removed.remove(key), self.changes.update(changes))


class EditedFile:
    """A saved table in an editor. Each of its lines is [_row, the model's row, the cells]."""

    def __init__(self, scenario, folder):
        self.scenario, self.model, self.month = scenario, scenario.model, scenario.month
        self.step = scenario.random.choice([self.model.input] + self.model.steps)
        self.path = scenario.path_of(folder, self.step)
        header, *lines = read(self.path)
        self.names = header[1:]
        rows = self.model.tables(self.month)[self.step]
        self.lines = [[line[0], row, dict(row.cells)] for line, row in zip(lines, rows)]
        self.undoings = []

    def edit(self):
        choose, fresh = self.scenario.random.choice, self.scenario.fresh
        kind = choose(["set", "set", "set", "add", "remove"]) if self.lines else "add"
        line = choose(self.lines) if self.lines else None
        if kind == "set":
            name = choose(self.names)
            self.set_cell(line, name, choose(DEPARTMENTS) if name == "dept" else fresh())
            self.undoings.append(lambda: line in self.lines and
                                 self.set_cell(line, name, line[1].cells[name] if line[0] else
                                               line[2][name]))
        elif kind == "add":
            at = choose(range(len(self.lines) + 1))
            cells = {name: choose(DEPARTMENTS) if name == "dept" else fresh()
                     for name in self.names}
            number = fresh()
            above = self.lines[at - 1][1].number if at else None
            step = self.model.owner_of_new_row(self.month, self.step, above)
            row = Row(number, dict(cells), {name: [(step, number, name)] for name in cells})
            self.model.add_row(self.month, step, row, above)
            self.lines.insert(at, ["", row, cells])
        elif all(below[0] for below in self.lines[self.lines.index(line) + 1:][:1]):
            self.remove(line)  # a file does not say if a new row below it was meant to follow it

    def set_cell(self, line, name, value):
        if line[2][name] != value:
            line[2][name] = value
            self.model.set_cell(self.month, line[1].made[name], value)

    def remove(self, line):
        for name in self.names if line[0] else []:
            self.set_cell(line, name, line[1].cells[name])
        lines = list(self.lines)
        self.lines.remove(line)
        put_back = self.model.remove_row(self.month, self.step, line[1].number)
        if put_back:
            self.undoings.append(lambda: self.put_back(lines, line, put_back))

    def put_back(self, lines, line, in_model):
        """Only where no other row has come or gone since, so that its place is plain."""
        if self.lines == [own for own in lines if own is not line] and all(own[0] for own in lines):
            self.lines = lines
            in_model()

    def save(self):
        write(self.path, [["_row"] + self.names] +
              [[line[0]] + [line[2][name] for name in self.names] for line in self.lines])


def read(path):
    with open(path, newline="") as file:
        return list(csv.reader(file))


def write(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


class Ended(Exception):
    """decant has stopped, and said why."""


class Scenario:
    def __init__(self, seed, counts):
        self.random, self.counts, self.last = random.Random(seed), counts, 100
        self.has_key = self.random.random() < 0.4
        self.month = MONTHS[0]
        kinds = self.random.sample(
            ["compute", "compute", "bump", "sort", "filter", "assert", "join"],
            self.random.randint(1, 4))
        kinds += ["group", "compute"][:self.random.choice([0, 0, 0, 1, 2])]
        first = [self.new_cells() for _ in range(5)]
        first += [] if self.has_key else [dict(first[1])]
        files = {month: [(self.fresh(), dict(cells)) for cells in first] for month in MONTHS}
        files["rates"] = [(dept, {"dept": dept, "rate": self.fresh()}) for dept in DEPARTMENTS[:2]]
        self.model = Model([self.new_step(kind) for kind in kinds], files)
        with open("job.yaml", "w") as job:
            job.write("mode: data\nallow: unused-input\nparams: {month: jan}\n"
                      f"input: {{file: $month.csv{', key: id' * self.has_key}}}\n"
                      "inputs: {rates: rates.csv}\nstages:\n" +
                      "".join(f"  - {step.yaml()}  # as typed\n" for step in self.model.steps))
        self.save_files()

    def fresh(self):
        self.last += 1
        return str(self.last)

    def new_cells(self):
        return {"id": self.fresh(), "dept": self.random.choice(DEPARTMENTS),
                "qty": str(self.random.randint(1, 9)), "price": self.fresh()}

    def new_step(self, kind):
        return Step(kind, f"total{self.fresh()}" if kind == "compute" else None)

    def save_files(self):
        for name, rows in self.model.files.items():
            names = ["dept", "rate"] if name == "rates" else COLUMNS
            write(f"{name}.csv", [names] + [[cells[own] for own in names] for _, cells in rows])

    def path_of(self, folder, step):
        if step is self.model.input:
            return f"{folder}/00-input.csv"
        return glob.glob(f"{folder}/{self.model.steps.index(step) + 1:02}-*.csv")[0]

    def run(self, may_stop=False):
        """Gives the run's folder, or None if it stopped."""
        done = subprocess.run(["decant", "run", "job.yaml", "-q", "--set", f"month={self.month}",
                               "-o", "-"], capture_output=True, text=True)
        tables = self.model.tables(self.month)
        if done.returncode:
            assert done.returncode == 1 and "doubt[correction]" in done.stderr, done.stderr
            assert not done.stdout, "it stopped, but delivered"
            assert may_stop or self.model.faults, f"it stopped for no reason: {done.stderr}"
            self.counts["stopped"] += 1
            return None
        assert not self.model.faults, f"it did not stop for {self.model.faults}"
        folder = os.path.realpath("out/job/latest")
        for step in [self.model.input] + self.model.steps:
            header, *lines = read(self.path_of(folder, step))
            found = [dict(zip(header[1:], line[1:])) for line in lines]
            expected = [row.cells for row in tables[step]]
            assert found == expected, f"{self.path_of(folder, step)}:\n{found}\nnot\n{expected}"
        self.counts["right"] += 1
        return folder

    def fix(self, *files):
        for file in files:
            file.save()
        done = subprocess.run(["decant", "fix", "job.yaml"], capture_output=True, text=True)
        if "is no longer there" in done.stderr:
            raise Ended
        assert done.returncode == 0, done.stderr
        self.counts["recorded"] += 1
        self.model.tables(self.month)
        if "runs will be in doubt" in done.stderr:
            has_stopped = not self.run(may_stop=True)
            assert has_stopped or len(files) > 1, "fix warned of a doubt that did not come"
            raise Ended

    def edit_and_record(self):
        folder = self.run()
        if not folder:
            raise Ended
        file = EditedFile(self, folder)
        way = self.random.choice(["once", "once", "again", "undo", "two runs"])
        if way == "two runs":
            subprocess.run(["decant", "run", "job.yaml", "--force", "--set", f"month={self.month}"],
                           capture_output=True, check=True)
            second = EditedFile(self, os.path.realpath("out/job/latest"))
            file.edit()
            self.model.tables(self.month)
            for line in second.lines[:1]:
                if self.model.tables(self.month)[second.step] and not self.model.removed:
                    second.set_cell(line, "price", self.fresh())
            self.fix(file, second)
            return
        for _ in range(self.random.randint(1, 3)):
            file.edit()
        self.fix(file)
        if way != "once" and self.random.random() < 0.5 and not self.run():
            raise Ended
        if way == "again":
            file.edit()
        while way == "undo" and file.undoings:
            file.undoings.pop()()
        self.fix(file)

    def change_input(self):
        rows = self.model.files[self.month]
        at = self.random.randrange(len(rows))
        kind = self.random.choice(["shuffle", "insert", "delete", "repeat", "cell"])
        if kind == "shuffle":
            twins = collections.defaultdict(list)
            for number, cells in rows:
                twins[str(cells)].append(number)
            self.random.shuffle(rows)
            rows[:] = [(twins[str(cells)].pop(0), cells) for _, cells in rows]
        elif kind == "delete" and len(rows) > 1:
            del rows[at]
        elif kind == "cell":
            rows[at][1][self.random.choice(["qty", "price"])] = self.fresh()
        else:
            cells = dict(rows[at][1]) if kind == "repeat" else self.new_cells()
            rows.insert(self.random.randint(0, len(rows)), (self.fresh(), cells))

    def add_step(self):
        step = self.new_step(self.random.choice(["compute", "compute", "sort"]))
        at = self.random.randrange(len(self.model.steps))
        with open("job.yaml") as job:
            lines = job.readlines()
        starts = [i for i, line in enumerate(lines) if line.startswith("  - ")]
        lines.insert(starts[at], f"  - {step.yaml()}  # as typed\n")
        with open("job.yaml", "w") as job:
            job.writelines(lines)
        self.model.steps.insert(at, step)
        assert sum("# as typed" in line for line in lines) == len(self.model.steps)
        # A row that was added at a later step has a blank in the new column.
        for later in self.model.steps[at + 1:] if step.result else []:
            for month in MONTHS if later.kind != "group" else []:
                for entry in self.model.added[month, later]:
                    entry[0].cells[step.result] = ""
            if later.kind == "group":
                break

    def play(self):
        for _ in range(3):
            for _ in range(self.random.randint(1, 2)):
                self.edit_and_record()
            if not self.run():
                return
            change = self.random.choice(["input", "input", "month", "job"])
            files = copy.deepcopy(self.model.files)
            if change == "month":
                self.month = MONTHS[1 - MONTHS.index(self.month)]
            (self.change_input if change == "input" else self.add_step if change == "job" else
             self.save_files)()
            self.save_files()
            if not self.run(may_stop=True):
                self.model.files = files
                self.save_files()
                if change != "input":
                    return


def main():
    seed, scenarios = int(sys.argv[1]), int(sys.argv[2])
    counts = collections.Counter()
    for number in range(seed * 10000, seed * 10000 + scenarios):
        os.makedirs("scenario")
        os.chdir("scenario")
        try:
            Scenario(number, counts).play()
        except Ended:
            counts["ended early"] += 1
        except AssertionError as fault:
            sys.exit(f"scenario {number}: {fault}")
        os.chdir("..")
        shutil.rmtree("scenario")
    assert counts["right"] > 2 * counts["stopped"] > 0, counts
    print(f"{scenarios} scenarios agree: {dict(counts)}")


main()
