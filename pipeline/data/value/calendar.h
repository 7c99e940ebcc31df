/* The Gregorian calendar, for the years 1 to 9999. Days count from 0 for 1970-01-01. */
#ifndef DECANT_VALUE_CALENDAR_H
#define DECANT_VALUE_CALENDAR_H

#include "pipeline/base/number/number.h"

enum {
    LAST_YEAR = 9999
};

struct day {
    int year;
    int month;
    int day;
};

extern const char *const month_names[12];
extern const char *const weekday_names[7];

bool day_exists(struct day day);

/* Each is false if there is no such day. */
bool day_to_count(struct day day, int64_t *count);
bool day_of_count(int64_t count, struct day *day);

/* From 0 for Monday. */
int weekday_of_count(int64_t count);

/* From 1, for a day that exists. */
int day_of_year(struct day day);

/* The last day of the month that `day` is in. */
struct day month_end(struct day day);

/* The same day so many months later or, if that month is too short, its last. False outside the
 * calendar. */
bool day_add_months(struct day *day, int64_t months);

/* As ISO 8601 has it: a week starts on Monday, and is of the year that its Thursday is in. */
struct week {
    int year;
    int number; /* from 1 */
};

/* For a day that exists. */
struct week week_of_count(int64_t count);

/* `weekday` is from 0 for Monday. False if there is no such day. */
bool week_to_day(struct week week, int weekday, struct day *day);

/* A count of seconds, taken apart. */
struct moment {
    int64_t days;
    struct day day;
    int seconds; /* of that day */
    struct number fraction;
};

bool moment_of(struct arena *arena, struct number seconds, struct moment *moment);

#endif
