# A file in which every cell is quoted, read and saved.
input: quoted.csv
stages: []
