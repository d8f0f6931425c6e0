//! The library on one device.

use std::borrow::Cow;
use std::ffi::CStr;
use std::sync::Arc;
use std::{fmt, ptr};

use crate::call::{Programs, call};
use crate::context::{ANY_USE, Context};
use crate::description::c_text;
use crate::error::refuse;
use crate::gpu::Gpu;
use crate::slices::Sink;
use crate::{
    Buffers, Element, Error, ErrorKind, Op, Options, Plan, Primitive, Range, Result, Slices,
};
use crate::{Type, sys, target};

/// The library on one device. Clones share their compiled kernels, and any thread may use them.
#[derive(Clone)]
pub struct Prefixa {
    pub(crate) context: Arc<Context>,
    pub(crate) programs: Arc<Programs>,
}

/// What [`Prefixa::collectives`] is to write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collectives {
    /// Of the values that are combined.
    pub ty: Type,
    /// What combines them.
    pub op: Op,
    /// Your own monoid, in place of `ty` and `op`.
    pub wgsl: Option<Cow<'static, str>>,
    /// That of your kernel.
    pub workgroup_size: u32,
    /// Starts every name in the source. Default: `pfx_`.
    pub prefix: Option<Cow<'static, str>>,
}

fn no_device(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::NoDevice, format!("no GPU could be opened: {cause}"))
}

impl Prefixa {
    /// Works on your device, with the features and limits that you gave it. See [`request`].
    ///
    /// Some drivers report one width of subgroups and run another. So if the device has subgroups,
    /// this runs a small kernel, and leaves them unused unless they behave.
    ///
    /// # Errors
    /// If the device has no compute shaders, or allows fewer than 8 storage buffers in one.
    ///
    /// # Panics
    /// If the queue is another device's. wgpu tells that device's handler, whose default panics.
    ///
    /// [`request`]: crate::request
    pub async fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        Self::with_options(device, queue, &Options::default()).await
    }

    /// The same, using less of the device than it has.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and for a tuning that is unknown.
    pub async fn with_options(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        options: &Options,
    ) -> Result<Self> {
        let gpu = Gpu::new(device, queue);
        let hopeful = Self::on(Context::new(gpu.clone(), options, Arc::default())?);
        if !hopeful.features().contains(wgpu::Features::SUBGROUP) || hopeful.probe().await? {
            return Ok(hopeful);
        }
        let disable = options.disable | wgpu::Features::SUBGROUP;
        Context::new(gpu, &Options { disable, ..options.clone() }, Arc::default()).map(Self::on)
    }

    /// Opens the fastest GPU, for a program that has no device of its own. It heeds wgpu's
    /// environment variables, such as `WGPU_BACKEND`.
    ///
    /// # Errors
    /// If wgpu finds no adapter, or that gives no device.
    pub async fn open() -> Result<Self> {
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(no_device(
                "wgpu was built with no back end; turn on the feature 'backends'",
            ));
        }
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // The default checks each indirect dispatch with another. Ours keep within the limits.
        descriptor.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(descriptor.with_env());
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&wanted).await.map_err(no_device)?;
        let descriptor = wgpu::DeviceDescriptor { label: Some("prefixa"), ..Default::default() };
        let descriptor = target::request(&adapter, descriptor);
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(no_device)?;
        Self::new(&device, &queue).await
    }

    pub(crate) fn on(context: Context) -> Self {
        Self { context: Arc::new(context), programs: Arc::default() }
    }

    /// Whether subgroups behave as the device reports.
    async fn probe(&self) -> Result<bool> {
        // Not zero, so that a kernel which never ran does not pass.
        let verdict = self.create_buffer(&[u32::MAX])?;
        let bind = || {
            let plan = Plan::<()>::new(&self.context, &self.context.core.probe()?)?;
            plan.bind(Buffers::new().with(sys::PFX_ROLE_OUT, (&verdict).into()))
        };
        let ran = async { self.context.gpu.catch(bind).await?.run(1).await };
        match ran.await {
            Err(error) if [ErrorKind::Memory, ErrorKind::DeviceLost].contains(&error.kind()) => {
                Err(error)
            }
            _ => Ok(self.read::<u32>(&verdict).await? == [0]),
        }
    }

    /// The device that it works on.
    pub fn device(&self) -> &wgpu::Device {
        &self.context.gpu.device
    }

    /// The queue of that device.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.context.gpu.queue
    }

    /// Those of the device's features that the kernels use.
    pub fn features(&self) -> wgpu::Features {
        target::features(self.context.core.target().granted.features)
    }

    /// Compiles a primitive's kernels, or finds them compiled. A new capacity compiles nothing.
    ///
    /// # Errors
    /// If the options disagree or give no capacity, if their WGSL is wrong, or if the device's
    /// limits are too low for the capacity.
    pub fn plan<P: Primitive>(&self, options: &P) -> Result<Plan<P>> {
        let description = options.describe();
        Plan::<P>::check_sized(&description)?;
        Plan::new(&self.context, &description)
    }

    /// Runs any primitive on arrays in the host's memory, compiling only the kernels that it needs.
    ///
    /// Options that the arrays imply need not be set, such as `ty`, `key`, `byte_flags` or
    /// `partition`. Those for plans are ignored.
    ///
    /// # Errors
    /// As for planning, and if an array is missing, unwanted, or of the wrong type or length, if
    /// offsets decrease, if an index is out of range, or if the GPU fails. The outputs may then be
    /// partly written.
    pub async fn call<P: Primitive>(&self, options: &P, slices: Slices<'_, P>) -> Result<()> {
        call(&self.context, &self.programs, options.describe(), slices).await
    }

    /// WGSL with a subgroup and a workgroup reduce and scan, for your own kernels on this device.
    ///
    /// # Errors
    /// If the monoid is wrong, or the workgroup is too large for the device.
    pub fn collectives(&self, wanted: &Collectives) -> Result<String> {
        let text = |name, text: Option<&str>| text.map(|text| c_text(name, text)).transpose();
        let wgsl = text("wgsl", wanted.wgsl.as_deref())?;
        let prefix = text("prefix", wanted.prefix.as_deref())?;
        let descriptor = sys::pfx_collectives_desc {
            r#type: wanted.ty as u32,
            op: wanted.op as u32,
            wgsl: wgsl.as_deref().map_or(ptr::null(), CStr::as_ptr),
            workgroup_size: wanted.workgroup_size,
            prefix: prefix.as_deref().map_or(ptr::null(), CStr::as_ptr),
            language: sys::PFX_WGSL,
        };
        // SAFETY: both strings outlast the call.
        unsafe { self.context.core.collectives(&descriptor) }
    }

    /// A buffer that holds these elements, padded to 4 bytes, and suits any port.
    ///
    /// # Errors
    /// If it is too large for the device, or there is no memory for it.
    pub fn create_buffer<T: Element>(&self, elements: &[T]) -> Result<wgpu::Buffer> {
        let (gpu, bytes) = (&self.context.gpu, bytemuck::cast_slice(elements));
        gpu.catch_now(|| gpu.create_buffer("elements", size_of_val(bytes) as u64, ANY_USE, bytes))
    }

    /// The elements in a range, as they are after all that has been submitted.
    ///
    /// # Errors
    /// Unless the buffer has `COPY_SRC`, and the range starts at a multiple of 4 bytes and holds a
    /// whole number of elements. Also if the GPU fails.
    pub async fn read<'a, T: Element>(&self, range: impl Into<Range<'a>>) -> Result<Vec<T>> {
        let (gpu, range) = (&self.context.gpu, range.into());
        range.check("range", wgpu::BufferUsages::COPY_SRC)?;
        if range.offset % 4 != 0 || range.size.checked_rem(size_of::<T>() as u64) != Some(0) {
            refuse!("a range to read starts at a multiple of 4 bytes, and holds whole elements");
        }
        let mut elements = Vec::new();
        Sink::resize(&mut &mut elements, range.size)?;
        let submission = gpu.catch(|| gpu.submit(gpu.encoder(), &[range])).await?;
        gpu.wait(submission).await?[0].copy_to(bytemuck::cast_slice_mut(&mut elements))?;
        Ok(elements)
    }
}

impl fmt::Debug for Prefixa {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Prefixa")
            .field("features", &self.features())
            .finish_non_exhaustive()
    }
}
