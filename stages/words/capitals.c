#include "stages/words/capitals.h"

#include "pipeline/base/unicode.h"

#include <utf8proc.h>

void add_in_capitals(struct buffer *buffer, struct text text) {
    enum {
        SHARP_S = 0xDF
    };
    while (text.size) {
        int32_t code_point = utf8_next(&text);
        if (code_point < 0x80)
            buffer_add_byte(buffer, ascii_upper((char)code_point));
        else if (code_point == SHARP_S)
            buffer_add_string(buffer, "SS");
        else
            utf8_add(buffer, utf8proc_toupper(code_point));
    }
}

void add_in_small_letters(struct buffer *buffer, struct text text) {
    while (text.size)
        utf8_add(buffer, utf8proc_tolower(utf8_next(&text)));
}
