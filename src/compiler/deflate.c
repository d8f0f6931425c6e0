/* One block in the fixed code, of the longest match at each place. Codes that were fitted to a
 * kernel would save a tenth more. */
#include "compiler/deflate.h"

#include "core/base/inflate.h"
#include "core/base/numbers.h"
#include "core/base/strings.h"

enum { SHORTEST = 3, WINDOW = 1 << 15, BUCKETS = 1 << 14, MOST_TRIES = 128 };

typedef struct packer {
    const uint8_t *in;
    size_t in_bytes;

    /* Chains of the places that start alike, the latest first. Each is its index and one. */
    size_t *latest, *earlier;

    uint8_t *out;
    size_t bit;
    uint32_t words[PFX_DEFLATE_SYMBOLS];
} packer;

typedef struct match {
    uint32_t length, distance;
} match;

static void put_bits(packer *p, uint32_t bits, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, p->bit++)
        p->out[p->bit / 8] |= (bits >> i & 1) << p->bit % 8;
}

/* Unlike a number, a word of a code starts with its highest bit. */
static void put_word(packer *p, uint32_t word, uint32_t count) {
    while (count-- > 0)
        put_bits(p, word >> count, 1);
}

static void put_symbol(packer *p, uint32_t symbol) {
    put_word(p, p->words[symbol], pfx_deflate_fixed_bits(symbol));
}

static void number_words(packer *p) {
    for (uint32_t length = 7, word = 0; length <= 9; length++, word *= 2)
        for (uint32_t symbol = 0; symbol < PFX_DEFLATE_SYMBOLS; symbol++)
            if (pfx_deflate_fixed_bits(symbol) == length)
                p->words[symbol] = word++;
}

static void put_match(packer *p, match found) {
    uint32_t symbol = 28;
    while (pfx_deflate_length(symbol).first > found.length)
        symbol--;
    pfx_deflate_span span = pfx_deflate_length(symbol);
    put_symbol(p, PFX_DEFLATE_END + 1 + symbol);
    put_bits(p, found.length - span.first, span.offset_bits);

    for (symbol = 29; pfx_deflate_distance(symbol).first > found.distance;)
        symbol--;
    span = pfx_deflate_distance(symbol);
    put_word(p, symbol, 5);
    put_bits(p, found.distance - span.first, span.offset_bits);
}

static void link_places(packer *p) {
    for (size_t at = 0; at + SHORTEST <= p->in_bytes; at++) {
        size_t *latest = &p->latest[pfx_hash(p->in + at, SHORTEST) % BUCKETS];
        p->earlier[at] = *latest;
        *latest = at + 1;
    }
}

static match find_match(const packer *p, size_t at) {
    match best = {0};
    uint32_t most = (uint32_t)pfx_min(p->in_bytes - at, PFX_DEFLATE_LONGEST);
    size_t link = p->earlier[at];
    for (int tries = 0; link && at + 1 - link <= WINDOW && tries < MOST_TRIES; tries++) {
        uint32_t length = 0;
        while (length < most && p->in[link - 1 + length] == p->in[at + length])
            length++;
        if (length > best.length)
            best = (match){length, (uint32_t)(at + 1 - link)};
        link = p->earlier[link - 1];
    }
    return best;
}

pfx_bytes pfx_deflate(pfx_arena *arena, pfx_bytes plain) {
    packer p = {plain.data, plain.size, .latest = pfx_arena_alloc(arena, BUCKETS * sizeof(size_t)),
                .earlier = pfx_arena_alloc(arena, (plain.size + 1) * sizeof(size_t)),
                .out = pfx_arena_alloc(arena, plain.size + plain.size / 8 + 4)};
    if (!p.latest || !p.earlier || !p.out)
        return (pfx_bytes){0};
    number_words(&p);
    link_places(&p);

    put_bits(&p, 1 | 1 << 1, 3); /* The last block, in the fixed code. */
    for (size_t at = 0; at < plain.size;) {
        match found = find_match(&p, at);
        if (found.length < SHORTEST || find_match(&p, at + 1).length > found.length) {
            put_symbol(&p, p.in[at++]);
        } else {
            put_match(&p, found);
            at += found.length;
        }
    }
    put_symbol(&p, PFX_DEFLATE_END);
    return (pfx_bytes){p.out, (p.bit + 7) / 8};
}
