//! Errors, from the core and from wgpu.

use std::ffi::CStr;
use std::fmt;

use crate::sys;

/// What every call that can fail returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum ErrorKind {
    /// The call is wrong on any device.
    Argument = sys::PFX_ERROR_ARGUMENT,
    /// Your WGSL is wrong. The message starts with its line and column.
    Shader = sys::PFX_ERROR_SHADER,
    /// This device lacks something that the call needs.
    Unsupported = sys::PFX_ERROR_UNSUPPORTED,
    /// Something is too large. The message names the largest that fits.
    Limit = sys::PFX_ERROR_LIMIT,
    /// There is no GPU to open.
    NoDevice = sys::PFX_ERROR_NO_DEVICE,
    /// The host or the GPU is out of memory.
    Memory = sys::PFX_ERROR_MEMORY,
    /// The device was lost or destroyed.
    DeviceLost = sys::PFX_ERROR_DEVICE_LOST,
    /// wgpu or the driver refused something, or failed.
    Driver = sys::PFX_ERROR_DRIVER,
}

/// A failure, whose message gives the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    pub(crate) fn from_wgpu(error: &wgpu::Error) -> Self {
        match error {
            wgpu::Error::OutOfMemory { .. } => Self::new(ErrorKind::Memory, "out of GPU memory"),
            _ => Self::new(ErrorKind::Driver, format!("wgpu refused: {error}")),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error of the kind `Argument`.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::Argument, format!($($message)*)))
    };
}
pub(crate) use refuse;

impl sys::pfx_status {
    /// Its code and its message, unless it is `PFX_OK`.
    pub fn into_result(self) -> Result<()> {
        use ErrorKind::*;
        if self.code == sys::PFX_OK {
            return Ok(());
        }
        let kinds = [Argument, Shader, Unsupported, Limit, NoDevice, Memory, DeviceLost];
        let kind = kinds.into_iter().find(|&kind| kind as u32 == self.code);
        let message = CStr::from_bytes_until_nul(bytemuck::cast_slice(&self.message));
        let message = message.unwrap_or_default().to_string_lossy();
        Err(Error::new(kind.unwrap_or(Driver), message))
    }
}
