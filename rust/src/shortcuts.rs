//! Each primitive's most common call, in one line.

use crate::error::refuse;
use crate::*;

/// Calls a primitive with these inputs, and gives a `Vec` for each of these outputs.
macro_rules! call {
    ($gpu:expr, $options:expr, $($input:ident = $slice:expr),* => $($output:ident),*) => {{
        $(let mut $output = Vec::new();)*
        $gpu.call($options, Slices::new()$(.$input($slice))*$(.$output(&mut $output))*).await?;
        ($($output),*)
    }};
}

/// Each of these is a [`call`](Self::call), and fails as that does. Their results have the type of
/// their input. For another type, for the other ports and for the resources of WGSL, use `call`.
impl Prefixa {
    /// The fold of all the elements.
    pub async fn reduce<T: Element>(&self, input: &[T], options: &Reduce) -> Result<T> {
        match self.reduce_lines(input, options).await?[..] {
            [fold] => Ok(fold),
            ref folds => refuse!("there are {} results; use reduce_lines or call", folds.len()),
        }
    }

    /// The fold of each line along an axis.
    pub async fn reduce_lines<T: Element>(&self, input: &[T], options: &Reduce) -> Result<Vec<T>> {
        Ok(call!(self, options, input = input => output))
    }

    /// For each element, the fold of those up to it.
    pub async fn scan<T: Element>(&self, input: &[T], options: &Scan) -> Result<Vec<T>> {
        Ok(call!(self, options, input = input => output))
    }

    /// The fold of each segment. Segment `i` is from `offsets[i]` up to `offsets[i + 1]`.
    pub async fn segmented_reduce<T: Element>(
        &self,
        input: &[T],
        offsets: &[u32],
        options: &SegmentedReduce,
    ) -> Result<Vec<T>> {
        Ok(call!(self, options, input = input, offsets = offsets => output))
    }

    /// A scan that starts anew in each such segment.
    pub async fn segmented_scan<T: Element>(
        &self,
        input: &[T],
        offsets: &[u32],
        options: &SegmentedScan,
    ) -> Result<Vec<T>> {
        Ok(call!(self, options, input = input, offsets = offsets => output))
    }

    /// Each element, converted to `U` or passed through the WGSL.
    pub async fn map<T: Element, U: Element>(&self, input: &[T], options: &Map) -> Result<Vec<U>> {
        Ok(call!(self, options, input = input => output))
    }

    /// The keys in order. Every sort is stable.
    pub async fn sort<K: Element>(&self, keys: &[K], options: &Sort) -> Result<Vec<K>> {
        Ok(call!(self, options, input = keys => output))
    }

    /// The keys in order, and the value that went with each.
    pub async fn sort_pairs<K: Element, V: Element>(
        &self,
        keys: &[K],
        values: &[V],
        options: &Sort,
    ) -> Result<(Vec<K>, Vec<V>)> {
        Ok(call!(self, options, input = keys, values_in = values => output, values_out))
    }

    /// The indices that put the keys in order.
    pub async fn argsort<K: Element>(&self, keys: &[K], options: &Sort) -> Result<Vec<u32>> {
        let options = options.clone().values(SortValues::Indices).discard_keys(true);
        Ok(call!(self, &options, input = keys => values_out))
    }

    /// The best `k` keys, the best first, and their indices.
    pub async fn top_k<K: Element>(
        &self,
        keys: &[K],
        options: &TopK,
    ) -> Result<(Vec<K>, Vec<u32>)> {
        Ok(call!(self, options, input = keys => output, values_out))
    }

    /// The key that a sort would put at the index `k`, and its index in `keys`, if there is one.
    pub async fn kth<K: Element>(&self, keys: &[K], options: &Kth) -> Result<Option<(K, u32)>> {
        let (keys, indices) = call!(self, options, input = keys => output, values_out);
        Ok(keys.into_iter().zip(indices).find(|&(_, index)| index != u32::MAX))
    }

    /// Two sorted arrays as one. On a tie the key of `first` goes first.
    pub async fn merge<K: Element>(
        &self,
        first: &[K],
        second: &[K],
        options: &Merge,
    ) -> Result<Vec<K>> {
        Ok(call!(self, options, input = first, second_in = second => output))
    }

    /// For each value, how many of the sorted keys go before it.
    pub async fn search<K: Element>(
        &self,
        sorted: &[K],
        values: &[K],
        options: &Search,
    ) -> Result<Vec<u32>> {
        Ok(call!(self, options, input = values, second_in = sorted => output))
    }

    /// The elements whose flags are set. A flag is a `u8` or a `u32`.
    pub async fn select<T: Element, F: Element>(
        &self,
        input: &[T],
        flags: &[F],
        options: &Select,
    ) -> Result<Vec<T>> {
        Ok(call!(self, options, input = input, flags = flags => output))
    }

    /// The elements for which `keep`, in the options' WGSL, holds.
    pub async fn filter<T: Element>(&self, input: &[T], options: &Select) -> Result<Vec<T>> {
        Ok(call!(self, options, input = input => output))
    }

    /// The first of each run of equal elements, and the length of each run.
    pub async fn unique<T: Element>(
        &self,
        input: &[T],
        options: &Unique,
    ) -> Result<(Vec<T>, Vec<u32>)> {
        Ok(call!(self, options, input = input => output, lengths))
    }

    /// How many elements fall in each bin.
    pub async fn histogram<T: Element>(
        &self,
        input: &[T],
        options: &Histogram,
    ) -> Result<Vec<u32>> {
        Ok(call!(self, options, input = input => output))
    }

    /// The indices of the keys, one group after another, and where each group starts among them.
    pub async fn group<K: Element>(
        &self,
        keys: &[K],
        options: &Group,
    ) -> Result<(Vec<u32>, Vec<u32>)> {
        Ok(call!(self, options, input = keys => output, offsets_out))
    }

    /// Where each group starts, among keys that are sorted by group.
    pub async fn group_offsets<K: Element>(
        &self,
        keys: &[K],
        options: &GroupOffsets,
    ) -> Result<Vec<u32>> {
        Ok(call!(self, options, input = keys => offsets_out))
    }

    /// The fold of the elements of each group, by rising key.
    pub async fn group_reduce<K: Element, T: Element>(
        &self,
        keys: &[K],
        input: &[T],
        options: &GroupReduce,
    ) -> Result<Vec<T>> {
        Ok(call!(self, options, keys_in = keys, input = input => output))
    }

    /// `i`, as many times as `counts[i]` says, for each `i`. `out_capacity` defaults to their sum.
    pub async fn expand(&self, counts: &[u32], options: &Expand) -> Result<Vec<u32>> {
        let mut options = options.clone();
        if options.out_capacity == 0 {
            options.out_capacity = counts.iter().map(|&count| u64::from(count)).sum();
        }
        Ok(call!(self, &options, input = counts => output))
    }

    /// `table[index]` for each index.
    pub async fn gather<T: Element>(
        &self,
        table: &[T],
        indices: &[u32],
        options: &Gather,
    ) -> Result<Vec<T>> {
        Ok(call!(self, options, input = table, indices = indices => output))
    }

    /// Sets `table[indices[i]]` to `input[i]` for each `i`. Of equal indices the last wins.
    pub async fn scatter<T: Element>(
        &self,
        input: &[T],
        indices: &[u32],
        table: &mut [T],
        options: &Scatter,
    ) -> Result<()> {
        self.call(options, Slices::new().input(input).indices(indices).output(table)).await
    }

    /// For each [`event`], the innermost open before it that is not yet closed, or [`event::NONE`].
    pub async fn match_brackets<E: Element>(
        &self,
        events: &[E],
        options: &Match,
    ) -> Result<Vec<u32>> {
        Ok(call!(self, options, events = events => output))
    }

    /// For each [`event`], the fold of the payloads of the opens around it, and then its own.
    pub async fn scan_down<E: Element, T: Element>(
        &self,
        events: &[E],
        payloads: &[T],
        options: &ScanDown,
    ) -> Result<Vec<T>> {
        Ok(call!(self, options, events = events, input = payloads => output))
    }

    /// For each open, the fold of its payload and of all those up to its close.
    pub async fn fold_up<E: Element, T: Element>(
        &self,
        events: &[E],
        payloads: &[T],
        options: &FoldUp,
    ) -> Result<Vec<T>> {
        Ok(call!(self, options, events = events, input = payloads => output))
    }

    /// For each [`event`], its box cut by those of the opens around it. `T` is `f32` or `i32`.
    pub async fn clip<E: Element, T: Element>(
        &self,
        events: &[E],
        boxes: &[[T; 4]],
        options: &Clip,
    ) -> Result<Vec<[T; 4]>> {
        Ok(call!(self, options, events = events, input = boxes => output))
    }
}
