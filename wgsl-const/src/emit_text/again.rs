//! For a target that writes a text for each entry point, with one [`Writer`].

use super::Writer;
use crate::base::wide::Piece;
use crate::ir::{Function, List};

impl Writer<'_> {
    /// Forgets that `function` was written, so that another text can have it.
    #[inline]
    pub const fn forget_function(&mut self, function: &Function) {
        let List { mut start, end } = function.body;
        while start < end {
            (self.texts[start as usize], self.ends[start as usize]) = (Piece(0), 0);
            start += 1;
        }
    }

    /// Forgets the tables and structures that the text so far has defined.
    #[inline]
    pub const fn start_again(&mut self) {
        while self.table_count > 0 {
            self.table_count -= 1;
            self.texts[self.tables[self.table_count] as u32 as usize] = Piece::EMPTY;
        }
        while self.struct_count > 0 {
            self.struct_count -= 1;
            self.mentioned[self.structs[self.struct_count] as u32 as usize] = false;
        }
    }
}
