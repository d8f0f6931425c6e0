// Values that the whole workgroup agrees on, so that they may decide whether it reaches a barrier.
import kernel::basics::{NONE, thread};

var<workgroup> agreed: vec2u;
var<workgroup> least_offer: atomic<u32>;

// A barrier must come between this and the first call of least_of.
fn prepare_to_agree() {
    if thread == 0u {
        atomicStore(&least_offer, NONE);
    }
}

fn from_first_thread(value: vec2u) -> vec2u {
    if thread == 0u {
        agreed = value;
    }
    return workgroupUniformLoad(&agreed);
}

// Cheap when most threads offer NONE.
fn least_of(offer: u32) -> u32 {
    if offer != NONE {
        atomicMin(&least_offer, offer);
    }
    workgroupBarrier();
    if thread == 0u {
        agreed.x = atomicExchange(&least_offer, NONE);
    }
    return workgroupUniformLoad(&agreed).x;
}
