"""Hides made-up lists of words in grids, and prints how many word-search finds with no list.

It prints the table in docs/figures.md, and fails if a word is not where it is said to be, or if
the search does much worse than that table says."""
import csv
import io
import random
import string
import subprocess

THEMES = {
    "animals":
        "tiger otter badger giraffe zebra walrus lemur panda camel bison moose ferret weasel "
        "jaguar lion wolf goat beaver koala hyena gopher llama",
    "fruit":
        "apple banana cherry mango papaya guava lemon lime pear plum apricot melon grape quince "
        "lychee peach orange kiwi coconut raisin",
    "music":
        "violin cello oboe flute trumpet tuba harp piano banjo bassoon sonata tempo chord "
        "melody rhythm octave opera treble minuet fugue",
    "space":
        "planet comet orbit nebula galaxy meteor saturn venus mars quasar pulsar eclipse rocket "
        "crater lunar solar gravity cosmos star moon",
    "kitchen":
        "spatula whisk ladle kettle oven toaster skillet grater sieve fork spoon knife blender "
        "apron saucer teapot colander tongs bowl plate",
    "places":
        "france brazil kenya norway peru chile japan canada egypt nepal london paris madrid "
        "oslo cairo sydney lisbon dublin athens berlin",
    "winter":
        "snow frost mitten scarf sleigh icicle blizzard cocoa skate winter cold boots shovel "
        "chimney candle holiday family blanket fire storm",
    "school":
        "teacher pencil lesson history science recess ruler eraser homework library student "
        "paper book desk class letter number answer question school",
}
FILLERS = [string.ascii_lowercase,
           "e" * 12 + "t" * 9 + "a" * 8 + "o" * 8 + "i" * 7 + "n" * 7 + "s" * 6 + "h" * 6 + "r" * 6
           + "ddddllllcccuuummwwffggyyppbvkjxqz"]
STEPS = {"N": (-1, 0), "NE": (-1, 1), "E": (0, 1), "SE": (1, 1),
         "S": (1, 0), "SW": (1, -1), "W": (0, -1), "NW": (-1, -1)}


def cells_of(row, column, step, word):
    return [(row + i * step[0], column + i * step[1]) for i in range(len(word))]


def make_grid(side, words, filler, rng):
    """Gives the lines, and the cells of each word that found room."""
    letters = {}
    hidden = []
    for word in words:
        for _ in range(300):
            cells = cells_of(rng.randrange(side), rng.randrange(side),
                             rng.choice(list(STEPS.values())), word)
            if all(0 <= min(cell) and max(cell) < side and letters.get(cell, letter) == letter
                   for cell, letter in zip(cells, word)):
                letters.update(zip(cells, word))
                hidden.append(set(cells))
                break
    return ["".join(letters.get((row, column)) or rng.choice(filler) for column in range(side))
            for row in range(side)], hidden


def search(lines, option):
    """Gives the cells of each word that is found."""
    table = subprocess.run(["decant", "pipe", f"word-search: {{get: words, {option}}}"], text=True,
                           input="\n".join(["line", *lines, ""]), capture_output=True, check=True)
    rows = list(csv.DictReader(io.StringIO(table.stdout)))
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    found = []
    for row in rows:
        cells = cells_of(int(row["row"]) - 1, int(row["column"]) - 1, STEPS[row["direction"]],
                         row["word"])
        assert "".join(lines[down][across] for down, across in cells) == row["word"].lower()
        found.append(set(cells))
    assert not any(inner < outer for inner in found for outer in found)
    return found


def measure(grids, option):
    """Gives the share of the hidden words that are found, and the other words in a grid."""
    hits = others = 0
    for lines, hidden in grids:
        found = search(lines, option)
        hits += sum(any(word <= cells for cells in found) for word in hidden)
        others += sum(not any(word <= cells for word in hidden) for cells in found)
    return hits / sum(len(hidden) for _, hidden in grids), others / len(grids)


def main():
    for side, count in (10, 11), (15, 20), (22, 22):
        grids = []
        for theme, text in THEMES.items():
            for number, filler in enumerate(FILLERS):
                rng = random.Random(f"{side}{theme}{number}")
                words = text.split()
                rng.shuffle(words)
                grids.append(make_grid(side, words[:count], filler, rng))
        each = sum(len(hidden) for _, hidden in grids) / len(grids)
        share, others = measure(grids, "")
        share_of_all, all_others = measure(grids, "all: true")
        print(f"| {side} by {side} | {each:.0f} | {share:.0%} | {others:.0f} "
              f"| {share_of_all:.0%}, {all_others:.0f} |")
        assert share > 0.88 and others < each and share_of_all > 0.98


main()
