# Every core stage once, and seven tables written.
input: clocks.csv
stages:
  - clock: {hour: hour, meridiem: ampm, angle: angle}
  - sexagesimal: {column: minutes, into: [minutes, seconds, thirds, fourths]}
  - a1z26: {column: [hours, minutes, seconds, thirds, fourths], into: [H, M, S, T, F]}
  - sort: {by: [T, S, M, H]}
  - filter: {column: word, match: '^[a-m].*(ing|ed)$'}
  - element: {column: fourths, into: symbol}
