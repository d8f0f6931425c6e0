#include "demo.h"

#include "progress.h"

#include <math.h>
#include <string.h>

const char *pfx_cli_example(const char *name) {
    const pfx_cli_shader *example = pfx_cli_examples;
    while (example->path && strcmp(example->path, name) != 0)
        example++;
    return example->wgsl;
}

static void introduce(const pfx_report *report, FILE *out) {
    fprintf(out, "Device: %s, through %s\n", report->name,
            report->backend == PFX_BACKEND_VULKAN ? "Vulkan" : "WebGPU");
    if (report->kind == PFX_DEVICE_SOFTWARE)
        fprintf(out, "This is a software device, which runs on the CPU. The results are those of a "
                     "GPU, but not the speed.\n");
}

static pfx_status show_balances(pfx_device *device, FILE *out) {
    enum { YEARS = 6 };
    typedef struct step {
        float scale, shift;
    } step;
    const step years[YEARS] = {{1.05F, 100}, {1.04F, 100},  {1.02F, -50},
                               {1.03F, 200}, {1.06F, -120}, {1.05F, 100}};
    step so_far[YEARS];
    pfx_cli_progress("Scanning with a custom monoid", 0, 0);
    PFX_TRY(pfx_scan(device, &(pfx_scan_desc){.wgsl = pfx_cli_example("balance.wgsl")}, years,
                     so_far, YEARS));
    pfx_cli_end_progress();

    fprintf(out, "\nAn account's balance as a scan over a custom monoid "
                 "(examples/demo/balance.wgsl)\n  interest  deposit  balance\n");
    double expected = 0;
    for (size_t i = 0; i < YEARS; i++) {
        expected = expected * years[i].scale + years[i].shift;
        if (!(fabs(so_far[i].shift - expected) < 1e-3))
            return pfx_fail(PFX_CLI_FAILED, "balance %zu is %g, but should be %g", i,
                            so_far[i].shift, expected);
        fprintf(out, "  %7.0f%%  %7.0f  %7.2f\n", (years[i].scale - 1) * 100, years[i].shift,
                so_far[i].shift);
    }
    return PFX_SUCCESS;
}

static pfx_status show_all(pfx_device *device, FILE *out) {
    introduce(pfx_device_report(device), out);
    PFX_TRY(pfx_cli_demo_sums(device, out));
    PFX_TRY(show_balances(device, out));
    PFX_TRY(pfx_cli_demo_factorials(device, out));
    fprintf(out, "\nEvery result matches sequential C.\n");
    return PFX_SUCCESS;
}

static pfx_status run(const pfx_cli_call *call) {
    pfx_device *device;
    PFX_TRY(pfx_open(&call->open, &device));
    pfx_status status = show_all(device, call->out);
    pfx_close(device);
    return status;
}

const pfx_cli_command pfx_cli_demo = {
    .name = "demo",
    .summary = "Scan and reduce a large array, use a custom monoid, and print factorials",
    .run = run,
};
