//! The cases of `prefixa check`, run on the crate.
//!
//! Usage: prefixa-check [FILTER] [--structural] [--shard INDEX/COUNT] [--bare]
//!
//! `--structural` keeps the cases that subgroups or limits could change, and `--bare` uses no
//! feature of the device and the least limits.

mod executor;

use std::env;
use std::ffi::{CStr, CString, c_char};
use std::process::ExitCode;
use std::time::Instant;

use pollster::block_on;
use prefixa::{Options, Prefixa, sys, wgpu};

// In tests/bridge/bridge.c.
unsafe extern "C" {
    fn pfx_bridge_list_cases(filter: *const c_char, seeds: u32) -> usize;
    fn pfx_bridge_case_name(index: usize) -> *const c_char;
    fn pfx_bridge_is_structural(index: usize) -> bool;
    fn pfx_bridge_prepare(index: usize, tuning: *const c_char) -> *const c_char;
    fn pfx_bridge_run_case(index: usize) -> *const sys::pfx_status;
}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

enum Verdict {
    Passed,
    LeftOut(String),
    Failed(String),
}

/// # Safety
/// It is a string.
unsafe fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned()
}

/// An error of wgpu's that the crate did not catch fails the case.
fn run(gpu: &Prefixa, options: &Options, index: usize) -> Verdict {
    executor::begin(gpu, options);
    let scope = gpu.device().push_error_scope(wgpu::ErrorFilter::Validation);
    // SAFETY: the index is in the list.
    let verdict = unsafe {
        match pfx_bridge_prepare(index, c"".as_ptr()).as_ref() {
            Some(obstacle) => Verdict::LeftOut(text(obstacle)),
            None => match &*pfx_bridge_run_case(index) {
                status if status.code == sys::PFX_OK => Verdict::Passed,
                status => Verdict::Failed(text(status.message.as_ptr())),
            },
        }
    };
    executor::end();
    block_on(scope.pop()).map_or(verdict, |error| Verdict::Failed(format!("wgpu refused: {error}")))
}

fn main() -> Result<ExitCode> {
    let (mut filter, mut is_structural, mut options) = (None, false, Options::default());
    let (mut shard, mut shards) = (0, 1);
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match &*argument {
            "--structural" => is_structural = true,
            "--bare" => (options.disable, options.min_limits) = (wgpu::Features::all(), true),
            "--shard" => {
                let value = arguments.next().unwrap_or_default();
                let (index, count) = value.split_once('/').ok_or("--shard takes INDEX/COUNT")?;
                (shard, shards) = (index.parse()?, count.parse::<usize>()?.max(1));
            }
            _ => filter = Some(CString::new(argument)?),
        }
    }
    let gpu = block_on(Prefixa::open())?;
    let features = gpu.features().difference(options.disable);
    println!("{}, with the features [{features}]", gpu.device().adapter_info().name);

    let filter = filter.as_deref().map_or(std::ptr::null(), CStr::as_ptr);
    // SAFETY: the filter lasts, and each index is in the list.
    let cases = (0..unsafe { pfx_bridge_list_cases(filter, 0) })
        .filter(|&index| !is_structural || unsafe { pfx_bridge_is_structural(index) });
    let (mut passed, mut left_out, mut failed) = (0, 0, 0);
    for index in cases.skip(shard).step_by(shards) {
        // SAFETY: as above.
        let (name, start) = (unsafe { text(pfx_bridge_case_name(index)) }, Instant::now());
        let (tally, line) = match run(&gpu, &options, index) {
            Verdict::Passed => (&mut passed, format!("passed {name} in {:.1?}", start.elapsed())),
            Verdict::LeftOut(why) => (&mut left_out, format!("left out {name}: {why}")),
            Verdict::Failed(why) => (&mut failed, format!("FAILED {name}: {why}")),
        };
        *tally += 1;
        println!("{line}");
    }
    println!("{passed} cases passed, {failed} failed, and {left_out} were left out.");
    Ok(if passed > 0 && failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
