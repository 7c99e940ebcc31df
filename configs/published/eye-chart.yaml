# Eye Chart, by Brian Chen, Azalea Weisblat and Abigail Caron (Galactic Puzzle Hunt 2020).
input: ../../samples/published/eye-chart/input.csv
inputs:
  blanks: ../../samples/published/eye-chart/blanks.csv
  chart: ../../samples/published/eye-chart/chart.csv
stages:
  - lookup: {with: blanks, on: enumeration(eye_of), equals: enumeration}
  - index: {column: eye_of, at: first_circle, into: first}
  - index: {column: eye_of, at: second_circle, into: second}
  - line: {with: chart, start: first, end: second, between: true, skip_blank: true}
  - sort: {by: order}
  - read: {column: line, expect: FORESIGHT IS 2020}
