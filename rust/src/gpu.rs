//! A wgpu device, with its errors and its loss turned into results.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use futures_channel::oneshot;
use wgpu::BufferUsages;

use crate::{Error, ErrorKind, Range, Result};

#[derive(Clone)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub backend: wgpu::Backend,
}

pub(crate) fn padded(bytes: u64) -> u64 {
    bytes.next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT)
}

fn lost() -> Error {
    let message = "the GPU device was lost or destroyed; make a new one, and plans and jobs for it";
    Error::new(ErrorKind::DeviceLost, message)
}

/// The callback that tells of a loss is the engine's to set. But a lost device objects to nothing
/// that is asked of it, so this asks for what no device allows: a buffer with no usage.
fn is_lost(device: &wgpu::Device) -> impl Future<Output = bool> {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let usage = BufferUsages::empty();
    drop(device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage,
        mapped_at_creation: false,
    }));
    let verdict = scope.pop();
    async { verdict.await.is_none() }
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            backend: device.adapter_info().backend,
        }
    }

    pub fn is_in_browser(&self) -> bool {
        self.backend == wgpu::Backend::BrowserWebGpu
    }

    /// Does the work now, and gives its result unless wgpu turns out to object to it.
    pub fn catch<T, F: FnOnce() -> Result<T>>(
        &self,
        work: F,
    ) -> impl Future<Output = Result<T>> + use<T, F> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let validation = self.device.push_error_scope(Validation);
        let internal = self.device.push_error_scope(Internal);
        let memory = self.device.push_error_scope(OutOfMemory);
        let result = work();
        // A lack of memory comes first, since it makes later calls invalid.
        let verdicts = [memory.pop(), internal.pop(), validation.pop()];
        let device = self.device.clone();
        async move {
            for verdict in verdicts {
                let error = verdict.await.map(|error| Error::from_wgpu(&error));
                if let Some(error) = error {
                    return Err(if is_lost(&device).await { lost() } else { error });
                }
            }
            result
        }
    }

    /// The same without waiting. A browser objects only later, and so to the enclosing scope.
    pub fn catch_now<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_in_browser() {
            return work();
        }
        match pin!(self.catch(work)).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => result,
            Poll::Pending => Err(Error::new(ErrorKind::Unsupported, "this back end is unknown")),
        }
    }

    /// It starts with `contents`, and then has zeros.
    pub fn create_buffer(
        &self,
        label: &str,
        bytes: u64,
        usage: BufferUsages,
        contents: &[u8],
    ) -> Result<wgpu::Buffer> {
        let most = self.device.limits().max_buffer_size;
        if bytes > most {
            let message = format!("'{label}' has {bytes} bytes, and a buffer holds at most {most}");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(&format!("prefixa {label}")),
            size: padded(bytes),
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.write(&buffer, contents);
        Ok(buffer)
    }

    /// Pads the last word with zeros.
    pub fn write(&self, buffer: &wgpu::Buffer, bytes: &[u8]) {
        // Browsers stage a write in one block of memory, and may fail to find a large one.
        const STEP: usize = 1 << 26;
        let (words, rest) = bytes.split_at(bytes.len() / 4 * 4);
        for (index, piece) in words.chunks(STEP).enumerate() {
            self.queue.write_buffer(buffer, (index * STEP) as u64, piece);
        }
        if !rest.is_empty() {
            let mut last = [0; 4];
            last[..rest.len()].copy_from_slice(rest);
            self.queue.write_buffer(buffer, words.len() as u64, &last);
        }
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("prefixa") })
    }

    /// Submits the commands, and then copies of these ranges for the host. A wait on a lost device
    /// may seem to succeed, but a mapping fails, so give at least one range, even if it is empty.
    pub fn submit(
        &self,
        mut encoder: wgpu::CommandEncoder,
        ranges: &[Range],
    ) -> Result<Submission> {
        let mut copies = Vec::new();
        for &Range { buffer, offset, size } in ranges {
            let copy = self.create_buffer("readback", size.max(1), BufferUsages::MAP_READ, &[])?;
            if size > 0 {
                encoder.copy_buffer_to_buffer(buffer, offset, &copy, 0, padded(size));
            }
            copies.push(Readback { copy, size });
        }
        let index = self.queue.submit([encoder.finish()]);
        let map = |Readback { copy, .. }: &Readback| {
            let (sender, receiver) = oneshot::channel();
            copy.map_async(wgpu::MapMode::Read, .., |mapped| _ = sender.send(mapped));
            receiver
        };
        let mappings = copies.iter().map(map).collect();
        Ok(Submission { index, copies, mappings })
    }

    /// Outside a browser, nothing happens until someone polls. A thread does, so that the caller's
    /// executor is never blocked.
    async fn poll(&self, submission: wgpu::SubmissionIndex) -> Result<()> {
        let device = self.device.clone();
        let (sender, receiver) = oneshot::channel();
        let wait = move || {
            let until = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
            let polled = device.poll(until);
            // The last owner frees the device, which must not race with the end of the process.
            drop(device);
            _ = sender.send(polled);
        };
        #[cfg(target_family = "wasm")]
        wait();
        #[cfg(not(target_family = "wasm"))]
        std::thread::Builder::new().name("prefixa".into()).spawn(wait).map_err(|error| {
            Error::new(ErrorKind::Memory, format!("no thread could wait for the GPU: {error}"))
        })?;
        receiver.await.ok().and_then(Result::ok).map(drop).ok_or_else(lost)
    }

    /// Gives each of the ranges that were submitted.
    pub async fn wait(&self, submission: Submission) -> Result<Vec<Readback>> {
        if !self.is_in_browser() {
            self.poll(submission.index.ok_or_else(lost)?).await?;
        }
        for mapping in submission.mappings {
            mapping.await.ok().and_then(Result::ok).ok_or_else(lost)?;
        }
        Ok(submission.copies)
    }
}

pub(crate) struct Submission {
    index: Option<wgpu::SubmissionIndex>,
    copies: Vec<Readback>,
    mappings: Vec<oneshot::Receiver<Result<(), wgpu::BufferAsyncError>>>,
}

pub(crate) struct Readback {
    copy: wgpu::Buffer,
    pub size: u64,
}

impl Readback {
    /// Fills the start of `to`.
    pub fn copy_to(&self, to: &mut [u8]) -> Result<()> {
        let size = self.size as usize;
        to[..size].copy_from_slice(&self.copy.get_mapped_range(..).map_err(|_| lost())?[..size]);
        Ok(())
    }
}

impl Drop for Readback {
    /// A browser would keep the memory until it collects garbage.
    fn drop(&mut self) {
        self.copy.destroy();
    }
}
