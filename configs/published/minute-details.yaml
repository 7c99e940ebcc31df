# Minute Details, by chaotic_iak (Silph Puzzle Hunt 2021).
input: ../../samples/published/minute-details/input.csv
stages:
  # A row for each end of each word.
  - unpivot:
      stacks:
        letter: ["index(word, 1)", "index(word, -1)"]
        row: [start_row, end_row]
        column: [start_col, end_col]
        arm:
          - direction(end_row - start_row, end_col - start_col)
          - direction(start_row - end_row, start_col - end_col)
  - group:
      by: [row, column]
      count: words
      first: letter
      list: {arms: arm, periods: period, offsets: offset}
  - filter: {where: words == 2}
  - sort: {by: [row, column]}
  - read: {column: letter, expect: SEMAPHORE OF INTERSECTING WORDS IN EACH PAIR OF PERIODS}
  - semaphore: {column: arms, into: flag}
  - compute:
      minute: min(m for m in 0..59 if all(m % split(periods)[i] == split(offsets)[i] for i in 1..2))
      pair: sorted(periods)
  - sort: {by: [{column: pair, follow: [4 5, 3 5, 3 4]}, minute]}
  - read:
      column: flag
      by: pair
      expect: [ENUMERATION IS FOUR TEN, PLUS MINUS CHOICE, A PHYSICS TERM]
