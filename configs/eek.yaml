# Eek! (MIT Mystery Hunt 2012): the blocks that a maze's shortest path leaves out draw two words.
input: {file: ../samples/eek/maze.txt, header: false, delimiter: none, quote: none}
inputs:
  blocks: ../samples/eek/blocks.csv
stages:
  - path: {start: 44, end: 3}
  - join: {with: path, on: node, type: anti}
    id: unfilled
    from: blocks
  - view: {side: front}
  - draw:
      expect: |
        ██      ██████  ██  ██  ██████
        ██      ██  ██  ██  ██  ██
        ██      ██  ██  ██  ██  ████
        ██      ██  ██  ██  ██  ██
        ██████  ██████    ██    ██████
  - view: {side: right}
    from: unfilled
  - draw:
      expect: |
        ██████  ██████  ██████
        ██        ██    ██
        ████      ██    ██
        ██        ██    ██
        ██████    ██    ██████
