//! The options of any primitive, and their form in C.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char, c_void};
use std::hash::{Hash, Hasher};

use crate::element::Contents;
use crate::error::refuse;
use crate::{Element, Result, sys};

/// One element, such as the `initial` of a scan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub(crate) bytes: Vec<u8>,
    /// None for bytes of no known type.
    pub(crate) contents: Option<Contents>,
}

impl Constant {
    /// Copies the value.
    pub fn new<T: Element>(value: T) -> Self {
        Self { bytes: bytemuck::bytes_of(&value).to_vec(), contents: Some(Contents::of::<T>()) }
    }
}

/// The value of one option.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    /// A bool, an integer, an enum or the bits of an f64. Zero is the default of every option.
    Number(u64),
    /// WGSL.
    Text(Cow<'static, str>),
    /// An element.
    Value(Constant),
}

const DEFAULT: Setting = Setting::Number(0);

macro_rules! settings_from {
    ($($kind:ty => $convert:expr,)*) => {
        $(impl From<&$kind> for Setting {
            fn from(option: &$kind) -> Self {
                let convert: fn($kind) -> Self = $convert;
                convert(option.clone())
            }
        })*
    };
}

settings_from! {
    bool => |option| Self::Number(option.into()),
    u32 => |option| Self::Number(option.into()),
    u64 => Self::Number,
    f64 => |option| Self::Number(option.to_bits()),
    Option<Cow<'static, str>> => |option| option.map_or(DEFAULT, Self::Text),
    Option<Constant> => |option| option.map_or(DEFAULT, Self::Value),
}

/// A primitive as the core declares it.
#[derive(Clone, Copy, Debug)]
pub struct Declaration(&'static sys::pfx_primitive);

// SAFETY: a declaration is constant data.
unsafe impl Send for Declaration {}
// SAFETY: as above.
unsafe impl Sync for Declaration {}

impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Declaration {}

impl Hash for Declaration {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// # Safety
/// The list is constant data, and `is_end` holds for its last entry.
unsafe fn entries<T: 'static>(first: *const T, is_end: fn(&T) -> bool) -> &'static [T] {
    // SAFETY: nothing is read past the last entry.
    unsafe {
        let length = (0..).take_while(|&index| !is_end(&*first.add(index))).count();
        std::slice::from_raw_parts(first, length)
    }
}

impl Declaration {
    /// "shader" is the primitive that runs a whole WGSL module.
    pub fn find(name: &CStr) -> Option<Self> {
        // SAFETY: these give NULL or constant data.
        unsafe {
            let found = match name.to_bytes() {
                b"shader" => sys::pfx_shader_primitive(),
                _ => sys::pfx_find_primitive(name.as_ptr()),
            };
            found.as_ref().map(Self)
        }
    }

    pub(crate) fn as_ptr(self) -> *const sys::pfx_primitive {
        self.0
    }

    pub(crate) fn name(self) -> &'static CStr {
        // SAFETY: it is a literal.
        unsafe { CStr::from_ptr(self.0.name) }
    }

    /// Each with its name.
    pub fn options(self) -> impl Iterator<Item = (&'static CStr, &'static sys::pfx_option)> {
        // SAFETY: the list ends with zeros, and names are literals.
        unsafe {
            let options = entries(self.0.options, |option| option.name.is_null());
            options.iter().map(|option| (CStr::from_ptr(option.name), option))
        }
    }

    /// The option that bounds each extent, where it has one.
    pub(crate) fn capacities(self) -> impl Iterator<Item = Option<&'static CStr>> {
        // SAFETY: the list ends with zeros, and names are literals.
        unsafe {
            let extents = entries(self.0.extents, |extent| extent.name.is_null());
            extents.iter().map(|extent| extent.option.as_ref().map(|name| CStr::from_ptr(name)))
        }
    }

    pub(crate) fn has_port(self, role: sys::pfx_role) -> bool {
        // SAFETY: the list ends with zeros.
        let ports = unsafe { entries(self.0.ports, |port| port.role == sys::PFX_ROLE_NONE) };
        ports.iter().any(|port| port.role == role)
    }
}

/// A primitive, and a setting for each of its options.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Description {
    pub(crate) declaration: Declaration,
    pub(crate) settings: Vec<Setting>,
}

pub(crate) fn c_text(name: &str, text: &str) -> Result<CString> {
    CString::new(text).or_else(|_| refuse!("'{name}' has a NUL character; remove it"))
}

impl Description {
    pub(crate) fn new(name: &CStr, settings: Vec<Setting>) -> Self {
        let declaration = Declaration::find(name).expect("the build took the name from the core");
        Self { declaration, settings }
    }

    fn index(&self, name: &CStr) -> Option<usize> {
        self.declaration.options().position(|(option, _)| option == name)
    }

    pub(crate) fn has(&self, name: &CStr) -> bool {
        self.index(name).is_some()
    }

    /// 0 for an option that the primitive lacks.
    pub(crate) fn number(&self, name: &CStr) -> u64 {
        match self.index(name).map(|index| &self.settings[index]) {
            Some(&Setting::Number(number)) => number,
            _ => 0,
        }
    }

    pub(crate) fn text(&self, name: &CStr) -> Option<&str> {
        match &self.settings[self.index(name)?] {
            Setting::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Sets an option, if the primitive has it and it is still at its default.
    pub(crate) fn suggest(&mut self, name: &CStr, number: u64) {
        if let Some(index) = self.index(name).filter(|&index| self.settings[index] == DEFAULT) {
            self.settings[index] = Setting::Number(number);
        }
    }

    /// Each value, with the role that it stands in for.
    pub(crate) fn constants(&self) -> impl Iterator<Item = (sys::pfx_role, &Constant)> {
        let options = self.declaration.options().zip(&self.settings);
        options.filter_map(|((_, option), setting)| match setting {
            Setting::Value(constant) => Some((option.role, constant)),
            _ => None,
        })
    }

    /// For a call on slices: with no value and no option for plans, but with these capacities.
    pub(crate) fn for_call(&self, capacities: &[u64]) -> Self {
        let mut plain = self.clone();
        for ((_, option), setting) in self.declaration.options().zip(&mut plain.settings) {
            if option.is_for_plans || option.kind == sys::PFX_OPTION_VALUE {
                *setting = DEFAULT;
            }
        }
        for (option, &capacity) in self.declaration.capacities().zip(capacities) {
            option.inspect(|option| plain.suggest(option, capacity));
        }
        plain
    }

    /// Lends `work` the primitive's descriptor in C, such as a `pfx_scan_desc`.
    pub(crate) fn in_c<T>(&self, work: impl FnOnce(*const c_void) -> Result<T>) -> Result<T> {
        let mut descriptor = vec![0u64; self.declaration.0.desc_size.div_ceil(8)];
        let (mut texts, mut values) = (Vec::new(), Vec::new());
        for ((name, option), setting) in self.declaration.options().zip(&self.settings) {
            // SAFETY: the declaration says where each member lies, and of what type it is.
            unsafe {
                let member = descriptor.as_mut_ptr().byte_add(option.offset);
                match (option.kind, setting) {
                    (_, Setting::Number(0)) => {}
                    (sys::PFX_OPTION_BOOL, Setting::Number(_)) => member.cast::<bool>().write(true),
                    (sys::PFX_OPTION_U32, &Setting::Number(n)) => {
                        member.cast::<u32>().write(n as _)
                    }
                    (sys::PFX_OPTION_U64 | sys::PFX_OPTION_F64, &Setting::Number(n)) => {
                        member.write_unaligned(n);
                    }
                    (sys::PFX_OPTION_TEXT, Setting::Text(text)) => {
                        texts.push(c_text(&name.to_string_lossy(), text)?);
                        member.cast::<*const c_char>().write(texts[texts.len() - 1].as_ptr());
                    }
                    (sys::PFX_OPTION_VALUE, Setting::Value(constant)) => {
                        // The core reads as many bytes as it finds that a value has.
                        let mut padded = constant.bytes.clone();
                        padded.resize(sys::PFX_MAX_ELEMENT_BYTES as usize, 0);
                        values.push(padded);
                        member.cast::<*const u8>().write(values[values.len() - 1].as_ptr());
                    }
                    _ => refuse!("{name:?} cannot be {setting:?}"),
                }
            }
        }
        work(descriptor.as_ptr().cast())
    }
}
