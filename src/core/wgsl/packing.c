/* Kernels move every element type as plain words. This prints the way there and back. */
#include "core/wgsl/shape.h"

#include <string.h>

typedef struct packer {
    pfx_text pack, unpack;
    pfx_layout *layout;
    const pfx_token *where;
} packer;

static pfx_status add_scalar(packer *p, const pfx_scalar *scalar, const char *path,
                             uint32_t offset) {
    uint32_t word = offset / 4;
    if (scalar->type == PFX_F16)
        return pfx_fail_at(p->where, "an element cannot hold f16; keep pairs of them in a u32 and "
                                     "use unpack2x16float and pack2x16float");
    if (scalar->type == PFX_F64) {
        for (uint32_t half = 0; half < 2; half++)
            pfx_text_printf(&p->pack, "    words[%u] = bitcast<vec2u>(%s)[%u];\n", word + half,
                            path, half);
        pfx_text_printf(&p->unpack, "    %s = bitcast<f64>(vec2u(words[%u], words[%u]));\n", path,
                        word, word + 1);
    } else if (strcmp(scalar->name, "bool") == 0) {
        pfx_text_printf(&p->pack, "    words[%u] = u32(%s);\n", word, path);
        pfx_text_printf(&p->unpack, "    %s = words[%u] != 0u;\n", path, word);
    } else {
        pfx_text_printf(&p->pack, "    words[%u] = bitcast<u32>(%s);\n", word, path);
        pfx_text_printf(&p->unpack, "    %s = bitcast<%s>(words[%u]);\n", path, scalar->name, word);
    }
    p->layout->scalars[p->layout->scalar_count].type = scalar->type;
    p->layout->scalars[p->layout->scalar_count++].offset = offset;
    return PFX_SUCCESS;
}

static pfx_status add_scalars(packer *p, const pfx_shape *shape, const char *path, uint64_t offset,
                              uint32_t depth) {
    pfx_arena *arena = p->pack.arena;
    if (depth == PFX_MAX_NESTING)
        return pfx_fail_at(p->where, "types nest more than %d deep", PFX_MAX_NESTING);
    if (shape->scalar)
        return add_scalar(p, shape->scalar, path, offset);
    if (shape->element && shape->length == 0)
        return pfx_fail_at(p->where, "an array in an element needs a length");
    for (uint32_t i = 0; shape->element && i < shape->length; i++)
        PFX_TRY(add_scalars(p, shape->element, pfx_format(arena, "%s[%u]", path, i),
                            offset + i * pfx_shape_stride(shape->element), depth + 1));
    for (const pfx_member *member = shape->members; member; member = member->next) {
        const pfx_token *name = member->name;
        PFX_TRY(add_scalars(p, member->shape,
                            pfx_format(arena, "%s.%.*s", path, (int)name->length, name->text),
                            offset + member->offset, depth + 1));
    }
    return PFX_SUCCESS;
}

pfx_status pfx_print_packing(pfx_text *text, const char *name, const pfx_shape *shape,
                             const pfx_token *where, pfx_layout *layout) {
    if (shape->bytes > PFX_MAX_ELEMENT_BYTES)
        return pfx_fail_at(where, "this type has %u bytes, and an element may have at most %d",
                           (uint32_t)shape->bytes, PFX_MAX_ELEMENT_BYTES);
    *layout = (pfx_layout){.bytes = pfx_shape_stride(shape)};
    packer p = {{.arena = text->arena}, {.arena = text->arena}, layout, where};
    PFX_TRY(add_scalars(&p, shape, "value", 0, 0));

    const char *words = pfx_format(text->arena, "array<u32, %s_WORDS>", name);
    pfx_text_printf(text, "const %s_WORDS = %uu;\n", name, layout->bytes / 4);
    pfx_text_printf(text, "fn %s_pack(value: %s) -> %s {\n", name, name, words);
    pfx_text_printf(text, "    var words: %s;\n%s    return words;\n}\n", words,
                    pfx_text_string(&p.pack));
    pfx_text_printf(text, "fn %s_unpack(words: %s) -> %s {\n", name, words, name);
    pfx_text_printf(text, "    var value: %s;\n%s    return value;\n}\n", name,
                    pfx_text_string(&p.unpack));
    return PFX_SUCCESS;
}
