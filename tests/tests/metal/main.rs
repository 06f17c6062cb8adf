//! The MSL projection, and the stand-in for Metal that judges it.

mod cases;
mod drivers;
mod emitter;
#[cfg(feature = "families")]
mod families;
mod stand_in;
