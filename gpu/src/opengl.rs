//! What wgpu's OpenGL backend would misread. naga writes a buffer's type into GLSL member by member,
//! without `@align` and `@size`, and GLSL then lays it out by its own rules.

use std::collections::HashMap;
use wgsl_const::reflect::{ArrayLength, EntryPoint, ResourceKind, Type, TypeKind};

/// Why OpenGL would read other bytes of a buffer or of the immediate data than WGSL means, if it would.
pub(crate) fn misreading(entry: EntryPoint<'_>) -> Option<String> {
    let buffers = entry.resources().filter_map(|resource| {
        let least_align = match resource.kind() {
            ResourceKind::UniformBuffer => STD140_ALIGN,
            ResourceKind::StorageBuffer => 1,
            _ => return None,
        };
        Some((resource.name(), resource.ty(), least_align))
    });
    let immediate = entry.immediate().map(|data| (data.name(), data.ty(), 1));
    buffers.chain(immediate).find_map(|(name, ty, least_align)| {
        let mut rules = Rules {
            least_align,
            structs: HashMap::new(),
        };
        rules.learn_structs(ty);
        let fault = rules.layout(ty).err()?;
        Some(format!(
            "OpenGL would misread `{name}{fault}; use members of padding for `@align` and `@size`, \
             and in a uniform buffer, vectors for a matrix of two rows"
        ))
    })
}

/// What a uniform buffer's arrays, matrices and structures are aligned to at least.
const STD140_ALIGN: u64 = 16;

#[derive(Clone, Copy)]
struct Layout {
    size: u64,
    align: u64,
}

/// GLSL's rules for one kind of buffer.
struct Rules<'a> {
    least_align: u64,
    /// Those laid out so far, by name.
    structs: HashMap<&'a str, Verdict>,
}

/// The error is the end of a path to the first part that GLSL puts elsewhere, and how.
type Verdict = Result<Layout, String>;

/// What is inside all the arrays of `ty`, and their lengths and strides from the outermost on.
fn peel(mut ty: Type<'_>) -> (Type<'_>, Vec<(ArrayLength, u32)>) {
    let mut arrays = Vec::new();
    while let TypeKind::Array {
        element,
        len,
        stride,
        ..
    } = ty.kind()
    {
        arrays.push((len, stride));
        ty = element;
    }
    (ty, arrays)
}

impl<'a> Rules<'a> {
    /// Lays out the structures in `ty`, each after those that it holds.
    fn learn_structs(&mut self, ty: Type<'a>) {
        let mut pending = vec![(peel(ty).0, false)];
        while let Some((ty, has_members)) = pending.pop() {
            let Some(name) = ty.name().filter(|name| !self.structs.contains_key(name)) else {
                continue;
            };
            if has_members {
                self.structs.insert(name, self.structure(ty));
            } else {
                pending.push((ty, true));
                pending.extend(ty.members().map(|member| (peel(member.ty()).0, false)));
            }
        }
    }

    /// The structures in `ty` must have been learnt.
    fn layout(&self, ty: Type<'a>) -> Verdict {
        let (inner, arrays) = peel(ty);
        let mut verdict = match (inner.name(), inner.kind()) {
            (Some(name), _) => self.structs[name].clone(),
            (
                _,
                TypeKind::Matrix {
                    columns, stride, ..
                },
            ) => {
                let column = Layout {
                    size: stride.into(),
                    align: stride.into(),
                };
                self.repeat(column, Some(columns), stride)
            }
            _ => Ok(Layout {
                size: inner.size().into(),
                align: inner.align().into(),
            }),
        };
        for (len, stride) in arrays.into_iter().rev() {
            let count = match len {
                ArrayLength::Fixed(count) => Some(count),
                _ => None,
            };
            verdict = verdict
                .map_err(|fault| format!("[]{fault}"))
                .and_then(|element| self.repeat(element, count, stride));
        }
        verdict
    }

    fn repeat(&self, part: Layout, count: Option<u32>, meant: u32) -> Verdict {
        let align = part.align.max(self.least_align);
        let stride = part.size.next_multiple_of(align);
        if stride != meant.into() && count != Some(1) {
            return Err(format!("` with a stride of {stride} bytes, not {meant}"));
        }
        Ok(Layout {
            size: stride * u64::from(count.unwrap_or(1)),
            align,
        })
    }

    fn structure(&self, ty: Type<'a>) -> Verdict {
        let (mut end, mut align) = (0_u64, self.least_align);
        for member in ty.members() {
            let (name, meant) = (member.name(), member.offset());
            let inner = (self.layout(member.ty())).map_err(|fault| format!(".{name}{fault}"))?;
            let offset = end.next_multiple_of(inner.align);
            if offset != meant.into() {
                return Err(format!(".{name}` at offset {offset}, not {meant}"));
            }
            (end, align) = (offset + inner.size, align.max(inner.align));
        }
        let size = end.next_multiple_of(align);
        Ok(Layout { size, align })
    }
}

#[cfg(test)]
mod tests {
    use super::misreading;

    fn fault(structs: &str, variable: &str) -> Option<String> {
        let source = format!("{structs} {variable}; @fragment fn main() {{ _ = &v; }}");
        let shader = wgsl_const::runtime::compile(&source).unwrap();
        let message = misreading(shader.reflection().entry_point("main"))?;
        let (_, fault) = message.split_once("misread ").unwrap();
        Some(fault.split_once(';').unwrap().0.to_owned())
    }

    #[test]
    fn only_a_layout_that_glsl_has_passes() {
        let structs = "struct Plain { a: f32, b: vec3f, c: f32, d: mat3x3f, @align(16) e: vec2f }
            struct Aligned { a: f32, @align(16) b: f32 }
            struct Sized { @size(16) a: f32 }
            struct Flat { a: vec4f, m: mat3x2f }
            struct Outer { a: Plain, b: array<Aligned, 2> }";
        let rows = [
            ("uniform", "array<Plain, 2>", None),
            ("storage", "array<Plain>", None),
            ("storage", "array<Flat>", None),
            ("storage", "Sized", None),
            ("uniform", "array<Sized, 2>", None),
            ("storage", "Outer", Some("`v.b[].b` at offset 4, not 16")),
            ("immediate", "Aligned", Some("`v.b` at offset 4, not 16")),
            (
                "storage",
                "array<Sized>",
                Some("`v` with a stride of 4 bytes, not 16"),
            ),
            (
                "uniform",
                "Flat",
                Some("`v.m` with a stride of 16 bytes, not 8"),
            ),
        ];
        for (space, ty, expected) in rows {
            let binding = if space == "immediate" {
                ""
            } else {
                "@group(0) @binding(0)"
            };
            let found = fault(structs, &format!("{binding} var<{space}> v: {ty}"));
            assert_eq!(found.as_deref(), expected, "{space} {ty}");
        }
    }
}
