# Warrant 1.2 (MIT Mystery Hunt 1999; the source names no author).
input: ../../samples/published/warrant-1-2/input.csv
stages:
  - group: {by: group, common: {letter: name}}
  - read: {column: upper(letter), expect: ANIME}
