//! Owners of the core's objects. Like the C behind them, they call no GPU API.
//!
//! Calls on one core and on what it made must not overlap, so each holds the core's lock.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{self, NonNull};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::description::{Description, Setting, c_text};
use crate::{Result, sys};

pub(crate) const ROLES: usize = sys::PFX_ROLE_END as usize;

/// No lock of ours guards anything that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// As messages name it.
pub(crate) fn role_name(role: usize) -> &'static str {
    // SAFETY: it gives a literal or NULL.
    let name = unsafe { sys::pfx_role_name(role as u32).as_ref().map(|name| CStr::from_ptr(name)) };
    name.and_then(|name| name.to_str().ok()).unwrap_or_default()
}

impl sys::pfx_buffers {
    /// None for a number that is no role.
    pub fn range(&mut self, role: usize) -> Option<&mut sys::pfx_range> {
        // SAFETY: it gives NULL, or a member of `self`.
        unsafe { sys::pfx_role_range(self, role as u32).as_mut() }
    }
}

/// # Safety
/// The core made `text` for its caller to free.
unsafe fn take_text(text: *const c_char) -> String {
    // SAFETY: see above.
    unsafe {
        let copy = CStr::from_ptr(text).to_string_lossy().into_owned();
        sys::pfx_free(text.cast_mut().cast());
        copy
    }
}

/// # Safety
/// Unless `length` is 0, `first` points to so many things that last for `'a`.
unsafe fn list<'a, T>(first: *const T, length: usize) -> &'a [T] {
    // SAFETY: see above.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, length) } }
}

impl sys::pfx_buffer_spec {
    /// What the buffer holds at first, which may be nothing.
    pub(crate) fn contents(&self) -> &[u8] {
        let length = if self.contents.is_null() { 0 } else { self.bytes as usize };
        // SAFETY: only owners of the core's objects lend these out.
        unsafe { list(self.contents.cast(), length) }
    }
}

pub(crate) struct Core {
    pointer: Mutex<*mut c_void>,
    device_buffers: [sys::pfx_buffer_spec; sys::PFX_DEVICE_BUFFERS as usize],
    target: sys::pfx_target,
    _tuning: std::ffi::CString,
}

// SAFETY: the core belongs to no thread, and all else is constant.
unsafe impl Send for Core {}
// SAFETY: calls hold the lock.
unsafe impl Sync for Core {}

impl Core {
    pub fn new(mut target: sys::pfx_target, tuning: &str) -> Result<Arc<Self>> {
        let tuning = c_text("tuning", tuning)?;
        target.tuning = tuning.as_ptr();
        let (mut pointer, mut device_buffers) = (ptr::null_mut(), Default::default());
        // SAFETY: every pointer is to a local.
        unsafe {
            sys::pfx_create_core(&target, &mut pointer).into_result()?;
            sys::pfx_device_buffers(pointer, &mut device_buffers);
        }
        Ok(Arc::new(Self { pointer: Mutex::new(pointer), device_buffers, target, _tuning: tuning }))
    }

    pub fn target(&self) -> &sys::pfx_target {
        &self.target
    }

    pub fn device_buffers(&self) -> &[sys::pfx_buffer_spec] {
        &self.device_buffers
    }

    /// The shader that tries subgroups out.
    pub fn probe(&self) -> Result<Description> {
        let mut probe = sys::pfx_shader_desc::default();
        // SAFETY: on success the text is ours to free.
        let wgsl = unsafe {
            sys::pfx_compose_probe(&self.target, &mut probe).into_result()?;
            take_text(probe.wgsl)
        };
        let settings = vec![Setting::Text(wgsl.into()), Setting::from(&probe.workgroup_size)];
        Ok(Description::new(c"shader", settings))
    }

    /// # Safety
    /// The descriptor's pointers are NULL or strings.
    pub unsafe fn collectives(&self, descriptor: &sys::pfx_collectives_desc) -> Result<String> {
        let mut text = ptr::null_mut();
        // SAFETY: on success the text is ours to free.
        unsafe {
            sys::pfx_compose_collectives(&self.target, descriptor, &mut text).into_result()?;
            Ok(take_text(text))
        }
    }

    pub fn recipe(self: &Arc<Self>, description: &Description) -> Result<Arc<Recipe>> {
        let (primitive, mut made) = (description.declaration.as_ptr(), ptr::null_mut());
        description.in_c(|descriptor| {
            // SAFETY: the descriptor is that primitive's.
            unsafe { sys::pfx_make_recipe(*lock(&self.pointer), primitive, descriptor, &mut made) }
                .into_result()
        })?;
        Ok(Arc::new(Recipe(Made::new(self, made, sys::pfx_free_recipe))))
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        // SAFETY: nothing else holds it.
        unsafe { sys::pfx_destroy_core(*lock(&self.pointer)) }
    }
}

/// Something that a core made, which is only read from then on.
struct Made<T> {
    core: Arc<Core>,
    pointer: NonNull<T>,
    free: unsafe extern "C" fn(*mut T),
}

// SAFETY: it belongs to no thread.
unsafe impl<T> Send for Made<T> {}
// SAFETY: it is constant, and calls that could touch the core hold the core's lock.
unsafe impl<T> Sync for Made<T> {}

impl<T> Made<T> {
    fn new(core: &Arc<Core>, made: *mut T, free: unsafe extern "C" fn(*mut T)) -> Self {
        let pointer = NonNull::new(made).expect("a call that succeeds gives an object");
        Self { core: core.clone(), pointer, free }
    }

    fn get(&self) -> &T {
        // SAFETY: it lasts until `self` is dropped.
        unsafe { self.pointer.as_ref() }
    }
}

impl<T> Drop for Made<T> {
    fn drop(&mut self) {
        let _core = lock(&self.core.pointer);
        // SAFETY: nothing else holds it.
        unsafe { (self.free)(self.pointer.as_ptr()) }
    }
}

/// What to compile.
pub(crate) struct Kernel<'a> {
    pub label: &'a str,
    pub wgsl: &'a str,
    pub immediate_bytes: u32,
    pub bindings: &'a [sys::pfx_binding_kind],
}

pub(crate) struct Recipe(Made<sys::pfx_recipe>);

impl Recipe {
    pub fn get(&self) -> &sys::pfx_recipe {
        self.0.get()
    }

    pub fn kernel(&self, index: usize) -> Kernel<'_> {
        let kernels = &self.get().kernels[..self.get().kernel_count as usize];
        // SAFETY: kernels and their strings last as long as the recipe.
        let (kernel, text) = unsafe { (&*kernels[index], |text| CStr::from_ptr(text).to_str()) };
        Kernel {
            label: text(kernel.label).unwrap_or_default(),
            wgsl: text(kernel.wgsl).unwrap_or_default(),
            immediate_bytes: kernel.immediate_bytes,
            bindings: &kernel.bindings[..kernel.binding_count as usize],
        }
    }

    /// With `only_count`, it has only the dispatches of that count.
    pub fn schedule(
        self: &Arc<Self>,
        mut buffers: sys::pfx_buffers,
        params: Option<&[u8]>,
        only_count: Option<u64>,
    ) -> Result<Schedule> {
        let data = params.map_or(ptr::null(), |params| params.as_ptr().cast());
        buffers.params_value = sys::pfx_bytes { data, size: params.map_or(0, <[u8]>::len) };
        let (core, recipe, mut made) = (&self.0.core, self.0.pointer.as_ptr(), ptr::null_mut());
        let guard = lock(&core.pointer);
        // SAFETY: the only pointer in `buffers` is the one just set.
        unsafe { sys::pfx_make_schedule(recipe, &buffers, &mut made) }.into_result()?;
        // SAFETY: nothing else has the schedule yet.
        let narrowed = only_count.map(|count| unsafe { sys::pfx_narrow_schedule(made, count) });
        drop(guard);
        let made = Made::new(core, made, sys::pfx_free_schedule);
        narrowed.unwrap_or_default().into_result()?;
        Ok(Schedule { made, recipe: self.clone() })
    }

    /// `description` is the one that this was made from.
    pub fn call(
        &self,
        description: &Description,
        given: &sys::pfx_call_desc,
    ) -> Result<Box<sys::pfx_call>> {
        let (core, recipe) = (&self.0.core.pointer, self.0.pointer.as_ptr());
        let mut call = Box::<sys::pfx_call>::default();
        description.in_c(|descriptor| {
            // SAFETY: the descriptor is that of the recipe's primitive. No array is touched.
            unsafe { sys::pfx_make_call(*lock(core), recipe, descriptor, given, &mut *call) }
                .into_result()
        })?;
        Ok(call)
    }
}

pub(crate) struct Schedule {
    made: Made<sys::pfx_schedule>,
    /// It is dropped after the schedule, which points into it.
    recipe: Arc<Recipe>,
}

impl Schedule {
    pub fn get(&self) -> &sys::pfx_schedule {
        self.made.get()
    }

    pub fn buffers(&self) -> &[sys::pfx_buffer_spec] {
        // SAFETY: they last as long as the schedule.
        unsafe { list(self.get().buffers, self.get().buffer_count as usize) }
    }

    /// Each with its bindings.
    pub fn dispatches(&self) -> impl Iterator<Item = (&sys::pfx_dispatch, &[sys::pfx_binding])> {
        // SAFETY: they last as long as the schedule, and each binds all that its kernel has.
        unsafe {
            let dispatches = list(self.get().dispatches, self.get().dispatch_count as usize);
            dispatches.iter().map(|dispatch| {
                let count = (*self.recipe.get().kernels[dispatch.kernel as usize]).binding_count;
                (dispatch, list(dispatch.bindings, count as usize))
            })
        }
    }

    /// The launch of each dispatch, or None where the count leaves it out. It allocates nothing.
    pub fn launches(&self, count: u64) -> Result<impl Iterator<Item = Option<sys::pfx_launch>>> {
        // SAFETY: this only reads the schedule.
        unsafe { sys::pfx_check_count(self.made.pointer.as_ptr(), count) }.into_result()?;
        Ok((0..self.get().dispatch_count).map(move |index| {
            let (schedule, mut launch) = (self.made.pointer.as_ptr(), sys::pfx_launch::default());
            // SAFETY: the index and the count fit, and launches need no lock.
            unsafe { sys::pfx_make_launch(schedule, index, count as u32, &mut launch) }
                .then_some(launch)
        }))
    }
}
