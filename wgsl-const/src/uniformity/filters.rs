//! The severity that `diagnostic` filters give a rule at a token.

use crate::base::choices::Dialect;
use crate::ir::{Filter, Module, Rule, Severity, TokenId};

/// The module's filters, linked so that a look-up never passes over one that has already ended.
pub struct Filters<'a> {
    filters: &'a [Filter],
    /// For each filter, one more than the index of the last before it that covers its start, or 0.
    enclosing: &'a [u32],
    /// The severity where no filter gives one.
    default: Severity,
}

impl<'a> Filters<'a> {
    #[inline]
    pub const fn new(module: &'a Module, enclosing: &'a mut [u32]) -> Self {
        let filters = module.filters;
        let default = match module.dialect {
            Dialect::Standard => Severity::Error,
            Dialect::Wgpu => Severity::Warning,
        };
        let mut index = 1;
        while index < filters.len() {
            let mut outer = index;
            while outer > 0 && filters[outer - 1].last.0 < filters[index].first.0 {
                outer = enclosing[outer - 1] as usize;
            }
            enclosing[index] = outer as u32;
            index += 1;
        }
        Self {
            filters,
            enclosing,
            default,
        }
    }

    #[inline]
    pub const fn severity(&self, rule: Rule, token: TokenId) -> Severity {
        let (mut started, mut unknown) = (0, self.filters.len());
        while started < unknown {
            let middle = (started + unknown) / 2;
            if self.filters[middle].first.0 <= token.0 {
                started = middle + 1;
            } else {
                unknown = middle;
            }
        }
        while started > 0 {
            let filter = &self.filters[started - 1];
            if filter.rule as u8 == rule as u8 && token.0 <= filter.last.0 {
                return filter.severity;
            }
            started = self.enclosing[started - 1] as usize;
        }
        self.default
    }
}
