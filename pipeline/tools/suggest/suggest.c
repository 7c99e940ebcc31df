#include "pipeline/tools/suggest/search.h"

#include "pipeline/base/unicode.h"

enum {
    /* Sorting by a message that turns out to be noise costs little, so the bar is low. */
    SCORE_WORTH_SORTING_BY = SCORE_POSSIBLE,
    MESSAGES_A_ROUND = 4,
};

/* `first_steps` gets those that leave a job with the same rows. */
static void take_table(struct search *search, string_list *first_steps) {
    struct inquiry *inquiry = search->inquiry;
    const struct table *whole = &inquiry->question->source->table;
    struct text *names = ARENA_NEW(inquiry->arena, struct text, MOST_COLUMNS + 1);
    size_t places[MOST_COLUMNS + 1] = {0};
    unsigned uses[MOST_COLUMNS + 1];
    bool is_new[MOST_COLUMNS + 1];
    size_t width = 1;
    size_t beyond = 0;
    names[0] = whole->columns.names[0];
    for (size_t column = 1; column < whole->columns.count; column++) {
        text_set_add(search->input_names, unicode_fold(inquiry->arena, whole->columns.names[column],
                                                       FOLD_CASE | FOLD_SPACES));
        if (inquiry->question->uses[column] && width <= MOST_COLUMNS) {
            names[width] = whole->columns.names[column];
            uses[width] = inquiry->question->uses[column];
            is_new[width] = true;
            places[width++] = column;
        } else if (inquiry->question->uses[column]) {
            beyond++;
        }
    }
    if (beyond)
        leave_out(search, "%zu column%s after the first %d", beyond, plural(beyond), MOST_COLUMNS);

    struct batch *batch = batch_in(inquiry->arena, width);
    for (size_t row = 0; row < MIN(table_rows(whole), MOST_ROWS); row++) {
        for (size_t i = 0; i < width; i++)
            batch_copy_cells(batch, table_row(whole, row), places[i], 1);
        batch_end_row(batch);
    }
    batch_seal(batch);
    search_start(search, (struct table){{names, .count = width}, *batch}, uses, is_new);
    if (table_rows(whole) > MOST_ROWS) {
        leave_out(search, "the rows after the first %d", MOST_ROWS);
        struct recipe first_rows = {.method = &extractions.first_rows, .number = MOST_ROWS};
        recipe_add_steps(search, inquiry->arena, &first_rows, &(struct blank_names){0},
                         first_steps);
    }
}

/* Appends what the orders from `first` on give, with one part in `parts` of the budget. */
static bool look(struct search *search, size_t first, bool is_narrowed, uint64_t parts,
                 candidate_list *judged) {
    order_list orders = {search->orders.items + first, search->orders.count - first};
    struct screened screened;
    candidate_list placed = {0};
    TRY(screen(search, orders, is_narrowed, work_for(search, SCREEN_WORK) / parts, &screened) &&
        place_loose_rows(search, &screened, is_narrowed, &placed));
    judge(search, placed, is_narrowed, UINT64_MAX, judged);
    judge(search, screened.finalists, is_narrowed, work_for(search, JUDGE_WORK) / parts, judged);
    return true;
}

static bool prepare(struct search *search) {
    return (search->view || find_families(search)) && find_series(search) && find_orders(search);
}

static bool look_at_views(struct search *search, bool is_narrowed, candidate_list *judged) {
    search_list views = {0};
    TRY(find_views(search, &views));
    for (size_t i = 0; i < views.count; i++) {
        show_progress(search, "views", i, views.count);
        TRY(prepare(views.items[i]) && look(views.items[i], 0, is_narrowed, 1, judged));
    }
    return true;
}

/* Sorts by each message found, and looks again, until that gives no new order. */
static bool follow_messages(struct search *search, candidate_list *judged) {
    struct number_map sorted_at = {0};
    for (size_t round = 1; round < MOST_CHAINED; round++) {
        candidate_list ranked = rank(search->inquiry, *judged);
        size_t first_new = search->orders.count;
        for (size_t i = 0; i < ranked.count && ranked.items[i].score >= SCORE_WORTH_SORTING_BY &&
                           search->orders.count - first_new < MESSAGES_A_ROUND;
             i++) {
            const struct candidate *message = &ranked.items[i];
            uint64_t *done =
                map_at(&sorted_at, search->inquiry->arena, message->strand->series->serial);
            /* The same letters are sorted by again only if they have since read better. */
            if ((uint64_t)message->score > *done) {
                *done = (uint64_t)message->score;
                TRY(add_order_after(search, message));
            }
        }
        if (search->orders.count == first_new)
            break;
        TRY(look(search, first_new, false, MOST_CHAINED, judged));
    }
    return true;
}

static struct text split_as_enumerated(struct arena *arena, struct text text,
                                       integer_list enumeration) {
    struct buffer split = buffer_in(arena);
    struct buffer passed = buffer_in(arena);
    int64_t left = enumeration.items[0];
    for (size_t word = 0; text.size;) {
        struct text before = text;
        passed.size = 0;
        symbols_add_next(&passed, &text, TEXT(""), arena);
        if (!passed.size || passed.data[0] == SYMBOL_BREAK)
            continue;
        if (left <= 0 && word + 1 < enumeration.count) {
            buffer_add_byte(&split, ' ');
            left += enumeration.items[++word];
        }
        buffer_add(&split, text_slice(before, 0, before.size - text.size));
        left -= (int64_t)passed.size;
    }
    return buffer_text(&split);
}

/* The whole suggestion is a guess, so its job accepts the readings that gave it. */
static const char *doubts_of(struct arena *arena, const struct step_record *step) {
    const char *ids = NULL;
    FOR_EACH (one, step->diagnostics)
        if (one->level == LEVEL_DOUBT)
            ids = arena_format(arena, "%s%s%s", ids ? ids : "", ids ? ", " : "", one->id);
    return ids;
}

/* The text that is shown comes from running the very steps that are handed back. */
static void add_suggestion(struct search *search, string_list first_steps,
                           const struct candidate *candidate) {
    struct inquiry *inquiry = search->inquiry;
    const struct question *question = inquiry->question;
    struct arena *arena = inquiry->arena;
    string_list steps = candidate_steps(candidate);
    struct run_record run;
    if (!try_steps(inquiry, search->spelt, steps, &run)) {
        leave_out(search, "%s, since %s", candidate_wording(candidate), inquiry->error->message);
        return;
    }

    struct text text = arena_text(arena, run_last_step(&run)->messages.items[0].text);
    FOR_EACH (given, inquiry->answer->suggestions)
        if (text_equal(given->text, text))
            return;
    struct text spaced = question->enumeration.count
                             ? split_as_enumerated(inquiry->scratch, text, question->enumeration)
                             : english_spaced(&question->english, inquiry->scratch, text, TEXT(""));
    struct suggestion suggestion = {text,
                                    arena_text(arena, spaced),
                                    candidate_wording(candidate),
                                    .score = candidate->score,
                                    .source = question->source,
                                    .is_unsure = candidate->score < SCORE_POSSIBLE &&
                                                 candidate->score_if_whole >= SCORE_POSSIBLE};
    text_list guesses = english_guesses(&question->english, inquiry->scratch,
                                        question->enumeration.count ? spaced : text);
    FOR_EACH (guess, guesses)
        *LIST_PUSH(arena, suggestion.guesses) = arena_text(arena, *guess);
    FOR_EACH (step, first_steps)
        LIST_PUSH(arena, suggestion.steps)->yaml = *step;
    FOR_EACH (step, run.steps)
        if (step->number)
            *LIST_PUSH(arena, suggestion.steps) = (struct suggested_step){
                steps.items[step->number - 1], step_met_bad_cells(step), doubts_of(arena, step)};
    *LIST_PUSH(arena, inquiry->answer->suggestions) = suggestion;
}

static bool run_search(struct search *search) {
    struct inquiry *inquiry = search->inquiry;
    const struct question *question = inquiry->question;
    bool is_narrowed = question->match || question->pattern || question->enumeration.count;
    string_list first_steps = {0};
    take_table(search, &first_steps);
    candidate_list judged = {0};
    TRY(find_ciphers(search) && prepare(search) && look(search, 0, false, 1, &judged) &&
        follow_messages(search, &judged));

    /* Narrowing comes last, since the messages on the way to the wanted one need not fit. */
    if (is_narrowed) {
        judged = (candidate_list){0};
        inquiry->answer->tried = inquiry->skipped_combinations = 0;
        TRY(look(search, 0, true, 1, &judged));
    }
    TRY(look_at_views(search, is_narrowed, &judged));
    if (inquiry->skipped_combinations)
        leave_out(search, "the least likely %" PRIu64 " combinations",
                  inquiry->skipped_combinations);
    candidate_list ranked = rank(inquiry, judged);
    ranked = pick_results(inquiry, ranked, MIN(question->top, SIZE_MAX / 2) * 2);
    if (ranked.count && ranked.items[0].score < SCORE_POSSIBLE && !is_narrowed &&
        !question->must_sort) {
        struct candidate anagram;
        TRY(find_anagram(search, &anagram));
        if (anagram.strand)
            *LIST_PUSH(inquiry->arena, ranked) = anagram;
        candidates_sort(ranked);
    }
    for (size_t i = 0; i < ranked.count && inquiry->answer->suggestions.count < question->top;
         i++) {
        add_suggestion(search, first_steps, &ranked.items[i]);
        arena_reset(inquiry->scratch);
    }
    return true;
}

void answers_merge(struct answer *answer, struct arena *arena, const struct answer *other,
                   size_t top) {
    struct answer merged = {.tried = answer->tried + other->tried, .left_out = answer->left_out};
    struct text_set *texts = text_set_in(arena);
    const struct answer *sides[] = {answer, other};
    size_t next[] = {0, 0};
    while (merged.suggestions.count < top) {
        const struct suggestion *best = NULL;
        size_t from = 0;
        for (size_t side = 0; side < COUNT_OF(sides); side++)
            if (next[side] < sides[side]->suggestions.count &&
                (!best || sides[side]->suggestions.items[next[side]].score > best->score)) {
                best = &sides[side]->suggestions.items[next[side]];
                from = side;
            }
        if (!best)
            break;
        next[from]++;
        if (text_set_add(texts, best->text) == merged.suggestions.count)
            *LIST_PUSH(arena, merged.suggestions) = *best;
    }
    *answer = merged;
}

bool suggest(struct answer *answer, struct arena *arena, const struct question *question,
             struct error *error) {
    *answer = (struct answer){0};
    if (!table_rows(&question->source->table))
        return true;
    SCOPED(arena) scratch = {0};
    struct inquiry inquiry = {question, answer, arena, &scratch, .error = error};
    bool is_done =
        run_search(&(struct search){&inquiry, .share = 1, .input_names = text_set_in(arena)});
    matcher_free(inquiry.matcher);
    return is_done;
}
