//! Bad, huge and mutated input: no panic, no hang, a named limit, and valid SPIR-V if accepted.

mod findings;
mod huge;
mod ir;
mod mutants;
