# Telescope, by Jon Schneider, with Brian Chen, Colin Lu, Rahul Sridhar and Anderson Wang
# (Galactic Puzzle Hunt 2020).
input: ../../samples/published/telescope/input.csv
inputs:
  chart: ../../samples/published/telescope/eye_chart.csv
  digits:
    text: |
      digit,name
      0,ZERO
      1,ONE
      2,TWO
      3,THREE
      4,FOUR
      5,FIVE
      6,SIX
      7,SEVEN
      8,EIGHT
      9,NINE
stages:
  # The answers with an I in them are Braille dots.
  - grid: &dots {value: "if(contains(answer, 'I'), 1, 0)", row: 6 - blue, column: red + 1}
  - blocks: &braille-cells {width: 2, height: 3, read: down}
  - read: {column: braille(value), expect: I CHART}
  # What a phrase has beside its answer is a letter, or an anagram of a digit's name.
  - subtract: {column: phrase, with: answer, into: extra}
    from: input
  - lookup:
      with: digits
      on: alphagram(extra)
      equals: alphagram(name)
      get: digit
      into: own_symbol
      default: {column: extra}
    id: symbols
  # Seen from the side, the points are the eye chart, which says what answer goes where.
  - sort: {by: [{column: green, order: desc}, 7 * red + 5 * blue]}
  - join: {with: chart, type: zip, get: symbol}
  - lookup: {with: symbols, on: symbol, equals: own_symbol, get: answer, into: answer}
  - grid: *dots
  - blocks: *braille-cells
  - read: {column: braille(value), expect: WAKE UP}
