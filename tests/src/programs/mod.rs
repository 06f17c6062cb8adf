//! A seeded generator of well-typed compute programs, for differential testing.
//!
//! The specification fixes every word that a program writes, so any disagreement between two
//! compilers is a fault in one of them. A program has the interface of the cases. Its output is a
//! hash of all that it observed, the number of observations, a struct in its buffer layout, and
//! its atomics. A few invocations work together first, and then one goes on alone.

mod compare;
mod expression;
mod scope;
mod statement;
mod team;
mod types;
mod uniforms;

pub use compare::{Outcome, Path, compare};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use scope::{Generator, Jumps, Kind, Name, Seed, Signature, Space};
use statement::indented;
use std::rc::Rc;
use team::TEAM;
use types::{I32, Type, U32};

/// The words of the input that differ between programs.
const INPUT_WORDS: usize = 8;
/// Length of a program's output, in words.
pub const OUTPUT_WORDS: usize = 512;
/// The words of the output that come before the struct.
const HEADER_WORDS: usize = 2;

/// Starts the name of whatever every function may reach, and which is therefore never lent to one.
const SHARED: &str = "shared_";
/// Starts the name of a pointer that may be to a part of a variable.
const PART_POINTER: &str = "p";

/// The seed of a function's signature, and a seed and a nesting depth for each of its statements.
type FunctionRecipe = (Seed, Vec<(Seed, usize)>);

/// The choices behind one program. It shrinks by dropping functions and statements.
#[derive(Clone, Debug)]
pub struct Recipe {
    declarations: Seed,
    beyond_naga: bool,
    halves: bool,
    helpers: Vec<FunctionRecipe>,
    main: FunctionRecipe,
    input: [u32; INPUT_WORDS],
}

/// A module and its input.
pub struct Program {
    /// The WGSL text.
    pub source: String,
    /// The words of bindings 0 and 2.
    pub input: Vec<u32>,
    /// Whether it may use what naga lacks (`unrestricted_pointer_parameters`, `swizzle_assignment`
    /// and `uniform_buffer_standard_layout`), and `@align`, which naga reads rightly in a nested
    /// struct only as projected.
    pub beyond_naga: bool,
    /// Whether it enables `f16`.
    pub halves: bool,
}

fn recipes() -> impl Strategy<Value = Recipe> {
    let seed = || any::<Seed>().no_shrink();
    let function = |statements| (seed(), vec((seed(), 0..=2_usize), statements));
    let word = prop_oneof![0..8_u32, any::<u32>(), Just(0x8000_0000), Just(u32::MAX)];
    let input = prop::array::uniform8(word).no_shrink();
    (
        seed(),
        prop::bool::weighted(0.3),
        prop::bool::weighted(0.25),
        vec(function(0..=3), 0..=3),
        function(1..=5),
        input,
    )
        .prop_map(
            |(declarations, beyond_naga, halves, helpers, main, input)| Recipe {
                declarations,
                beyond_naga,
                halves,
                helpers,
                main,
                input,
            },
        )
}

fn tree(number: u64) -> impl ValueTree<Value = Recipe> {
    let mut seed = [0; 32];
    seed[..8].copy_from_slice(&number.to_le_bytes());
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
    let mut runner = TestRunner::new_with_rng(ProptestConfig::default(), random);
    recipes()
        .new_tree(&mut runner)
        .expect("the strategy rejects nothing")
}

impl Program {
    /// Program `number`, which is the same on every run.
    pub fn numbered(number: u64) -> Self {
        tree(number).current().program()
    }

    /// The first `count` programs that have no `f16`, with their numbers.
    pub fn without_halves(count: usize) -> impl Iterator<Item = (u64, Self)> {
        let all = (0..).map(|number| (number, Self::numbered(number)));
        all.filter(|(_, program)| !program.halves).take(count)
    }

    /// The smallest relative of program `number` that proptest finds and that still `fails`.
    pub fn shrunk(number: u64, mut fails: impl FnMut(&Self) -> bool) -> Self {
        let mut tree = tree(number);
        let mut smallest = tree.current().program();
        let mut more = tree.simplify();
        while more {
            let candidate = tree.current().program();
            if fails(&candidate) {
                smallest = candidate;
                more = tree.simplify();
            } else {
                more = tree.complicate();
            }
        }
        smallest
    }
}

/// Replaces each negative zero in the struct of `output`, since WGSL may lose the sign of a zero.
/// Half of an integer with the same bits goes too.
pub fn without_zero_signs(mut output: Vec<u32>) -> Vec<u32> {
    /// A negative zero in `f16`, and the upper half of one in `f32`.
    const SIGN: u16 = 0x8000;
    for half in bytemuck::cast_slice_mut::<u32, u16>(&mut output[HEADER_WORDS..]) {
        if *half == SIGN {
            *half = 0;
        }
    }
    output
}

impl Recipe {
    fn program(&self) -> Program {
        let mut generator = Generator::new(&self.declarations, self.beyond_naga, self.halves);
        let mut source = String::from(if self.halves { "enable f16;\n" } else { "" });
        source += &generator.uniforms();
        source += &generator.declarations();
        let slot = generator.member_type(None);
        source += &team::declarations(&slot);
        let lent = |name: &mut Name| name.root().is_some() && !name.text.starts_with(SHARED);
        generator.lenders = generator.names.extract_if(.., lent).collect();
        for helper in &self.helpers {
            source += &generator.helper(helper);
        }
        generator.names.append(&mut generator.lenders);
        source += &generator.main(&self.main, &slot);
        for &(columns, rows) in &generator.wrapped_matrices {
            let ty = Type::Matrix(columns, rows);
            let wrapped: Vec<_> = (0..columns)
                .map(|column| format!("m[{column}] % 32"))
                .collect();
            source += &format!(
                "\nfn wrap{columns}x{rows}(m: {ty}) -> {ty} {{ return {ty}({}); }}\n",
                wrapped.join(", ")
            );
        }
        Program {
            source,
            input: self.input.into_iter().chain(uniforms::table()).collect(),
            beyond_naga: self.beyond_naga,
            halves: self.halves,
        }
    }
}

impl Generator {
    /// A numeric type, an array of one, or something made of `inner`.
    fn member_type(&mut self, inner: Option<&Type>) -> Type {
        let ty = match inner {
            Some(inner) if self.one_in(3) => inner.clone(),
            _ => self.numeric_type(),
        };
        if ty.scalar_count() <= 6 && self.one_in(3) {
            Type::Array(Rc::new(ty), 1 + self.below(3))
        } else {
            ty
        }
    }

    /// What stands before a member: sometimes an `@align`.
    fn alignment(&mut self) -> &'static str {
        if self.beyond_naga && self.one_in(3) {
            "@align(32) "
        } else {
            ""
        }
    }

    /// The structs, the module-scope variables and `note`.
    fn declarations(&mut self) -> String {
        let mut text = String::new();
        self.favorites = vec![I32, U32, U32];
        let mut last = None;
        for number in 0..2 {
            let members: Rc<[Type]> = (0..2 + self.below(2))
                .map(|_| self.member_type(last.as_ref()))
                .collect();
            text += &format!("struct S{number} {{\n");
            for (index, member) in members.iter().enumerate() {
                text += &format!("    {}m{index}: {member},\n", self.alignment());
            }
            text += "}\n";
            self.favorites.extend(members.iter().cloned());
            last = Some(Type::Struct(number, members));
            self.favorites.extend(last.clone());
        }
        let state = last.expect("two structs were declared");
        text += &format!(
            "struct Output {{
    hash: u32,
    notes: u32,
    state: {state},
    own: array<atomic<u32>, {TEAM}>,
    tally: atomic<i32>,
    all: atomic<u32>,
}}
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: Output;
var<private> hash: u32;
var<private> notes: u32;
// The input, copied, since a software driver is slow to compile each read of a buffer.
var<private> words: array<u32, {INPUT_WORDS}>;

fn note(value: u32) -> u32 {{
    hash = (hash ^ value ^ (hash >> 15u)) * 16777619u + 1u;
    notes++;
    return hash >> 3u;
}}
\n"
        );
        let variables = [
            (format!("{SHARED}a"), Space::Private, "private"),
            (format!("{SHARED}b"), Space::Private, "private"),
            ("lent".to_owned(), Space::Private, "private"),
            ("group_wide".to_owned(), Space::Workgroup, "workgroup"),
        ];
        for (name, space, space_name) in variables {
            let ty = self.any_type();
            text += &format!("var<{space_name}> {name}: {ty};\n");
            let kind = Kind::Variable(self.fresh_root(space));
            self.names.push(Name {
                text: name,
                ty,
                kind,
            });
        }
        let kind = Kind::Variable(self.fresh_root(Space::Storage));
        self.names.push(Name {
            text: "output.state".into(),
            ty: state,
            kind,
        });
        text
    }

    /// The statements of a function whose parameters are already in scope.
    fn body(&mut self, statements: &[(Seed, usize)]) -> String {
        let mut text = String::new();
        // Callees find variables of the types that their pointer parameters want.
        let wanted = self
            .functions
            .iter()
            .flat_map(|function| function.parameters.clone());
        for (ty, _) in wanted
            .filter(|(_, space)| *space == Some(Space::Function))
            .collect::<Vec<_>>()
        {
            text += &(self.variable(ty) + "\n");
        }
        for (seed, nesting) in statements {
            self.reseed(seed);
            text += &(self.statement(*nesting) + "\n");
        }
        text
    }

    fn start_function(&mut self, seed: &Seed, may_return: bool) {
        self.reseed(seed);
        (self.block_start, self.cost) = (self.names.len(), 1);
        self.jumps = Jumps {
            may_return,
            ..Jumps::default()
        };
    }

    fn parameter(&mut self) -> (Type, Option<Space>) {
        let space = match self.below(8) {
            0..=2 => Some(Space::Function),
            3 => Some(Space::Private),
            4 | 5 if self.beyond_naga => Some(self.pick(&[Space::Storage, Space::Workgroup])),
            _ => None,
        };
        let lender = self
            .lenders
            .iter()
            .find(|name| name.root().map(|root| root.space) == space);
        let mut ty = lender
            .map(|name| name.ty.clone())
            .unwrap_or_else(|| self.any_type());
        while self.beyond_naga && matches!(ty, Type::Array(..) | Type::Struct(..)) && self.one_in(2)
        {
            ty = self.pick(&ty.parts());
        }
        (ty, space)
    }

    fn helper(&mut self, (seed, statements): &FunctionRecipe) -> String {
        self.start_function(seed, true);
        let parameters: Vec<_> = (0..self.below(4)).map(|_| self.parameter()).collect();
        let mut declared = Vec::new();
        for (index, (ty, space)) in parameters.iter().cloned().enumerate() {
            let text = format!("a{index}");
            declared.push(format!(
                "{text}: {}",
                space.map_or(ty.to_string(), |space| space.pointer(&ty))
            ));
            let kind = space.map_or(Kind::Value { known: false }, |space| {
                Kind::Pointer(self.fresh_root(space))
            });
            self.names.push(Name { text, ty, kind });
        }
        self.result = (!self.one_in(6)).then(|| self.any_type());
        let body = self.body(statements) + &self.observe_block() + &self.return_statement();
        self.names.truncate(self.block_start);

        let result = self.result.take();
        let arrow = result
            .as_ref()
            .map_or(String::new(), |ty| format!(" -> {ty}"));
        let text = format!(
            "\nfn f{}({}){arrow} {{\n{}}}\n",
            self.functions.len(),
            declared.join(", "),
            indented(&body)
        );
        self.functions.push(Signature {
            parameters,
            result,
            cost: self.cost,
        });
        text
    }

    fn main(&mut self, (seed, statements): &FunctionRecipe, slot: &Type) -> String {
        self.start_function(seed, false);
        let words: Vec<_> = (0..INPUT_WORDS)
            .map(|index| format!("input[{index}] + me * {index}u"))
            .collect();
        let mut body = format!("me = invocation;\nwords = array({});\n", words.join(", "));
        body += &self.teamwork(slot);
        body += "if invocation != 0 { return; }\n";
        body += &self.marks();
        body += &self.body(statements);
        // A helper that nothing has called would test nothing.
        for index in 0..self.functions.len() {
            if !body.contains(&format!("f{index}(")) {
                body += &self.observed_call(index).unwrap_or_default();
            }
        }
        // The struct in the buffer is compared as it is.
        self.names
            .retain(|name| name.root().is_none_or(|root| root.space != Space::Storage));
        self.block_start = 0;
        body += &self.observe_block();
        for name in self
            .names
            .iter()
            .filter(|name| name.text.starts_with("uniforms."))
        {
            body += &format!("note({});\n", name.ty.digest(&name.text));
        }
        body += "output.hash = hash;\noutput.notes = notes;";
        format!(
            "\n@compute @workgroup_size({TEAM})\nfn main(@builtin(local_invocation_index) invocation: u32) {{\n{}}}\n",
            indented(&body)
        )
    }

    /// Stores that are never zero to a few scalars of the output, so that its layout shows.
    fn marks(&mut self) -> String {
        let state =
            self.pick_name(|name| name.root().is_some_and(|root| root.space == Space::Storage));
        let state = state.expect("`main` names the output");
        let mark = |number: usize| {
            let (mut place, mut ty) = (state.view(), state.ty.clone());
            while let parts @ [_, ..] = &ty.parts()[..] {
                let index = self.below(parts.len());
                place += &ty.selector(index);
                ty = parts[index].clone();
            }
            format!("{place} = {number};\n")
        };
        (1..=4).map(mark).collect()
    }

    fn observed_call(&mut self, index: usize) -> Option<String> {
        let call = self.call_of(index, 1)?;
        let name = format!("result{index}");
        Some(match &self.functions[index].result {
            Some(ty) => format!("let {name} = {call};\nnote({});\n", ty.digest(&name)),
            None => call + ";\n",
        })
    }
}
