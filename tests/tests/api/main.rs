//! The API that users see: macros, reflection, host layouts and the gpu crate.

mod adapters;
#[cfg(feature = "families")]
mod build_cost;
mod cliffs;
mod compute;
mod contract;
mod debug_info;
#[cfg(feature = "families")]
mod family_payloads;
#[cfg(feature = "families")]
mod filter_params;
mod groups;
mod hlsl;
mod host_layout;
mod layers;
mod library;
mod lists;
mod macros;
mod metal;
mod overrides;
mod packaging;
mod payloads;
mod pieces;
mod reflection;
mod render;
mod requirements;
mod runtime;
mod support;
mod typed;
mod unguarded;
mod vertex_layout;
mod wesl;
