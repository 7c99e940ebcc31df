/* The options by which a step, or one of an input's columns, says how its values are spelt. */
#ifndef DECANT_STAGE_NOTATION_OPTIONS_H
#define DECANT_STAGE_NOTATION_OPTIONS_H

#include "pipeline/data/value/quantity.h"
#include "pipeline/language/stage/option.h"

#define NOTATION_OPTION(base, option_name, field, kind)                                            \
    .name = (option_name), .type = OPTION_##kind,                                                  \
    .offset = (base) + offsetof(struct notation, field)

/* `base` is the offset of a struct notation in the state. */
#define KIND_OPTION(base)                                                                          \
    NOTATION_OPTION(base, "as", kind, CHOICE),                                                     \
        .may_be_unset = true,                                                                      \
        .help =                                                                                    \
            "the type of value; without it, the one that the column was given, or else `number`"
#define FORMAT_OPTION(base, words)                                                                 \
    {                                                                                              \
        NOTATION_OPTION(base, "format", format, TEXT), .choices = CHOICES("ymd", "dmy", "mdy"),    \
                                                       .help = (words)                             \
    }
#define ZONE_OPTION(base, words)                                                                   \
    { NOTATION_OPTION(base, "zone", zone_name, TEXT), .help = (words) }
#define FIRST_YEAR_OPTION(base)                                                                    \
    {                                                                                              \
        NOTATION_OPTION(base, "first_year", first_year, INTEGER),                                  \
            .least = 1, .most = 9900,                                                              \
            .help = "the earliest year that two digits may mean; without it, 1969"                 \
    }

#define READING_OPTIONS(base)                                                                      \
    FORMAT_OPTION(base, "`ymd`, `dmy` or `mdy` for dates in numbers, `H:MM` or `M:SS` for "        \
                        "durations, or a pattern"),                                                \
        ZONE_OPTION(base, "of timestamps that name none, such as `Europe/Oslo`; without it, UTC"), \
        FIRST_YEAR_OPTION(base)

/* Its field is an int, which take_negative then moves into the notation. */
#define NEGATIVE_OPTION(state)                                                                     \
    {                                                                                              \
        OPTION(state, negative, CHOICE),                                                           \
            .choices = CHOICES("DR", "CR"), .may_be_unset = true,                                  \
            .help = "which of DR and CR after an amount makes it negative"                         \
    }

static inline void take_negative(struct notation *notation, int choice) {
    notation->negative = choice - CHOICE_UNSET;
}

#endif
