//! The filter families' pixel tests, from `--test families`, over a harness that interprets.

#[macro_use]
mod harness;

#[path = "../../families/filters/against_resvg.rs"]
mod against_resvg;
#[path = "../../families/filters/color.rs"]
mod color;
#[path = "../../families/filters/compositing.rs"]
mod compositing;
#[path = "../../families/filters/geometry.rs"]
mod geometry;
#[path = "../../families/filters/image.rs"]
mod image;
#[allow(dead_code, reason = "nothing goes to a GPU here")]
#[path = "../../families/filters/job.rs"]
mod job;
#[path = "../../families/filters/lighting.rs"]
mod lighting;
#[path = "../../families/filters/neighborhood.rs"]
mod neighborhood;
#[path = "../../families/filters/output.rs"]
mod output;
#[path = "../../families/filters/turbulence.rs"]
mod turbulence;
