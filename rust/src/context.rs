//! What the plans and jobs of one device share.

use std::sync::{Arc, OnceLock};

use wgpu::BufferUsages;

use crate::description::Description;
use crate::gpu::Gpu;
use crate::pipelines::{Pipeline, Pipelines};
use crate::planner::{Core, Recipe};
use crate::{Options, Result, sys, target};

pub(crate) struct Context {
    pub gpu: Gpu,
    pub core: Arc<Core>,
    pub buffers: Vec<wgpu::Buffer>,
    pub pipelines: Arc<Pipelines>,
}

/// Fit for anything that a kernel does with a buffer, and for reading back.
pub(crate) const ANY_USE: BufferUsages = BufferUsages::STORAGE
    .union(BufferUsages::UNIFORM)
    .union(BufferUsages::INDIRECT)
    .union(BufferUsages::COPY_SRC);

pub(crate) fn create_buffers(
    gpu: &Gpu,
    label: &str,
    specs: &[sys::pfx_buffer_spec],
) -> Result<Vec<wgpu::Buffer>> {
    specs
        .iter()
        .map(|spec| gpu.create_buffer(label, spec.bytes.max(1), ANY_USE, spec.contents()))
        .collect()
}

impl Context {
    pub fn new(gpu: Gpu, options: &Options, pipelines: Arc<Pipelines>) -> Result<Self> {
        let core = Core::new(target::of(&gpu.device, options)?, &options.tuning)?;
        let buffers = gpu.catch_now(|| create_buffers(&gpu, "device", core.device_buffers()))?;
        Ok(Self { gpu, core, buffers, pipelines })
    }
}

/// A recipe whose kernels are compiled as they are first asked for.
pub(crate) struct Program {
    pub context: Arc<Context>,
    pub recipe: Arc<Recipe>,
    pipelines: Vec<OnceLock<Arc<Pipeline>>>,
}

impl Program {
    pub fn new(context: &Arc<Context>, description: &Description) -> Result<Self> {
        let recipe = context.core.recipe(description)?;
        Ok(Self {
            context: context.clone(),
            pipelines: vec![OnceLock::new(); recipe.get().kernel_count as usize],
            recipe,
        })
    }

    pub fn pipeline(&self, index: usize) -> Result<&Arc<Pipeline>> {
        if let Some(pipeline) = self.pipelines[index].get() {
            return Ok(pipeline);
        }
        let Context { gpu, pipelines, .. } = &*self.context;
        let pipeline = pipelines.get(gpu, &self.recipe.kernel(index))?;
        Ok(self.pipelines[index].get_or_init(|| pipeline))
    }

    pub fn compile(&self) -> Result<()> {
        (0..self.pipelines.len()).try_for_each(|index| self.pipeline(index).map(drop))
    }
}
