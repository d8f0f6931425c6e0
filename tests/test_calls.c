/* What the core decides of a call on host arrays, for ports that no one primitive has together. */
#include "recipes.h"

/* Two inputs of 16 bits and different lengths, an output as long as both, a fixed number of bins,
 * and a counted output that has its own length. */
static const pfx_option no_options[] = {{0}};
static const pfx_extent extents[] = {
    {.name = "elements"},
    {"others", .measured_by = PFX_ROLE_VALUES_IN, .read_from = PFX_ROLE_SEGMENTS_IN},
    {.name = "bins"},
    {0}};
static const pfx_primitive imagined = {"imagined", .options = no_options, .extents = extents};

#define ARRAY(name, mask, ...)                                                                     \
    [PFX_ROLE_##name] = {PFX_ROLE_##name, PFX_PORT_ARRAY, .extents = (mask), __VA_ARGS__}
static const pfx_recipe recipe = {
    .primitive = &imagined,
    .capacities = {1, 1, 7},
    .largest = {1000, 1000, 1000},
    .ports = {ARRAY(IN, 1, .bytes = 2), ARRAY(VALUES_IN, 2, .bytes = 2),
              ARRAY(OUT, 3, .bytes = 2, .written = true),
              ARRAY(LENGTHS, 4, .bytes = 4, .written = true, .fill = PFX_FILL_COUNTED)}};

static pfx_status make(pfx_buffers arrays, pfx_call *call) {
    pfx_core *core = NULL;
    assert_int_equal(pfx_create_core(&(pfx_target){.granted.offset_alignment = 256}, &core).code,
                     0);
    pfx_status status = pfx_make_call(core, &recipe, "", &(pfx_call_desc){.arrays = arrays}, call);
    pfx_destroy_core(core);
    return status;
}

static pfx_buffers arrays_of(uint64_t elements, uint64_t others) {
    return (pfx_buffers){.in = {1, 0, 2 * elements},
                         .values_in = {2, 0, 2 * others},
                         .out = {3, 0, PFX_ANY_SIZE},
                         .lengths = {4, 0, PFX_ANY_SIZE}};
}

static void each_extent_is_measured_and_sizes_the_outputs(void **state) {
    (void)state;
    pfx_call call;
    assert_int_equal(make(arrays_of(5, 600), &call).code, PFX_OK);
    assert_memory_equal(call.extents, ((uint64_t[PFX_MAX_EXTENTS]){5, 600, 7}),
                        sizeof call.extents);
    assert_memory_equal(call.capacities, ((uint64_t[PFX_MAX_EXTENTS]){8, 600}),
                        sizeof call.capacities);
    assert_int_equal(call.piece_count, 1);
    assert_false(call.passages[PFX_ROLE_SEGMENTS_IN].has_buffer);

    pfx_call_piece piece;
    pfx_make_piece(&call, 0, &piece);
    assert_int_equal(piece.moves[PFX_ROLE_VALUES_IN].sent, 1200);
    assert_int_equal(piece.moves[PFX_ROLE_OUT].received, 1210);
    assert_int_equal(piece.moves[PFX_ROLE_LENGTHS].received, 0);
    assert_int_equal(pfx_counted_bytes(&call, PFX_ROLE_LENGTHS, 3), 12);
    assert_int_equal(pfx_counted_bytes(&call, PFX_ROLE_LENGTHS, 99), 28);
}

static void padding_is_not_taken_for_an_element(void **state) {
    (void)state;
    pfx_call call;
    assert_int_equal(make(arrays_of(5, 3), &call).code, PFX_OK);
    assert_int_equal(call.passages[PFX_ROLE_SEGMENTS_IN].word, 3);
    assert_int_equal(call.passages[PFX_ROLE_OUT].bytes, 16);
    assert_int_equal(call.passages[PFX_ROLE_OUT].buffer_bytes, 20);
}

static void an_output_may_lie_on_an_input_but_not_on_an_output(void **state) {
    (void)state;
    pfx_call call;
    pfx_buffers arrays = arrays_of(4, 4);
    arrays.out = (pfx_range){1, 6, 16};
    assert_int_equal(make(arrays, &call).code, PFX_OK);
    assert_true(call.passages[PFX_ROLE_OUT].needs_backup);
    assert_false(call.passages[PFX_ROLE_IN].needs_copy);

    arrays.lengths = (pfx_range){1, 20, 28};
    assert_non_null(strstr(make(arrays, &call).message, "'out' overlaps 'lengths'"));
    arrays.out.size = 14;
    assert_non_null(strstr(make(arrays, &call).message, "'out' has 14 bytes, but needs 16"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_extent_is_measured_and_sizes_the_outputs),
        cmocka_unit_test(padding_is_not_taken_for_an_element),
        cmocka_unit_test(an_output_may_lie_on_an_input_but_not_on_an_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
