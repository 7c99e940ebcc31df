#include "pipeline/ui/cli/watcher.h"

#include "pipeline/base/files.h"

#include <signal.h>
#include <time.h>

/* That of a pattern changes with the names that fit it. */
static struct stamp stamp_of_matches(const char *pattern) {
    SCOPED(arena) arena = {0};
    string_list paths = {0};
    struct error ignored; /* the run will say it */
    (void)paths_matching(&arena, pattern, &paths, &ignored);
    return (struct stamp){
        .inode =
            paths.count ? hash_quickly(text_of(digest_of_all(paths.items, paths.count).hex)) : 0};
}

static struct stamp stamp_at(const char *path) {
    struct stamp stamp;
    return path_stamp(path, &stamp) ? stamp : stamp_of_matches(path);
}

bool watcher_follow(struct watcher *watcher, string_list paths) {
    struct watcher next = {.stamps = memory_zeroed(paths.count + 1, sizeof(struct stamp))};
    bool has_new = false;
    FOR_EACH (path, paths) {
        struct text key = {*path, strlen(*path) + 1}; /* with its NUL */
        size_t known = text_set_find(&watcher->paths, key);
        next.stamps[text_set_add(&next.paths, key)] =
            known == NOT_IN_SET ? stamp_at(*path) : watcher->stamps[known];
        has_new |= known == NOT_IN_SET;
    }
    if (watcher->saved && next.paths.count)
        next.saved = next.paths.keys[0].data;
    watcher_free(watcher);
    *watcher = next;
    return has_new;
}

const char *watcher_look(struct watcher *watcher) {
    const char *changed = NULL;
    for (size_t i = watcher->paths.count; i-- > 0;) {
        struct stamp stamp = stamp_at(watcher->paths.keys[i].data);
        if (memcmp(&stamp, &watcher->stamps[i], sizeof stamp) != 0)
            changed = watcher->paths.keys[i].data;
        watcher->stamps[i] = stamp;
    }
    const char *saved = watcher->saved;
    watcher->saved = changed && saved ? saved : changed;
    return changed ? NULL : saved;
}

static sigset_t stop_signals(void) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as by nohup */
        sigaddset(&stops, SIGHUP);
    return stops;
}

void stop_signals_hold(bool is_held) {
    sigset_t stops = stop_signals();
    pthread_sigmask(is_held ? SIG_BLOCK : SIG_UNBLOCK, &stops, NULL);
}

int stop_signal_take(void) {
    sigset_t stops = stop_signals();
    sigset_t pending;
    int number;
    bool has_come = sigpending(&pending) == 0 &&
                    (sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) ||
                     sigismember(&pending, SIGHUP));
    return has_come && sigwait(&stops, &number) == 0 ? number : 0;
}

const char *watcher_wait(struct watcher *watcher) {
    const char *saved = NULL;
    int stop = 0;
    stop_signals_hold(true);
    while (!saved && !stop) {
        (void)nanosleep(&(struct timespec){.tv_nsec = MILLISECONDS_BETWEEN_LOOKS * 1000000L}, NULL);
        stop = stop_signal_take();
        saved = stop ? NULL : watcher_look(watcher);
    }
    stop_signals_hold(false);
    if (stop == SIGHUP) /* nobody asked for this end, so the status is the signal's */
        raise(SIGHUP);
    return saved;
}

void watcher_free(struct watcher *watcher) {
    text_set_free(&watcher->paths);
    free(watcher->stamps);
    *watcher = (struct watcher){0};
}
