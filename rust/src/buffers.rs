//! The caller's buffers, by the part that each plays.

use std::marker::PhantomData;

use wgpu::BufferUsages;

use crate::error::refuse;
use crate::planner::role_name;
use crate::{Result, ports, sys};

/// Bytes of a buffer. A `&Buffer`, a `BufferSlice` and a `BufferBinding` all convert to one.
#[derive(Clone, Copy, Debug)]
pub struct Range<'a> {
    /// Where they lie.
    pub buffer: &'a wgpu::Buffer,
    /// The first of them.
    pub offset: u64,
    /// Their number, which may be 0.
    pub size: u64,
}

impl<'a> From<&'a wgpu::Buffer> for Range<'a> {
    fn from(buffer: &'a wgpu::Buffer) -> Self {
        Self { buffer, offset: 0, size: buffer.size() }
    }
}

impl<'a> From<wgpu::BufferSlice<'a>> for Range<'a> {
    fn from(slice: wgpu::BufferSlice<'a>) -> Self {
        Self { buffer: slice.buffer(), offset: slice.offset(), size: slice.size() }
    }
}

impl<'a> From<wgpu::BufferBinding<'a>> for Range<'a> {
    fn from(wgpu::BufferBinding { buffer, offset, size }: wgpu::BufferBinding<'a>) -> Self {
        let size = size.map_or(buffer.size().saturating_sub(offset), u64::from);
        Self { buffer, offset, size }
    }
}

impl Range<'_> {
    pub(crate) fn check(&self, name: &str, usage: BufferUsages) -> Result<()> {
        let (Self { offset, size, .. }, whole) = (*self, self.buffer.size());
        if offset.checked_add(size).is_none_or(|end| end > whole) {
            refuse!("'{name}' has {size} bytes from {offset}, but its buffer has only {whole}");
        }
        if let Some((lacking, _)) = (usage - self.buffer.usage()).iter_names().next() {
            refuse!("'{name}' needs a buffer with BufferUsages::{lacking}");
        }
        Ok(())
    }
}

/// The buffers to bind a plan of the primitive `P` to. There is a method for each of its ports.
///
/// Each needs `BufferUsages::STORAGE`, but `params` needs `UNIFORM`. Arrays start at a multiple of
/// the device's offset alignment unless the plan has `any_offset`. An input may lie in a buffer that
/// the job also writes only if the plan has `shared_buffer` or works `in_place`.
#[derive(Debug)]
#[must_use]
pub struct Buffers<'a, P> {
    ranges: Vec<(sys::pfx_role, Range<'a>)>,
    extras: Vec<Range<'a>>,
    pub(crate) params_value: Option<&'a [u8]>,
    pub(crate) first_index: u32,
    pub(crate) carries: u32,
    pub(crate) dispatch_size: u32,
    primitive: PhantomData<fn() -> P>,
}

impl<P> Default for Buffers<'_, P> {
    fn default() -> Self {
        Self {
            ranges: Vec::new(),
            extras: Vec::new(),
            params_value: None,
            first_index: 0,
            carries: 0,
            dispatch_size: 0,
            primitive: PhantomData,
        }
    }
}

/// The role of the caller's next `var<storage>`.
pub(crate) fn extra_role(index: usize) -> Result<sys::pfx_role> {
    if index >= sys::PFX_MAX_EXTRAS as usize {
        refuse!("WGSL may declare at most {} extra arrays", sys::PFX_MAX_EXTRAS);
    }
    Ok(sys::PFX_ROLE_EXTRA_0 + index as u32)
}

impl<'a, P> Buffers<'a, P> {
    /// No buffers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The index of the first element, for `lift`, `finish` and the `Arg` operators.
    pub fn first_index(self, first_index: u32) -> Self {
        Self { first_index, ..self }
    }

    /// With `dispatch_out`: how many results one workgroup of the indirect dispatch takes.
    pub fn dispatch_size(self, dispatch_size: u32) -> Self
    where
        P: ports::DispatchOut,
    {
        Self { dispatch_size, ..self }
    }

    pub(crate) fn with(mut self, role: sys::pfx_role, range: Range<'a>) -> Self {
        self.ranges.push((role, range));
        self
    }

    /// The core knows each buffer by its place in the list, counted from 1.
    pub(crate) fn numbered(&self) -> Result<(sys::pfx_buffers, Vec<&'a wgpu::Buffer>)> {
        let Self { first_index, carries, dispatch_size, .. } = *self;
        let mut numbered =
            sys::pfx_buffers { first_index, carries, dispatch_size, ..Default::default() };
        let mut list = Vec::new();
        let extras = self.extras.iter().enumerate();
        let extras = extras.map(|(index, &range)| Ok((extra_role(index)?, range)));
        for entry in self.ranges.iter().copied().map(Ok).chain(extras) {
            let (role, range @ Range { buffer, offset, size }) = entry?;
            let is_uniform = role == sys::PFX_ROLE_PARAMS;
            let usage = if is_uniform { BufferUsages::UNIFORM } else { BufferUsages::STORAGE };
            range.check(role_name(role as usize), usage)?;
            let index = list.iter().position(|&known| known == buffer).unwrap_or_else(|| {
                list.push(buffer);
                list.len() - 1
            });
            if let Some(member) = numbered.range(role as usize) {
                *member = sys::pfx_range { buffer: index as u64 + 1, offset, size };
            }
        }
        Ok((numbered, list))
    }
}

impl<'a, P: ports::Resources> Buffers<'a, P> {
    /// The `var<uniform>` of your WGSL.
    pub fn params(self, range: impl Into<Range<'a>>) -> Self {
        self.with(sys::PFX_ROLE_PARAMS, range.into())
    }

    /// In place of `params`: a value on the host, which binding copies.
    pub fn params_value(self, value: &'a impl bytemuck::NoUninit) -> Self {
        Self { params_value: Some(bytemuck::bytes_of(value)), ..self }
    }

    /// The next `var<storage>` of your WGSL, in the order of their declaration.
    pub fn extra(mut self, range: impl Into<Range<'a>>) -> Self {
        self.extras.push(range.into());
        self
    }
}
