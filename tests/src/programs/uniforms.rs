//! A uniform buffer of random layout.
//!
//! It holds the input. After the words that programs copy, those are small whole floats, so that a
//! member of any 32-bit type has a usable value wherever it lies.

use super::INPUT_WORDS;
use super::scope::{Generator, Kind, Name};
use super::types::{Scalar, Type};
use std::rc::Rc;

/// Enough words for the largest struct that [`Generator::uniforms`] declares.
const TABLE_WORDS: i16 = 160;

/// The words that follow a program's own input. No two that lie near each other are equal.
pub(super) fn table() -> impl Iterator<Item = u32> {
    (0..TABLE_WORDS).map(|index| f32::from(index * 17 % 61 - 30).to_bits())
}

impl Generator {
    /// Declares the buffer, and puts its members in scope.
    pub fn uniforms(&mut self) -> String {
        let halves = std::mem::replace(&mut self.halves, false);
        let mut members = String::new();
        for index in 0..2 + self.below(3) {
            let ty = match self.member_type(None) {
                // Without `uniform_buffer_standard_layout`, elements are 16 bytes apart.
                Type::Array(_, length) if !self.beyond_naga => {
                    let element = self.pick(&[
                        Type::Lanes(Scalar::I32, 3),
                        Type::Lanes(Scalar::F32, 4),
                        Type::Matrix(2, 3),
                    ]);
                    Type::Array(Rc::new(element), length)
                }
                ty => ty,
            };
            let attribute = match &ty {
                Type::Lanes(..) if self.one_in(6) => "@size(24) ",
                _ => self.alignment(),
            };
            members += &format!("    {attribute}m{index}: {ty},\n");
            self.names.push(Name {
                text: format!("uniforms.m{index}"),
                ty,
                kind: Kind::Value { known: false },
            });
        }
        self.halves = halves;
        format!(
            "struct Uniforms {{\n    words: array<vec4u, {}>,\n{members}}}
@group(0) @binding(2) var<uniform> uniforms: Uniforms;\n",
            INPUT_WORDS / 4
        )
    }
}
