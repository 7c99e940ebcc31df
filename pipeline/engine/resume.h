/* The part of planning that serves --after and --with. */
#ifndef DECANT_ENGINE_RESUME_H
#define DECANT_ENGINE_RESUME_H

#include "pipeline/engine/plan.h"

/* Decides where each step up to `plan->after` gets its table, and reports any that a later step
 * needs and cannot have. */
bool plan_resume(struct plan *plan, struct problems *problems);

#endif
