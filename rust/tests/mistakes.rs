//! Each mistake gives an error that says what is wrong. None panics, or reaches wgpu's handler.

use pollster::block_on;
use prefixa::ErrorKind::{Argument, Driver, Limit, Shader};
use prefixa::*;

use crate::{GPU, refused};

#[test]
fn in_options() {
    refused(GPU.plan(&Scan::new()), Argument, "capacity");
    refused(GPU.plan(&Scan::new().capacity(u64::MAX)), Limit, "capacity");
    let scan = || Scan::new().capacity(1);
    refused(GPU.plan(&scan().ty(Type::F32).op(Op::Xor)), Argument, "xor");
    refused(GPU.plan(&scan().ty(Type::F32).initial(1)), Argument, "holds i32, but f32");
    refused(GPU.plan(&scan().initial([1u32; 100])), Argument, "400 bytes, but needs 4");
    refused(GPU.plan(&scan().wgsl("alias T = u32;\0")), Argument, "NUL");
    let wgsl = "alias T = u32; fn identity() -> T { return 0; }\nfn combine(a: T, b: T) -> T { return c; }";
    refused(GPU.plan(&scan().wgsl(wgsl)), Shader, "2:38: ");
    let options = Options { tuning: "nonsense=1".into(), ..Default::default() };
    refused(
        block_on(Prefixa::with_options(GPU.device(), GPU.queue(), &options)),
        Argument,
        "nonsense",
    );
}

#[test]
fn in_buffers() -> Result<()> {
    let plan = GPU.plan(&Map::new().capacity(4))?;
    let (good, output) = (GPU.create_buffer(&[0u32; 4])?, GPU.create_buffer(&[0u32; 4])?);
    let bind = |input: Range| plan.bind(Buffers::new().input(input).output(&output));
    refused(plan.bind(Buffers::new().input(&good)), Argument, "'out'");
    refused(bind((&output).into()), Argument, "in_place");
    refused(bind(good.slice(4..).into()), Argument, "any_offset");
    refused(bind(Range { buffer: &good, offset: u64::MAX, size: 2 }), Argument, "only 16");
    let too_many = (0..7).fold(Buffers::new(), |buffers, _| buffers.extra(&good));
    refused(plan.bind(too_many), Argument, "at most 6");

    let usage = wgpu::BufferUsages::VERTEX;
    let descriptor =
        wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false };
    let vertices = GPU.device().create_buffer(&descriptor);
    refused(bind((&vertices).into()), Argument, "BufferUsages::STORAGE");
    refused(block_on(GPU.read::<u32>(&vertices)), Argument, "BufferUsages::COPY_SRC");
    refused(block_on(GPU.read::<[u32; 3]>(&good)), Argument, "whole elements");

    let job = bind((&good).into())?;
    good.destroy();
    refused(bind((&good).into()), Driver, "destroyed");
    refused(block_on(job.run(4)), Driver, "destroyed");
    Ok(())
}

#[test]
fn in_types() {
    fn wrong<T: std::fmt::Debug>(call: impl Future<Output = Result<T>>, words: &str) {
        refused(block_on(call), Argument, words);
    }
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C)]
    struct Opaque(u32);
    impl Element for Opaque {}

    let positive = Select::new().wgsl("fn keep(x: f32, index: u32) -> bool { return x > 0; }");
    wrong(GPU.filter(&[1u32], &positive), "holds u32, but f32");
    wrong(GPU.sort(&[1f32], &Sort::new().key(Type::U32)), "holds f32, but u32");
    wrong(GPU.sort(&[[1u32, 2]], &Sort::new()), "of 8 bytes, but each element has 4");
    wrong(GPU.sort(&[Opaque(1)], &Sort::new()), "no number");
    wrong(GPU.scan(&[Opaque(1)], &Scan::new()), "no number");
    wrong(GPU.scan(&[1f32], &Scan::new().initial(1)), "holds i32, but f32");
    wrong(GPU.scan(&[1f32], &Scan::new().op(Op::Argmax)), "holds f32, but u32");
    wrong(GPU.select(&[1u32], &[1f32], &Select::new()), "'flags' holds f32");
    wrong(GPU.match_brackets(&[1f32], &Match::new()), "'events' holds f32");
    wrong(GPU.gather(&[[0u32; 0]], &[0], &Gather::new()), "of 0 bytes");
    let mut floats = Vec::<f32>::new();
    wrong(GPU.call(&Sort::new(), Slices::new().input(&[1u32]).output(&mut floats)), "alike");
}

#[test]
fn in_lengths_and_contents() {
    let (numbers, mut short) = ([1u32, 2, 3], [0u32; 2]);
    let slices = Slices::new().input(&numbers).output(&mut short);
    refused(block_on(GPU.call(&Scan::new(), slices)), Argument, "needs 12");
    refused(block_on(GPU.sort_pairs(&numbers, &short, &Sort::new())), Argument, "equally long");
    let sums = SegmentedReduce::new();
    refused(block_on(GPU.segmented_reduce(&numbers, &[0, 2, 1], &sums)), Argument, "offset");
    refused(block_on(GPU.segmented_reduce(&numbers, &[], &sums)), Argument, "'offsets'");
    refused(block_on(GPU.gather(&[0f64], &numbers, &Gather::new())), Argument, "out of range");
    refused(block_on(GPU.expand(&[u32::MAX; 9], &Expand::new())), Limit, "too many");
}

/// Reading WGSL recurses, and a test's thread has a small stack, as an engine's workers do.
#[test]
fn deep_wgsl_is_run_or_refused() {
    let map = |open: &str, close: &str, depth| {
        let result = [open.repeat(depth), close.repeat(depth)].join("x");
        let wgsl = format!("fn lift(x: f32, index: u32) -> f32 {{ return {result}; }}");
        block_on(GPU.map::<f32, f32>(&[-1.0], &Map::new().wgsl(wgsl)))
    };
    assert_eq!(map("abs(", ")", 60), Ok(vec![1.0]));
    assert_eq!(map("x + ", "", 250), Ok(vec![-251.0]));
    refused(map("abs(", ")", 20_000), Shader, "nest");
    refused(map("x + ", "", 20_000), Shader, "chains");
}
