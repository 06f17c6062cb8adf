//! Hazards, shared memory and provenance.

use std::io::Write;
use std::process::{Command, Stdio};

use wgsl_const::Projection;
use wgsl_const_program::cpu::{Buffer, Cpu};
use wgsl_const_program::{Bindings, Gpu, NodeKind, Path, Program};
use wgsl_const_tests::device::{assert_layer_silent, shared};

use crate::rig::{Rig, encoder, gpu};

fn named<T>(totals: Vec<(Path, T)>) -> Vec<(String, T)> {
    totals
        .into_iter()
        .map(|(path, total)| (path.to_string(), total))
        .collect()
}

#[test]
fn nodes_wait_only_for_their_hazards() {
    let mut program = Program::new();
    let [a, b, c, beside_a] =
        ["a", "b", "c", "beside a"].map(|name| program.external_vector::<f32>(name, 1));
    program.fill(a, 1.0);
    program.fill(b, 2.0);
    program.copy(c, a);
    program.scale(b, 2.0, a);
    program.fill(beside_a, 3.0);
    let [shared, second, third] = [2, 1, 1].map(|len| Buffer::new(&vec![0_f32; len]));
    let mut bindings = Bindings::new();
    bindings
        .chunks(a, [(&shared, 0..4)])
        .chunks(beside_a, [(&shared, 4..8)])
        .vector(b, &second)
        .vector(c, &third);
    let graph = Cpu::new().run(&program, &bindings);
    let nodes = Vec::from_iter(graph.nodes().iter().map(|node| (node.kind(), node.after())));
    let (compute, copy) = (NodeKind::Compute, NodeKind::Copy);
    assert_eq!(
        nodes,
        [
            (compute, &[][..]),
            (compute, &[]),
            (copy, &[0]),
            (compute, &[0, 1]),
            (compute, &[0, 2, 3])
        ]
    );
}

#[test]
fn a_chain_of_transients_takes_two_buffers() {
    const BYTES: u64 = 4096;
    let mut program = Program::new();
    let x = program.external_vector::<f32>("x", BYTES / 4);
    let last = program.group("chain", |program| {
        (0..10).fold(x, |last, _| {
            let next = program.vector("next", x.len());
            program.scale(next, 2.0, last);
            next
        })
    });
    program.copy(x, last);
    let buffer = Buffer::new(&[1_f32; BYTES as usize / 4]);
    let graph = Cpu::new().run(&program, Bindings::new().vector(x, &buffer));
    assert_eq!(buffer.read::<f32>()[7], 1024.0);
    assert_eq!(graph.memory() / BYTES, 2);
    let memory = named(graph.memory_by_operation());
    assert_eq!(
        memory[..3],
        [
            (String::new(), 10 * BYTES),
            ("chain".into(), 10 * BYTES),
            ("chain/scale".into(), BYTES)
        ]
    );
    assert_eq!(memory.len(), 12);
}

#[test]
fn what_a_loop_reads_again_keeps_its_memory() {
    let mut program = Program::new();
    let x = program.external_vector::<f32>("x", 1);
    let [step, late] = ["step", "late"].map(|name| program.vector(name, 1));
    program.fill(step, 1.0);
    program.repeat("loop", 3, |program| {
        program.multiply_add(x, 1.0, step, x);
        // This comes after the last node that names `step`.
        program.scale(late, 2.0, x);
        program.copy(x, late);
    });
    let buffer = Buffer::new(&[0_f32]);
    Cpu::new().run(&program, Bindings::new().vector(x, &buffer));
    assert_eq!(buffer.read::<f32>(), [14.0]);
}

#[test]
fn a_matrix_is_divided_before_the_loops_that_leave_its_offsets_alone() {
    let mut program = Program::new();
    let [fixed, changing] = ["f", "c"].map(|name| program.external_sparse_matrix(name, [2, 2], 2));
    let later_offsets = program.external_vector("later", 3);
    let [x, y] = ["x", "y"].map(|name| program.external_vector::<f32>(name, 2));
    let go_on = program.literal(true);
    program.repeat("outer", 2, |program| {
        program.repeat("inner", 3, |program| {
            program.sparse_product(y, changing, x);
            program.multiply_add(x, 1.0, y, x);
        });
        program.repeat_while("gated", go_on, 2, |program| {
            program.sparse_product(y, fixed, x);
            program.multiply_add(x, 1.0, y, x);
        });
        program.copy(changing.offsets, later_offsets);
    });
    let (result, mut bindings) = (Buffer::new(&[1_f32, 2.0]), Bindings::new());
    for matrix in [fixed, changing] {
        bindings
            .vector(matrix.offsets, &Buffer::new(&[0_u32, 1, 2]))
            .vector(matrix.columns, &Buffer::new(&[0_u32, 1]))
            .vector(matrix.values, &Buffer::new(&[1_f32; 2]));
    }
    bindings
        .vector(later_offsets, &Buffer::new(&[0_u32, 0, 1]))
        .vector(x, &result)
        .vector(y, &Buffer::new(&[0_f32; 2]));
    let graph = Cpu::new().run(&program, &bindings);
    // Five doublings, three times the first added to the second, and two more doublings.
    assert_eq!(result.read::<f32>(), [128.0, 640.0]);
    let products = |name: &str| {
        let nodes = graph.nodes().iter();
        let own = nodes.filter(|node| node.paths()[0].to_string().contains(name));
        Vec::from_iter(own.map(|node| (node.runs(), node.is_gated())))
    };
    assert_eq!(products("inner/sparse"), [(2, false), (6, false)]);
    assert_eq!(products("gated/sparse"), [(1, false), (4, true)]);
}

/// More commands than one set of queries can time.
const ROUNDS: u32 = 700;

fn halving(group: &str) -> (Program, wgsl_const_program::Vector<f32>) {
    let mut program = Program::new();
    let x = program.external_vector::<f32>("x", 64);
    let (kept, go_on) = (program.vector("kept", 64), program.literal(true));
    program.copy(kept, x);
    program.repeat_while(group, go_on, ROUNDS, |program| {
        program.scale(x, 0.5, x);
        let square = program.dot(x, x);
        let is_long = program.less(1.0, square);
        program.assign(go_on, is_long);
    });
    (program, x)
}

#[test]
fn each_node_has_its_operations_and_its_time() {
    let ((program, x), buffer) = (halving("halve"), Gpu::buffer(&[8_f32; 64]));
    let commands = gpu(Projection::Spirv)
        .compile(&program, Bindings::new().vector(x, &buffer))
        .unwrap();
    let nodes = commands
        .graph()
        .nodes()
        .iter()
        .map(|node| (format!("{:?}", node.paths()), node.is_gated(), node.runs()));
    let expected = [
        (r#"["copy"]"#, false, 1),
        (r#"["literal", "halve"]"#, false, 1),
        (r#"["halve/scale"]"#, true, ROUNDS),
        (r#"["halve/dot"]"#, true, ROUNDS),
        (
            r#"["halve/dot", "halve/less", "halve/assign", "halve"]"#,
            false,
            ROUNDS,
        ),
    ];
    assert_eq!(
        Vec::from_iter(nodes),
        expected.map(|(paths, is_gated, runs)| (paths.to_owned(), is_gated, runs.into()))
    );

    let mut encoder = encoder();
    let timer = commands.record_timed(&mut encoder).unwrap();
    assert!(timer.by_operation(&shared().queue).is_err());
    assert_eq!(
        shared().finish_and_read(encoder, &buffer),
        [0.125_f32.to_bits(); 64]
    );
    assert_layer_silent();
    // Another test's poll may be the one that maps the timestamps.
    let times = named(
        std::iter::repeat_with(|| timer.by_operation(&shared().queue))
            .take(1_000_000)
            .find_map(Result::ok)
            .unwrap(),
    );
    let names = Vec::from_iter(times.iter().map(|time| time.0.as_str()));
    assert_eq!(
        names,
        [
            "",
            "copy",
            "literal",
            "halve",
            "halve/scale",
            "halve/dot",
            "halve/less",
            "halve/assign"
        ]
    );
    assert_eq!(times[0].1, times[1].1 + times[2].1 + times[3].1);
    assert!(!times[4].1.is_zero());
}

#[test]
fn graphviz_shows_any_name_as_it_is() {
    let (program, x) = halving("a \"b\" } \\N &lt; é");
    let commands = Cpu::new()
        .compile(
            &program,
            Bindings::new().vector(x, &Buffer::new(&[0_f32; 64])),
        )
        .unwrap();
    let mut dot = Command::new("dot")
        .arg("-Tsvg")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("install graphviz");
    dot.stdin
        .take()
        .unwrap()
        .write_all(commands.graph().graphviz().as_bytes())
        .unwrap();
    let svg = String::from_utf8(dot.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        svg.contains(">a &quot;b&quot; } \\N &amp;lt; é</text>"),
        "{svg}"
    );
    let edges: usize = commands
        .graph()
        .nodes()
        .iter()
        .map(|node| node.after().len())
        .sum();
    assert_eq!(
        [r#"class="node""#, r#"class="edge""#, "stroke-dasharray"]
            .map(|mark| svg.matches(mark).count()),
        [5, edges, 2]
    );
}

/// The shared device has every limit raised, and wgpu does not check its indirect arguments.
#[test]
fn a_device_with_wgpus_defaults_will_do() {
    shared();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let (mut program, x) = halving("halve");
    // A matrix with no entry in any row.
    let (indices, y) = (program.vector("indices", 65), program.vector("y", 65));
    program.fill(indices, 0);
    program.fill(y, 1.0);
    let product = program.vector("product", 64);
    program.sparse_product(
        product,
        wgsl_const_program::SparseMatrix::new([64, 64], indices, indices, y),
        x,
    );
    program.multiply_add(x, 1.0, product, x);

    let (contents, usage) = (
        bytemuck::cast_slice(&[8_f32; 64]),
        wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
    );
    let buffer = wgpu::util::DeviceExt::create_buffer_init(
        &device,
        &wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        },
    );
    let mut encoder = device.create_command_encoder(&Default::default());
    Gpu::new(&device)
        .compile(&program, Bindings::new().vector(x, &buffer))
        .unwrap()
        .record(&mut encoder);
    let plain = wgsl_const_tests::device::Gpu {
        adapter,
        device,
        queue,
    };
    assert_eq!(
        plain.finish_and_read(encoder, &buffer),
        [0.125_f32.to_bits(); 64]
    );
    assert_layer_silent();
    // Other tests are in Vulkan's loader meanwhile, where destroying an instance may crash them.
    std::mem::forget(plain);
}
