"""Hides a phrase in a table of five columns, by a random recipe among random decoys.

Nothing here comes from decant: the codes are spelt out again, so that the truth is independent.
"""

import collections
import os
import pathlib
import string

ALPHABET = string.ascii_uppercase
COLUMNS = 5
SCOWL = pathlib.Path(os.environ.get("SCOWL", "/usr/share/dict/scowl"))
MORSE = (".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- "
         "...- .-- -..- -.-- --..").split()
BRAILLE = "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵"


def read_words():
    names = ["words.10", "words.20", "words.35", "upper.50", "proper-names.50"]
    text = " ".join((SCOWL / f"english-{name}").read_text("utf-8") for name in names)
    return sorted({w.upper() for w in text.split() if w.isascii() and w.isalpha() and len(w) > 3})


WORDS = read_words()
WITH_LETTER_AT = collections.defaultdict(list)
for _word in WORDS:
    for _at, _letter in enumerate(_word):
        WITH_LETTER_AT[_letter, _at + 1].append(_word)
        WITH_LETTER_AT[_letter, _at - len(_word)].append(_word)


def answer(rng):
    return " ".join(rng.choices(WORDS, k=rng.choice([1, 1, 2])))


def answer_with(rng, letter, at):
    """An answer whose letter `at`, from 1 or from -1, is `letter`."""
    before = []
    while True:
        words = WITH_LETTER_AT[letter, at]
        if words and (abs(at) < 9 or rng.random() < 0.3):
            break
        word = rng.choice(WORDS)
        if len(word) < abs(at):
            before.append(word)
            at -= len(word) if at > 0 else -len(word)
        elif abs(at) <= 4:
            return None
    parts = before + [rng.choice(words)]
    return " ".join(parts if at > 0 else reversed(parts))


def retry(make):
    for _ in range(20000):
        cells = make()
        if cells and None not in cells:
            return cells
    return None


# ---- Ways to hide a letter. Each gives the cells of one row, the answer first, or None. ----


def indexed(rng, letter, sign):
    at = rng.randint(1, 9)
    return [answer_with(rng, letter, sign * at), at]


def by_word(rng, letter):
    words = rng.choices(WORDS, k=rng.randint(2, 4))
    at = rng.randrange(len(words))
    words[at] = rng.choice(WITH_LETTER_AT[letter, 1])
    return [" ".join(words), at + 1]


ANAGRAMS = {"".join(sorted(word)): word for word in WORDS}
WORD_SET = set(WORDS)


def extra(rng, letter):
    word = rng.choice(WORDS)
    return [ANAGRAMS.get("".join(sorted(word + letter))), word]


def changed(rng, letter):
    word = rng.choice(WORDS)
    at = rng.randrange(len(word))
    new = word[:at] + letter + word[at + 1:]
    return new != word and new in WORD_SET and [new, word]


def shared(rng, letter):
    words = WITH_LETTER_AT[letter, rng.randint(1, 5)] or WORDS
    a, b = rng.choice(words), rng.choice(words)
    return [x for x, y in zip(a, b) if x == y] == [letter] and [a, b]


def place(letter):
    return ALPHABET.index(letter)


# Each takes the generator, the letter, its position from 1 and the table's own n.
LETTERS = {
    "first": lambda rng, c, i, n: [answer_with(rng, c, 1)],
    "last": lambda rng, c, i, n: [answer_with(rng, c, -1)],
    "nth": lambda rng, c, i, n: [answer_with(rng, c, n)],
    "diagonal": lambda rng, c, i, n: [answer_with(rng, c, i)],
    "index": lambda rng, c, i, n: indexed(rng, c, 1),
    "index from end": lambda rng, c, i, n: indexed(rng, c, -1),
    "word": lambda rng, c, i, n: by_word(rng, c),
    "extra": lambda rng, c, i, n: extra(rng, c),
    "changed": lambda rng, c, i, n: changed(rng, c),
    "shared": lambda rng, c, i, n: shared(rng, c),
    "a1z26": lambda rng, c, i, n: [place(c) + 1],
    "ascii": lambda rng, c, i, n: [ord(c)],
    "binary": lambda rng, c, i, n: [f"{place(c) + 1:05b}"],
    "morse": lambda rng, c, i, n: [MORSE[place(c)]],
    "braille": lambda rng, c, i, n: [BRAILLE[place(c)]],
}


# ---- Orders. Each gives the key columns for the rows in the message's order. ----


def numbers(rng, count):
    low, high = rng.choice([(1, count), (1, 99), (1900, 2025)])
    return sorted(rng.sample(range(low, high + 1), count))


def by_length(rng, count):
    by_size = {}
    while len(by_size) < count:
        text = " ".join(rng.choices(WORDS, k=rng.randint(1, 3)))
        by_size[len(text)] = text
    return [by_size[size] for size in sorted(by_size)]


def two_keys(rng, count):
    pairs = sorted(rng.sample([(a, b) for a in range(1, 5) for b in range(1, 10)], count))
    return [list(column) for column in zip(*pairs)]


ORDERS = {
    "given": lambda rng, count: [],
    "reversed": lambda rng, count: [],
    "number up": lambda rng, count: [numbers(rng, count)],
    "number down": lambda rng, count: [numbers(rng, count)[::-1]],
    "text up": lambda rng, count: [sorted(rng.sample(WORDS, count))],
    "text down": lambda rng, count: [sorted(rng.sample(WORDS, count))[::-1]],
    "length": lambda rng, count: [by_length(rng, count)],
    "two columns": two_keys,
}

DECOYS = [
    lambda rng, count: [answer(rng) for _ in range(count)],
    lambda rng, count: [rng.choice(WORDS) for _ in range(count)],
    lambda rng, count: [rng.randint(1, 9) for _ in range(count)],
    lambda rng, count: [rng.randint(1, 26) for _ in range(count)],
    lambda rng, count: rng.sample(numbers(rng, count), count),
]


def encipher(rng, letters):
    name = rng.choices(["plain", "caesar", "atbash"], [8, 1, 1])[0]
    shift = rng.randint(1, 25)
    shifted = ALPHABET[shift:] + ALPHABET[:shift]
    key = {"plain": ALPHABET, "caesar": shifted, "atbash": ALPHABET[::-1]}
    return name, letters.translate(str.maketrans(ALPHABET, key[name]))


def finish(rng, columns, rows):
    """Adds decoys, and gives CSV with the columns shuffled and the rows as `rows` lists them."""
    while len(columns) < COLUMNS:
        columns.append(rng.choice(DECOYS)(rng, len(rows)))
    rng.shuffle(columns)
    lines = ["a,b,c,d,e"] + [",".join(str(column[row]) for column in columns) for row in rows]
    return "\n".join(lines) + "\n"


def noise(rng):
    return finish(rng, [], range(rng.randint(9, 16)))


def hide(rng, phrase, has_blanks):
    """The table, the text that its recipe gives, and the names of the recipe's parts."""
    truth = list(phrase.replace(" ", ""))
    count = len(truth)
    cipher, hidden = encipher(rng, "".join(truth))
    cells = [None]
    while None in cells:  # some letters cannot be hidden in some ways
        method, n = rng.choice(list(LETTERS)), rng.randint(2, 5)
        cells = [retry(lambda: LETTERS[method](rng, c, i + 1, n)) for i, c in enumerate(hidden)]
    columns = [list(column) for column in zip(*cells)]
    blanks = rng.sample(range(count), round(count / 5))
    for row in blanks if has_blanks else []:
        columns[0][row], truth[row] = "", "?"

    order = rng.choice(list(ORDERS))
    rows = {"given": range(count), "reversed": range(count)[::-1]}.get(order)
    rows = rows or rng.sample(range(count), count)
    table = finish(rng, columns + ORDERS[order](rng, count), rows)
    return table, "".join(truth), (method, order, cipher)
