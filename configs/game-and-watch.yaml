# Mr. Game & Watch, by Muhammad Adib Surani (Melbourne University Puzzle Hunt 2011).
# Each clock's exact time is five letters. Read one, sort by it, and read the next.
input: ../samples/game-and-watch/clocks.csv
stages:
  - clock: {hour: hour, meridiem: ampm, angle: angle}
  - sexagesimal: {column: minutes, into: [minutes, seconds, thirds, fourths]}
  - a1z26: {column: [hours, minutes, seconds, thirds, fourths], into: [H, M, S, T, F]}
  - read: {column: H, expect: ALPHABETISE CLOCKS AND THEN}
  - sort: {by: H}
    id: by-hours
  - read: {column: M, expect: REPEAT THIS THREE MORE TIMES}
  - sort: {by: M}
    id: by-minutes
  - read: {column: S, expect: START WITH SEA OTTER POKEMON}
  - sort: {by: S}
    id: by-seconds
  - read: {column: T, expect: TALK TO THE GIRL AT DREAMYARD}
  - sort: {by: T}
    id: by-thirds
  - read: {column: F, expect: EVOLVE WITH A SUITABLE STONE}
