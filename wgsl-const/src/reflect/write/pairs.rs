//! Finds which samplers sample which textures, through calls.
//!
//! Callees come first. Each function gets the pairs of its own texture calls and of its callees,
//! with their parameters replaced by its arguments, so an entry point's pairs are all globals.

use super::Writer;
use crate::base::support::{DONE, Stop, attempt};
use crate::ir::{Function, FunctionId, List, Op, Value};

impl Writer<'_> {
    #[inline]
    pub(super) const fn find_pairs(&mut self) -> Result<(), Stop> {
        let (mut rest, mut index, mut end) = (self.module.functions, 0, 0);
        while let [function, later @ ..] = rest {
            if function.live && function.flags & Function::SAMPLES != 0 {
                let mut run = List { start: end, end };
                attempt!(self.gather(function, &mut run));
                end = run.end;
                self.scratch.pair_runs[2 * index] = run.start;
                self.scratch.pair_runs[2 * index + 1] = end;
            }
            rest = later;
            index += 1;
        }
        DONE
    }

    #[inline]
    const fn gather(&mut self, function: &Function, run: &mut List) -> Result<(), Stop> {
        let mut at = function.texture_calls.start;
        while at < function.texture_calls.end {
            let call = &self.module.texture_calls[at as usize];
            if call.sampler.0 != Value::NONE.0 {
                attempt!(self.add_pair(run, call.texture, call.sampler));
            }
            at += 1;
        }
        let mut needs_arguments = false;
        at = function.callees.start;
        while at < function.callees.end {
            needs_arguments |= attempt!(self.inherit(run, self.module.callees[at as usize], None));
            at += 1;
        }
        at = function.body.start;
        while needs_arguments && at < function.body.end {
            if let Op::Call(callee, arguments) = self.module.values[at as usize].op {
                attempt!(self.inherit(run, callee, Some(arguments)));
            }
            at += 1;
        }
        DONE
    }

    /// Adds the pairs of `callee`, and tells whether any was left out for want of `arguments`.
    #[inline]
    const fn inherit(
        &mut self,
        run: &mut List,
        callee: FunctionId,
        arguments: Option<List>,
    ) -> Result<bool, Stop> {
        let (mut at, mut left_out) = (self.scratch.pair_runs[2 * callee.0 as usize], false);
        while at < self.scratch.pair_runs[2 * callee.0 as usize + 1] {
            let pair = self.scratch.pairs[at as usize];
            match (
                self.argument((pair >> 32) as u32, arguments),
                self.argument(pair as u32, arguments),
            ) {
                (Some(texture), Some(sampler)) => attempt!(self.add_pair(run, texture, sampler)),
                _ => left_out = true,
            }
            at += 1;
        }
        Ok(left_out)
    }

    /// What a callee's texture or sampler is in its caller.
    #[inline]
    const fn argument(&self, value: u32, arguments: Option<List>) -> Option<Value> {
        match (self.module.values[value as usize].op, arguments) {
            (Op::Param { index, .. }, Some(list)) => {
                Some(self.module.operands[(list.start + index) as usize])
            }
            (Op::Param { .. }, None) => None,
            _ => Some(Value(value)),
        }
    }

    #[inline]
    const fn declared(&self, handle: Value) -> Value {
        // An element of a binding array stands for the whole of it.
        match self.module.values[handle.0 as usize].root {
            Value::NONE => handle,
            global => global,
        }
    }

    #[inline]
    const fn add_pair(
        &mut self,
        run: &mut List,
        texture: Value,
        sampler: Value,
    ) -> Result<(), Stop> {
        let pair = (self.declared(texture).0 as u64) << 32 | self.declared(sampler).0 as u64;
        let mut at = run.end;
        while at > run.start {
            at -= 1;
            if self.scratch.pairs[at as usize] == pair {
                return DONE;
            }
        }
        if run.end as usize == self.scratch.pairs.len() {
            return Err(Stop);
        }
        self.scratch.pairs[run.end as usize] = pair;
        run.end += 1;
        DONE
    }

    /// Writes the pairs of an entry point as a list, noted in the word at `field`.
    #[inline]
    pub(super) const fn sampled_pairs(
        &mut self,
        field: usize,
        entry: FunctionId,
    ) -> Result<(), Stop> {
        let mut at = self.scratch.pair_runs[2 * entry.0 as usize] as usize;
        let end = self.scratch.pair_runs[2 * entry.0 as usize + 1] as usize;
        let list = attempt!(self.list(field, end - at));
        while at < end {
            attempt!(self.pair_record(list, self.scratch.pairs[at]));
            at += 1;
        }
        DONE
    }

    #[inline]
    const fn pair_record(&mut self, list: usize, pair: u64) -> Result<(), Stop> {
        let values = self.module.values;
        if let (Op::Global(texture), Op::Global(sampler)) = (
            values[(pair >> 32) as usize].op,
            values[pair as u32 as usize].op,
        ) {
            let record = attempt!(self.reserve(2));
            self.words[record] = self.scratch.global_records[texture.0 as usize];
            self.words[record + 1] = self.scratch.global_records[sampler.0 as usize];
            self.push(list, record);
        }
        DONE
    }
}
