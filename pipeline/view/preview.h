/* The first rows of a step's saved table. */
#ifndef DECANT_VIEW_PREVIEW_H
#define DECANT_VIEW_PREVIEW_H

#include "pipeline/store/record.h"
#include "pipeline/view/terminal.h"

bool print_preview(const struct terminal *terminal, const struct step_record *step,
                   struct error *error);

#endif
