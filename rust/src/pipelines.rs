//! Kernels become pipelines, which plans share.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::gpu::Gpu;
use crate::planner::{Kernel, lock};
use crate::{Result, sys};

/// Past this many, those that no plan or job holds are forgotten.
const KEPT: usize = 256;

pub(crate) struct Pipeline {
    pub label: String,
    pub handle: wgpu::ComputePipeline,
    pub group_layout: wgpu::BindGroupLayout,
    pub immediate_words: usize,
}

#[derive(Default)]
pub(crate) struct Pipelines {
    by_wgsl: Mutex<HashMap<String, Arc<Pipeline>>>,
    pub compiled: AtomicU64,
}

impl Pipelines {
    pub fn get(&self, gpu: &Gpu, kernel: &Kernel) -> Result<Arc<Pipeline>> {
        if let Some(pipeline) = lock(&self.by_wgsl).get(kernel.wgsl) {
            return Ok(pipeline.clone());
        }
        // Without the lock, so that threads can compile side by side.
        let pipeline = Arc::new(gpu.catch_now(|| Ok(compile(gpu, kernel)))?);
        self.compiled.fetch_add(1, Ordering::Relaxed);
        let mut by_wgsl = lock(&self.by_wgsl);
        if by_wgsl.len() >= KEPT {
            by_wgsl.retain(|_, pipeline| Arc::strong_count(pipeline) > 1);
        }
        by_wgsl.insert(kernel.wgsl.into(), pipeline.clone());
        Ok(pipeline)
    }
}

fn layout_entry((binding, &kind): (u32, &sys::pfx_binding_kind)) -> wgpu::BindGroupLayoutEntry {
    let ty = match kind {
        sys::PFX_BINDING_READ => wgpu::BufferBindingType::Storage { read_only: true },
        sys::PFX_BINDING_WRITE => wgpu::BufferBindingType::Storage { read_only: false },
        _ => wgpu::BufferBindingType::Uniform,
    };
    let has_dynamic_offset = kind == sys::PFX_BINDING_DYNAMIC_UNIFORM;
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None },
        count: None,
    }
}

fn compile(gpu: &Gpu, kernel: &Kernel) -> Pipeline {
    let name = format!("prefixa {}", kernel.label);
    let (device, label) = (&gpu.device, Some(&*name));
    let source = wgpu::ShaderSource::Wgsl(kernel.wgsl.into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });

    // Explicit, because a derived layout would leave out the bindings that the text does not use.
    let entries: Vec<_> = (0..).zip(kernel.bindings).map(layout_entry).collect();
    let group_layout = device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: &[Some(&group_layout)],
        immediate_size: kernel.immediate_bytes,
    });
    let handle = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout: Some(&layout),
        module: &module,
        entry_point: Some("main"),
        compilation_options: wgpu::PipelineCompilationOptions {
            // No kernel needs zeros, but without them Metal miscompiles workgroupUniformLoad.
            zero_initialize_workgroup_memory: gpu.backend == wgpu::Backend::Metal,
            ..Default::default()
        },
        cache: None,
    });
    let immediate_words = kernel.immediate_bytes as usize / 4;
    Pipeline { label: name, handle, group_layout, immediate_words }
}
