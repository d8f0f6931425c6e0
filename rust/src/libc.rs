//! The functions of rust/libc/libc.h that Rust says best. Each has the contract of its namesake.
#![allow(clippy::undocumented_unsafe_blocks, reason = "C's contracts hold")]

use std::alloc::{self, Layout};
use std::ffi::{CStr, c_char, c_int};
use std::{ptr, slice};

/// Before each block lies its size, in as many bytes as keep any type aligned.
const HEADER: usize = 16;

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.checked_add(HEADER)?, HEADER).ok()
}

fn allocate(bytes: Option<usize>, with: impl FnOnce(Layout) -> *mut u8) -> *mut u8 {
    let Some(layout) = bytes.and_then(layout) else { return ptr::null_mut() };
    let block = with(layout);
    if block.is_null() {
        return block;
    }
    unsafe {
        block.cast::<usize>().write(layout.size());
        block.add(HEADER)
    }
}

unsafe fn block_of(memory: *mut u8) -> (*mut u8, Layout) {
    unsafe {
        let block = memory.sub(HEADER);
        (block, Layout::from_size_align_unchecked(block.cast::<usize>().read(), HEADER))
    }
}

#[unsafe(no_mangle)]
extern "C" fn pfx_libc_malloc(bytes: usize) -> *mut u8 {
    allocate(Some(bytes), |layout| unsafe { alloc::alloc(layout) })
}

#[unsafe(no_mangle)]
extern "C" fn pfx_libc_calloc(count: usize, bytes: usize) -> *mut u8 {
    allocate(count.checked_mul(bytes), |layout| unsafe { alloc::alloc_zeroed(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pfx_libc_realloc(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() {
        return pfx_libc_malloc(bytes);
    }
    let (block, old) = unsafe { block_of(memory) };
    allocate(Some(bytes), |new| unsafe { alloc::realloc(block, old, new.size()) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pfx_libc_free(memory: *mut u8) {
    if !memory.is_null() {
        let (block, layout) = unsafe { block_of(memory) };
        unsafe { alloc::dealloc(block, layout) };
    }
}

type Comparison = unsafe extern "C" fn(*const u8, *const u8) -> c_int;

#[unsafe(no_mangle)]
unsafe extern "C" fn pfx_libc_qsort(
    items: *mut u8,
    count: usize,
    bytes: usize,
    compare: Comparison,
) {
    if count > 1 {
        let mut order: Vec<_> =
            (0..count).map(|index| unsafe { items.add(index * bytes) }).collect();
        order.sort_by(|&a, &b| unsafe { compare(a, b) }.cmp(&0));
        let item = |start| unsafe { slice::from_raw_parts(start, bytes) };
        let sorted: Vec<u8> = order.into_iter().flat_map(|start| item(start)).copied().collect();
        unsafe { items.copy_from(sorted.as_ptr(), sorted.len()) };
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pfx_libc_bsearch(
    key: *const u8,
    items: *const u8,
    count: usize,
    bytes: usize,
    compare: Comparison,
) -> *const u8 {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        let item = unsafe { items.add(middle * bytes) };
        match unsafe { compare(key, item) } {
            0 => return item,
            ..0 => high = middle,
            _ => low = middle + 1,
        }
    }
    ptr::null()
}

unsafe extern "C" {
    safe fn ldexp(x: f64, exponent: c_int) -> f64;
}

/// `digits` is a whole number. Its bits past the first 64 only break ties.
fn read_hexadecimal(digits: &str, exponent: i64) -> f64 {
    let digits = digits.trim_start_matches('0');
    let (first, rest) = digits.split_at(digits.len().min(16));
    let sticky = u64::from(rest.bytes().any(|digit| digit != b'0'));
    let whole = u64::from_str_radix(first, 16).unwrap_or(0) | sticky;
    ldexp(whole as f64, (exponent + 4 * rest.len() as i64).clamp(-4096, 4096) as c_int)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pfx_libc_strtod(text: *const c_char, _end: *mut *mut c_char) -> f64 {
    let text = unsafe { CStr::from_ptr(text) }.to_string_lossy();
    match text.strip_prefix("0x").and_then(|text| text.split_once('p')) {
        Some((digits, exponent)) => read_hexadecimal(digits, exponent.parse().unwrap_or(0)),
        None => text.parse().unwrap_or(0.0),
    }
}

fn without_last_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

#[unsafe(no_mangle)]
extern "C" fn pfx_libc_print_real(to: &mut [u8; 48], real: f64, digits: c_int) -> usize {
    let digits = if digits < 0 { 6 } else { digits.clamp(1, 32) };
    let scientific = format!("{real:.*e}", digits as usize - 1);
    let text =
        match scientific.split_once('e').map(|(start, end)| (start, end.parse().unwrap_or(0))) {
            Some((_, exponent)) if (-4..digits).contains(&exponent) => {
                without_last_zeros(&format!("{real:.*}", (digits - 1 - exponent) as usize)).into()
            }
            Some((start, exponent)) => format!("{}e{exponent:+03}", without_last_zeros(start)),
            None => scientific.to_lowercase(),
        };
    to[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

#[unsafe(no_mangle)]
extern "C" fn pfx_libc_frexp(x: f64, exponent: &mut c_int) -> f64 {
    // A denormal is first made normal.
    let scale = if x.is_subnormal() { 64 } else { 0 };
    let biased = (ldexp(x, scale).abs().to_bits() >> (f64::MANTISSA_DIGITS - 1)) as c_int;
    *exponent = if x == 0.0 || !x.is_finite() { 0 } else { biased + f64::MIN_EXP - 1 - scale };
    ldexp(x, -*exponent)
}

#[unsafe(no_mangle)]
extern "C" fn pfx_libc_nearbyint(x: f64) -> f64 {
    x.round_ties_even()
}

#[unsafe(no_mangle)]
extern "C" fn pfx_libc_nextafterf(x: f32, towards: f32) -> f32 {
    match x.partial_cmp(&towards) {
        Some(std::cmp::Ordering::Less) => x.next_up(),
        Some(std::cmp::Ordering::Greater) => x.next_down(),
        Some(std::cmp::Ordering::Equal) => towards,
        None => f32::NAN,
    }
}
