//! `vertex_layout!` gives random structs their attributes, and refuses each single change to them.

use crate::host_layout::programs::{assert_only_right_builds, config};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

/// Few, so that structs share them.
const NAMES: [&str; 4] = ["position", "color", "uv", "_id"];

/// A Rust number, its size, the WGSL scalar that it feeds, and the format of its components.
type Format = (&'static str, usize, &'static str, &'static str);
const FORMATS: [Format; 13] = [
    ("u8", 1, "u32", "Uint8"),
    ("i8", 1, "i32", "Sint8"),
    ("u8", 1, "f32", "Unorm8"),
    ("i8", 1, "f16", "Snorm8"),
    ("u16", 2, "u32", "Uint16"),
    ("i16", 2, "i32", "Sint16"),
    ("u16", 2, "f32", "Unorm16"),
    ("i16", 2, "f32", "Snorm16"),
    ("u16", 2, "f16", "Float16"),
    ("f32", 4, "f32", "Float32"),
    ("f32", 4, "f16", "Float32"),
    ("u32", 4, "u32", "Uint32"),
    ("i32", 4, "i32", "Sint32"),
];

#[derive(Clone, Debug)]
struct Attribute {
    name: &'static str,
    format: Format,
    /// The field's components, and the input's.
    count: usize,
    width: usize,
}

#[derive(Clone, Debug)]
struct Buffer {
    attributes: Vec<Attribute>,
    per_instance: bool,
    /// Whether fields name their WGSL struct, or else the Rust struct has its name.
    qualified: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Unlisted,
    Misnamed,
    FedTwice,
    Retyped,
    PaddedComponents,
    FiveComponents,
    Misaligned,
    OddStride,
}

const CHANGES: [Change; 8] = {
    use Change::*;
    [
        Unlisted,
        Misnamed,
        FedTwice,
        Retyped,
        PaddedComponents,
        FiveComponents,
        Misaligned,
        OddStride,
    ]
};

fn buffer() -> impl Strategy<Value = Buffer> {
    let shape = (select(&FORMATS[..]), 1..=4_usize, 1..=4_usize).prop_filter(
        "WebGPU has the format, and it is not a packed word",
        |&((_, size, scalar, _), count, width)| {
            let is_packed = width == 1 && size * count == 4 && !scalar.starts_with('f');
            size == 4 || count != 3 && !is_packed
        },
    );
    let names = subsequence(&NAMES[..], 1..=NAMES.len()).prop_shuffle();
    (names, prop::array::uniform4(shape), any::<[bool; 2]>()).prop_map(
        |(names, shapes, [per_instance, qualified])| {
            let attribute = |(name, (format, count, width))| Attribute {
                name,
                format,
                count,
                width,
            };
            let attributes = names.into_iter().zip(shapes).map(attribute).collect();
            Buffer {
                attributes,
                per_instance,
                qualified,
            }
        },
    )
}

/// The shader has a struct for each buffer, in another order, with locations in that order.
fn wgsl(buffers: &[Buffer], order: &[usize]) -> String {
    let (mut text, mut locations) = (String::from("enable f16; "), 0..);
    for &slot in order {
        text += &format!("struct S{slot} {{ ");
        for (it, location) in buffers[slot].attributes.iter().zip(&mut locations) {
            let ty = match (it.width, it.format.2) {
                (1, scalar) => scalar.to_owned(),
                (width, scalar) => format!("vec{width}<{scalar}>"),
            };
            text += &format!("@location({location}) {}: {ty}, ", it.name);
        }
        text += "} ";
    }
    let parameters: String = order
        .iter()
        .map(|slot| format!("s{slot}: S{slot}, "))
        .collect();
    text + &format!(
        "@vertex fn main({parameters}) -> @builtin(position) vec4f {{ return vec4f(); }}"
    )
}

/// Each field takes 32 bytes with its padding, so that no change moves another.
const ROOM: usize = 32;

/// Declares `LAYOUT`, with a change to one attribute of one buffer.
fn rust(buffers: &[Buffer], change: Option<(Change, usize, usize)>) -> String {
    let (mut items, mut arguments) = (String::new(), String::new());
    for (slot, buffer) in buffers.iter().enumerate() {
        let (mut declared, mut listed) = (String::new(), String::new());
        for (index, it) in buffer.attributes.iter().enumerate() {
            let makes = |wanted| change == Some((wanted, slot, index));
            let (mut number, mut size, scalar, _) = it.format;
            let mut count = it.count;
            if makes(Change::Retyped) {
                (number, size) = (if scalar == "i32" { "u32" } else { "i32" }, 4);
            } else if makes(Change::PaddedComponents) {
                items += &format!("#[repr(C)] struct Padded({number}, [u8; 4]); ");
                items += "impl HostType for Padded { const LAYOUT: HostLayout = HostLayout::like::<Self, ";
                items += &format!("{number}>(\"Padded\"); }} ");
                (number, size, count) = ("Padded", size + 4, count.max(2));
            } else if makes(Change::FiveComponents) {
                count = 5;
            } else if makes(Change::Misaligned) {
                count = count.max(2);
            }
            let before = usize::from(makes(Change::Misaligned));
            let after = ROOM - before - size * count + usize::from(makes(Change::OddStride));
            let ty = if count == 1 {
                number.to_owned()
            } else {
                format!("[{number}; {count}]")
            };
            declared += &format!(
                "_a{index}: [u8; {before}], {}: {ty}, _b{index}: [u8; {after}], ",
                it.name
            );
            let owner = if buffer.qualified {
                format!("S{slot}.")
            } else {
                String::new()
            };
            let wrong = if makes(Change::Misnamed) { "s" } else { "" };
            if !makes(Change::Unlisted) {
                listed += &format!("{0} as \"{owner}{0}{wrong}\", ", it.name);
            }
            if makes(Change::FedTwice) {
                declared += &format!("again: {ty}, _d: [u8; {after}], ");
                listed += &format!("again as \"{owner}{}\", ", it.name);
            }
        }
        let name = format!("{}{slot}", if buffer.qualified { "Host" } else { "S" });
        let step = if buffer.per_instance {
            "instance"
        } else {
            "vertex"
        };
        items += &format!("#[repr(C, packed)] struct {name} {{ {declared} }} ");
        arguments += &format!("{step}: {name} {{ {listed} }}, ");
    }
    items + &format!("const LAYOUT: VertexLayout = vertex_layout!(SHADER, \"main\", {arguments});")
}

/// A constant that asserts all of `LAYOUT`.
fn expectation(buffers: &[Buffer], order: &[usize]) -> String {
    let (mut slots, mut attributes, mut locations) = (String::new(), String::new(), 0..);
    for Buffer {
        attributes,
        per_instance,
        ..
    } in buffers
    {
        let stride = ROOM * attributes.len();
        slots +=
            &format!("VertexBuffer {{ stride: {stride}, per_instance: {per_instance}, .. }}, ");
    }
    for &slot in order {
        for ((index, it), location) in buffers[slot]
            .attributes
            .iter()
            .enumerate()
            .zip(&mut locations)
        {
            attributes += &format!(
                "VertexAttribute {{ buffer: {slot}, location: {location}, offset: {}, component: VertexComponent::{}, components: {}, .. }}, ",
                ROOM * index,
                it.format.3,
                it.count
            );
        }
    }
    format!(
        "const _: () = assert!(matches!((LAYOUT.buffers(), LAYOUT.attributes()), ([{slots}], [{attributes}])));"
    )
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn only_the_unchanged_structs_pass(
        buffers in prop::collection::vec(buffer(), 1..=3),
        mut order in Just(vec![0_usize, 1, 2]).prop_shuffle(),
        [slot, index] in any::<[Index; 2]>(),
    ) {
        order.retain(|&slot| slot < buffers.len());
        let slot = slot.index(buffers.len());
        let index = index.index(buffers[slot].attributes.len());
        let wrong = CHANGES.map(|change| rust(&buffers, Some((change, slot, index))));
        let right = rust(&buffers, None) + &expectation(&buffers, &order);
        assert_only_right_builds(&wgsl(&buffers, &order), &right, &wrong);
    }
}
