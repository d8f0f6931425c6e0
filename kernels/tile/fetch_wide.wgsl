// Loads for tile/read, a quad at a time. Past the end they repeat the last quad, so that no branch
// keeps them from being in flight together.
fn NAME_load_words(start: u32, words: u32) {
    let last = max(ARRAY_quads(words), 1u) - 1u;
    @unroll for (var k = 0u; k < NAME_QUADS; k++) {
        NAME_run[k] = ARRAY[min(start / 4u + k * WINDOW + own_row(), last)];
    }
}

fn NAME_stage_words() {
    @unroll for (var k = 0u; k < NAME_QUADS; k++) {
        if k < NAME_RUN / 4u || 4u * (k * WINDOW + own_row()) < NAME_TURN_WORDS {
            quad_store(own_row(), k * WINDOW, NAME_RUN, NAME_run[k]);
        }
    }
}

// The words after the last whole quad. They are fewer than 64, so a quad for each thread will do.
fn NAME_stage_rest(start: u32, words: u32) {
    let first = max(start, 4u * ARRAY_quads(words));
    let end = min(start + NAME_TURN_WORDS, words);
    if first < end {
        workgroupBarrier();
        let word = first + 4u * thread;
        if word < end {
            let at = min(vec4u(word) + vec4u(0u, 1u, 2u, 3u), vec4u(end - 1u));
            quad_store((word - start) / 4u, 0u, NAME_RUN,
                vec4u(ARRAY_load(at.x), ARRAY_load(at.y), ARRAY_load(at.z), ARRAY_load(at.w)));
        }
    }
}
