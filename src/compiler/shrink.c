/* A number takes a byte for each 7 bits. An instruction is its opcode, its length and its operands.
 * Most instructions name a new result in their second operand, and use the results just before it.
 * Those are written as distances from the last result, so that like code gives like bytes. */
#include "compiler/shrink.h"

enum { HEADER_WORDS = 5, OP_SOURCE_EXTENSION = 4, OP_MEMBER_NAME = 6, NEAR = 32 };

static bool may_be_result(uint32_t word_index, uint32_t length) {
    return word_index == 2 && length > 3;
}

static void put_number(pfx_text *out, uint64_t number) {
    for (; number > 127; number >>= 7)
        pfx_text_append(out, (const char *)&(uint8_t){number | 128}, 1);
    pfx_text_append(out, (const char *)&(uint8_t){number}, 1);
}

/* The lowest bit tells a distance from a plain number, and the next is a distance's sign. */
static void put_instruction(pfx_text *out, const uint32_t *words, uint32_t *result) {
    uint32_t length = words[0] >> 16;
    put_number(out, words[0] & 0xFFFF);
    put_number(out, length);
    for (uint32_t i = 1; i < length; i++) {
        bool is_before = words[i] < *result;
        uint64_t distance = is_before ? *result - words[i] : words[i] - *result;
        bool is_result = may_be_result(i, length);
        put_number(out, is_result || distance < NEAR ? distance << 2 | (uint64_t)is_before << 1 | 1
                                                     : (uint64_t)words[i] << 1);
        *result = is_result ? words[i] : *result;
    }
}

pfx_bytes pfx_shrink_spirv(pfx_arena *arena, pfx_bytes spirv) {
    pfx_text out = {.arena = arena};
    const uint32_t *words = spirv.data, *end = words + spirv.size / 4;
    for (size_t i = 0; i < HEADER_WORDS; i++)
        put_number(&out, *words++);
    for (uint32_t result = 0; words < end; words += *words >> 16)
        if ((*words & 0xFFFF) < OP_SOURCE_EXTENSION || (*words & 0xFFFF) > OP_MEMBER_NAME)
            put_instruction(&out, words, &result);
    return (pfx_bytes){out.data, out.length};
}

typedef struct reader {
    const uint8_t *at, *end;
    bool is_cut;
} reader;

static uint64_t read_number(reader *in) {
    uint64_t number = 0;
    for (uint32_t shift = 0; in->at < in->end && shift < 64; shift += 7) {
        number |= (uint64_t)(*in->at & 127) << shift;
        if (*in->at++ < 128)
            return number;
    }
    in->is_cut = true;
    return 0;
}

pfx_bytes pfx_restore_spirv(pfx_arena *arena, pfx_bytes shrunk) {
    /* Each word takes a byte at least, and a cut adds no more than a header's. */
    uint32_t *words = pfx_arena_alloc(arena, 4 * (shrunk.size + HEADER_WORDS));
    if (!words)
        return (pfx_bytes){0};
    reader in = {shrunk.data, .end = (const uint8_t *)shrunk.data + shrunk.size};
    size_t count = 0;
    while (count < HEADER_WORDS)
        words[count++] = (uint32_t)read_number(&in);
    for (uint32_t result = 0; in.at < in.end && !in.is_cut;) {
        uint32_t opcode = (uint32_t)read_number(&in), length = (uint32_t)read_number(&in);
        words[count++] = length << 16 | opcode;
        for (uint32_t i = 1; i < length && !in.is_cut; i++) {
            uint64_t number = read_number(&in);
            uint64_t moved = number & 2 ? result - (number >> 2) : result + (number >> 2);
            words[count++] = (uint32_t)(number & 1 ? moved : number >> 1);
            result = may_be_result(i, length) ? words[count - 1] : result;
        }
    }
    return in.is_cut ? (pfx_bytes){0} : (pfx_bytes){words, 4 * count};
}
