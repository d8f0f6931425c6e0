//! Slices have types, and buffers have none. So a call on slices sets the options that its arrays
//! imply, and refuses an array whose type is not the one that the kernels take.

use std::ffi::CStr;
use std::ptr;

use crate::declared::option;
use crate::description::{Description, c_text};
use crate::element::Contents;
use crate::error::refuse;
use crate::planner::{ROLES, role_name};
use crate::slices::Arrays;
use crate::sys::{self, *};
use crate::{Result, Type};

/// An array for the role turns the option on.
const SWITCHES: [(pfx_role, &CStr); 8] = [
    (PFX_ROLE_OFFSETS, option::BY_OFFSETS),
    (PFX_ROLE_OFFSETS, option::FROM_OFFSETS),
    (PFX_ROLE_EDGES, option::GIVEN_EDGES),
    (PFX_ROLE_VALUES_IN, option::WEIGHTS),
    (PFX_ROLE_REJECTED, option::PARTITION),
    (PFX_ROLE_FIRSTS_OUT, option::FIRSTS),
    (PFX_ROLE_INVERSE_OUT, option::INVERSE),
    (PFX_ROLE_RANKS_OUT, option::RANKS),
];

/// These hold indices or counts in every primitive.
const WORDS: [pfx_role; 12] = [
    PFX_ROLE_OFFSETS,
    PFX_ROLE_OFFSETS_OUT,
    PFX_ROLE_INDICES,
    PFX_ROLE_COUNT_OUT,
    PFX_ROLE_DEPTHS,
    PFX_ROLE_CLOSES,
    PFX_ROLE_UNMATCHED,
    PFX_ROLE_LENGTHS,
    PFX_ROLE_FIRSTS_OUT,
    PFX_ROLE_INVERSE_OUT,
    PFX_ROLE_RANKS_OUT,
    PFX_ROLE_OUTSIDE,
];

/// The second holds what the first does.
const ALIKE: [(pfx_role, pfx_role); 6] = [
    (PFX_ROLE_IN, PFX_ROLE_SECOND_IN),
    (PFX_ROLE_IN, PFX_ROLE_EDGES),
    (PFX_ROLE_OUT, PFX_ROLE_REJECTED),
    (PFX_ROLE_KEYS_IN, PFX_ROLE_KEYS_OUT),
    (PFX_ROLE_VALUES_IN, PFX_ROLE_SECOND_VALUES_IN),
    (PFX_ROLE_VALUES_IN, PFX_ROLE_VALUES_OUT),
];

/// What each role holds, where it has an array of a known type.
struct Held([Option<Contents>; ROLES]);

impl Held {
    fn by(arrays: &Arrays) -> Self {
        Self(std::array::from_fn(|role| arrays[role].as_ref()?.contents))
    }

    fn get(&self, role: pfx_role) -> Option<Contents> {
        self.0[role as usize]
    }

    /// Every number of the array must be able to stand for each of these types.
    fn expect(&self, role: pfx_role, types: impl IntoIterator<Item = pfx_type>) -> Result<()> {
        let Some(contents) = self.get(role) else { return Ok(()) };
        match types.into_iter().find(|&wanted| !contents.may_hold(wanted)) {
            Some(wanted) => {
                // SAFETY: the core gave or accepted the type, so it has a name.
                let wanted = unsafe { CStr::from_ptr(pfx_type_name(wanted)) }.to_string_lossy();
                let role = role_name(role as usize);
                refuse!("'{role}' holds {}, but {wanted} is expected there", contents.name)
            }
            None => Ok(()),
        }
    }

    /// An i32 will do, as for a parent that is -1.
    fn expect_words(&self, role: pfx_role) -> Result<()> {
        self.expect(role, [PFX_I32]).or_else(|_| self.expect(role, [PFX_U32]))
    }

    fn expect_layout(&self, role: pfx_role, layout: &pfx_layout) -> Result<()> {
        let scalars = &layout.scalars[..layout.scalar_count as usize];
        self.expect(role, scalars.iter().map(|scalar| scalar.r#type))
    }

    /// The array holds the type that the option names, which without WGSL cannot be a struct.
    fn expect_option(&self, role: pfx_role, description: &Description, name: &CStr) -> Result<()> {
        match (self.get(role), description.number(name) as pfx_type) {
            (Some(Contents { name, .. }), PFX_DEFAULT_TYPE) => {
                refuse!(
                    "'{}' holds {name}, which is no number; give WGSL",
                    role_name(role as usize)
                )
            }
            (_, wanted) => self.expect(role, [wanted]),
        }
    }

    fn expect_alike(&self, first: pfx_role, second: pfx_role) -> Result<()> {
        match (self.get(first), self.get(second)) {
            (Some(a), Some(b)) if a.scalar.zip(b.scalar).is_some_and(|(a, b)| a != b) => {
                let (first, second) = (role_name(first as usize), role_name(second as usize));
                refuse!("'{first}' holds {} and '{second}' {}; make them alike", a.name, b.name)
            }
            _ => Ok(()),
        }
    }
}

/// What the description's WGSL declares. Planning reports WGSL that cannot be read.
fn inspect(description: &Description) -> Option<Box<pfx_wgsl_contents>> {
    let wgsl = c_text("wgsl", description.text(option::WGSL)?).ok()?;
    let mut contents = Box::<pfx_wgsl_contents>::default();
    // SAFETY: both pointers are to locals.
    unsafe { pfx_inspect_wgsl(wgsl.as_ptr(), &mut *contents) };
    Some(contents)
}

/// Whether WGSL says what the elements of the input are.
fn has_own_elements(description: &Description) -> bool {
    inspect(description).is_some_and(|contents| !contents.only_classifies)
}

/// The role that the option `key` describes.
fn keys_role(description: &Description) -> pfx_role {
    let has_keys = description.declaration.has_port(PFX_ROLE_KEYS_IN);
    if has_keys { PFX_ROLE_KEYS_IN } else { PFX_ROLE_IN }
}

fn infer_types(description: &mut Description, held: &Held) {
    let is_own = has_own_elements(description);
    // With WGSL, an option says only how narrow numbers lie in memory.
    let scalar = |role, is_own: bool| {
        let contents = held.get(role).filter(|contents| !is_own || contents.is_narrow());
        contents.and_then(|contents| contents.scalar).unwrap_or(Type::Default) as u64
    };
    let (input, element) = (scalar(PFX_ROLE_IN, is_own), held.get(PFX_ROLE_IN));
    if description.has(option::IN_TYPE) {
        let named = description.number(option::TYPE) as pfx_type;
        if named == PFX_DEFAULT_TYPE || element.is_some_and(|element| !element.may_hold(named)) {
            description.suggest(option::IN_TYPE, input);
        }
        if is_own || !description.has(option::OP) {
            description.suggest(option::OUT_TYPE, scalar(PFX_ROLE_OUT, is_own));
        } else {
            description.suggest(option::TYPE, description.number(option::IN_TYPE));
        }
    } else if description.has(option::ELEMENT_BYTES) && !is_own {
        // Such elements are only moved, so nothing but their size matters.
        match element.map_or(0, |element| element.bytes as u64) {
            _ if description.number(option::ELEMENT_BYTES) != 0 => {}
            1 => description.suggest(option::TYPE, PFX_U8.into()),
            2 => description.suggest(option::TYPE, PFX_U16.into()),
            bytes if description.number(option::TYPE) == 0 => {
                description.suggest(option::ELEMENT_BYTES, bytes);
            }
            _ => {}
        }
    } else {
        description.suggest(option::TYPE, input);
    }
    match keys_role(description) {
        // With WGSL, a sort's `key` is the type that the function gives.
        PFX_ROLE_IN if is_own && !description.has(option::GROUPS) => {}
        role => description.suggest(option::KEY, scalar(role, is_own && role == PFX_ROLE_IN)),
    }
}

/// Sets the options that the arrays imply, unless the caller has.
pub(crate) fn infer(mut description: Description, arrays: &Arrays) -> Description {
    let held = Held::by(arrays);
    if held.0.iter().all(Option::is_none) {
        return description;
    }
    infer_types(&mut description, &held);
    for (role, name) in SWITCHES {
        description.suggest(name, held.get(role).is_some().into());
    }
    let bytes = |role| held.get(role).map_or(0, |contents| contents.bytes as u64);
    description.suggest(option::BYTE_FLAGS, (bytes(PFX_ROLE_FLAGS) == 1).into());
    description.suggest(option::BYTE_EVENTS, (bytes(PFX_ROLE_EVENTS) == 1).into());
    if description.number(option::VALUES) == 0 {
        description.suggest(option::VALUE_BYTES, bytes(PFX_ROLE_VALUES_IN));
    }
    let ways = [
        (bytes(PFX_ROLE_FLAGS), PFX_BY_FLAGS),
        (bytes(PFX_ROLE_KEYS_IN), PFX_BY_KEYS),
        (description.number(option::ROW_LENGTH), PFX_BY_ROWS),
    ];
    if let Some(&(_, by)) = ways.iter().find(|&&(sign, _)| sign != 0) {
        description.suggest(option::BY, by.into());
    }
    description
}

/// That of a monoid or of a map.
fn layout(description: &Description) -> Result<Box<pfx_monoid_layout>> {
    let mut layout = Box::<pfx_monoid_layout>::default();
    let wgsl = description.text(option::WGSL).map(|wgsl| c_text("wgsl", wgsl)).transpose()?;
    let wgsl = wgsl.as_deref().map_or(ptr::null(), CStr::as_ptr);
    let [r#type, op, in_type, out_type] =
        [option::TYPE, option::OP, option::IN_TYPE, option::OUT_TYPE]
            .map(|name| description.number(name) as u32);
    // SAFETY: every pointer is to a local.
    let status = unsafe {
        if description.has(option::OP) {
            pfx_layout_elements(
                &pfx_monoid_desc { r#type, op, wgsl, in_type, out_type },
                &mut *layout,
            )
        } else {
            pfx_layout_map(
                &pfx_map_desc { wgsl, in_type, out_type, ..Default::default() },
                &mut *layout,
            )
        }
    };
    status.into_result().map(|()| layout)
}

/// For a primitive that folds or converts its elements.
fn check_computed(description: &Description, held: &Held) -> Result<()> {
    let layout = layout(description)?;
    if !has_own_elements(description) && description.number(option::TYPE) == 0 {
        held.expect_option(PFX_ROLE_IN, description, option::IN_TYPE)?;
    }
    held.expect_layout(PFX_ROLE_IN, &layout.r#in)?;
    held.expect_layout(PFX_ROLE_INITIAL, &layout.value)?;
    held.expect_layout(PFX_ROLE_TOTAL, &layout.value)?;
    match description.number(option::BARE_INDICES) {
        0 => held.expect_layout(PFX_ROLE_OUT, &layout.out),
        _ => held.expect_words(PFX_ROLE_OUT),
    }
}

/// For a primitive that moves its elements, or gives indices or counts.
fn check_moved(description: &Description, held: &Held) -> Result<()> {
    let (name, is_own) = (description.declaration.name(), has_own_elements(description));
    if description.has(option::TYPE) && !description.has(option::ELEMENT_BYTES) && !is_own {
        held.expect_option(PFX_ROLE_IN, description, option::TYPE)?;
        held.expect_option(PFX_ROLE_INITIAL, description, option::TYPE)?;
    }
    match name.to_bytes() {
        b"expand" if is_own => held.expect_words(PFX_ROLE_IN),
        b"expand" => held.expect_words(PFX_ROLE_IN).and(held.expect_words(PFX_ROLE_OUT)),
        b"histogram" => held.expect_words(PFX_ROLE_VALUES_IN).and(held.expect_words(PFX_ROLE_OUT)),
        b"group" | b"search" | b"match" => held.expect_words(PFX_ROLE_OUT),
        b"select" if description.number(option::INDICES) != 0 => held.expect_words(PFX_ROLE_OUT),
        b"sort" if is_own => match description.number(option::KEY) as pfx_type {
            PFX_DEFAULT_TYPE => Ok(()),
            key => held.expect(PFX_ROLE_OUT, [key]),
        },
        _ => held.expect_alike(PFX_ROLE_IN, PFX_ROLE_OUT),
    }
}

fn check_types(description: &Description, held: &Held) -> Result<()> {
    match description.has(option::IN_TYPE) {
        true => check_computed(description, held)?,
        false => check_moved(description, held)?,
    }
    let keys = keys_role(description);
    if description.has(option::KEY) && (keys != PFX_ROLE_IN || !has_own_elements(description)) {
        held.expect_option(keys, description, option::KEY)?;
    }
    WORDS.into_iter().try_for_each(|role| held.expect_words(role))?;
    ALIKE.into_iter().try_for_each(|(first, second)| held.expect_alike(first, second))?;
    if held.get(PFX_ROLE_VALUES_IN).is_none() {
        held.expect_words(PFX_ROLE_VALUES_OUT)?;
    }
    let declared = inspect(description).unwrap_or_default();
    for role in 0..PFX_ROLE_END {
        let types = declared.roles[role as usize].types;
        let is_resource = role >= PFX_ROLE_PARAMS;
        if held.get(role).is_some_and(|contents| contents.is_narrow()) && !is_resource {
            continue;
        }
        held.expect(role, (0..u32::BITS).filter(|bit| types >> bit & 1 != 0))?;
        // A float's -0 would count as set, and its 1 as no event.
        if types == 0 && (role == PFX_ROLE_FLAGS || role == PFX_ROLE_EVENTS) {
            held.expect_words(role)?;
        }
    }
    Ok(())
}

/// Several numbers may make up one of the kernels' elements, but a struct must be just one.
fn check_sizes(recipe: &sys::pfx_recipe, held: &Held) -> Result<()> {
    for (role, (port, contents)) in recipe.ports.iter().zip(held.0).enumerate() {
        let Some(Contents { name, bytes, scalar }) = contents else { continue };
        let wanted = port.bytes as usize;
        let is_sized = [PFX_PORT_ARRAY, PFX_PORT_VALUE].contains(&port.kind) && !port.is_idle;
        let fits = bytes == wanted || (scalar.is_some() && wanted.checked_rem(bytes) == Some(0));
        if bytes == 0 || (is_sized && !fits) {
            let role = role_name(role);
            refuse!("'{role}' holds {name}, of {bytes} bytes, but each element has {wanted}");
        }
    }
    Ok(())
}

pub(crate) fn check_arrays(
    description: &Description,
    recipe: &sys::pfx_recipe,
    arrays: &Arrays,
) -> Result<()> {
    let held = Held::by(arrays);
    check_types(description, &held).and_then(|()| check_sizes(recipe, &held))
}

/// For a plan, whose only typed things are values such as `initial`.
pub(crate) fn check_constants(description: &Description, recipe: &sys::pfx_recipe) -> Result<()> {
    for (role, constant) in description.constants() {
        let mut held = Held([None; ROLES]);
        held.0[role as usize] = constant.contents;
        check_types(description, &held)?;
        let (bytes, wanted) = (constant.bytes.len(), recipe.ports[role as usize].bytes as usize);
        if constant.contents.is_some() && bytes != wanted {
            refuse!("'{}' has {bytes} bytes, but needs {wanted}", role_name(role as usize));
        }
    }
    Ok(())
}
