/* A cell's text, which comes in runs that each have a font. Only one thing about a font counts:
 * whether the run is raised, as the mark of a footnote and an exponent are. */
#ifndef DECANT_XLSX_RICH_TEXT_H
#define DECANT_XLSX_RICH_TEXT_H

#include "pipeline/base/buffer.h"
#include "pipeline/data/formats/xlsx/package.h"

/* A set of footnotes' marks has a bit for each small number and each letter. */
enum {
    FOOTNOTE_MARKS = 64
};

/* This bit is for signs such as * and †, which can be nothing else. */
#define FOOTNOTE_SIGN (UINT64_C(1) << (FOOTNOTE_MARKS - 1))

struct rich_text {
    struct text text; /* raised digits are spelt as in m² */
    uint64_t marks;   /* that it ends in, if any */
    size_t body;      /* its size without those */
};

/* Start with `text` set. It is told of each element within a cell or a shared text. */
struct rich_reader {
    struct buffer text;
    size_t body; /* up to the end of the last run that is not raised, and is not blank */
    bool is_raised;
    bool is_phonetic;
};

void rich_start(struct rich_reader *reader, const struct xml_element *element);
void rich_end(struct rich_reader *reader, const struct xml_element *element, struct text text);

/* Gives what has been read, in `arena`, and starts anew. */
struct rich_text rich_take(struct rich_reader *reader, struct arena *arena);

/* The mark with which a line of notes starts, as in "3 Estimated."; or 0. */
uint64_t footnote_explained_by(struct text line);

#endif
