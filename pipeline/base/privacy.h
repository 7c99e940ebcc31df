/* No copy of a file is more readable than the file was.
 *
 * Any cell that is read may end up in any file that is written. So the process remembers the
 * tightest mode of the files that it has read, and base/draft.h keeps all that it writes within
 * that. Any thread may call these. */
#ifndef DECANT_BASE_PRIVACY_H
#define DECANT_BASE_PRIVACY_H

#include <sys/stat.h>

/* For a file whose content is about to be read. */
void privacy_note(const struct stat *status);

/* The mode, without what the files that were read do not allow. */
mode_t privacy_limit(mode_t mode);

/* For a new file. If only one group may read the others, it gets that group or none. */
void privacy_set_group(int descriptor);

#endif
