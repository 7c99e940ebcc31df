CREATE TEMP TABLE clocks AS SELECT * FROM read_csv('quoted.csv', header = true, all_varchar = true, quote = '"', escape = '"');
COPY (SELECT rowid + 1 AS _row, * FROM clocks) TO '00-input.csv';
