//! `assert_layout!` passes a random struct's Rust twin, and refuses each single change to that.
//! Layouts are worked out here from the specification's rules, not asked of the compiler.

use super::programs::{assert_only_right_builds, config};
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A scalar in WGSL, in Rust, another Rust type of its size, and that size.
type Scalar = (&'static str, &'static str, &'static str, usize);
const SCALARS: [Scalar; 4] = [
    ("f32", "f32", "u32", 4),
    ("f16", "u16", "i16", 2),
    ("i32", "i32", "f32", 4),
    ("u32", "u32", "i32", 4),
];

#[derive(Clone, Debug)]
enum Type {
    /// A scalar has one component.
    Vector(Scalar, usize),
    /// Columns, rows, and whether Rust has one flat array.
    Matrix(Scalar, usize, usize, bool),
    Array(Box<Type>, usize),
    Struct(Vec<Member>),
}

#[derive(Clone, Debug)]
struct Member {
    ty: Type,
    underscored: bool,
    /// Whether the field has another name, and is paired by `as`.
    renamed: bool,
    /// Whether it has `@align(32)` and a `@size` of 8 more.
    spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Retyped,
    Shortened,
    PaddedComponents,
    Moved,
    Swapped,
    Misnamed,
    Unlisted,
    UnlistedInWrapper,
    PairedTwice,
    Grown,
}

const CHANGES: [Change; 10] = {
    use Change::*;
    [
        Retyped,
        Shortened,
        PaddedComponents,
        Moved,
        Swapped,
        Misnamed,
        Unlisted,
        UnlistedInWrapper,
        PairedTwice,
        Grown,
    ]
};

fn members(ty: impl Strategy<Value = Type>) -> impl Strategy<Value = Type> {
    let member = (ty, any::<[bool; 2]>(), prop::bool::weighted(0.2)).prop_map(
        |(ty, [underscored, renamed], spaced)| Member {
            ty,
            underscored,
            renamed,
            spaced,
        },
    );
    prop::collection::vec(member, 1..5).prop_map(Type::Struct)
}

fn types() -> impl Strategy<Value = Type> {
    let leaf = prop_oneof![
        3 => (select(&SCALARS[..]), 1..=4_usize).prop_map(|(of, len)| Type::Vector(of, len)),
        1 => (select(&SCALARS[..2]), 2..=4_usize, 2..=4_usize, any::<bool>())
            .prop_map(|(of, columns, rows, flat)| Type::Matrix(of, columns, rows, flat)),
    ];
    leaf.prop_recursive(2, 8, 3, |inner| {
        let array = (inner.clone(), 1..4_usize).prop_map(|(of, len)| Type::Array(of.into(), len));
        prop_oneof![array, members(inner)]
    })
}

/// A type in both languages, with WGSL's layout.
struct Twin {
    wgsl: String,
    rust: String,
    size: usize,
    align: usize,
}

/// Writes both languages' declarations, and makes the change at one of the places that allow it.
#[derive(Default)]
struct Writer {
    wgsl: String,
    rust: String,
    structs: usize,
    change: Option<(Change, usize)>,
    places: usize,
}

impl Writer {
    fn makes(&mut self, change: Change) -> bool {
        let is_here = self.change == Some((change, self.places));
        self.places += usize::from(self.change.is_some_and(|(wanted, _)| wanted == change));
        is_here
    }

    /// Declares a Rust struct of `(name, type, how it is listed)`.
    fn declare(&mut self, fields: &[(String, String, String)]) -> String {
        let name = format!("Host{}", self.rust.len());
        let declared: String = fields
            .iter()
            .map(|(name, ty, _)| format!("{name}: {ty}, "))
            .collect();
        let listed = fields
            .iter()
            .map(|field| field.2.as_str())
            .filter(|it| !it.is_empty());
        let listed = Vec::from_iter(listed).join(", ");
        self.rust += &format!(
            "#[repr(C)] struct {name} {{ {declared} }} host_struct!({name} {{ {listed} }}); "
        );
        name
    }

    /// A struct of a value and some bytes after it.
    fn wrap(&mut self, value: String, bytes: usize, are_listed: bool) -> String {
        let listed = if are_listed { "_rest" } else { "" };
        self.declare(&[
            ("value".into(), value, "value".into()),
            ("_rest".into(), format!("[u8; {bytes}]"), listed.into()),
        ])
    }

    /// An array of `len` elements, each `stride` bytes.
    fn array(&mut self, element: String, stride: usize, len: usize) -> String {
        if self.makes(Change::Shortened) {
            return self.wrap(format!("[{element}; {}]", len - 1), stride, true);
        }
        format!("[{element}; {len}]")
    }

    /// One number, or an array of `len`.
    fn numbers(&mut self, (_, right, wrong, width): Scalar, len: usize) -> String {
        let number = if self.makes(Change::Retyped) {
            wrong
        } else {
            right
        };
        if len.is_multiple_of(2) && self.makes(Change::PaddedComponents) {
            return format!("[{}; {}]", self.wrap(number.into(), width, true), len / 2);
        }
        if len == 1 {
            number.into()
        } else {
            self.array(number.into(), width, len)
        }
    }

    fn twin(&mut self, ty: &Type) -> Twin {
        let (wgsl, rust, size, align) = match *ty {
            Type::Vector(of @ (scalar, .., width), len) => {
                let wgsl = if len == 1 {
                    scalar.into()
                } else {
                    format!("vec{len}<{scalar}>")
                };
                (
                    wgsl,
                    self.numbers(of, len),
                    len * width,
                    len.next_power_of_two() * width,
                )
            }
            Type::Matrix(of @ (scalar, .., width), columns, rows, is_flat) => {
                let stride = rows.next_power_of_two() * width;
                let rust = if is_flat {
                    self.numbers(of, columns * stride / width)
                } else {
                    let column = self.numbers(of, rows);
                    let column = self.wrap(column, stride - rows * width, true);
                    self.array(column, stride, columns)
                };
                (
                    format!("mat{columns}x{rows}<{scalar}>"),
                    rust,
                    columns * stride,
                    stride,
                )
            }
            Type::Array(ref element, len) => {
                let Twin {
                    wgsl,
                    mut rust,
                    size,
                    align,
                } = self.twin(element);
                let stride = size.next_multiple_of(align);
                if stride > size {
                    let is_listed = !self.makes(Change::UnlistedInWrapper);
                    rust = self.wrap(rust, stride - size, is_listed);
                }
                (
                    format!("array<{wgsl}, {len}>"),
                    self.array(rust, stride, len),
                    len * stride,
                    align,
                )
            }
            Type::Struct(ref members) => return self.structure(members),
        };
        Twin {
            wgsl,
            rust,
            size,
            align,
        }
    }

    fn structure(&mut self, members: &[Member]) -> Twin {
        let padding = |index, bytes| {
            let name = format!("_pad{index}");
            (name.clone(), format!("[u8; {bytes}]"), name)
        };
        let (mut declared, mut fields) = (String::new(), Vec::new());
        // Where WGSL's last member ends, and where Rust's last field does.
        let (mut end, mut rust_end, mut align) = (0_usize, 0, 1);
        for (index, member) in members.iter().enumerate() {
            let twin = self.twin(&member.ty);
            let (mut member_size, mut member_align) = (twin.size, twin.align);
            if member.spaced {
                (member_size, member_align) = (member_size + 8, 32);
                declared += &format!("@align(32) @size({member_size}) ");
            }
            let name = format!("{}m{index}", if member.underscored { "_" } else { "" });
            declared += &format!("{name}: {}, ", twin.wgsl);
            let offset = end.next_multiple_of(member_align);
            let moved = if self.makes(Change::Moved) { 4 } else { 0 };
            fields.push(padding(index, offset - rust_end + moved));
            let field = if member.renamed {
                format!("f{index}")
            } else {
                name.clone()
            };
            let listed = if self.makes(Change::Unlisted) {
                String::new()
            } else if self.makes(Change::Misnamed) {
                format!("{field} as \"{name}x\"")
            } else if member.renamed {
                format!("{field} as {name:?}")
            } else {
                field.clone()
            };
            fields.push((field, twin.rust, listed));
            if index > 0 && self.makes(Change::Swapped) {
                fields.swap(2 * index - 1, 2 * index + 1);
            }
            if self.makes(Change::PairedTwice) {
                fields.push((
                    "again".into(),
                    "[u8; 0]".into(),
                    format!("again as {name:?}"),
                ));
            }
            (end, rust_end, align) = (
                offset + member_size,
                offset + twin.size,
                align.max(member_align),
            );
        }
        let size = end.next_multiple_of(align);
        let grown = if self.makes(Change::Grown) { 4 } else { 0 };
        fields.push(padding(members.len(), size - rust_end + grown));
        self.structs += 1;
        let wgsl = format!("S{}", self.structs);
        self.wgsl += &format!("struct {wgsl} {{ {declared} }} ");
        Twin {
            wgsl,
            rust: self.declare(&fields),
            size,
            align,
        }
    }
}

fn write(ty: &Type, change: Option<(Change, usize)>) -> Writer {
    let mut writer = Writer {
        change,
        ..Writer::default()
    };
    let Twin { wgsl, rust, .. } = writer.twin(ty);
    writer.rust += &format!("assert_layout!(SHADER, {wgsl:?}, {rust});");
    writer
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn only_the_unchanged_twin_passes(ty in members(types()), place: Index) {
        let wrong = CHANGES.iter().filter_map(|&change| {
            let places = write(&ty, Some((change, usize::MAX))).places;
            (places > 0).then(|| write(&ty, Some((change, place.index(places)))).rust)
        });
        let right = write(&ty, None);
        assert_only_right_builds(&format!("enable f16; {}", right.wgsl), &right.rust, &Vec::from_iter(wrong));
    }
}
