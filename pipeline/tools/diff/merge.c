#include "pipeline/tools/diff/merge.h"

#include "pipeline/base/buffer.h"
#include "pipeline/base/digest.h"
#include "pipeline/tools/diff/pairing.h"

struct lines {
    text_list all; /* without their ends */
    LIST(uint64_t) keys;
};

/* What one side did at a line of the base. */
struct line_change {
    bool is_removed;
    size_t end;    /* of the lines that are removed from here on, if that starts here */
    text_list new; /* in their place, or else before this line */
};

static struct lines lines_of(struct arena *arena, struct text text) {
    struct lines lines = {0};
    for (struct text line; text.size && text_split(&text, TEXT("\n"), &line);) {
        *LIST_PUSH(arena, lines.all) = line;
        *LIST_PUSH(arena, lines.keys) = hash_quickly(line);
    }
    return lines;
}

/* One for each line of the base, and one for its end. */
static struct line_change *changes_of(struct arena *arena, struct lines base, struct text text) {
    struct lines side = lines_of(arena, text);
    const uint32_t *matches =
        match_sequences(arena, (struct sequence){base.keys.items, base.keys.count},
                        (struct sequence){side.keys.items, side.keys.count}, false);
    struct line_change *changes = ARENA_NEW(arena, struct line_change, base.all.count + 1);
    for (size_t i = 0, start = 0; i <= side.all.count; i++) {
        if (i < side.all.count && matches[i] == UNPAIRED) {
            *LIST_PUSH(arena, changes[start].new) = side.all.items[i];
            continue;
        }
        size_t end = changes[start].end = i < side.all.count ? matches[i] : base.all.count;
        for (; start < end; start++)
            changes[start].is_removed = true;
        start++;
    }
    return changes;
}

static bool are_same(const struct line_change *a, const struct line_change *b) {
    bool is_same = a->end == b->end && a->new.count == b->new.count;
    for (size_t i = 0; is_same && i < a->new.count; i++)
        is_same = text_equal(a->new.items[i], b->new.items[i]);
    return is_same;
}

static void add_lines(struct buffer *to, text_list lines, const char *lead) {
    FOR_EACH (line, lines) {
        size_t indent = 0;
        while (indent < line->size && line->data[indent] == ' ')
            indent++;
        buffer_format(to, "%.*s%s%.*s\n", TEXT_ARGS(text_slice(*line, 0, indent)), lead,
                      TEXT_ARGS(text_after(*line, indent)));
    }
}

struct merge texts_merge(struct arena *arena, struct text base, struct text mine,
                         struct text theirs, const char *lead) {
    struct lines lines = lines_of(arena, base);
    const struct line_change *own = changes_of(arena, lines, mine);
    struct line_change *other = changes_of(arena, lines, theirs);
    struct buffer text = buffer_in(arena);
    size_t clashes = 0;
    for (size_t at = 0; at <= lines.all.count; at++) {
        bool is_own_too = are_same(&own[at], &other[at]);
        bool clashes_here = false;
        for (size_t i = at; !is_own_too && i < other[at].end; i++)
            clashes_here |= own[i].is_removed;
        for (size_t i = at; clashes_here && i < other[at].end; i++)
            other[i].is_removed = false;
        clashes += clashes_here;
        if (!is_own_too)
            add_lines(&text, other[at].new, clashes_here ? lead : "");
        add_lines(&text, own[at].new, "");
        if (at < lines.all.count && !own[at].is_removed && !other[at].is_removed)
            add_lines(&text, (text_list){&lines.all.items[at], 1}, "");
    }
    return (struct merge){buffer_text(&text), clashes};
}
