// Compares keys. A key is first turned into its rank, which has as many words: its sortable bits,
// or the key itself if the caller's `less` decides.
import plan::{BY_LESS, DESCENDING, KEY_BITS};
@if(!BY_LESS) import sortable::sortable::{is_below, sortable};

const KEY_WORDS = (KEY_BITS + 31u) / 32u;
alias Key = array<u32, KEY_WORDS>;

fn as_pair(key: Key) -> vec2u { return vec2u(key[0], key[KEY_WORDS - 1u]); }

fn rank_of(key: Key) -> Key {
    var rank = key;
    @if(!BY_LESS) {
        let bits = sortable(as_pair(key));
        rank[KEY_WORDS - 1u] = bits.y;
        rank[0] = bits.x;
    }
    return rank;
}

// Takes ranks, and is false for a tie.
fn precedes(first: Key, second: Key) -> bool {
    @if(!BY_LESS) return is_below(as_pair(first), as_pair(second));
    @elif(DESCENDING) return user::less(user::In_unpack(second), user::In_unpack(first));
    @else return user::less(user::In_unpack(first), user::In_unpack(second));
}

// The built-in `select` takes no arrays.
fn select_key(if_false: Key, if_true: Key, condition: bool) -> Key {
    var chosen = if_false;
    var other = if_true;
    @unroll for (var word = 0u; word < KEY_WORDS; word++) {
        chosen[word] = select(chosen[word], other[word], condition);
    }
    return chosen;
}
