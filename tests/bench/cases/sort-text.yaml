input: clocks.csv
stages:
  - sort: {by: word}
