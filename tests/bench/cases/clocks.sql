-- In whole numbers throughout, and with views in place of tables wherever that is faster.
-- DuckDB has no exact fractions, so the minutes of the second table are rounded: it is written
-- under another name and not compared.
CREATE TEMP TABLE clocks AS SELECT * FROM read_csv('clocks.csv', header = true, all_varchar = true, quote = '"', escape = '"');
CREATE VIEW numbered AS SELECT rowid + 1 AS _row, * FROM clocks;
CREATE VIEW timed AS
    SELECT *, hour::INTEGER % 12 + if(ampm = 'PM', 12, 0) AS hours,
           ((angle::DECIMAL(18, 5) * 100000)::BIGINT + 3000000 * (hour::INTEGER % 12 + 12)) % 36000000 AS gained
    FROM numbered;
CREATE VIEW digits AS
    SELECT * EXCLUDE (gained, total), total // 216000 AS minutes, total // 3600 % 60 AS seconds,
           total // 60 % 60 AS thirds, total % 60 AS fourths
    FROM (SELECT *, gained * 216 // 550 AS total FROM timed);
CREATE VIEW letters AS
    SELECT *, chr(hours::INTEGER + 64) AS H, chr(minutes::INTEGER + 64) AS M, chr(seconds::INTEGER + 64) AS S,
           chr(thirds::INTEGER + 64) AS T, chr(fourths::INTEGER + 64) AS F
    FROM digits;
CREATE TEMP TABLE kept AS
    SELECT * FROM letters WHERE regexp_matches(word, '^[a-m].*(ing|ed)$') ORDER BY T, S, M, H, _row;

COPY numbered TO '00-input.csv';
COPY (SELECT * EXCLUDE (gained), round(gained / 550000, 9) AS minutes FROM timed) TO 'rounded-clock.csv';
COPY digits TO '02-sexagesimal.csv';
COPY letters TO '03-a1z26.csv';
COPY (SELECT * FROM letters ORDER BY T, S, M, H, _row) TO '04-sort.csv';
COPY kept TO '05-filter.csv';
COPY (SELECT *, ['H', 'He', 'Li', 'Be', 'B', 'C', 'N', 'O', 'F', 'Ne', 'Na', 'Mg', 'Al', 'Si', 'P', 'S', 'Cl', 'Ar',
                 'K', 'Ca', 'Sc', 'Ti', 'V', 'Cr', 'Mn', 'Fe'][fourths] AS symbol FROM kept) TO '06-element.csv';
