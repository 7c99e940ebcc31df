/* An input's `columns`, as the job writes them. */
#ifndef DECANT_JOB_DECLARATIONS_H
#define DECANT_JOB_DECLARATIONS_H

#include "pipeline/language/job/job.h"

#define DECIMAL_CHOICES ".", ",", "point", "comma", "both"

/* For an option with those choices, which may be unset. */
enum comma comma_of_choice(int choice);

struct stated_column {
    struct column name;
    struct stated_type {
        int as;
        struct notation notation;
        int decimal;
        int negative;
    } type;
};

extern const struct option column_options[];

void declare_column(struct input *input, struct stated_column *column, struct problems *problems);

#endif
