// Sorts the lines along an axis that fit a tile, as many together as it holds, and lists longer
// ones for the passes.
//
// The count may end within a block. That block's first lines then have one key more than its
// others, so there are three kinds of line. A tile holds lines of one kind.
import plan::MAX_GROUPS;
import kernel::basics::{divide_up, element_count};
import workgroup_sort::rows::TILE;
import sort::lines::list_line;
import sort::span::span;
import sort::finish(index_at, segment_at)::finish;

struct Lines { first: u32, count: u32, length: u32 }

// Those in the tile.
var<private> held: Lines;

fn line_start(line: u32) -> u32 {
    return line / args.inner * (args.length * args.inner) + line % args.inner;
}

// With its half, a position is far enough from any multiple of the length for floats to divide.
fn line_at(index: u32) -> u32 { return u32((f32(index) + 0.5) * (1.0 / f32(held.length))); }

fn segment_at(index: u32) -> vec2u { return vec2u(line_at(index) * held.length, held.length); }

fn index_at(index: u32) -> u32 {
    if args.inner == 1u {
        return span.first + index;
    }
    return line_start(held.first + line_at(index)) + (index - segment_at(index).x) * args.inner;
}

fn lines_of_kind(kind: u32) -> Lines {
    let block = args.length * args.inner;
    let whole = element_count() / block * args.inner;
    let longer = element_count() % block % args.inner;
    let length = element_count() % block / args.inner;
    if kind == 0u {
        return Lines(0u, whole, args.length);
    }
    if kind == 1u {
        return Lines(whole, longer, length + 1u);
    }
    return Lines(whole + longer, select(args.inner - longer, 0u, length == 0u), max(length, 1u));
}

fn work(group: u32) {
    let groups = clamp(divide_up(element_count(), args.group_keys), 1u, MAX_GROUPS);
    @rolled for (var kind = 0u; kind < 3u && group < groups; kind++) {
        let lines = lines_of_kind(kind);
        let together = max(TILE / lines.length, 1u);
        @rolled for (var done = group * together; done < lines.count; done += groups * together) {
            let first = lines.first + done;
            let count = min(together, lines.count - done);
            if lines.length > TILE {
                list_line(line_start(first), lines.length);
            } else {
                held = Lines(first, count, lines.length);
                finish(line_start(first), count * lines.length, count == 1u);
            }
        }
    }
}
