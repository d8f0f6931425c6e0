//! A primitive's kernels, compiled for one description.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::context::{Context, Program};
use crate::declared::option;
use crate::description::Description;
use crate::error::refuse;
use crate::{Buffers, Job, Result, typing};

/// The compiled kernels of the primitive `P`, from [`Prefixa::plan`](crate::Prefixa::plan). Bind it
/// to buffers to get a job. Clones share the kernels.
pub struct Plan<P> {
    program: Arc<Program>,
    primitive: PhantomData<fn() -> P>,
}

impl<P> Plan<P> {
    pub(crate) fn new(context: &Arc<Context>, description: &Description) -> Result<Self> {
        let program = Arc::new(Program::new(context, description)?);
        typing::check_constants(description, program.recipe.get())?;
        program.compile()?;
        Ok(Self { program, primitive: PhantomData })
    }

    /// A plan whose capacity was forgotten would fail only when it is recorded.
    pub(crate) fn check_sized(description: &Description) -> Result<()> {
        if description.number(option::CAPACITY) == 0 && description.number(option::OUTER) == 0 {
            refuse!("give the plan a capacity: the largest count that it will run");
        }
        Ok(())
    }

    /// The largest count.
    pub fn capacity(&self) -> u64 {
        self.program.recipe.get().capacities[0]
    }

    /// The largest capacity that these options could have on this device.
    pub fn largest_capacity(&self) -> u64 {
        self.program.recipe.get().largest[0]
    }

    /// The size of `scratch`, should you bind your own.
    pub fn scratch_bytes(&self) -> u64 {
        self.program.recipe.get().scratch_bytes
    }

    /// Compiles nothing and waits for nothing. The job keeps the buffers and the kernels alive.
    ///
    /// # Errors
    /// If a buffer is missing, unwanted, misaligned, destroyed or without the usage that it needs,
    /// if two overlap, or if there is no memory for scratch.
    pub fn bind(&self, buffers: Buffers<'_, P>) -> Result<Job> {
        Job::new(&self.program, &buffers, None)
    }
}

impl<P> Clone for Plan<P> {
    fn clone(&self) -> Self {
        Self { program: self.program.clone(), primitive: PhantomData }
    }
}

impl<P> fmt::Debug for Plan<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Plan").field("capacity", &self.capacity()).finish_non_exhaustive()
    }
}
