/* Each line is an event, in `side`, and a box, in `in`. The results replace the boxes. */
#include "formats.h"
#include "output.h"
#include "rows.h"
#include "unmatched.h"
#include "work.h"

#include <string.h>

enum { COORDINATES = 4, BOX_BYTES = 16 };

static bool is_word(const pfx_cli_rows *rows, const char *word) {
    return rows->length == strlen(word) && memcmp(rows->field, word, rows->length) == 0;
}

static pfx_status bad_field(const pfx_cli_work *work, const pfx_cli_rows *rows,
                            const char *problem) {
    return pfx_cli_bad_token(&work->file, rows->field, rows->length, problem);
}

static pfx_status parse_box(const pfx_cli_work *work, pfx_cli_rows *rows, char *box) {
    pfx_type type = work->in.layout.scalars[0].type;
    bool is_inferred = !pfx_cli_given(work->call, "type");
    for (size_t i = 0; i < COORDINATES; i++) {
        if (!pfx_cli_next_field(rows))
            return pfx_cli_bad_row(&work->file, rows->row, "needs four numbers: push X0 Y0 X1 Y1");
        char buffer[PFX_CLI_PROBLEM_CHARS];
        const char *problem =
            pfx_cli_read_number(rows->field, rows->length, type, is_inferred, box + 4 * i, buffer);
        if (problem)
            return bad_field(work, rows, problem);
    }
    return PFX_SUCCESS;
}

static pfx_status parse_clips(pfx_cli_work *work, pfx_cli_rows *rows, pfx_type type) {
    pfx_cli_array *boxes = &work->in;
    for (uint32_t i = 0; i < COORDINATES; i++) {
        boxes->layout.scalars[i].type = type;
        boxes->layout.scalars[i].offset = 4 * i;
    }
    pfx_cli_start_rows(rows, work->file.data, PFX_CLI_SPACES);
    for (boxes->count = 0; pfx_cli_next_row(rows) && pfx_cli_next_field(rows); boxes->count++) {
        bool pushes = is_word(rows, "push");
        if (!pushes && !is_word(rows, "pop"))
            return bad_field(work, rows, "is neither push nor pop");
        work->side.data[boxes->count] = pushes ? PFX_OPEN : PFX_CLOSE;
        char *box = memset(boxes->data + boxes->count * BOX_BYTES, 0, BOX_BYTES);
        if (pushes)
            PFX_TRY(parse_box(work, rows, box));
        if (pfx_cli_next_field(rows))
            return bad_field(work, rows, "is one word too many; give each push and pop a line");
    }
    return rows->problem ? pfx_cli_bad_row(&work->file, rows->row, rows->problem) : PFX_SUCCESS;
}

static const char *box_type_name(unsigned choice) {
    static const char *const names[] = {"i32", "f32", NULL};
    return names[choice];
}

static pfx_status read_clips(pfx_cli_work *work) {
    const char *type = pfx_cli_given(work->call, "type");
    unsigned floats = 0;
    if (type)
        PFX_TRY(pfx_cli_choose("--type", type, box_type_name, &floats));
    PFX_TRY(pfx_cli_load(work->call->operand, SIZE_MAX, &work->file));
    PFX_TRY(pfx_cli_expect_text(&work->file));

    size_t lines = 0;
    for (const char *at = work->file.data; *(at += strspn(at, PFX_CLI_LINE_ENDS)); lines++)
        at += strcspn(at, PFX_CLI_LINE_ENDS);
    pfx_layout box = {.bytes = BOX_BYTES, .scalar_count = COORDINATES}, event = {.bytes = 1};
    PFX_TRY(pfx_cli_make_array(&box, lines, &work->in));
    PFX_TRY(pfx_cli_make_array(&event, lines, &work->side));

    /* Without --type, coordinates stay integers if they all can. */
    pfx_cli_progress("Parsing", 0, 0);
    pfx_cli_rows rows = {0};
    pfx_status status = parse_clips(work, &rows, floats ? PFX_F32 : PFX_I32);
    if (status.code != PFX_OK && !type)
        status = parse_clips(work, &rows, PFX_F32);
    pfx_cli_end_rows(&rows);
    return status;
}

/* Integers have no infinity, so the lines outside every push are written as words. */
static pfx_status write_integer_text(const pfx_cli_work *work) {
    const pfx_cli_array *boxes = &work->in;
    FILE *out = work->call->out;
    size_t depth = 0, first = 0;
    bool written = true;
    for (size_t i = 0; written && i <= boxes->count; i++) {
        if (i < boxes->count)
            depth = work->side.data[i] == PFX_OPEN ? depth + 1 : depth - (depth > 0);
        if (i < boxes->count && depth > 0)
            continue;
        written =
            pfx_cli_write_text(out, &boxes->layout, boxes->data + first * BOX_BYTES, i - first) &&
            (i == boxes->count || fputs("-inf -inf inf inf\n", out) != EOF);
        first = i + 1;
    }
    return written ? PFX_SUCCESS : pfx_cli_cannot_write(work->call->out_path);
}

static pfx_status compute(pfx_cli_work *work) {
    const pfx_cli_array *boxes = &work->in;
    PFX_TRY(read_clips(work));

    pfx_unmatched unmatched;
    pfx_clip_desc desc = {.type = boxes->layout.scalars[0].type, .byte_events = true};
    pfx_arrays arrays = {
        .events = work->side.data, .in = boxes->data, .out = boxes->data, .unmatched = &unmatched};
    PFX_TRY(pfx_cli_open_device(work));
    PFX_TRY(pfx_clip_arrays(work->device, &desc, &arrays, boxes->count));
    pfx_cli_warn_of_unmatched(unmatched, "pushes", "pops");
    return desc.type == PFX_I32 && !work->call->out_is_npy ? write_integer_text(work)
                                                           : pfx_cli_write_array(work->call, boxes);
}

const pfx_cli_command pfx_cli_clip = {
    .name = "clip",
    .operand = "IN",
    .summary = "Give the clip box after each line 'push X0 Y0 X1 Y1' or 'pop'",
    .options = {{"type", "T", "read coordinates as i32 or f32"}},
    .compute = compute,
};
