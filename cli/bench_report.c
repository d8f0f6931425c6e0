#include "bench_report.h"

#include "command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 56, MAX_PEER_BYTES = 1 << 22 };

static const char *string_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

/* NaN if there is none. */
static double number_of(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

bool pfx_is_left_out(const pfx_bench_result *result) {
    return result->status.code == PFX_ERROR_LIMIT || result->status.code == PFX_ERROR_UNSUPPORTED;
}

/* ---- Peers ---- */

pfx_status pfx_report_add_peer(pfx_bench_report *report, const char *path) {
    if (!report->peers && !(report->peers = cJSON_CreateArray()))
        return PFX_NO_MEMORY;
    FILE *file = fopen(path, "rb");
    if (!file)
        return pfx_fail(PFX_CLI_FAILED, "cannot read %s: %s", path, strerror(errno));
    char *text = malloc(MAX_PEER_BYTES);
    cJSON *peer = text ? cJSON_ParseWithLength(text, fread(text, 1, MAX_PEER_BYTES, file)) : NULL;
    free(text);
    (void)fclose(file);
    cJSON_AddItemToArray(report->peers, peer);
    if (!string_of(peer, "contender") || !cJSON_IsArray(cJSON_GetObjectItem(peer, "results")))
        return pfx_fail(PFX_CLI_FAILED,
                        "%s is not a benchmark's output: expected JSON of at most %d MiB with "
                        "\"contender\" and \"results\", as 'prefixa bench --json' writes",
                        path, MAX_PEER_BYTES >> 20);
    return PFX_SUCCESS;
}

static const cJSON *find_match(const cJSON *peer, const pfx_bench_result *result) {
    const cJSON *results = cJSON_GetObjectItem(peer, "results");
    const cJSON *entry;
    cJSON_ArrayForEach(entry, results) {
        const char *name = string_of(entry, "name");
        if (name && strcmp(name, result->bench_case->name) == 0 &&
            number_of(entry, "count") == (double)result->count)
            return entry;
    }
    return NULL;
}

/* ---- The table ---- */

static const char *contender_of(const pfx_bench_report *report, const pfx_report *device) {
    if (report->on_host)
        return device->backend == PFX_BACKEND_WEBGPU ? "on host arrays, WebGPU" : "on host arrays";
    return device->backend == PFX_BACKEND_WEBGPU ? "on WebGPU" : "on Vulkan";
}

static void print_heading(const pfx_bench_report *report, const pfx_report *device) {
    FILE *out = report->table;
    fprintf(out, "%s (%s), %s. Median microseconds; every output checked.\n\n", device->name,
            device->driver, contender_of(report, device));
    fprintf(out, "%-*s%12s%9s%9s", NAME_WIDTH, "case", "Prefixa", "GB/s", "scratch");
    const cJSON *peer;
    cJSON_ArrayForEach(peer, report->peers) {
        fprintf(out, " %12s%9s", string_of(peer, "contender"), "speed-up");
    }
    fputc('\n', out);
}

static void print_figures(const pfx_bench_report *report, const pfx_bench_result *result) {
    FILE *out = report->table;
    const pfx_measurement *ours = &result->measurement;
    fprintf(out, "%12.1f", ours->microseconds);
    if (ours->bytes)
        fprintf(out, "%9.1f", (double)ours->bytes / ours->microseconds / 1e3);
    else
        fprintf(out, "%9s", "-");
    if (ours->scratch_share > 0 && ours->scratch_share < 10)
        fprintf(out, "%8.2f%%", 100 * ours->scratch_share);
    else
        fprintf(out, "%9s", ours->scratch_share > 0 ? ">1000%" : "-");

    const cJSON *peer;
    cJSON_ArrayForEach(peer, report->peers) {
        const cJSON *match = find_match(peer, result);
        double theirs = number_of(match, "microseconds");
        if (theirs > 0)
            fprintf(out, "%13.1f%8.2fx", theirs, theirs / ours->microseconds);
        else
            fprintf(out, "%13s%9s", match ? "failed" : "-", "-");
    }
}

static void print_row(const pfx_bench_report *report, const pfx_bench_result *result) {
    FILE *out = report->table;
    fprintf(out, "%-*s", NAME_WIDTH, result->bench_case->name);
    if (result->status.code == PFX_OK)
        print_figures(report, result);
    else
        fprintf(out, "%s: %s", pfx_is_left_out(result) ? "left out" : "FAILED",
                result->status.message);
    if (result->count != result->bench_case->count)
        fprintf(out, "  (shrunk to %" PRIu64 ")", result->count);
    if (result->tuning)
        fprintf(out, "  [%s]", result->tuning);
    fputc('\n', out);
    (void)fflush(out);
}

/* ---- JSON ---- */

static bool add_figures(const pfx_bench_report *report, const pfx_bench_result *result,
                        cJSON *entry) {
    const pfx_measurement *ours = &result->measurement;
    bool added = cJSON_AddNumberToObject(entry, "microseconds", ours->microseconds) &&
                 cJSON_AddNumberToObject(entry, "bytes", (double)ours->bytes) &&
                 cJSON_AddNumberToObject(entry, "scratch_share", ours->scratch_share);
    cJSON *peers = cJSON_AddObjectToObject(entry, "peers");
    const cJSON *peer;
    cJSON_ArrayForEach(peer, report->peers) {
        double theirs = number_of(find_match(peer, result), "microseconds");
        if (theirs > 0 && !cJSON_AddNumberToObject(peers, string_of(peer, "contender"), theirs))
            return false;
    }
    return added && peers;
}

static bool add_entry(const pfx_bench_report *report, const pfx_bench_result *result) {
    const pfx_primitive *primitive = result->bench_case->row->primitive;
    cJSON *entry = cJSON_CreateObject();
    return cJSON_AddItemToArray(report->results, entry) &&
           cJSON_AddStringToObject(entry, "name", result->bench_case->name) &&
           cJSON_AddNumberToObject(entry, "count", (double)result->count) &&
           (!primitive || cJSON_AddStringToObject(entry, "primitive", primitive->name)) &&
           (!result->tuning || cJSON_AddStringToObject(entry, "tuning", result->tuning)) &&
           (result->status.code == PFX_OK
                ? add_figures(report, result, entry)
                : cJSON_AddStringToObject(entry, "error", result->status.message) != NULL);
}

/* ---- Either ---- */

pfx_status pfx_report_begin(pfx_bench_report *report, const pfx_report *device) {
    print_heading(report, device);
    if (!report->json)
        return PFX_SUCCESS;
    cJSON *document = report->document = cJSON_CreateObject();
    bool made = cJSON_AddStringToObject(document, "contender", contender_of(report, device)) &&
                cJSON_AddStringToObject(document, "device", device->name) &&
                cJSON_AddStringToObject(document, "driver", device->driver) &&
                (report->results = cJSON_AddArrayToObject(document, "results"));
    return made ? PFX_SUCCESS : PFX_NO_MEMORY;
}

pfx_status pfx_report_add(pfx_bench_report *report, const pfx_bench_result *result) {
    print_row(report, result);
    if (!report->json || pfx_is_left_out(result))
        return PFX_SUCCESS;
    return add_entry(report, result) ? PFX_SUCCESS : PFX_NO_MEMORY;
}

pfx_status pfx_report_end(pfx_bench_report *report) {
    if (!report->json)
        return PFX_SUCCESS;
    char *text = cJSON_Print(report->document);
    if (!text)
        return PFX_NO_MEMORY;
    fprintf(report->json, "%s\n", text);
    cJSON_free(text);
    return PFX_SUCCESS;
}

void pfx_report_release(pfx_bench_report *report) {
    cJSON_Delete(report->peers);
    cJSON_Delete(report->document);
}
