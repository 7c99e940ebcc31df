# After Blinkenlights (MIT Mystery Hunt 2012), with made-up data.
# Each row of eight lights is a character in binary.
input: ../samples/blinkenlights/lights.csv
stages:
  - ascii: {column: lights, base: 2, into: character}
  - read: {column: character, expect: "PATENT 2,417,786"}
