/* Moving a date, or the day of a timestamp, along the calendar. */
#include "pipeline/data/value/calendar.h"
#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"

enum stride {
    BY_DAYS,
    BY_MONTHS,
};

static bool refuse_year(const struct call *call) {
    return FAIL(call->context->error, "outside the years 1 to %d", LAST_YEAR) ||
           blame_term(call->evaluation, call->term);
}

/* As the stage `date` reads a cell. */
static bool read_seconds(const struct call *call, const struct type *type, struct number *seconds) {
    struct context *context = call->context;
    struct value date = call->arguments[0];
    struct quantity value;
    TRY((read_quantity(context, value_is_text(date) ? date.field : context->computed,
                       &(struct notation){.kind = type->notation.kind}, text_argument(call, 0),
                       &value, &(bool){0}) &&
         quantity_is_whole_date(&value, context->error)) ||
        refuse_argument(call, 0));
    *seconds = value.number;
    return true;
}

static bool move_day(struct moment *moment, enum stride stride, int64_t count) {
    if (stride == BY_MONTHS)
        return day_add_months(&moment->day, count) && day_to_count(moment->day, &moment->days);
    return !__builtin_add_overflow(moment->days, count, &moment->days) &&
           day_of_count(moment->days, &moment->day);
}

/* The instant at which the zone's clocks show `local`. */
static bool find_instant(const struct call *call, const struct zone *zone,
                         const struct moment *local, struct number *instant) {
    struct arena *arena = call->context->scratch;
    int64_t seconds = local->days * DAY_SECONDS + local->seconds;
    int offsets[2];
    size_t count = zone_offsets_at(zone, seconds, offsets);
    if (count != 1)
        return FAIL_HINT(call->context->error, "If only the day matters, move date(NAME).",
                         "%04d-%02d-%02d %02d:%02d is %s", local->day.year, local->day.month,
                         local->day.day, local->seconds / 3600, local->seconds / 60 % 60,
                         local_time_fault(count)) ||
               blame_term(call->evaluation, call->term);
    *instant = number_add(arena, number_of(seconds - offsets[0]), local->fraction);
    return moment_of(arena, *instant, &(struct moment){0}) || refuse_year(call);
}

static bool call_add(const struct call *call, struct value *result) {
    struct context *context = call->context;
    struct arena *arena = context->scratch;
    const struct type *type = call->term->field->type;
    if (value_is_blank(call->arguments[0]) || value_is_blank(call->arguments[1]) ||
        has_unknown(context, text_argument(call, 0)))
        return true;
    struct number seconds;
    int64_t count;
    struct moment local;
    TRY(read_seconds(call, type, &seconds) && integer_argument(call, 1, &count));
    if (!moment_of(arena, type_local_time(arena, type, seconds), &local) ||
        !move_day(&local, (enum stride)call->term->function->variant, count))
        return refuse_year(call);
    if (type->name == TYPE_DATE)
        seconds = number_of(local.days * DAY_SECONDS);
    else if (count) /* one that stays is known, even in an hour that came twice */
        TRY(find_instant(call, type->notation.zone, &local, &seconds));
    *result = text_value(call->term->field,
                         quantity_plain(arena, (enum kind)type->notation.kind, seconds));
    return true;
}

const struct function date_functions[] = {
    {"add_days", "date, n", "The date n days later. A timestamp keeps its local time of day.",
     "add_days(2021-03-01, -1)", "2021-02-28", .call = call_add, .variant = BY_DAYS,
     .gives = GIVES_DATE},
    {"add_months", "date, n",
     "The date n months later, or the last day of a month that is too short.",
     "add_months(2021-01-31, 1)", "2021-02-28", .call = call_add, .variant = BY_MONTHS,
     .gives = GIVES_DATE},
    {0},
};
