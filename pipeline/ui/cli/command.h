/* A command is a descriptor, as a stage is. Parsing, help and completion all read it. */
#ifndef DECANT_CLI_COMMAND_H
#define DECANT_CLI_COMMAND_H

#include "pipeline/base/error.h"
#include "pipeline/ui/terminal/terminal.h"

enum exit_status {
    EXIT_DONE = 0,
    EXIT_DIFFERENT =
        1, /* there is a doubt, an `expect` or a check failed, or there are differences */
    EXIT_ERROR = 2,
};

/* Each with the type of its field. */
enum flag_type {
    FLAG_SWITCH, /* bool */
    FLAG_TEXT,   /* const char * */
    FLAG_TEXTS,  /* string_list; the flag may be repeated */
    FLAG_COUNT,  /* size_t, at least `least` */
    FLAG_SIZE,   /* size_t, from bytes or a number with K, M, G or T, at least `least` */
    FLAG_CHOICE, /* int: the place of the word in `choices`, counting from `least` */
};

/* A table of flags ends with a zeroed one. */
struct flag {
    const char *name; /* without the dashes */
    enum flag_type type;
    size_t offset;
    const char *value; /* what the help calls it: FILE and DIR complete as paths */
    const char *help;
    char letter; /* for a short form, or 0 */
    size_t least;
    const char *const *choices; /* ends with NULL */
    /* For one that stands in for a key of a job, and so goes into the invocation's `reading`:
     * "KEY=", or all of "KEY=VALUE" for a switch. */
    const char *key;
};

#define FLAG(word, settings, field, kind)                                                          \
    .name = (word), .type = FLAG_##kind, .offset = offsetof(settings, field)

/* The choices of --format. */
enum {
    FORMAT_TEXT,
    FORMAT_JSON,
};

#define FORMAT_FLAG(settings)                                                                      \
    FLAG("format", settings, format, CHOICE), .value = "text|json",                                \
                                              .choices = (const char *const[]) {                   \
        "text", "json", NULL                                                                       \
    }

/* One use of a command. */
struct invocation {
    void *settings;
    string_list operands;
    string_list reading;      /* how to read the table, as language/job/flags.h has it */
    struct arena *arena;      /* freed afterwards */
    struct terminal terminal; /* standard output */
    struct buffer text;       /* for that; whatever is in it at the end is printed */
    enum exit_status status;  /* unless the command fails */
};

struct command {
    const char *name;
    /* As the help shows them, which also says how many there may be: "JOB [STEP]", "JOB..." or
     * "JOB | OLD NEW". */
    const char *operands;
    bool counts_operands; /* itself, and so may be given more than those */
    /* May be NULL. How many of the last arguments are operands, whatever they look like. */
    size_t (*count_last_operands)(string_list arguments);
    const char *summary;
    const char *details;      /* may be NULL */
    const struct flag *flags; /* may be NULL */
    bool reads_table;         /* and so also takes an input's options as flags */
    bool takes_mode;          /* and --allow, though it reads no table */
    size_t settings_size;
    const void *defaults; /* the settings before any flag; NULL for zeroes */

    bool (*run)(struct invocation *call, struct error *error);
};

#define FLAGS_INTO(table, settings) .flags = (table), .settings_size = sizeof(settings)

/* Ends with NULL. */
extern const struct command *const commands[];

const struct command *command_find(const char *name);

/* Its own, and then any for reading a table. */
typedef LIST(struct flag) flag_list;
flag_list command_flags(struct arena *arena, const struct command *command);

/* Fills the settings and operands from the arguments that follow the command's name. */
bool command_parse(const struct command *command, string_list arguments, struct invocation *call,
                   struct error *error);

/* The help for the program and for each command, from their descriptors. */
#define PROGRAM_SUMMARY "runs a YAML job over a CSV table, and keeps every table on the way"
#define EXIT_STATUSES                                                                              \
    "0 done, 1 a doubt was raised, an expect or an assert failed, or there are differences, 2 an " \
    "error"

/* As in "decant run JOB [OPTIONS]" and "-o, --output FILE". */
const char *command_synopsis(struct arena *arena, const struct command *command);
const char *flag_synopsis(struct arena *arena, const struct flag *flag);

/* Its summary and details, as one paragraph. */
const char *command_description(struct arena *arena, const struct command *command);

void add_program_usage(struct buffer *to, const struct terminal *terminal);
void add_command_usage(struct buffer *to, const struct terminal *terminal,
                       const struct command *command);

#endif
