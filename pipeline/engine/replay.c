/* Plays the records of all parts into the step's files, in the order of the rows. */
#include "pipeline/engine/parts.h"

enum {
    REPLAYED_AT_ONCE = 256 * KIB
};

/* Which of 64 positions gave a row its number, and how many had before them. */
struct births {
    uint64_t bits;
    uint64_t before;
};

struct replay {
    struct task *task;
    uint64_t rows;
    uint64_t numbers;
    struct births *births;
    size_t bytes;
};

static void note_birth(struct replay *replay, uint64_t key) {
    uint64_t position = position_of(key);
    struct births *births =
        key >> POSITION_BITS == PHASE_SCAN ? &replay->births[position / 64] : &(struct births){0};
    births->before = births->bits ? births->before : replay->numbers;
    births->bits |= UINT64_C(1) << position % 64;
    replay->numbers++;
}

/* A stage that comes back to a row has given at most one for each of its input's. */
static void play_origin(struct replay *replay, uint64_t key, bool is_first, struct text content) {
    struct origin_link link;
    memcpy(&link, content.data, sizeof link);
    if (is_first)
        note_birth(replay, key);
    const struct births *births =
        link.to == position_of(key) ? NULL : &replay->births[link.to / 64];
    link.to = births ? births->before +
                           (uint64_t)__builtin_popcountll(births->bits << (63 - link.to % 64))
                     : replay->numbers;
    *origins_extend(&replay->task->workspace.notes[NOTE_ORIGINS], 1) = link;
}

/* Each part may find the same kind of fault among its keys, and the step would have told of one. */
SELDOM static bool play_remark(struct task *task, int deed, struct text content) {
    struct workspace *workspace = &task->workspace;
    struct tally tally;
    struct field_census census;
    if (deed == DEED_TALLY)
        workspace_add_tally(workspace, memcpy(&tally, content.data, sizeof tally));
    if (deed == DEED_CENSUS)
        workspace_add_census(workspace, memcpy(&census, content.data, sizeof census));
    uint64_t broken;
    if (deed == DEED_BROKEN_RULES)
        workspace->failures += *(const uint64_t *)memcpy(&broken, content.data, sizeof broken);
    bool is_new = deed == DEED_DIAGNOSTIC;
    FOR_EACH (earlier, workspace->diagnostics)
        is_new = is_new && strcmp(earlier->id, diagnostic_kinds[(int)content.data[0]].id) != 0;
    if (is_new)
        report(&workspace->context, (enum diagnostic_id)content.data[0], "%s", content.data + 1);
    if (deed == DEED_FAILURE)
        memcpy(&task->failure, content.data, sizeof task->failure);
    return deed != DEED_FAILURE;
}

static bool play_deed(struct replay *replay, uint64_t key, int deed, struct text content) {
    struct workspace *workspace = &replay->task->workspace;
    if (deed >= DEED_TALLY)
        return play_remark(replay->task, deed, content);
    if (deed == DEED_NEW_ROW)
        buffer_add_count(&workspace->output.bytes, ++replay->rows);
    if (deed >= DEED_ORIGIN)
        play_origin(replay, key, deed == DEED_FIRST_ORIGIN, content);
    else
        buffer_add(deed >= DEED_ROWS ? &workspace->output.bytes : &workspace->notes[deed], content);
    replay->bytes += content.size;
    return true;
}

static bool save_played(struct replay *replay) {
    replay->bytes = 0;
    (void)batch_index(&replay->task->workspace.output); /* they are rows of a batch of this width */
    return serial_save(replay->task);
}

static bool play_all(struct replay *replay, struct spill *records) {
    for (;;) {
        const char *keyed;
        TRY(spill_next(records, &keyed, &replay->task->failure.error));
        if (!keyed)
            return save_played(replay);
        uint32_t size;
        for (struct text deeds = keyed_row(keyed); deeds.size;
             deeds = text_after(deeds, 1 + sizeof size + size)) {
            memcpy(&size, deeds.data + 1, sizeof size);
            TRY(play_deed(replay, keyed_prefix(keyed, 0), deeds.data[0],
                          (struct text){deeds.data + 1 + sizeof size, size}));
        }
        TRY(replay->bytes < REPLAYED_AT_ONCE || save_played(replay));
    }
}

bool replay_records(struct division *division) {
    struct task *task = division->task;
    uint64_t rows = schedule_input_of(division->schedule, task, 0)->rows;
    struct replay replay = {task, .births = memory_zeroed(rows / 64 + 1, sizeof *replay.births)};
    bool ok = spill_begin_merge(&division->records, division->memory, &task->failure.error) &&
              play_all(&replay, &division->records);
    free(replay.births);
    return ok;
}
