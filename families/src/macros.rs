//! What every family declares: its shader in each form, and its parameter blocks.

/// Declares a family's shader, whose root module is `shaders/NAME.wesl`.
macro_rules! family {
    ($name:literal) => {
        static FAMILY: wgsl_const::Package = wgsl_const::Package::new(
            "family",
            &[(
                "package.wesl",
                wgsl_const::include_source!(concat!("../shaders/", $name, ".wesl")),
            )],
        );

        /// The family's WGSL, with the shared code that it uses.
        pub const SOURCE: &str = wgsl_const::link!(
            root = "family",
            packages = &[&FAMILY, &crate::shared::SHARED]
        );

        // Compiling the linked text saves linking twice. An error then has its line in `SOURCE`.
        #[cfg(any(feature = "artifact", feature = "native", feature = "wgsl"))]
        const LINKED: &[wgsl_const::Source] = &[wgsl_const::Source::new(
            concat!("../shaders/", $name, ".wgsl"),
            SOURCE,
        )];

        /// The compiled shader. A crate that names a `const` evaluates it again, so prefer the
        /// statics.
        #[cfg(feature = "artifact")]
        pub const ARTIFACT: wgsl_const::Artifact =
            wgsl_const::compile_with(LINKED, &wgsl_const::Options::new());

        /// The shader as WGSL, MSL and SPIR-V.
        #[cfg(feature = "artifact")]
        pub static SHADER: wgsl_const::Shader = frozen!(wgsl, msl, spirv);

        /// The shader in only the form that the target's wgpu backend takes.
        #[cfg(feature = "native")]
        pub static NATIVE: wgsl_const::Shader = frozen!(native);

        /// The shader as WGSL only.
        #[cfg(feature = "wgsl")]
        pub static WGSL: wgsl_const::Shader = frozen!(wgsl);

        // Whichever form is on, for layout checks. A family may have none of its own.
        #[cfg(feature = "native")]
        #[allow(unused_imports)]
        pub(crate) use self::NATIVE as FROZEN;
        #[cfg(all(feature = "artifact", not(any(feature = "native", feature = "wgsl"))))]
        #[allow(unused_imports)]
        pub(crate) use self::SHADER as FROZEN;
        #[cfg(all(feature = "wgsl", not(feature = "native")))]
        #[allow(unused_imports)]
        pub(crate) use self::WGSL as FROZEN;
    };
}

/// Copies projections out of the artifact, so that the shader is compiled once for all forms.
#[cfg(feature = "artifact")]
macro_rules! frozen {
    ($($projection:tt)+) => {
        wgsl_const::freeze!(ARTIFACT, $($projection)+).with_host_type("params", Params::PATH)
    };
}

/// Emits only the named projections.
#[cfg(all(not(feature = "artifact"), any(feature = "native", feature = "wgsl")))]
macro_rules! frozen {
    ($($projection:tt)+) => {
        wgsl_const::shader!(sources = LINKED, $($projection)+).with_host_type("params", Params::PATH)
    };
}

/// Declares a `Pod` struct, and fails the build unless it matches the family's `params` binding
/// member by member.
macro_rules! params {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident { $($(#[$field_attribute:meta])* $field:ident: $type:ty),+ $(,)? }
    ) => {
        pod! {
            $(#[$attribute])*
            pub struct $name { $($(#[$field_attribute])* $field: $type),+ }
        }

        #[cfg(any(feature = "artifact", feature = "native", feature = "wgsl"))]
        wgsl_const::assert_layout!(FROZEN, "params", $name { $($field),+ });
    };
}

/// Declares a `Pod` struct, and fails the build if it has padding.
macro_rules! pod {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty),+ $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq)]
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type),+
        }

        impl $name {
            /// Its `type_name`, by which a filter tells its own block from another family's.
            #[allow(dead_code, reason = "only a block that is bound as `params` needs it")]
            pub(crate) const PATH: &str = concat!(module_path!(), "::", stringify!($name));
        }

        const _: () = {
            const fn size_of_pod<T: bytemuck::Pod>() -> usize {
                size_of::<T>()
            }
            assert!(size_of::<$name>() == 0 $(+ size_of_pod::<$type>())+, "the struct has padding");
        };
        // SAFETY: every field is `Pod`, as checked above, so all zeros is a value of each.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: the struct is `repr(C)` and `Copy`, and as checked above its fields are `Pod`
        // and fill it.
        unsafe impl bytemuck::Pod for $name {}
    };
}

/// Declares a `Pod` struct that other blocks hold, or that several families take.
macro_rules! record {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident { $($field_visibility:vis $field:ident: $type:ty),+ $(,)? }
    ) => {
        pod! {
            $(#[$attribute])*
            $visibility struct $name { $($field_visibility $field: $type),+ }
        }

        wgsl_const::host_struct!($name { $($field),+ });
    };
}

/// Fails the build unless each record matches, member by member, the family's struct of that name.
macro_rules! check_records {
    ($($name:literal => $record:ty),+ $(,)?) => {$(
        #[cfg(any(feature = "artifact", feature = "native", feature = "wgsl"))]
        wgsl_const::assert_layout!(FROZEN, $name, $record);
    )+};
}
