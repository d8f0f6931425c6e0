/* Runs the cases of check/ on lavapipe, under validation, in one configuration.
 *
 *   run_cases [--webgpu] [--width LANES] [--no-subgroups] [--min-limits] [--no-immediates]
 *             [--all] [--hardware] [--seeds COUNT] [--scramble] [--gpu-tiles] [--as-nvidia]
 *             [--device NAME] [--except FILTER] [--every NTH] [--baked FILE] [FILTER]
 *
 * Without --all it runs only the cases that subgroups or limits could change. --hardware adds
 * those that are meant for GPUs alone, some of which take minutes here. --scramble
 * deals the threads' parts out in another order. --gpu-tiles gives the tuning of a real GPU, and
 * --as-nvidia the variants of kernels that only that vendor gets. --every takes a sample. --baked
 * names a file of `prefixa bake --binary`. */
#include "check/check.h"
#include "check/filter.h"
#include "check/gpu_tiles.h"
#include "core/base/vendors.h"
#include "watched_device.h"

#include <getopt.h>
#include <stdio.h>

#ifdef _WIN32
#define setenv(name, value, overwrite) _putenv_s(name, value)
#endif

static struct {
    pfx_open_desc open;
    uint32_t width, seeds, every;
    bool all, hardware, scramble, gpu_tiles, as_nvidia;
    const char *except;
} configuration = {.open = {.backend = PFX_BACKEND_VULKAN, .device = "llvmpipe"}, .except = ""};

static pfx_device *device;

/* The memory lasts as long as the program. */
static bool read_baked(const char *path, pfx_baked *baked) {
    static pfx_arena arena;
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return false;
    }
    pfx_text bytes = {.arena = &arena};
    char piece[4096];
    for (size_t length; (length = fread(piece, 1, sizeof piece, file)) > 0;)
        pfx_text_append(&bytes, piece, length);
    *baked = (pfx_baked){bytes.data, bytes.length};
    return fclose(file) == 0 && !arena.failed;
}

static bool configure(int count, char **arguments) {
    static const struct option options[] = {
        {"webgpu", no_argument, NULL, 'g'},        {"width", required_argument, NULL, 'w'},
        {"no-subgroups", no_argument, NULL, 's'},  {"min-limits", no_argument, NULL, 'm'},
        {"no-immediates", no_argument, NULL, 'i'}, {"all", no_argument, NULL, 'a'},
        {"hardware", no_argument, NULL, 'h'},      {"seeds", required_argument, NULL, 'r'},
        {"scramble", no_argument, NULL, 'x'},      {"gpu-tiles", no_argument, NULL, 't'},
        {"as-nvidia", no_argument, NULL, 'n'},     {"device", required_argument, NULL, 'd'},
        {"except", required_argument, NULL, 'e'},  {"every", required_argument, NULL, 'v'},
        {"baked", required_argument, NULL, 'b'},   {0},
    };
    pfx_options *wanted = &configuration.open.options;
    for (int found; (found = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        if (found == 'g')
            configuration.open.backend = PFX_BACKEND_WEBGPU;
        else if (found == 'w')
            configuration.width = (uint32_t)strtoul(optarg, NULL, 10);
        else if (found == 's')
            wanted->disable |= PFX_FEATURE_SUBGROUPS;
        else if (found == 'm')
            wanted->min_limits = true;
        else if (found == 'i')
            wanted->disable |= PFX_FEATURE_IMMEDIATES;
        else if (found == 'a')
            configuration.all = true;
        else if (found == 'h')
            configuration.hardware = true;
        else if (found == 'r')
            configuration.seeds = (uint32_t)strtoul(optarg, NULL, 10);
        else if (found == 'x')
            configuration.scramble = true;
        else if (found == 't')
            configuration.gpu_tiles = true;
        else if (found == 'n')
            configuration.as_nvidia = true;
        else if (found == 'd')
            configuration.open.device = optarg;
        else if (found == 'e')
            configuration.except = optarg;
        else if (found == 'v')
            configuration.every = (uint32_t)strtoul(optarg, NULL, 10);
        else if (found != 'b' || !read_baked(optarg, &wanted->baked))
            return false;
    }
    if (!configuration.width)
        return true;
    char bits[16];
    (void)snprintf(bits, sizeof bits, "%u", 32 * configuration.width);
    return setenv("LP_NATIVE_VECTOR_WIDTH", bits, 1) == 0;
}

static void the_device_is_as_asked(void **state) {
    (void)state;
    const pfx_report *report = pfx_device_report(device);
    assert_int_equal(report->granted.features & configuration.open.options.disable, 0);
    if (configuration.width) {
        assert_string_equal(report->subgroups_note, "");
        assert_in_range(configuration.width, report->granted.subgroup_min,
                        report->granted.subgroup_max);
        if (report->backend == PFX_BACKEND_VULKAN) /* wgpu-native tells no exact width. */
            assert_int_equal(report->granted.subgroup_min, report->granted.subgroup_max);
    }
    assert_no_complaints();
}

static void run_case(void **state) {
    pfx_case check = *(const pfx_case *)*state;
    if (check.scope == PFX_SCOPE_HARDWARE)
        check.scope = PFX_SCOPE_ONE_DEVICE;
    const char *obstacle = pfx_case_obstacle(&check, device);
    if (obstacle) {
        print_message("Left out: %s.\n", obstacle);
        skip();
    }
    char tuning[512];
    (void)snprintf(tuning, sizeof tuning, "thread.scramble=%d,%s", configuration.scramble,
                   check.tuning ? check.tuning : "");
    check.tuning = tuning;
    complaints = 0;
    assert_ok(pfx_run_case(&check, device));
    assert_no_complaints();
}

static void closing_finds_no_leak(void **state) {
    (void)state;
    close_watched(device);
}

static bool is_wanted(const pfx_case *check) {
    return (check->scope != PFX_SCOPE_HARDWARE || configuration.hardware) &&
           (check->scope != PFX_SCOPE_ONE_DEVICE || configuration.all) &&
           !pfx_filter_selects(configuration.except, check->name);
}

static int run_list(pfx_case_list *list) {
    struct CMUnitTest *tests = pfx_arena_alloc(&list->arena, (list->count + 2) * sizeof *tests);
    if (!tests)
        return 1;
    size_t count = 0, wanted = 0;
    tests[count++] = (struct CMUnitTest)cmocka_unit_test(the_device_is_as_asked);
    for (pfx_case *check = list->cases; check < list->cases + list->count; check++)
        if (is_wanted(check) && (!configuration.every || wanted++ % configuration.every == 0))
            tests[count++] = (struct CMUnitTest){
                .name = check->name, .test_func = run_case, .initial_state = check};
    if (count == 1) {
        print_error("No case was selected.\n");
        return 1;
    }
    tests[count++] = (struct CMUnitTest)cmocka_unit_test(closing_finds_no_leak);

    pfx_hooks hooks = {.on_validation = complain};
#ifdef _WIN32 /* Wine has no validation layers. */
    if (configuration.open.backend == PFX_BACKEND_VULKAN)
        hooks.on_validation = NULL;
#endif
    pfx_status status = pfx_open_with_hooks(&configuration.open, &hooks, &device);
    if (status.code != PFX_OK) {
        print_error("%s\n", status.message);
        return 1;
    }
    if (configuration.gpu_tiles)
        pfx_use_gpu_tiles(device);
    if (configuration.as_nvidia)
        device->target.vendor = PFX_VENDOR_NVIDIA;
    return _cmocka_run_group_tests("cases", tests, count, NULL, NULL) != 0;
}

int main(int count, char **arguments) {
    if (!configure(count, arguments))
        return 2;
    pfx_case_list list = {.filter = optind < count ? arguments[optind] : NULL,
                          .seeds = configuration.seeds};
    int result = pfx_list_cases(&list).code == PFX_OK ? run_list(&list) : 1;
    pfx_arena_release(&list.arena);
    return result;
}
