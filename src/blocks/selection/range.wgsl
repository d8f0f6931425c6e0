// A radix select closes in on the entry of some rank. It counts the entries of a range in bins,
// keeps the bin where the rank falls, and goes round again.
//
// Bins divide the first word in which the range's ends differ. Earlier words are settled, and later
// ones are still free, so an entry is in the range if each word lies between those of the ends.
import kernel::basics::highest_bit;
import sortable::sortable::ALL_BITS;
import selection::entries::{Entry, IS_LONG, PLACE, entry_of};

struct Range { first: Entry, last: Entry }

fn whole_range(last_place: u32) -> Range { return Range(Entry(), entry_of(ALL_BITS, last_place)); }

fn holds(range: Range, entry: Entry) -> bool {
    let is_within = (entry[0] - range.first[0] <= range.last[0] - range.first[0]) &
                    (entry[1] - range.first[1] <= range.last[1] - range.first[1]);
    @if(IS_LONG) return is_within & (entry[2] - range.first[2] <= range.last[2] - range.first[2]);
    @else return is_within;
}

// The entry's word that the bins divide.
fn open_word(range: Range, entry: Entry) -> u32 {
    var word = entry[PLACE];
    @if(IS_LONG) word = select(word, entry[1], range.first[1] != range.last[1]);
    return select(word, entry[0], range.first[0] != range.last[0]);
}

fn with_open_word(range: Range, entry: Entry, value: u32) -> Entry {
    var changed = entry;
    if range.first[0] != range.last[0] {
        changed[0] = value;
    } else if range.first[1] != range.last[1] {
        changed[1] = value;
    } else {
        changed[PLACE] = value;
    }
    return changed;
}

// The part whose open word is from `low` to `high`. `low` must be in the range.
fn part_of(range: Range, low: u32, high: u32) -> Range {
    return Range(with_open_word(range, range.first, low),
                 with_open_word(range, range.last, min(high, open_word(range, range.last))));
}

// A bin is 2^shift wide, and there are at most 2^bin_bits.
fn bin_shift(range: Range, bin_bits: u32) -> u32 {
    let span = open_word(range, range.last) - open_word(range, range.first);
    return max(highest_bit(span | 1u) + 1u, bin_bits) - bin_bits;
}

fn bin_of(range: Range, shift: u32, entry: Entry) -> u32 {
    return (open_word(range, entry) - open_word(range, range.first)) >> shift;
}

fn bin_range(range: Range, shift: u32, bin: u32) -> Range {
    let low = open_word(range, range.first) + (bin << shift);
    return part_of(range, low, low + min((1u << shift) - 1u, ~low));
}
