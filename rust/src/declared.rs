//! The types that the build script writes from each primitive's declaration, and the macros in
//! which it writes them.

use std::borrow::Cow;
use std::ffi::CStr;

use crate::description::{Constant, Description, Setting};
use crate::{Buffers, Destination, Element, Range, Slices, sys};

/// The options of a primitive, such as [`Scan`] or [`Sort`]. Zero is every option's default.
pub trait Primitive {
    #[doc(hidden)]
    fn describe(&self) -> Description;
}

type Text = Option<Cow<'static, str>>;
type Value = Option<Constant>;

macro_rules! setter {
    ($(#[$doc:meta])* $name:ident: Text) => {
        $(#[$doc])*
        pub fn $name(mut self, text: impl Into<Cow<'static, str>>) -> Self {
            self.$name = Some(text.into());
            self
        }
    };
    ($(#[$doc:meta])* $name:ident: Value) => {
        $(#[$doc])*
        pub fn $name(mut self, value: impl Element) -> Self {
            self.$name = Some(Constant::new(value));
            self
        }
    };
    ($(#[$doc:meta])* $name:ident: $kind:ident) => {
        $(#[$doc])*
        pub fn $name(mut self, $name: $kind) -> Self {
            self.$name = $name;
            self
        }
    };
}

macro_rules! primitive {
    ($(#[$about:meta])* $name:ident = $declared:literal {
        $($(#[$doc:meta])* $option:ident: $kind:ident,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[must_use]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $option: $kind,)*
        }

        #[allow(clippy::wrong_self_convention, reason = "each is named after its option")]
        impl $name {
            /// The defaults.
            pub fn new() -> Self {
                Self::default()
            }

            $(setter!($(#[$doc])* $option: $kind);)*
        }

        impl Primitive for $name {
            fn describe(&self) -> Description {
                Description::new($declared, vec![$(Setting::from(&self.$option)),*])
            }
        }
    };
}

macro_rules! enumeration {
    ($(#[$about:meta])* $name:ident {
        $(#[$first_doc:meta])* $first:ident = $zero:ident,
        $($(#[$doc:meta])* $variant:ident = $constant:ident,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            $first = sys::$zero,
            $($(#[$doc])* $variant = sys::$constant,)*
        }

        impl From<&$name> for Setting {
            fn from(value: &$name) -> Self {
                Self::Number(*value as u64)
            }
        }
    };
}

macro_rules! slice_setter {
    ($(#[$doc:meta])* $marker:ident $name:ident = $role:ident absent) => {};
    ($(#[$doc:meta])* $marker:ident $name:ident = $role:ident read) => {
        $(#[$doc])*
        pub fn $name<T: Element>(self, elements: &'a [T]) -> Self where P: ports::$marker {
            self.reading(sys::$role, elements)
        }
    };
    ($(#[$doc:meta])* $marker:ident $name:ident = $role:ident written) => {
        $(#[$doc])*
        pub fn $name(self, to: impl Into<Destination<'a>>) -> Self where P: ports::$marker {
            self.writing(sys::$role, to.into())
        }
    };
}

macro_rules! ports {
    ($($(#[$doc:meta])* $marker:ident $name:ident = $role:ident $on_host:ident,)*) => {
        /// A port is the part that one array plays in a primitive. Each trait here lists the
        /// primitives that have that port, so that giving it to another does not compile.
        pub mod ports {
            /// Primitives that take WGSL, whose resources are `params` and `extra`.
            pub trait Resources {}
            $($(#[$doc])* pub trait $marker {})*
        }

        impl<'a, P> Buffers<'a, P> {
            $($(#[$doc])*
            pub fn $name(self, range: impl Into<Range<'a>>) -> Self where P: ports::$marker {
                self.with(sys::$role, range.into())
            })*
        }

        impl<'a, P> Slices<'a, P> {
            $(slice_setter!($(#[$doc])* $marker $name = $role $on_host);)*
        }
    };
}

macro_rules! option_names {
    ($($constant:ident = $name:literal,)*) => {
        /// For code that serves any primitive. A name that none declares does not compile.
        #[allow(dead_code)]
        pub(crate) mod option {
            $(pub const $constant: &super::CStr = $name;)*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/types.rs"));
