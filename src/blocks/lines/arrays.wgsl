// Single elements of `in` and `out`, by index, through their strides and the monoid's `lift` and
// `finish`.
import plan::{ARE_SEGMENTS, IN_BITS, IN_HAS_GAPS, IN_PLACE, IS_BUILT_IN, OUT_BITS, OUT_HAS_GAPS};
import kernel::basics::thread;
import user::T;
import lines::shape::{line_count, strided};
import monoid::ends::report_total_of;
// In place, the kernel reads through the view that it writes: WebGPU allows no second one.
@if(IN_PLACE) import elements::array(view = plan::output, BITS = IN_BITS) as input;
@else import elements::array(view = plan::input, BITS = IN_BITS) as input;
import elements::array(view = plan::output, BITS = OUT_BITS) as output;

alias Requested = input::Element;

fn in_address(index: u32) -> u32 {
    if IN_HAS_GAPS {
        return strided(
            index, vec3u(args.in_outer_stride, args.in_length_stride, args.in_inner_stride));
    }
    return index;
}

// Kernels request many elements before they lift any, so that the loads are in flight together.
fn request(index: u32) -> Requested { return input::request(in_address(index)); }

// The ARG operators count along the axis. The caller's `lift` needs the index for its own buffers.
fn lift_words(words: input::Element, index: u32, position: u32) -> T {
    return user::lift(user::In_unpack(words),
                      args.first_index + select(index, position, IS_BUILT_IN && !ARE_SEGMENTS));
}

fn lifted(requested: Requested, index: u32, position: u32) -> T {
    return lift_words(input::pick(requested, in_address(index)), index, position);
}

// These three are for a scan.
fn out_address(index: u32) -> u32 {
    if OUT_HAS_GAPS {
        return strided(
            index, vec3u(args.out_outer_stride, args.out_length_stride, args.out_inner_stride));
    }
    return index;
}

fn finished(index: u32, value: T) -> output::Element {
    return user::Out_pack(user::finish(value, args.first_index + index));
}

fn store_result(index: u32, value: T) { output::store(out_address(index), finished(index, value)); }

const IS_NARROW = output::IS_NARROW;

// For lines::narrow: a thread's evenly spaced indices. So many threads just `before` and `after` it
// have the neighbouring ones, as far as those are less than `end`.
struct Run { first: u32, step: u32, items: u32, before: u32, after: u32, end: u32 }

// For a reduce. `total` includes the initial value.
fn store_line(line: u32, total: T) {
    report_total_of(line, total);
    @if(ARE_SEGMENTS) let place = line * args.out_outer_stride;
    @else let place = line;
    output::store(place, user::Out_pack(user::finish(total, line)));
}

fn report_line_count(group: u32) {
    @if(ARE_SEGMENTS) if group + thread == 0u && plan::count_out::is_bound() {
        plan::count_out::store(0u, line_count());
    }
}
