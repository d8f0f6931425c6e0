//! Buffers and timing. Each contender has its own release of wgpu, and so its own copy of this
//! module. Its parent gives it what differs between releases.

use std::time::{Duration, Instant};

use super::{read_mapped, wait, wgpu};
use wgpu::{Buffer, BufferUsages, CommandEncoder};

/// An idle GPU lowers its clocks, and needs a while to raise them.
const WAKING: Duration = Duration::from_millis(150);

/// Before each run, and outside its time, the first buffer of each pair is copied to the second.
type Resets<'a> = [(&'a Buffer, &'a Buffer)];

pub struct Rig {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub is_software: bool,
}

impl Rig {
    fn create(&self, size: u64, usage: BufferUsages) -> Buffer {
        let (size, usage) = (size.next_multiple_of(4).max(4), usage | BufferUsages::COPY_DST);
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    pub fn buffer(&self, size: u64) -> Buffer {
        self.create(size, BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_SRC)
    }

    /// The buffer has `size` bytes or as many as it needs, and `contents` starts at `offset`.
    pub fn upload(&self, contents: &[u8], offset: u64, size: u64) -> Buffer {
        let mut whole = vec![0; offset as usize];
        whole.extend_from_slice(contents);
        whole.resize(whole.len().next_multiple_of(4), 0);
        let buffer = self.buffer(size.max(whole.len() as u64));
        self.queue.write_buffer(&buffer, 0, &whole);
        buffer
    }

    fn submit(&self, record: impl FnOnce(&mut CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    pub fn download(&self, from: &Buffer, offset: u64, to: &mut [u8]) {
        let (start, skipped) = (offset / 4 * 4, offset as usize % 4);
        let copy = self.create((skipped + to.len()) as u64, BufferUsages::MAP_READ);
        self.submit(|encoder| encoder.copy_buffer_to_buffer(from, start, &copy, 0, copy.size()));
        copy.slice(..).map_async(wgpu::MapMode::Read, |mapped| mapped.expect("the GPU works"));
        wait(&self.device);
        to.copy_from_slice(&read_mapped(&copy)[skipped..][..to.len()]);
    }

    /// The median microseconds of `record`, between two timestamps of the encoder. That is the only
    /// way to time a peer, which makes its own passes.
    pub fn time(&self, resets: &Resets, mut record: impl FnMut(&mut CommandEncoder)) -> f64 {
        self.time_stamped(resets, |encoder, queries, first| {
            encoder.write_timestamp(queries, first);
            record(encoder);
            encoder.write_timestamp(queries, first + 1);
        })
    }

    /// The same, where `record` writes the timestamp that it is given the index of, and the next.
    pub fn time_stamped(
        &self,
        resets: &Resets,
        mut record: impl FnMut(&mut CommandEncoder, &wgpu::QuerySet, u32),
    ) -> f64 {
        let runs = if self.is_software { 3 } else { 21 };
        let (ty, count) = (wgpu::QueryType::Timestamp, 2 * runs);
        let queries =
            self.device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count });
        let stamps =
            self.create(8 * u64::from(count), BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let mut record_runs = |encoder: &mut CommandEncoder| {
            for run in 0..runs {
                for (from, to) in resets {
                    encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size());
                }
                record(encoder, &queries, 2 * run);
            }
            encoder.resolve_query_set(&queries, 0..count, &stamps, 0);
        };
        let (start, mut is_warm) = (Instant::now(), false);
        while !is_warm {
            is_warm = self.is_software || start.elapsed() >= WAKING;
            self.submit(&mut record_runs);
            wait(&self.device);
        }
        let mut ticks = vec![[0u64; 2]; runs as usize];
        self.download(&stamps, 0, prefixa::bytemuck::cast_slice_mut(&mut ticks));
        ticks.sort_by_key(|[start, end]| end - start);
        let [start, end] = ticks[ticks.len() / 2];
        (end - start) as f64 * f64::from(self.queue.get_timestamp_period()) / 1e3
    }
}
