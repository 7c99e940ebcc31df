#include "pipeline/base/key_table.h"

enum {
    OWN_BLOCK_BYTES = 2 * MIB
};

struct key_table key_table_of(size_t own_size) {
    struct key_table table = {.own_size = own_size};
    while (MAX(own_size, (size_t)1) << table.block_bits < OWN_BLOCK_BYTES)
        table.block_bits++;
    return table;
}

/* The first block is left to the system to fill as it is touched, since most tables are small. */
void key_table_grow(struct key_table *table) {
    if (table->count >> table->block_bits == table->blocks.count) {
        size_t bytes = table->own_size << table->block_bits;
        char *block =
            table->count ? memory_large(bytes, 1) : memory_resize(NULL, bytes + CACHE_LINE, 1);
        arena_defer(&table->of_blocks, free, block);
        *LIST_PUSH(&table->of_blocks, table->blocks) =
            block + (table->count ? 0 : -(uintptr_t)block % CACHE_LINE);
    }
    memset(key_table_own(table, table->count++), 0, table->own_size);
}

void key_table_add_all(struct key_table *table, const struct text *keys, const uint32_t *hashes,
                       size_t count, uint32_t *numbers) {
    text_set_add_all(&table->keys, keys, hashes, count, numbers);
    while (table->count < table->keys.count)
        key_table_grow(table);
}

void key_table_prefetch(const struct key_table *table, const uint32_t *hashes, size_t count) {
    size_t guesses[KEYS_FETCHED];
    text_set_prefetch(&table->keys, hashes, count, guesses);
    size_t size = MIN(table->own_size, 4 * (size_t)CACHE_LINE);
    for (size_t i = 0; size && i < count; i++)
        for (size_t at = 0; guesses[i] != NOT_IN_SET && at < size + CACHE_LINE - 1;
             at += CACHE_LINE)
            __builtin_prefetch(key_table_own(table, guesses[i]) + MIN(at, size - 1), 1);
}

size_t key_table_bytes(const struct key_table *table) {
    return table->count * table->own_size + text_set_bytes(&table->keys);
}

void key_table_free(struct key_table *table) {
    text_set_free(&table->keys);
    arena_free(&table->of_blocks);
    arena_free(&table->arena);
    *table = key_table_of(table->own_size);
}
