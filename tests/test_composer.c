/* Imports, conditions and names in our own WGSL. No GPU is needed. */
#include "core/composer/compose.h"
#include "core/plan/declare.h"
#include "core/translator/translate.h"
#include "recipes.h"

#include <stdio.h>

static const char counter[] = "param STEP;\n"
                              "var<private> total: u32;\n"
                              "fn add() { total += STEP; }\n"
                              "fn unused() { missing(); }\n";

static const char constants[] =
    "const BIG = true; const WIDTH = 3u; fn twice(x: u32) -> u32 { return 2u * x; }";

/* As the caller's code is, once it has been read. */
static const char prefixed[] = "const user_HALF = 2u; const user_WHOLE = 2u * user_HALF;";

static pfx_status compose(pfx_arena *arena, const char *root, const char **wgsl) {
    const pfx_given_module given[] = {{"plan", constants, .origin = "constants"},
                                      {"counter", counter, .origin = "the counter"},
                                      {"user", prefixed, "the caller", .prefix = "user_"}};
    pfx_composed composed;
    pfx_status status =
        pfx_compose(arena, &(pfx_sources){root, given, .given_count = PFX_COUNT(given)}, &composed);
    *wgsl = composed.wgsl;
    return status;
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void the_result_has_what_is_reached_and_no_more(void **state) {
    (void)state;
    const struct {
        const char *root, *part;
        size_t times;
    } rows[] = {
        {"import plan::twice;", "fn twice(", 1},
        {"import plan::{twice as doubled};", "fn doubled(", 1},
        {"import plan::twice;", "WIDTH", 0},
        {"import plan::twice;", "// constants\n", 1},
        {"fn f() { @if(plan::BIG) let a = 1; @else let a = 2; }", "= 2", 0},
        {"fn f() { @if(!plan::BIG) { return; } @elif(plan::WIDTH > 2u) let a = 7; @else {} }", "7",
         1},
        {"@if(plan::WIDTH == 4u) fn f() -> u32 { return 4u; } @else fn f() {}", "4u", 0},
        {"fn f() { @unroll for (var k = 0u; k < plan::WIDTH; k++) { let a = k; } }", "let a", 3},
        {"fn f() { @unroll for (var k = 0u; k < user::WHOLE; k++) { let a = k; } }", "let a", 4},

        /* Equal arguments share a module, unless `as` gives each a name. */
        {"import counter(STEP = 1u)::add; import counter(STEP = 1u)::{add as again};", "var<", 1},
        {"import counter(STEP = 1u)::add; import counter(STEP = 2u)::{add as again};", "var<", 2},
        {"import counter(STEP = 1u) as a; import counter(STEP = 1u) as b; fn f() { a::add(); "
         "b::add(); }",
         "var<", 2},

        /* A local does not capture a name that was qualified. */
        {"fn f(twice: u32) -> u32 { return plan::twice(twice); }", "plan_twice(twice)", 1},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        pfx_arena arena = {0};
        const char *wgsl;
        assert_ok(compose(&arena, rows[i].root, &wgsl));
        if (occurrences(wgsl, rows[i].part) != rows[i].times)
            fail_msg("%s gave:\n%s", rows[i].root, wgsl);
        assert_ok(pfx_check_wgsl(wgsl, 0));
        pfx_arena_release(&arena);
    }
}

static void mistakes_are_errors_with_their_place(void **state) {
    (void)state;
    const char *const rows[][2] = {
        {"import tile::raeder;", "root:1:8: no file is called 'tile::raeder'"},
        {"import plan::{WIDTH, WIDHT};", "root:1:22: plan has no 'WIDHT'"},
        {"fn f() { plan::thrice(); }", "plan has no 'thrice'"},
        {"fn f() { paln::twice(); }", "'paln' has not been imported"},
        {"@if(BIGG) fn f() {}", "'BIGG' is no constant"},
        {"@if(plan::WIDTH) fn f() {}", "true or false"},
        {"@else fn f() {}", "follows no '@if'"},
        {"import counter;", "counter needs 'STEP'"},
        {"import counter(STEP = 1u, STPE = 2u);", "no further parameter 'STPE'"},
        {"fn f() {} fn f() {}", "'f' is declared twice"},
        {"import a::{b}; import b::{a};", "depends on itself"},
        {"import tile::tile::TILE;", "plan has no '"},
    };
    for (size_t i = 0; i < PFX_COUNT(rows); i++) {
        pfx_arena arena = {0};
        const char *wgsl;
        assert_status(compose(&arena, rows[i][0], &wgsl), PFX_ERROR_SHADER, rows[i][1]);
        pfx_arena_release(&arena);
    }
}

/* ---- Mistakes in a planner ---- */

typedef struct trial_desc {
    const char *view, *arg, *attached;
} trial_desc;

static pfx_status plan_trial(pfx_planner *planner, const void *descriptor) {
    const trial_desc *desc = descriptor;
    pfx_builder kernel;
    pfx_begin_kernel(&kernel, planner, "sort::gather", "test", 64);
    pfx_define(&kernel, "BITS", 32);
    pfx_define(&kernel, "ITEMS", 2);
    pfx_add_view(&kernel, desc->view, PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(&kernel, "order", PFX_VIEW_WORDS, PFX_READ, PFX_AT(NONE));
    pfx_add_view(&kernel, "value_destination", PFX_VIEW_WORDS, PFX_WRITE, PFX_AT(NONE));
    pfx_step step = pfx_end_kernel(&kernel);
    pfx_set_arg(&step, "values", 0);
    pfx_set_arg(&step, desc->arg, 0);
    pfx_attach(&step, desc->attached, PFX_AT(NONE));
    pfx_add_step(planner, &step, (pfx_grid){0});
    return PFX_SUCCESS;
}

static const pfx_port no_ports[] = {{0}};

#define OPTIONS(X) X(view) X(arg) X(attached)
PFX_DECLARATION(trial, trial_desc, OPTIONS, pfx_only_count, no_ports, .plan = plan_trial);

static void misspelt_views_args_and_tunings_are_errors(void **state) {
    (void)state;
    const struct {
        trial_desc desc;
        const char *words;
    } rows[] = {
        {{"value_sorce", "parts", "order"}, "plan has no 'value_source'"},
        {{"value_source", "prats", "order"}, "no arg or view 'prats'"},
        {{"value_source", "values", "order"}, "needs the arg 'parts'"},
        {{"value_source", "parts", "older"}, "no arg or view 'older'"},
    };
    pfx_free_recipe(recipe_for(&large, &pfx_trial_declaration,
                               &(trial_desc){"value_source", "parts", "order"}));
    pfx_recipe *recipe;
    for (size_t i = 0; i < PFX_COUNT(rows); i++)
        assert_status(make_recipe(&large, &pfx_trial_declaration, &rows[i].desc, &recipe),
                      i == 0 ? PFX_ERROR_SHADER : PFX_ERROR_ARGUMENT, rows[i].words);

    pfx_target target = large;
    const char *const tunings[] = {"tile.wrods=3", "tile.words=x", "tile.words", "tile.words=3x"};
    for (size_t i = 0; i < PFX_COUNT(tunings); i++) {
        target.tuning = tunings[i];
        assert_status(make_recipe(&target, &pfx_scan_declaration, &(pfx_scan_desc){0}, &recipe),
                      PFX_ERROR_ARGUMENT, tunings[i]);
    }
}

/* ---- What a core remembers ---- */

static void a_core_composes_each_kernel_once_and_tells_texts_apart(void **state) {
    (void)state;
    pfx_core *core;
    assert_ok(pfx_create_core(&large, &core));
    char wgsl[128];
    uint64_t ids[2] = {0};
    /* Enough to make it forget, with one text that it is reminded of. */
    for (uint32_t i = 0; i < 400; i++) {
        uint32_t number = i % 2 ? i : 0;
        (void)snprintf(wgsl, sizeof wgsl, "fn keep(x: u32, i: u32) -> bool { return x == %uu; }",
                       number);
        pfx_recipe *recipe;
        assert_ok(pfx_make_recipe(core, &pfx_select_declaration,
                                  &(pfx_select_desc){.wgsl = wgsl, .capacity = 1000ULL * i},
                                  &recipe));
        const pfx_kernel *kernel = recipe->kernels[recipe->kernel_count - 1];
        assert_non_null(strstr(kernel->wgsl, strstr(wgsl, "== ")));
        assert_int_equal(kernel->id == ids[i % 2], i > 0 && number == 0);
        ids[i % 2] = kernel->id;
        pfx_free_recipe(recipe);
    }
    pfx_destroy_core(core);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_result_has_what_is_reached_and_no_more),
        cmocka_unit_test(mistakes_are_errors_with_their_place),
        cmocka_unit_test(misspelt_views_args_and_tunings_are_errors),
        cmocka_unit_test(a_core_composes_each_kernel_once_and_tells_texts_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
