#ifndef DECANT_BASE_VERSION_H
#define DECANT_BASE_VERSION_H

#include "pipeline/base/arena.h"

#define DECANT_VERSION "0.2.0"

/* A hash of the source that this program was built from. The Makefile writes its definition. */
extern const char decant_build[];

/* The versions of the libraries whose tables can change a result, as they are at run time. */
const char *library_versions(struct arena *arena);

#endif
