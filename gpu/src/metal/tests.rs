//! The Metal slot logic, checked without Metal against the numbering that wgpu documents in its
//! source: immediates first, then groups in order, each visible entry taking the next slot of its kind.

use super::*;
use crate::binding::{Adjustments, derive};
use wgpu::ShaderStages;
use wgsl_const::runtime::{Compiled, compile};

const SOURCE: &str = "
    @group(0) @binding(0) var<uniform> camera: vec4f;
    @group(0) @binding(1) var<storage> lights: array<vec4f>;
    @group(0) @binding(4) var sky: texture_2d<f32>;
    @group(2) @binding(3) var skin: texture_2d<f32>;
    @group(2) @binding(5) var skin_sampler: sampler;
    @group(2) @binding(7) var<storage> weights: array<f32>;
    @group(2) @binding(8) var<uniform> tint: vec4f;
    var<immediate> time: f32;
    @vertex fn place() -> @builtin(position) vec4f {
        return camera * time + textureLoad(sky, vec2(0), 0);
    }
    @fragment fn main() -> @location(0) vec4f {
        return textureSample(skin, skin_sampler, lights[1].xy) * weights[2] * tint;
    }";

/// The layout that some entry points derive on Metal.
struct Layout(Vec<(Vec<BindGroupLayoutEntry>, Option<u32>)>);

impl Layout {
    fn new(entries: &[EntryPoint<'_>], given: &[(&str, BindGroupLayoutEntry)]) -> Self {
        let group = |group| {
            let given = if group == 0 { given } else { &[] };
            let bindings = derive(
                &Vec::from_iter(entries.iter().map(|&it| (it, group))),
                given,
                &Adjustments::default(),
            )
            .unwrap();
            sizes::entries(&bindings, true)
        };
        Self((0..3).map(group).collect())
    }

    fn groups(&self) -> Vec<Group<'_>> {
        self.0
            .iter()
            .map(|(entries, sizes)| Group {
                entries,
                sizes_binding: *sizes,
            })
            .collect()
    }
}

/// Each parameter of the entry function that has a slot, as `name kind(slot)`.
fn slots(msl: &str, entry: EntryPoint<'_>) -> Vec<String> {
    let words: Vec<_> = msl[signature(msl, entry.msl_name()).unwrap()]
        .split_whitespace()
        .collect();
    let slot = |pair: &[&str]| {
        let attribute = pair[1].strip_prefix("[[")?.split("]]").next()?;
        let has_slot = [BUFFER, TEXTURE, SAMPLER]
            .iter()
            .any(|kind| attribute.starts_with(kind));
        has_slot.then(|| {
            format!(
                "{} {attribute}",
                pair[0].trim_matches(|c: char| !c.is_alphanumeric())
            )
        })
    };
    let mut slots: Vec<_> = words.windows(2).filter_map(slot).collect();
    slots.sort_by_key(|slot| slot.split(' ').nth(1).map(str::to_owned));
    slots
}

fn entries(shader: &Compiled) -> [EntryPoint<'_>; 2] {
    ["place", "main"].map(|name| shader.reflection().entry_point(name))
}

#[test]
fn reflection_has_the_slots_of_the_frozen_text() {
    let shader = compile(SOURCE).unwrap();
    let [place, main] = entries(&shader);
    let msl = shader.msl().unwrap();
    assert_eq!(
        slots(msl, place),
        ["time buffer(0)", "camera buffer(1)", "sky texture(0)"]
    );
    assert_eq!(
        slots(msl, main),
        [
            "lights buffer(0)",
            "sizes0 buffer(1)",
            "weights buffer(2)",
            "tint buffer(3)",
            "sizes2 buffer(4)",
            "skin_sampler sampler(0)",
            "skin texture(0)"
        ]
    );
    let reflected = |entry: EntryPoint<'_>| -> Vec<_> {
        entry
            .resources()
            .map(|it| entry.metal_slots(it.name()).unwrap())
            .map(|it| (it.slot, it.sizes))
            .collect()
    };
    assert_eq!(reflected(place), [(1, None), (0, None)]);
    assert_eq!(
        reflected(main),
        [(0, Some(1)), (0, None), (0, None), (2, Some(4)), (3, None)]
    );
    assert_eq!(place.metal_slots("tint"), None);
}

#[test]
fn the_other_stages_immediates_shift_the_buffers() {
    let shader = compile(SOURCE).unwrap();
    let (entries, msl) = (entries(&shader), shader.msl().unwrap());
    let layout = Layout::new(&entries, &[]);
    let moved = renumber(msl, entries[1], &layout.groups(), true).unwrap();
    // Group 0's table of sizes is at binding 2, and group 2's at binding 0.
    assert_eq!(
        slots(&moved, entries[1]),
        [
            "lights buffer(1)",
            "sizes0 buffer(2)",
            "sizes2 buffer(3)",
            "weights buffer(4)",
            "tint buffer(5)",
            "skin_sampler sampler(0)",
            "skin texture(0)"
        ]
    );
    assert_eq!(
        slots(&moved, entries[0]),
        slots(msl, entries[0]),
        "the other entry point is left alone"
    );
    assert_eq!(
        renumber(msl, entries[0], &layout.groups(), true).as_deref(),
        Some(msl)
    );
}

#[test]
fn visible_entries_take_slots_whether_used_or_not() {
    let shader = compile(SOURCE).unwrap();
    let main = entries(&shader)[1];
    let given = |binding, visibility, ty| {
        (
            "given",
            BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            },
        )
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let layout = Layout::new(
        &[main],
        &[
            given(0, ShaderStages::FRAGMENT, BindingType::ExternalTexture),
            given(2, ShaderStages::VERTEX, sampler),
            given(9, ShaderStages::VERTEX_FRAGMENT, sampler),
        ],
    );
    let moved = renumber(shader.msl().unwrap(), main, &layout.groups(), false).unwrap();
    assert_eq!(
        slots(&moved, main),
        [
            "lights buffer(1)",
            "sizes0 buffer(2)",
            "sizes2 buffer(3)",
            "weights buffer(4)",
            "tint buffer(5)",
            "skin_sampler sampler(1)",
            "skin texture(3)"
        ]
    );
}

#[test]
fn a_size_that_the_stage_cannot_read_is_named() {
    let shader = compile(SOURCE).unwrap();
    let main = entries(&shader)[1];
    let refusal =
        |layout: Layout| fit(shader.msl().unwrap(), main, &layout.groups(), false).unwrap_err();
    let (mut absent, mut unseen) = (Layout::new(&[main], &[]), Layout::new(&[main], &[]));
    absent.0[2].1 = None;
    unseen.0[2].0[0].visibility = ShaderStages::VERTEX;
    for layout in [absent, unseen] {
        assert!(refusal(layout).starts_with("MSL needs the size of `weights`, and group 2"));
    }
}

#[test]
fn only_the_stages_with_a_runtime_sized_buffer_see_a_table() {
    let shader = compile(SOURCE).unwrap();
    let layout = Layout::new(&entries(&shader), &[]);
    assert_eq!(layout.0[2].0[0].visibility, ShaderStages::FRAGMENT);
    assert_eq!(Layout::new(&entries(&shader)[..1], &[]).0[0].1, None);
}
