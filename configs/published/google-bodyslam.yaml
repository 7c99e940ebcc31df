# Google Bodyslam, by Daniel Cohen and Matt Garber (MIT Mystery Hunt 2012).
input: ../../samples/published/google-bodyslam/input.csv
stages:
  - initials: {column: real_name, into: initials}
  - caesar: {column: initials, onto: grid_letters, into: shift}
  - a1z26: {column: shift, into: letter}
  - read: {column: letter, expect: DIVORCED LINDA MARIE CLARIDGE}
