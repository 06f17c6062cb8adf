//! Conjugate gradients with Jacobi's preconditioner, as a program.

use bytemuck::Pod;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;
use wgsl_const::{Shader, include_shader};
use wgsl_const_program::{Bindings, Gpu, Program, Scalar, SparseMatrix, Vector};

use crate::system::Csr;

static STEPS: Shader = include_shader!("steps.wgsl", native);

/// Adds the operations that solve `a x = b`, until the residual is `tolerance` of `b`. Gives the
/// number of iterations, and the residual that is left.
pub fn conjugate_gradients(
    program: &mut Program,
    (a, inverse_diagonal): (SparseMatrix, Vector<f32>),
    [x, b]: [Vector<f32>; 2],
    tolerance: f32,
    most: u32,
) -> (Scalar<u32>, Scalar<f32>) {
    let [r, z, p, ap] = ["r", "z", "p", "ap"].map(|name| program.vector(name, x.len()));
    program.fill(x, 0.0);
    program.fill(p, 0.0);
    program.copy(r, b);
    program.scale(z, inverse_diagonal, r);
    let (rz, rr, bb) = (program.dot(r, z), program.scalar("rr"), program.dot(b, b));
    program.assign(rr, bb);
    let goal = program.multiply(bb, tolerance * tolerance);
    let [alpha, beta] = [0.0; 2].map(|zero| program.literal(zero));
    let (iterations, go_on) = (program.literal(0), program.less(goal, rr));
    // Each entry point ignores what it does not use.
    let step = |program: &mut Program, entry| {
        program
            .dispatch(&STEPS, entry)
            .bind("alpha", alpha)
            .bind("beta", beta)
            .bind("ap", ap)
            .bind("inverse_diagonal", inverse_diagonal)
            .bind("x", x)
            .bind("r", r)
            .bind("z", z)
            .bind("p", p)
            .piecewise();
    };

    program.repeat_while("iterate", go_on, most, |program| {
        step(program, "turn");
        program.sparse_product(ap, a, p);
        let pap = program.dot(p, ap);
        let next_alpha = program.divide(rz, pap);
        program.assign(alpha, next_alpha);
        step(program, "advance");

        // From here on there are only scalars, and they all share one dispatch.
        let (next_rz, next_rr) = (program.dot(r, z), program.dot(r, r));
        let (next_beta, count, is_far) = (
            program.divide(next_rz, rz),
            program.add(iterations, 1),
            program.less(goal, next_rr),
        );
        program.assign(beta, next_beta);
        program.assign(rz, next_rz);
        program.assign(rr, next_rr);
        program.assign(iterations, count);
        program.assign(go_on, is_far);
    });
    // The solution is one step behind the residual.
    program.multiply_add(x, alpha, p, x);
    let square = program.divide(rr, bb);
    (iterations, program.sqrt(square))
}

/// A program, and the buffers of its external values.
pub struct Setup<'a> {
    device: &'a wgpu::Device,
    pub program: Program,
    pub bindings: Bindings<Gpu>,
}

impl<'a> Setup<'a> {
    pub fn new(device: &'a wgpu::Device) -> Self {
        Self {
            device,
            program: Program::new(),
            bindings: Bindings::new(),
        }
    }

    pub fn buffer(&self, name: &str, values: &[impl Pod]) -> wgpu::Buffer {
        self.device
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some(name),
                contents: bytemuck::cast_slice(values),
                usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
            })
    }

    pub fn vector<T: Pod>(&mut self, name: &str, values: &[T]) -> Vector<T> {
        let (vector, buffer) = (
            self.program.external_vector(name, values.len() as u64),
            self.buffer(name, values),
        );
        self.bindings.vector(vector, &buffer);
        vector
    }

    pub fn matrix(&mut self, csr: &Csr) -> SparseMatrix {
        SparseMatrix::new(
            [csr.len(); 2],
            self.vector("offsets", &csr.offsets),
            self.vector("columns", &csr.columns),
            self.vector("values", &csr.values),
        )
    }

    /// Adds a solve. Gives `x`, and a buffer of it with the iterations and the residual after it.
    pub fn solve(
        &mut self,
        csr: &Csr,
        b: &[f32],
        tolerance: f32,
        most: u32,
    ) -> (Vector<f32>, wgpu::Buffer) {
        let a = (
            self.matrix(csr),
            self.vector(
                "inverse diagonal",
                &Vec::from_iter(csr.diagonal().map(f32::recip)),
            ),
        );
        let (results, end) = (
            self.buffer("results", &vec![0_u32; b.len() + 2]),
            size_of_val(b) as u64,
        );
        let (b, program) = (self.vector("b", b), &mut self.program);
        let x = program.external_vector("x", b.len());
        let (iterations, residual) = (
            program.external_scalar("iterations"),
            program.external_scalar("residual"),
        );
        program.group("solve", |program| {
            let outcome = conjugate_gradients(program, a, [x, b], tolerance, most);
            program.assign(iterations, outcome.0);
            program.assign(residual, outcome.1);
        });
        self.bindings
            .chunks(x, [(&results, 0..end)])
            .scalar(iterations, &results, end)
            .scalar(residual, &results, end + 4);
        (x, results)
    }
}

/// What [`Setup::solve`] leaves in its buffer.
pub struct Solution {
    pub x: Vec<f32>,
    pub iterations: u32,
    pub residual: f32,
}

impl Solution {
    pub fn new(bytes: &[u8]) -> Self {
        let mut x: Vec<f32> = bytemuck::pod_collect_to_vec(bytes);
        let scalars = x.split_off(x.len() - 2);
        Self {
            x,
            iterations: scalars[0].to_bits(),
            residual: scalars[1],
        }
    }
}
