# Pandora (a campus hunt at the University of Twente).
# A Mayan numeral, with any figure above it counting twenties, is an atomic number.
input: ../samples/pandora/squares.csv
stages:
  - mayan: {column: [above, square]}
  - compute:
      number: 20 * default(above, 0) + square
  - element: {column: number, into: symbol}
  - read: {column: symbol, by: line, expect: [BIBLiOTeK, ISBN]}
