#include "pipeline/base/read_ahead.h"

#include <pthread.h>

enum {
    AHEAD_PIECES = 4,
    AHEAD_PIECE_BYTES = 256 * KIB,
};

/* The pieces are a ring. Those from `taken` up to `made` are the taker's. */
struct read_ahead {
    byte_maker *make;
    void *maker;
    pthread_t thread;
    struct buffer pieces[AHEAD_PIECES];
    size_t used; /* of the first that is the taker's */

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t made, taken;
    bool has_ended;
    bool has_failed;
    struct error error;
};

static void *make_pieces(void *argument) {
    struct read_ahead *ahead = argument;
    pthread_mutex_lock(&ahead->lock);
    while (!ahead->has_ended) {
        if (ahead->made - ahead->taken == AHEAD_PIECES) {
            pthread_cond_wait(&ahead->changed, &ahead->lock);
            continue;
        }
        struct buffer *piece = &ahead->pieces[ahead->made % AHEAD_PIECES];
        pthread_mutex_unlock(&ahead->lock);
        piece->size = 0;
        bool ok = ahead->make(ahead->maker, AHEAD_PIECE_BYTES, piece, &ahead->error);
        pthread_mutex_lock(&ahead->lock);
        ahead->has_failed = !ok;
        ahead->has_ended |= !ok || piece->size < AHEAD_PIECE_BYTES;
        ahead->made++;
        pthread_cond_signal(&ahead->changed);
    }
    pthread_mutex_unlock(&ahead->lock);
    return NULL;
}

struct read_ahead *read_ahead_start(byte_maker *make, void *maker) {
    struct read_ahead *ahead = memory_zeroed(1, sizeof *ahead);
    *ahead = (struct read_ahead){make, maker, .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&ahead->thread, NULL, make_pieces, ahead) == 0)
        return ahead;
    free(ahead);
    return NULL;
}

/* NULL after the last. */
static const struct buffer *await_piece(struct read_ahead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    if (ahead->taken < ahead->made &&
        ahead->used == ahead->pieces[ahead->taken % AHEAD_PIECES].size) {
        ahead->taken++;
        ahead->used = 0;
        pthread_cond_signal(&ahead->changed);
    }
    while (ahead->taken == ahead->made && !ahead->has_ended)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    bool has_piece = ahead->taken < ahead->made;
    pthread_mutex_unlock(&ahead->lock);
    return has_piece ? &ahead->pieces[ahead->taken % AHEAD_PIECES] : NULL;
}

bool read_ahead_take(struct read_ahead *ahead, size_t size, struct buffer *into,
                     struct error *error) {
    buffer_reserve(into, 0);
    for (const struct buffer *piece; size && (piece = await_piece(ahead));) {
        size_t some = MIN(size, piece->size - ahead->used);
        buffer_add(into, text_slice(buffer_text(piece), ahead->used, ahead->used + some));
        ahead->used += some;
        size -= some;
    }
    if (!size || !ahead->has_failed)
        return true;
    *error = ahead->error;
    return false;
}

void read_ahead_stop(struct read_ahead *ahead) {
    if (!ahead)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->has_ended = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    for (size_t i = 0; i < AHEAD_PIECES; i++)
        buffer_free(&ahead->pieces[i]);
    free(ahead);
}
