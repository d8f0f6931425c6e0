// The last dispatch of scan down and of clip boxes. NAME turns the initial value into a T.
fn root_value() -> T {
    if !initial_is_bound() {
        return identity();
    }
    var words: array<u32, STORED_WORDS>;
    @unroll for (var word = 0u; word < STORED_WORDS; word++) {
        words[word] = initial_load(word);
    }
    return NAME(from_stored(words));
}

// A close has no payload, so its register takes the entry that it pops.
fn receive(step: u32, value: T, is_meant: bool) {
    values[step] = choose(values[step], value, is_meant);
}

// The links make a forest of the runs. Pointer jumping (Wyllie, 1979) gives each the fold of the
// stack under its survivors, which it also leaves in `carried`.
fn fold_under_run(link: Cursor) -> T {
    var folded = values[ITEMS];
    var ancestor = link.place;
    @rolled for (var jump = 0u;; jump++) {
        carried[own_place()] = folded;
        cell_store(flat_cell(own_place()), ancestor);
        workgroupBarrier();
        if jump == THREAD_BITS {
            break;
        }
        if ancestor != OUTSIDE {
            folded = combine(carried[ancestor], folded);
            ancestor = cell_load(flat_cell(ancestor));
        }
        workgroupBarrier();
    }
    return folded;
}

// Gives each unmatched close the value in force after it, which is that of the entry that the next
// one pops. Returns the value in force where the run begins.
fn settle_closes(unmatched: u32, under_run: T) -> T {
    var after = under_run;
    @unroll for (var back = 0u; back < ITEMS; back++) {
        let step = ITEMS - 1u - back;
        let context = carried[sources[step] / RUN_SLOTS];
        let is_inner = sources[step] != own_slot(step);
        let popped = choose(values[step], combine(context, values[step]), is_inner);
        values[step] = choose(values[step], after, has(unmatched, step));
        after = choose(after, popped, has(unmatched, step));
    }
    return after;
}

// An open that closes within the run saves the value in force, for its close to restore.
fn walk_down(own: Run, unmatched: u32, under_run: T) {
    var in_force = settle_closes(unmatched, under_run);
    @unroll for (var step = 0u; step < ITEMS; step++) {
        let before = in_force;
        var result = combine(choose(in_force, under_run, has(own.survivors, step)), values[step]);
        result = choose(result, values[step], has(unmatched, step));
        let pairs_up = has(own.pops ^ unmatched, step);
        result = choose(result, restore(step, pairs_up), pairs_up);
        save(step, in_force, has(own.pushes ^ own.survivors, step));
        in_force = choose(in_force, result, has(own.pushes | own.pops, step));
        values[step] = choose(result, before, EXCLUSIVE);
    }
}

fn resolve(tile: u32, own: Run) {
    let root = root_value();
    load_payloads(tile, payloads_of(tile, own));
    let found = survey(tile, own);
    lift_payloads(tile, payloads_of(tile, own));
    fold_to_survivors(own.survivors);
    receive_from_outside(tile, found, root, root);
    receive_from_runs();
    walk_down(own, found.unmatched, fold_under_run(found.link));
    store_results(tile);
}
