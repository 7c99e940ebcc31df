-- join.yaml for DuckDB. Reads clocks.csv and writes the same three tables in the current folder.
-- Each clock has one partner, so the joined row's number is the one that it had.
CREATE TEMP TABLE raw AS
  FROM read_csv('clocks.csv', header = true, all_varchar = true, quote = '"', escape = '"');
CREATE VIEW t0 AS SELECT rowid + 1 AS _row, * FROM raw;
COPY t0 TO '00-input.csv';
CREATE VIEW t1 AS SELECT _row, clock, word FROM t0;
COPY t1 TO '01-select.csv';
COPY (SELECT t0.*, t1.word AS copy FROM t0 JOIN t1 USING (clock) ORDER BY t0._row) TO '02-join.csv';
