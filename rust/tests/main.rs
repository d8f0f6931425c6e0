//! The crate as a user calls it. rust/check runs the kernels' own cases through it.

mod jobs;
mod mistakes;
mod slices;

use std::sync::LazyLock;

use pollster::block_on;
use prefixa::{ErrorKind, Prefixa};

/// wgpu panics on an error that nobody catches, which fails the test.
static GPU: LazyLock<Prefixa> = LazyLock::new(|| block_on(Prefixa::open()).unwrap());

#[track_caller]
fn ok<T>(call: impl Future<Output = prefixa::Result<T>> + Send) -> T {
    block_on(call).unwrap()
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: prefixa::Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}
