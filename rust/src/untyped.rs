//! The executor for programs that are handed their primitives by C: the shared cases and the
//! benchmark. None of this is a stable part of the crate.

use std::sync::atomic::Ordering;

use crate::context::Context;
pub use crate::description::{Declaration, Description, Setting};
use crate::slices::{Array, Memory};
use crate::{Buffers, Constant, Options, Plan, Prefixa, Range, Result, Slices, sys};

/// Stands for any primitive.
#[derive(Debug)]
pub enum Any {}

/// Asks `setting` for each option, by its name.
pub fn describe(
    declaration: Declaration,
    mut setting: impl FnMut(&std::ffi::CStr, &sys::pfx_option) -> Setting,
) -> Description {
    let settings = declaration.options().map(|(name, option)| setting(name, option)).collect();
    Description { declaration, settings }
}

/// A value of no known type.
pub fn constant(bytes: &[u8]) -> Setting {
    Setting::Value(Constant { bytes: bytes.to_vec(), contents: None })
}

/// As [`Prefixa::plan`].
pub fn plan(gpu: &Prefixa, description: &Description) -> Result<Plan<Any>> {
    Plan::new(&gpu.context, description)
}

/// The numbers of `rest` count, and its ranges and pointers do not.
pub fn buffers<'a>(
    ranges: impl IntoIterator<Item = (sys::pfx_role, Range<'a>)>,
    params_value: Option<&'a [u8]>,
    rest: &sys::pfx_buffers,
) -> Buffers<'a, Any> {
    let mut buffers = Buffers::new().first_index(rest.first_index);
    (buffers.carries, buffers.dispatch_size) = (rest.carries, rest.dispatch_size);
    buffers.params_value = params_value;
    ranges.into_iter().fold(buffers, |buffers, (role, range)| buffers.with(role, range))
}

/// As [`Prefixa::call`], with every extent given.
pub async fn call(
    gpu: &Prefixa,
    description: Description,
    arrays: impl IntoIterator<Item = (sys::pfx_role, &mut [u8])>,
    extents: [u64; sys::PFX_MAX_EXTENTS as usize],
) -> Result<()> {
    let mut slices = Slices::<Any>::new();
    slices.extents = extents.to_vec();
    for (role, bytes) in arrays {
        slices =
            slices.with(role, Array { memory: Memory::Written(Box::new(bytes)), contents: None });
    }
    crate::call::call(&gpu.context, &gpu.programs, description, slices).await
}

/// Another tuning on the same device, with the same features and compiled kernels.
pub fn retune(gpu: &Prefixa, options: &Options) -> Result<Prefixa> {
    let options = Options { disable: options.disable | !gpu.features(), ..options.clone() };
    Context::new(gpu.context.gpu.clone(), &options, gpu.context.pipelines.clone()).map(Prefixa::on)
}

/// What the kernels are made for, without the tuning.
pub fn target(gpu: &Prefixa) -> sys::pfx_target {
    sys::pfx_target { tuning: std::ptr::null(), ..*gpu.context.core.target() }
}

/// Since the first [`Prefixa`] was made.
pub fn pipelines_compiled(gpu: &Prefixa) -> u64 {
    gpu.context.pipelines.compiled.load(Ordering::Relaxed)
}
