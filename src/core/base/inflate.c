#include "core/base/inflate.h"

#include <string.h>

enum { MAX_BITS = 15, LENGTHS = 29, DISTANCES = 30 };
enum { STORED, FIXED, DYNAMIC };

typedef struct stream {
    const uint8_t *in;
    size_t in_bytes, bit; /* Reading past the end gives zeros. */
    uint8_t *out;
    size_t out_bytes, written;
} stream;

/* Shorter words of a code come first, and those of one length are in the order of their symbols. */
typedef struct code {
    uint16_t counts[MAX_BITS + 1]; /* Of words, by length. */
    uint16_t symbols[PFX_DEFLATE_SYMBOLS];
} code;

pfx_deflate_span pfx_deflate_length(uint32_t symbol) {
    if (symbol < 8 || symbol == LENGTHS - 1)
        return (pfx_deflate_span){symbol < 8 ? 3 + symbol : PFX_DEFLATE_LONGEST, 0};
    return (pfx_deflate_span){3 + ((4 + symbol % 4) << (symbol / 4 - 1)), symbol / 4 - 1};
}

pfx_deflate_span pfx_deflate_distance(uint32_t symbol) {
    if (symbol < 4)
        return (pfx_deflate_span){1 + symbol, 0};
    return (pfx_deflate_span){1 + ((2 + symbol % 2) << (symbol / 2 - 1)), symbol / 2 - 1};
}

uint32_t pfx_deflate_fixed_bits(uint32_t symbol) {
    return symbol < 144 || symbol >= 280 ? 8 : symbol < PFX_DEFLATE_END ? 9 : 7;
}

static uint32_t read_bit(stream *s) {
    size_t at = s->bit++;
    return at / 8 < s->in_bytes ? s->in[at / 8] >> at % 8 & 1 : 0;
}

static uint32_t read_bits(stream *s, uint32_t count) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++)
        bits |= read_bit(s) << i;
    return bits;
}

static void make_code(const uint8_t *lengths, uint32_t count, code *made) {
    *made = (code){0};
    uint32_t listed = 0;
    for (uint32_t length = 1; length <= MAX_BITS; length++)
        for (uint32_t symbol = 0; symbol < count; symbol++)
            if (lengths[symbol] == length) {
                made->symbols[listed++] = (uint16_t)symbol;
                made->counts[length]++;
            }
}

/* Gives PFX_DEFLATE_SYMBOLS for bits that are no word. */
static uint32_t read_symbol(stream *s, const code *words) {
    uint32_t rank = 0, shorter = 0;
    for (uint32_t length = 1; length <= MAX_BITS; length++) {
        rank = 2 * rank + read_bit(s);
        if (rank < words->counts[length])
            return words->symbols[shorter + rank];
        rank -= words->counts[length];
        shorter += words->counts[length];
    }
    return PFX_DEFLATE_SYMBOLS;
}

static void make_fixed_codes(code *items, code *distances) {
    uint8_t lengths[PFX_DEFLATE_SYMBOLS];
    for (uint32_t symbol = 0; symbol < PFX_DEFLATE_SYMBOLS; symbol++)
        lengths[symbol] = (uint8_t)pfx_deflate_fixed_bits(symbol);
    make_code(lengths, PFX_DEFLATE_SYMBOLS, items);
    make_code(memset(lengths, 5, DISTANCES), DISTANCES, distances);
}

/* The lengths of both codes' words come in a third code, whose last three symbols are runs. */
static bool read_codes(stream *s, code *items, code *distances) {
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    static const pfx_deflate_span runs[] = {{3, 2}, {3, 3}, {11, 7}};
    uint32_t item_count = 257 + read_bits(s, 5), total = item_count + 1 + read_bits(s, 5);
    uint8_t lengths[PFX_DEFLATE_SYMBOLS + 32] = {0};
    for (uint32_t i = 0, count = 4 + read_bits(s, 4); i < count; i++)
        lengths[order[i]] = (uint8_t)read_bits(s, 3);
    code third;
    make_code(lengths, PFX_COUNT(order), &third);

    for (uint32_t i = 0; i < total;) {
        uint32_t symbol = read_symbol(s, &third);
        if (symbol >= PFX_COUNT(order) || (symbol == 16 && i == 0))
            return false;
        pfx_deflate_span span = symbol < 16 ? (pfx_deflate_span){1, 0} : runs[symbol - 16];
        uint32_t run = span.first + read_bits(s, span.offset_bits);
        if (run > total - i)
            return false;
        memset(lengths + i, symbol < 16 ? (int)symbol : symbol == 16 ? lengths[i - 1] : 0, run);
        i += run;
    }
    make_code(lengths, item_count, items);
    make_code(lengths + item_count, total - item_count, distances);
    return true;
}

static bool repeat(stream *s, uint32_t length_symbol, const code *distances) {
    if (length_symbol >= LENGTHS)
        return false;
    pfx_deflate_span span = pfx_deflate_length(length_symbol);
    size_t length = span.first + read_bits(s, span.offset_bits);
    uint32_t symbol = read_symbol(s, distances);
    if (symbol >= DISTANCES)
        return false;
    span = pfx_deflate_distance(symbol);
    size_t distance = span.first + read_bits(s, span.offset_bits);
    if (distance > s->written || length > s->out_bytes - s->written)
        return false;
    for (; length > 0; length--, s->written++)
        s->out[s->written] = s->out[s->written - distance];
    return true;
}

static bool put_byte(stream *s, uint32_t byte) {
    if (s->written == s->out_bytes)
        return false;
    s->out[s->written++] = (uint8_t)byte;
    return true;
}

static bool read_stored_block(stream *s) {
    s->bit += -s->bit % 8;
    uint32_t length = read_bits(s, 16);
    bool is_sound = read_bits(s, 16) == (length ^ 0xFFFF);
    while (is_sound && length-- > 0)
        is_sound = put_byte(s, read_bits(s, 8));
    return is_sound;
}

static bool read_block(stream *s, uint32_t kind) {
    code items, distances;
    if (kind == STORED)
        return read_stored_block(s);
    if (kind == FIXED)
        make_fixed_codes(&items, &distances);
    else if (kind != DYNAMIC || !read_codes(s, &items, &distances))
        return false;
    for (uint32_t symbol; (symbol = read_symbol(s, &items)) != PFX_DEFLATE_END;)
        if (symbol < PFX_DEFLATE_END ? !put_byte(s, symbol)
                                     : !repeat(s, symbol - PFX_DEFLATE_END - 1, &distances))
            return false;
    return true;
}

const void *pfx_inflate(pfx_arena *arena, pfx_bytes packed, size_t bytes) {
    stream s = {packed.data, packed.size, .out = pfx_arena_alloc(arena, bytes + 1), bytes};
    for (bool is_last = false; s.out && !is_last;) {
        is_last = read_bit(&s);
        if (!read_block(&s, read_bits(&s, 2)))
            return NULL;
    }
    return s.written == bytes && (s.bit + 7) / 8 <= packed.size ? s.out : NULL;
}
