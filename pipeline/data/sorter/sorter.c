#include "pipeline/data/sorter/sorter.h"

#include "pipeline/base/threads.h"
#include "pipeline/data/sorter/spill.h"

enum {
    LARGEST_KEYED_BLOCK = 8 * MIB,

    ENTRY_BYTES_A_ROW = 2 * sizeof(struct sort_entry),
};

struct keyed_block {
    char *bytes;
    size_t capacity;
    size_t size;
    size_t first; /* how many rows the blocks before it hold */
    size_t longest_key;
};

struct sorter {
    struct source source;
    size_t memory;
    size_t threads;
    const char *spill_folder;

    struct arena arena;
    LIST(struct keyed_block) blocks;
    size_t blocks_in_use;
    size_t block_bytes; /* the capacity of those in use */
    size_t held;        /* rows in the blocks */

    struct sort_entry *entries; /* followed by as many spare ones */
    size_t entry_room;
    size_t largest_stretch; /* that was added, and so no row is larger */

    struct spill spill;
    size_t total_rows;
    size_t total_bytes;
    size_t taken;
};

struct sorter *sorter_new(size_t memory, size_t threads, const char *spill_folder) {
    struct sorter *sorter = memory_zeroed(1, sizeof *sorter);
    *sorter = (struct sorter){.memory = memory, .threads = threads, .spill_folder = spill_folder};
    return sorter;
}

static void list_block(void *argument, size_t index) {
    const struct sorter *sorter = argument;
    struct keyed_block *block = &sorter->blocks.items[index];
    size_t longest_key = 0;
    struct sort_entry *entry = sorter->entries + block->first;
    for (const char *keyed = block->bytes; keyed < block->bytes + block->size;
         keyed += keyed_whole(keyed).size) {
        *entry++ = (struct sort_entry){keyed_prefix(keyed, 0), keyed};
        longest_key = MAX(longest_key, keyed_key(keyed).size);
    }
    block->longest_key = longest_key;
}

static void sort_held(struct sorter *sorter) {
    if (!sorter->entries || sorter->held > sorter->entry_room) {
        free(sorter->entries);
        sorter->entry_room = sorter->held + sorter->held / 64; /* so that the next run fits too */
        sorter->entries = memory_large(sorter->entry_room, ENTRY_BYTES_A_ROW);
    }
    parallel_for(sorter->threads, sorter->blocks_in_use, list_block, sorter);
    size_t longest_key = 0;
    for (size_t i = 0; i < sorter->blocks_in_use; i++)
        longest_key = MAX(longest_key, sorter->blocks.items[i].longest_key);
    radix_sort(sorter->entries, sorter->entries + sorter->held, sorter->held, longest_key,
               sorter->threads);
}

static bool spill_held(struct sorter *sorter, struct error *error) {
    sort_held(sorter);
    TRY(spill_add_sorted(&sorter->spill, sorter->spill_folder, sorter->entries, sorter->held,
                         sorter->threads, error));
    sorter->held = sorter->blocks_in_use = sorter->block_bytes = 0;
    return true;
}

/* Blocks start small for small tables, and stay a small share of the memory. */
static struct keyed_block *next_block(struct sorter *sorter, size_t needed) {
    if (!sorter->blocks.items || sorter->blocks_in_use == sorter->blocks.count)
        *LIST_PUSH(&sorter->arena, sorter->blocks) = (struct keyed_block){0};
    struct keyed_block *block = &sorter->blocks.items[sorter->blocks_in_use++];
    if (block->capacity < needed) {
        size_t wanted = MIN(MIN(sorter->block_bytes, sorter->memory / 16),
                            (size_t)LARGEST_KEYED_BLOCK - BUFFER_SLACK);
        free(block->bytes);
        block->capacity = MAX(wanted, needed);
        block->bytes = memory_large(block->capacity + BUFFER_SLACK, 1);
    }
    block->size = 0;
    block->first = sorter->held;
    sorter->block_bytes += block->capacity;
    return block;
}

bool sorter_add(struct sorter *sorter, struct text keyed, size_t count, struct error *error) {
    if (!count)
        return true;
    struct keyed_block *block =
        sorter->blocks_in_use ? &sorter->blocks.items[sorter->blocks_in_use - 1] : NULL;
    if (!block || block->capacity - block->size < keyed.size) {
        size_t needed = sorter->block_bytes + MAX(keyed.size, sorter->memory / 16) +
                        (sorter->held + count) * ENTRY_BYTES_A_ROW;
        if (block && needed > sorter->memory)
            TRY(spill_held(sorter, error));
        block = next_block(sorter, keyed.size);
    }
    memcpy(block->bytes + block->size, keyed.data, keyed.size);
    block->size += keyed.size;
    sorter->held += count;
    sorter->total_rows += count;
    sorter->total_bytes += keyed.size;
    sorter->largest_stretch = MAX(sorter->largest_stretch, keyed.size);
    return true;
}

static void free_held(struct sorter *sorter) {
    FOR_EACH (block, sorter->blocks)
        free(block->bytes);
    sorter->blocks.count = 0;
    free(sorter->entries);
    sorter->entries = NULL;
}

/* Counting by the average size needs no look at the rows, but is only safe if none is huge. */
static size_t rows_in(const struct sorter *sorter, size_t bytes) {
    size_t left = sorter->total_rows - sorter->taken;
    if (left && sorter->largest_stretch <= 8 * bytes)
        return MIN(left, bytes / (sorter->total_bytes / sorter->total_rows) + 1);
    size_t count = 0;
    for (size_t size = 0; count < left && size < bytes; count++)
        size += keyed_row(sorter->entries[sorter->taken + count].keyed).size;
    return count;
}

static bool take_merged(struct spill *spill, struct portion *portion, struct error *error) {
    const char *keyed;
    for (portion->count = 0; portion->batch->bytes.size < MAX(portion->bytes, (size_t)1);
         portion->count++) {
        TRY(spill_next(spill, &keyed, error));
        if (!keyed)
            break;
        buffer_add(&portion->batch->bytes, keyed_row(keyed));
    }
    return true;
}

static bool take(struct source *source, struct portion *portion, struct error *error) {
    struct sorter *sorter = (struct sorter *)source;
    portion->first = sorter->taken;
    if (sorter->spill.runs.count)
        TRY(take_merged(&sorter->spill, portion, error));
    else
        portion->count = rows_in(sorter, portion->bytes);
    sorter->taken += portion->count;
    source->progress = (double)sorter->taken / (double)MAX(sorter->total_rows, (size_t)1);
    return true;
}

static void gather(const struct source *source, const struct portion *portion) {
    const struct sorter *sorter = (const struct sorter *)source;
    size_t count = sorter->spill.runs.count ? 0 : portion->count;
    for (size_t i = 0; i < count; i++) {
        const struct sort_entry *entries = sorter->entries + portion->first;
        keyed_prefetch(entries[MIN(i + LOOK_AHEAD, count - 1)].keyed);
        buffer_add(&portion->batch->bytes, keyed_row(entries[i].keyed));
    }
    (void)batch_index(portion->batch); /* they are rows of a batch of this width */
}

bool sorter_finish(struct sorter *sorter, struct columns columns, struct source **source,
                   struct error *error) {
    sorter->source = (struct source){
        "the sort", columns, true, .bytes = sorter->total_bytes, .take = take, .gather = gather};
    *source = &sorter->source;
    return sorter_sort(sorter, error);
}

bool sorter_next(struct sorter *sorter, const char **keyed, struct error *error) {
    if (sorter->spill.runs.count)
        return spill_next(&sorter->spill, keyed, error);
    *keyed = sorter->taken < sorter->held ? sorter->entries[sorter->taken++].keyed : NULL;
    if (sorter->taken + LOOK_AHEAD < sorter->held)
        keyed_prefetch(sorter->entries[sorter->taken + LOOK_AHEAD].keyed);
    return true;
}

bool sorter_sort(struct sorter *sorter, struct error *error) {
    if (!sorter->spill.runs.count) {
        sort_held(sorter);
        return true;
    }
    TRY(spill_held(sorter, error));
    free_held(sorter);
    return spill_begin_merge(&sorter->spill, sorter->memory, error);
}

void sorter_free(struct sorter *sorter) {
    if (!sorter)
        return;
    free_held(sorter);
    spill_free(&sorter->spill);
    arena_free(&sorter->arena);
    free(sorter);
}
