/* What a command is. Each lives in a file of its own, where the build finds it. */
#ifndef PFX_CLI_COMMAND_H
#define PFX_CLI_COMMAND_H

#include <prefixa/errors.h>
#include <prefixa/prefixa.h>

#include <stdio.h>

/* Codes for pfx_fail beyond the library's. Wrong usage exits with 2 and any other error with 1. */
#define PFX_CLI_USAGE ((pfx_code)100)
#define PFX_CLI_FAILED ((pfx_code)101)

#define PFX_CLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { PFX_CLI_MAX_OPTIONS = 16, PFX_CLI_MAX_GIVEN = 256 };

typedef struct pfx_cli_option {
    const char *name; /* Without its dashes. */

    /* What the help calls its value. NULL for a flag. Two words stand for two values, which are
     * read as if the option had been repeated. */
    const char *value;
    const char *help;
} pfx_cli_option;

typedef struct pfx_cli_call pfx_cli_call;
typedef struct pfx_cli_work pfx_cli_work;

typedef struct pfx_cli_command {
    const char *name;

    /* What the help calls its operands, or NULL for one that it lacks. */
    const char *leading;  /* This one comes first, and must be given. */
    const char *operand;  /* This one may be left out, */
    bool repeats_operand; /* or with this, be given any number of times. */

    const char *summary;
    pfx_cli_option options[PFX_CLI_MAX_OPTIONS];
    bool always_compiles; /* It leaves the user's store of kernels alone. */
    bool keeps_shape;     /* Its input keeps the shape of a .npy file, even without --axis. */

    /* It has one of these: `run` if it writes a report, or `compute` if it writes an array. */
    pfx_status (*run)(const pfx_cli_call *call);
    pfx_status (*compute)(pfx_cli_work *work);
} pfx_cli_command;

struct pfx_cli_call {
    const char *program; /* As it was started. */
    const pfx_cli_command *command;
    struct {
        const char *name, *value;
    } given[PFX_CLI_MAX_GIVEN]; /* Read these with pfx_cli_given. */
    size_t given_count;
    const char *leading;
    const char *operand; /* May be NULL. */
    char **operands;     /* All of an operand that repeats. */
    size_t operand_count;
    pfx_open_desc open;                /* From the common options, ready for pfx_open. */
    const char *baked_path, *log_path; /* Each may be NULL. */
    bool help;

    /* Results go to `out`. Write errors are reported, and a file is replaced, afterwards. */
    FILE *out;
    const char *out_path; /* NULL for standard output. */
    bool out_is_npy;
};

/* `arguments[0]` is the command's name. */
pfx_status pfx_cli_parse(const pfx_cli_command *command, int count, char **arguments,
                         pfx_cli_call *call);

/* The value of one of the command's own options, "" for a flag, or NULL if it was not given. */
const char *pfx_cli_given(const pfx_cli_call *call, const char *name);

/* The same for an option that may be repeated, counting from 0. */
const char *pfx_cli_given_nth(const pfx_cli_call *call, const char *name, size_t nth);

/* Finds `word` among the names that `name_of` gives until NULL, for the value of `option`. */
pfx_status pfx_cli_choose(const char *option, const char *word, const char *(*name_of)(unsigned),
                          unsigned *choice);

void pfx_cli_print_options(const pfx_cli_command *command);
void pfx_cli_print_common_options(void);

#endif
