# Beetle of the World, by Alison Chang and Akira Baruah (Huntinality 2021).
input: ../../samples/published/beetle-of-the-world/input.csv
inputs:
  grid: ../../samples/published/beetle-of-the-world/grid.csv
stages:
  - cells: {into: [row, column, word]}
    from: grid
  - split: {column: words, into: word}
    from: input
  # The words that no key uses.
  - join: {with: split, on: word, type: anti}
    from: cells
  - read: {column: "index(word, 1)", expect: BRAILLE}
  - read: {column: "index(word, -1)", expect: LETTERS}
  # Each key's words are the dots of a Braille cell, counted from their top left corner.
  - lookup: {with: cells, on: word}
    from: split
  - group: {by: key, min: {top: row, left: column}, keep_rows: true}
  - group: {by: [key, top, left], list: {dots: 1 + (row - top) + 3 * (column - left)}}
  - sort: {by: [top, left]}
  - read: {column: braille(dots), expect: SECOND DAY}
