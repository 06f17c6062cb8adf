//! `main`, which prepares the variables, calls the entry point and hands on its result.

use super::Emitter;
use super::helpers::Helper;
use crate::base::guard::Guard;
use crate::base::wide::{Piece, piece};
use crate::emit_text::Clearing;
use crate::ir::{Function, Global, List, Port, Space, Stage, TypeId};

/// Turns WebGPU's clip space into GL's, in which rows count upwards and depth starts at -1. So the
/// first row of a target is its top one in both.
const TO_GL: &str = "
	gl_Position.yz = vec2(-gl_Position.y, 2.0 * gl_Position.z - gl_Position.w);
	gl_PointSize = 1.0;";

impl Emitter<'_> {
    #[inline]
    pub(super) const fn main(&mut self) {
        let entry = self.entry();
        self.out.text.put(piece!("\nvoid main() {"));
        self.out.indent();
        if self.state.is_kernel {
            self.begin_kernel();
        }
        self.prepare_variables(entry);
        self.call_entry_point(entry);
        if let Some(Stage::Vertex) = entry.stage {
            self.out.text.put_str(TO_GL);
        } else if self.state.demotes {
            self.out.put_line("if (_discarded) discard;");
        } else if self.state.is_kernel {
            self.out.put_line("if (!_written) discard;");
            self.out.put_line("_output = _texel;");
        }
        self.out.close();
        self.out.text.put(piece!("\n"));
    }

    /// Zeroes the workgroup variables, and the private ones whose declarations cannot.
    #[inline]
    const fn prepare_variables(&mut self, entry: &Function) {
        let (List { mut start, end }, mut has_shared) = (entry.globals, false);
        while start < end {
            let global = self.used_global(start);
            match global.space {
                Space::Private if self.is_set_by_main(global) => {
                    self.out.put_value_after(self.out.newline, global.value.0);
                    self.out.text.put(piece!(" = "));
                    self.put_zero(global.ty);
                    self.out.text.put(piece!(";"));
                }
                Space::Workgroup if self.module.unguarded.keeps(Guard::WorkgroupZeroing) => {
                    if !has_shared {
                        self.out
                            .put_line("uint _local_invocation_index = gl_LocalInvocationIndex;");
                    }
                    has_shared = true;
                    self.clear(global);
                }
                _ => {}
            }
            start += 1;
        }
        if has_shared {
            self.out.helpers |= Helper::Barrier.bit();
            self.out.put_short_line(piece!("_barrier();"));
        }
    }

    #[inline]
    const fn clear(&mut self, global: &Global) {
        let [x, y, z] = self.entry().workgroup_size;
        let invocations = x.saturating_mul(y).saturating_mul(z);
        if self.out.is_packed(global.value) {
            let words = self.types[global.ty.0 as usize].size.div_ceil(4);
            self.out
                .put_line("for (uint _i = _local_invocation_index; _i < ");
            self.out
                .text
                .put_pair(Piece::decimal(words), piece!("u; _i += "));
            self.out.text.put_number(invocations);
            self.out.put_value_after(piece!("u) "), global.value.0);
            return self.out.text.put(piece!("[_i] = 0u;"));
        }
        let mut clearing = Clearing::new(global, invocations);
        while let Some(part) = self.out.clear_next(&mut clearing, false) {
            self.put_zero(part);
            self.out.text.put(piece!(";"));
        }
    }

    #[inline]
    const fn call_entry_point(&mut self, entry: &Function) {
        let mut ending = piece!(";");
        match (entry.result, entry.result_io.port) {
            (TypeId::VOID, _) => self.out.text.put(self.out.newline),
            (_, Port::None) => {
                self.out.text.put(self.out.newline);
                self.put_type(entry.result);
                self.out.text.put(piece!(" _result = "));
            }
            _ => ending = self.begin_output(&entry.result_io),
        }
        self.out.put_function_name(self.state.entry);
        self.out.text.put(piece!("("));
        let (List { mut start, end }, mut before) = (entry.params, Piece::EMPTY);
        while start < end {
            let param = &self.module.params[start as usize];
            self.out.text.put(before);
            self.put_input(param.ty, &param.io);
            (start, before) = (start + 1, piece!(", "));
        }
        self.out.text.put_pair(piece!(")"), ending);

        let List { mut start, end } = self.out.members_of(entry.result);
        while start < end {
            let ending = self.begin_output(&self.module.members[start as usize].io);
            self.out.text.put(piece!("_result."));
            self.out.put_field(start as usize);
            self.out.text.put(ending);
            start += 1;
        }
    }
}
