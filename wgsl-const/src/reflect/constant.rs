//! The shader's own constants.

use super::table::{Record, constant, scalar_value};
use super::{Scalar, Value};
use crate::base::message::Message;
use core::fmt;

/// A module-scope `const`.
///
/// ```
/// use wgsl_const::{Shader, shader};
///
/// static TILES: Shader = shader!("
///     const TILE = vec2(16, 8);
///     const AREA = TILE.x * TILE.y;
///     @compute @workgroup_size(TILE.x, TILE.y) fn main() {}
/// ", wgsl);
///
/// const AREA: usize = TILES.reflection().constant("AREA").value().to_u32() as usize;
/// const HEIGHT: u32 = TILES.reflection().constant("TILE").scalar(1).to_u32();
/// assert_eq!((AREA, HEIGHT), (128, 8));
/// ```
#[derive(Clone, Copy)]
pub struct Constant<'a>(pub(crate) Record<'a>);

impl<'a> Constant<'a> {
    /// The authored name.
    #[inline]
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.0.name()
    }

    /// How many scalars it is made of. `None` for more than 16, unless the shader was compiled with
    /// [`Options::reflect_large_constants`](crate::Options::reflect_large_constants).
    #[inline]
    #[must_use]
    pub const fn scalar_count(self) -> Option<usize> {
        match self.0.optional(constant::COUNT) {
            Some(count) => Some(count as usize),
            None => None,
        }
    }

    /// The value of a scalar.
    ///
    /// # Panics
    /// If it has several. In a constant, that fails the build.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn value(self) -> Value {
        match self.scalar_count() {
            Some(1) => self.scalar(0),
            _ => self.refuse("` is not a scalar; read its parts with `scalar(index)`"),
        }
    }

    /// One of its scalars. They are in the order of a constructor's arguments, so a matrix's go by
    /// columns.
    ///
    /// # Panics
    /// Unless `index` is below [`Constant::scalar_count`]. In a constant, that fails the build.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn scalar(self, index: usize) -> Value {
        match self.scalar_count() {
            Some(count) if index < count => {}
            Some(_) => self.refuse("` has no scalar with that index"),
            None => {
                self.refuse("` is large, and kept only with `Options::reflect_large_constants`")
            }
        }
        let at = constant::WORDS + index * scalar_value::WORDS;
        let bits = (self.0.word(at + scalar_value::HIGH) as u64) << 32
            | self.0.word(at + scalar_value::LOW) as u64;
        match self.0.word(at + scalar_value::TYPE) {
            scalar_value::ABSTRACT_INT => Value::AbstractInt(bits as i64),
            scalar_value::ABSTRACT_FLOAT => Value::AbstractFloat(f64::from_bits(bits)),
            scalar => Value::of(Scalar::ALL[scalar as usize], bits),
        }
    }

    #[inline]
    #[track_caller]
    const fn refuse(self, reason: &str) -> ! {
        let mut message = Message::new();
        message
            .text("the constant `")
            .text(self.name())
            .text(reason);
        panic!("{}", message.as_str())
    }
}

impl fmt::Debug for Constant<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = ", self.name())?;
        let Some(count) = self.scalar_count() else {
            return f.write_str("..");
        };
        f.debug_list()
            .entries((0..count).map(|index| self.scalar(index)))
            .finish()
    }
}
