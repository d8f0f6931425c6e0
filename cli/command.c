#include "command.h"

#include <getopt.h>
#include <string.h>

enum { OUTPUT, BACKEND, DEVICE, NO_SUBGROUPS, MIN_LIMITS, BAKED, LOG_PLANS, HELP, COMMON_COUNT };

static const pfx_cli_option common[COMMON_COUNT] = {
    [OUTPUT] = {"output", "FILE", "or -o: write to FILE, as .npy if its name ends so"},
    [BACKEND] = {"backend", "API", "vulkan or webgpu"},
    [DEVICE] = {"device", "INDEX|NAME", "an index from 'prefixa info', or part of a name"},
    [NO_SUBGROUPS] = {"no-subgroups", NULL, "leave subgroup operations unused"},
    [MIN_LIMITS] = {"min-limits", NULL, "keep to the least limits that the APIs promise"},
    [BAKED] = {"baked", "FILE", "take all kernels from a file of 'prefixa bake --binary'"},
    [LOG_PLANS] = {"log-plans", "FILE", "list the plans that are made, for 'prefixa bake'"},
    [HELP] = {"help", NULL, "or -h: show this help"},
};

/* What getopt_long returns for the first long option, beyond every short one. */
enum { FIRST_LONG = 256 };

static size_t own_count(const pfx_cli_command *command) {
    size_t count = 0;
    while (count < PFX_CLI_MAX_OPTIONS && command->options[count].name)
        count++;
    return count;
}

static pfx_status set_backend(pfx_cli_call *call, const char *name) {
    if (strcmp(name, "vulkan") == 0)
        call->open.backend = PFX_BACKEND_VULKAN;
    else if (strcmp(name, "webgpu") == 0)
        call->open.backend = PFX_BACKEND_WEBGPU;
    else
        return pfx_fail(PFX_CLI_USAGE, "--backend takes vulkan or webgpu, not '%s'", name);
    return PFX_SUCCESS;
}

static pfx_status set_output(pfx_cli_call *call, const char *path) {
    const char *extension = strrchr(path, '.');
    call->out_path = strcmp(path, "-") == 0 ? NULL : path;
    call->out_is_npy = extension && strcmp(extension, ".npy") == 0;
    if (!*path)
        return pfx_fail(PFX_CLI_USAGE, "-o needs a file name");
    if (call->out_is_npy && !call->command->compute)
        return pfx_fail(PFX_CLI_USAGE, "%s writes text, not .npy", call->command->name);
    return PFX_SUCCESS;
}

static pfx_status set_option(pfx_cli_call *call, int index, const char *value) {
    switch (index) {
    case OUTPUT:
        return set_output(call, value);
    case BACKEND:
        return set_backend(call, value);
    case DEVICE:
        call->open.device = value;
        break;
    case NO_SUBGROUPS:
        call->open.options.disable |= PFX_FEATURE_SUBGROUPS;
        break;
    case MIN_LIMITS:
        call->open.options.min_limits = true;
        break;
    case BAKED:
        call->baked_path = value;
        break;
    case LOG_PLANS:
        call->log_path = value;
        break;
    case HELP:
        call->help = true;
        break;
    default:
        if (call->given_count == PFX_CLI_MAX_GIVEN)
            return pfx_fail(PFX_CLI_USAGE, "give at most %d options", PFX_CLI_MAX_GIVEN);
        call->given[call->given_count].name = call->command->options[index - COMMON_COUNT].name;
        call->given[call->given_count++].value = value;
    }
    return PFX_SUCCESS;
}

static pfx_status refuse_option(const pfx_cli_command *command, int found, const char *argument) {
    if (found == ':')
        return pfx_fail(PFX_CLI_USAGE, "%s needs a value", argument);
    if (optopt >= FIRST_LONG)
        return pfx_fail(PFX_CLI_USAGE, "%.*s takes no value", (int)strcspn(argument, "="),
                        argument);
    if (optopt)
        return pfx_fail(PFX_CLI_USAGE, "%s has no option -%c", command->name, optopt);
    return pfx_fail(PFX_CLI_USAGE, "%s has no option %s", command->name, argument);
}

static const pfx_cli_option *option_at(const pfx_cli_command *command, size_t index) {
    return index < COMMON_COUNT ? &common[index] : &command->options[index - COMMON_COUNT];
}

pfx_status pfx_cli_parse(const pfx_cli_command *command, int count, char **arguments,
                         pfx_cli_call *call) {
    *call = (pfx_cli_call){.command = command};
    struct option options[COMMON_COUNT + PFX_CLI_MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; i < COMMON_COUNT + own_count(command); i++) {
        const pfx_cli_option *option = option_at(command, i);
        options[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                     NULL, FIRST_LONG + (int)i};
    }

    for (int found; (found = getopt_long(count, arguments, ":o:h", options, NULL)) != -1;) {
        if (found == '?' || found == ':')
            return refuse_option(command, found, arguments[optind - 1]);
        int index = found == 'o' ? OUTPUT : found == 'h' ? HELP : found - FIRST_LONG;
        PFX_TRY(set_option(call, index, optarg ? optarg : ""));
        const pfx_cli_option *own = option_at(command, index);
        if (!own->value || !strchr(own->value, ' '))
            continue;
        if (optind == count)
            return pfx_fail(PFX_CLI_USAGE, "--%s needs %s", own->name, own->value);
        PFX_TRY(set_option(call, index, arguments[optind++]));
    }

    if (command->leading && optind < count)
        call->leading = arguments[optind++];
    else if (command->leading && !call->help)
        return pfx_fail(PFX_CLI_USAGE, "%s needs %s", command->name, command->leading);
    if (command->repeats_operand) {
        call->operands = arguments + optind;
        call->operand_count = (size_t)(count - optind);
        return PFX_SUCCESS;
    }
    if (optind < count && command->operand)
        call->operand = arguments[optind++];
    if (optind < count)
        return pfx_fail(PFX_CLI_USAGE, "'%s' is one argument too many for %s", arguments[optind],
                        command->name);
    return PFX_SUCCESS;
}

const char *pfx_cli_given(const pfx_cli_call *call, const char *name) {
    for (size_t i = call->given_count; i-- > 0;)
        if (strcmp(call->given[i].name, name) == 0)
            return call->given[i].value;
    return NULL;
}

const char *pfx_cli_given_nth(const pfx_cli_call *call, const char *name, size_t nth) {
    for (size_t i = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].name, name) == 0 && nth-- == 0)
            return call->given[i].value;
    return NULL;
}

pfx_status pfx_cli_choose(const char *option, const char *word, const char *(*name_of)(unsigned),
                          unsigned *choice) {
    char names[384] = "";
    for (*choice = 0; name_of(*choice); ++*choice) {
        if (strcmp(word, name_of(*choice)) == 0)
            return PFX_SUCCESS;
        const char *separator = *choice == 0 ? "" : name_of(*choice + 1) ? ", " : " or ";
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", separator, name_of(*choice));
    }
    return pfx_fail(PFX_CLI_USAGE, "%s takes %s, not '%s'", option, names, word);
}

static void print_options(const pfx_cli_option *options, size_t count) {
    enum { HELP_COLUMN = 24 };
    for (size_t i = 0; i < count; i++) {
        int width = printf("  --%s %s", options[i].name, options[i].value ? options[i].value : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", options[i].help);
    }
}

void pfx_cli_print_options(const pfx_cli_command *command) {
    print_options(command->options, own_count(command));
}

void pfx_cli_print_common_options(void) {
    print_options(common, COMMON_COUNT);
}
