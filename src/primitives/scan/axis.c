#include "primitives/scan/axis.h"

#include "core/base/vendors.h"

/* The modes of scan::axis_values and scan::axis_tree. */
enum { IS_STAGED = 1, IS_PADDED = 2, LOOKS_BACK = 4, IS_SECOND = 8 };

enum { HEADER_WORDS = 32, HEADER_BYTES = 4 * HEADER_WORDS, MIN_WINDOW = 8, BANKS = 32 };

typedef struct axis_scan {
    pfx_lines lines;
    uint32_t items, window;
    uint32_t row_alignment, second_groups;

    /* For this shape. */
    pfx_seating seating;
    uint32_t tiles;
    uint32_t many; /* Smaller counts look back. */
    pfx_place slots;
} axis_scan;

static void choose_tile(axis_scan *s) {
    const pfx_planner *planner = s->lines.planner;
    const pfx_tuning *tuning = planner->tuning;
    s->items = pfx_max(4 * tuning->scan_line_words / s->lines.widest_bytes, 1);
    s->window = s->lines.threads;
    while (s->window > MIN_WINDOW &&
           s->window * s->items * s->lines.monoid->value_bytes > tuning->lines_stage_bytes)
        s->window /= 2;
    s->row_alignment = pfx_round_up(pfx_max(tuning->look_back_slot_words, 1), 4);
    s->second_groups = pfx_max(pfx_min(tuning->scan_second_groups, tuning->grid_limit), 1);
}

static void choose_seating(axis_scan *s) {
    const pfx_axis *axis = &s->lines.axis;
    uint32_t threads = s->lines.threads;
    bool is_staged = s->items > 1 && axis->inner <= s->window / 4 &&
                     axis->inner <= s->lines.planner->tuning->scan_staged_inner;
    uint32_t columns = is_staged ? axis->inner : pfx_choose_columns(&s->lines);
    uint32_t rows = is_staged ? threads / s->window * (s->window / columns) : threads / columns;
    uint32_t strips = pfx_min(pfx_divide_up(pfx_max(axis->length, 1), s->items), rows);
    /* Padding would put a few strips of lines such as 31 long in one bank. */
    bool is_padded = strips >= 4 || axis->length % 8 == 0;
    s->seating = (pfx_seating){columns, strips, rows / strips * columns,
                               is_staged ? IS_STAGED | (is_padded ? IS_PADDED : 0) : 0};
    s->tiles = pfx_divide_up(axis->length, (uint64_t)strips * s->items);
}

/* The layout is that of scan::axis_tree. Lines whose slots would not fit are walked. */
static void reserve_slots(axis_scan *s) {
    pfx_planner *planner = s->lines.planner;
    const pfx_tuning *tuning = planner->tuning;
    const pfx_axis *axis = &s->lines.axis;
    s->slots = pfx_reserve_scratch(planner, 0);
    if (s->tiles <= pfx_max(tuning->scan_walked_tiles, 1))
        return;
    uint64_t radix = 1U << pfx_log2(pfx_min(s->seating.strips, pfx_max(tuning->lines_team, 2)));
    uint64_t words = s->lines.monoid->value_bytes / 4;
    uint64_t row = (words + pfx_divide_up(words, 31)) * s->seating.lines;
    uint64_t area = (s->tiles + s->tiles / (radix - 1)) * pfx_round_up(row, s->row_alignment) +
                    pfx_round_up(s->tiles, s->row_alignment);
    uint64_t block_bytes = 4 * area * pfx_divide_up(axis->inner, s->seating.lines);
    uint64_t block = (uint64_t)axis->length * axis->inner;
    uint64_t blocks = (pfx_max_region_bytes(planner) - HEADER_BYTES) / block_bytes;
    uint32_t many = pfx_count_for_groups(&s->lines, s->seating.lines, tuning->scan_enough_groups);
    many = pfx_min(many, blocks * block + 1);
    if (many == 1)
        return;
    s->many = many;
    s->slots = pfx_reserve_cleared(
        planner, (pfx_growth){HEADER_BYTES, block_bytes, block, .stop_count = many}, 0);
}

static pfx_step build_kernel(const axis_scan *s, bool in_place) {
    const pfx_planner *planner = s->lines.planner;
    uint32_t stage = s->window * s->items;
    pfx_builder kernel;
    pfx_begin_lines_kernel(&kernel, &s->lines,
                           (pfx_lines_kernel){"scan::axis", "scan_lines", .in_place = in_place,
                                              .cells = stage + stage / BANKS});
    pfx_add_view(&kernel, "slots", PFX_VIEW_ATOMICS, PFX_WRITE, s->slots);
    pfx_define(&kernel, "ITEMS", s->items);
    pfx_define(&kernel, "WINDOW", s->window);
    pfx_define(&kernel, "HEADER_WORDS", HEADER_WORDS);
    pfx_define(&kernel, "ROW_ALIGNMENT", s->row_alignment);
    pfx_define(&kernel, "SECOND_GROUPS", s->second_groups);
    pfx_define(&kernel, "POLLS", pfx_max(planner->tuning->scan_polls, 1));
    pfx_define(&kernel, "WITHHOLD", planner->tuning->look_back_withhold);
    pfx_define_flag(&kernel, "WINDOW_IS_ALIGNED", s->window % BANKS == 0);
    pfx_define_flag(&kernel, "STARTS_IN_ORDER", planner->target->vendor == PFX_VENDOR_NVIDIA);
    pfx_define_flag(&kernel, "IS_NESTED", s->lines.monoid->sums_floats);
    return pfx_end_lines_kernel(&kernel, &s->lines, in_place);
}

static void add_steps(const axis_scan *s, bool in_place) {
    const pfx_lines *lines = &s->lines;
    pfx_step step = build_kernel(s, in_place);
    if (pfx_add_short_lines(lines, lines->planner->tuning->scan_short_length, in_place))
        return;
    pfx_seating seating = s->seating;
    pfx_add_lines_step(lines, step, seating, 1, (pfx_counts){.from = s->many});
    if (s->many == 0)
        return;
    seating.mode |= LOOKS_BACK;
    pfx_add_lines_step(lines, step, seating, s->tiles, (pfx_counts){.stop = s->many});
    seating.mode |= IS_SECOND;
    pfx_set_seating(&step, seating);
    pfx_add_step(lines->planner, &step,
                 (pfx_grid){.max_groups = s->second_groups, .stop_count = s->many});
}

pfx_status pfx_plan_axis_scan(pfx_lines lines) {
    PFX_TRY(pfx_begin_lines(&lines));
    axis_scan s = {.lines = lines};
    choose_tile(&s);
    choose_seating(&s);
    reserve_slots(&s);
    add_steps(&s, false);
    if (lines.planner->usage.in_place)
        add_steps(&s, true);
    return PFX_SUCCESS;
}
