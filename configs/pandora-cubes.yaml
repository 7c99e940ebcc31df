# Pandora (University of Twente): numbered cubes, seen from three sides, are three matrices.
input: ../samples/pandora/cubes.csv
stages:
  - view: {side: top, value: number}
    id: top
  - draw:
      expect: |
        3 2 4
        7 6 9
        1 5 2
  - view: {side: left, value: number}
    id: left
    from: input
  - draw:
      expect: |
        4 7 5
        2 6 1
        3 7 4
  - view: {side: right, value: number}
    id: right
    from: input
  - draw:
      expect: |
        5 7 4
        1 9 2
        2 5 6
