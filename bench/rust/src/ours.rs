//! Prefixa's side of any problem, planned, bound and recorded through the crate.

#[path = "rig.rs"]
mod rig;

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};

use pollster::block_on;
use prefixa::untyped::{self, Declaration, Setting};
use prefixa::{Options, Prefixa, Range, sys, wgpu};
use serde_json::Value;

use crate::{Problem, Result};
use rig::Rig;

fn wait(device: &wgpu::Device) {
    device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU works");
}

fn read_mapped(buffer: &wgpu::Buffer) -> wgpu::BufferView {
    buffer.get_mapped_range(..).expect("it is mapped")
}

/// The number that a function of the core gives this name to.
fn number_of(
    name: &str,
    names: unsafe extern "C" fn(u32) -> *const std::ffi::c_char,
) -> Option<u32> {
    // SAFETY: it gives literals, and NULL past the last.
    let name_of = |number| unsafe { names(number).as_ref().map(|name| CStr::from_ptr(name)) };
    (0..)
        .map_while(name_of)
        .position(|known| known.to_bytes() == name.as_bytes())
        .map(|at| at as u32)
}

fn setting(value: &Value, option: &sys::pfx_option) -> Setting {
    match (value, option.names) {
        (Value::String(name), Some(names)) => {
            Setting::Number(number_of(name, names).unwrap_or(0).into())
        }
        (Value::String(text), None) => Setting::Text(text.clone().into()),
        (Value::Bool(flag), _) => flag.into(),
        _ if option.kind == sys::PFX_OPTION_F64 => (&value.as_f64().unwrap_or(0.0)).into(),
        _ => Setting::Number(value.as_u64().unwrap_or(0)),
    }
}

pub struct Contender {
    rig: Rig,
    gpu: Prefixa,
}

impl Contender {
    pub fn open() -> Result<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty();
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = block_on(wgpu::Instance::new(descriptor).request_adapter(&wanted))?;
        let required_features =
            wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) =
            block_on(adapter.request_device(&prefixa::request(&adapter, descriptor)))?;
        let gpu = block_on(Prefixa::new(&device, &queue))?;
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self { rig: Rig { device, queue, is_software }, gpu })
    }

    pub fn name(&self) -> String {
        self.rig.device.adapter_info().name
    }

    pub fn is_software(&self) -> bool {
        self.rig.is_software
    }

    fn plan(&self, json: &Value) -> Result<prefixa::Plan<untyped::Any>> {
        let name = CString::new(json["primitive"].as_str().unwrap_or_default())?;
        let declaration = Declaration::find(&name).ok_or("the crate lacks this primitive")?;
        let options = &json["options"];
        let description = untyped::describe(declaration, |name, option| {
            setting(&options[&*name.to_string_lossy()], option)
        });
        let mut disable = wgpu::Features::empty();
        for feature in json["disable"].as_array().into_iter().flatten() {
            disable |= match feature.as_str() {
                Some("subgroups") => wgpu::Features::SUBGROUP,
                Some("immediates") => wgpu::Features::IMMEDIATES,
                Some("f16") => wgpu::Features::SHADER_F16,
                _ => wgpu::Features::empty(),
            };
        }
        let gpu = untyped::retune(&self.gpu, &Options { disable, ..Default::default() })?;
        Ok(untyped::plan(&gpu, &description)?)
    }

    /// Its time between the timestamps of its pass, as the C library takes it, and if it has peers
    /// also between the encoder's, as theirs is.
    pub fn measure(&self, problem: &mut Problem, has_peers: bool) -> Result<(f64, Option<f64>)> {
        let (rig, plan) = (&self.rig, self.plan(&problem.json)?);
        problem.take_turn();
        let mut buffers = BTreeMap::new();
        for (role, array) in &problem.arrays {
            let input = problem.input(array.in_place_of.as_ref().unwrap_or(role));
            buffers
                .insert(role.clone(), rig.upload(input, array.offset, array.offset + array.room));
        }
        // Work in place is on the output's buffer, which the input's refills before each run.
        let (mut ranges, mut resets) = (BTreeMap::new(), Vec::new());
        for (role, array) in &problem.arrays {
            let range = Range { buffer: &buffers[role], offset: array.offset, size: array.room };
            ranges.entry(role).or_insert(range);
            if let Some(input) = &array.in_place_of {
                ranges.insert(input, range);
                resets.push((&buffers[input], range.buffer));
            }
        }
        let ranges = ranges
            .into_iter()
            .filter_map(|(role, range)| Some((number_of(role, sys::pfx_role_name)?, range)));
        let job = plan.bind(untyped::buffers(ranges, None, &Default::default()))?;
        block_on(job.run(problem.count))?;
        let in_pass = rig.time_stamped(&resets, |encoder, query_set, first| {
            let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
            let descriptor = wgpu::ComputePassDescriptor { label: None, timestamp_writes };
            let mut pass = encoder.begin_compute_pass(&descriptor);
            job.record(&mut pass, problem.count).expect("it has just run");
        });
        let encode = |encoder: &mut _| job.encode(encoder, problem.count).expect("it has just run");
        let as_a_peer = has_peers.then(|| rig.time(&resets, encode));
        for (role, array) in problem.arrays.iter_mut().filter(|(_, array)| !array.output.is_empty())
        {
            rig.download(&buffers[role], array.offset, array.output);
        }
        Ok((in_pass, as_a_peer))
    }
}
