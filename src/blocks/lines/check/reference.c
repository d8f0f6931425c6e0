#include "blocks/lines/check/reference.h"

#include "check/references/parallel.h"

#include <string.h>

static uint64_t line_of(const pfx_line_fold *fold, uint64_t index) {
    return index / (fold->length * fold->inner) * fold->inner + index % fold->inner;
}

static uint64_t position_of(const pfx_line_fold *fold, uint64_t index) {
    return index / fold->inner % fold->length;
}

static void generate_piece(const pfx_piece *piece) {
    const pfx_line_fold *fold = piece->context;
    for (size_t i = piece->first; i < piece->first + piece->count; i++)
        pfx_reference_generate(fold->monoid, line_of(fold, i) + 1, position_of(fold, i), 1,
                               (char *)fold->out + i * fold->monoid->in.bytes);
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
static void take_element(const pfx_line_fold *fold, uint64_t index, void *running) {
    const pfx_reference *monoid = fold->monoid;
    pfx_element lifted;
    memset(&lifted, 0, monoid->value.bytes);
    pfx_reference_lift(monoid, (const char *)fold->in + index * monoid->in.bytes,
                       fold->first_index + (monoid->wgsl ? index : position_of(fold, index)),
                       &lifted);
    if (fold->last_of_tie) {
        monoid->combine(monoid, &lifted, running);
        memcpy(running, &lifted, monoid->value.bytes);
    } else {
        monoid->combine(monoid, running, &lifted);
    }
}

void pfx_fold_lines(const pfx_line_fold *fold) {
    size_t bytes = fold->monoid->value.bytes;
    for (uint64_t done = 0; done < fold->count; done++) {
        uint64_t index = fold->reverse ? fold->count - 1 - done : done;
        void *running = (char *)fold->totals + line_of(fold, index) * bytes;
        if (fold->is_scan && fold->exclusive)
            write_result(fold, running, fold->first_index + index, index);
        take_element(fold, index, running);
        if (fold->is_scan && !fold->exclusive)
            write_result(fold, running, fold->first_index + index, index);
    }
    for (uint64_t line = 0; line < fold->lines && !fold->is_scan; line++)
        write_result(fold, (char *)fold->totals + line * bytes, line, line);
}
