//! What a module declares. Each table is in dependency order, so a callee precedes its callers.

use super::{
    BuiltinValue, DepthMode, EarlyDepthTest, Interpolation, List, Sampling, Space, Stage, TypeId,
    Value,
};
use crate::base::support::spelled;
use crate::ir::{NameId, TokenId};

/// An index into [`Module::functions`](super::Module::functions).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionId(pub u32);

/// An index into [`Module::globals`](super::Module::globals).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlobalId(pub u32);

/// What connects an entry point's input or output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    /// Nothing: it is a structure, or no input or output at all.
    None,
    /// `@builtin`
    Builtin(BuiltinValue),
    /// `@location`
    Location(u32),
}

/// The input and output attributes of a parameter, result or member.
#[derive(Clone, Copy, Debug)]
pub struct Io {
    /// `@builtin` or `@location`.
    pub port: Port,
    /// Whether it has both, which is an error only where an entry point uses it.
    pub ambiguous: bool,
    /// `@blend_src`
    pub blend_source: Option<u8>,
    /// From `@interpolate`, or its default.
    pub interpolation: Interpolation,
    /// From `@interpolate`, or its default.
    pub sampling: Sampling,
    /// `@invariant`
    pub invariant: bool,
    /// The second argument of `@builtin(frag_depth)`.
    pub depth_mode: Option<DepthMode>,
}

impl Io {
    pub(crate) const NONE: Self = Self {
        port: Port::None,
        ambiguous: false,
        blend_source: None,
        interpolation: Interpolation::Perspective,
        sampling: Sampling::Center,
        invariant: false,
        depth_mode: None,
    };
}

/// A module-scope `var`.
#[derive(Clone, Copy, Debug)]
pub struct Global {
    /// Its name.
    pub name: NameId,
    /// The token of that name.
    pub token: TokenId,
    /// Its `Op::Global`.
    pub value: Value,
    /// The store type.
    pub ty: TypeId,
    /// Its memory.
    pub space: Space,
    /// `@group`, for a resource.
    pub group: u32,
    /// `@binding`, for a resource.
    pub binding: u32,
    /// The constant that a private variable starts as, or `NONE` for zero.
    pub init: Value,
    /// Whether it has wgpu's `@coherent`.
    pub coherent: bool,
    /// Whether it has wgpu's `@volatile`.
    pub volatile: bool,
    /// Whether a live function uses it.
    pub live: bool,
    /// For a binding array, whether some index into it may differ between invocations.
    pub is_indexed_non_uniformly: bool,
}

impl Global {
    pub(crate) const UNUSED: Self = Self {
        name: NameId(0),
        token: TokenId(0),
        value: Value::NONE,
        ty: TypeId::VOID,
        space: Space::None,
        group: 0,
        binding: 0,
        init: Value::NONE,
        coherent: false,
        volatile: false,
        live: false,
        is_indexed_non_uniformly: false,
    };

    /// Whether it has a group and a binding.
    #[inline]
    pub const fn is_resource(&self) -> bool {
        matches!(
            self.space,
            Space::Uniform | Space::StorageRead | Space::StorageReadWrite | Space::Handle
        )
    }
}

/// An `override`.
#[derive(Clone, Copy, Debug)]
pub struct Override {
    /// Its name.
    pub name: NameId,
    /// Its scalar type.
    pub ty: TypeId,
    /// `@id`
    pub id: Option<u16>,
    /// The constant that it took, or `NONE` if it has no value.
    pub value: Value,
    /// Whether that value came from the options.
    pub supplied: bool,
    /// The `=` before its initialiser, or `end` if it has none.
    pub equals: TokenId,
    /// The `;` that ends it.
    pub end: TokenId,
}

impl Override {
    pub(crate) const UNUSED: Self = Self {
        name: NameId(0),
        ty: TypeId::VOID,
        id: None,
        value: Value::NONE,
        supplied: false,
        equals: TokenId(0),
        end: TokenId(0),
    };
}

/// A module-scope `const`.
#[derive(Clone, Copy, Debug)]
pub struct Const {
    /// Its name.
    pub name: NameId,
    /// Its constant, which may be abstract.
    pub value: Value,
    /// Whether that value came from the options.
    pub supplied: bool,
    /// The `=` before its initialiser.
    pub equals: TokenId,
    /// The `;` that ends it.
    pub end: TokenId,
}

impl Const {
    pub(crate) const UNUSED: Self = Self {
        name: NameId(0),
        value: Value::NONE,
        supplied: false,
        equals: TokenId(0),
        end: TokenId(0),
    };
}

/// A function's parameter.
#[derive(Clone, Copy, Debug)]
pub struct Param {
    /// Its name.
    pub name: NameId,
    /// Its declared type, which may be a pointer.
    pub ty: TypeId,
    /// Its `Op::Param`.
    pub value: Value,
    /// Its role in an entry point.
    pub io: Io,
    /// Whether the function or a callee reads through this pointer.
    pub read: bool,
    /// Whether the function or a callee writes through this pointer.
    pub written: bool,
    /// For a pointer to a buffer, the bytes that its views need.
    pub viewed: u32,
}

impl Param {
    pub(crate) const UNUSED: Self = Self {
        name: NameId(0),
        ty: TypeId::VOID,
        value: Value::NONE,
        io: Io::NONE,
        read: false,
        written: false,
        viewed: 0,
    };
}

/// A function's static use of a module-scope variable, itself or through its callees.
#[derive(Clone, Copy, Debug)]
pub struct GlobalUse {
    /// The variable.
    pub global: GlobalId,
    /// One place that names it.
    pub token: TokenId,
    /// Whether its memory is read. Not kept for memory that cannot be written.
    pub read: bool,
    /// Whether its memory is written. Not kept for textures.
    pub written: bool,
}

/// A user's function.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// Its name.
    pub name: NameId,
    /// The token of that name.
    pub token: TokenId,
    /// Its first token, attributes included.
    pub first_token: TokenId,
    /// Its closing brace.
    pub last_token: TokenId,
    /// Indexes [`Module::params`](super::Module::params).
    pub params: List,
    /// The return type, or `VOID`.
    pub result: TypeId,
    /// The role of the result in an entry point.
    pub result_io: Io,
    /// Indexes [`Module::values`](super::Module::values): the parameters, then the statements.
    pub body: List,
    /// Indexes [`Module::texture_calls`](super::Module::texture_calls).
    pub texture_calls: List,
    /// Indexes [`Module::callees`](super::Module::callees): each function that it calls itself, once.
    pub callees: List,
    /// Indexes [`Module::global_uses`](super::Module::global_uses): each variable once.
    pub globals: List,
    /// The stage, if it is an entry point.
    pub stage: Option<Stage>,
    /// `@workgroup_size`, for a compute entry point.
    pub workgroup_size: [u32; 3],
    /// `@subgroup_size`, or 0.
    pub subgroup_size: u32,
    /// `@early_depth_test`
    pub early_depth_test: Option<EarlyDepthTest>,
    /// The start of its first assignment to a swizzle of several components, or to a part of one.
    pub swizzle_assignment: Option<TokenId>,
    /// A set of the constants below.
    pub flags: u16,
    /// The override without a value, or the failing override-expression, that keeps it from running.
    #[cfg(feature = "interpreter")]
    pub blocker: Option<TokenId>,
    /// Whether it is a selected entry point or is called from one. Only live functions are emitted.
    pub live: bool,
}

impl Function {
    /// It or a callee has `discard`.
    pub const DISCARDS: u16 = 1;
    /// It or a callee has a derivative, barrier or subgroup operation, and so a need for uniformity.
    pub const COLLECTIVE: u16 = 1 << 1;
    /// It or a callee writes module-scope memory or a texture, discards, or has a barrier or an atomic
    /// operation. Even loads of an atomic must keep their order.
    pub const SIDE_EFFECTS: u16 = 1 << 2;
    /// It or a callee passes a sampler to a texture builtin.
    pub const SAMPLES: u16 = 1 << 3;
    /// The flags above, which a caller inherits.
    pub const INHERITED: u16 = (1 << 4) - 1;
    /// It has `@must_use`.
    pub const MUST_USE: u16 = 1 << 4;
    /// It has a pointer parameter.
    pub const TAKES_POINTER: u16 = 1 << 5;
    /// It writes through a pointer parameter.
    pub const WRITES_POINTER: u16 = 1 << 6;
    /// Its `@workgroup_size` depends on an override.
    pub const OVERRIDE_SIZED: u16 = 1 << 7;
    /// It indexes an array or matrix value, rather than a place, by a run-time index.
    pub const INDEXES_VALUE: u16 = 1 << 8;

    pub(crate) const UNUSED: Self = Self {
        name: NameId(0),
        token: TokenId(0),
        first_token: TokenId(0),
        last_token: TokenId(0),
        params: List::EMPTY,
        result: TypeId::VOID,
        result_io: Io::NONE,
        body: List::EMPTY,
        texture_calls: List::EMPTY,
        callees: List::EMPTY,
        globals: List::EMPTY,
        stage: None,
        workgroup_size: [0; 3],
        subgroup_size: 0,
        early_depth_test: None,
        swizzle_assignment: None,
        flags: 0,
        #[cfg(feature = "interpreter")]
        blocker: None,
        live: false,
    };
}

spelled! {
    /// How much a diagnostic matters.
    pub enum Severity { Error = "error", Warning = "warning", Info = "info", Off = "off", }
}

spelled! {
    /// A rule whose severity a shader can set.
    pub enum Rule {
        DerivativeUniformity = "derivative_uniformity", SubgroupUniformity = "subgroup_uniformity",
    }
}

/// A `diagnostic` directive or attribute. The filters are sorted by `first` and nest, so of those
/// that cover a token, the last applies.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// The rule.
    pub rule: Rule,
    /// Its severity.
    pub severity: Severity,
    /// The first token covered.
    pub first: TokenId,
    /// The last token covered.
    pub last: TokenId,
}

impl Filter {
    pub(crate) const UNUSED: Self = Self {
        rule: Rule::DerivativeUniformity,
        severity: Severity::Error,
        first: TokenId(0),
        last: TokenId(0),
    };
}

/// A float constant that a run of tokens folds to. It is kept at the run's first token.
///
/// Runs nest, and the longest at a token is the one kept. Literals, operators, accessors and calls
/// have one if their type is a float scalar, vector or matrix; a bare name, parentheses and
/// override-expressions have none. Besides, the `()` that makes a zero vector of integers or booleans
/// is a run, which holds that vector.
#[derive(Clone, Copy, Debug)]
pub struct Folded {
    /// The constant, before any implicit conversion; `NONE` if no run starts here.
    pub value: Value,
    /// The last token of the run.
    pub last: TokenId,
}

impl Folded {
    /// As `last`, it says that this is no run, but the start of a vector that may be a part of a zero
    /// array or structure, in a vector's constructor. `value` is the zero of its type.
    pub const ZERO_PART: TokenId = TokenId(0);
}
