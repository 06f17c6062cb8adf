//! Functions. An entry point is one like any other, which `main` calls.

use super::Emitter;
use crate::base::wide::{Piece, piece};
use crate::ir::{Function, List, Space};

impl Emitter<'_> {
    /// Writes the functions that the entry point reaches, and itself.
    #[inline]
    pub(super) const fn functions(&mut self) {
        let mut at = self.state.first_reached;
        while at <= self.state.entry {
            let index = self.order[at] as usize;
            let function = &self.module.functions[index];
            self.state.function = index;
            self.out.begin_function(index);
            self.open_function(function);
            while let asked @ Some(_) = self.out.statements() {
                self.finish(asked);
            }
            let asked = self.out.end_function(function);
            self.finish(asked);
            self.out.close();
            self.out.text.put(piece!("\n"));
            at += 1;
        }
    }

    /// A pointer is copied in, and out again if it is written. WGSL's rule against aliasing hides that.
    #[inline]
    const fn open_function(&mut self, function: &Function) {
        self.out.text.put(piece!("\n"));
        self.put_type(function.result);
        self.out.text.put(piece!(" "));
        self.out.put_function_name(self.state.function);
        self.out.text.put(piece!("("));
        let (List { mut start, end }, mut before) = (function.params, Piece::EMPTY);
        while start < end {
            let param = &self.module.params[start as usize];
            let inst = &self.values[param.value.0 as usize];
            self.out.name_parameter(param.value.0);
            self.out.text.put(before);
            if param.written && !matches!(inst.space, Space::None) {
                self.out.text.put(piece!("inout "));
            }
            self.put_type(inst.ty);
            self.out.put_value_after(piece!(" "), param.value.0);
            (start, before) = (start + 1, piece!(", "));
        }
        self.out.text.put(piece!(") {"));
        self.out.indent();
    }
}
