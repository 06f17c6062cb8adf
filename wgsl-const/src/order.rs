//! Declaration order: each declaration follows all that it mentions, so the checker never looks
//! ahead. Cycles are rejected here and nowhere else.

use crate::diagnostic::{Arg, Diagnostic, problem};
use crate::lexer::TokenId;
use crate::parser::{Decl, Syntax};
use crate::support::attempt;

/// Progress with one declaration.
#[derive(Clone, Copy)]
pub enum Visit {
    /// In the order.
    Placed,
    /// Not reached yet.
    Unseen,
    /// Not reached yet, and needed by the chosen entry point.
    Needed,
    /// Waiting for what it mentions: the next mention to follow, and the declaration that led here.
    Open { mention: u32, parent: u32 },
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
        visits[order[placed] as usize] = Visit::Needed;
    }
    let mut root = 0;
    while root < count {
        if let Visit::Needed = visits[root] {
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
        if let Visit::Unseen | Visit::Needed = visits[root] {
            visits[root] = Visit::Open {
                mention: decls[root].mentions.start,
                parent: root as u32,
            };
        }
        let mut current = root;
        'path: while let Visit::Open {
            mut mention,
            parent,
        } = visits[current]
        {
            let end = decls[current].mentions.end;
            while mention < end {
                let used = &mentions[mention as usize];
                let decl = names[used.name.0 as usize].decl as usize;
                mention += 1;
                if decl == 0 {
                    continue;
                }
                match visits[decl - 1] {
                    Visit::Placed => {}
                    Visit::Unseen | Visit::Needed => {
                        visits[current] = Visit::Open { mention, parent };
                        visits[decl - 1] = Visit::Open {
                            mention: decls[decl - 1].mentions.start,
                            parent: current as u32,
                        };
                        current = decl - 1;
                        continue 'path;
                    }
                    Visit::Open { .. } => {
                        return Err(cycle(&decls[decl - 1], &decls[current], used.token));
                    }
                }
            }
            visits[current] = Visit::Placed;
            order[placed] = current as u32;
            placed += 1;
            current = parent as usize;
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
