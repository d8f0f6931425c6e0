//! wgpu_sort, at the width of subgroups that its own test picks.

#[allow(clippy::duplicate_mod)]
#[path = "rig.rs"]
mod rig;

use std::sync::LazyLock;

use pollster::block_on;
use wgpu_0_19 as wgpu;
use wgpu_sort::GPUSorter;

use crate::{Problem, Result};
use rig::Rig;

fn wait(device: &wgpu::Device) {
    device.poll(wgpu::Maintain::Wait);
}

fn read_mapped(buffer: &wgpu::Buffer) -> wgpu::BufferView<'_> {
    buffer.slice(..).get_mapped_range()
}

fn open() -> Result<Rig> {
    let (backends, flags) = (wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty());
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..Default::default() });
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = block_on(instance.request_adapter(&wanted)).ok_or("no adapter")?;
    let descriptor = wgpu::DeviceDescriptor {
        label: None,
        required_features: wgpu::Features::TIMESTAMP_QUERY,
        required_limits: adapter.limits(),
    };
    let (device, queue) = block_on(adapter.request_device(&descriptor, None))?;
    let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    Ok(Rig { device, queue, is_software })
}

static RIG: LazyLock<Rig> = LazyLock::new(|| open().expect("Prefixa has opened this device"));

/// The test runs on the GPU, so it needs a turn.
static SORTER: LazyLock<Option<GPUSorter>> = LazyLock::new(|| {
    let width = block_on(wgpu_sort::utils::guess_workgroup_size(&RIG.device, &RIG.queue))?;
    Some(GPUSorter::new(&RIG.device, width))
});

pub fn sort(problem: &mut Problem) -> Result<f64> {
    LazyLock::force(&RIG);
    problem.take_turn();
    let sorter = SORTER.as_ref().ok_or("it sorts wrongly at every width")?;
    let buffers = sorter.create_sort_buffers(&RIG.device, (problem.count as u32).try_into()?);
    let [keys, values] = ["in", "values_in"].map(|role| RIG.upload(problem.input(role), 0, 0));
    let resets = [(&keys, buffers.keys()), (&values, buffers.values())];
    let microseconds =
        RIG.time(&resets, |encoder| sorter.sort(encoder, &RIG.queue, &buffers, None));
    RIG.download(buffers.keys(), 0, problem.output("out"));
    RIG.download(buffers.values(), 0, problem.output("values_out"));
    Ok(microseconds)
}
