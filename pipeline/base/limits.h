/* The sizes past which decant refuses its input. docs/limits.md states each one. */
#ifndef DECANT_BASE_LIMITS_H
#define DECANT_BASE_LIMITS_H

enum {
    KIB = 1024,
    MIB = 1024 * KIB,

    LIMIT_RECORD_BYTES = 32 * MIB,
    LIMIT_COLUMNS = 65536,
    LIMIT_TITLE_LINES = 100,
    LIMIT_ROWS_FROM_ONE_ROW = 1000000,
    LIMIT_NESTING = 100,               /* of JSON or XML */
    LIMIT_WORKBOOK_BYTES = 1024 * MIB, /* of its shared texts and styles */
    LIMIT_FILES_FROM_ONE_OUTPUT = 10000,

    LIMIT_JOB_BYTES = 4 * MIB,
    LIMIT_JOB_DEPTH = 32,
    LIMIT_JOB_VALUES = 200000, /* with every alias expanded */
    LIMIT_STEPS = 2000,
    LIMIT_PARAMETERS = 64, /* that are declared in one place; each of a job's has a bit */
    LIMIT_NAME_BYTES = 100,

    LIMIT_NUMBER_DIGITS = 10000,
    LIMIT_NUMBER_EXPONENT = 10000,
    /* Of an irrational result. Also the degree of a root, and the whole digits of a rounded power.
     */
    LIMIT_ROUNDED_PLACES = 1000,

    LIMIT_REGEX_STEPS = 10000000,
    LIMIT_REGEX_BYTES = 64 * MIB,

    LIMIT_THREADS = 256,
};

#endif
