# R.E.S.P.E.C.T., by Emily Morgan and Jit Hin Tan (MIT Mystery Hunt 2012).
input: ../../samples/published/respect/input.csv
inputs:
  words: ../../samples/published/respect/words.csv
stages:
  - subtract: {column: word, with: given, into: doubled}
  - group: {by: group, concatenate: {letters: doubled}}
  - lookup: &word-with-these-letters
      with: words
      on: "alphagram(letters, distinct: true)"
      equals: "alphagram(word, distinct: true)"
      get: word
  - compute:
      tripled: "alphagram(subtract(word, letters), distinct: true)"
  - read: {column: tripled, expect: ESDMT}
  - group: {concatenate: {letters: tripled}}
  - lookup: *word-with-these-letters
  - read: {column: word, expect: ESTEEMED}
