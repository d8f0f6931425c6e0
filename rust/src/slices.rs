//! The caller's arrays on the host, by the part that each plays.

use std::fmt;
use std::marker::PhantomData;

use crate::element::Contents;
use crate::error::refuse;
use crate::planner::{ROLES, role_name};
use crate::{Element, Error, ErrorKind, Result, ports, sys};

/// Memory that receives an output.
pub(crate) trait Sink: Send {
    fn bytes(&mut self) -> &mut [u8];

    fn can_grow(&self) -> bool {
        false
    }

    fn resize(&mut self, _bytes: u64) -> Result<()> {
        Ok(())
    }
}

impl<T: Element> Sink for &mut [T] {
    fn bytes(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self)
    }
}

impl<T: Element> Sink for &mut Vec<T> {
    fn bytes(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self)
    }

    fn can_grow(&self) -> bool {
        true
    }

    fn resize(&mut self, bytes: u64) -> Result<()> {
        let length = bytes.div_ceil(size_of::<T>().max(1) as u64).try_into().unwrap_or(usize::MAX);
        let no_memory = |_| Error::new(ErrorKind::Memory, "out of host memory");
        self.try_reserve_exact(length.saturating_sub(self.len())).map_err(no_memory)?;
        Vec::resize(self, length, T::zeroed());
        Ok(())
    }
}

/// Where an output goes. A `&mut Vec<T>` is given the length of the results. A `&mut [T]` must have
/// room for the most that there could be, and its rest is left as it was.
///
/// An output that a primitive only updates, such as the table of a scatter, keeps its length.
pub struct Destination<'a>(Array<'a>);

impl<'a, T: Element> From<&'a mut Vec<T>> for Destination<'a> {
    fn from(vector: &'a mut Vec<T>) -> Self {
        Self(Array {
            memory: Memory::Written(Box::new(vector)),
            contents: Some(Contents::of::<T>()),
        })
    }
}

impl<'a, T: Element> From<&'a mut [T]> for Destination<'a> {
    fn from(slice: &'a mut [T]) -> Self {
        Self(Array {
            memory: Memory::Written(Box::new(slice)),
            contents: Some(Contents::of::<T>()),
        })
    }
}

impl<'a, T: Element, const N: usize> From<&'a mut [T; N]> for Destination<'a> {
    fn from(array: &'a mut [T; N]) -> Self {
        array.as_mut_slice().into()
    }
}

impl fmt::Debug for Destination<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Destination").finish_non_exhaustive()
    }
}

pub(crate) enum Memory<'a> {
    Read(&'a [u8]),
    Written(Box<dyn Sink + 'a>),
}

pub(crate) struct Array<'a> {
    pub memory: Memory<'a>,
    /// None for bytes of no known type.
    pub contents: Option<Contents>,
}

impl<'a> Array<'a> {
    fn reading<T: Element>(elements: &'a [T]) -> Self {
        let memory = Memory::Read(bytemuck::cast_slice(elements));
        Self { memory, contents: Some(Contents::of::<T>()) }
    }

    pub fn bytes(&mut self) -> &[u8] {
        match &mut self.memory {
            Memory::Read(bytes) => bytes,
            Memory::Written(sink) => sink.bytes(),
        }
    }

    pub fn sink(&mut self, role: usize) -> Result<&mut (dyn Sink + 'a)> {
        match &mut self.memory {
            Memory::Read(_) => {
                refuse!("the WGSL writes '{}'; give it with extra_mut", role_name(role))
            }
            Memory::Written(sink) => Ok(&mut **sink),
        }
    }
}

/// By role.
pub(crate) type Arrays<'a> = [Option<Array<'a>>; ROLES];

/// The arrays for a [`call`](crate::Prefixa::call) of the primitive `P`. There is a method for each
/// of its ports.
#[must_use]
pub struct Slices<'a, P> {
    pub(crate) arrays: Box<Arrays<'a>>,
    pub(crate) extras: Vec<Array<'a>>,
    /// Those that no array shows.
    pub(crate) extents: Vec<u64>,
    primitive: PhantomData<fn() -> P>,
}

impl<P> Default for Slices<'_, P> {
    fn default() -> Self {
        let arrays = Box::new([const { None }; ROLES]);
        Self { arrays, extras: Vec::new(), extents: Vec::new(), primitive: PhantomData }
    }
}

impl<'a, P> Slices<'a, P> {
    /// No arrays yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of elements, where there is no input to show it, as when `lift` takes only an
    /// index. It may also be fewer than the inputs have.
    pub fn count(self, count: u64) -> Self {
        Self { extents: vec![count], ..self }
    }

    pub(crate) fn with(mut self, role: sys::pfx_role, array: Array<'a>) -> Self {
        self.arrays[role as usize] = Some(array);
        self
    }

    pub(crate) fn reading<T: Element>(self, role: sys::pfx_role, elements: &'a [T]) -> Self {
        self.with(role, Array::reading(elements))
    }

    pub(crate) fn writing(self, role: sys::pfx_role, to: Destination<'a>) -> Self {
        self.with(role, to.0)
    }
}

impl<'a, P: ports::Resources> Slices<'a, P> {
    /// The `var<uniform>` of your WGSL.
    pub fn params<T: Element>(self, value: &'a T) -> Self {
        self.reading(sys::PFX_ROLE_PARAMS, std::slice::from_ref(value))
    }

    /// The next `var<storage>` of your WGSL, in the order of their declaration.
    pub fn extra<T: Element>(mut self, elements: &'a [T]) -> Self {
        self.extras.push(Array::reading(elements));
        self
    }

    /// The same for a `var<storage, read_write>`.
    pub fn extra_mut<T: Element>(mut self, elements: &'a mut [T]) -> Self {
        self.extras.push(Destination::from(elements).0);
        self
    }
}

impl<P> fmt::Debug for Slices<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roles = (0..ROLES).filter(|&role| self.arrays[role].is_some());
        formatter.debug_set().entries(roles.map(role_name)).finish()
    }
}
