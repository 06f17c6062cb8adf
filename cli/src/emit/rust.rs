//! `emit --target rust`: the shader's structs as padded Rust structs, with checks of their layouts.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use wgsl_const::host::mirror::Mirror;
use wgsl_const::reflect::{Reflection, Scalar, Type, TypeKind};

/// The Rust path of a `Shader`, such as `crate::SKY`.
#[derive(Clone)]
pub struct ShaderPath(String);

impl FromStr for ShaderPath {
    type Err = &'static str;

    fn from_str(path: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| {
            name.starts_with(|first: char| !first.is_numeric())
                && name.chars().all(|it| it.is_alphanumeric() || it == '_')
        };
        let mut names = path.strip_prefix("::").unwrap_or(path).split("::");
        if names.all(is_name) {
            Ok(Self(path.into()))
        } else {
            Err("expected a Rust path, such as `crate::SKY`")
        }
    }
}

/// The text of the Rust file.
pub struct Structs<'a> {
    pub shader: Reflection<'a>,
    /// What to hold the structs against. Without it they are held to today's offsets.
    pub against: Option<&'a ShaderPath>,
}

impl Display for Structs<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let source = self.shader.name();
        writeln!(
            out,
            "// The structs of {source:?}, by `wgsl-const emit --target rust`."
        )?;
        writeln!(
            out,
            "// They need the crates `wgsl-const`, and `bytemuck` with `derive`."
        )?;
        if self.against.is_none() {
            writeln!(
                out,
                "// With `--against PATH`, `assert_layout!` holds them against your `Shader`."
            )?;
        }
        let mut known = HashMap::new();
        for wgsl in self.shader.structs() {
            let mirror = Mirror::new(wgsl, self.shader);
            let name = wgsl.name().unwrap_or_default();
            if has_bool(wgsl, &mut known) {
                writeln!(out, "\n// `{name}` has a `bool`, so no buffer can hold it.")?;
            } else if mirror.size() == 0 {
                writeln!(
                    out,
                    "\n// `{name}` is one runtime-sized array: use a slice of its elements."
                )?;
            } else {
                self.write_struct(name, mirror, out)?;
            }
        }
        Ok(())
    }
}

impl Structs<'_> {
    fn write_struct(&self, wgsl: &str, mirror: Mirror<'_>, out: &mut Formatter<'_>) -> fmt::Result {
        let (name, (before, after)) = (mirror.name(), mirror.surroundings());
        let (name, mut cursor) = (name.as_str(), mirror);
        let (mut fields, mut listing, mut offsets) = (String::new(), Vec::new(), String::new());
        while let Some(row) = cursor.next_row() {
            let (field, offset) = (row.name.as_str(), row.offset);
            fields += &format!("    pub {field}: {},\n", row.ty.as_str());
            offsets +=
                &format!("    assert!(::core::mem::offset_of!({name}, {field}) == {offset});\n");
            listing.push(row.listing.as_str().to_owned());
        }
        write!(
            out,
            "\n{}pub struct {name} {{\n{fields}}}\n{}",
            before.as_str(),
            after.as_str()
        )?;
        writeln!(
            out,
            "::wgsl_const::host_struct!({name} {{ {} }});",
            listing.join(", ")
        )?;
        // A binding of that name would be found first.
        let is_hidden =
            self.shader.find_resource(wgsl).is_some() || self.shader.find_immediate(wgsl).is_some();
        match self.against {
            Some(ShaderPath(shader)) if !is_hidden => {
                writeln!(
                    out,
                    "::wgsl_const::assert_layout!({shader}, \"{wgsl}\", {name});"
                )
            }
            _ => {
                let size = mirror.size();
                writeln!(
                    out,
                    "const _: () = {{\n{offsets}    assert!(::core::mem::size_of::<{name}>() == {size});\n}};"
                )
            }
        }
    }
}

/// `known` keeps the answer for each struct, since one may be nested very many times.
fn has_bool<'a>(ty: Type<'a>, known: &mut HashMap<Option<&'a str>, bool>) -> bool {
    match ty.kind() {
        TypeKind::Array { element, .. } => has_bool(element, known),
        TypeKind::Struct if let Some(&answer) = known.get(&ty.name()) => answer,
        TypeKind::Struct => {
            let answer = ty.members().any(|member| has_bool(member.ty(), known));
            known.insert(ty.name(), answer);
            answer
        }
        _ => ty.scalar() == Some(Scalar::Bool),
    }
}
