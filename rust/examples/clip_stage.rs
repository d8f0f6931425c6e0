//! The clip stage of a 2D renderer, on the renderer's own device and buffers, and in its pass.
//!
//! The clip stream has a push, which is the index of a path, or a pop, which is negative. One job
//! gives the clip box in force after each entry, and another finds the push of each pop. The scene
//! is deep and long. The program checks the results against a loop with a stack.

use pollster::block_on;
use prefixa::{Buffers, Job, Match, Prefixa, ScanDown, event, wgpu};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// x0, y0, x1, y1.
type Bounds = [i32; 4];

const ENTRIES: usize = 1_000_000;
const DEPTH: usize = 1000;
const PATHS: i32 = 4099;
const UNBOUNDED: Bounds = [-i32::MAX, -i32::MAX, i32::MAX, i32::MAX];

const CLASSIFY: &str = "
    fn classify(entry: i32, index: u32) -> u32 { return select(1u, 2u, entry < 0); }";

const INTERSECT: &str = "
    var<storage> paths: array<vec4i>;
    alias T = vec4i;
    fn identity() -> T { return T(vec2i(-0x7fffffff), vec2i(0x7fffffff)); }
    fn combine(a: T, b: T) -> T { return T(max(a.xy, b.xy), min(a.zw, b.zw)); }
    fn lift(path: i32, index: u32) -> T { return paths[max(path, 0)]; }
    fn finish(box: T, index: u32) -> T { return select(T(), box, all(box.xy < box.zw)); }";

/// Made once, and recorded in every frame.
struct ClipStage {
    jobs: [Job; 2],
    boxes: wgpu::Buffer,
    partners: wgpu::Buffer,
}

impl ClipStage {
    fn new(gpu: &Prefixa, stream: &wgpu::Buffer, paths: &wgpu::Buffer) -> Result<Self> {
        let capacity = stream.size() / 4;
        let [boxes, partners] = [16, 4].map(|bytes| {
            gpu.device().create_buffer(&wgpu::BufferDescriptor {
                label: Some("clip stage"),
                size: bytes * capacity,
                usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            })
        });
        let intersect = ScanDown::new().wgsl([CLASSIFY, INTERSECT].concat()).capacity(capacity);
        let pair = Match::new().wgsl(CLASSIFY).capacity(capacity);
        let jobs = [
            gpu.plan(&intersect)?
                .bind(Buffers::new().events(stream).input(stream).output(&boxes).extra(paths))?,
            gpu.plan(&pair)?.bind(Buffers::new().events(stream).output(&partners))?,
        ];
        Ok(Self { jobs, boxes, partners })
    }

    fn record(&self, pass: &mut wgpu::ComputePass, entries: u64) -> prefixa::Result<()> {
        self.jobs.iter().try_for_each(|job| job.record(pass, entries))
    }
}

/// Three steps down and one up as far as `DEPTH`, then the other way round, again and again.
fn make_scene() -> (Vec<i32>, Vec<Bounds>) {
    let pushes = |i: usize| (i / (2 * DEPTH)).is_multiple_of(2) == (i % 4 != 2);
    let stream = (0..ENTRIES).map(|i| if pushes(i) { i as i32 % PATHS } else { -1 });
    let paths = (0..PATHS).map(|i| [i % 997, i % 499, 5000 - i, 3000 - i % 2003]);
    (stream.collect(), paths.collect())
}

/// Gives the number of mistakes, and the greatest depth.
fn judge(stream: &[i32], paths: &[Bounds], boxes: &[Bounds], partners: &[u32]) -> (usize, usize) {
    let (mut stack, mut mistakes, mut deepest) = (Vec::new(), 0, 0);
    let top = |stack: &[(u32, Bounds)]| *stack.last().unwrap_or(&(event::NONE, UNBOUNDED));
    for (index, &entry) in stream.iter().enumerate() {
        let (parent, [x0, y0, x1, y1]) = top(&stack);
        if let Ok(path) = usize::try_from(entry) {
            let own = paths[path];
            stack.push((
                index as u32,
                [x0.max(own[0]), y0.max(own[1]), x1.min(own[2]), y1.min(own[3])],
            ));
        } else {
            stack.pop();
        }
        let (_, clip) = top(&stack);
        let visible = if clip[0] < clip[2] && clip[1] < clip[3] { clip } else { [0; 4] };
        mistakes += usize::from(boxes[index] != visible || partners[index] != parent);
        deepest = deepest.max(stack.len());
    }
    (mistakes, deepest)
}

async fn draw_a_frame() -> Result<(usize, usize)> {
    let adapter = wgpu::Instance::default().request_adapter(&Default::default()).await?;
    let (device, queue) =
        adapter.request_device(&prefixa::request(&adapter, Default::default())).await?;
    let gpu = Prefixa::new(&device, &queue).await?;

    let (stream, paths) = make_scene();
    let upload = |contents| {
        device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents,
            usage: wgpu::BufferUsages::STORAGE,
        })
    };
    let [on_gpu, path_boxes] =
        [bytemuck::cast_slice(&stream), bytemuck::cast_slice(&paths)].map(upload);
    let stage = ClipStage::new(&gpu, &on_gpu, &path_boxes)?;

    let mut encoder = device.create_command_encoder(&Default::default());
    stage.record(&mut encoder.begin_compute_pass(&Default::default()), ENTRIES as u64)?;
    queue.submit([encoder.finish()]);

    let (boxes, partners) = (gpu.read(&stage.boxes).await?, gpu.read(&stage.partners).await?);
    Ok(judge(&stream, &paths, &boxes, &partners))
}

fn main() -> Result<()> {
    let (mistakes, deepest) = block_on(draw_a_frame())?;
    println!("{ENTRIES} pushes and pops, {deepest} deep: {mistakes} mistakes");
    if mistakes == 0 { Ok(()) } else { Err("the clip stage is wrong".into()) }
}

#[test]
fn a_million_entries_a_thousand_deep_are_right() {
    let (mistakes, deepest) = block_on(draw_a_frame()).unwrap();
    assert_eq!(mistakes, 0);
    assert!(deepest >= DEPTH);
}
