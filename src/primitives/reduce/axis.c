#include "primitives/reduce/reduce.h"

/* The modes of reduce::axis. */
enum { INTO_PARTIALS = 1, FROM_PARTIALS = 2 };

enum {
    GROUP_BYTES = 16,  /* See elements::groups. */
    SECTOR_BYTES = 32, /* The least that a GPU fetches from memory. */
    PARTIALS_DEPTH = 4,
};

/* One of the two forms of reduce::axis. */
typedef struct folder {
    pfx_step step;
    uint32_t term_elements; /* That a thread loads at once, */
    uint32_t depth;         /* and how many such loads it has in flight. */
} folder;

static bool suits_rows(const pfx_lines *lines) {
    const pfx_port *in = &lines->planner->ports[PFX_ROLE_IN];
    return !in->is_idle && GROUP_BYTES % in->bytes == 0;
}

static folder build_kernel(const pfx_lines *lines, bool is_rows, pfx_place partials) {
    const pfx_monoid *monoid = lines->monoid;
    uint32_t in = monoid->layout.in.bytes, bytes = 4 * lines->planner->tuning->reduce_line_words;
    folder made = {.term_elements = is_rows ? GROUP_BYTES / in : 1};
    /* Each element's T is unrolled code, however small the element is. */
    uint32_t term_bytes = is_rows ? GROUP_BYTES * pfx_divide_up(monoid->value_bytes, 8)
                                  : pfx_max(in, pfx_max(monoid->value_bytes / 2, 4));
    made.depth = pfx_max(bytes / term_bytes, 1);

    pfx_builder kernel;
    pfx_begin_lines_kernel(
        &kernel, lines,
        (pfx_lines_kernel){"reduce::axis", is_rows ? "reduce_rows" : "reduce_columns",
                           is_rows ? PFX_VIEW_ARRAY : PFX_VIEW_WORDS, .inner_is_one = is_rows});
    pfx_add_view(&kernel, "partials", PFX_VIEW_WORDS, PFX_WRITE, partials);
    pfx_define(&kernel, "DEPTH", made.depth);
    pfx_define_flag(&kernel, "ANY_ORDER", monoid->commutes || monoid->has_key);
    pfx_define_flag(&kernel, "HAS_KEY", monoid->has_key);
    made.step = pfx_end_lines_kernel(&kernel, lines, false);
    return made;
}

/* As many strips as wanted, or a few less where that seats more threads. */
static pfx_seating seat(const pfx_lines *lines, uint32_t columns, uint64_t wanted) {
    uint32_t rows = lines->threads / columns;
    uint32_t strips = rows / pfx_divide_up(rows, pfx_max(wanted, 1));
    return (pfx_seating){columns, strips, .lines = rows / strips * columns};
}

static pfx_seating choose_seating(const pfx_lines *lines, const folder *f, uint32_t rounds) {
    uint32_t columns = pfx_choose_columns(lines, lines->planner->tuning->lines_columns);
    uint64_t terms = pfx_divide_up(lines->axis.length, f->term_elements);
    uint64_t strip_terms = (uint64_t)f->depth * pfx_max(rounds, 1);
    uint64_t row_bytes = (uint64_t)columns * f->term_elements * lines->monoid->layout.in.bytes;
    uint64_t fewest = pfx_min(SECTOR_BYTES / pfx_max(row_bytes, 1), terms / f->depth);
    return seat(lines, columns, pfx_max(pfx_divide_up(terms, strip_terms), fewest));
}

static void add_steps(const pfx_lines *lines, folder first, pfx_step second) {
    pfx_planner *planner = lines->planner;
    const pfx_tuning *tuning = planner->tuning;
    const pfx_axis *axis = &lines->axis;
    /* A thread that seeks a key in a row has more to do at its end, so it takes a longer strip. */
    uint32_t stretch = lines->monoid->has_key && first.term_elements > 1 ? 2 : 1;
    /* Where lines are few, each has as many threads as it can use. */
    pfx_seating crowded = choose_seating(lines, &first, stretch * tuning->reduce_rounds);
    pfx_seating seating = choose_seating(lines, &first, 1);

    /* The parts follow the shape alone, so that one line is as quick as a plan's first. */
    uint64_t round = (uint64_t)seating.strips * first.depth * first.term_elements;
    uint64_t most_parts =
        pfx_divide_up(pfx_max(tuning->reduce_parts, 1), pfx_divide_up(axis->inner, seating.lines));
    uint64_t part_length = pfx_max(pfx_round_up(pfx_divide_up(axis->length, most_parts), round),
                                   round * pfx_max(tuning->reduce_part_rounds, 1));
    uint32_t parts = pfx_divide_up(axis->length, part_length);
    bool is_whole = parts <= tuning->reduce_whole_tiles;
    uint32_t many = pfx_count_for_groups(lines, crowded.lines,
                                         tuning->reduce_enough_groups / (is_whole ? stretch : 1));
    uint64_t bytes = pfx_count_lines(axis, pfx_min(pfx_capacity(planner), many - 1)) * parts *
                     lines->monoid->value_bytes;

    pfx_set_arg(&first.step, "part_length", axis->length);
    pfx_add_lines_step(lines, first.step, crowded, 1, (pfx_counts){.from = many > 1 ? many : 0});
    if (many == 1)
        return;
    if (is_whole || bytes > pfx_max_region_bytes(planner)) {
        pfx_add_lines_step(lines, first.step, seating, 1, (pfx_counts){.stop = many});
        return;
    }

    pfx_place partials = pfx_reserve_scratch(planner, bytes);
    pfx_seating last = seat(lines, 1, pfx_divide_up(parts, PARTIALS_DEPTH));
    seating.mode = INTO_PARTIALS;
    last.mode = FROM_PARTIALS;
    pfx_step *steps[] = {&first.step, &second};
    for (size_t i = 0; i < PFX_COUNT(steps); i++) {
        pfx_attach(steps[i], "partials", partials);
        pfx_set_arg(steps[i], "part_length", part_length);
    }
    pfx_add_lines_step(lines, first.step, seating, parts, (pfx_counts){.stop = many});
    pfx_add_lines_step(lines, second, last, 1, (pfx_counts){.stop = many});
}

pfx_status pfx_plan_axis_reduce(pfx_lines lines) {
    PFX_TRY(pfx_begin_lines(&lines));
    const pfx_axis *axis = &lines.axis;
    pfx_place partials = pfx_reserve_scratch(lines.planner, 0);
    folder columns = build_kernel(&lines, false, partials);
    folder rows = suits_rows(&lines) ? build_kernel(&lines, true, partials) : columns;
    if (!pfx_add_short_lines(&lines, lines.planner->tuning->reduce_short_length, false))
        add_steps(&lines, axis->inner == 1 && axis->in.length == 1 ? rows : columns, columns.step);
    return PFX_SUCCESS;
}
