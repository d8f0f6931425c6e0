//! The Rust types that arrays may hold.

use crate::Type;

/// A type whose bytes go to the GPU as they are.
///
/// Numbers and arrays of them are elements. For a struct that matches one in your WGSL, derive
/// [`bytemuck::Pod`] and write `impl Element for Mine {}`. Only its size is then checked.
pub trait Element: bytemuck::Pod + Send + Sync {
    /// The type of all the numbers in it, if they have one. A wrapper of the bits of a 16-bit float
    /// would give [`Type::F16`] or [`Type::Bf16`].
    const SCALAR: Option<Type> = None;
}

macro_rules! numbers {
    ($($number:ty = $scalar:ident),*) => {
        $(impl Element for $number {
            const SCALAR: Option<Type> = Some(Type::$scalar);
        })*
    };
}

numbers!(u8 = U8, u16 = U16, u32 = U32, u64 = U64, f32 = F32);
numbers!(i8 = I8, i16 = I16, i32 = I32, i64 = I64, f64 = F64);

impl<T: Element, const N: usize> Element for [T; N] {
    const SCALAR: Option<Type> = T::SCALAR;
}

/// What is known of an element once its type is erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Contents {
    pub name: &'static str,
    pub bytes: usize,
    pub scalar: Option<Type>,
}

impl Contents {
    pub fn of<T: Element>() -> Self {
        Self { name: std::any::type_name::<T>(), bytes: size_of::<T>(), scalar: T::SCALAR }
    }

    /// Whether its numbers may stand for this `pfx_type`. Rust has no 16-bit floats, so a `u16` may
    /// hold one's bits.
    pub fn may_hold(self, wanted: u32) -> bool {
        let is_half = wanted == Type::F16 as u32 || wanted == Type::Bf16 as u32;
        self.scalar.is_none_or(|own| own as u32 == wanted || (own == Type::U16 && is_half))
    }

    /// Its numbers have 8 or 16 bits, and so are not WGSL's.
    pub fn is_narrow(self) -> bool {
        use Type::*;
        matches!(self.scalar, Some(U8 | I8 | U16 | I16 | F16 | Bf16))
    }
}
