# I'll Teach You, by Kai Huang, with a story by Francis Heaney (MIT Mystery Hunt 2012).
input: ../../samples/published/ill-teach-you/input.csv
inputs:
  extra_letters: ../../samples/published/ill-teach-you/extra_letters.csv
stages:
  # The digits are 0 to 9, A to Z, and then the letters that Dr. Seuss put after Z.
  - split: {column: our_score, match: '\[.*?\]|\w', into: digit}
  - lookup:
      with: extra_letters
      on: digit
      equals: name
      ignore: punctuation
      get: position
      found: is_extra
  - group:
      by: game
      first: [our_score, failed_points]
      list: {digits: "if(is_extra, 35 + position, base(digit, from: 36))"}
  - base: {column: digits, from: 56, into: points}
  - compute:
      revised: if(starts_with(our_score, '-'), -points, points) + failed_points
      last_digit: abs(revised) % 56
  - base: {column: last_digit, to: 36, into: letter}
  - read: {column: letter, expect: OKAPI}
