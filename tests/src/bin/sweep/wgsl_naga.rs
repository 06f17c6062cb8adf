//! The WGSL projection as naga reads it. naga must take it if it takes the source, and lay out its
//! buffers as reflection says. `Options::require_naga` must fail exactly if naga refuses it,
//! or would misread it on Direct3D.

use crate::Module;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Options, Projection, Source};
use wgsl_const_tests::naga_wgsl;

/// Counts of texts: a module has one for each set of options.
#[derive(Default)]
pub struct Tally {
    taken: AtomicUsize,
    /// Of those taken, how many naga refuses as authored.
    mended: AtomicUsize,
    refused: AtomicUsize,
    misses: AtomicUsize,
    false_alarms: AtomicUsize,
}

impl Tally {
    /// Judges `projected`, which is `module` compiled with `options`.
    pub fn judge(
        &self,
        module: &Module,
        options: &Options,
        projected: &Compiled,
    ) -> Result<(), String> {
        let count = |counter: &AtomicUsize| counter.fetch_add(1, Relaxed);
        let loaded = naga_wgsl::load(projected.wgsl_for_naga().ok_or("no WGSL came back")?);
        let authored = naga_wgsl::load(&module.source);
        let foreseen = runtime::compile_for(
            &[Source::new(&module.id, &module.source)],
            &options.require_naga(),
            &[Projection::Wgsl],
        );
        match loaded {
            Ok((loaded, _)) => {
                count(&self.taken);
                if authored.is_err() {
                    count(&self.mended);
                }
                if let Err(alarm) = foreseen
                    && !naga_wgsl::is_misreading(&alarm)
                {
                    count(&self.false_alarms);
                    return Err(format!("naga takes it, but we say: {alarm}"));
                }
                naga_wgsl::compare_layouts(&loaded, projected.reflection())
            }
            Err(reason) => {
                count(&self.refused);
                if foreseen.is_ok() {
                    count(&self.misses);
                }
                match (authored, foreseen) {
                    (Ok(_), _) => Err(format!("naga takes only the source: {reason}")),
                    (_, Ok(_)) => Err(format!("`require_naga` misses this: {reason}")),
                    _ => Ok(()),
                }
            }
        }
    }

    pub fn print(self) {
        println!(
            "naga takes {} projections, {} of them not as authored, and refuses {}; \
             `require_naga` has {} misses and {} false alarms",
            self.taken.into_inner(),
            self.mended.into_inner(),
            self.refused.into_inner(),
            self.misses.into_inner(),
            self.false_alarms.into_inner(),
        );
    }
}
