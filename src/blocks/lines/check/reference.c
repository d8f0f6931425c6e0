#include "blocks/lines/check/reference.h"

#include "check/references/parallel.h"

#include <string.h>

static void generate_piece(const pfx_piece *piece) {
    const pfx_line_fold *fold = piece->context;
    for (size_t i = piece->first; i < piece->first + piece->count; i++) {
        uint64_t line = i / (fold->length * fold->inner) * fold->inner + i % fold->inner;
        pfx_reference_generate(fold->monoid, line + 1, i / fold->inner % fold->length, 1,
                               (char *)fold->out + i * fold->monoid->in.bytes);
    }
}

void pfx_generate_lines(const pfx_line_fold *fold, void *in) {
    pfx_line_fold filling = *fold;
    filling.out = in;
    pfx_in_parallel(fold->count, generate_piece, &filling);
}

static void write_result(const pfx_line_fold *fold, const void *value, uint32_t index,
                         uint64_t place) {
    char *out = (char *)fold->out + place * pfx_line_result(fold).bytes;
    if (fold->bare_indices)
        memcpy(out, (const char *)value + fold->monoid->value.bytes / 2, sizeof(uint32_t));
    else
        pfx_reference_finish(fold->monoid, value, index, out);
}

/* The references keep the left of a tie, so for the last of one the operands change sides. */
static void take_element(const pfx_line_fold *fold, uint64_t index, uint64_t position,
                         void *running) {
    const pfx_reference *monoid = fold->monoid;
    pfx_element lifted;
    memset(&lifted, 0, monoid->value.bytes);
    pfx_reference_lift(monoid, (const char *)fold->in + index * monoid->in.bytes,
                       fold->first_index + (monoid->wgsl ? index : position), &lifted);
    if (fold->last_of_tie) {
        monoid->combine(monoid, &lifted, running);
        memcpy(running, &lifted, monoid->value.bytes);
    } else {
        monoid->combine(monoid, running, &lifted);
    }
}

static void fold_line(const pfx_line_fold *fold, uint64_t line) {
    size_t bytes = fold->monoid->value.bytes;
    pfx_element total, *running = memcpy(&total, (char *)fold->totals + line * bytes, bytes);
    uint64_t start = line / fold->inner * fold->length * fold->inner + line % fold->inner;
    for (uint64_t done = 0; done < fold->length; done++) {
        uint64_t position = fold->reverse ? fold->length - 1 - done : done;
        uint64_t index = start + position * fold->inner;
        if (index >= fold->count)
            continue;
        if (fold->is_scan && fold->exclusive)
            write_result(fold, running, fold->first_index + index, index);
        take_element(fold, index, position, running);
        if (fold->is_scan && !fold->exclusive)
            write_result(fold, running, fold->first_index + index, index);
    }
    memcpy((char *)fold->totals + line * bytes, running, bytes);
    if (!fold->is_scan)
        write_result(fold, running, line, line);
}

/* Each piece takes its share of the lines, whatever elements it was given. */
static void fold_piece(const pfx_piece *piece) {
    const pfx_line_fold *fold = piece->context;
    for (uint64_t line = fold->lines * piece->index / PFX_PIECES;
         line < fold->lines * (piece->index + 1) / PFX_PIECES; line++)
        fold_line(fold, line);
}

void pfx_fold_lines(const pfx_line_fold *fold) {
    pfx_in_parallel(fold->count, fold_piece, (void *)fold);
}
