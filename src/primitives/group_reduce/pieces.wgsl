// A bucket is the groups whose numbers differ only in their low `args.slot_bits` bits, which are a
// group's slot. With IS_BUCKETED the elements have been sorted by bucket, and else there is one.
//
// The elements are also cut into at most CHUNKS chunks. What a chunk has of a bucket is a piece,
// whose number is the sum of theirs. Each piece has a table in scratch, with a fold for each slot.
import plan::{CHUNKS, IS_BUCKETED, TILE};
import kernel::basics::{divide_up, element_count, second_extent as groups};

fn slot_count() -> u32 { return min(groups(), 1u << args.slot_bits); }
fn bucket_count() -> u32 { return ((groups() - 1u) >> args.slot_bits) + 1u; }

fn chunk_length() -> u32 {
    return max(divide_up(divide_up(element_count(), TILE), CHUNKS), 1u) * TILE;
}

fn bucket_start(bucket: u32) -> u32 {
    @if(IS_BUCKETED) return plan::offsets::load(bucket);
    @else return bucket * element_count();
}

// A bucket's pieces end where the next one's begin. The last may be empty.
fn first_piece(bucket: u32) -> u32 { return bucket_start(bucket) / chunk_length() + bucket; }

fn cell_of(piece: u32, slot: u32) -> u32 { return piece * slot_count() + slot; }
