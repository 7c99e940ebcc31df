#include "pipeline/base/limits.h"
#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/engine/request.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/cli/output.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/preview.h"
#include "pipeline/ui/terminal/stats_view.h"

struct stats_settings {
    string_list columns;
    int format;
    int to;
    struct request request;
};

static const struct flag flags[] = {
    {FLAG("columns", struct stats_settings, columns, TEXTS), .letter = 'c', .value = "COLUMNS",
     .help = "only these columns, with commas between them"},
    {FORMAT_FLAG(struct stats_settings), .help = "json is for scripts"},
    TO_FLAG(struct stats_settings, to, "print a table with a row for each column, as"),
    {FLAG("memory", struct stats_settings, request.memory, SIZE), .value = "SIZE", .least = KIB,
     .help = "what it may hold to count distinct values"},
    {0},
};

static bool write_stats(const struct table_stats *stats, int to, struct arena *arena,
                        struct error *error) {
    struct buffer table = buffer_in(arena);
    add_stats_table(&table, stats);
    struct feed feed = feed_of_text("the statistics", buffer_text(&table));
    struct source *rows;
    return saved_table_open(&rows, arena, &feed, error) && output_rows(rows, "-", to, error);
}

static bool stats(struct invocation *call, struct error *error) {
    const struct stats_settings *settings = call->settings;
    struct preview all = {call->operands.items[0], call->reading, .rows = SIZE_MAX,
                          .columns = settings->columns};
    struct table_reading reading;
    struct source *rows;
    struct table_stats result;
    if (settings->to && settings->format == FORMAT_JSON)
        return FAIL(error, "stats takes either --to or --format");
    TRY(flags_read(&reading, call->arena, call->reading, error) &&
        preview_rows(&rows, call->arena, &all, error) &&
        stats_gather(&result, call->arena, rows, reading.conventions,
                     request_memory(&settings->request), error));
    (void)print_source_diagnostics(rows, call->reading);
    if (settings->to)
        return write_stats(&result, settings->to, call->arena, error);
    if (settings->format == FORMAT_JSON)
        add_stats_json(&call->text, &result);
    else
        add_stats(&call->text, &call->terminal, &result);
    return true;
}

const struct command command_stats = {
    .name = "stats",
    .operands = "FILE",
    .summary = "Sum up each column of a table, and point at the odd cell out.",
    .details = "A column's type is the one that init would declare. The least and the greatest are "
               "those of the column's commonest kind of value. The "
               "FILE - is standard input.",
    FLAGS_INTO(flags, struct stats_settings),
    .reads_table = true,
    .run = stats,
};
