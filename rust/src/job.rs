//! A plan with its buffers attached.

use std::fmt;
use std::sync::Arc;

use crate::context::{Context, Program, create_buffers};
use crate::gpu::{Readback, Submission};
use crate::pipelines::Pipeline;
use crate::planner::Schedule;
use crate::{Buffers, Range, Result, sys};

struct Dispatch {
    pipeline: Arc<Pipeline>,
    group: wgpu::BindGroup,
    /// Where an indirect dispatch finds its size.
    arguments: Option<(wgpu::Buffer, u64)>,
}

/// A plan bound to buffers, from [`Plan::bind`](crate::Plan::bind), to be recorded any number of
/// times and with any counts. It may be dropped as soon as it has been recorded.
pub struct Job {
    context: Arc<Context>,
    schedule: Schedule,
    buffers: Vec<wgpu::Buffer>,
    dispatches: Vec<Dispatch>,
}

/// The buffers that a schedule's bindings may name.
struct Owners<'a> {
    caller: &'a [&'a wgpu::Buffer],
    job: &'a [wgpu::Buffer],
    device: &'a [wgpu::Buffer],
}

impl<'a> Owners<'a> {
    fn resolve(&self, binding: &sys::pfx_binding) -> wgpu::BufferBinding<'a> {
        let sys::pfx_range { buffer, offset, size } = binding.range;
        let buffer = match binding.owner {
            sys::PFX_OWNER_CALLER => self.caller[buffer as usize - 1],
            sys::PFX_OWNER_JOB => &self.job[buffer as usize],
            _ => &self.device[buffer as usize],
        };
        wgpu::BufferBinding { buffer, offset, size: wgpu::BufferSize::new(size) }
    }
}

fn bind_dispatches(
    program: &Program,
    schedule: &Schedule,
    owners: &Owners,
) -> Result<Vec<Dispatch>> {
    let entry = |(binding, range)| wgpu::BindGroupEntry {
        binding,
        resource: wgpu::BindingResource::Buffer(owners.resolve(range)),
    };
    let bind = |(dispatch, bindings): (&sys::pfx_dispatch, _)| {
        let pipeline = program.pipeline(dispatch.kernel as usize)?.clone();
        let group = program.context.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(&pipeline.label),
            layout: &pipeline.group_layout,
            entries: &(0..).zip(bindings).map(entry).collect::<Vec<_>>(),
        });
        let arguments = dispatch.indirect.then(|| owners.resolve(&dispatch.arguments));
        let arguments = arguments.map(|range| (range.buffer.clone(), range.offset));
        Ok(Dispatch { pipeline, group, arguments })
    };
    schedule.dispatches().map(bind).collect()
}

impl Job {
    /// With `only_count`, it has only the dispatches of that count, and compiles no other kernel.
    pub(crate) fn new<P>(
        program: &Program,
        given: &Buffers<P>,
        only_count: Option<u64>,
    ) -> Result<Self> {
        let context = program.context.clone();
        let (numbered, caller) = given.numbered()?;
        let schedule = program.recipe.schedule(numbered, given.params_value, only_count)?;
        let (buffers, dispatches) = context.gpu.catch_now(|| {
            let job = create_buffers(&context.gpu, "job", schedule.buffers())?;
            let owners = Owners { caller: &caller, job: &job, device: &context.buffers };
            let dispatches = bind_dispatches(program, &schedule, &owners)?;
            Ok((job, dispatches))
        })?;
        Ok(Self { context, schedule, buffers, dispatches })
    }

    /// The largest count that fits both the plan's capacity and the arrays.
    pub fn max_count(&self) -> u64 {
        self.schedule.get().max_count
    }

    /// Records the job over `count` elements. With `count_in`, that is only an upper bound. It
    /// overwrites the pass's pipeline, its immediates and its bind group 0.
    ///
    /// # Errors
    /// If `count` is above [`max_count`](Self::max_count). Nothing is recorded then.
    pub fn record(&self, pass: &mut wgpu::ComputePass<'_>, count: u64) -> Result<()> {
        for (dispatch, launch) in self.dispatches.iter().zip(self.schedule.launches(count)?) {
            let Some(launch) = launch else { continue };
            let offsets = &launch.dynamic_offsets[..launch.dynamic_offset_count as usize];
            let immediates = &launch.immediates[..dispatch.pipeline.immediate_words];
            pass.set_pipeline(&dispatch.pipeline.handle);
            pass.set_bind_group(0, &dispatch.group, offsets);
            if !immediates.is_empty() {
                pass.set_immediates(0, bytemuck::cast_slice(immediates));
            }
            match (&dispatch.arguments, launch.groups) {
                (Some((buffer, offset)), _) => pass.dispatch_workgroups_indirect(buffer, *offset),
                (None, [x, y, z]) => pass.dispatch_workgroups(x, y, z),
            }
        }
        Ok(())
    }

    /// Records the job into a pass of its own.
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder, count: u64) -> Result<()> {
        let descriptor =
            wgpu::ComputePassDescriptor { label: Some("prefixa"), ..Default::default() };
        self.record(&mut encoder.begin_compute_pass(&descriptor), count)
    }

    /// Submits the job, and waits for it.
    ///
    /// # Errors
    /// As for [`record`](Self::record), and if wgpu refuses the job, the device is lost, or the
    /// driver cuts the job's loops short.
    pub async fn run(&self, count: u64) -> Result<()> {
        let submission = self.context.gpu.catch(|| self.submit(count, Vec::new())).await?;
        Self::finish(&self.context, submission).await.map(drop)
    }

    /// `wanted` is read back after the job, and so is its alarm.
    pub(crate) fn submit<'a>(
        &'a self,
        count: u64,
        mut wanted: Vec<Range<'a>>,
    ) -> Result<Submission> {
        let gpu = &self.context.gpu;
        let mut encoder = gpu.encoder();
        self.encode(&mut encoder, count)?;
        let sys::pfx_range { buffer, offset, size } = self.schedule.get().alarm.range;
        let buffer = self.buffers.get(buffer as usize).unwrap_or(&self.context.buffers[0]);
        wanted.push(Range { buffer, offset, size: size.min(4) });
        gpu.submit(encoder, &wanted)
    }

    /// Gives what was wanted of a submission.
    pub(crate) async fn finish(context: &Context, submission: Submission) -> Result<Vec<Readback>> {
        let mut readbacks = context.gpu.wait(submission).await?;
        let mut alarm = [0; 4];
        readbacks.pop().map_or(Ok(()), |readback| readback.copy_to(&mut alarm))?;
        if alarm != [0; 4] {
            // SAFETY: it only makes a status.
            unsafe { sys::pfx_loop_limit_error() }.into_result()?;
        }
        Ok(readbacks)
    }

    /// Frees its memory once what was submitted has run. A browser would wait to collect garbage.
    pub(crate) fn destroy(self) {
        self.buffers.iter().for_each(wgpu::Buffer::destroy);
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Job").field("max_count", &self.max_count()).finish_non_exhaustive()
    }
}
