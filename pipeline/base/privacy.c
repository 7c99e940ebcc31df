#include "pipeline/base/privacy.h"

#include <stdatomic.h>
#include <unistd.h>

static atomic_uint withheld;
static atomic_llong only_group = -1;

/* One with no name, such as a shell's here-document, is private only by habit. */
void privacy_note(const struct stat *status) {
    if (!S_ISREG(status->st_mode) || !status->st_nlink)
        return;
    long long group = -1;
    if (!(status->st_mode & S_IROTH))
        atomic_fetch_or(&withheld, S_IRWXO);
    if (!(status->st_mode & S_IRGRP) ||
        (!(status->st_mode & S_IROTH) &&
         !atomic_compare_exchange_strong(&only_group, &group, status->st_gid) &&
         group != status->st_gid))
        atomic_fetch_or(&withheld, S_IRWXG);
}

mode_t privacy_limit(mode_t mode) {
    return mode & (mode_t)~atomic_load(&withheld);
}

/* Where a file system has no modes, nothing can be done. */
void privacy_set_group(int descriptor) {
    long long group = atomic_load(&only_group);
    struct stat status;
    if (group >= 0 && fstat(descriptor, &status) == 0 && status.st_gid != group &&
        fchown(descriptor, (uid_t)-1, (gid_t)group) != 0)
        (void)fchmod(descriptor, status.st_mode & S_IRWXU);
}
