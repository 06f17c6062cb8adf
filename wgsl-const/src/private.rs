//! What the exported macros call. None of it is part of the API.

pub use crate::artifact::UNNAMED;
pub use crate::driver::output::Block;
pub use crate::driver::sized::{Request, Results};
pub use crate::freeze::{Frozen, Selection};
pub use crate::host::vertex::{Step, vertex_layout};
pub use crate::projection::Wanted;

use crate::host::HostLayout;
use crate::reflect::Reflection;

/// The work of `assert_layout!`.
#[inline]
#[track_caller]
pub const fn assert_layout(host: &HostLayout, shader: Reflection<'_>, name: &str) {
    if let Err(mismatch) = &host.check(shader, name) {
        panic!("{}", mismatch.as_str());
    }
}
