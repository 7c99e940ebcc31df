/* Files and folders to remove if the process is interrupted or runs out of memory. */
#ifndef DECANT_BASE_CLEANUP_H
#define DECANT_BASE_CLEANUP_H

/* Makes SIGINT, SIGTERM, SIGHUP and SIGPIPE call cleanup_now before they end the process. */
void cleanup_on_signals(void);

/* Remembers a copy of `path`. Add a folder before what is in it. Any thread may call this. */
void cleanup_add(const char *path);

/* Removes every remembered path that still exists, newest first. Safe in a signal handler. */
void cleanup_now(void);

/* Forgets every path. Call it while no other thread runs. */
void cleanup_forget(void);

#endif
