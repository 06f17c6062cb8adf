//! What some of a shader's readers lack.

use super::{Linted, Linter};
use crate::base::lint::Lint;
use crate::base::support::attempt;
use crate::emit_wgsl::naga;
use crate::ir::Capability;
use crate::ir::diagnostic::{Arg, problem};

impl Linter<'_> {
    /// Finds the first construct that naga refuses.
    #[inline]
    pub(super) const fn beyond_naga(&mut self, prune: bool, scratch: naga::Arenas) -> Linted {
        if self.sought.has(Lint::NagaLacks)
            && let Err(lack) = naga::admit(self.module, prune, scratch)
        {
            return self.find(Lint::NagaLacks, lack);
        }
        Ok(())
    }

    /// Finds the first use of each part of wgpu's dialect.
    #[inline]
    pub(super) const fn beyond_browsers(&mut self) -> Linted {
        let mut capabilities = Capability::ALL;
        while let [capability, rest @ ..] = capabilities {
            capabilities = rest;
            if let Some(token) = self.module.capabilities.first_use(*capability) {
                let text = "this needs `{0}` of wgpu's dialect, which browsers lack";
                let finding = problem!(BrowsersLack, token, text, Arg::Text(capability.name()));
                let help = "allow `browsers_lack` if the shader is not for the web";
                attempt!(self.find(Lint::BrowsersLack, finding.help(help)));
            }
        }
        Ok(())
    }
}
