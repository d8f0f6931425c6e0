//! prefixa/core.h, as the build script reads it.
#![allow(missing_docs, non_camel_case_types, unused_parens, clippy::all)]

use std::ffi::{c_char, c_void};

macro_rules! plain_struct {
    ($name:ident $members:tt) => {
        #[repr(C)]
        #[derive(Clone, Copy, Debug)]
        pub struct $name $members

        impl Default for $name {
            fn default() -> Self {
                // SAFETY: members are numbers, pointers and optional functions.
                unsafe { std::mem::zeroed() }
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/sys.rs"));
