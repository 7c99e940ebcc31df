"""Hides a phrase by a mechanism of several steps, among decoys. As in tables.py, nothing here
comes from decant. Run alone, it prints one table: composed.py MECHANISM SEED PHRASE."""

import csv
import io
import random
import re
import sys

import tables
from tables import ALPHABET, BRAILLE, WORDS, answer_with, place, retry

DOUBLED = {c: [w for w in WORDS if re.findall(r"(.)\1", w) == [c]] for c in ALPHABET}


def word_and_index(rng, letter):
    return retry(lambda: tables.indexed(rng, letter, 1))


# ---- A row for each letter. Each gives the row's cells, or None. ----


def found_position(rng, letter):
    word, at = word_and_index(rng, letter)
    digits = rng.sample("0123456789", rng.randint(at, 10))
    return [word, "".join(digits), digits[at - 1]]


def changed_position(rng, letter):
    pair = retry(lambda: tables.changed(rng, rng.choice("AEIOLRSTN")))
    at = next(i for i, (a, b) in enumerate(zip(*pair)) if a != b)
    return [answer_with(rng, letter, at + 1), *pair]


def masked(rng, letter):
    word, at = word_and_index(rng, letter)
    clue = rng.choice(WORDS).lower()
    return len(clue) >= at and [word, clue[:at - 1] + "*" + clue[at:]]


def doubled(rng, letter):
    return [rng.choice(DOUBLED[letter])] if DOUBLED[letter] else None


def length_as_index(rng, letter):
    clue = rng.choice(WORDS)
    return [answer_with(rng, letter, len(clue)), clue]


def last_word_by_sum(rng, letter):
    a, b = rng.randint(1, 3), rng.randint(1, 3)
    word = answer_with(rng, letter, a + b)
    return word and " " not in word and [f"{rng.choice(WORDS)} {word}", a, b]


def bits_across(rng, letter):
    return ["X" if bit == "1" else "" for bit in f"{place(letter) + 1:05b}"]


def dots_across(rng, letter):
    return [(ord(BRAILLE[place(letter)]) >> dot) & 1 for dot in range(6)]


def by_rows(hide, *names):
    def make(rng, letters):
        rows = [retry(lambda: hide(rng, letter)) for letter in letters]
        return None if None in rows else (list(names), rows)
    return make


# ---- Whole tables. Each gives the names and the rows, or None. ----


def two_a_row(rng, letters):
    pairs = [word_and_index(rng, letter) for letter in letters] + [["", ""]]
    return ["Word 1", "Index 1", "Word 2", "Index 2"], [
        pairs[i] + pairs[i + 1] for i in range(0, len(letters), 2)]


def shares_of(rng, total, count):
    cuts = sorted(rng.randint(0, total) for _ in range(count - 1))
    return [b - a for a, b in zip([0] + cuts, cuts + [total])]


def group_total(rng, letters):
    teams = rng.sample(WORDS, len(letters))
    return ["Team", "Points"], [[team, points] for team, letter in zip(teams, letters)
                                for points in shares_of(rng, place(letter) + 1, rng.randint(2, 3))]


def group_bits(rng, letters):
    teams = rng.sample(WORDS, len(letters))
    return ["Team", "Won"], [[team, bit] for team, letter in zip(teams, letters)
                             for bit in f"{place(letter) + 1:05b}"]


def column_totals(rng, letters):
    columns = [shares_of(rng, place(letter) + 1, 6) for letter in letters]
    return rng.sample(WORDS, len(letters)), [list(row) for row in zip(*columns)]


def spiral_of(height, width):
    cells, path = [[(r, c) for c in range(width)] for r in range(height)], []
    while cells:
        path += cells[0]
        cells = [list(line) for line in zip(*cells[1:])][::-1]
    return path


def grid(path_of):
    def make(rng, letters):
        sides = [n for n in range(3, len(letters) // 3 + 1) if len(letters) % n == 0]
        if not sides:
            return None
        height = rng.choice(sides)
        width = len(letters) // height
        cells = dict(zip(path_of(height, width), letters))
        rows = [[cells[r, c] for c in range(width)] for r in range(height)]
        if rng.random() < 0.5:
            return ["Line"], [["".join(row)] for row in rows]
        return [f"c{c + 1}" for c in range(width)], rows
    return make


def flagged(rng, letters):
    rows = [word_and_index(rng, letter) + ["yes"] for letter in letters]
    for _ in letters[::2]:
        rows.insert(rng.randint(0, len(rows)), word_and_index(rng, rng.choice("EANRT")) + ["no"])
    return ["Answer", "Index", "True"], rows


def no_letter(rng, letters):
    rows = [word_and_index(rng, letter) for letter in letters]
    for _ in range(3):
        rows.insert(rng.randint(0, len(rows)), [rng.choice(WORDS), rng.choice(["", "-"])])
    return ["Answer", "Index"], rows


def linked(is_cycle, cuts):
    def make(rng, letters):
        keys = rng.sample(WORDS, len(letters))
        links = keys[1:] + [keys[0] if is_cycle else ""]
        for at in rng.sample(range(len(letters) - 1), cuts):
            links[at] = ""
        rows = [[key, link, answer_with(rng, letter, 1)]
                for key, link, letter in zip(keys, links, letters)]
        return ["From", "To", "Answer"], rng.sample(rows, len(rows))
    return make


def keyless(rng, letters):
    keys = sorted(rng.sample(WORDS, len(letters)))
    for at in rng.sample(range(len(letters)), 2):
        keys[at] = ""
    rows = [[key] + word_and_index(rng, letter) for key, letter in zip(keys, letters)]
    return ["Title", "Answer", "Index"], rng.sample(rows, len(rows))


MECHANISMS = {
    "found-position": by_rows(found_position, "Answer", "Serial", "Digit"),
    "changed-position": by_rows(changed_position, "Answer", "New", "Old"),
    "masked": by_rows(masked, "Answer", "Clue"),
    "doubled": by_rows(doubled, "Answer"),
    "length-as-index": by_rows(length_as_index, "Answer", "Clue"),
    "last-word-by-sum": by_rows(last_word_by_sum, "Name", "Goals", "Assists"),
    "bits-across": by_rows(bits_across, "Mon", "Tue", "Wed", "Thu", "Fri"),
    "dots-across": by_rows(dots_across, *(f"Dot {n}" for n in range(1, 7))),
    "two-a-row": two_a_row,
    "group-total": group_total,
    "group-bits": group_bits,
    "column-totals": column_totals,
    "grid-down": grid(lambda h, w: [(r, c) for c in range(w) for r in range(h)]),
    "grid-snake": grid(lambda h, w: [(r, w - 1 - c if r % 2 else c)
                                     for r in range(h) for c in range(w)]),
    "grid-spiral": grid(spiral_of),
    "flagged": flagged,
    "no-letter": no_letter,
    "chain": linked(False, 0),
    "broken-chain": linked(False, 2),
    "cycle": linked(True, 0),
    "keyless": keyless,
}


def hide(rng, mechanism, phrase):
    """The table, with two columns of decoys; or None, if the phrase does not suit."""
    made = MECHANISMS[mechanism](rng, phrase.replace(" ", ""))
    if not made:
        return None
    names, rows = made
    decoys = [[tables.answer(rng) for _ in rows], rng.choice(tables.DECOYS)(rng, len(rows))
              if len(rows) <= 20 else [rng.choice(WORDS) for _ in rows]]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [["Note", "Tag"] + names] + [[*decoy, *row] for decoy, row in zip(zip(*decoys), rows)])
    return text.getvalue()


if __name__ == "__main__":
    print(hide(random.Random(sys.argv[2]), sys.argv[1], sys.argv[3]), end="")
