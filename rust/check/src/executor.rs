//! The imports of tests/bridge/bridge.c. Each does what a C case asks through the crate.
//!
//! Their pointers are those of the bridge, which documents them, and are valid.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};
use std::slice;

use pollster::block_on;
use prefixa::untyped::{self, Any, Declaration, Description, Setting};
use prefixa::{Job, Options, Plan, Prefixa, Range, Result, sys, wgpu};

use crate::text;

/// Buffers, plans and jobs go by the address that stands for each in C.
type Address = usize;

struct Executor {
    gpu: Prefixa,
    options: Options,
    buffers: HashMap<Address, wgpu::Buffer>,
    plans: HashMap<Address, Plan<Any>>,
    jobs: HashMap<Address, Job>,
    enqueued: Vec<(Address, u64)>,
    offered: Vec<(sys::pfx_role, *mut u8, usize)>,
}

thread_local!(static EXECUTOR: RefCell<Option<Executor>> = const { RefCell::new(None) });

pub fn begin(gpu: &Prefixa, options: &Options) {
    EXECUTOR.set(Some(Executor {
        gpu: untyped::retune(gpu, options).expect("the device has been opened"),
        options: options.clone(),
        buffers: HashMap::new(),
        plans: HashMap::new(),
        jobs: HashMap::new(),
        enqueued: Vec::new(),
        offered: Vec::new(),
    }));
}

pub fn end() {
    EXECUTOR.take();
}

fn answer(status: &mut sys::pfx_status, work: impl FnOnce(&mut Executor) -> Result<()>) {
    let result = EXECUTOR.with_borrow_mut(|executor| work(executor.as_mut().expect("a case runs")));
    if let Err(error) = result {
        status.code = error.kind() as u32;
        let room = status.message.len() - 1;
        for (to, from) in status.message[..room].iter_mut().zip(error.to_string().bytes()) {
            *to = from as c_char;
        }
    }
}

unsafe fn bytes<'a>(data: *const c_void, length: usize) -> &'a [u8] {
    if length == 0 { &[] } else { unsafe { slice::from_raw_parts(data.cast(), length) } }
}

/// C does not say how long a value is, so this asks what the options make of it.
unsafe fn value_bytes(declaration: Declaration, descriptor: *const c_void) -> usize {
    let member = |name| declaration.options().find(|&(option, _)| option == name);
    let read = |name| member(name).map(|(_, option)| unsafe { descriptor.byte_add(option.offset) });
    let word = |name| read(name).map_or(0, |member| unsafe { *member.cast::<u32>() });
    let Some(wgsl) = read(c"wgsl").filter(|_| member(c"op").is_some()) else {
        return size_of::<[u32; 4]>(); // A clip box.
    };
    let (r#type, op, in_type, out_type) =
        (word(c"type"), word(c"op"), word(c"in_type"), word(c"out_type"));
    let mut layout = sys::pfx_monoid_layout::default();
    unsafe {
        let monoid = sys::pfx_monoid_desc { r#type, op, wgsl: *wgsl.cast(), in_type, out_type };
        sys::pfx_layout_elements(&monoid, &mut layout);
    }
    layout.value.bytes as usize
}

unsafe fn describe(primitive: *const c_char, descriptor: *const c_void) -> Description {
    let declaration =
        Declaration::find(unsafe { CStr::from_ptr(primitive) }).expect("it is public");
    untyped::describe(declaration, |_, option| unsafe {
        let member = descriptor.byte_add(option.offset);
        match option.kind {
            sys::PFX_OPTION_BOOL => Setting::from(&*member.cast::<bool>()),
            sys::PFX_OPTION_U32 => Setting::from(&*member.cast::<u32>()),
            sys::PFX_OPTION_U64 | sys::PFX_OPTION_F64 => Setting::from(&*member.cast::<u64>()),
            _ if (*member.cast::<*const c_void>()).is_null() => Setting::Number(0),
            sys::PFX_OPTION_TEXT => Setting::Text(text(*member.cast()).into()),
            _ => untyped::constant(bytes(*member.cast(), value_bytes(declaration, descriptor))),
        }
    })
}

impl Executor {
    fn range(&self, &sys::pfx_range { buffer, offset, size }: &sys::pfx_range) -> Range<'_> {
        Range { buffer: &self.buffers[&(buffer as Address)], offset, size }
    }

    /// The arrays may overlap, which Rust's cannot, so the call works on copies. They are put back
    /// only where it changed them.
    unsafe fn call(&mut self, description: Description, extents: [u64; 4]) -> Result<()> {
        let offered = std::mem::take(&mut self.offered);
        let copy = |&(role, data, length): &(_, *mut u8, _)| {
            (role, unsafe { bytes(data.cast(), length) }.to_vec())
        };
        let before: Vec<_> = offered.iter().map(copy).collect();
        let mut after = before.clone();
        let arrays = after.iter_mut().map(|(role, array)| (*role, &mut array[..]));
        block_on(untyped::call(&self.gpu, description, arrays, extents))?;
        for ((&(_, data, length), before), after) in offered.iter().zip(&before).zip(&after) {
            if before != after {
                unsafe { data.copy_from(after.1.as_ptr(), length) };
            }
        }
        Ok(())
    }
}

macro_rules! imports {
    ($($name:literal => |$executor:ident $(, $argument:ident: $kind:ty)*| $body:block)*) => {
        $(const _: () = {
            #[unsafe(export_name = concat!("executor_", $name))]
            unsafe extern "C" fn import(status: &mut sys::pfx_status $(, $argument: $kind)*) {
                answer(status, |$executor| {
                    $body
                    Ok(())
                });
            }
        };)*
    };
}

imports! {
    "describeDevice" => |e, target: &mut sys::pfx_target| {
        *target = untyped::target(&e.gpu);
    }
    "tune" => |e, tuning: *const c_char| {
        let options = Options { tuning: unsafe { text(tuning) }, ..e.options.clone() };
        e.gpu = untyped::retune(&e.gpu, &options)?;
    }
    "countPipelines" => |e, count: &mut u32| {
        *count = untyped::pipelines_compiled(&e.gpu) as u32;
    }
    "collectives" => |e, wanted: &sys::pfx_collectives_desc, source: &mut *mut c_char| {
        unsafe { sys::pfx_compose_collectives(&untyped::target(&e.gpu), wanted, source) }.into_result()?;
    }
    "createBuffer" => |e, buffer: Address, bytes: f64| {
        e.buffers.insert(buffer, e.gpu.create_buffer(&vec![0u8; bytes as usize])?);
    }
    "upload" => |e, to: &sys::pfx_range, from: *const c_void| {
        let Range { buffer, offset, size } = e.range(to);
        e.gpu.queue().write_buffer(buffer, offset, unsafe { bytes(from, size as usize) });
    }
    "download" => |e, to: *mut u8, from: &sys::pfx_range| {
        let read: Vec<u8> = block_on(e.gpu.read(e.range(from)))?;
        unsafe { to.copy_from(read.as_ptr(), read.len()) };
    }
    "plan" => |e, plan: Address, primitive: *const c_char, descriptor: *const c_void| {
        e.plans.insert(plan, untyped::plan(&e.gpu, &unsafe { describe(primitive, descriptor) })?);
    }
    "bind" => |e, job: Address, plan: Address, given: &sys::pfx_buffers| {
        let (mut copy, sys::pfx_bytes { data, size }) = (*given, given.params_value);
        let ranges = (0..sys::PFX_ROLE_END).filter_map(|role| {
            let range = copy.range(role as usize).filter(|range| range.buffer != 0)?;
            Some((role, e.range(range)))
        });
        let params = (!data.is_null()).then(|| unsafe { bytes(data, size) });
        let bound = e.plans[&plan].bind(untyped::buffers(ranges, params, given))?;
        e.jobs.insert(job, bound);
    }
    "destroy" => |e, object: Address| {
        e.buffers.remove(&object);
        e.plans.remove(&object);
        e.jobs.remove(&object);
    }
    "run" => |e, job: Address, count: f64| {
        block_on(e.jobs[&job].run(count as u64))?;
    }
    "enqueue" => |e, job: Address, count: f64| {
        e.enqueued.push((job, count as u64));
    }
    // In one pass, since `run` already makes one for each job.
    "submit" => |e, _device: Address| {
        let mut encoder = e.gpu.device().create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (job, count) in std::mem::take(&mut e.enqueued) {
            e.jobs[&job].record(&mut pass, count)?;
        }
        drop(pass);
        e.gpu.queue().submit([encoder.finish()]);
    }
    "finish" => |e, _device: Address| {
        e.gpu.device().poll(wgpu::PollType::wait_indefinitely()).expect("the GPU works");
    }
    "offerArray" => |e, name: *const c_char, data: *mut u8, bytes: f64| {
        let is_named = |&role: &u32| unsafe { text(sys::pfx_role_name(role)) == text(name) };
        let role = (0..sys::PFX_ROLE_END).find(is_named).expect("it is a role");
        e.offered.push((role, data, bytes as usize));
    }
    "callOnHost" => |e, primitive: *const c_char, descriptor: *const c_void, extents: &[u64; 4]| {
        unsafe { e.call(describe(primitive, descriptor), *extents) }?;
    }
}
