-- group.yaml for DuckDB. Reads clocks.csv and writes the same three tables in the current folder.
CREATE TEMP TABLE raw AS
  FROM read_csv('clocks.csv', header = true, all_varchar = true, quote = '"', escape = '"');
CREATE VIEW t0 AS SELECT rowid + 1 AS _row, * FROM raw;
COPY t0 TO '00-input.csv';
COPY (SELECT row_number() OVER (ORDER BY min(_row)) AS _row, hour, ampm,
             count(*) AS n, sum(clock::BIGINT) AS total, max(clock::BIGINT) AS latest
      FROM t0 GROUP BY hour, ampm ORDER BY 1) TO '01-group.csv';
CREATE TEMP TABLE words AS
  SELECT word, count(*) AS n, sum(clock::BIGINT) AS total, min(hour::INT) AS earliest
  FROM t0 GROUP BY word ORDER BY min(_row);
COPY (SELECT rowid + 1 AS _row, * FROM words) TO '02-group-2.csv';
