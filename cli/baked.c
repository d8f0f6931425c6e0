#include "baked.h"

#include "file.h"
#include "output.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BAKED_BYTES = 1 << 30 };

/* Distinct texts, numbered from 1. */
typedef struct texts {
    char **list;
    size_t count;
} texts;

typedef struct plan_log {
    pthread_mutex_t lock; /* `check` plans on several devices at once. */
    const char *path;
    FILE *file;
    texts lines, sources;
    pfx_status status;
} plan_log;

static pfx_cli_file kernels;
static plan_log plans = {.lock = PTHREAD_MUTEX_INITIALIZER};

static pfx_status number_text(texts *known, const char *text, size_t *number, bool *is_new) {
    for (*number = known->count; *number > 0 && strcmp(known->list[*number - 1], text) != 0;)
        --*number;
    *is_new = *number == 0;
    if (!*is_new)
        return PFX_SUCCESS;
    char **longer = (char **)realloc((void *)known->list, (known->count + 1) * sizeof *longer);
    known->list = longer ? longer : known->list;
    if (!longer || !(longer[known->count] = strdup(text)))
        return PFX_NO_MEMORY;
    *number = ++known->count;
    return PFX_SUCCESS;
}

static void release_texts(texts *known) {
    while (known->count > 0)
        free(known->list[--known->count]);
    free((void *)known->list);
}

static char *name_of(char *path) {
    char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Each source lies beside the log, under the log's name and a number. */
static pfx_status save_source(plan_log *log, const char *wgsl, char path[PATH_MAX]) {
    size_t number = 0;
    bool is_new = false;
    PFX_TRY(number_text(&log->sources, wgsl, &number, &is_new));
    snprintf(path, PATH_MAX, "%s.%zu.wgsl", log->path, number);
    /* In a list, a blank would end the name, and a comma would split it. */
    for (char *at = name_of(path); (at = strpbrk(at, " \t\r\n,"));)
        *at = '_';
    if (!is_new)
        return PFX_SUCCESS;
    FILE *file = fopen(path, "wb");
    if (file)
        fputs(wgsl, file);
    return file && fclose(file) == 0 ? PFX_SUCCESS : pfx_cli_cannot_write(path);
}

static pfx_status write_line(plan_log *log, const char *line, const char *wgsl) {
    char path[PATH_MAX] = "", whole[2 * PATH_MAX];
    if (wgsl)
        PFX_TRY(save_source(log, wgsl, path));
    snprintf(whole, sizeof whole, "%s%s%s\n", line, wgsl ? " wgsl=" : "", name_of(path));
    size_t number = 0;
    bool is_new = false;
    PFX_TRY(number_text(&log->lines, whole, &number, &is_new));
    if (is_new && (fputs(whole, log->file) < 0 || fflush(log->file) != 0))
        return pfx_cli_cannot_write(log->path);
    return PFX_SUCCESS;
}

static void add_plan(void *context, const char *line, const char *wgsl) {
    plan_log *log = context;
    pthread_mutex_lock(&log->lock);
    if (log->status.code == PFX_OK)
        log->status = write_line(log, line, wgsl);
    pthread_mutex_unlock(&log->lock);
}

pfx_status pfx_cli_begin_baked(pfx_cli_call *call) {
    if (call->baked_path) {
        PFX_TRY(pfx_cli_load(call->baked_path, MAX_BAKED_BYTES, &kernels));
        call->open.options.baked = (pfx_baked){kernels.data, kernels.size};
    }
    if (!call->log_path)
        return PFX_SUCCESS;
    plans.path = call->log_path;
    plans.file = fopen(plans.path, "w");
    call->open.options.plan_log = (pfx_plan_log){add_plan, &plans};
    return plans.file ? PFX_SUCCESS : pfx_cli_cannot_write(plans.path);
}

pfx_status pfx_cli_end_baked(const pfx_cli_call *call, pfx_status outcome) {
    free(kernels.memory);
    release_texts(&plans.lines);
    release_texts(&plans.sources);
    if (plans.file && fclose(plans.file) != 0)
        plans.status = pfx_cli_cannot_write(call->log_path);
    return outcome.code == PFX_OK ? plans.status : outcome;
}
