//! The GPU's time for each operation.

use std::sync::Arc;
use std::time::Duration;

use wgpu::BufferUsages;

use super::commands::{Commands, Recorder};
use crate::error::{ensure, error};
use crate::path::totals;
use crate::{Error, Graph, Path};

/// Each command takes two queries.
const COMMANDS_PER_SET: usize = wgpu::QUERY_SET_MAX_QUERIES as usize / 2;
const BYTES_PER_COMMAND: u64 = 2 * wgpu::QUERY_SIZE as u64;

/// The timestamps of one recording. [`Commands::record_timed`] makes it.
#[derive(Debug)]
pub struct Timer {
    graph: Arc<Graph>,
    stamps: wgpu::Buffer,
}

impl Commands {
    /// As [`record`](Self::record), with timestamps around each command. Each then has a pass of its
    /// own, so the whole takes longer.
    ///
    /// # Errors
    /// If the device lacks `Features::TIMESTAMP_QUERY`.
    pub fn record_timed(&self, encoder: &mut wgpu::CommandEncoder) -> Result<Timer, Error> {
        let device = &self.device;
        ensure!(
            device.features().contains(wgpu::Features::TIMESTAMP_QUERY),
            Backend,
            "the device lacks `TIMESTAMP_QUERY`"
        );
        let order = Vec::from_iter(self.graph.order());
        let size = BYTES_PER_COMMAND * order.len().max(1) as u64;
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("timestamps"),
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let resolved = buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let stamps = buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ);

        for (index, nodes) in order.chunks(COMMANDS_PER_SET).enumerate() {
            let count = 2 * nodes.len() as u32;
            let set = device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count,
            });
            let mut recorder = Recorder::new(encoder);
            for (&node, first) in nodes.iter().zip((0..).step_by(2)) {
                recorder.record(&self.steps[node], Some((&set, first)));
            }
            drop(recorder);
            encoder.resolve_query_set(
                &set,
                0..count,
                &resolved,
                (index * COMMANDS_PER_SET) as u64 * BYTES_PER_COMMAND,
            );
        }
        encoder.copy_buffer_to_buffer(&resolved, 0, &stamps, 0, size);
        // A failure to map shows when the times are asked for.
        encoder.map_buffer_on_submit(&stamps, wgpu::MapMode::Read, .., drop);
        Ok(Timer {
            graph: self.graph.clone(),
            stamps,
        })
    }
}

impl Timer {
    /// The time of each operation and group over all its runs, a group before its parts. Operations
    /// that share a node share its time evenly.
    ///
    /// # Errors
    /// Until the encoder has been submitted to `queue` and a poll of the device has seen it end.
    pub fn by_operation(&self, queue: &wgpu::Queue) -> Result<Vec<(Path, Duration)>, Error> {
        let stamps = self
            .stamps
            .get_mapped_range(..)
            .map_err(|_| error!(Backend, "the timed commands have not ended"))?;
        let mut ticks = vec![0_u64; self.graph.nodes.len()];
        for (node, stamps) in self
            .graph
            .order()
            .zip(stamps.chunks_exact(BYTES_PER_COMMAND as usize))
        {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(stamps);
            ticks[node] = ticks[node].saturating_add(end.saturating_sub(start));
        }
        let nanoseconds_per_tick = f64::from(queue.get_timestamp_period());
        Ok(totals(self.graph.nodes.iter().zip(ticks).flat_map(
            |(node, ticks)| {
                let share = Duration::from_nanos(
                    (ticks as f64 * nanoseconds_per_tick / node.paths.len() as f64) as u64,
                );
                node.paths.iter().map(move |path| (path, share))
            },
        )))
    }
}
