// A stage of single words, and the way that quads move through it.
import tile::cells::{cell_ahead, row_cell};
@if(plan::STAGE_IS_FLAT) import tile::stage_flat as memory;
@else import tile::stage_rows as memory;
import memory::{PACKED_WORDS, cell_load, cell_store, flat_cell, packed_cell};

fn quad_cell(quad: u32, ahead: u32, part: u32, strip_words: u32) -> vec2u {
    if strip_words % 4u == 0u {
        return cell_ahead(4u * quad, 4u * ahead, strip_words) + vec2u(0u, part);
    }
    return cell_ahead(4u * quad + part, 4u * ahead, strip_words);
}

fn quad_load(quad: u32, strip_words: u32) -> vec4u {
    var words: vec4u;
    @unroll for (var part = 0u; part < 4u; part++) {
        words[part] = cell_load(quad_cell(quad, 0u, part, strip_words));
    }
    return words;
}

// Stores the window's quad `quad + ahead`.
fn quad_store(quad: u32, ahead: u32, strip_words: u32, words: vec4u) {
    @unroll for (var part = 0u; part < 4u; part++) {
        cell_store(quad_cell(quad, ahead, part, strip_words), words[part]);
    }
}

// One quad of this thread's own row, as far as the strip goes.
fn row_load(quad: u32, strip_words: u32) -> vec4u {
    var words: vec4u;
    @unroll for (var part = 0u; part < 4u; part++) {
        words[part] = cell_load(row_cell(min(4u * quad + part, strip_words - 1u)));
    }
    return words;
}

fn row_store(quad: u32, strip_words: u32, words: vec4u) {
    @unroll for (var part = 0u; part < 4u; part++) {
        if 4u * quad + part < strip_words {
            cell_store(row_cell(4u * quad + part), words[part]);
        }
    }
}
