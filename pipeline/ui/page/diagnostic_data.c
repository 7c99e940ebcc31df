#include "pipeline/ui/page/page_data.h"

#include "pipeline/language/job/settling.h"

static void write_doubt(struct json_writer *json, const struct sample *sample,
                        struct raised_doubt raised, size_t index) {
    const struct diagnostic *doubt = raised.doubt;
    size_t most = sample->allowance.text_bytes;
    json_begin(json, NULL, '{');
    json_put_count(json, "index", index);
    put_cut_string(json, "id", doubt->id, most);
    put_cut_string(json, "message", doubt->message, most);
    put_cut_string(json, "remedy", doubt->remedy, most);
    if (doubt->row)
        put_row_number(json, "number", doubt->row);
    put_cut_string(json, "column", doubt->column, sample->allowance.cell_bytes);
    put_cut_string(json, "cell", doubt->cell, sample->allowance.cell_bytes);
    SCOPED(arena) arena = {0};
    settlements ways = sample->cache ? ways_to_settle(&arena, raised) : (settlements){0};
    json_begin(json, "ways", '[');
    FOR_EACH (way, ways)
        json_put_string(json, NULL, (*way)->label);
    json_end(json, ']');
    json_end(json, '}');
}

void diagnostic_data_write(struct json_writer *json, const struct sample *sample,
                           const struct step_record *step) {
    SCOPED(arena) arena = {0};
    diagnostic_list all = step ? step->diagnostics : sample->run->diagnostics;
    size_t left = sample->allowance.items;
    json_put_count(json, "doubtCount", diagnostics_count(all, LEVEL_DOUBT));
    json_begin(json, "doubts", '[');
    FOR_EACH (one, all)
        if (one->level == LEVEL_DOUBT && !one->is_allowed && left) {
            write_doubt(json, sample, (struct raised_doubt){sample->run, step, one},
                        (size_t)(one - all.items));
            left--;
        }
    json_end(json, ']');
    if (!step)
        return;
    left = sample->allowance.items;
    json_put_count(json, "warningCount", diagnostics_count(all, LEVEL_WARNING));
    json_begin(json, "warnings", '[');
    FOR_EACH (one, all)
        if (one->level == LEVEL_WARNING && !one->is_allowed && left) {
            put_cut_string(json, NULL, diagnostic_line(&arena, one), sample->allowance.text_bytes);
            left--;
        }
    json_end(json, ']');
}

const char *hint_for_page(struct arena *arena, const char *hint) {
    const struct text listing = TEXT("Run decant stages to list them.");
    struct buffer kept = buffer_in(arena);
    for (struct text rest = text_of(hint), line; text_split(&rest, TEXT("\n"), &line);) {
        if (text_contains(line, TEXT("--after")) || text_contains(line, TEXT("--keep-going")))
            continue;
        bool lists_stages = text_remove_suffix(&line, listing);
        buffer_format(&kept, "%s%.*s%s", kept.size ? "\n" : "", TEXT_ARGS(line),
                      lists_stages ? "Add step lists them." : "");
    }
    return buffer_string(&kept);
}
