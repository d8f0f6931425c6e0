/* Turns a list of plans into kernels for pfx_options.baked. docs/baking.md describes the list. */
#include "description.h"
#include "output.h"
#include "progress.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#ifdef PFX_HAS_COMPILER
#include <prefixa/compiler.h>

enum { MAX_LIST_BYTES = 64 << 20, MAX_WORDS = 64, MAX_PLANS_IN_LINE = 4096, BYTES_IN_LINE = 24 };

/* What the command holds. All of it is released afterwards. */
typedef struct bakery {
    pfx_cli_file list;
    size_t line; /* From 1. */
    pfx_baker *baker;
    FILE *depfile;
} bakery;

/* One line of the list. An option with several values has commas between them. */
typedef struct line {
    const char *primitive, *tuning;
    size_t option_count;
    const char *options[MAX_WORDS];
} line;

/* ---- The files that the output depends on, in the syntax of Make ---- */

static void print_path(FILE *depfile, const char *path) {
    char whole[PATH_MAX];
    for (const char *at = realpath(path, whole) ? whole : path; *at; at++)
        fprintf(depfile, "%s%c", *at == '$' ? "$" : strchr(" #", *at) ? "\\" : "", *at);
}

static void depend_on(const bakery *b, const char *path) {
    if (!b->depfile || pfx_cli_is_stdin(path))
        return;
    fputs(" \\\n  ", b->depfile);
    print_path(b->depfile, path);
}

static pfx_status open_depfile(const pfx_cli_call *call, bakery *b) {
    const char *path = pfx_cli_given(call, "depfile");
    if (!path)
        return PFX_SUCCESS;
    if (!call->out_path)
        return pfx_fail(PFX_CLI_USAGE, "--depfile needs -o");
    b->depfile = fopen(path, "w");
    if (!b->depfile)
        return pfx_cli_cannot_write(path);
    print_path(b->depfile, call->out_path);
    fputs(":", b->depfile);
    depend_on(b, call->leading);
    return PFX_SUCCESS;
}

static pfx_status close_depfile(const pfx_cli_call *call, const bakery *b, pfx_status outcome) {
    if (!b->depfile)
        return outcome;
    fputs("\n", b->depfile);
    bool is_written = fclose(b->depfile) == 0;
    return is_written || outcome.code != PFX_OK
               ? outcome
               : pfx_cli_cannot_write(pfx_cli_given(call, "depfile"));
}

/* ---- Plans ---- */

static size_t count_values(const char *option) {
    size_t count = 1;
    while ((option = strchr(option + 1, ',')))
        count++;
    return count;
}

/* Writes the option with just one of its values. A path starts from the list's folder. */
static pfx_status pick_value(const bakery *b, const char *option, size_t nth,
                             char picked[PATH_MAX]) {
    size_t name = strchr(option, '=') ? strcspn(option, "=") + 1 : 0;
    const char *value = option + name, *slash = strrchr(b->list.name, '/');
    while (nth-- > 0)
        value += strcspn(value, ",") + 1;
    bool is_relative = strncmp(option, "wgsl=", name) == 0 && name && *value != '/' && slash;
    if (snprintf(picked, PATH_MAX, "%.*s%.*s%.*s", (int)name, option,
                 is_relative ? (int)(slash + 1 - b->list.name) : 0, b->list.name,
                 (int)strcspn(value, ","), value) >= PATH_MAX)
        return pfx_fail(PFX_CLI_FAILED, "'%.32s...' is too long", option);
    return PFX_SUCCESS;
}

static void warn_of_refusals(const bakery *b, uint32_t refusing) {
    for (uint32_t i = 0; pfx_profile_name(i); i++) {
        if (!(refusing >> i & 1))
            continue;
        pfx_cli_end_progress();
        fprintf(stderr,
                "prefixa: %s:%zu: warning: this plan is past the limits of the profile '%s'\n",
                b->list.name, b->line, pfx_profile_name(i));
    }
}

/* `choice` has a digit for each option, which picks its value. */
static pfx_status bake_choice(const bakery *b, const line *words, size_t choice,
                              char (*picked)[PATH_MAX], pfx_cli_description *plan) {
    PFX_TRY(pfx_cli_begin_description("a line", words->primitive, plan));
    for (size_t i = 0; i < words->option_count; i++) {
        size_t values = count_values(words->options[i]);
        PFX_TRY(pick_value(b, words->options[i], choice % values, picked[i]));
        PFX_TRY(pfx_cli_describe(plan, picked[i]));
        choice /= values;
    }
    if (plan->wgsl.memory)
        depend_on(b, plan->wgsl.name);
    uint32_t refusing = 0;
    pfx_bake_desc desc = {plan->primitive, plan->desc, words->tuning};
    PFX_TRY(pfx_cli_blame_wgsl(plan, pfx_bake_plan(b->baker, &desc, &refusing)));
    warn_of_refusals(b, refusing);
    return PFX_SUCCESS;
}

static pfx_status bake_choices(const bakery *b, const line *words) {
    size_t plans = 1;
    for (size_t i = 0; i < words->option_count; i++)
        if ((plans *= count_values(words->options[i])) > MAX_PLANS_IN_LINE)
            return pfx_fail(PFX_CLI_FAILED, "a line may stand for %d plans at most",
                            MAX_PLANS_IN_LINE);
    char(*picked)[PATH_MAX] = calloc(words->option_count + 1, sizeof *picked);
    pfx_status status = picked ? PFX_SUCCESS : PFX_NO_MEMORY;
    for (size_t choice = 0; choice < plans && status.code == PFX_OK; choice++) {
        pfx_cli_description plan = {0};
        status = bake_choice(b, words, choice, picked, &plan);
        pfx_cli_release_description(&plan);
    }
    free(picked);
    return status;
}

/* Cuts the next word off a line, or gives NULL. Double quotes keep blanks in it, and are dropped.
 */
static const char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, " \t"), *from = word, *to = word;
    if (!*word || *word == '#')
        return NULL;
    for (bool is_quoted = false; *from && (is_quoted || !isblank((unsigned char)*from)); from++) {
        if (*from == '"')
            is_quoted = !is_quoted;
        else
            *to++ = *from;
    }
    *rest = *from ? from + 1 : from;
    *to = '\0';
    return word;
}

static pfx_status add_option(line *words, const char *option) {
    if (words->option_count == MAX_WORDS)
        return pfx_fail(PFX_CLI_FAILED, "a line may have %d options at most", MAX_WORDS);
    size_t name = strcspn(option, "=");
    for (size_t i = 0; i < words->option_count; i++)
        if (strncmp(words->options[i], option, name + 1) == 0)
            return pfx_fail(PFX_CLI_FAILED,
                            "'%.*s' is given twice; to bake several values, join them with commas",
                            (int)name, option);
    words->options[words->option_count++] = option;
    return PFX_SUCCESS;
}

static pfx_status bake_line(const bakery *b, char *text) {
    line words = {.primitive = next_word(&text)};
    if (!words.primitive)
        return PFX_SUCCESS;
    for (const char *word; (word = next_word(&text));) {
        if (strncmp(word, "tuning=", strlen("tuning=")) == 0)
            words.tuning = word + strlen("tuning=");
        else
            PFX_TRY(add_option(&words, word));
    }
    return bake_choices(b, &words);
}

static pfx_status bake_list(bakery *b) {
    for (char *text = b->list.data, *next; *text; text = next) {
        char *end = text + strcspn(text, "\r\n");
        next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        b->line++;
        pfx_cli_progress("baking", (size_t)(text - b->list.data), b->list.size);
        pfx_status status = bake_line(b, text);
        if (status.code != PFX_OK)
            return pfx_fail(PFX_CLI_FAILED, "%s:%zu: %s", b->list.name, b->line, status.message);
    }
    return PFX_SUCCESS;
}

/* ---- The command ---- */

static bool is_identifier(const char *name) {
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_')
            return false;
    return *name && !isdigit((unsigned char)*name);
}

static void print_c(FILE *out, const char *name, pfx_baked baked) {
    fprintf(out,
            "/* Kernels from `prefixa bake`, for the `baked` of pfx_options in Prefixa %s. */\n"
            "#include <prefixa/device.h>\n\n"
            "static const unsigned char %s_bytes[] = {",
            pfx_version_string(), name);
    for (size_t i = 0; i < baked.size; i++)
        fprintf(out, "%s%d,", i % BYTES_IN_LINE ? "" : "\n", ((const uint8_t *)baked.data)[i]);
    fprintf(out,
            "\n};\n\n"
            "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
            "const pfx_baked %s = {%s_bytes, sizeof %s_bytes};\n",
            name, name, name);
}

static pfx_status create_baker(const pfx_cli_call *call, bakery *b) {
    pfx_baker_desc desc = {.with_queue_scope = pfx_cli_given(call, "queue-scope"),
                           .store = call->open.options.store};
    const char *name;
    for (size_t i = 0; (name = pfx_cli_given_nth(call, "profile", i)); i++) {
        unsigned profile = 0;
        PFX_TRY(pfx_cli_choose("--profile", name, pfx_profile_name, &profile));
        desc.profiles |= 1U << profile;
    }
    return pfx_create_baker(&desc, &b->baker);
}

static pfx_status bake(const pfx_cli_call *call, bakery *b) {
    const char *name = pfx_cli_given(call, "name");
    if (name && !is_identifier(name))
        return pfx_fail(PFX_CLI_USAGE, "--name takes a name in C, not '%s'", name);
    PFX_TRY(pfx_cli_load(call->leading, MAX_LIST_BYTES, &b->list));
    PFX_TRY(pfx_cli_expect_text(&b->list));
    PFX_TRY(create_baker(call, b));
    PFX_TRY(open_depfile(call, b));
    PFX_TRY(bake_list(b));

    pfx_baked baked;
    PFX_TRY(pfx_gather_baked(b->baker, &baked));
    if (pfx_cli_given(call, "binary"))
        (void)fwrite(baked.data, 1, baked.size, call->out);
    else
        print_c(call->out, name ? name : "prefixa_kernels", baked);
    return PFX_SUCCESS;
}

static pfx_status run(const pfx_cli_call *call) {
    bakery b = {0};
    pfx_status status = close_depfile(call, &b, bake(call, &b));
    pfx_destroy_baker(b.baker);
    free(b.list.memory);
    return status;
}
#else
static pfx_status run(const pfx_cli_call *call) {
    return pfx_fail(PFX_ERROR_UNSUPPORTED,
                    "%s has no compiler; bake with a build that has PREFIXA_VULKAN and "
                    "PREFIXA_COMPILER on",
                    call->program);
}
#endif

const pfx_cli_command pfx_cli_bake = {
    .name = "bake",
    .leading = "LIST",
    .summary = "Compile a list of plans ahead of time, into a C file of SPIR-V",
    .options = {{"name", "NAME", "of the pfx_baked in C; prefixa_kernels by default"},
                {"profile", "NAME", "nvidia, amd, wide, narrow, least or software; repeatable"},
                {"queue-scope", NULL, "also for vulkanMemoryModel without its DeviceScope"},
                {"binary", NULL, "write the bytes themselves, and no C"},
                {"depfile", "FILE", "list the files that were read, for Make and Ninja"}},
    .run = run,
};
