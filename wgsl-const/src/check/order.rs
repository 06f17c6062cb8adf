//! Declaration order: each declaration follows all that it mentions, so the checker never looks
//! ahead. Cycles are rejected here and nowhere else.

use crate::base::support::{attempt, coded};
use crate::ir::TokenId;
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::parser::{Decl, Syntax};

coded! {
    /// How far a declaration has got.
    struct Stage {
        /// Not reached yet.
        Unseen,
        /// Not reached yet, and needed by the chosen entry point.
        Needed,
        /// Waiting for what it mentions.
        Open,
        /// In the order.
        Placed,
    }
}

/// Progress with one declaration.
#[derive(Clone, Copy)]
pub struct Visit {
    stage: Stage,
    /// While it is open, how many of its mentions have been followed, and the declaration that led here.
    followed: u32,
    parent: u32,
}

impl Visit {
    pub const UNSEEN: Self = Self {
        stage: Stage::Unseen,
        followed: 0,
        parent: 0,
    };
}

/// Fills `order` with the indices of the declarations. Those that do not depend on each other stay
/// as written.
///
/// What the `chosen` entry point needs comes first, in the order that it would have alone. So the
/// output does not depend on the functions that are left out.
#[inline]
pub const fn sort(
    syntax: &Syntax,
    chosen: Option<usize>,
    visits: &mut [Visit],
    order: &mut [u32],
) -> Result<(), Diagnostic> {
    let (count, mut placed) = (syntax.decls.len(), 0);
    if let Some(chosen) = chosen {
        placed = attempt!(place_chosen(syntax, chosen, visits, order));
    } else if syntax.is_in_order {
        while placed < count {
            order[placed] = placed as u32;
            placed += 1;
        }
        return Ok(());
    }
    attempt!(place(syntax, 0, count, visits, order, placed));
    Ok(())
}

/// Places the `chosen` declaration and what it needs. Returns how many those are.
#[inline]
const fn place_chosen(
    syntax: &Syntax,
    chosen: usize,
    visits: &mut [Visit],
    order: &mut [u32],
) -> Result<usize, Diagnostic> {
    let count = syntax.decls.len();
    let mut placed = attempt!(place(syntax, chosen, chosen + 1, visits, order, 0));
    while placed > 0 {
        placed -= 1;
        visits[order[placed] as usize] = Visit {
            stage: Stage::Needed,
            ..Visit::UNSEEN
        };
    }
    let mut root = 0;
    while root < count {
        if let Stage::Needed = visits[root].stage {
            placed = attempt!(place(syntax, root, root + 1, visits, order, placed));
        }
        root += 1;
    }
    Ok(placed)
}

/// Places the declarations from `root` up to `end`, and what they mention, after `placed` others.
/// Returns the new count.
#[inline]
const fn place(
    syntax: &Syntax,
    mut root: usize,
    end: usize,
    visits: &mut [Visit],
    order: &mut [u32],
    mut placed: usize,
) -> Result<usize, Diagnostic> {
    let Syntax {
        decls,
        mentions,
        names,
        ..
    } = *syntax;
    while root < end {
        let mut current = root;
        'path: loop {
            let visit = &mut visits[current];
            if let Stage::Placed = visit.stage {
                break;
            }
            visit.stage = Stage::Open;
            let listed = &decls[current].mentions;
            let mut mention = listed.start + visit.followed;
            let end = listed.end;
            while mention < end {
                let used = &mentions[mention as usize];
                mention += 1;
                let decl = match names[used.name.0 as usize].decl {
                    0 => continue,
                    number => number as usize - 1,
                };
                match visits[decl].stage {
                    Stage::Placed => {}
                    Stage::Open => return Err(cycle(&decls[decl], &decls[current], used.token)),
                    _ => {
                        visits[current].followed = mention - listed.start;
                        visits[decl].parent = current as u32;
                        current = decl;
                        continue 'path;
                    }
                }
            }
            let visit = &mut visits[current];
            visit.stage = Stage::Placed;
            order[placed] = current as u32;
            placed += 1;
            if current == root {
                break;
            }
            current = visit.parent as usize;
        }
        root += 1;
    }
    Ok(placed)
}

/// The error for the mention at `token`, in `user`, of a declaration that is waiting for `user`.
#[inline]
const fn cycle(looped: &Decl, user: &Decl, token: TokenId) -> Diagnostic {
    problem!(
        Cycle,
        looped.token,
        "`{0}` depends on itself",
        Arg::Name(looped.name),
        Arg::Name(user.name)
    )
    .note(token, "`{1}` closes the cycle by using `{0}` here")
    .help("WGSL allows no recursion, in functions, types or constants")
}
