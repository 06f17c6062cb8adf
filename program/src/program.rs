//! A program's values, and the operations that hold other operations.

use std::any::Any;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::Pod;

use crate::operation::{Operation, Work};
use crate::value::{Declaration, Element, Shape, ValueId};
use crate::{Image, Scalar, ScalarType, SparseMatrix, Vector};

/// Values, and a tree of operations on them. It knows no device.
///
/// An **external** value lives in your memory, which [`Bindings`](crate::Bindings) names. A
/// **transient** lives in the compiled program's, from its first write to its last read.
///
/// Each method that is not a declaration adds an operation at the end, and none fails: compiling
/// reports the first fault, with its operation's [`Path`](crate::Path).
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) values: HashMap<ValueId, Declaration>,
    pub(crate) operations: Vec<Operation>,
}

/// Values.
impl Program {
    /// No values and no operations.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A transient scalar.
    pub fn scalar<T: ScalarType>(&mut self, name: &str) -> Scalar<T> {
        let id = self.declare(name, Shape::Scalar(T::WORD));
        Scalar {
            id,
            holds: PhantomData,
        }
    }

    /// A transient vector of `len` elements. It may be larger than the device's largest binding.
    pub fn vector<T: Pod>(&mut self, name: &str, len: u64) -> Vector<T> {
        let id = self.declare(name, Shape::Vector(Element::of::<T>(), len));
        Vector {
            id,
            len,
            holds: PhantomData,
        }
    }

    /// A transient image of this width and height.
    pub fn image(&mut self, name: &str, size: [u32; 2], format: wgpu::TextureFormat) -> Image {
        let id = self.declare(name, Shape::Image(size, format));
        Image { id, size, format }
    }

    /// An external scalar. It is read when the program starts, and written when it ends. One
    /// that is written needs memory of its own.
    pub fn external_scalar<T: ScalarType>(&mut self, name: &str) -> Scalar<T> {
        let scalar = self.scalar(name);
        self.make_external(scalar.id);
        scalar
    }

    /// An external vector.
    pub fn external_vector<T: Pod>(&mut self, name: &str, len: u64) -> Vector<T> {
        let vector = self.vector(name, len);
        self.make_external(vector.id);
        vector
    }

    /// An external image.
    pub fn external_image(
        &mut self,
        name: &str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Image {
        let image = self.image(name, size, format);
        self.make_external(image.id);
        image
    }

    /// A matrix of so many rows, columns and entries, in three external vectors.
    pub fn external_sparse_matrix(
        &mut self,
        name: &str,
        size: [u32; 2],
        entries: u32,
    ) -> SparseMatrix {
        SparseMatrix::new(
            size,
            self.external_vector(&format!("{name}.offsets"), u64::from(size[0]) + 1),
            self.external_vector(&format!("{name}.columns"), entries.into()),
            self.external_vector(&format!("{name}.values"), entries.into()),
        )
    }

    fn declare(&mut self, name: &str, shape: Shape) -> ValueId {
        let (id, name) = (ValueId::fresh(), name.to_owned());
        self.values.insert(
            id,
            Declaration {
                name,
                is_external: false,
                shape,
            },
        );
        id
    }

    fn make_external(&mut self, id: ValueId) {
        self.values
            .entry(id)
            .and_modify(|value| value.is_external = true);
    }
}

/// Structure.
impl Program {
    /// Gives the operations of `body` a name, for paths and costs.
    pub fn group<R>(&mut self, name: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        let (operations, result) = self.nest(body);
        self.push(name, Work::Group(operations));
        result
    }

    /// Runs `then` if `predicate` is true.
    pub fn when(&mut self, name: &str, predicate: Scalar<bool>, then: impl FnOnce(&mut Self)) {
        self.when_else(name, predicate, then, |_| ());
    }

    /// Runs `then` if `predicate` is true, and `otherwise` if not.
    pub fn when_else(
        &mut self,
        name: &str,
        predicate: Scalar<bool>,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (then, otherwise) = (self.nest(then).0, self.nest(otherwise).0);
        self.push(
            name,
            Work::Branch {
                predicate: predicate.id,
                then,
                otherwise,
            },
        );
    }

    /// Runs `body` `count` times.
    pub fn repeat(&mut self, name: &str, count: u32, body: impl FnOnce(&mut Self)) {
        let body = self.nest(body).0;
        self.push(
            name,
            Work::Loop {
                predicate: None,
                most: count,
                body,
            },
        );
    }

    /// Runs `body` while `predicate` is true, and at most `most` times. The body
    /// [assigns](Self::assign) the predicate.
    ///
    /// All `most` iterations are recorded. Those after the last do no work, but each of their
    /// commands still costs the GPU a few microseconds.
    pub fn repeat_while(
        &mut self,
        name: &str,
        predicate: Scalar<bool>,
        most: u32,
        body: impl FnOnce(&mut Self),
    ) {
        let body = self.nest(body).0;
        self.push(
            name,
            Work::Loop {
                predicate: Some(predicate.id),
                most,
                body,
            },
        );
    }

    /// Adds an operation of your own. [`Options::lowering`](crate::Options::lowering) says what
    /// its type does.
    pub fn custom<T: Any + Send + Sync>(&mut self, name: &str, operation: T) {
        let (operation, type_name) = (Arc::new(operation), std::any::type_name::<T>());
        self.push(
            name,
            Work::Custom {
                operation,
                type_name,
            },
        );
    }

    pub(crate) fn push(&mut self, name: &str, work: Work) -> &mut Work {
        &mut self
            .operations
            .push_mut(Operation {
                name: name.to_owned(),
                work,
            })
            .work
    }

    fn nest<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> (Vec<Operation>, R) {
        let outer = std::mem::take(&mut self.operations);
        let result = body(self);
        (std::mem::replace(&mut self.operations, outer), result)
    }
}
