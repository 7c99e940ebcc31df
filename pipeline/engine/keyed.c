#include "pipeline/engine/keyed.h"

#include "pipeline/language/stage/lookalikes.h"

enum {
    OWN_BLOCK_BYTES = 8 * MIB,
    ROWS_FOR_A_FOLDED_KEY = 4, /* with fewer, merging costs about as much as taking the rows */
    ROWS_BETWEEN_CHECKS = 16,
    PILE_BYTES = 32 * KIB,
    SORTERS_SHARE = 4, /* each has one part in so many of the memory */
    CACHE_LINE = 64,
};

struct keyed {
    struct source source; /* of its keys */
    const struct by_key *stage;
    void *state;
    struct keyed_plan plan;
    size_t threads;
    const char *spill_folder;

    struct text_set keys;
    struct buffer last_key; /* in their place, if the rows must be adjacent */
    size_t count;
    LIST(char *) blocks; /* of each key's `own` */
    unsigned block_bits; /* of the number of keys in each */
    struct arena *lasting;
    struct arena arena; /* the stage's */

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
    number = keeps_only_last(keyed) ? 0 : number;
    return keyed->blocks.items[number >> keyed->block_bits] +
           (number & (((size_t)1 << keyed->block_bits) - 1)) * keyed->plan.own_size;
}

/* The first block is left to the system to fill as it is touched, since most steps need little. */
static void add_key(struct keyed *keyed) {
    size_t keys = (size_t)1 << keyed->block_bits;
    if ((keeps_only_last(keyed) ? 0 : keyed->count >> keyed->block_bits) == keyed->blocks.count) {
        char *block = keyed->count ? memory_large(keys, keyed->plan.own_size)
                                   : memory_resize(NULL, keys, keyed->plan.own_size);
        arena_defer(keyed->lasting, free, block);
        *LIST_PUSH(keyed->lasting, keyed->blocks) = block;
    }
    memset(own_of(keyed, keyed->count++), 0, keyed->plan.own_size);
}

static bool end_run(struct keyed *keyed, struct context *context) {
    if (keyed->count && keyed->plan.giving == GIVES_KEYS)
        TRY(keyed->stage->give_key(keyed->state, context, own_of(keyed, 0),
                                   buffer_text(&keyed->last_key), keyed->count - 1));
    if (keeps_only_last(keyed))
        arena_reset(&keyed->arena);
    return true;
}

APART static bool find_run(struct keyed *keyed, struct context *context, struct entry *entry) {
    struct text last = buffer_text(&keyed->last_key);
    entry->is_first = !keyed->count || !text_equal(entry->key.bytes, last);
    if (entry->is_first) {
        if (keyed->count && !keyed->has_all_rows && entry->key.bytes.size != last.size)
            check_neighbouring_key(context, entry->key.bytes, last);
        TRY(end_run(keyed, context));
        keyed->last_key.size = 0;
        buffer_add(&keyed->last_key, entry->key.bytes);
        if (keyed->has_all_rows)
            keyed->count++;
        else
            add_key(keyed);
    }
    entry->number = (uint32_t)(keyed->count - 1);
    return keyed->count <= UINT32_MAX ||
           FAIL(context->error, "this is past the limit of 4 billion runs");
}

static bool find_key(struct keyed *keyed, struct context *context, struct entry *entry) {
    if (keyed->plan.is_adjacent)
        return find_run(keyed, context, entry);
    entry->number = (uint32_t)text_set_add_hashed(&keyed->keys, entry->key.bytes, entry->key.hash);
    entry->is_first = entry->number == keyed->count;
    if (entry->is_first)
        add_key(keyed);
    return true;
}

/* A search in a large table is mostly a wait for memory, so the next few rows' waits are
 * overlapped. */
APART static void fetch_keys(const struct keyed *keyed, const struct context *context,
                             struct row row) {
    uint32_t hashes[KEYS_FETCHED];
    size_t guesses[KEYS_FETCHED];
    size_t count = 0;
    for (size_t end = MIN(row.index + KEYS_FETCHED, row.batch->rows); row.index < end; row.index++)
        if (prepared_for(context, row))
            hashes[count++] = ((const struct entry *)prepared_for(context, row))->key.hash;
    text_set_prefetch(&keyed->keys, hashes, count, guesses);
    size_t size = MIN(keyed->plan.own_size, 4 * (size_t)CACHE_LINE);
    for (size_t i = 0; size && i < count; i++) {
        const char *own = guesses[i] == NOT_IN_SET ? NULL : own_of(keyed, guesses[i]);
        for (size_t at = 0; own && at < size + CACHE_LINE - 1; at += CACHE_LINE)
            __builtin_prefetch(own + MIN(at, size - 1), 1);
    }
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
    size_t owns = keeps_only_last(keyed) ? 1 : keyed->count;
    return check_memory(context, owns * keyed->plan.own_size + text_set_bytes(&keyed->keys) +
                                     keyed->lasting->held);
}

/* ---- Rows ---- */

void *keyed_read(const void *self, struct context *context, struct row row) {
    const struct keyed *keyed = self;
    if (keyed->has_all_rows && keyed->plan.giving == GIVES_ANSWERS)
        return NULL;
    struct entry *entry = ARENA_ROOM(context->scratch, struct entry, keyed->plan.terms_size);
    entry->may_merge = false;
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
    if (row.index % KEYS_FETCHED == 0 && keyed->keys.count >= KEYS_IN_CACHE && context->prepared)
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

/* ---- Folds ---- */

struct folded {
    const struct batch *batch;
    uint32_t *key_of_row;
    struct entry **firsts; /* by the fold's own numbers, as are */
    char *owns;
    size_t count;
};

/* A table that only points at the entries, since it lasts no longer than they do. */
static bool number_keys(struct folded *fold, struct arena *arena, void *const *entries) {
    size_t most = fold->batch->rows / ROWS_FOR_A_FOLDED_KEY;
    size_t slot_count = 1;
    while (slot_count < 4 * most)
        slot_count *= 2;
    uint32_t *slots = ARENA_NEW(arena, uint32_t, slot_count); /* a number plus one, or 0 */
    fold->firsts = arena_words(arena, most * sizeof(void *));
    fold->key_of_row = arena_words(arena, fold->batch->rows * sizeof *fold->key_of_row);
    for (size_t row = 0; row < fold->batch->rows; row++) {
        struct entry *entry = entries[row];
        TRY(entry && entry->may_merge);
        size_t at = entry->key.hash & (slot_count - 1);
        while (slots[at] && (fold->firsts[slots[at] - 1]->key.hash != entry->key.hash ||
                             !key_equal(fold->firsts[slots[at] - 1]->key.bytes, entry->key.bytes)))
            at = (at + 1) & (slot_count - 1);
        if (!slots[at]) {
            TRY(fold->count < most);
            fold->firsts[fold->count++] = entry;
            slots[at] = (uint32_t)fold->count;
        }
        fold->key_of_row[row] = slots[at] - 1;
    }
    return true;
}

struct folded *keyed_fold(const struct keyed *keyed, struct context *context,
                          const struct batch *batch, void *const *entries) {
    struct folded *fold = ARENA_NEW(context->scratch, struct folded, 1);
    fold->batch = batch;
    if (keyed->has_all_rows || !batch->rows || !entries[0] ||
        !((struct entry *)entries[0])->may_merge || !number_keys(fold, context->scratch, entries))
        return NULL;
    fold->owns = arena_array(context->scratch, fold->count, keyed->plan.own_size);
    context->arena = context->scratch;
    bool is_taken = true;
    for (size_t row = 0; is_taken && row < batch->rows; row++) {
        struct entry *entry = entries[row];
        entry->is_first = false;
        is_taken =
            keyed->stage->take(keyed->state, context,
                               fold->owns + fold->key_of_row[row] * keyed->plan.own_size, entry);
    }
    context->arena = NULL;
    return is_taken ? fold : NULL;
}

bool keyed_merge(struct keyed *keyed, struct context *context, const struct folded *fold) {
    for (size_t i = 0; i < fold->count; i++)
        TRY(find_key(keyed, context, fold->firsts[i]) &&
            keyed->stage->merge(keyed->state, context, own_of(keyed, fold->firsts[i]->number),
                                fold->owns + i * keyed->plan.own_size, fold->firsts[i]));
    for (struct row row = {fold->batch, 0};
         keyed->plan.giving == GIVES_KEYS && row.index < fold->batch->rows; row.index++)
        note_origin(context, (uint64_t)fold->firsts[fold->key_of_row[row.index]]->number + 1, row);
    keyed->position += fold->batch->rows;
    return settle(keyed, context, PILE_BYTES);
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
    return keyed->stage->end(keyed->state, context, own, keyed->keys.keys[number]) &&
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
    if (keyed->plan.has_one_key)
        TRY(find_key(keyed, context,
                     &(struct entry){.key = {TEXT(""), .hash = text_set_hash(TEXT(""))}}));
    if (keyed->plan.is_adjacent) {
        TRY(end_run(keyed, context));
        keyed->count = 0;
    }
    const char *next;
    TRY(settle(keyed, context, 0) && read_sorted(keyed->postponed, &next, context->error));
    for (size_t number = 0; keyed->stage->end && number < keyed->keys.count; number++)
        TRY(end_key(keyed, context, number, &next));
    check_lookalikes(context, &keyed->keys);
    keyed->source.bytes =
        keyed->keys.bytes.held + keyed->arena.held + keyed->count * keyed->plan.own_size;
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
    portion->count =
        MIN(portion->bytes / (source->bytes / keyed->count + 1) + 1, keyed->count - portion->first);
    keyed->keys_given += portion->count;
    source->progress = (double)keyed->keys_given / (double)keyed->count;
    return true;
}

struct source *keyed_keys(struct keyed *keyed) {
    if (!keyed || !keyed->has_all_rows || keyed->plan.giving != GIVES_KEYS || !keyed->count)
        return NULL;
    return &keyed->source;
}

bool keyed_give(const struct keyed *keyed, struct context *context, const struct portion *range) {
    workspace_of(context)->emitted = range->first;
    for (size_t number = range->first; number < range->first + range->count; number++) {
        arena_reset(context->scratch);
        TRY(keyed->stage->give_key(keyed->state, context, own_of(keyed, number),
                                   keyed->keys.keys[number], number));
    }
    return true;
}

static void release_keyed(void *self) {
    struct keyed *keyed = self;
    text_set_free(&keyed->keys);
    arena_free(&keyed->arena);
    sorter_free(keyed->postponed);
    sorter_free(keyed->answers);
}

struct keyed *keyed_new(const struct by_key *stage, void *state, struct workspace *workspace,
                        size_t threads, const char *spill_folder) {
    struct arena *lasting = workspace->binding->arena;
    struct keyed *keyed = ARENA_NEW(lasting, struct keyed, 1);
    *keyed = (struct keyed){{"the keys", .columns.count = 1, .take = take_keys},
                            stage,
                            state,
                            workspace->binding->keyed,
                            threads,
                            spill_folder,
                            .last_key = buffer_in(lasting),
                            .lasting = lasting};
    while (MAX(keyed->plan.own_size, (size_t)1) << keyed->block_bits < OWN_BLOCK_BYTES)
        keyed->block_bits++;
    arena_defer(lasting, release_keyed, keyed);
    workspace->context.arena = &keyed->arena;
    return keyed;
}
