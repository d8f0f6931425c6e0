#![doc = include_str!("../../docs/rust.md")]
#![warn(missing_docs, missing_debug_implementations, clippy::undocumented_unsafe_blocks)]
#![cfg_attr(target_family = "wasm", allow(clippy::arc_with_non_send_sync))]

mod buffers;
mod call;
mod context;
mod declared;
mod description;
mod element;
mod error;
mod gpu;
mod job;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod libc;
mod pipelines;
mod plan;
mod planner;
mod prefixa;
mod shortcuts;
mod slices;
#[doc(hidden)]
pub mod sys;
mod target;
mod typing;
#[doc(hidden)]
pub mod untyped;

pub use buffers::{Buffers, Range};
pub use declared::*;
pub use description::Constant;
pub use element::Element;
pub use error::{Error, ErrorKind, Result};
pub use job::Job;
pub use plan::Plan;
pub use prefixa::{Collectives, Prefixa};
pub use slices::{Destination, Slices};
pub use target::{Options, request};
pub use {bytemuck, wgpu};

/// What an event of a tree is, as it is stored or as `classify` gives it.
pub mod event {
    use crate::sys;

    /// Any value but the next two is a leaf too.
    pub const LEAF: u32 = sys::PFX_LEAF;
    /// It starts a node.
    pub const OPEN: u32 = sys::PFX_OPEN;
    /// It ends the innermost node, if there is one.
    pub const CLOSE: u32 = sys::PFX_CLOSE;
    /// In place of the index of an event, where there is none.
    pub const NONE: u32 = u32::MAX;
}

/// The bits of the word that a job writes to `status`.
pub mod status {
    use crate::sys;

    /// A count on the GPU was too large.
    pub const COUNT_CLAMPED: u32 = sys::PFX_STATUS_COUNT_CLAMPED;
    /// The offsets decrease or pass the count. The results mean nothing.
    pub const BAD_OFFSETS: u32 = sys::PFX_STATUS_BAD_OFFSETS;
    /// The driver cut loops short, as older releases of lavapipe do. The results mean nothing.
    pub const LOOP_LIMIT: u32 = sys::PFX_STATUS_LOOP_LIMIT;
    /// There were more results than the output has room for.
    pub const OUT_CLAMPED: u32 = sys::PFX_STATUS_OUT_CLAMPED;
    /// A key named no group, or an index no element.
    pub const OUT_OF_RANGE: u32 = sys::PFX_STATUS_OUT_OF_RANGE;
}
