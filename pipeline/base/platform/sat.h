/* PicoSAT, whose header Debian keeps in a folder and Fedora does not. Homebrew has none, so a build
 * may go without it. Its calls then do nothing, and the solvers say what is missing. */
#ifndef DECANT_PLATFORM_SAT_H
#define DECANT_PLATFORM_SAT_H

#ifndef DECANT_WITHOUT_PICOSAT
#define HAS_PICOSAT 1
#if __has_include(<picosat/picosat.h>)
#include <picosat/picosat.h>
#else
#include <picosat.h>
#endif
#else
#define HAS_PICOSAT 0

typedef struct PicoSAT PicoSAT;

enum {
    PICOSAT_UNKNOWN,
    PICOSAT_SATISFIABLE,
    PICOSAT_UNSATISFIABLE,
};

static inline int picosat_absent(const void *sat, ...) {
    (void)sat;
    return 0;
}

#define picosat_minit(...) ((void)picosat_absent(__VA_ARGS__), (PicoSAT *)0)
#define picosat_visits(sat) (unsigned long long)picosat_absent(sat)
#define picosat_add picosat_absent
#define picosat_adjust picosat_absent
#define picosat_assume picosat_absent
#define picosat_deref picosat_absent
#define picosat_failed_assumption picosat_absent
#define picosat_reset picosat_absent
#define picosat_sat picosat_absent
#define picosat_set_default_phase_lit picosat_absent
#define picosat_set_interrupt picosat_absent
#define picosat_set_more_important_lit picosat_absent
#define picosat_set_plain picosat_absent
#endif

#endif
