//! What the exported macros call. None of it is part of the API.

pub use crate::api::artifact::UNNAMED;
pub use crate::api::freeze::{Frozen, Selection};
pub use crate::api::host::bindings::{Offer, Sort, bindings, immediate_size};
pub use crate::api::host::vertex::{Step, vertex_layout};
pub use crate::api::shared::Sharing;
pub use crate::api::sized::{Request, Results};
pub use crate::api::variants::variants;
pub use crate::api::wesl::{LinkedText, Scanned, room};
pub use crate::base::package::{File, Indexed, Listing};
pub use crate::driver::output::Block;
pub use crate::driver::parsed::Parsed;
pub use crate::driver::projection::Wanted;

use crate::Options;
use crate::api::host::HostLayout;
use crate::reflect::Reflection;

/// The options of a `shader!` that is given none. rustc would validate new ones, slot by slot.
pub static NO_OPTIONS: Options<'static> = Options::new();

/// The work of `assert_layout!`.
#[inline]
#[track_caller]
pub const fn assert_layout(host: &HostLayout, shader: Reflection<'_>, name: &str) {
    if let Err(mismatch) = &host.check(shader, name) {
        panic!("{}", mismatch.as_str());
    }
}
