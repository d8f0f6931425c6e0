/* Collectives inside a kernel of one's own: examples/demo/factorials.wgsl. */
#include "demo.h"
#include "progress.h"

#include <prefixa/core.h>

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    BASE = 10000,
    MAX_THREADS = 128, /* The widest subgroup, and a workgroup that every device allows. */
    MAX_LIMBS = PFX_MAX_ELEMENT_BYTES / 4,
    THREADS_WITHOUT_SUBGROUPS = 32,
};

/* The words of the kernel's `Entry`. */
enum { LEADER, LANE, FACTORIAL };

typedef struct table {
    uint32_t threads, limbs;
    uint32_t words[MAX_THREADS * (FACTORIAL + MAX_LIMBS)];
} table;

/* Gives the number of limbs in use. */
static uint32_t factorial(uint32_t n, uint32_t limbs[MAX_LIMBS]) {
    memset(limbs, 0, MAX_LIMBS * sizeof *limbs);
    limbs[0] = 1;
    uint32_t used = 1;
    for (uint32_t factor = 2; factor <= n; factor++) {
        for (uint32_t i = 0, carry = 0; i < used || carry; i++) {
            carry += limbs[i] * factor;
            limbs[i] = carry % BASE;
            carry /= BASE;
            used += i == used;
        }
    }
    return used;
}

/* The example, after a preamble and one constant. NULL if memory runs out. */
static char *complete(const char *preamble, const char *constant, uint32_t value,
                      const char *example) {
    const char *wgsl = pfx_cli_example(example);
    size_t capacity = strlen(preamble) + strlen(constant) + strlen(wgsl) + 32;
    char *text = malloc(capacity);
    if (text)
        snprintf(text, capacity, "%s\nconst %s = %u;\n%s", preamble, constant, value, wgsl);
    return text;
}

static pfx_status plan_kernel(pfx_device *device, const table *result, pfx_plan **plan) {
    char *product = complete("", "LIMBS", result->limbs, "big_product.wgsl");
    if (!product)
        return PFX_NO_MEMORY;
    pfx_collectives_desc monoid = {.wgsl = product, .workgroup_size = result->threads};
    char *collectives = NULL;
    pfx_status status = pfx_collectives(device, &monoid, &collectives);
    free(product);
    PFX_TRY(status);

    char *wgsl = complete(collectives, "THREADS", result->threads, "factorials.wgsl");
    pfx_shader_desc kernel = {.wgsl = wgsl, .workgroup_size = result->threads};
    status =
        wgsl ? pfx_plan_primitive(device, pfx_shader_primitive(), &kernel, plan) : PFX_NO_MEMORY;
    free(wgsl);
    pfx_free(collectives);
    return status;
}

static pfx_status compute(pfx_device *device, table *result) {
    pfx_plan *plan = NULL;
    pfx_buffer *buffer = NULL;
    pfx_job *job = NULL;
    size_t bytes = sizeof *result->words * result->threads * (FACTORIAL + result->limbs);
    pfx_status status = plan_kernel(device, result, &plan);
    if (status.code == PFX_OK)
        status = pfx_create_buffer(device, bytes, &buffer);
    if (status.code == PFX_OK)
        status = pfx_bind(plan, &(pfx_buffers){.out = pfx_buffer_range(buffer)}, &job);
    if (status.code == PFX_OK)
        status = pfx_run(job, 1);
    if (status.code == PFX_OK)
        status = pfx_download(device, result->words, pfx_buffer_range(buffer));
    pfx_destroy_job(job);
    pfx_destroy_buffer(buffer);
    pfx_destroy_plan(plan);
    return status;
}

/* NULL if the subgroup has no such lane. */
static const uint32_t *find_factorial(const table *result, uint32_t leader, uint32_t lane) {
    for (size_t i = 0; i < result->threads; i++) {
        const uint32_t *entry = result->words + i * (FACTORIAL + result->limbs);
        if (entry[LEADER] == leader && entry[LANE] == lane)
            return entry + FACTORIAL;
    }
    return NULL;
}

static void print_number(const uint32_t *limbs, uint32_t used, FILE *out) {
    fprintf(out, " %u", limbs[--used]);
    while (used > 0)
        fprintf(out, "%04u", limbs[--used]);
}

static pfx_status print_subgroups(const table *result, FILE *out) {
    uint32_t printed = 0;
    for (uint32_t leader = 0; leader < result->threads; leader++) {
        uint32_t lane = 0, expected[MAX_LIMBS];
        for (const uint32_t *found; (found = find_factorial(result, leader, lane)); lane++) {
            uint32_t used = factorial(lane, expected);
            if (used > result->limbs || memcmp(found, expected, result->limbs * sizeof *found) != 0)
                return pfx_fail(PFX_CLI_FAILED, "%u! is wrong; run 'prefixa check'", lane);
            fputs(lane ? "" : " ", out);
            print_number(found, used, out);
        }
        fputs(lane ? "\n" : "", out);
        printed += lane;
    }
    if (printed != result->threads)
        return pfx_fail(PFX_CLI_FAILED, "only %u of %u invocations are in a subgroup", printed,
                        result->threads);
    return PFX_SUCCESS;
}

pfx_status pfx_cli_demo_factorials(pfx_device *device, FILE *out) {
    const pfx_capabilities *granted = &pfx_device_report(device)->granted;
    bool has_subgroups = granted->features & PFX_FEATURE_SUBGROUPS;
    uint32_t widest = has_subgroups ? granted->subgroup_max : THREADS_WITHOUT_SUBGROUPS;
    table result = {.threads = (uint32_t)MIN(has_subgroups ? 2 * widest : widest, MAX_THREADS)};
    pfx_cli_progress("Computing factorials", 0, 0);
    pfx_status status;
    do { /* 128 numbers of 216 bytes are more than some workgroups can hold. */
        uint32_t largest[MAX_LIMBS];
        result.limbs = factorial((uint32_t)MIN(widest, result.threads), largest);
        status = compute(device, &result);
    } while (status.code == PFX_ERROR_LIMIT && (result.threads /= 2) > 0);
    PFX_TRY(status);
    pfx_cli_end_progress();
    fprintf(out, "\nFactorials from an exclusive product of big integers, a subgroup per line%s\n",
            has_subgroups ? "" : " (emulated)");
    return print_subgroups(&result, out);
}
