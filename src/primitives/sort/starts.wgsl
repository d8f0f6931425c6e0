// What sort::buckets needs to know, in the view `starts`.
import plan::starts;
import kernel::basics::element_count;

// How many passes have sorted by bucket, or 0 if there is nothing to finish.
fn places_done() -> u32 { return starts::load(0u); }
fn set_places_done(places: u32) { starts::store(0u, places); }

fn bucket_count() -> u32 { return 1u << (8u * args.bucket_places); }

// The index of a bucket's first key.
fn start_of(bucket: u32) -> u32 {
    let stored = starts::load(min(bucket + 1u, bucket_count()));
    return select(stored, element_count(), bucket >= bucket_count());
}

fn set_start(bucket: u32, start: u32) { starts::store(bucket + 1u, start); }
