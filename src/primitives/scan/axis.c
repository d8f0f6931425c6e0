#include "primitives/scan/axis.h"

#include "core/base/vendors.h"

/* The modes of scan::axis_values and scan::axis_tree. */
enum { IS_STAGED = 1, IS_SECOND = 2 };

enum { HEADER_WORDS = 32, HEADER_BYTES = 4 * HEADER_WORDS };
enum { MIN_WINDOW = 8, MIN_ODD_ITEMS = 8, BANKS = 32, SECTOR_WORDS = 8 };

/* In a line. */
enum { VERY_FEW_TILES = 16, FEW_TILES = 64, MANY_TILES = 256 };

/* One of the two forms of scan::axis. */
typedef struct scanner {
    const pfx_lines *lines;
    bool looks_back;
    uint32_t items, window;

    /* For this shape. */
    pfx_seating seating;
    uint32_t tiles;
    pfx_place slots;
} scanner;

static uint32_t row_alignment(const pfx_tuning *tuning) {
    return pfx_round_up(pfx_max(tuning->look_back_slot_words, 1), 4);
}

/* Registers leave room for fewer workgroups that look back, so each can have a larger stage. Their
 * lines are long, and lose nothing by an odd strip, which is quicker to stage. But narrow results
 * are stored in whole words. */
static void choose_tile(scanner *s) {
    const pfx_lines *lines = s->lines;
    const pfx_tuning *tuning = lines->planner->tuning;
    uint32_t stage_bytes = tuning->lines_stage_bytes;
    s->items = pfx_max(4 * tuning->scan_line_words / lines->widest_bytes, 1);
    if (s->looks_back && s->items >= MIN_ODD_ITEMS && lines->monoid->layout.out.bytes % 4 == 0) {
        s->items = (s->items - 1) | 1;
        stage_bytes = pfx_min(2 * stage_bytes, lines->workgroup_bytes);
    }
    s->window = lines->threads;
    while (s->window > MIN_WINDOW &&
           (uint64_t)s->window * s->items * lines->monoid->value_bytes > stage_bytes)
        s->window /= 2;
}

/* A sector that two workgroups share is slow to write, so rows that end within one are wide. But
 * wide rows leave a line few strips, and so a look-back over many tiles more levels. */
static uint32_t choose_columns(const scanner *s) {
    const pfx_lines *lines = s->lines;
    uint32_t most = lines->planner->tuning->lines_columns;
    uint64_t tiles = (uint64_t)lines->axis.length * most / ((uint64_t)lines->threads * s->items);
    bool is_ragged = lines->axis.inner % SECTOR_WORDS != 0;
    if (is_ragged && (tiles <= FEW_TILES || !s->looks_back))
        most *= 2;
    else if (!is_ragged && tiles > MANY_TILES && s->looks_back)
        most /= 2;
    return pfx_choose_columns(lines, most);
}

static bool suits_stage(const scanner *s) {
    uint32_t inner = s->lines->axis.inner;
    return s->items > 1 && inner <= s->window / 4 &&
           inner <= s->lines->planner->tuning->scan_staged_inner;
}

static scanner make_scanner(const pfx_lines *lines, bool looks_back) {
    scanner s = {lines, looks_back, .slots = pfx_reserve_scratch(lines->planner, 0)};
    choose_tile(&s);
    bool is_staged = suits_stage(&s);
    uint32_t columns = is_staged ? lines->axis.inner : choose_columns(&s);
    uint32_t rows =
        is_staged ? lines->threads / s.window * (s.window / columns) : lines->threads / columns;
    uint32_t strips = pfx_min(pfx_divide_up(pfx_max(lines->axis.length, 1), s.items), rows);
    s.seating = (pfx_seating){columns, strips, rows / strips * columns, is_staged ? IS_STAGED : 0};
    s.tiles = pfx_divide_up(lines->axis.length, (uint64_t)strips * s.items);
    return s;
}

/* The layout is that of scan::axis_tree. Gives the least count whose lines are walked instead,
 * because they are many or their slots would not fit, or 0 if all are. */
static uint32_t reserve_slots(scanner *s) {
    pfx_planner *planner = s->lines->planner;
    const pfx_tuning *tuning = planner->tuning;
    const pfx_axis *axis = &s->lines->axis;
    if (s->tiles <= pfx_max(tuning->scan_walked_tiles, 1))
        return 0;
    uint64_t radix = 1U << pfx_log2(pfx_max(pfx_min(s->seating.strips, tuning->lines_team), 2));
    uint64_t words = s->lines->monoid->value_bytes / 4;
    uint64_t row = (words + pfx_divide_up(words, 31)) * s->seating.lines;
    uint64_t area = pfx_round_up(s->tiles, row_alignment(tuning)) +
                    (s->tiles + s->tiles / (radix - 1)) * pfx_round_up(row, row_alignment(tuning));
    uint64_t block_bytes = 4 * area * pfx_divide_up(axis->inner, s->seating.lines);
    uint64_t block = (uint64_t)axis->length * axis->inner;
    uint64_t blocks = (pfx_max_region_bytes(planner) - HEADER_BYTES) / block_bytes;
    /* Workgroups that walk drift apart, which is slow if they share sectors. */
    bool walks_well = s->tiles <= VERY_FEW_TILES &&
                      (axis->inner % SECTOR_WORDS == 0 || axis->inner == s->seating.columns);
    uint32_t enough = tuning->scan_enough_groups / (walks_well ? 2 : 1);
    uint32_t many =
        pfx_min(pfx_count_for_groups(s->lines, s->seating.lines, enough), blocks * block + 1);
    if (many == 1)
        return 0;
    s->slots = pfx_reserve_cleared(
        planner, (pfx_growth){HEADER_BYTES, block_bytes, block, .stop_count = many}, 0);
    return many;
}

static pfx_step build_kernel(const scanner *s, bool in_place) {
    const pfx_planner *planner = s->lines->planner;
    uint32_t stage = s->window * s->items;
    pfx_builder kernel;
    pfx_begin_lines_kernel(
        &kernel, s->lines,
        (pfx_lines_kernel){"scan::axis", s->looks_back ? "scan_tiles" : "scan_lines",
                           .in_place = in_place, .spares_registers = s->looks_back,
                           .cells = stage + (s->items % 2 ? 0 : stage / BANKS)});
    pfx_add_view(&kernel, "slots", PFX_VIEW_ATOMICS, PFX_WRITE, s->slots);
    pfx_define(&kernel, "ITEMS", s->items);
    pfx_define(&kernel, "WINDOW", s->window);
    pfx_define(&kernel, "HEADER_WORDS", HEADER_WORDS);
    pfx_define(&kernel, "ROW_ALIGNMENT", row_alignment(planner->tuning));
    pfx_define(&kernel, "POLLS", pfx_max(planner->tuning->scan_polls, 1));
    pfx_define(&kernel, "SECOND_GROUPS", pfx_max(planner->tuning->scan_second_groups, 1));
    pfx_define(&kernel, "WITHHOLD", planner->tuning->look_back_withhold);
    pfx_define_flag(&kernel, "LOOKS_BACK", s->looks_back);
    pfx_define_flag(&kernel, "STARTS_IN_ORDER", planner->target->vendor == PFX_VENDOR_NVIDIA);
    pfx_define_flag(&kernel, "IS_NESTED", s->lines->monoid->sums_floats);
    return pfx_end_lines_kernel(&kernel, s->lines, in_place);
}

static uint32_t longest_short_line(const scanner *walking) {
    const pfx_tuning *tuning = walking->lines->planner->tuning;
    uint32_t staged =
        pfx_min(tuning->scan_short_row, tuning->scan_short_block / walking->lines->axis.inner);
    return pfx_max(tuning->scan_short_length, suits_stage(walking) ? staged : 0);
}

static void add_steps(const scanner *walking, const scanner *looking, uint32_t many,
                      bool in_place) {
    const pfx_lines *lines = walking->lines;
    pfx_step walk = build_kernel(walking, in_place), look = build_kernel(looking, in_place);
    if (pfx_add_short_lines(lines, longest_short_line(walking), in_place))
        return;
    pfx_add_lines_step(lines, walk, walking->seating, 1, (pfx_counts){.from = many});
    if (many == 0)
        return;
    pfx_seating seating = looking->seating;
    pfx_add_lines_step(lines, look, seating, looking->tiles, (pfx_counts){.stop = many});
    seating.mode |= IS_SECOND;
    pfx_set_seating(&look, seating);
    pfx_add_step(
        lines->planner, &look,
        (pfx_grid){.max_groups = lines->planner->tuning->scan_second_groups, .stop_count = many});
}

pfx_status pfx_plan_axis_scan(pfx_lines lines) {
    PFX_TRY(pfx_begin_lines(&lines));
    scanner walking = make_scanner(&lines, false), looking = make_scanner(&lines, true);
    uint32_t many = reserve_slots(&looking);
    add_steps(&walking, &looking, many, false);
    if (lines.planner->usage.in_place)
        add_steps(&walking, &looking, many, true);
    return PFX_SUCCESS;
}
