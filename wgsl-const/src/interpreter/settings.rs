//! What a run looks for, and its limits.

/// A mistake that a GPU carries on from without a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// An index, a loaded texel or a view of a buffer is out of range. Carrying on clamps it.
    Index,
    /// Two invocations touch the same memory, one of them writes, and no barrier is between them.
    /// Carrying on takes the accesses in the order in which they ran.
    Race,
    /// An operation gives a NaN or an infinity. Carrying on keeps that value.
    NonFinite,
}

impl Fault {
    pub(super) const COUNT: usize = Self::NonFinite as usize + 1;
}

/// What a run does about a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// It stops with an error.
    Deny,
    /// It carries on, and keeps the first as a warning. A constant cannot show one.
    Warn,
    /// It carries on, and does not look.
    Allow,
}

/// What a run looks for, and its limits. Every fault is denied at first.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Settings {
    pub(super) responses: [Response; Fault::COUNT],
    /// The default depends on where the interpreter runs.
    steps: Option<u64>,
    pub(super) memory: u64,
    pub(super) invocations: u32,
    pub(super) subgroup_size: u32,
}

impl Settings {
    /// The defaults.
    #[inline]
    pub const fn new() -> Self {
        Self {
            responses: [Response::Deny; Fault::COUNT],
            steps: None,
            memory: 1 << 30,
            invocations: 1 << 26,
            subgroup_size: 32,
        }
    }

    /// Chooses what happens at one kind of fault.
    #[inline]
    pub const fn on(mut self, fault: Fault, response: Response) -> Self {
        self.responses[fault as usize] = response;
        self
    }

    /// Chooses what happens at every kind.
    #[inline]
    pub const fn on_every_fault(mut self, response: Response) -> Self {
        self.responses = [response; Fault::COUNT];
        self
    }

    /// The most steps of one call, or of all the invocations of one workgroup. A step is about one
    /// operation of one invocation. The default is 100 million, and in a constant 25,000.
    #[inline]
    pub const fn step_limit(mut self, steps: u64) -> Self {
        self.steps = Some(steps);
        self
    }

    /// The most bytes that a run takes besides its bindings. The default is 1 GiB.
    #[inline]
    pub const fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory = bytes;
        self
    }

    /// The most invocations of one dispatch or image. The default is 2<sup>26</sup>.
    #[inline]
    pub const fn invocation_limit(mut self, invocations: u32) -> Self {
        self.invocations = invocations;
        self
    }

    /// The invocations in a subgroup: a power of two from 4 to 128. The default is 32. An entry
    /// point's `@subgroup_size` comes first.
    #[inline]
    pub const fn subgroup_size(mut self, size: u32) -> Self {
        self.subgroup_size = size;
        self
    }

    #[inline]
    pub(super) const fn steps_or(&self, default: u64) -> u64 {
        match self.steps {
            Some(steps) => steps,
            None => default,
        }
    }
}

impl Default for Settings {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
