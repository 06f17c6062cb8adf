//! The options that WESL reads. Using any of them makes a shader's own sources WESL too.

use super::Options;
use crate::base::choices::{Constant, Setting};
use crate::base::limits::MAX_SETTINGS;
use crate::base::package::{Package, hash};
use crate::base::support::equal;

impl<'a> Options<'a> {
    /// The packages that the shader may import from. Of two with one name, the first counts.
    #[inline]
    pub const fn packages(mut self, packages: &'a [&'a Package<'a>]) -> Self {
        (self.packages, self.is_wesl) = (packages, true);
        self
    }

    /// Compiles this module of the packages, such as `game::mesh`. Give no sources then.
    #[inline]
    pub const fn root(mut self, path: &'a str) -> Self {
        (self.root, self.is_wesl) = (Some(path), true);
        self
    }

    /// Turns a flag of `@if` on or off. One that is not set is off, and one that nothing reads is
    /// no error.
    #[inline]
    pub const fn flag(mut self, name: &'a str, on: bool) -> Self {
        let hash = hash(name.as_bytes());
        let setting = Setting::Flag { name, hash };
        let place = self.place_of(setting);
        if on {
            return self.put(place, setting);
        }
        if place < self.setting_count {
            self.setting_count -= 1;
            self.settings[place] = self.settings[self.setting_count];
        }
        self.is_wesl = true;
        self
    }

    /// Gives `constants::NAME` an abstract integer, which fits any numeric type as a plain `4` does.
    /// A constant that nothing reads is no error.
    #[inline]
    pub const fn constant_int(self, name: &'a str, value: i64) -> Self {
        self.constant(name, Constant::Int(value))
    }

    /// Gives `constants::NAME` an abstract float, as a plain `0.5` is.
    #[inline]
    pub const fn constant_float(self, name: &'a str, value: f64) -> Self {
        self.constant(name, Constant::Float(value))
    }

    /// Gives `constants::NAME` a `bool`.
    #[inline]
    pub const fn constant_bool(self, name: &'a str, value: bool) -> Self {
        self.constant(name, Constant::Bool(value))
    }

    /// Gives `constants::NAME` an `i32`.
    #[inline]
    pub const fn constant_i32(self, name: &'a str, value: i32) -> Self {
        self.constant(name, Constant::I32(value))
    }

    /// Gives `constants::NAME` a `u32`.
    #[inline]
    pub const fn constant_u32(self, name: &'a str, value: u32) -> Self {
        self.constant(name, Constant::U32(value))
    }

    /// Gives `constants::NAME` an `f32`.
    #[inline]
    pub const fn constant_f32(self, name: &'a str, value: f32) -> Self {
        self.constant(name, Constant::F32(value))
    }

    /// Gives `constants::NAME` the value of one WGSL literal, such as `true`, `-3i` or `0.5h`.
    #[inline]
    pub const fn constant_literal(self, name: &'a str, value: &'a str) -> Self {
        self.constant(name, Constant::Literal(value))
    }

    #[inline]
    const fn constant(self, name: &'a str, value: Constant<'a>) -> Self {
        let hash = hash(name.as_bytes());
        let setting = Setting::Constant { name, hash, value };
        let place = self.place_of(setting);
        self.put(place, setting)
    }

    /// Where the setting of the same kind and name is, or else the first free place.
    #[inline]
    const fn place_of(&self, setting: Setting<'_>) -> usize {
        use Setting::{Constant, Flag};
        let mut place = 0;
        while place < self.setting_count {
            match (self.settings[place], setting) {
                (
                    Flag {
                        name: old,
                        hash: old_hash,
                    },
                    Flag { name, hash },
                )
                | (
                    Constant {
                        name: old,
                        hash: old_hash,
                        ..
                    },
                    Constant { name, hash, .. },
                ) if old_hash == hash && equal(old.as_bytes(), name.as_bytes()) => {
                    break;
                }
                _ => place += 1,
            }
        }
        place
    }

    #[inline]
    const fn put(mut self, place: usize, setting: Setting<'a>) -> Self {
        if place == MAX_SETTINGS {
            self.too_many_settings = true;
        } else {
            self.settings[place] = setting;
            self.setting_count += (place == self.setting_count) as usize;
        }
        self.is_wesl = true;
        self
    }
}
