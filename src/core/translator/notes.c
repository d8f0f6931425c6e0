/* Keeps what the translator learns about each token, for the WGSL that portable.c prints. */
#include "core/translator/translator.h"

gl_value pfx_gl_note(translator *t, const pfx_token *first, gl_value value) {
    if (!t->notes)
        return value;
    gl_note *note = &t->notes[first - t->tokens];
    value.node = pfx_gl_alloc(t, sizeof *value.node);
    *value.node = (gl_node){.first = (uint32_t)(first - t->tokens),
                            .end = (uint32_t)(t->token - t->tokens),
                            .type = value.type,
                            .numbers = value.numbers,
                            .space = value.space,
                            .left = note->expression};
    note->expression = value.node;
    return value;
}

void pfx_gl_note_name(translator *t, const pfx_token *name, const gl_symbol *symbol) {
    if (t->notes)
        t->notes[name - t->tokens].symbol = symbol;
}
