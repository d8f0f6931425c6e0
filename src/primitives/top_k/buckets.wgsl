// Groups a long shortlist in buckets, so that an entry's rank can be counted within its own. Some
// of the entries serve as splitters, and no two entries are equal, so the buckets are of about one
// size whatever the keys are. The crew is the whole workgroup.
import plan::{BUCKET_BITS, ROOM};
import kernel::basics::{THREADS, thread};
import selection::entries::{Entry, padding, precedes};
import top_k::crew::sum_before;
import top_k::shortlist::{bins, clear_bins, shortlist};
import top_k::source::chosen;

const BUCKETS = 1u << BUCKET_BITS;
const SHARE = BUCKETS * BUCKETS / THREADS; // Of the splitters, that a thread compares one with.
const OWN = (ROOM + THREADS - 1u) / THREADS;

// Parts of `bins`, after the buckets' sizes.
const RANKS = BUCKETS;
const STARTS = 2u * BUCKETS;

var<workgroup> splitters: array<Entry, BUCKETS>;

// Takes evenly spaced entries, and puts each where the number of better ones says.
fn choose_splitters(size: u32) {
    let own = thread % BUCKETS;
    var entry = padding();
    if own < size {
        entry = shortlist[own * max(size, BUCKETS) / BUCKETS];
    }
    if thread < BUCKETS {
        splitters[own] = entry;
    }
    clear_bins();
    workgroupBarrier();
    var better = 0u;
    @unroll for (var k = 0u; k < SHARE; k++) {
        better += u32(precedes(splitters[thread / BUCKETS * SHARE + k], entry));
    }
    atomicAdd(&bins[RANKS + own], better);
    workgroupBarrier();
    if thread < BUCKETS {
        splitters[atomicLoad(&bins[RANKS + own])] = entry;
    }
    workgroupBarrier();
}

fn find_bucket(entry: Entry) -> u32 {
    var bucket = 0u;
    @unroll for (var step = 1u; step < BUCKET_BITS + 1u; step++) {
        let next = bucket + (BUCKETS >> step);
        bucket = select(next, bucket, precedes(entry, splitters[next]));
    }
    return bucket;
}

// The whole workgroup must call this together.
fn fill_buckets(size: u32) {
    choose_splitters(size);
    var entries: array<Entry, OWN>;
    var homes: array<vec2u, OWN>; // A bucket, and a place in it.
    @unroll for (var k = 0u; k < OWN; k++) {
        if k * THREADS + thread < size {
            entries[k] = shortlist[k * THREADS + thread];
            let bucket = find_bucket(entries[k]);
            homes[k] = vec2u(bucket, atomicAdd(&bins[bucket], 1u));
        }
    }
    workgroupBarrier();
    let before = sum_before(select(0u, atomicLoad(&bins[thread % BUCKETS]), thread < BUCKETS));
    if thread < BUCKETS {
        atomicStore(&bins[STARTS + thread], before);
    }
    workgroupBarrier();
    @unroll for (var k = 0u; k < OWN; k++) {
        if k * THREADS + thread < size {
            let start = atomicLoad(&bins[STARTS + homes[k].x]);
            shortlist[start + homes[k].y] = entries[k];
            chosen[start + homes[k].y] = start | (atomicLoad(&bins[homes[k].x]) << 16u);
        }
    }
    workgroupBarrier();
}

// Afterwards: the first slot of this one's bucket, and the bucket's size.
fn bucket_at(slot: u32) -> vec2u { return vec2u(chosen[slot] & 0xffffu, chosen[slot] >> 16u); }
