//! naga wants a function that has a result to end in `return` on every path, as written: it takes
//! any loop to fall through, and any statement to be reachable.

use super::{Survey, Verdict, lack};
use crate::base::limits::MAX_BLOCK_DEPTH;
use crate::ir::{Function, TokenId, TokenKind as T, TypeId};

/// A block that is being read.
#[derive(Clone, Copy)]
struct Block {
    /// The first token of its latest statement.
    statement: usize,
    /// The statement in it after which naga sees the function end, if any.
    open_end: Option<usize>,
}

impl Block {
    #[inline]
    const fn starting(statement: usize) -> Self {
        Self {
            statement,
            open_end: None,
        }
    }
}

impl Survey<'_> {
    #[inline]
    pub(super) const fn ending(&self, function: &Function) -> Verdict {
        if function.result.0 == TypeId::VOID.0 {
            return Ok(());
        }
        let Some(end) = self.open_end(function.token.0 as usize) else {
            return Ok(());
        };
        Err(lack(
            TokenId(end as u32),
            "naga needs a `return` after this, although control never gets there",
            "end the function with a `return` of any value",
        ))
    }

    /// The open end of the function whose name is at `index`.
    #[inline]
    const fn open_end(&self, mut index: usize) -> Option<usize> {
        let mut block = Block::starting(index);
        // A `switch` has two pairs of braces.
        let (mut outer, mut depth) = ([block; 2 * MAX_BLOCK_DEPTH], 0);
        index = self.find(index, T::OpenBrace);
        loop {
            match self.tokens[index].kind {
                T::OpenBrace => {
                    (outer[depth], depth) = (block, depth + 1);
                    block.open_end = Some(index);
                    if let T::Switch = self.tokens[block.statement].kind {
                        block.open_end = None;
                    }
                    block.statement = index;
                    index += 1;
                }
                T::CloseBrace if depth == 1 => return block.open_end,
                T::CloseBrace => {
                    let inner = block.open_end;
                    (block, depth) = (outer[depth - 1], depth - 1);
                    if block.open_end.is_none() {
                        block.open_end = inner;
                    }
                    index += 1;
                }
                T::At => {
                    block = Block::starting(index);
                    index = self.find(index, T::CloseParen) + 1;
                }
                T::Semicolon => index += 1,
                _ => index = self.statement(index, &mut block),
            }
            // A brace that starts a statement replaces the end so far, as any statement does.
            if let (T::Semicolon | T::OpenBrace | T::CloseBrace, T::OpenBrace) =
                (self.tokens[index - 1].kind, self.tokens[index].kind)
            {
                block = Block::starting(index);
            }
        }
    }

    /// Notes the statement or clause at `index`, and returns its first brace or its `;`.
    #[inline]
    const fn statement(&self, index: usize, block: &mut Block) -> usize {
        let (open_end, stop) = match self.tokens[index].kind {
            // These add a path to those before.
            T::Else | T::Case | T::Default => (block.open_end, T::OpenBrace),
            T::If | T::Switch => (None, T::OpenBrace),
            T::Loop | T::For | T::While | T::Continuing => (Some(index), T::OpenBrace),
            T::Return | T::Break | T::Continue | T::Discard => (None, T::Semicolon),
            _ if self.is_inert(index) => (block.open_end, T::Semicolon),
            _ => (Some(index), T::Semicolon),
        };
        *block = Block {
            statement: index,
            open_end,
        };
        self.find(index, stop)
    }

    /// Whether naga makes no code for the statement at `index`: it is constant, or only names a number.
    #[inline]
    const fn is_inert(&self, index: usize) -> bool {
        let last = self.find(index, T::Semicolon) - 1;
        match self.tokens[index].kind {
            T::Const | T::ConstAssert => true,
            T::Let | T::Underscore => matches!(
                (self.tokens[last - 1].kind, self.tokens[last].kind),
                (T::Equal, T::Number)
            ),
            _ => false,
        }
    }

    #[inline]
    const fn find(&self, mut index: usize, kind: T) -> usize {
        while self.tokens[index].kind.0 != kind.0 {
            index += 1;
        }
        index
    }
}
