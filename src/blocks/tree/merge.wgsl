// Builds the next THREAD_BITS levels of the tree over the tiles, from the nodes at `args.level`.
// Each thread brings one of those. Once the tree is whole, a pass that `descends` gives those
// nodes what they need from outside their workgroup.
import plan::{BACKWARDS, FOLDS, THREAD_BITS};
import kernel::basics::{THREADS, highest_bit, thread};
import user::identity;
import tree::contexts::{fold_under, fold_within};
import tree::links::record_link;
import tree::nodes::{TOTAL, last_tile, node_span, node_value, record_span, record_value};
import tree::spans::{build_spans, Node, own_place, Span, span_at};
import tree::totals::{build_totals, total_at};

const SCANS_DOWN = FOLDS && !BACKWARDS;

// Each thread but the first records the fork of its own number.
fn node_of_fork(group: u32) -> Node {
    let height = THREAD_BITS - highest_bit(max(thread, 1u));
    let end = group * THREADS + ((thread + 1u) << height) - THREADS;
    return Node(args.level + height, end << args.level);
}

fn work(nth: u32) {
    // A scan down has two long searches on its way down, and a workgroup for each.
    let jobs = select(1u, 2u, SCANS_DOWN && args.descends != 0u);
    let group = nth / jobs;
    if group > (last_tile() >> args.level) / THREADS {
        return;
    }
    let member = Node(args.level, (group * THREADS + own_place() + 1u) << args.level);
    let exists = member.end <= last_tile();
    if args.descends != 0u {
        @if(SCANS_DOWN) if exists && nth % 2u == 1u {
            fold_under(member);
        }
        if exists && args.level == 0u && nth % jobs == 0u {
            record_link(member.end - 1u);
        }
        return;
    }

    var span = Span(0u, 0u);
    if exists {
        span = node_span(member);
    }
    build_spans(span);
    let fork = node_of_fork(group);
    let records = thread > 0u && fork.end <= last_tile();
    if records {
        record_span(fork, span_at(thread));
    }

    @if(SCANS_DOWN) fold_within(member, span.pops);
    @if(BACKWARDS) {
        var total = identity();
        if exists {
            total = node_value(member, TOTAL);
        }
        workgroupBarrier();
        build_totals(total);
        if records {
            record_value(fork, TOTAL, total_at(thread));
        }
    }
}
