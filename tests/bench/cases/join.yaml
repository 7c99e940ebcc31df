# Joins the clocks to a second table of as many rows, on equal keys.
name: join
input: clocks.csv
stages:
  - select: [clock, word]
  - join: {with: select, on: clock, get: word, into: copy}
    from: input
