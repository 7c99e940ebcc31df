#ifndef DECANT_BASE_VERSION_H
#define DECANT_BASE_VERSION_H

#define DECANT_VERSION "0.1.0"

/* A hash of the source that this program was built from. The Makefile writes its definition. */
extern const char decant_build[];

#endif
