//! What the generator knows while it writes: the names in scope, the functions so far, and its
//! source of choices.

use super::types::{Scalar, Type};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::BTreeSet;

pub(super) type Seed = [u8; 16];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Function,
    Private,
    Workgroup,
    Storage,
}

/// The variable, or pointer parameter, that a reference is a view of.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Root {
    pub id: usize,
    pub space: Space,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A value. `known` if a compiler may be able to fold it.
    Value {
        known: bool,
    },
    /// A loop's counter, which may be read, and may be neither written nor shadowed.
    Counter,
    Variable(Root),
    Pointer(Root),
}

#[derive(Clone)]
pub(super) struct Name {
    pub text: String,
    pub ty: Type,
    pub kind: Kind,
}

impl Name {
    pub fn root(&self) -> Option<Root> {
        match self.kind {
            Kind::Variable(root) | Kind::Pointer(root) => Some(root),
            Kind::Value { .. } | Kind::Counter => None,
        }
    }

    /// The value or the reference that it stands for.
    pub fn view(&self) -> String {
        match self.kind {
            Kind::Pointer(_) => format!("(*{})", self.text),
            _ => self.text.clone(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Signature {
    /// Each parameter's type, and its address space if it is a pointer to that type.
    pub parameters: Vec<(Type, Option<Space>)>,
    pub result: Option<Type>,
    /// The statements that a call runs at most.
    pub cost: usize,
}

/// The jumps that a statement may make.
#[derive(Clone, Copy, Default)]
pub(super) struct Jumps {
    pub may_break: bool,
    pub may_continue: bool,
    pub may_return: bool,
}

pub(super) struct Generator {
    random: TestRng,
    /// Whether it may use what [`super::Program::beyond_naga`] lists.
    pub beyond_naga: bool,
    /// Whether new types may have `f16`.
    pub halves: bool,
    /// Types that declarations prefer, so that values find places to go.
    pub favorites: Vec<Type>,
    pub functions: Vec<Signature>,
    /// In order of declaration.
    pub names: Vec<Name>,
    /// The module-scope variables that only `main` names, so that it can lend them to helpers.
    pub lenders: Vec<Name>,
    /// The first of `names` that the innermost block declared.
    pub block_start: usize,
    pub result: Option<Type>,
    pub jumps: Jumps,
    /// How often the current statement runs at most in one call, and the function's total so far.
    pub repeats: usize,
    pub cost: usize,
    /// The matrix shapes whose `wrap` function is used.
    pub wrapped_matrices: BTreeSet<(usize, usize)>,
    next_id: usize,
}

impl Generator {
    pub fn new(seed: &Seed, beyond_naga: bool, halves: bool) -> Self {
        Self {
            random: TestRng::from_seed(RngAlgorithm::XorShift, seed),
            beyond_naga,
            halves,
            favorites: Vec::new(),
            functions: Vec::new(),
            names: Vec::new(),
            lenders: Vec::new(),
            block_start: 0,
            result: None,
            jumps: Jumps::default(),
            repeats: 1,
            cost: 0,
            wrapped_matrices: BTreeSet::new(),
            next_id: 0,
        }
    }

    pub fn reseed(&mut self, seed: &Seed) {
        self.random = TestRng::from_seed(RngAlgorithm::XorShift, seed);
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn fresh_id(&mut self) -> usize {
        self.next_id += 1;
        self.next_id
    }

    pub fn fresh_root(&mut self, space: Space) -> Root {
        Root {
            id: self.fresh_id(),
            space,
        }
    }

    /// One of the names that pass `filter` and are not shadowed.
    pub fn pick_name(&mut self, filter: impl Fn(&Name) -> bool) -> Option<Name> {
        let shadowed = |index: usize, name: &Name| {
            self.names[index + 1..]
                .iter()
                .any(|later| later.text == name.text)
        };
        let candidates: Vec<Name> = (self.names.iter().enumerate())
            .filter(|&(index, name)| filter(name) && !shadowed(index, name))
            .map(|(_, name)| name.clone())
            .collect();
        (!candidates.is_empty()).then(|| self.pick(&candidates))
    }

    /// A scalar, a vector or a matrix that may be stored in a buffer.
    pub fn numeric_type(&mut self) -> Type {
        if self.one_in(5) {
            return Type::Matrix(2 + self.below(3), 2 + self.below(3));
        }
        Type::Lanes(self.number(), self.pick(&[1, 1, 2, 3, 3, 4]))
    }

    /// Any scalar but `bool`.
    pub fn number(&mut self) -> Scalar {
        if self.halves && self.one_in(3) {
            return Scalar::F16;
        }
        self.pick(&[Scalar::I32, Scalar::U32, Scalar::F32])
    }

    pub fn any_type(&mut self) -> Type {
        match self.below(10) {
            0 => Type::Lanes(Scalar::Bool, 1 + self.below(4)),
            1 => self.numeric_type(),
            _ => self.pick(&self.favorites.clone()),
        }
    }
}
