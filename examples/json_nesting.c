/* Finds the objects and arrays of a JSON file on the GPU. Usage: json_nesting FILE
 *
 * A bracket counts only outside strings, and whether a quote ends a string depends on all that came
 * before it. But what a piece of text does to the lexer's state is a small function, and functions
 * compose: a scan finds the state at every word. Match then gives the tree. */
#include "rig.h"

#include <string.h>

/* A T holds, for each of the three states, two bits that say which it leads to. The scan is
 * exclusive, and `finish` turns the four bytes of a word into four events. */
static const char lexer[] =
    "var<storage> text: array<u32>;\n"
    "const OUTSIDE = 0u;\n"
    "const STRING = 1u;\n"
    "const ESCAPE = 2u;\n"
    "alias T = u32;\n"
    "fn table(outside: u32, string: u32, escape: u32) -> T {\n"
    "    return outside | (string << 2) | (escape << 4);\n"
    "}\n"
    "fn apply(map: T, state: u32) -> u32 { return (map >> (2 * state)) & 3; }\n"
    "fn identity() -> T { return table(OUTSIDE, STRING, ESCAPE); }\n"
    "fn combine(a: T, b: T) -> T {\n"
    "    return table(apply(b, apply(a, OUTSIDE)), apply(b, apply(a, STRING)),\n"
    "                 apply(b, apply(a, ESCAPE)));\n"
    "}\n"
    "fn effect(byte: u32) -> T {\n"
    "    if byte == 0x22 { return table(STRING, OUTSIDE, STRING); } // A quote.\n"
    "    if byte == 0x5c { return table(OUTSIDE, ESCAPE, STRING); } // A backslash.\n"
    "    return table(OUTSIDE, STRING, STRING);\n"
    "}\n"
    "fn lift(word: u32, index: u32) -> T {\n"
    "    var map = identity();\n"
    "    for (var bit = 0u; bit < 32; bit += 8) {\n"
    "        map = combine(map, effect(extractBits(word, bit, 8)));\n"
    "    }\n"
    "    return map;\n"
    "}\n"
    "fn finish(before: T, index: u32) -> u32 {\n"
    "    var state = apply(before, OUTSIDE);\n"
    "    var events = 0u;\n"
    "    for (var bit = 0u; bit < 32; bit += 8) {\n"
    "        let byte = extractBits(text[index], bit, 8);\n"
    "        let brace = byte | 0x20; // Makes [ and ] into { and }.\n"
    "        if state == OUTSIDE {\n"
    "            events |= (u32(brace == 0x7b) + 2 * u32(brace == 0x7d)) << bit;\n"
    "        }\n"
    "        state = apply(effect(byte), state);\n"
    "    }\n"
    "    return events;\n"
    "}\n";

/* Pads the text with spaces to whole words, of which there is at least one. */
static char *read_text(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    *size = (size_t)length / 4 * 4 + 4;
    char *text = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc(*size) : NULL;
    if (!text || fread(memset(text, ' ', *size), 1, *size, file) != (size_t)length) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    (void)fclose(file);
    return text;
}

/* Fills `tree` with the parents, the depths and the closes: a word of each for each byte. */
static pfx_unmatched find_tree(const char *text, size_t size, uint32_t *tree) {
    rig r = open_rig();
    pfx_range words = add_buffer(&r, text, size), events = add_buffer(&r, NULL, size);
    pfx_plan *plan;
    need(pfx_plan_scan(
        r.gpu, &(pfx_scan_desc){.wgsl = lexer, .exclusive = true, .capacity = size / 4}, &plan));
    run_once(plan, &(pfx_buffers){.in = words, .out = events, .extra = {words}}, size / 4);

    pfx_unmatched unmatched;
    pfx_buffers match = {.events = events};
    match.out = add_buffer(&r, NULL, 4 * size);
    match.depths = add_buffer(&r, NULL, 4 * size);
    match.closes = add_buffer(&r, NULL, 4 * size);
    match.unmatched = add_buffer(&r, NULL, sizeof unmatched);
    need(pfx_plan_match(r.gpu, &(pfx_match_desc){.byte_events = true, .capacity = size}, &plan));
    run_once(plan, &match, size);

    need(pfx_download(r.gpu, tree, match.out));
    need(pfx_download(r.gpu, tree + size, match.depths));
    need(pfx_download(r.gpu, tree + 2 * size, match.closes));
    need(pfx_download(r.gpu, &unmatched, match.unmatched));
    close_rig(&r);
    return unmatched;
}

int main(int count, char **arguments) {
    if (count != 2) {
        (void)fprintf(stderr, "Usage: json_nesting FILE\n");
        return 2;
    }
    size_t size;
    char *text = read_text(arguments[1], &size);
    uint32_t *tree = calloc(size, 3 * sizeof *tree);
    if (!tree) {
        perror(arguments[1]);
        exit(EXIT_FAILURE);
    }
    pfx_unmatched unmatched = find_tree(text, size, tree);

    const uint32_t *parents = tree, *depths = tree + size, *closes = tree + 2 * size;
    for (size_t i = 0; i < size; i++)
        if (closes[i] != PFX_NO_EVENT)
            printf("%s from %zu to %u, depth %u, parent %d\n", text[i] == '{' ? "object" : "array",
                   i, closes[i], depths[i], (int32_t)parents[i]);
    free(tree);
    free(text);
    if (!unmatched.opens && !unmatched.closes)
        return EXIT_SUCCESS;
    (void)fprintf(stderr, "unmatched opens: %u, unmatched closes: %u\n", unmatched.opens,
                  unmatched.closes);
    return EXIT_FAILURE;
}
