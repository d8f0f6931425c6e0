// Divides a stretch of terms among threads. If they may be folded in ANY_ORDER, the threads take
// turns, so that their loads lie side by side. Otherwise each takes one consecutive piece.
import plan::ANY_ORDER;
import kernel::basics::divide_up;

// The terms at `first`, `first + step` and so on, among the `span` positions from `first` on.
struct Share { first: u32, step: u32, span: u32 }

// The nth of so many `shares` of a stretch, whose step is the width of a term.
fn share_of(stretch: Share, nth: u32, shares: u32) -> Share {
    @if(ANY_ORDER) {
        let skipped = min(nth * stretch.step, stretch.span);
        return Share(stretch.first + skipped, shares * stretch.step, stretch.span - skipped);
    }
    @else {
        let each = divide_up(stretch.span / stretch.step, shares);
        let skipped = min(nth * each, stretch.span / stretch.step) * stretch.step;
        let span = min(each * stretch.step, stretch.span - skipped);
        return Share(stretch.first + skipped, stretch.step, span);
    }
}
