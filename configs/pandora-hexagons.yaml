# Pandora (a campus hunt at the University of Twente), with made-up data.
# The Mayan numerals on a hexagon's two sides add up to a letter. The last two stay numbers.
input: ../samples/pandora/hexagons.csv
stages:
  - mayan: {column: [L, R]}
  - compute: {sum: L + R}
  - a1z26: {column: sum, where: hexagon <= 8}
  - read: {column: sum, expect: GEBOUW NR 29}
