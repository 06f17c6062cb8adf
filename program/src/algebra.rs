//! The operations on vectors, matrices and whole images.

use bytemuck::Pod;

use crate::operation::Work;
use crate::value::Input;
use crate::{Factor, Image, Number, Operand, Program, Scalar, SparseMatrix, Vector};

/// Vectors. An output may be one of the inputs or overlap them: all is read before any is written.
impl Program {
    /// Sets every element to `value`.
    pub fn fill<T: Number>(&mut self, output: Vector<T>, value: impl Into<Operand<T>>) {
        self.push(
            "fill",
            Work::Elementwise {
                output: output.id,
                product: None,
                addend: value.into().0,
            },
        );
    }

    /// `output = source`.
    pub fn copy<T: Pod>(&mut self, output: Vector<T>, source: Vector<T>) {
        let addend = Input::Value(source.id);
        self.push(
            "copy",
            Work::Elementwise {
                output: output.id,
                product: None,
                addend,
            },
        );
    }

    /// `output = factor * source`.
    pub fn scale(&mut self, output: Vector<f32>, factor: impl Into<Factor>, source: Vector<f32>) {
        let product = Some([factor.into().0, Input::Value(source.id)]);
        // The one addend that changes no product, not even a zero's sign.
        let addend = Input::Bits((-0.0_f32).to_bits());
        self.push(
            "scale",
            Work::Elementwise {
                output: output.id,
                product,
                addend,
            },
        );
    }

    /// `output = factor * source + addend`.
    pub fn multiply_add(
        &mut self,
        output: Vector<f32>,
        factor: impl Into<Factor>,
        source: Vector<f32>,
        addend: Vector<f32>,
    ) {
        let product = Some([factor.into().0, Input::Value(source.id)]);
        let addend = Input::Value(addend.id);
        self.push(
            "multiply_add",
            Work::Elementwise {
                output: output.id,
                product,
                addend,
            },
        );
    }

    /// The sum of the products of their elements.
    pub fn dot(&mut self, left: Vector<f32>, right: Vector<f32>) -> Scalar<f32> {
        let result = self.scalar("dot");
        self.push(
            "dot",
            Work::Dot {
                result: result.id,
                vectors: [left.id, right.id],
            },
        );
        result
    }

    /// `output = matrix * source`.
    pub fn sparse_product(
        &mut self,
        output: Vector<f32>,
        matrix: SparseMatrix,
        source: Vector<f32>,
    ) {
        self.push(
            "sparse_product",
            Work::SparseProduct {
                output: output.id,
                matrix,
                source: source.id,
            },
        );
    }
}

/// Images, of a format whose texels a shader sees as floats.
impl Program {
    /// Sets every pixel to `color`.
    pub fn clear(&mut self, target: Image, color: [f32; 4]) {
        self.push("clear", Work::Clear { target, color });
    }

    /// Copies an image of the same size, and converts its format.
    pub fn copy_image(&mut self, target: Image, source: Image) {
        self.push("copy_image", Work::CopyImage { target, source });
    }
}
