#include "check/check.h"
#include "check/gpu_tiles.h"
#include "command.h"
#include "progress.h"

#include <pthread.h>

/* On a GPU most of the time goes to compiling, so several devices share the list. */
enum { HARDWARE_WORKERS = 4 };

typedef struct tally {
    pthread_mutex_t lock; /* For all below, and for the progress line. */
    FILE *out;
    bool verbose;
    pfx_case_list list;
    size_t next, passed, failed, left_out;
} tally;

typedef struct worker {
    tally *shared;
    pfx_device *device;
    pthread_t thread;
} worker;

static void record(tally *shared, const pfx_case *check, const char *obstacle, pfx_status status,
                   double seconds) {
    bool failed = status.code != PFX_OK;
    ++*(obstacle ? &shared->left_out : failed ? &shared->failed : &shared->passed);
    if (!failed && !shared->verbose)
        return;
    pfx_cli_end_progress();
    if (obstacle)
        fprintf(shared->out, "left out  %s: %s\n", check->name, obstacle);
    else if (failed)
        fprintf(shared->out, "FAILED    %s: %s\n", check->name, status.message);
    else
        fprintf(shared->out, "passed    %s (%.2f s)\n", check->name, seconds);
    (void)fflush(shared->out);
}

static void *work(void *context) {
    const worker *self = context;
    tally *shared = self->shared;
    pthread_mutex_lock(&shared->lock);
    while (shared->next < shared->list.count) {
        const pfx_case *check = &shared->list.cases[shared->next];
        pfx_cli_progress(check->name, shared->next++, shared->list.count);
        pthread_mutex_unlock(&shared->lock);

        double start = pfx_cli_seconds();
        const char *obstacle = pfx_case_obstacle(check, self->device);
        pfx_status status = obstacle ? PFX_SUCCESS : pfx_run_case(check, self->device);
        double seconds = pfx_cli_seconds() - start;

        pthread_mutex_lock(&shared->lock);
        record(shared, check, obstacle, status, seconds);
    }
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

/* A helper that cannot start leaves its share to the others. */
static void run_cases(const pfx_open_desc *open, pfx_device *device, tally *shared) {
    worker helpers[HARDWARE_WORKERS - 1];
    size_t count = 0;
    bool on_hardware = pfx_device_report(device)->kind != PFX_DEVICE_SOFTWARE;
    for (; on_hardware && count < PFX_COUNT(helpers) && count + 1 < shared->list.count; count++) {
        worker *helper = &helpers[count];
        *helper = (worker){.shared = shared};
        if (pfx_open(open, &helper->device).code != PFX_OK ||
            pthread_create(&helper->thread, NULL, work, helper) != 0) {
            pfx_close(helper->device);
            break;
        }
    }
    work(&(worker){.shared = shared, .device = device});
    for (size_t i = 0; i < count; i++)
        pthread_join(helpers[i].thread, NULL);
    for (size_t i = 0; i < count; i++)
        pfx_close(helpers[i].device);
    pfx_cli_end_progress();
}

static pfx_status check_device(const pfx_cli_call *call, tally *shared) {
    pfx_device *device;
    PFX_TRY(pfx_open(&call->open, &device));
    if (pfx_cli_given(call, "gpu-tiles"))
        pfx_use_gpu_tiles(device);
    pfx_report report = *pfx_device_report(device);
    double start = pfx_cli_seconds();
    run_cases(&call->open, device, shared);
    pfx_close(device);

    if (shared->left_out && !shared->verbose)
        fprintf(call->out, "%zu cases do not suit this device; --verbose says why.\n",
                shared->left_out);
    if (shared->failed)
        return pfx_fail(PFX_CLI_FAILED, "%zu of %zu cases FAILED on %s", shared->failed,
                        shared->failed + shared->passed, report.name);
    if (!shared->passed)
        return pfx_fail(PFX_CLI_FAILED, "no case could run on %s", report.name);
    fprintf(call->out, "All %zu cases passed on %s, in %.0f s.\n", shared->passed, report.name,
            pfx_cli_seconds() - start);
    return PFX_SUCCESS;
}

static pfx_status list_or_check(const pfx_cli_call *call, tally *shared) {
    PFX_TRY(pfx_list_cases(&shared->list));
    if (shared->list.count == 0)
        return pfx_fail(PFX_CLI_USAGE, "no case matches '%s'; 'prefixa check --list' names them",
                        call->operand);
    if (!pfx_cli_given(call, "list"))
        return check_device(call, shared);
    for (size_t i = 0; i < shared->list.count; i++)
        fprintf(call->out, "%s\n", shared->list.cases[i].name);
    return PFX_SUCCESS;
}

static pfx_status run_check(const pfx_cli_call *call) {
    tally shared = {
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .out = call->out,
        .verbose = pfx_cli_given(call, "verbose") != NULL,
        .list = {.filter = call->operand},
    };
    pfx_status status = list_or_check(call, &shared);
    pfx_arena_release(&shared.list.arena);
    return status;
}

const pfx_cli_command pfx_cli_check = {
    .name = "check",
    .operand = "FILTER",
    .summary = "Test every primitive on this GPU against sequential C",
    .options = {{"verbose", NULL, "print a line for every case"},
                {"list", NULL, "print each case's name, and stop"},
                {"gpu-tiles", NULL, "give a software device the tuning of a real GPU"}},
    .always_compiles = true,
    .run = run_check,
};
