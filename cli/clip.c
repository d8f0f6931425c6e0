/* Each line is an event, in `side`, and a box, in `in`. The results replace the boxes. */
#include "formats.h"
#include "output.h"
#include "unmatched.h"
#include "work.h"

#include <string.h>

enum { COORDINATES = 4, BOX_BYTES = 16 };

#define BLANKS " \t\v\f"
#define LINE_ENDS "\r\n"

/* Moves to the next token on the line, and gives its length. */
static size_t next_token(const char **at) {
    *at += strspn(*at, BLANKS);
    return strcspn(*at, BLANKS LINE_ENDS);
}

static bool is_word(const char *token, size_t length, const char *word) {
    return length == strlen(word) && memcmp(token, word, length) == 0;
}

static pfx_status parse_box(const pfx_cli_work *work, const char *line, const char **at,
                            char *box) {
    pfx_type type = work->in.layout.scalars[0].type;
    bool is_inferred = !pfx_cli_given(work->call, "type");
    for (size_t i = 0; i < COORDINATES; i++) {
        size_t length = next_token(at);
        if (length == 0)
            return pfx_cli_bad_token(&work->file, line, (size_t)(*at - line),
                                     "needs four numbers: push X0 Y0 X1 Y1");
        PFX_TRY(pfx_cli_read_token(&work->file, *at, length, type, is_inferred, box + 4 * i));
        *at += length;
    }
    return PFX_SUCCESS;
}

static pfx_status parse_clips(pfx_cli_work *work, pfx_type type) {
    pfx_cli_array *boxes = &work->in;
    for (uint32_t i = 0; i < COORDINATES; i++) {
        boxes->layout.scalars[i].type = type;
        boxes->layout.scalars[i].offset = 4 * i;
    }
    boxes->count = 0;
    for (const char *at = work->file.data; *(at += strspn(at, BLANKS LINE_ENDS)); boxes->count++) {
        const char *line = at;
        size_t length = next_token(&at);
        bool pushes = is_word(line, length, "push");
        if (!pushes && !is_word(line, length, "pop"))
            return pfx_cli_bad_token(&work->file, line, length, "is neither push nor pop");
        at += length;
        work->side.data[boxes->count] = pushes ? PFX_OPEN : PFX_CLOSE;
        char *box = memset(boxes->data + boxes->count * BOX_BYTES, 0, BOX_BYTES);
        if (pushes)
            PFX_TRY(parse_box(work, line, &at, box));
        length = next_token(&at);
        if (length > 0)
            return pfx_cli_bad_token(&work->file, at, length,
                                     "is one word too many; give each push and pop a line");
    }
    return PFX_SUCCESS;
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
    for (const char *at = work->file.data; *(at += strspn(at, LINE_ENDS)); lines++)
        at += strcspn(at, LINE_ENDS);
    pfx_layout box = {.bytes = BOX_BYTES, .scalar_count = COORDINATES}, event = {.bytes = 1};
    PFX_TRY(pfx_cli_make_array(&box, lines, &work->in));
    PFX_TRY(pfx_cli_make_array(&event, lines, &work->side));

    /* Without --type, coordinates stay integers if they all can. */
    pfx_cli_progress("Parsing", 0, 0);
    pfx_status status = parse_clips(work, floats ? PFX_F32 : PFX_I32);
    return status.code == PFX_OK || type ? status : parse_clips(work, PFX_F32);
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
