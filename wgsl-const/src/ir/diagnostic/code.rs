//! The registry of diagnostic codes. A code keeps its number for good.

macro_rules! codes {
    ($($variant:ident = $number:literal $title:literal,)+) => {
        /// The kind of a diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(dead_code, reason = "some belong to a cargo feature")]
        pub enum Code {
            $(#[doc = $title] $variant,)+
        }

        impl Code {
            /// The code as it is printed, such as `WC0301`.
            #[inline]
            pub const fn id(self) -> &'static str {
                [$(concat!("WC", $number),)+][self as usize]
            }
        }
    };
}

codes! {
    InvalidCharacter = "0101" "character that is not WGSL",
    UnterminatedComment = "0102" "unterminated block comment",
    MalformedNumber = "0103" "malformed number",
    InvalidIdentifier = "0104" "reserved or malformed identifier",
    ForeignSyntax = "0105" "syntax from another language or dialect",

    Syntax = "0201" "unexpected token",
    MixedOperators = "0202" "operators that need parentheses",
    MisplacedDirective = "0203" "directive after a declaration",
    UnknownExtension = "0204" "unknown extension",
    ExtensionNotEnabled = "0205" "extension that is not enabled",
    DiagnosticFilter = "0206" "invalid diagnostic filter",
    UnknownRule = "0207" "unknown diagnostic rule",

    UnknownName = "0301" "unknown name",
    Redeclaration = "0302" "name declared twice",
    Cycle = "0303" "declaration that depends on itself",
    WrongKind = "0304" "name of the wrong kind",
    UnknownMember = "0305" "unknown member or swizzle",

    TypeMismatch = "0401" "mismatched types",
    TemplateArguments = "0402" "wrong template arguments",
    InvalidType = "0403" "type that is not allowed here",
    InvalidSize = "0404" "invalid array or buffer size",
    Layout = "0405" "invalid layout",
    AddressSpace = "0406" "wrong address space or access mode",
    IncompleteDeclaration = "0407" "missing or forbidden initialiser",

    NoOperator = "0501" "no such operator for these types",
    NoOverload = "0502" "no matching overload of a builtin",
    NoConstructor = "0503" "no matching constructor",
    ArgumentCount = "0504" "wrong number of arguments",
    InvalidIndex = "0505" "invalid index",
    InvalidPointer = "0506" "invalid use of `&` or `*`",
    InvalidCall = "0507" "function that cannot be called here",
    UnusedResult = "0508" "result that must be used",
    ArgumentRange = "0509" "argument out of range",
    BufferView = "0510" "invalid view of a buffer",

    NotConstant = "0601" "expression that is not known early enough",
    Unrepresentable = "0602" "value that does not fit its type",
    DivisionByZero = "0603" "division by zero",
    InvalidShift = "0604" "invalid shift",
    Domain = "0605" "argument outside a function's domain",
    AssertionFailed = "0606" "failed `const_assert`",

    NotAssignable = "0701" "assignment to what cannot be assigned",
    MisplacedJump = "0702" "misplaced `break`, `continue` or `return`",
    MissingReturn = "0703" "missing `return`",
    EndlessLoop = "0704" "loop that cannot end",
    InvalidSwitch = "0705" "invalid `switch`",
    SkippedDeclaration = "0706" "`continue` that skips a declaration",
    Unreachable = "0707" "unreachable code",

    UnknownAttribute = "0801" "unknown attribute or attribute argument",
    MisplacedAttribute = "0802" "attribute that is not allowed here",
    DuplicateAttribute = "0803" "attribute given twice",
    AttributeValue = "0804" "invalid attribute value",
    MissingAttribute = "0805" "missing attribute",
    StageInterface = "0806" "invalid input or output of an entry point",
    StageRestriction = "0807" "operation that the stage does not have",
    BindingCollision = "0808" "binding used twice",

    Uniformity = "0901" "operation that needs uniformity",
    Aliasing = "0902" "aliased pointer arguments",

    MissingOverride = "1001" "override without a value",
    InvalidOption = "1002" "option that does not fit the shader",
    NoEntryPoint = "1003" "no entry point",
    BeyondNaga = "1004" "WGSL that naga lacks",

    Limit = "1101" "limit exceeded",
    OutOfRoom = "1102" "storage is full",

    UnknownModule = "1201" "path that leads to no module",
    Private = "1202" "private item",
    Ambiguous = "1203" "name with two meanings",
    Wildcard = "1204" "wildcard import that is not allowed",
    Condition = "1205" "invalid or misplaced condition",

    BeyondMetal = "1301" "part of wgpu's dialect that MSL lacks",

    OutOfRange = "1401" "index out of range",
    DataRace = "1402" "data race",
    NonFinite = "1403" "NaN or infinity",
    RunLimit = "1404" "run that goes past a limit",
    Misfit = "1405" "argument, input or binding that does not fit",
    CannotRun = "1406" "operation that the interpreter lacks",

    UnusedLocal = "1501" "lint `unused_local`",
    UnusedFunction = "1502" "lint `unused_function`",
    UnusedBinding = "1503" "lint `unused_binding`",
    UnusedOverride = "1504" "lint `unused_override`",
    UnwrittenVar = "1505" "lint `unwritten_var`",
    NeverRuns = "1506" "lint `unreachable_code`",
    LooseStruct = "1507" "lint `loose_struct`",
    UnreadFlag = "1508" "lint `unread_flag`",
    NagaLacks = "1509" "lint `naga_lacks`",
    BrowsersLack = "1510" "lint `browsers_lack`",
    MultipleExits = "1511" "lint `multiple_exits`",

    BeyondHlsl = "1601" "WGSL that the HLSL projection lacks",

    BeyondGlsl = "1701" "WGSL that GLSL ES lacks",
    KernelShape = "1702" "kernel that cannot be a fragment shader",
}
