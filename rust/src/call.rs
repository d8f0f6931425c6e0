//! Runs any primitive on slices. The core decides how they travel, and this follows it, in the steps
//! of docs/executors.md. Rust's borrows keep arrays apart, so none needs a copy or a backup.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::buffers::extra_role;
use crate::context::{ANY_USE, Context, Program};
use crate::description::Description;
use crate::gpu::{Readback, Submission};
use crate::planner::{ROLES, lock, role_name};
use crate::slices::{Array, Arrays, Memory};
use crate::{Buffers, Job, Range, Result, Slices, sys, typing};

const KEPT_PROGRAMS: usize = 64;
const COUNT_OUT: usize = sys::PFX_ROLE_COUNT_OUT as usize;
const STATUS: usize = sys::PFX_ROLE_STATUS as usize;

/// What calls remember.
#[derive(Default)]
pub(crate) struct Programs(Mutex<HashMap<Description, Arc<Program>>>);

impl Programs {
    fn get(&self, context: &Arc<Context>, description: &Description) -> Result<Arc<Program>> {
        let mut programs = lock(&self.0);
        if let Some(program) = programs.get(description) {
            return Ok(program.clone());
        }
        if programs.len() >= KEPT_PROGRAMS {
            programs.clear();
        }
        let program = Arc::new(Program::new(context, description)?);
        programs.insert(description.clone(), program.clone());
        Ok(program)
    }
}

/// The core's account of a call.
struct Route(Box<sys::pfx_call>);

// SAFETY: its only pointers are to literals.
unsafe impl Send for Route {}

impl Route {
    fn find(
        program: &Program,
        description: &Description,
        arrays: &mut Arrays,
        extents: &[u64],
    ) -> Result<Self> {
        let mut given =
            sys::pfx_call_desc { known: (1 << extents.len()) - 1, ..Default::default() };
        given.extents[..extents.len()].copy_from_slice(extents);
        for (role, array) in arrays.iter_mut().enumerate() {
            let (Some(array), Some(range)) = (array, given.arrays.range(role)) else { continue };
            let port = &program.recipe.get().ports[role];
            let is_replaced = port.written && port.kind != sys::PFX_PORT_TABLE && !port.is_updated;
            let grows = port.written && array.sink(role)?.can_grow() && is_replaced;
            let size = if grows { sys::PFX_ANY_SIZE } else { array.bytes().len() as u64 };
            *range = sys::pfx_range { buffer: role as u64, offset: 0, size };
        }
        program.recipe.call(description, &given).map(Self)
    }

    fn check_offsets(&self, arrays: &mut Arrays) -> Result<()> {
        for (passage, array) in self.0.passages.iter().zip(arrays) {
            if let Some(array) = array.as_mut().filter(|_| passage.port.is_offsets) {
                let bytes = &array.bytes()[..passage.bytes as usize];
                let offsets: Vec<u32> = bytemuck::pod_collect_to_vec(bytes);
                let Some(segments) = (offsets.len() as u64).checked_sub(1) else { continue };
                // SAFETY: there is one more offset than there are segments.
                unsafe { sys::pfx_check_offsets(offsets.as_ptr(), segments, self.0.most_offset) }
                    .into_result()?;
            }
        }
        Ok(())
    }

    fn piece(&self, index: u64) -> Box<sys::pfx_call_piece> {
        let mut piece = Box::default();
        // SAFETY: both are whole structs.
        unsafe { sys::pfx_make_piece(&*self.0, index, &mut *piece) };
        piece
    }
}

/// Where each of a submission's readbacks goes: a role, and an offset in its array.
type Places = Vec<(usize, u64)>;

/// The buffers of one call. Calls share none, so any number may be in flight.
struct Run<'a> {
    program: Arc<Program>,
    route: Route,
    arrays: Box<Arrays<'a>>,
    buffers: [Option<wgpu::Buffer>; ROLES],
}

impl Run<'_> {
    fn range(&self, role: usize, size: u64) -> Option<Range<'_>> {
        self.buffers[role].as_ref().map(|buffer| Range { buffer, offset: 0, size })
    }

    fn prepare(&mut self) -> Result<()> {
        for (role, passage) in self.route.0.passages.iter().enumerate() {
            if passage.has_buffer {
                let (gpu, word) = (&self.program.context.gpu, passage.word.to_le_bytes());
                let contents: &[u8] = if passage.word == 0 { &[] } else { &word };
                let buffer =
                    gpu.create_buffer(role_name(role), passage.buffer_bytes, ANY_USE, contents);
                self.buffers[role] = Some(buffer?);
            }
            let is_whole = passage.port.written && passage.port.fill == sys::PFX_FILL_ALL;
            if let Some(array) = self.arrays[role].as_mut().filter(|_| is_whole) {
                array.sink(role)?.resize(passage.bytes)?;
            }
        }
        Ok(())
    }

    /// Sends a piece, and submits its job and the copies of its results.
    fn start(&mut self, index: u64) -> Result<(Submission, Places)> {
        let piece = self.route.piece(index);
        let moves = || piece.moves.iter().enumerate().map(|(role, m)| (role, m.buffer as usize, m));
        for (role, home, &sys::pfx_move { offset, sent, .. }) in moves() {
            if let (Some(array), Some(buffer), 1..) =
                (&mut self.arrays[role], &self.buffers[home], sent)
            {
                let bytes = &array.bytes()[offset as usize..][..sent as usize];
                self.program.context.gpu.write(buffer, bytes);
            }
        }
        let mut buffers = Buffers::<()>::new().first_index(piece.first_index);
        buffers.carries = piece.carries;
        let (mut wanted, mut places) = (Vec::new(), Places::new());
        for (role, home, &sys::pfx_move { offset, received, .. }) in moves() {
            if let Some(range) = self.range(home, self.route.0.passages[home].buffer_bytes) {
                buffers = buffers.with(role as u32, range);
                if received > 0 {
                    wanted.push(Range { size: received, ..range });
                    places.push((role, offset));
                }
            }
        }
        let job = Job::new(&self.program, &buffers, Some(piece.count.into()))?;
        let submission = job.submit(piece.count.into(), wanted)?;
        job.destroy();
        Ok((submission, places))
    }

    fn store(&mut self, readbacks: Vec<Readback>, places: Places) -> Result<()> {
        for (readback, (role, offset)) in readbacks.iter().zip(places) {
            if let Some(array) = &mut self.arrays[role] {
                readback.copy_to(&mut array.sink(role)?.bytes()[offset as usize..])?;
            }
        }
        Ok(())
    }

    /// The first word of an array that has arrived, or 0.
    fn word(&mut self, role: usize) -> u32 {
        let bytes = self.arrays[role].as_mut().and_then(|array| array.bytes().first_chunk());
        bytes.map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    /// Once `count_out` has arrived, asks for the outputs whose lengths it gives, if there are any.
    fn start_counted(&mut self) -> Result<Option<(Submission, Places)>> {
        let (count, mut sizes) = (self.word(COUNT_OUT), Vec::new());
        for (role, array) in self.arrays.iter_mut().enumerate() {
            let is_counted = self.route.0.passages[role].port.fill != sys::PFX_FILL_ALL;
            if let Some(array) = array.as_mut().filter(|_| is_counted) {
                // SAFETY: it only reads the call.
                let size = unsafe { sys::pfx_counted_bytes(&*self.route.0, role as u32, count) };
                array.sink(role)?.resize(size)?;
                sizes.push((role, size));
            }
        }
        let place = |&(role, size)| Some((self.range(role, size)?, (role, 0)));
        let (wanted, places): (Vec<_>, Places) = sizes.iter().filter_map(place).unzip();
        let gpu = &self.program.context.gpu;
        let submit = || Ok((gpu.submit(gpu.encoder(), &wanted)?, places));
        (!wanted.is_empty()).then(submit).transpose()
    }

    async fn run(&mut self) -> Result<()> {
        let context = self.program.context.clone();
        context.gpu.catch(|| self.prepare()).await?;
        let (mut previous, pieces) = (None, self.route.0.piece_count);
        for index in 0..=pieces {
            // The GPU works on this piece while the last one's results come back.
            let start = || (index < pieces).then(|| self.start(index)).transpose();
            let current = context.gpu.catch(start).await?;
            if let Some((submission, places)) = std::mem::replace(&mut previous, current) {
                let readbacks = Job::finish(&context, submission).await?;
                self.store(readbacks, places)?;
            }
        }
        // SAFETY: it only makes a status.
        unsafe { sys::pfx_status_error(self.word(STATUS)) }.into_result()?;
        if let Some((submission, places)) = context.gpu.catch(|| self.start_counted()).await? {
            let readbacks = context.gpu.wait(submission).await?;
            self.store(readbacks, places)?;
        }
        Ok(())
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.buffers.iter().flatten().for_each(wgpu::Buffer::destroy);
    }
}

fn own_word(word: &mut [u8; 4]) -> Array<'_> {
    Array { memory: Memory::Written(Box::new(word.as_mut_slice())), contents: None }
}

pub(crate) async fn call<P>(
    context: &Arc<Context>,
    programs: &Programs,
    given: Description,
    slices: Slices<'_, P>,
) -> Result<()> {
    let (mut count_out, mut status) = ([0; 4], [0; 4]);
    let mut arrays: Box<Arrays> = slices.arrays;
    for (index, extra) in slices.extras.into_iter().enumerate() {
        arrays[extra_role(index)? as usize] = Some(extra);
    }
    // Values go through buffers, so that one plan serves them all.
    for (role, constant) in given.constants() {
        let (memory, contents) = (Memory::Read(&constant.bytes), constant.contents);
        arrays[role as usize].get_or_insert(Array { memory, contents });
    }
    let described = typing::infer(given.clone(), &arrays);
    let smallest = described.for_call(&[1]);
    let first = programs.get(context, &smallest)?;
    typing::check_arrays(&described, first.recipe.get(), &arrays)?;
    if first.recipe.get().ports.iter().any(|port| port.fill != sys::PFX_FILL_ALL) {
        arrays[COUNT_OUT].get_or_insert(own_word(&mut count_out));
    }

    let route = Route::find(&first, &smallest, &mut arrays, &slices.extents)?;
    route.check_offsets(&mut arrays)?;
    if route.0.passages[STATUS].has_buffer {
        arrays[STATUS] = Some(own_word(&mut status));
    }
    let program = programs.get(context, &described.for_call(&route.0.capacities))?;
    Run { program, route, arrays, buffers: [const { None }; ROLES] }.run().await
}
