/* Calls on host arrays: pieces, carries, caches and the caller's memory. */
#include "watched_device.h"

#include <stdio.h>

static pfx_device *gpu;

static int open_device(void **state) {
    (void)state;
    gpu = open_watched((pfx_options){0});
    return 0;
}

static int use_tiny_pieces(void **state) {
    (void)state;
    return (int)pfx_set_tuning(gpu, "host.piece=100").code;
}

static int use_real_pieces(void **state) {
    (void)state;
    return (int)pfx_set_tuning(gpu, NULL).code;
}

static void check_sums(size_t count, const uint32_t *initial) {
    uint32_t *in = scrambled_words(count), *out = scrambled_words(count), total = 1, sum = 1;
    assert_ok(pfx_scan_arrays(gpu, &(pfx_scan_desc){.initial = initial},
                              &(pfx_arrays){.in = in, .out = out, .total = &total}, count));
    assert_int_equal(total, assert_sums(in, out, count, initial ? *initial : 0));
    assert_int_equal(out[count], 0);
    assert_ok(pfx_reduce(gpu, &(pfx_reduce_desc){.initial = initial}, in, &sum, count));
    assert_int_equal(sum, total);
    assert_ok(pfx_scan(gpu, &(pfx_scan_desc){.initial = initial}, in, in, count));
    assert_memory_equal(in, out, count * sizeof *in);
    free(in);
    free(out);
}

static void totals_carry_from_piece_to_piece(void **state) {
    (void)state;
    const size_t counts[] = {0, 1, 99, 100, 101, 200, 201, 300, 750, 5};
    for (size_t i = 0; i < PFX_COUNT(counts); i++) {
        check_sums(counts[i], NULL);
        check_sums(counts[i], &(uint32_t){1000 + (uint32_t)i});
    }
}

static void a_long_array_streams_between_short_ones(void **state) {
    (void)state;
    check_sums(1000, NULL);
    check_sums((2 << 20) + 5, &(uint32_t){7});
    check_sums(1000, NULL);
}

static void indices_run_on_across_pieces(void **state) {
    (void)state;
    uint32_t in[450] = {[317] = 9, [420] = 9}, best[2] = {0};
    const pfx_reduce_desc argmax = {.op = PFX_ARGMAX};
    assert_ok(pfx_reduce(gpu, &argmax, in, best, PFX_COUNT(in)));
    assert_int_equal(best[0], 9);
    assert_int_equal(best[1], 317);
#if SIZE_MAX > UINT32_MAX
    assert_status(pfx_reduce(gpu, &argmax, in, best, (size_t)UINT32_MAX + 1), PFX_ERROR_LIMIT,
                  "4294967295");
#endif
}

static void an_odd_count_of_halves_leaves_the_next_alone(void **state) {
    (void)state;
    enum { ONE = 0x3C00, TWO_HUNDRED_AND_ONE = 0x5A48, GUARD = 0x7E00 };
    uint16_t halves[202];
    for (size_t i = 0; i < 201; i++)
        halves[i] = ONE;
    halves[201] = GUARD;
    assert_ok(pfx_scan(gpu, &(pfx_scan_desc){.type = PFX_F16}, halves, halves, 201));
    assert_int_equal(halves[200], TWO_HUNDRED_AND_ONE);
    assert_int_equal(halves[201], GUARD);
}

#define SUM_MONOID                                                                                 \
    "alias T = u32; fn identity() -> T { return 0u; }\n"                                           \
    "fn combine(left: T, right: T) -> T { return left + right; }\n"

static void parameters_and_tables_reach_every_piece(void **state) {
    (void)state;
    const pfx_reduce_desc desc = {
        .wgsl = SUM_MONOID "struct Params { scale: u32 } var<uniform> params: Params;\n"
                           "var<storage> table: array<u32>; alias In = u32;\n"
                           "fn lift(x: In, index: u32) -> T {\n"
                           "    return params.scale * table[x % arrayLength(&table)] + index; }"};
    uint32_t *in = scrambled_words(250), table[] = {5, 70, 900};
    for (uint32_t length = 3; length > 1; length--) {
        uint32_t scale = length + 1, sum = 0, expected = 0;
        pfx_arrays arrays = {.in = in,
                             .out = &sum,
                             .params = {&scale, sizeof scale},
                             .extra[0] = {table, length * sizeof *table}};
        assert_ok(pfx_reduce_arrays(gpu, &desc, &arrays, 250));
        for (uint32_t i = 0; i < 250; i++)
            expected += scale * table[in[i] % length] + i;
        assert_int_equal(sum, expected);
    }
    assert_status(pfx_reduce(gpu, &desc, in, table, 250), PFX_ERROR_ARGUMENT, "needs 'params'");
    free(in);
}

static void a_table_that_finish_writes_comes_back(void **state) {
    (void)state;
    const char *wgsl = SUM_MONOID "var<storage, read_write> sums: array<u32>;\n"
                                  "fn lift(index: u32) -> T { return 2u * index + 1u; }\n"
                                  "fn finish(x: T, index: u32) { sums[index] += x; }";
    uint32_t sums[251] = {[250] = 7}, sum = 0;
    pfx_arrays arrays = {.extra[0] = {sums, sizeof sums}};
    assert_ok(pfx_scan_arrays(gpu, &(pfx_scan_desc){.wgsl = wgsl}, &arrays, 250));
    for (uint32_t i = 0; i < 250; i++)
        assert_int_equal(sums[i], (i + 1) * (i + 1));
    assert_int_equal(sums[250], 7);

    /* The result of a piece would be added too. */
    arrays.extra[0] = (pfx_bytes){&sum, sizeof sum};
    assert_ok(pfx_reduce_arrays(gpu, &(pfx_reduce_desc){.wgsl = wgsl}, &arrays, 250));
    assert_int_equal(sum, 250 * 250);
}

static void bad_arrays_are_refused_untouched(void **state) {
    (void)state;
    uint32_t words[16] = {1, 2, 3, 4};
    const pfx_scan_desc sum = {0};
    assert_status(pfx_scan(gpu, &sum, NULL, words, 4), PFX_ERROR_ARGUMENT, "needs 'in'");
#if SIZE_MAX > UINT32_MAX
    assert_status(pfx_scan(gpu, &sum, words, words, SIZE_MAX), PFX_ERROR_LIMIT, "the most is");
#else
    assert_status(pfx_scan(gpu, &sum, words, words, SIZE_MAX), PFX_ERROR_ARGUMENT, "but needs");
#endif
    assert_status(
        pfx_scan_arrays(gpu, &sum, &(pfx_arrays){.in = words, .out = words, .total = words}, 4),
        PFX_ERROR_ARGUMENT, "overlaps 'total'");
    assert_memory_equal(words, ((uint32_t[16]){1, 2, 3, 4}), sizeof words);
    assert_ok(pfx_scan(gpu, &sum, NULL, NULL, 0));
}

static void new_lengths_and_initial_values_compile_nothing(void **state) {
    (void)state;
    check_sums(1, NULL);
    uint64_t compiled = pfx_pipelines_compiled(gpu);
    for (uint32_t count = 2; count < 40000; count *= 3)
        check_sums(count, &count);
    assert_int_equal(pfx_pipelines_compiled(gpu), compiled);
}

/* Small tiles make 3,000 keys a long sort. The lengths share a plan, but cannot share a job. */
static void a_call_compiles_only_what_it_runs(void **state) {
    (void)state;
    static const size_t counts[] = {5, 3000, 5};
    pfx_device *fresh = open_watched((pfx_options){0});
    assert_ok(pfx_set_tuning(fresh, "workgroup_sort.threads=64,workgroup_sort.items=4"));
    uint64_t compiled[PFX_COUNT(counts) + 1] = {pfx_pipelines_compiled(fresh)};
    for (size_t i = 0; i < PFX_COUNT(counts); i++) {
        uint32_t *keys = scrambled_words(counts[i]);
        assert_ok(pfx_sort(fresh, &(pfx_sort_desc){.end_bit = 8}, keys, keys, counts[i]));
        for (size_t j = 1; j < counts[i]; j++)
            assert_true(keys[j - 1] % 256 <= keys[j] % 256);
        compiled[i + 1] = pfx_pipelines_compiled(fresh);
        free(keys);
    }
    assert_in_range(compiled[1] - compiled[0], 1, 2);
    assert_true(compiled[2] > compiled[1]);
    assert_int_equal(compiled[3], compiled[2]);
    close_watched(fresh);
}

static void plans_are_found_by_their_text_and_not_its_address(void **state) {
    (void)state;
    char wgsl[256];
    for (int round = 0; round < 20; round++) {
        /* More texts than the cache has room for, but only two that need a new result. */
        (void)snprintf(wgsl, sizeof wgsl,
                       "alias T = u32; fn identity() -> T { return 0u; }\n"
                       "fn combine(left: T, right: T) -> T { return left %c right; }%*s",
                       round % 2 ? '|' : '+', round, "");
        uint32_t result = 0;
        assert_ok(
            pfx_reduce(gpu, &(pfx_reduce_desc){.wgsl = wgsl}, (uint32_t[]){3, 5}, &result, 2));
        assert_int_equal(result, round % 2 ? 7 : 8);
    }
}

static void closing_finds_no_complaint_and_no_leak(void **state) {
    (void)state;
    close_watched(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(totals_carry_from_piece_to_piece, use_tiny_pieces),
        cmocka_unit_test_setup(indices_run_on_across_pieces, use_tiny_pieces),
        cmocka_unit_test_setup(an_odd_count_of_halves_leaves_the_next_alone, use_tiny_pieces),
        cmocka_unit_test_setup(parameters_and_tables_reach_every_piece, use_tiny_pieces),
        cmocka_unit_test_setup(a_table_that_finish_writes_comes_back, use_tiny_pieces),
        cmocka_unit_test_setup(a_long_array_streams_between_short_ones, use_real_pieces),
        cmocka_unit_test_setup(bad_arrays_are_refused_untouched, use_real_pieces),
        cmocka_unit_test_setup(new_lengths_and_initial_values_compile_nothing, use_real_pieces),
        cmocka_unit_test(a_call_compiles_only_what_it_runs),
        cmocka_unit_test_setup(plans_are_found_by_their_text_and_not_its_address, use_real_pieces),
        cmocka_unit_test(closing_finds_no_complaint_and_no_leak),
    };
    return cmocka_run_group_tests(tests, open_device, NULL);
}
