#ifndef DECANT_XLSX_PACKAGE_H
#define DECANT_XLSX_PACKAGE_H

/* A workbook as the zip of XML files that it is, by minizip and Expat. */
#include "pipeline/base/feed.h"

/* What the format sets. */
enum {
    SHEET_ROWS = 1048576,
    SHEET_COLUMNS = 16384,
    SHEET_CELL_LENGTH = 32767, /* in UTF-16 units */
    ESCAPE_LENGTH = sizeof "_x0000_" - 1,
};

struct package;

/* Names have lost their prefixes, in which writers differ. */
struct xml_element {
    const char *name;
    const char *parent; /* "" for the root */
    const char **attributes;
};

/* "" if there is none. */
const char *attribute_of(const struct xml_element *element, const char *name);
bool attribute_is_true(const struct xml_element *element, const char *name);

static inline bool element_is(const struct xml_element *element, const char *parent,
                              const char *name) {
    return strcmp(element->name, name) == 0 && strcmp(element->parent, parent) == 0;
}

/* Either function may be NULL. At its end an element has no attributes, and `text` is what stands
 * since the last tag. */
struct xml_visitor {
    bool (*start)(void *caller, const struct xml_element *element, struct error *error);
    bool (*end)(void *caller, const struct xml_element *element, struct text text,
                struct error *error);
    void *caller;
};

/* The package lasts as long as `arena`. */
bool package_open(struct package **package, struct arena *arena, const struct feed *feed,
                  struct error *error);

/* Whether its files carry the time of their saving. Those that libxlsxwriter writes do not. */
bool package_is_dated(struct package *package);

/* Reads one of its files through. */
bool package_walk(struct package *package, const char *part, struct xml_visitor visitor,
                  struct error *error);

/* Says that the workbook is damaged, and how. Returns false. */
bool package_refuse(const struct package *package, struct error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
