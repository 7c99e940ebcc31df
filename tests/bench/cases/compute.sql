CREATE TEMP TABLE clocks AS SELECT * FROM read_csv('clocks.csv', header = true, all_varchar = true, quote = '"', escape = '"');
CREATE VIEW numbered AS SELECT rowid + 1 AS _row, * FROM clocks;
COPY numbered TO '00-input.csv';
COPY (SELECT *, (clock::BIGINT * 7 + hour::INTEGER) % 26 + 1 AS turn,
             if(ampm = 'PM' AND angle::DECIMAL(9, 5) > 0, 'late', 'early') AS half
      FROM numbered) TO '01-compute.csv';
