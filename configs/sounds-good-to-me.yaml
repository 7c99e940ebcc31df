# After Sounds Good to Me (MIT Mystery Hunt 2012), with made-up data.
# The answers' first letters, once they are Latin, are a clue. The enumeration picks its answer.
input: ../samples/sounds-good-to-me/answers.csv
inputs:
  candidates: ../samples/sounds-good-to-me/candidates.csv
stages:
  - romanize: {column: answer, into: latin}
  - index: {column: latin, at: 1, into: letter}
  - read: {column: upper(letter), expect: DANKE SCHOEN IN JAPANESE}
  - filter: {where: enumeration(phrase) == '7 9'}
    from: candidates
  - read: {column: phrase, expect: ARIGATO GOZAIMASU}
