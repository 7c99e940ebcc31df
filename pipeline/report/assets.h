/* The files in web/. make/sources/report.mk writes their definitions. */
#ifndef DECANT_REPORT_ASSETS_H
#define DECANT_REPORT_ASSETS_H

#include "pipeline/base/text.h"

extern const struct text report_template;
extern const struct text report_style;
extern const struct text report_script;

#endif
