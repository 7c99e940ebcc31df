# Nearly a key for each row.
input: clocks.csv
stages:
  - previous: {column: angle, into: before, by: word}
