// Copies the stage to words `start` to `end` of ARRAY, a quad at a time.
fn NAME_store_window(start: u32, end: u32) {
    let quads = ARRAY_quads(end);
    @unroll for (var k = 0u; k < (NAME_TURN_WORDS / 4u + THREADS - 1u) / THREADS; k++) {
        if start / 4u + k * THREADS + thread < quads {
            ARRAY[start / 4u + k * THREADS + thread] = quad_load(k * THREADS + thread, NAME_RUN);
        }
    }
    // The words that are left go to the last threads, which are the likeliest to have had none.
    let first = max(start, 4u * quads) + (THREADS - 1u - thread);
    @rolled for (var word = first; word < end; word += THREADS) {
        if word >= args.ARRAY_split {
            ARRAY_words[word - args.ARRAY_split] = cell_load(stage_cell(word - start, NAME_RUN));
        } else if word % 4u == 0u {
            // A store to one part of a quad may write all four, so a partial quad is merged.
            let is_ours = vec4u(0u, 1u, 2u, 3u) < vec4u(end % 4u);
            ARRAY[quads] = select(ARRAY[quads], quad_load(quads - start / 4u, NAME_RUN), is_ours);
        }
    }
}
