//! lampshade, which was called wgpu-primitives, on a device with all that it asks for.

#[allow(clippy::duplicate_mod)]
#[path = "rig.rs"]
mod rig;

use std::sync::LazyLock;

use lampshade::{KeyValueSoaSorter, KeyValueSorter, Scanner};
use pollster::block_on;
use prefixa::bytemuck::{cast_slice, cast_slice_mut};
use wgpu_30 as wgpu;

use crate::{Problem, Result};
use rig::Rig;

fn wait(device: &wgpu::Device) {
    device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU works");
}

fn read_mapped(buffer: &wgpu::Buffer) -> wgpu::BufferView {
    buffer.get_mapped_range(..).expect("it is mapped")
}

fn open() -> Result<Rig> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    (descriptor.backends, descriptor.flags) =
        (wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty());
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = block_on(wgpu::Instance::new(descriptor).request_adapter(&wanted))?;
    let timestamps =
        wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
    let features = timestamps | (adapter.features() & wgpu::Features::SUBGROUP);
    let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: KeyValueSoaSorter::requirements(&adapter).features(features),
        required_limits: adapter.limits(),
        ..Default::default()
    }))?;
    let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    Ok(Rig { device, queue, is_software })
}

static RIG: LazyLock<Rig> = LazyLock::new(|| open().expect("Prefixa has opened this device"));

pub fn scan(problem: &mut Problem) -> Result<f64> {
    let mut scanner = Scanner::new_for_adapter(&RIG.device, &RIG.queue, &RIG.device.adapter_info());
    let is_exclusive = problem.json["options"]["exclusive"] == true;
    let scan = if is_exclusive { Scanner::record_exclusive_scan } else { Scanner::record_scan };
    problem.take_turn();
    let input = RIG.upload(problem.input("in"), 0, 0);
    let (output, count) = (RIG.buffer(input.size()), problem.count as u32);
    let microseconds = RIG.time(&[], |encoder| {
        scan(&mut scanner, encoder, &input, &output, count).expect("lampshade takes the scan");
    });
    RIG.download(&output, 0, problem.output("out"));
    Ok(microseconds)
}

/// Keys and values in two buffers, as the problem has them, and in place.
pub fn sort(problem: &mut Problem) -> Result<f64> {
    let mut sorter = KeyValueSoaSorter::new(&RIG.device, &RIG.queue);
    problem.take_turn();
    let inputs = ["in", "values_in"].map(|role| RIG.upload(problem.input(role), 0, 0));
    let [keys, values] = inputs.each_ref().map(|input| RIG.buffer(input.size()));
    let count = problem.count as u32;
    sorter.prepare_sort(&keys, &values, count)?;
    let microseconds = RIG.time(&[(&inputs[0], &keys), (&inputs[1], &values)], |encoder| {
        sorter.record_reserved_sort(encoder, &keys, &values, count).expect("it was prepared");
    });
    RIG.download(&keys, 0, problem.output("out"));
    RIG.download(&values, 0, problem.output("values_out"));
    Ok(microseconds)
}

/// Its other sort takes each key beside its value. Putting them so is not timed.
pub fn sort_interleaved(problem: &mut Problem) -> Result<f64> {
    let info = RIG.device.adapter_info();
    let mut sorter = KeyValueSorter::new_for_adapter(&RIG.device, &RIG.queue, &info);
    let [keys, values] =
        ["in", "values_in"].map(|role| cast_slice::<_, [u8; 4]>(problem.input(role)));
    let mut pairs: Vec<_> = keys.iter().zip(values).map(|(&key, &value)| [key, value]).collect();
    problem.take_turn();
    let input = RIG.upload(cast_slice(&pairs), 0, 0);
    let (output, count) = (RIG.buffer(input.size()), problem.count as u32);
    let microseconds = RIG.time(&[], |encoder| {
        sorter.record_sort(encoder, &input, &output, count).expect("lampshade takes the sort");
    });
    RIG.download(&output, 0, cast_slice_mut(&mut pairs));
    problem.end_turn();
    for (half, role) in ["out", "values_out"].into_iter().enumerate() {
        for (word, pair) in
            cast_slice_mut::<_, [u8; 4]>(problem.output(role)).iter_mut().zip(&pairs)
        {
            *word = pair[half];
        }
    }
    Ok(microseconds)
}
