// Divides a stretch of a line among the line's threads. If the operands commute, threads take
// turns, so that their loads lie side by side. Otherwise each takes one consecutive piece.
import plan::COMMUTES;
import kernel::basics::divide_up;
import lines::shape::inner;
import lines::seats::strips;
import lines::arrays::{Requested, lifted, request};

struct Share { first: u32, step: u32, terms: u32 }

fn share_of(first: u32, terms: u32, strip: u32) -> Share {
    if COMMUTES {
        return Share(first + strip, strips(), divide_up(terms - min(terms, strip), strips()));
    }
    let each = divide_up(terms, strips());
    return Share(first + strip * each, 1u, min(each, terms - min(terms, strip * each)));
}

// The elements of the line that begins at `start`, for reduce::terms.
fn request_element(start: u32, position: u32) -> Requested {
    return request(start + position * inner());
}

fn element(requested: Requested, start: u32, position: u32) -> user::T {
    return lifted(requested, start + position * inner(), position);
}
