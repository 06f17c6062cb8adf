//! Runs entry points: a workgroup, a vertex or some quads of fragments at a time.

use super::io::{Io, Socket};
use super::{Failure, Run, Target};
use crate::interpreter::finding::{GIVEN, count};
use crate::interpreter::machine::{Machine, QUAD, Scope};
use crate::interpreter::plan::header;
use crate::interpreter::resource::Bytes;
use crate::ir::diagnostic::{Arg, Code, Diagnostic as Problem, Place, problem};
use crate::ir::{BuiltinValue, Function, Port, Stage};
use crate::runtime::Diagnostic;
use alloc::format;
use alloc::string::String;

/// How many fragments of an image run together.
const FRAGMENTS_AT_ONCE: u32 = 64;

/// The place in a grid of the cell with this number.
fn coordinates(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [
        index % width,
        index / width % height,
        index / width / height,
    ]
}

/// Where an invocation is in a dispatch.
struct Invocation {
    workgroups: [u32; 3],
    size: [u32; 3],
    workgroup: u32,
    lane: u32,
}

impl Invocation {
    fn global_id(&self) -> [u32; 3] {
        let workgroup = coordinates(self.workgroup, self.workgroups);
        let local = coordinates(self.lane, self.size);
        [0, 1, 2].map(|axis| workgroup[axis] * self.size[axis] + local[axis])
    }

    fn input(&self, builtin: BuiltinValue, subgroup_size: u32) -> [u32; 3] {
        let Self {
            workgroups,
            size,
            workgroup,
            lane,
        } = *self;
        let scalar = match builtin {
            BuiltinValue::GlobalInvocationId => return self.global_id(),
            BuiltinValue::LocalInvocationId => return coordinates(lane, size),
            BuiltinValue::WorkgroupId => return coordinates(workgroup, workgroups),
            BuiltinValue::NumWorkgroups => return workgroups,
            BuiltinValue::LocalInvocationIndex => lane,
            BuiltinValue::WorkgroupIndex => workgroup,
            BuiltinValue::GlobalInvocationIndex => {
                let [x, y, z] = self.global_id();
                x + workgroups[0] * size[0] * (y + workgroups[1] * size[1] * z)
            }
            BuiltinValue::SubgroupInvocationId => lane % subgroup_size,
            BuiltinValue::SubgroupId => lane / subgroup_size,
            BuiltinValue::SubgroupSize => subgroup_size,
            BuiltinValue::NumSubgroups => size.iter().product::<u32>().div_ceil(subgroup_size),
            _ => unreachable!("a compute entry point has no other input"),
        };
        [scalar; 3]
    }

    fn name(&self) -> String {
        let ([x, y, z], lane) = (self.global_id(), self.lane);
        let [i, j, k] = coordinates(self.workgroup, self.workgroups);
        format!("invocation ({x}, {y}, {z}) (index {lane} of workgroup ({i}, {j}, {k}))")
    }
}

/// Vertices or fragments to run. They are numbered from 0.
struct Batch<'a> {
    count: u32,
    name: &'a dyn Fn(u32) -> String,
    /// The inputs of one, and whether it is a helper.
    inputs: &'a mut dyn FnMut(u32) -> (Io, bool),
    /// Takes the outputs of one that is no helper and has not discarded.
    outputs: &'a mut dyn FnMut(u32, Io),
}

impl Target<'_> {
    fn expect_stage(&self, stage: Stage) -> Result<(), Diagnostic> {
        if self.function.stage == Some(stage) {
            return Ok(());
        }
        let text = "`{0}` is not a {1} entry point";
        Err(self.refuse(problem!(
            Misfit,
            self.function.token,
            text,
            GIVEN,
            Arg::Text(stage.name())
        )))
    }
}

impl Run<'_> {
    /// The product of `factors`, if so many invocations may run.
    fn count_invocations(&self, target: &Target, factors: &[u32]) -> Result<u32, Diagnostic> {
        let product = factors.iter().fold(1, |product, &factor| {
            u64::saturating_mul(product, factor.into())
        });
        let limit = self.settings.invocations;
        u32::try_from(product)
            .ok()
            .filter(|&all| all <= limit)
            .ok_or_else(|| {
                let text = "this run has {0} invocations, which is over the limit of {1}";
                let error = Problem::placed(Code::RunLimit, Place::Nowhere, text);
                target.refuse(error.with(count(product)).with(count(limit.into())))
            })
    }

    /// Runs a compute entry point for so many workgroups along each axis, one after another.
    ///
    /// # Errors
    /// A binding that is missing or does not fit, a fault that the settings deny, or a limit.
    pub fn dispatch(&mut self, workgroups: [u32; 3]) -> Result<(), Diagnostic> {
        self.with_target(|run, target| {
            target.expect_stage(Stage::Compute)?;
            let Function {
                workgroup_size: size,
                subgroup_size,
                ..
            } = *target.function;
            let all = run.count_invocations(target, [workgroups, size].as_flattened())?;
            let lanes = run.count_invocations(target, &size)?;
            let invocation = |workgroup, lane| Invocation {
                workgroups,
                size,
                workgroup,
                lane,
            };
            let name = |number| invocation(number / lanes, number % lanes).name();
            run.with_machine(target, lanes as usize, &name, &mut |machine| {
                if subgroup_size != 0 {
                    machine.subgroup_size = subgroup_size as usize;
                }
                let (inputs, subgroup_size) =
                    (Socket::inputs(machine.plan), machine.subgroup_size as u32);
                for workgroup in 0..all / lanes {
                    machine.reset(workgroup * lanes, lanes as usize);
                    clear_workgroup_memory(machine);
                    for (lane, frame) in (0..).zip(machine.cells.chunks_mut(machine.plan.frame)) {
                        for input in &inputs {
                            if let Port::Builtin(builtin) = input.port() {
                                let value =
                                    invocation(workgroup, lane).input(builtin, subgroup_size);
                                frame[input.at..][..input.len]
                                    .copy_from_slice(&value.map(u64::from)[..input.len]);
                            }
                        }
                    }
                    machine.run().map_err(Failure::Found)?;
                }
                Ok(())
            })
        })
    }

    /// Runs a vertex entry point once.
    ///
    /// # Errors
    /// As [`dispatch`](Self::dispatch), and an input that is missing or has another type.
    pub fn vertex(&mut self, inputs: &Io) -> Result<Io, Diagnostic> {
        Ok(self
            .single(Stage::Vertex, inputs)?
            .expect("a vertex cannot discard"))
    }

    /// Runs a fragment entry point once. There are no outputs if it discards.
    ///
    /// # Errors
    /// As [`vertex`](Self::vertex). One that has derivatives needs a [`quad`](Self::quad).
    pub fn fragment(&mut self, inputs: &Io) -> Result<Option<Io>, Diagnostic> {
        self.single(Stage::Fragment, inputs)
    }

    fn single(&mut self, stage: Stage, inputs: &Io) -> Result<Option<Io>, Diagnostic> {
        let mut result = None;
        self.with_target(|run, target| {
            target.expect_stage(stage)?;
            if target.function.flags & Function::COLLECTIVE != 0 {
                let text = "`{0}` has derivatives or subgroup operations, so one fragment cannot run alone";
                let error = problem!(Misfit, target.function.token, text, GIVEN);
                return Err(target.refuse(error.help("run a quad, or an image")));
            }
            run.batch(target, Batch {
                count: 1,
                name: &|_| format!("the {}", stage.name()),
                inputs: &mut |_| (inputs.clone(), false),
                outputs: &mut |_, outputs| result = Some(outputs),
            })
        })?;
        Ok(result)
    }

    /// Runs a fragment entry point for a quad: top left, top right, bottom left and bottom right.
    ///
    /// # Errors
    /// As [`vertex`](Self::vertex).
    pub fn quad(&mut self, inputs: &[Io; 4]) -> Result<[Option<Io>; 4], Diagnostic> {
        let mut results = [const { None }; QUAD];
        self.with_target(|run, target| {
            target.expect_stage(Stage::Fragment)?;
            run.batch(
                target,
                Batch {
                    count: QUAD as u32,
                    name: &|index| format!("fragment {index} of the quad"),
                    inputs: &mut |index| (inputs[index as usize].clone(), false),
                    outputs: &mut |index, outputs| results[index as usize] = Some(outputs),
                },
            )
        })?;
        Ok(results)
    }

    /// Runs a fragment entry point for each pixel of an image of this width and height.
    ///
    /// `inputs` is also asked for the helpers that complete a quad past an odd edge. Unless it sets
    /// `position`, that is the pixel's centre, 0 and 1. `outputs` gets each pixel that does not discard.
    ///
    /// # Errors
    /// As [`vertex`](Self::vertex).
    pub fn fragments(
        &mut self,
        size: [u32; 2],
        mut inputs: impl FnMut([u32; 2]) -> Io,
        mut outputs: impl FnMut([u32; 2], Io),
    ) -> Result<(), Diagnostic> {
        let [across, down] = size.map(|pixels| pixels.div_ceil(2));
        let pixel = |index: u32| {
            let [x, y, _] = coordinates(index / QUAD as u32, [across, down, 1]);
            [2 * x + index % 2, 2 * y + index / 2 % 2]
        };
        self.with_target(|run, target| {
            target.expect_stage(Stage::Fragment)?;
            let count = run.count_invocations(target, &[across, down, QUAD as u32])?;
            run.batch(
                target,
                Batch {
                    count,
                    name: &|index| {
                        format!("the fragment at ({}, {})", pixel(index)[0], pixel(index)[1])
                    },
                    inputs: &mut |index| {
                        let [x, y] = pixel(index);
                        let mut given = inputs([x, y]);
                        if !given.has(BuiltinValue::Position) {
                            let centre = [x as f32 + 0.5, y as f32 + 0.5, 0.0, 1.0];
                            given = given.with_builtin(BuiltinValue::Position, centre);
                        }
                        (given, x >= size[0] || y >= size[1])
                    },
                    outputs: &mut |index, values| outputs(pixel(index), values),
                },
            )
        })
    }

    fn batch(&mut self, target: &Target, batch: Batch) -> Result<(), Diagnostic> {
        let most = batch
            .count
            .min(FRAGMENTS_AT_ONCE.max(self.settings.subgroup_size));
        self.with_machine(target, most as usize, batch.name, &mut |machine| {
            let (inputs, outputs) = (Socket::inputs(machine.plan), Socket::outputs(machine.plan));
            let subgroup_size = machine.subgroup_size as u32;
            for first in (0..batch.count).step_by(most.max(1) as usize) {
                let numbers = first..first + most.min(batch.count - first);
                machine.reset(first, numbers.len());
                for (number, frame) in numbers
                    .clone()
                    .zip(machine.cells.chunks_mut(machine.plan.frame))
                {
                    let (given, is_helper) = (batch.inputs)(number);
                    given
                        .write(&inputs, frame)
                        .map_err(|error| Failure::Refused(target.refuse(error)))?;
                    frame[header::IS_HELPER] = is_helper.into();
                    for input in &inputs {
                        frame[input.at] = match input.port() {
                            Port::Builtin(BuiltinValue::SubgroupSize) => subgroup_size.into(),
                            Port::Builtin(BuiltinValue::SubgroupInvocationId) => {
                                (number % subgroup_size).into()
                            }
                            _ => continue,
                        };
                    }
                }
                machine.run().map_err(Failure::Found)?;
                for (number, frame) in numbers.zip(machine.cells.chunks(machine.plan.frame)) {
                    if frame[header::IS_HELPER] == 0 {
                        (batch.outputs)(number, Io::read(&outputs, frame));
                    }
                }
            }
            Ok(())
        })
    }
}

fn clear_workgroup_memory(machine: &mut Machine) {
    for resource in &mut *machine.resources {
        if let (Scope::Workgroup, Bytes::Exclusive(bytes)) = (resource.scope, &mut resource.bytes) {
            bytes.fill(0);
        }
    }
}
