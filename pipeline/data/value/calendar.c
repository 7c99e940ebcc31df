#include "pipeline/data/value/calendar.h"

#include "pipeline/data/value/quantity.h"

enum {
    EPOCH = 719162,     /* the days from 0001-01-01 to 1970-01-01 */
    LAST_DAY = 2932896, /* 9999-12-31 */
    THURSDAY = 3,
};

const char *const month_names[] = {"January",   "February", "March",    "April",
                                   "May",       "June",     "July",     "August",
                                   "September", "October",  "November", "December"};
const char *const weekday_names[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                     "Friday", "Saturday", "Sunday"};

/* `month` may be 13. */
static int days_before_month(int year, int month) {
    static const int days[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (is_leap && month > 2);
}

static int days_before_year(int year) {
    int past = year - 1;
    return past * 365 + past / 4 - past / 100 + past / 400;
}

struct day month_end(struct day day) {
    day.day = days_before_month(day.year, day.month + 1) - days_before_month(day.year, day.month);
    return day;
}

bool day_exists(struct day day) {
    return day.year >= 1 && day.year <= LAST_YEAR && day.month >= 1 && day.month <= 12 &&
           day.day >= 1 && day.day <= month_end(day).day;
}

bool day_to_count(struct day day, int64_t *count) {
    if (!day_exists(day))
        return false;
    *count = days_before_year(day.year) + day_of_year(day) - 1 - EPOCH;
    return true;
}

/* The year and the month each start from a guess that is never too late. */
bool day_of_count(int64_t count, struct day *day) {
    if (count < -EPOCH || count > LAST_DAY)
        return false;
    int days = (int)count + EPOCH;
    int year = (int)(days * INT64_C(400) / days_before_year(401));
    while (days_before_year(year + 1) <= days)
        year++;
    days -= days_before_year(year);
    int month = MAX(1, MIN(days / 31 + 1, 12));
    while (month < 12 && days_before_month(year, month + 1) <= days)
        month++;
    *day = (struct day){year, month, days - days_before_month(year, month) + 1};
    return true;
}

int weekday_of_count(int64_t count) {
    return (int)((count + EPOCH) % 7);
}

int day_of_year(struct day day) {
    return days_before_month(day.year, day.month) + day.day;
}

bool day_add_months(struct day *day, int64_t months) {
    int past = (day->year - 1) * 12 + day->month - 1;
    if (months < -past || months >= LAST_YEAR * 12 - past)
        return false;
    past += (int)months;
    *day = (struct day){past / 12 + 1, past % 12 + 1, day->day};
    day->day = MIN(day->day, month_end(*day).day);
    return true;
}

/* The calendar starts on a Monday and ends on a Friday, so each of its weeks has a Thursday. */
struct week week_of_count(int64_t count) {
    struct day thursday = {1, 1, 1};
    day_of_count(count - weekday_of_count(count) + THURSDAY, &thursday);
    return (struct week){thursday.year, (day_of_year(thursday) + 6) / 7};
}

/* The first week is the one with 4 January. */
bool week_to_day(struct week week, int weekday, struct day *day) {
    int64_t count;
    TRY(day_to_count((struct day){week.year, 1, 4}, &count));
    count += 7L * (week.number - 1) - weekday_of_count(count) + weekday;
    return day_of_count(count, day) && week_of_count(count).year == week.year;
}

bool moment_of(struct arena *arena, struct number seconds, struct moment *moment) {
    int64_t whole;
    if (!number_to_integer(number_floor(arena, seconds, &moment->fraction), &whole))
        return false;
    moment->seconds = (int)((whole % DAY_SECONDS + DAY_SECONDS) % DAY_SECONDS);
    moment->days = whole / DAY_SECONDS - (whole % DAY_SECONDS < 0);
    return day_of_count(moment->days, &moment->day);
}
