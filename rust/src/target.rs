//! What a device can do, in wgpu's terms and in the core's.

use wgpu::Features;

use crate::{Error, ErrorKind, Result, sys};

const FEATURES: [(sys::pfx_feature, Features); 3] = [
    (sys::PFX_FEATURE_SUBGROUPS, Features::SUBGROUP),
    (sys::PFX_FEATURE_F16, Features::SHADER_F16),
    (sys::PFX_FEATURE_IMMEDIATES, Features::IMMEDIATES),
];

const IMMEDIATE_BYTES: u32 = 4 * sys::PFX_MAX_ARGS;

/// How to use a device. The default is to use all that it was created with.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Features to leave unused.
    pub disable: Features,
    /// Keep to the least limits that WebGPU and Vulkan promise.
    pub min_limits: bool,
    /// For tests and sweeps: `"tile.threads=64,look_back.polls=2"`.
    pub tuning: String,
}

fn bits(features: Features) -> u32 {
    FEATURES.iter().filter(|(_, feature)| features.contains(*feature)).map(|(bit, _)| bit).sum()
}

pub(crate) fn features(bits: u32) -> Features {
    let chosen = FEATURES.iter().filter(|(bit, _)| bits & bit != 0);
    chosen.fold(Features::empty(), |all, &(_, feature)| all | feature)
}

/// Adds to a device's descriptor the features and limits with which Prefixa is fastest and takes
/// the longest arrays, as far as the adapter has them. It works without, on WebGPU's defaults.
pub fn request<'a>(
    adapter: &wgpu::Adapter,
    mut descriptor: wgpu::DeviceDescriptor<'a>,
) -> wgpu::DeviceDescriptor<'a> {
    descriptor.required_features |= adapter.features() & features(u32::MAX);
    let (offered, limits) = (adapter.limits(), &mut descriptor.required_limits);
    macro_rules! raise {
        ($($limit:ident),*) => { $(limits.$limit = limits.$limit.max(offered.$limit);)* };
    }
    raise!(max_buffer_size, max_storage_buffer_binding_size, max_storage_buffers_per_shader_stage);
    raise!(max_buffers_and_acceleration_structures_per_shader_stage);
    raise!(max_compute_workgroup_storage_size, max_compute_invocations_per_workgroup);
    raise!(max_compute_workgroup_size_x, max_compute_workgroups_per_dimension);
    if descriptor.required_features.contains(Features::IMMEDIATES) {
        let wanted = IMMEDIATE_BYTES.min(offered.max_immediate_size);
        limits.max_immediate_size = limits.max_immediate_size.max(wanted);
    }
    descriptor
}

fn capabilities(device: &wgpu::Device, info: &wgpu::AdapterInfo) -> sys::pfx_capabilities {
    let (limits, mut usable) = (device.limits(), device.features());
    // In a browser, wgpu cannot set immediates even if the device has them.
    if limits.max_immediate_size < IMMEDIATE_BYTES || info.backend == wgpu::Backend::BrowserWebGpu {
        usable.remove(Features::IMMEDIATES);
    }
    let threads = limits.max_compute_invocations_per_workgroup;
    let alignment = limits.min_storage_buffer_offset_alignment;
    sys::pfx_capabilities {
        features: bits(usable),
        limits: sys::pfx_limits {
            buffer_bytes: limits.max_buffer_size,
            binding_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
            workgroup_bytes: limits.max_compute_workgroup_storage_size,
            workgroup_threads: threads.min(limits.max_compute_workgroup_size_x),
            workgroups: limits.max_compute_workgroups_per_dimension,
            storage_bindings: limits.max_storage_buffers_per_shader_stage,
        },
        offset_alignment: alignment.max(limits.min_uniform_buffer_offset_alignment),
        subgroup_min: info.subgroup_min_size,
        subgroup_max: info.subgroup_max_size,
    }
}

/// What kernels are to be made for. Its `tuning` is left out.
pub(crate) fn of(device: &wgpu::Device, options: &Options) -> Result<sys::pfx_target> {
    if device.limits().max_compute_workgroups_per_dimension == 0 {
        let message = "the device has no compute shaders; use WebGPU or a native back end";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let info = device.adapter_info();
    let mut target = sys::pfx_target {
        dialect: match info.backend {
            wgpu::Backend::BrowserWebGpu => sys::PFX_DIALECT_TINT,
            _ => sys::PFX_DIALECT_NAGA_28,
        },
        kind: match info.device_type {
            wgpu::DeviceType::DiscreteGpu => sys::PFX_DEVICE_DISCRETE,
            wgpu::DeviceType::IntegratedGpu => sys::PFX_DEVICE_INTEGRATED,
            wgpu::DeviceType::Cpu => sys::PFX_DEVICE_SOFTWARE,
            _ => sys::PFX_DEVICE_OTHER,
        },
        vendor: info.vendor,
        ..Default::default()
    };
    let (disable, min_limits) = (bits(options.disable), options.min_limits);
    let asked = sys::pfx_options { disable, min_limits, ..Default::default() };
    // SAFETY: every pointer is to a local.
    unsafe { sys::pfx_grant(&capabilities(device, &info), &asked, &mut target.granted) }
        .into_result()?;
    Ok(target)
}
