#include "baked.h"
#include "command.h"
#include "output.h"
#include "progress.h"
#include "store.h"
#include "work.h"

#include <string.h>

#define X(command) extern const pfx_cli_command command;
#include "commands.inc"
#undef X

static const pfx_cli_command *const commands[] = {
#define X(command) &(command),
#include "commands.inc"
#undef X
    NULL,
};

static const pfx_cli_command *find_command(const char *name) {
    for (const pfx_cli_command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

static void print_commands(const char *heading, bool on_arrays) {
    printf("\n%s:\n", heading);
    for (const pfx_cli_command *const *command = commands; *command; command++)
        if (((*command)->compute != NULL) == on_arrays)
            printf("  %-11s%s\n", (*command)->name, (*command)->summary);
}

static void print_help(void) {
    printf("Usage: prefixa COMMAND [OPTIONS] [IN]\n\n"
           "Parallel primitives on the GPU, over any monoid.\n");
    print_commands("Commands on arrays", true);
    print_commands("Other commands", false);
    printf("\nOptions of every command:\n");
    pfx_cli_print_common_options();
    printf("\nIN is a .npy file, or text: a list of numbers, or a table such as CSV. It defaults\n"
           "to standard input. Try:  echo 3 1 4 1 5 | prefixa scan\n\n"
           "'prefixa COMMAND --help' lists a command's own options, and 'prefixa --version'\n"
           "prints the version.\n");
}

static void print_command_help(const pfx_cli_command *command) {
    printf("Usage: prefixa %s [OPTIONS]", command->name);
    if (command->leading)
        printf(" %s", command->leading);
    if (command->operand)
        printf(" [%s]", command->operand);
    printf("\n\n%s\n\nOptions:\n", command->summary);
    pfx_cli_print_options(command);
    pfx_cli_print_common_options();
}

static pfx_status run_command(const pfx_cli_command *command, int count, char **arguments) {
    pfx_cli_call call;
    PFX_TRY(pfx_cli_parse(command, count - 1, arguments + 1, &call));
    call.program = arguments[0];
    if (!command->always_compiles)
        call.open.options.store = pfx_cli_user_store();
    if (call.help) {
        print_command_help(command);
        return PFX_SUCCESS;
    }
    PFX_TRY(pfx_cli_open_output(call.out_path, &call.out));
    pfx_status status = pfx_cli_begin_baked(&call);
    if (status.code == PFX_OK)
        status = command->run ? command->run(&call) : pfx_cli_run_work(&call);
    status = pfx_cli_end_baked(&call, status);
    pfx_cli_end_progress();
    return pfx_cli_close_output(call.out_path, call.out, status);
}

int main(int count, char **arguments) {
    const char *first = count > 1 ? arguments[1] : "";
    const pfx_cli_command *command = find_command(first);
    pfx_status status = PFX_SUCCESS;
    if (command)
        status = run_command(command, count, arguments);
    else if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        print_help();
    else if (strcmp(first, "--version") == 0)
        printf("prefixa %s\n", pfx_version_string());
    else if (*first == '\0' || *first == '-')
        status = pfx_fail(PFX_CLI_USAGE, "a command must come first");
    else
        status = pfx_fail(PFX_CLI_USAGE, "there is no command '%s'", first);

    if (status.code == PFX_OK)
        return 0;
    fprintf(stderr, "prefixa: %s\n", status.message);
    if (status.code != PFX_CLI_USAGE)
        return 1;
    fprintf(stderr, "Try 'prefixa %s%s--help'.\n", command ? first : "", command ? " " : "");
    return 2;
}
