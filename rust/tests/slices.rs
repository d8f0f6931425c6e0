//! Each primitive on slices, and each option that a slice implies.

use prefixa::event::{CLOSE, LEAF, NONE, OPEN};
use prefixa::*;

use crate::{GPU, ok};

const NUMBERS: [u32; 5] = [3, 1, 4, 1, 5];

#[test]
fn folds() {
    assert_eq!(ok(GPU.reduce(&[1.5f32, -4.0], &Reduce::new().initial(0.5f32))), -2.0);
    assert_eq!(ok(GPU.reduce_lines(&NUMBERS[..4], &Reduce::new().outer(2).length(2))), [4, 5]);
    assert_eq!(ok(GPU.scan(&NUMBERS, &Scan::new())), [3, 4, 8, 9, 14]);
    assert_eq!(ok(GPU.scan::<u32>(&[], &Scan::new())), []);
    assert_eq!(ok(GPU.map::<i8, f32>(&[-3, 7, 1], &Map::new())), [-3.0, 7.0, 1.0]);

    let (mut wide, mut total) = (Vec::<u32>::new(), [0u32]);
    let slices = Slices::new().input(&[200u8, 200, 200]).output(&mut wide).total(&mut total);
    ok(GPU.call(&Scan::new().ty(Type::U32), slices));
    assert_eq!((wide, total), (vec![200, 400, 600], [600]));
}

#[test]
fn a_long_scan_goes_in_pieces() {
    let sums = ok(GPU.scan(&vec![1u32; 2_200_003], &Scan::new().initial(7u32)));
    assert!(sums.len() == 2_200_003 && sums.iter().zip(8..).all(|(&sum, i)| sum == i));
}

#[test]
fn a_monoid_of_structs_with_resources() {
    #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C)]
    struct Line {
        slope: f32,
        steps: u32,
    }
    impl Element for Line {}

    let wgsl = "struct T { slope: f32, steps: u32 }
        var<uniform> steps: u32;
        var<storage> slopes: array<f32>;
        var<storage, read_write> seen: array<u32>;
        fn identity() -> T { return T(1, 0); }
        fn combine(a: T, b: T) -> T { return T(a.slope * b.slope, a.steps + b.steps); }
        fn lift(index: u32) -> T { return T(slopes[index], steps); }
        fn finish(line: T, index: u32) -> T { seen[index] = line.steps; return line; }";
    let (mut lines, mut seen) = (Vec::<Line>::new(), [9u32; 3]);
    let slices = Slices::new().count(2).output(&mut lines).params(&5u32);
    ok(GPU.call(&Scan::new().wgsl(wgsl), slices.extra(&[2f32, 3.0]).extra_mut(&mut seen)));
    assert_eq!(lines, [Line { slope: 2.0, steps: 5 }, Line { slope: 6.0, steps: 10 }]);
    assert_eq!(seen, [5, 10, 9]);
}

#[test]
fn segments() {
    let offsets = [0, 2, 2, 5];
    assert_eq!(ok(GPU.segmented_reduce(&NUMBERS, &offsets, &SegmentedReduce::new())), [4, 0, 10]);
    assert_eq!(ok(GPU.segmented_scan(&NUMBERS, &offsets, &SegmentedScan::new())), [3, 4, 4, 5, 10]);

    let (mut sums, mut keys) = (Vec::<u32>::new(), Vec::<i32>::new());
    let by_keys = Slices::new().input(&NUMBERS).keys_in(&[-1, -1, -1, 8, 8]);
    ok(GPU.call(&SegmentedReduce::new(), by_keys.output(&mut sums).keys_out(&mut keys)));
    assert_eq!((&sums[..], &keys[..]), (&[8, 6][..], &[-1, 8][..]));

    let by_flags = Slices::new().input(&NUMBERS).flags(&[0u8, 0, 0, 0, 1]).output(&mut sums);
    ok(GPU.call(&SegmentedScan::new(), by_flags));
    assert_eq!(sums, [3, 4, 8, 9, 5]);
}

#[test]
fn orders() {
    assert_eq!(ok(GPU.sort(&[2.5f32, -1.0, 0.0], &Sort::new().descending(true))), [2.5, 0.0, -1.0]);
    let (keys, values) = ok(GPU.sort_pairs(&NUMBERS, b"abcde", &Sort::new()));
    assert_eq!((&keys[..], &values[..]), (&[1, 1, 3, 4, 5][..], &b"bdace"[..]));
    assert_eq!(ok(GPU.argsort(&NUMBERS, &Sort::new())), [1, 3, 0, 2, 4]);
    assert_eq!(ok(GPU.top_k(&NUMBERS, &TopK::new().k(2))), (vec![5, 4], vec![4, 2]));
    assert_eq!(ok(GPU.top_k(&NUMBERS[..1], &TopK::new().k(2))), (vec![3], vec![0]));
    assert_eq!(ok(GPU.kth(&NUMBERS, &Kth::new().k(2))), Some((3, 0)));
    assert_eq!(ok(GPU.kth(&NUMBERS[..2], &Kth::new().k(2))), None);
    assert_eq!(ok(GPU.merge(&[-5, 2], &[-7, 0, 9], &Merge::new())), [-7, -5, 0, 2, 9]);
    assert_eq!(ok(GPU.search(&[-7, 0, 9], &[9, -8], &Search::new())), [2, 0]);
}

#[test]
fn selections() {
    let points = [[1f32, 2.0, 3.0], [4.0, 5.0, 6.0]];
    assert_eq!(ok(GPU.select(&points, &[0u8, 1], &Select::new())), points[1..]);
    assert_eq!(ok(GPU.unique(&[7i64, 7, -2], &Unique::new())), (vec![7, -2], vec![2, 1]));

    let odd = Select::new().wgsl("fn keep(x: u32, index: u32) -> bool { return x % 2 == 1; }");
    assert_eq!(ok(GPU.filter(&NUMBERS, &odd)), [3, 1, 1, 5]);
    let (mut kept, mut rest) = ([9u32; 5], Vec::<u32>::new());
    ok(GPU.call(&odd, Slices::new().input(&NUMBERS).output(&mut kept).rejected(&mut rest)));
    assert_eq!((kept, rest), ([3, 1, 1, 5, 9], vec![4]));
}

#[test]
fn buckets() {
    let (keys, mut table) = ([2u32, 0, 2], [7u16; 4]);
    let halves = Histogram::new().bins(2).high(1.0);
    assert_eq!(ok(GPU.histogram(&[0.1f32, 0.9, 0.6, 3.0], &halves)), [1, 2]);
    assert_eq!(ok(GPU.group(&keys, &Group::new().groups(3))), (vec![1, 0, 2], vec![0, 1, 1, 3]));
    assert_eq!(ok(GPU.group_offsets(&[0u32, 2, 2], &GroupOffsets::new().groups(3))), [0, 1, 1, 3]);
    assert_eq!(ok(GPU.group_reduce(&keys, &[1, -2, 4], &GroupReduce::new().groups(3))), [-2, 0, 5]);
    assert_eq!(ok(GPU.expand(&keys, &Expand::new())), [0, 0, 2, 2]);
    assert_eq!(ok(GPU.expand(&[0, 0], &Expand::new())), []);
    assert_eq!(ok(GPU.gather(&[0.5f64, 1.5, 2.5], &keys, &Gather::new())), [2.5, 0.5, 2.5]);
    ok(GPU.scatter(&[1, 2, 3], &keys, &mut table, &Scatter::new()));
    assert_eq!(table, [2, 7, 3, 7]);
}

#[test]
fn trees() {
    let (events, payloads) = ([OPEN, OPEN, LEAF, CLOSE, CLOSE], [1, 10, 100, 0, 0]);
    assert_eq!(ok(GPU.match_brackets(&events.map(|e| e as u8), &Match::new())), [NONE, 0, 1, 1, 0]);
    assert_eq!(ok(GPU.scan_down(&events, &payloads, &ScanDown::new())), [1, 11, 111, 1, 0]);
    assert_eq!(ok(GPU.fold_up(&events, &payloads, &FoldUp::new())), [111, 110, 100, 0, 0]);

    let (boxes, screen) = ([[0, 0, 8, 8], [4, -4, 9, 6]], Clip::new().initial([1, 1, 99, 99]));
    assert_eq!(ok(GPU.clip(&events[..2], &boxes, &screen)), [[1, 1, 8, 8], [4, 1, 8, 6]]);
}

#[test]
fn a_call_compiles_only_the_kernels_that_it_runs() {
    let gpu = ok(Prefixa::new(GPU.device(), GPU.queue()));
    let before = untyped::pipelines_compiled(&gpu);
    assert_eq!(ok(gpu.sort(&NUMBERS, &Sort::new())), [1, 1, 3, 4, 5]);
    // One sorts a short array, and on a driver that cuts loops short another reports that.
    assert!((1..=2).contains(&(untyped::pipelines_compiled(&gpu) - before)));
}
