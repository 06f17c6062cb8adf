//! For a target that writes a text for each entry point, with one [`Writer`].

use super::Writer;
use crate::base::wide::Piece;
use crate::ir::List;

impl Writer<'_> {
    /// Forgets what the text so far has defined, and that the functions marked in `written` were
    /// written. It clears those marks.
    #[inline]
    pub const fn start_again(&mut self, written: &mut [bool]) {
        let (mut functions, mut index) = (self.module.functions, 0);
        while let [function, rest @ ..] = functions {
            let List { mut start, end } = function.body;
            // Nothing calls an entry point, so no other text has it.
            while written[index] && function.stage.is_none() && start < end {
                (self.texts[start as usize], self.ends[start as usize]) = (Piece(0), 0);
                start += 1;
            }
            written[index] = false;
            (functions, index) = (rest, index + 1);
        }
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
