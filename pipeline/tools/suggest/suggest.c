#include "pipeline/tools/suggest/search.h"

#include "pipeline/data/english/phrases.h"
#include "pipeline/data/formats/saved/saved_table.h"

enum {
    /* Sorting by a message that turns out to be noise costs little, so the bar is low. */
    SCORE_WORTH_SORTING_BY = SCORE_POSSIBLE,
    MESSAGES_A_ROUND = 4,
};

static void take_table(struct search *search) {
    const struct table *whole = &search->question->source->table;
    struct text *names = ARENA_NEW(search->arena, struct text, MOST_COLUMNS + 1);
    size_t places[MOST_COLUMNS + 1];
    size_t width = 1;
    size_t beyond = 0;
    names[0] = whole->columns.names[0];
    for (size_t column = 1; column < whole->columns.count; column++) {
        text_set_add(search->input_names, unicode_fold(search->arena, whole->columns.names[column],
                                                       FOLD_CASE | FOLD_SPACES));
        unsigned uses = search->question->uses[column];
        if (uses && width <= MOST_COLUMNS) {
            names[width] = whole->columns.names[column];
            search->uses[width] = uses;
            places[width++] = column;
        } else if (uses) {
            beyond++;
        }
    }
    if (beyond)
        leave_out(search, "%zu column%s after the first %d", beyond, plural(beyond), MOST_COLUMNS);

    struct batch *batch = batch_in(search->arena, width);
    for (size_t row = 0; row < MIN(table_rows(whole), MOST_ROWS); row++) {
        batch_add_count(batch, row + 1);
        for (size_t i = 1; i < width; i++)
            batch_copy_cells(batch, table_row(whole, row), places[i], 1);
        batch_end_row(batch);
    }
    batch_seal(batch);
    search->table = (struct table){{names, .count = width}, *batch};
    search->spelt = table_spelt(search->arena, &search->table, &saved_table_writer);
    if (table_rows(whole) > MOST_ROWS) {
        leave_out(search, "the rows after the first %d", MOST_ROWS);
        struct recipe first_rows = {.method = &extractions.first_rows, .number = MOST_ROWS};
        recipe_add_steps(search, search->arena, &first_rows, 0, &search->first_steps);
    }
}

/* Appends what the orders from `first` on give, with one part in `parts` of the budget. */
static bool look(struct search *search, size_t first, bool is_narrowed, uint64_t parts,
                 candidate_list *judged) {
    uint64_t budget = search->question->budget;
    order_list orders = {search->orders.items + first, search->orders.count - first};
    candidate_list finalists;
    TRY(screen(search, orders, is_narrowed, SCREEN_WORK * budget / parts, &finalists));
    judge(search, finalists, is_narrowed, JUDGE_WORK * budget / parts, judged);
    return true;
}

/* Sorts by each message found, and looks again, until that gives no new order. */
static bool follow_messages(struct search *search, candidate_list *judged) {
    int64_t *sorted_at = ARENA_NEW(search->arena, int64_t, search->letter_recipes.count);
    for (size_t round = 1; round < MOST_CHAINED; round++) {
        candidate_list ranked = rank(search, *judged);
        size_t first_new = search->orders.count;
        for (size_t i = 0; i < ranked.count && ranked.items[i].score >= SCORE_WORTH_SORTING_BY &&
                           search->orders.count - first_new < MESSAGES_A_ROUND;
             i++) {
            const struct candidate *message = &ranked.items[i];
            int64_t *done = &sorted_at[message->strand->recipe - search->letter_recipes.items];
            /* The same letters are sorted by again only if they have since read better. */
            if (message->score > *done) {
                *done = message->score;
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

static const char *describe(const struct search *search, const struct candidate *candidate) {
    const char *parts[] = {recipe_wording(search, candidate->strand->recipe),
                           candidate->order->wording,
                           recipe_wording(search, candidate->cipher->recipe)};
    struct buffer words = buffer_in(search->arena);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i][0])
            buffer_format(&words, "%s%s", i ? ", " : "", parts[i]);
    return buffer_string(&words);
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
static bool add_suggestion(struct search *search, const struct candidate *candidate) {
    const struct question *question = search->question;
    struct arena *arena = search->arena;
    string_list steps = candidate_steps(search, candidate);
    recipe_add_steps(search, arena,
                     candidate->order->places ? candidate->order->places
                                              : &(struct recipe){.method = &extractions.read},
                     candidate->order->messages_before, &steps);
    struct run_record run;
    TRY(try_steps(search, search->spelt, steps, &run));

    struct text text = arena_text(arena, run_last_step(&run)->messages.items[0].text);
    if (text_set_add(search->given_texts, text) < search->answer->suggestions.count) {
        arena_reset(search->scratch);
        return true;
    }
    struct text spaced = question->enumeration.count
                             ? split_as_enumerated(search->scratch, text, question->enumeration)
                             : english_spaced(&question->english, search->scratch, text, TEXT(""));
    struct suggestion suggestion = {text,
                                    arena_text(arena, spaced),
                                    describe(search, candidate),
                                    .score = candidate->score,
                                    .source = question->source,
                                    .is_unsure = candidate->score < SCORE_POSSIBLE &&
                                                 candidate->score_if_whole >= SCORE_POSSIBLE};
    text_list guesses = english_guesses(&question->english, search->scratch,
                                        question->enumeration.count ? spaced : text);
    FOR_EACH (guess, guesses)
        *LIST_PUSH(arena, suggestion.guesses) = arena_text(arena, *guess);
    FOR_EACH (step, search->first_steps)
        LIST_PUSH(arena, suggestion.steps)->yaml = *step;
    for (size_t i = 0; i < steps.count; i++)
        *LIST_PUSH(arena, suggestion.steps) =
            (struct suggested_step){steps.items[i], step_met_bad_cells(&run.steps.items[i + 1]),
                                    doubts_of(arena, &run.steps.items[i + 1])};
    *LIST_PUSH(arena, search->answer->suggestions) = suggestion;
    arena_reset(search->scratch);
    return true;
}

static bool run_search(struct search *search) {
    const struct question *question = search->question;
    take_table(search);
    study_columns(search);
    TRY(find_ciphers(search) && find_orders(search) && find_parts(search) && find_strands(search));
    candidate_list judged = {0};
    TRY(look(search, 0, false, 1, &judged) && follow_messages(search, &judged));

    /* Narrowing comes last, since the messages on the way to the wanted one need not fit. */
    if (question->match || question->enumeration.count) {
        judged = (candidate_list){0};
        search->answer->tried = search->skipped_combinations = 0;
        TRY(look(search, 0, true, 1, &judged));
    }
    if (search->skipped_diagonals)
        leave_out(search, "%zu diagonals in the least likely orders", search->skipped_diagonals);
    if (search->skipped_combinations)
        leave_out(search, "the least likely %" PRIu64 " combinations",
                  search->skipped_combinations);
    candidate_list ranked = rank(search, judged);
    if (ranked.count && ranked.items[0].score < SCORE_POSSIBLE && !question->match &&
        !question->enumeration.count) {
        struct candidate anagram;
        TRY(find_anagram(search, &anagram));
        if (anagram.strand)
            *LIST_PUSH(search->arena, ranked) = anagram;
        candidates_sort(ranked);
    }
    for (size_t i = 0; i < ranked.count && search->answer->suggestions.count < question->top; i++)
        TRY(add_suggestion(search, &ranked.items[i]));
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
    struct search search = {
        .question = question,
        .answer = answer,
        .arena = arena,
        .scratch = &scratch,
        .error = error,

        .input_names = text_set_in(arena),
        .seen_strands = text_set_in(arena),
        .seen_orders = text_set_in(arena),
        .given_texts = text_set_in(arena),
    };
    bool is_done = run_search(&search);
    matcher_free(search.matcher);
    return is_done;
}
