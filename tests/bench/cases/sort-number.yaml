input: clocks.csv
stages:
  - sort: {by: angle}
