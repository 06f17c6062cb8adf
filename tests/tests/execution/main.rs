//! What compiled programs compute: the integer vectors, generated programs compared by path, and
//! the WGSL projection as naga reads it.

mod integers;
mod lowered;
mod naga;
mod programs;
