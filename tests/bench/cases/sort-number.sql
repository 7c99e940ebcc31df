-- Only the sorted table is written, although decant also saves its input.
CREATE TEMP TABLE clocks AS SELECT * FROM read_csv('clocks.csv', header = true, all_varchar = true, quote = '"', escape = '"');
COPY (SELECT rowid + 1 AS _row, * FROM clocks ORDER BY angle::DECIMAL(9, 5), _row) TO '01-sort.csv';
