# Entering Competitions, by quatrevingtneuf (EC Puzzle Hunt 2022).
input: ../../samples/published/entering-competitions/input.csv
stages:
  - date: {column: date, get: days, into: day}
  - next: {column: day, into: next_day}
  - read:
      column: a1z26(next_day - day)
      where: not is_unknown(next_day)
      expect: WE ONLY DO THE HUNTS IF ITS A WEEKEND
  # Weekends are ones, in a table laid out by the lengths of each phrase's two words.
  - compute:
      bit: if(date(date, 'weekday') in ['Saturday', 'Sunday'], 1, 0)
  - split: {column: enumeration(phrase), to: columns, into: [first, second]}
  - sort: {by: [second, first]}
  - group: {by: second, concatenate: {bits: bit}}
  - a1z26: {column: bits, base: 2, into: letter}
  - read: {column: letter, expect: MACRON}
