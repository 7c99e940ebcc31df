# Puzzle Boxes, Present 3, by chimpaznee (EC Puzzle Hunt 2022).
mode: puzzle
input: ../../samples/published/puzzle-boxes-morse/input.csv
stages:
  - filter: {where: length(answer) > 5}
    id: long
  - filter: {where: length(answer) == 5}
    from: input
    id: short
  - morse: {column: answer, to: code, separator: "", into: code}
  - length: {column: code, unit: character, into: signs}
  - lookup: {with: long, on: signs, equals: length(answer), get: answer, into: long}
  - find: {column: code, text: "-", unit: character, into: dashes}
  - index: {column: long, at: dashes, into: letters}
  - sort: {by: signs}
  - read: {column: letters, expect: PRESS FORWARD}
