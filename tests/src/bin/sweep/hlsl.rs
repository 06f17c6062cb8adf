//! The HLSL projection, compiled by Microsoft's DXC or FXC. A module passes if each of its entry points
//! does. FXC is not asked about one that needs shader model 6.
//!
//! With the cargo feature `naga-hlsl`, naga's HLSL for the same modules is counted too.

use crate::{Module, Target, Verdicts, in_parallel, left_out};
use std::cell::RefCell;
use wgsl_const::Projection;
use wgsl_const_tests::direct3d::{Compiler, Compilers, Entry};

pub const DXC: Target = Target {
    name: "hlsl-dxc",
    needs_entry_point: true,
    exceptions: include_str!("hlsl-dxc-exceptions.tsv"),
    judge: |modules, _| Ok(judge(modules, Compiler::Dxc(2021))),
};

pub const FXC: Target = Target {
    name: "hlsl-fxc",
    needs_entry_point: true,
    exceptions: include_str!("hlsl-fxc-exceptions.tsv"),
    judge: |modules, _| Ok(judge(modules, Compiler::Fxc)),
};

thread_local!(static COMPILERS: RefCell<Compilers> = RefCell::default());

pub fn compile(compiler: Compiler, hlsl: &str, entry: Entry) -> Result<(), String> {
    COMPILERS.with_borrow_mut(|compilers| compilers.compile(compiler, hlsl, entry).map(drop))
}

fn judge(modules: &[Module], compiler: Compiler) -> Verdicts {
    let verdicts = in_parallel(modules, |module| {
        let compiled = module.compile(Projection::Hlsl)?;
        let hlsl = compiled.hlsl().ok_or("no HLSL came back")?;
        let mut entries = compiled.reflection().entry_points().map(Entry::from);
        entries.try_for_each(|entry| match (compiler, entry.model) {
            (Compiler::Fxc, (6, minor)) => Err(left_out(&format!("needs shader model 6.{minor}"))),
            _ => compile(compiler, hlsl, entry),
        })
    });
    #[cfg(feature = "naga-hlsl")]
    crate::hlsl_naga::count(modules, compiler);
    verdicts
}
