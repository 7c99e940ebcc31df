# The Laboratory (MIT Mystery Hunt 2024; the source names no author).
input: ../../samples/published/the-laboratory/input.csv
inputs:
  tower: ../../samples/published/the-laboratory/tower.csv
stages:
  - lookup: {with: input, on: name, equals: scientist, ignore: all, found: clued}
    from: tower
  - runs: {by: clued}
  # A gap of one name only parts two signs, and a longer one ends a letter.
  - filter: {where: clued or count > 1}
  - compute:
      sign: if(not clued, ' ', count == 1, '.', '-')
  - group: {concatenate: {code: sign}}
  - read: {column: morse(code), expect: SAM M INVENTED}
