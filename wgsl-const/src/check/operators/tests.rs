//! The scan's short way with binary operators, held to the general one.

use crate::base::choices::Dialect;
use crate::driver::projection::Wanted;
use crate::driver::{Job, analyse};
use crate::ir::diagnostic::Code;
use crate::ir::{self, BinaryOp, Module, Op, Scalar, TypeId};
use crate::{Options, Source, lexer};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

const WGPU_SCALARS: [&str; 5] = ["i16", "u16", "i64", "u64", "f64"];

/// A type that a run-time value can have.
struct Sample {
    /// Its id, if that is fixed.
    id: TypeId,
    name: String,
    /// A const-expression of it that is a valid divisor and shift count.
    one: String,
}

/// The types of `dialect`.
fn samples(dialect: Dialect) -> Vec<Sample> {
    let mut samples = vec![Sample {
        id: TypeId::VOID,
        name: "array<u32, 1>".into(),
        one: "array(1u)".into(),
    }];
    for id in (0..TypeId::SHAPED).map(TypeId::at) {
        let scalar = id.scalar().name();
        let name = match (id.columns(), id.rows()) {
            _ if matches!(id.scalar(), Scalar::AbstractInt | Scalar::AbstractFloat) => continue,
            _ if dialect == Dialect::Standard && WGPU_SCALARS.contains(&scalar) => continue,
            (1, 1) => scalar.into(),
            (1, rows) => format!("vec{rows}<{scalar}>"),
            (columns, rows @ 2..) if id.is_float() => format!("mat{columns}x{rows}<{scalar}>"),
            _ => continue,
        };
        let lanes = vec![format!("{scalar}(1)"); id.lanes() as usize];
        let one = format!("{name}({})", lanes.join(","));
        samples.push(Sample { id, name, one });
    }
    samples
}

/// The type of `expression`, in which `a` and `b` are parameters; `None` if its operator is refused.
fn type_of(dialect: Dialect, a: &Sample, b: &Sample, expression: &str) -> Option<TypeId> {
    let (a, b) = (&a.name, &b.name);
    let more = if dialect == Dialect::Wgpu {
        ", wgpu_int16, wgpu_f64"
    } else {
        ""
    };
    let text = format!("enable f16{more}; fn f(a: {a}, b: {b}) {{ let c = {expression}; }}");
    let (sources, options, units) = (
        [Source::new("", &text)],
        Options::new().dialect(dialect),
        12,
    );
    let job = Job::new(&sources, options.choices(), Wanted::NONE);
    let (mut words, mut storage) = (lexer::Heap::new(units), ir::Heap::new(units));
    let (mut words, mut storage) = (words.lend(), storage.lend());
    let counts = lexer::lex(&sources, dialect, words.lend()).unwrap();
    let lexed = counts.view(&words, None);
    let (summary, verdict) = analyse!(Heap units, job, lexed, storage.lend());
    if let Err(error) = verdict {
        assert_eq!(error.code, Code::NoOperator, "{text}");
        return None;
    }
    let mut values = Module::new(lexed, &storage, &summary).values.iter();
    Some(
        values
            .find(|inst| matches!(inst.op, Op::Let { .. }))
            .unwrap()
            .ty,
    )
}

/// Checks every operator on every pair of types, and counts the pairs that have an overload.
fn overloads(dialect: Dialect) -> u32 {
    let samples = samples(dialect);
    let mut accepted = 0;
    for &op in BinaryOp::ALL {
        for (a, b) in samples
            .iter()
            .flat_map(|a| samples.iter().map(move |b| (a, b)))
        {
            let general = op.signature(a.id, b.id, false).map(|chosen| chosen.result);
            let mut operands = vec![("a", "b")];
            // Only two run-time operands can take the short way, and only if they have one type.
            if general.is_some() || a.id == b.id {
                operands.extend([(&*a.one, "b"), ("a", &*b.one), (&*a.one, &*b.one)]);
            }
            for (left, right) in operands {
                let expression = format!("{left} {} {right}", op.name());
                let found = type_of(dialect, a, b, &expression);
                assert_eq!(found, general, "{expression} of {}, {}", a.name, b.name);
            }
            accepted += general.is_some() as u32;
        }
    }
    accepted
}

/// The overloads of the specification, counted by operator, for so many integer and float types.
fn specified(integers: u32, floats: u32) -> u32 {
    let numbers = integers + floats;
    let arithmetic = 5 * numbers * (4 + 3 + 3);
    let with_matrices = floats * (2 * 9 + 4 * 9 + 27);
    let bitwise = 2 * (integers + 1) * 4 + 3 * integers * 4;
    let comparisons = 2 * (numbers + 1) * 4 + 4 * numbers * 4;
    arithmetic + with_matrices + bitwise + comparisons
}

#[test]
fn an_operator_has_one_type_however_early_its_operands_are_known() {
    assert_eq!(overloads(Dialect::Standard), specified(2, 2));
}

#[test]
fn so_it_has_with_the_types_of_wgpu() {
    assert_eq!(overloads(Dialect::Wgpu), specified(6, 3));
}
