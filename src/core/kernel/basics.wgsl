// What every kernel may use: who a thread is, how long the job is, and a little arithmetic.
import plan::THREADS;

const NONE = 0xffffffffu;

// This invocation's number in its workgroup.
var<private> thread: u32;

// Call once, before anything that uses `thread`, from every invocation of the workgroup.
fn join(local_index: u32) {
    thread = local_index;
}

// The count given when recording, or NONE if the extents are on the GPU. Recording may write
// nothing, so without immediates each byte is a dynamic offset into a table whose entry i holds i.
fn recorded_count() -> u32 {
    @if(plan::HAS_IMMEDIATES) return args.count;
    @else return plan::count_byte0.x | (plan::count_byte1.x << 8u) | (plan::count_byte2.x << 16u) |
                 (plan::count_byte3.x << 24u);
}

fn given_count() -> u32 {
    let recorded = recorded_count();
    if recorded == NONE {
        return plan::control.x;
    }
    return recorded;
}

// For a kernel that READS_COUNT: see pfx_read_own_count.
var<private> own_count: u32;

fn read_count(group: u32) {
    var asked = given_count();
    if plan::count_in::is_bound() {
        asked = plan::count_in::load(0u);
    }
    if group + thread == 0u && plan::status::is_bound() {
        plan::status::store(0u, select(0u, plan::COUNT_CLAMPED, asked > given_count()));
    }
    own_count = min(asked, given_count());
}

// The primitive's first extent.
fn element_count() -> u32 {
    @if(plan::READS_COUNT) return own_count;
    @else return given_count();
}

fn second_extent() -> u32 {
    return select(args.second_extent, plan::control.y, recorded_count() == NONE);
}

fn divide_up(value: u32, divisor: u32) -> u32 {
    return value / divisor + u32(value % divisor != 0u);
}

// Split so that nothing overflows before the result does.
fn words_of(elements: u32, bits: u32) -> u32 {
    return elements / 32u * bits + divide_up(elements % 32u * bits, 32u);
}

// Searches of a mask that is not zero. Tint spends some twenty instructions on each built-in one.
fn lowest_bit(mask: u32) -> u32 { return countOneBits(~mask & (mask - 1u)); }

fn highest_bit(mask: u32) -> u32 {
    if !plan::IS_TINT {
        return firstLeadingBit(mask);
    }
    // With the bit under the highest clear, no rounding can change the exponent.
    return (bitcast<u32>(f32(mask & ~(mask >> 1u))) >> 23u) - 127u;
}
