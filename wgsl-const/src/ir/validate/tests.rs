//! Each promise is broken in a sound module, and the validator must name it.

use super::validate;
use crate::api::inspect::with_module;
use crate::ir::*;
use crate::{Options, Source};
use alloc::string::{String, ToString};
use alloc::vec::Vec;

const SOUND: &str = "
    diagnostic(off, derivative_uniformity);
    struct Pair { first: u32, second: vec3f }
    override scale = 2.0;
    const TABLE = array(1.5, 2.5);
    var<private> total: u32 = 7;
    var<private> spare: array<u32, 3>;
    var<private> spare_too: array<u32, 4>;
    @group(0) @binding(0) var<uniform> pair: Pair;
    @group(0) @binding(1) var<storage, read_write> counter: atomic<u32>;
    @group(0) @binding(2) var image: texture_2d<f32>;
    @group(0) @binding(3) var smooth_: sampler;

    fn bump(p: ptr<function, u32>) -> u32 { *p += 1; total = *p; return *p; }
    fn idle() {}
    fn values(a: u32, v: vec2f) -> f32 {
        var x = a;
        var list = array(a, a, a);
        list[x] += 2;
        let y = x * list[1] + bump(&x);
        { let y = x > 3 && atomicAdd(&counter, 1) > 4; }
        _ = vec4(v.yx, -v).w + vec3(bitcast<f32>(a)).z + f32(y) + TABLE[a] + max(v.x, 1 + 0.5);
        return pair.second.x * scale;
    }
    fn flow(n: i32) -> i32 {
        var sum = 0;
        for (var i = 0; i < n; i++) { sum = i; if i == 2 { continue; } }
        loop { let early = n; if n > 1 { continue; } let late = n; continuing { break if early > 0; } }
        switch n { case 1, 2 { let inner = 5; break; } default { sum = n; } }
        if n > 0 { return sum; } else { return 1; }
    }
    @diagnostic(error, derivative_uniformity)
    @fragment fn shade(@location(0) at: vec2f) -> @location(0) vec4f {
        _ = values(1, at);
        if flow(1) > 0 { discard; }
        return textureSampleLevel(image, smooth_, at, 0, vec2(1, 2));
    }
    @compute @workgroup_size(1) fn second() {}
    @compute @workgroup_size(1) fn third() {}";

/// Defines `Tables`: a module's tables, to be changed.
macro_rules! tables {
    ($($name:ident: $element:ty,)+) => {
        struct Tables<'a> {
            sound: &'a Module<'a>,
            $($name: Vec<$element>,)+
        }

        fn verdict(sound: &Module<'_>, corrupt: fn(&mut Tables<'_>)) -> Result<(), String> {
            let mut tables = Tables { sound, $($name: sound.$name.to_vec(),)+ };
            corrupt(&mut tables);
            validate(&Module { $($name: &tables.$name,)+ ..*sound }).map_err(|fault| fault.to_string())
        }
    };
}

tables! {
    values: Inst, operands: Value, types: Type, members: Member, globals: Global,
    overrides: Override, functions: Function, params: Param, texture_calls: TextureCall,
    callees: FunctionId, global_uses: GlobalUse, filters: Filter, folded: Folded,
}

/// The first value that matches a pattern, after `$from` if that is given.
macro_rules! find {
    ($tables:ident, $pattern:pat) => {
        find!($tables, $pattern, Value::NONE)
    };
    ($tables:ident, $pattern:pat, $from:expr) => {{
        let mut later = ($from.0 + 1..).map(Value);
        (later.find(|value| matches!($tables.sound.values[value.0 as usize].op, $pattern))).unwrap()
    }};
}

/// The first value that matches a pattern, to be changed.
macro_rules! inst {
    ($tables:ident, $($search:tt)+) => {
        *{
            let found = find!($tables, $($search)+);
            &mut $tables.values[found.0 as usize]
        }
    };
}

/// Sets what the one name in a pattern binds, in the first value that matches it.
macro_rules! set {
    ($tables:ident, $pattern:pat $(, $from:expr)? => $name:ident = $new:expr) => {{
        #[allow(unused_variables)]
        let (found, new) = (find!($tables, $pattern $(, $from)?), $new);
        let $pattern = &mut $tables.values[found.0 as usize].op else { unreachable!() };
        *$name = new;
    }};
}

impl Tables<'_> {
    fn is(&self, name: NameId, spelling: &str) -> bool {
        self.sound.lexed.spelling(name) == spelling.as_bytes()
    }

    fn function(&mut self, name: &str) -> &mut Function {
        let index = self.functions.iter().position(|it| self.is(it.name, name));
        &mut self.functions[index.unwrap()]
    }

    fn global(&mut self, name: &str) -> &mut Global {
        let index = self.globals.iter().position(|it| self.is(it.name, name));
        &mut self.globals[index.unwrap()]
    }

    /// The first parameter, `var` or `let` of this name.
    fn local(&self, name: &str) -> Value {
        let is_named = |inst: &Inst| {
            matches!(inst.op, Op::Param { .. } | Op::Var { .. } | Op::Let { .. })
                && self.is(self.sound.lexed.name_of(inst.token), name)
        };
        Value(self.values.iter().position(is_named).unwrap() as u32)
    }

    fn at(&mut self, value: Value) -> &mut Inst {
        &mut self.values[value.0 as usize]
    }

    fn type_of(&mut self, global: &str) -> &mut Type {
        let ty = self.global(global).ty;
        &mut self.types[ty.0 as usize]
    }

    fn use_of(&mut self, function: &str, global: &str) -> &mut GlobalUse {
        let (List { start, end }, global) =
            (self.function(function).globals, self.global(global).value);
        let mut uses = self.global_uses[start as usize..end as usize].iter_mut();
        uses.find(|used| self.globals[used.global.0 as usize].value == global)
            .unwrap()
    }

    fn constant(&self, ty: TypeId, bits: u64) -> Value {
        let is_it =
            |inst: &Inst| inst.ty == ty && matches!(inst.op, Op::Scalar(has) if has == bits);
        Value(self.values.iter().position(is_it).unwrap() as u32)
    }
}

/// Words of a promise, and a way to break it.
type Corruption = (&'static str, fn(&mut Tables<'_>));

fn assert_refused(corruptions: &[Corruption]) {
    with_module(&[Source::new("", SOUND)], &Options::new(), |module| {
        assert_eq!(verdict(module, |_| {}), Ok(()));
        for (row, &(promise, corrupt)) in corruptions.iter().enumerate() {
            let verdict = verdict(module, corrupt);
            let is_named = verdict.as_ref().is_err_and(|fault| fault.contains(promise));
            assert!(is_named, "row {row}, `{promise}`: {verdict:?}");
        }
    })
    .expect("the module passes the checker");
}

#[rustfmt::skip]
#[test]
fn types() {
    assert_refused(&[
        ("fixed ids", |t| t.types.swap(TypeId::I32.0 as usize, TypeId::U32.0 as usize)),
        ("fixed ids", |t| t.types.push(t.types[TypeId::F32.0 as usize])),
        ("equal ids", |t| *t.type_of("spare_too") = *t.type_of("spare")),
        ("size and alignment", |t| t.type_of("spare").size += 4),
        ("flags of its kind", |t| t.type_of("pair").flags ^= Type::HAS_PADDING),
        ("one deeper", |t| t.type_of("pair").depth = 1),
        ("stride", |t| t.type_of("spare").kind = TypeKind::Array { element: TypeId::U32, count: 3, stride: 8 }),
        ("follows its parts", |t| t.members[0].ty = t.global("pair").ty),
        ("is plain", |t| t.members[0].ty = TypeId::SAMPLER),
        ("first aligned offset", |t| t.members[1].offset = 4),
        ("room and alignment", |t| t.members[1].align = 4),
        ("differ in name", |t| (t.members[1].name, t.members[1].token) = (t.members[0].name, t.members[0].token)),
    ]);
}

#[rustfmt::skip]
#[test]
fn constants() {
    assert_refused(&[
        ("no value", |t| t.values[0] = inst!(t, Op::Scalar(_))),
        ("finite", |t| t.at(t.constant(TypeId::F32, 0)).op = Op::Scalar(f32::INFINITY.to_bits().into())),
        ("finite", |t| t.at(t.constant(TypeId::U32, 7)).op = Op::Scalar(1 << 32)),
        ("interned", |t| t.at(t.constant(TypeId::U32, 7)).op = Op::Scalar(1)),
        ("suits its type", |t| t.at(t.constant(TypeId::U32, 7)).op = Op::Zero),
        ("only instructions are pinned", |t| inst!(t, Op::Scalar(_)).pinned = true),
        ("no place", |t| inst!(t, Op::Scalar(_)).space = Space::Private),
        ("each of its parts", |t| set!(t, Op::Composite(List { end, .. }) => end = 1)),
        ("follows its parts", |t| t.operands[0] = find!(t, Op::Composite(_))),
    ]);
}

#[rustfmt::skip]
#[test]
fn declarations() {
    assert_refused(&[
        ("name each other", |t| t.global("total").ty = TypeId::I32),
        ("its own memory", |t| t.global("total").space = Space::Workgroup),
        ("initialiser", |t| t.global("total").init = t.constant(TypeId::I32, 1)),
        ("token is its name", |t| t.global("total").token.0 += 1),
        ("override's value", |t| t.overrides[0].value = t.constant(TypeId::I32, 1)),
        ("knows its `=`", |t| t.overrides[0].equals.0 += 1),
        ("do not overlap", |t| t.function("flow").body.start -= 1),
        ("lies in its table", |t| t.function("flow").callees.end = u32::MAX),
        ("precedes its callers", |t| t.callees[0] = FunctionId(t.functions.len() as u32 - 1)),
        ("calls an entry point", |t| {
            let stage = t.function("shade").stage;
            t.function("idle").stage = stage;
            t.callees[1] = FunctionId(t.functions.iter().position(|it| it.stage == stage).unwrap() as u32);
        }),
        ("first instructions", |t| t.function("values").params.end -= 1),
        ("declared type", |t| t.at(t.local("p")).space = Space::Private),
        ("only a pointer", |t| t.params[1].written = true),
        ("one port", |t| t.function("shade").result_io.port = Port::None),
        ("has sizes", |t| t.function("shade").workgroup_size = [1; 3]),
        ("sorted and nest", |t| t.filters.reverse()),
        ("folds to floats", |t| (t.folded[1].value, t.folded[1].last) = (t.constant(TypeId::I32, 1), TokenId(1))),
        ("only a vector is marked", |t| t.folded[1].value = t.constant(TypeId::I32, 1)),
        ("runs nest", |t| (t.folded[2].value, t.folded[2].last) = (t.constant(TypeId::F32, 0), TokenId(1))),
    ]);
}

#[rustfmt::skip]
#[test]
fn trees() {
    assert_refused(&[
        ("used once", |t| set!(t, Op::Binary(BinaryOp::Multiply, _, right) => right = find!(t, Op::Load(_), t.local("list")))),
        ("earlier instruction", |t| set!(t, Op::Var { init, .. } => init = t.local("p"))),
        ("earlier instruction", |t| set!(t, Op::Var { init, .. } => init = t.local("y"))),
        ("order of evaluation", |t| {
            let product = &mut inst!(t, Op::Binary(BinaryOp::Multiply, ..)).op;
            let Op::Binary(_, left, right) = product else { unreachable!() };
            core::mem::swap(left, right);
        }),
        ("uses all its results", |t| set!(t, Op::Return(value) => value = t.constant(TypeId::U32, 1))),
        ("only instructions", |t| inst!(t, Op::Discard).op = Op::None),
        ("no operand is abstract", |t| set!(t, Op::Var { init, .. } => init = t.constant(TypeId::ABSTRACT_INT, 1))),
        ("abstract or pointer type", |t| inst!(t, Op::Load(_)).ty = TypeId::ABSTRACT_INT),
        ("lies in its function", |t| inst!(t, Op::Discard).token = TokenId(0)),
        ("count those before", |t| set!(t, Op::Let { duplicates, .. }, t.local("y") => duplicates = 0)),
    ]);
}

#[rustfmt::skip]
#[test]
fn places() {
    assert_refused(&[
        ("memory and root", |t| inst!(t, Op::Index { .. }).root = t.local("x")),
        ("memory and root", |t| inst!(t, Op::Member { .. }).space = Space::StorageRead),
        ("memory and root", |t| inst!(t, Op::Load(_)).space = Space::Function),
        ("take a place", |t| set!(t, Op::Load(place), t.local("x") => place = t.local("a"))),
        ("loaded before", |t| set!(t, Op::Var { init, .. } => init = t.global("total").value)),
        ("only writable", |t| set!(t, Op::Store { place, .. } => place = t.global("pair").value)),
        ("marked in range", |t| set!(t, Op::Index { index, in_range: true, .. } => index = t.constant(TypeId::U32, 7))),
    ]);
}

#[rustfmt::skip]
#[test]
fn operand_and_result_types() {
    const TYPES: &str = "types of their operation";
    assert_refused(&[
        (TYPES, |t| inst!(t, Op::Load(_)).ty = TypeId::I32),
        (TYPES, |t| set!(t, Op::Binary(_, _, right) => right = t.constant(TypeId::I32, 1))),
        (TYPES, |t| set!(t, Op::Binary(operator, ..) => operator = BinaryOp::Less)),
        (TYPES, |t| set!(t, Op::Unary(operator, _) => operator = UnaryOp::Not)),
        (TYPES, |t| set!(t, Op::Member { index, .. } => index = 0)),
        (TYPES, |t| set!(t, Op::Index { index, in_range: true, .. } => index = t.constant(TypeId::F32, 0))),
        (TYPES, |t| set!(t, Op::Swizzle { components, .. } => components = 2)),
        (TYPES, |t| inst!(t, Op::Splat(_)).ty = TypeId::F32),
        (TYPES, |t| inst!(t, Op::Construct(_)).ty = t.global("spare_too").ty),
        (TYPES, |t| inst!(t, Op::Convert(_)).ty = TypeId::U32),
        (TYPES, |t| inst!(t, Op::Bitcast(_)).ty = TypeId::F16),
        (TYPES, |t| set!(t, Op::Var { init, .. } => init = t.constant(TypeId::I32, 1))),
        (TYPES, |t| set!(t, Op::Store { place, .. }, t.local("i") => place = t.global("total").value)),
        (TYPES, |t| set!(t, Op::Switch { selector, .. } => selector = t.constant(TypeId::F32, 0))),
        (TYPES, |t| t.function("bump").result = TypeId::I32),
        ("never loaded", |t| inst!(t, Op::Load(_)).ty = TypeId::SAMPLER),
        ("callee's signature", |t| inst!(t, Op::Call(..)).ty = TypeId::I32),
        ("callee's signature", |t| {
            let Op::Call(_, arguments) = inst!(t, Op::Call(..)).op else { unreachable!() };
            t.operands[arguments.start as usize] = t.global("total").value;
        }),
        ("one of its overloads", |t| set!(t, Op::Builtin(builtin @ Builtin::Max, _) => builtin = Builtin::Cross)),
        ("one of its overloads", |t| inst!(t, Op::Builtin(Builtin::AtomicAdd, _)).ty = TypeId::I32),
        ("in the roles", |t| t.texture_calls[0].bias = t.texture_calls[0].level),
        ("in the roles", |t| set!(t, Op::Texture(builtin, _) => builtin = Builtin::TextureSampleBias)),
        ("function's list", |t| t.function("shade").texture_calls.end = 0),
    ]);
}

#[rustfmt::skip]
#[test]
fn control_flow() {
    assert_refused(&[
        ("linked", |t| set!(t, Op::If { next, .. } => next = Value::NONE)),
        ("linked", |t| set!(t, Op::Else { end } => end = Value::NONE)),
        ("linked", |t| set!(t, Op::Case { next, .. } => next = Value::NONE)),
        ("linked", |t| set!(t, Op::Switch { end, .. } => end = Value::NONE)),
        ("linked", |t| set!(t, Op::Loop { continuing, .. } => continuing = Value::NONE)),
        ("linked", |t| set!(t, Op::End { start, .. } => start = Value::NONE)),
        ("linked", |t| t.function("flow").body.end -= 1),
        ("control comes out", |t| set!(t, Op::End { falls_through, .. } => falls_through = false)),
        ("control comes out", |t| set!(t, Op::End { falls_through: clear @ false, .. } => clear = true)),
        ("`continued` tells", |t| set!(t, Op::Continuing { continued } => continued = false)),
        ("unreachable code", |t| *t.at(t.local("inner")) = inst!(t, Op::Break)),
        ("`Break` leaves", |t| inst!(t, Op::Discard).op = Op::Break),
        ("`Continue` leaves", |t| inst!(t, Op::Break).op = Op::Continue),
        ("first statement", |t| {
            let Op::BreakIf(condition) = inst!(t, Op::BreakIf(_)).op else { unreachable!() };
            inst!(t, Op::BreakIf(_)).op = Op::BreakUnless(condition);
        }),
        ("last statement", |t| {
            let Op::BreakUnless(condition) = inst!(t, Op::BreakUnless(_)).op else { unreachable!() };
            inst!(t, Op::BreakUnless(_)).op = Op::BreakIf(condition);
        }),
        ("selectors of a switch differ", |t| set!(t, Op::Case { default, .. } => default = true)),
        ("returns it", |t| t.function("idle").result = TypeId::U32),
        ("every path", |t| set!(t, Op::Store { value, .. }, t.local("inner") => value = t.local("inner"))),
        ("every path", |t| set!(t, Op::Binary(_, left, _), t.local("late") => left = t.local("late"))),
        ("bounded loop", |t| set!(t, Op::Loop { bounded: clear @ false, .. } => clear = true)),
        ("bounded loop", |t| set!(t, Op::Store { place, .. }, t.local("i") => place = t.local("i"))),
        ("bounded loop", |t| set!(t, Op::Binary(less @ BinaryOp::Less, ..) => less = BinaryOp::Greater)),
    ]);
}

#[rustfmt::skip]
#[test]
fn pins() {
    const LOOSE: &str = "pins itself and what precedes it";
    assert_refused(&[
        (LOOSE, |t| inst!(t, Op::Call(..)).pinned = false),
        (LOOSE, |t| inst!(t, Op::Load(_), find!(t, Op::Store { .. }, t.local("list"))).pinned = false),
        (LOOSE, |t| inst!(t, Op::Builtin(Builtin::AtomicAdd, _)).pinned = false),
        (LOOSE, |t| inst!(t, Op::ShortCircuit { .. }).pinned = false),
        (LOOSE, |t| inst!(t, Op::Logical { .. }).pinned = false),
        ("nothing is pinned", |t| inst!(t, Op::Load(_)).pinned = true),
        ("nothing is pinned", |t| inst!(t, Op::Index { in_range: true, .. }).pinned = true),
    ]);
}

#[rustfmt::skip]
#[test]
fn uses_and_liveness() {
    assert_refused(&[
        ("every callee", |t| t.function("shade").callees.end -= 1),
        ("listed once", |t| t.callees[2] = t.callees[1]),
        ("every global in use", |t| t.function("bump").globals = List::EMPTY),
        ("every global in use", |t| t.function("shade").globals.start += 1),
        ("read and write of a global", |t| t.use_of("bump", "total").written = false),
        ("read and write of a global", |t| t.use_of("shade", "counter").read = false),
        ("names the global", |t| t.use_of("bump", "total").token = TokenId(0)),
        ("through a parameter", |t| t.params[0].read = false),
        ("agree with the parameters", |t| t.function("bump").flags ^= Function::WRITES_POINTER),
        ("agree with the parameters", |t| t.function("idle").flags ^= Function::TAKES_POINTER),
        ("has the flags", |t| t.function("bump").flags ^= Function::SIDE_EFFECTS),
        ("has the flags", |t| t.function("idle").callees = t.function("values").callees),
        ("has the flags", |t| t.function("values").flags ^= Function::INDEXES_VALUE),
        ("has the flags", |t| t.function("shade").flags ^= Function::DISCARDS),
        ("has the flags", |t| t.function("shade").flags ^= Function::SAMPLES),
        ("a function is live", |t| t.function("idle").live = true),
        ("a function is live", |t| t.function("bump").live = false),
        ("a global is live", |t| t.global("spare").live = true),
        ("a global is live", |t| t.global("total").live = false),
        ("is selected", |t| t.function("third").live = false),
    ]);
}
