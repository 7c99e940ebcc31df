#include "pipeline/engine/keyed.h"

#include "pipeline/base/key_table.h"
#include "pipeline/data/runs/origins.h"
#include "pipeline/language/stage/lookalikes.h"

#include <stdlib.h>

enum {

    LARGEST_FOLD = 32 * MIB,
    ROWS_BETWEEN_CHECKS = 16,
    PILE_BYTES = 32 * KIB,
    /* Each sorter has one part in so many of the memory. The folds have theirs on top of it, so
     * that no error hangs on the number of threads. */
    SORTERS_SHARE = 4,
    FOLDS_SHARE = 8,
};

struct thread_fold {
    struct key_table table;
    struct buffer numbers; /* of its keys in the step's table, in 32 bits each */

    char apart[CACHE_LINE]; /* from the next thread's */
};

struct keyed {
    struct source source; /* of its keys */
    const struct by_key *stage;
    void *state;
    struct keyed_plan plan;
    size_t threads;
    const char *spill_folder;

    struct key_table table;
    size_t runs;            /* so far, in this scan */
    struct buffer last_key; /* in place of its keys, if the rows must be adjacent */
    struct buffer last_typed;
    LIST(struct typed_key {
        size_t number;
        struct text typed;
    })
    typed_keys; /* those whose first rows did not have just their bytes */
    struct thread_fold *folds;
    size_t most_folded; /* in bytes, for each */

    uint64_t position;
    size_t keys_given;
    bool has_all_rows;
    struct sorter *postponed, *answers;
    const char *answer; /* the next one */
};

/* ---- Keys ---- */

/* A run that has ended is done with, unless its rows are to come again. */
static bool keeps_only_last(const struct keyed *keyed) {
    return keyed->plan.is_adjacent && keyed->plan.giving != GIVES_AGAIN;
}

static void *own_of(const struct keyed *keyed, size_t number) {
    return key_table_own(&keyed->table, keeps_only_last(keyed) ? 0 : number);
}

static bool end_run(struct keyed *keyed, struct context *context) {
    if (keyed->runs && keyed->plan.giving == GIVES_KEYS)
        TRY(keyed->stage->give_key(keyed->state, context, own_of(keyed, 0),
                                   buffer_text(&keyed->last_typed), keyed->runs - 1));
    if (keeps_only_last(keyed))
        arena_reset(&keyed->table.arena);
    return true;
}

APART static bool find_run(struct keyed *keyed, struct context *context, struct entry *entry) {
    struct text last = buffer_text(&keyed->last_key);
    entry->is_first = !keyed->runs || !text_equal(entry->key.bytes, last);
    if (entry->is_first) {
        if (keyed->runs && !keyed->has_all_rows && entry->key.bytes.size != last.size)
            check_neighbouring_key(context, entry->key.bytes, last);
        TRY(end_run(keyed, context));
        keyed->last_key.size = keyed->last_typed.size = 0;
        buffer_add(&keyed->last_typed, entry->key.typed);
        buffer_add(&keyed->last_key, entry->key.bytes);
        keyed->table.count = keeps_only_last(keyed) ? 0 : keyed->table.count;
        if (!keyed->has_all_rows)
            key_table_grow(&keyed->table);
        keyed->runs++;
    }
    entry->number = (uint32_t)(keyed->runs - 1);
    return keyed->runs <= UINT32_MAX ||
           FAIL(context->error, "this is past the limit of 4 billion runs");
}

static bool find_key(struct keyed *keyed, struct context *context, struct entry *entry) {
    if (keyed->plan.is_adjacent)
        return find_run(keyed, context, entry);
    entry->number =
        (uint32_t)text_set_add_hashed(&keyed->table.keys, entry->key.bytes, entry->key.hash);
    entry->is_first = entry->number == keyed->table.count;
    if (entry->is_first)
        key_table_grow(&keyed->table);
    if (entry->is_first && keyed->plan.giving == GIVES_KEYS &&
        !text_equal(entry->key.typed, entry->key.bytes))
        *LIST_PUSH(context->arena, keyed->typed_keys) =
            (struct typed_key){entry->number, arena_text(context->arena, entry->key.typed)};
    return true;
}

static int compare_numbers(const void *number, const void *typed) {
    size_t other = ((const struct typed_key *)typed)->number;
    return (*(const size_t *)number > other) - (*(const size_t *)number < other);
}

static struct text key_as_typed(const struct keyed *keyed, size_t number) {
    const struct typed_key *own =
        keyed->typed_keys.count ? bsearch(&number, keyed->typed_keys.items, keyed->typed_keys.count,
                                          sizeof *own, compare_numbers)
                                : NULL;
    return own ? own->typed : keyed->table.keys.keys[number];
}

/* A search in a large table is mostly a wait for memory, so the next few rows' waits are
 * overlapped. */
APART static void fetch_keys(const struct keyed *keyed, const struct context *context,
                             struct row row) {
    uint32_t hashes[KEYS_FETCHED] = {0};
    size_t count = 0;
    for (size_t end = MIN(row.index + KEYS_FETCHED, row.batch->rows); row.index < end; row.index++)
        if (prepared_for(context, row))
            hashes[count++] = ((const struct entry *)prepared_for(context, row))->key.hash;
    key_table_prefetch(&keyed->table, hashes, count);
}

/* ---- What the stage has piled up ---- */

static bool sort_pile(struct keyed *keyed, struct context *context, struct pile *pile,
                      struct sorter **sorter) {
    if (pile->count && !*sorter) {
        size_t share = memory_left(context) / SORTERS_SHARE;
        workspace_of(context)->memory_left -= share;
        *sorter = sorter_new(share, keyed->threads, keyed->spill_folder);
    }
    TRY(sorter_add(*sorter, buffer_text(&pile->keyed), pile->count, context->error));
    pile->keyed.size = pile->count = 0;
    return true;
}

static bool settle(struct keyed *keyed, struct context *context, size_t least_bytes) {
    struct workspace *workspace = workspace_of(context);
    if (workspace->answers.keyed.size + workspace->postponed.keyed.size >= least_bytes)
        TRY(sort_pile(keyed, context, &workspace->answers, &keyed->answers) &&
            sort_pile(keyed, context, &workspace->postponed, &keyed->postponed));
    return check_memory(context, key_table_bytes(&keyed->table));
}

/* ---- Rows ---- */

void *keyed_read(const void *self, struct context *context, struct row row) {
    const struct keyed *keyed = self;
    if (keyed->has_all_rows && keyed->plan.giving == GIVES_ANSWERS)
        return NULL;
    struct entry *entry = ARENA_ROOM(context->scratch, struct entry, keyed->plan.terms_size);
    return keyed->stage->read(keyed->state, context, row, entry) ? entry : NULL;
}

static bool give_answer(struct keyed *keyed, struct context *context, struct row row,
                        uint64_t position) {
    const char *answer = keyed->answer;
    if (!answer || keyed_prefix(answer, 0) / 2 != position)
        return keyed->stage->give(keyed->state, context, row, NO_TEXT);
    return (keyed_prefix(answer, 0) % 2 ||
            keyed->stage->give(keyed->state, context, row, keyed_row(answer))) &&
           sorter_next(keyed->answers, &keyed->answer, context->error);
}

/* What there is to say of the row was said the first time. */
static struct entry *read_again(struct keyed *keyed, struct context *context, struct row row) {
    struct workspace *workspace = workspace_of(context);
    size_t noted = workspace->notes[NOTE_BLANKED].size;
    workspace->is_muted = true;
    struct entry *entry = keyed_read(keyed, context, row);
    workspace->is_muted = false;
    workspace->notes[NOTE_BLANKED].size = noted;
    workspace->fault = (struct fault){0};
    return entry;
}

APART static bool give_row(struct keyed *keyed, struct context *context, struct row row,
                           uint64_t position) {
    if (keyed->plan.giving == GIVES_ANSWERS)
        return give_answer(keyed, context, row, position);
    struct entry *entry =
        prepared_for(context, row) ? prepared_for(context, row) : read_again(keyed, context, row);
    return !entry ||
           (find_key(keyed, context, entry) &&
            keyed->stage->give_again(keyed->state, context, own_of(keyed, entry->number), entry) &&
            check_memory(context, 0));
}

SELDOM static bool lose_row(struct keyed *keyed, struct context *context, uint64_t position) {
    struct pile *answers = &workspace_of(context)->answers;
    if (keyed->plan.giving == GIVES_ANSWERS) {
        keyed_add_at(&answers->keyed, 2 * position + 1, NO_TEXT);
        answers->count++;
    }
    return drop_instead(context) && settle(keyed, context, PILE_BYTES);
}

bool keyed_scan(void *self, struct context *context, struct row row) {
    struct keyed *keyed = self;
    uint64_t position = keyed->position++;
    if (row.index % KEYS_FETCHED == 0 && keyed->table.keys.count >= KEYS_IN_CACHE &&
        context->prepared)
        fetch_keys(keyed, context, row);
    if (keyed->has_all_rows)
        return give_row(keyed, context, row, position);
    struct entry *entry =
        prepared_for(context, row) ? prepared_for(context, row) : keyed_read(keyed, context, row);
    if (!entry)
        return lose_row(keyed, context, position);
    entry->position = position;
    TRY(find_key(keyed, context, entry));
    if (keyed->plan.giving == GIVES_KEYS)
        note_origin(context, (uint64_t)entry->number + 1, row);
    return keyed->stage->take(keyed->state, context, own_of(keyed, entry->number), entry) &&
           (position % ROWS_BETWEEN_CHECKS || settle(keyed, context, PILE_BYTES));
}

/* ---- Whole batches ---- */

struct read_batch {
    struct entries entries;
    struct thread_fold *fold; /* NULL unless it has been folded */
    uint32_t *key_of_row;     /* by the numbers of that fold, if so */
    char **own_of_row;
};

struct read_batch *keyed_read_all(const struct keyed *keyed, struct context *context,
                                  const struct batch *batch) {
    if (!keyed->plan.takes_batches || keyed->has_all_rows || !batch->rows)
        return NULL;
    struct arena *arena = context->scratch;
    struct read_batch *read = ARENA_NEW(arena, struct read_batch, 1);
    read->entries = (struct entries){batch, arena_words(arena, batch->rows * sizeof(struct text)),
                                     .hashes = arena_words(arena, batch->rows * sizeof(uint32_t))};
    if (!keyed->stage->read_all(keyed->state, context, &read->entries))
        return NULL;
    hash_each_quickly(read->entries.keys, batch->rows, read->entries.hashes);
    read->key_of_row = arena_words(arena, batch->rows * sizeof *read->key_of_row);
    read->own_of_row = arena_words(arena, batch->rows * sizeof *read->own_of_row);
    return read;
}

static bool take_in(const struct keyed *keyed, struct context *context,
                    const struct key_table *table, const struct read_batch *read,
                    enum taking taking) {
    const struct key_table own = *table; /* which no store to the rows can change */
    for (size_t row = 0, rows = read->entries.batch->rows; row < rows; row++)
        read->own_of_row[row] = key_table_own(&own, read->key_of_row[row]);
    return keyed->stage->take_all(keyed->state, context, read->own_of_row, &read->entries, taking);
}

bool keyed_fold(const struct keyed *keyed, struct context *context, struct read_batch *read,
                size_t thread) {
    struct key_table *table = &keyed->folds[thread].table;
    const struct entries *entries = &read->entries;
    if (!entries->may_merge || key_table_bytes(table) + table->arena.held > keyed->most_folded)
        return true;
    read->fold = &keyed->folds[thread];
    key_table_add_all(table, entries->keys, entries->hashes, entries->batch->rows,
                      read->key_of_row);
    context->arena = &table->arena;
    bool ok = take_in(keyed, context, table, read, TAKE_WHAT_MERGES);
    context->arena = NULL;
    return ok;
}

/* A key that is new to the step is new to the fold too, so only those need be looked for. */
static void number_from_fold(struct keyed *keyed, struct context *context,
                             const struct read_batch *read) {
    struct thread_fold *fold = read->fold;
    size_t known = fold->numbers.size / sizeof(uint32_t);
    size_t count = fold->table.count - known;
    uint32_t *hashes = arena_words(context->scratch, count * sizeof *hashes);
    hash_each_quickly(fold->table.keys.keys + known, count, hashes);
    key_table_add_all(&keyed->table, fold->table.keys.keys + known, hashes, count,
                      (void *)buffer_reserve(&fold->numbers, count * sizeof *hashes));
    fold->numbers.size += count * sizeof *hashes;
    const uint32_t *numbers = (void *)fold->numbers.data;
    for (size_t row = 0, rows = read->entries.batch->rows; row < rows; row++)
        read->key_of_row[row] = numbers[read->key_of_row[row]];
}

bool keyed_take_all(struct keyed *keyed, struct context *context, const struct read_batch *read) {
    const struct batch batch = *read->entries.batch;
    if (read->fold)
        number_from_fold(keyed, context, read);
    else
        key_table_add_all(&keyed->table, read->entries.keys, read->entries.hashes, batch.rows,
                          read->key_of_row);
    TRY((read->fold && !read->entries.has_rest) ||
        take_in(keyed, context, &keyed->table, read, read->fold ? TAKE_THE_REST : TAKE_EVERYTHING));
    keyed->position += batch.rows;
    if (keyed->plan.giving == GIVES_KEYS) {
        struct origin_link *links =
            origins_extend(&workspace_of(context)->notes[NOTE_ORIGINS], batch.rows);
        for (struct row row = {&batch, 0}; row.index < batch.rows; row.index++)
            links[row.index] =
                (struct origin_link){(uint64_t)read->key_of_row[row.index] + 1, 0, row_number(row)};
    }
    return settle(keyed, context, PILE_BYTES);
}

static bool merge_fold(struct keyed *keyed, struct context *context, struct thread_fold *fold) {
    const uint32_t *numbers = (void *)fold->numbers.data;
    for (size_t i = 0; i < fold->table.count; i++) {
        arena_reset(context->scratch);
        TRY(keyed->stage->merge(keyed->state, context, own_of(keyed, numbers[i]),
                                key_table_own(&fold->table, i)));
    }
    key_table_free(&fold->table);
    return true;
}

/* ---- After the last row ---- */

/* `*next` is the first of the rows that were put off and have not been taken yet. */
static bool end_key(struct keyed *keyed, struct context *context, size_t number,
                    const char **next) {
    void *own = own_of(keyed, number);
    while (*next && keyed_prefix(*next, 0) >> 32 == number)
        TRY(keyed->stage->take_in_order(keyed->state, context, own,
                                        text_after(keyed_key(*next), sizeof(uint32_t))) &&
            settle(keyed, context, PILE_BYTES) &&
            sorter_next(keyed->postponed, next, context->error));
    arena_reset(context->scratch);
    return keyed->stage->end(keyed->state, context, own, keyed->table.keys.keys[number]) &&
           settle(keyed, context, PILE_BYTES);
}

static bool read_sorted(struct sorter *sorter, const char **first, struct error *error) {
    *first = NULL;
    return !sorter || (sorter_sort(sorter, error) && sorter_next(sorter, first, error));
}

bool keyed_finish(void *self, struct context *context) {
    struct keyed *keyed = self;
    if (keyed->has_all_rows)
        return true;
    keyed->has_all_rows = true;
    keyed->position = 0;
    for (size_t i = 0; i < keyed->threads; i++)
        TRY(merge_fold(keyed, context, &keyed->folds[i]));
    if (keyed->plan.has_one_key)
        TRY(find_key(keyed, context,
                     &(struct entry){.key = {TEXT(""), .hash = text_set_hash(TEXT(""))}}));
    if (keyed->plan.is_adjacent) {
        TRY(end_run(keyed, context));
        keyed->runs = 0;
    }
    const char *next;
    TRY(settle(keyed, context, 0) && read_sorted(keyed->postponed, &next, context->error));
    for (size_t number = 0; keyed->stage->end && number < keyed->table.keys.count; number++)
        TRY(end_key(keyed, context, number, &next));
    check_lookalikes(context, &keyed->table.keys);
    keyed->source.bytes = keyed->table.keys.bytes.held + keyed->table.arena.held +
                          keyed->table.count * keyed->plan.own_size;
    sorter_free(keyed->postponed);
    keyed->postponed = NULL;
    return settle(keyed, context, 0) &&
           read_sorted(keyed->answers, &keyed->answer, context->error) &&
           (keyed->plan.giving < GIVES_AGAIN || scan_again(context));
}

static bool take_keys(struct source *source, struct portion *portion, struct error *error) {
    (void)error;
    struct keyed *keyed = (struct keyed *)source;
    portion->first = keyed->keys_given;
    portion->count = MIN(portion->bytes / (source->bytes / keyed->table.count + 1) + 1,
                         keyed->table.count - portion->first);
    keyed->keys_given += portion->count;
    source->progress = (double)keyed->keys_given / (double)keyed->table.count;
    return true;
}

struct source *keyed_keys(struct keyed *keyed) {
    if (!keyed || !keyed->has_all_rows || keyed->plan.giving != GIVES_KEYS ||
        !keyed->table.keys.count)
        return NULL;
    return &keyed->source;
}

bool keyed_give(const struct keyed *keyed, struct context *context, const struct portion *range) {
    workspace_of(context)->emitted = range->first;
    for (size_t number = range->first; number < range->first + range->count; number++) {
        arena_reset(context->scratch);
        TRY(keyed->stage->give_key(keyed->state, context, own_of(keyed, number),
                                   key_as_typed(keyed, number), number));
    }
    return true;
}

static void release_keyed(void *self) {
    struct keyed *keyed = self;
    key_table_free(&keyed->table);
    for (size_t i = 0; i < keyed->threads; i++) {
        key_table_free(&keyed->folds[i].table);
        buffer_free(&keyed->folds[i].numbers);
    }
    sorter_free(keyed->postponed);
    sorter_free(keyed->answers);
}

struct keyed *keyed_new(const struct by_key *stage, void *state, struct workspace *workspace,
                        size_t threads, const char *spill_folder) {
    struct arena *lasting = workspace->binding->arena;
    struct keyed *keyed = ARENA_NEW(lasting, struct keyed, 1);
    size_t share = workspace->memory_left / FOLDS_SHARE / MAX(threads, (size_t)1);
    *keyed = (struct keyed){
        .source = {"the keys", .columns.count = 1, .take = take_keys},
        .stage = stage,
        .state = state,
        .plan = workspace->binding->keyed,
        .threads = threads,
        .spill_folder = spill_folder,
        .table = key_table_of(workspace->binding->keyed.own_size),
        .last_key = buffer_in(lasting),
        .last_typed = buffer_in(lasting),
        .folds = ARENA_NEW(lasting, struct thread_fold, threads),
        .most_folded = MIN(share, (size_t)LARGEST_FOLD),
    };
    for (size_t i = 0; i < threads; i++)
        keyed->folds[i].table = keyed->table;
    arena_defer(lasting, release_keyed, keyed);
    workspace->context.arena = &keyed->table.arena;
    return keyed;
}
