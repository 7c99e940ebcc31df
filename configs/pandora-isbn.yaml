# Pandora (University of Twente): the lamps of a Light Up pick an ISBN out of a sudoku.
input: {file: ../samples/pandora/sudoku.txt, header: false, delimiter: none, quote: none}
inputs:
  lights: {file: ../samples/pandora/lights.txt, header: false, delimiter: none, quote: none}
stages:
  - sudoku: {box: [3x4, 4x3], symbols: "0123456789+-"}
  - light-up: {}
    from: lights
  - overlay: {with: light-up, marks: "*", down: 1, right: 1}
    from: sudoku
  - group: {concatenate: value}
  - isbn: {column: value}
  - read: {column: value, expect: 90-365-2349-4}
