//! The operations on scalars.

use crate::kernels::{Code, Word};
use crate::operation::Work;
use crate::value::Input;
use crate::{Number, Operand, Program, Scalar, ScalarType};

macro_rules! binary {
    ($($(#[$doc:meta])* $name:ident$(<$generic:ident>)?($operand:ty) -> $result:ty = $code:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name$(<$generic: Number>)?(
            &mut self,
            a: impl Into<Operand<$operand>>,
            b: impl Into<Operand<$operand>>,
        ) -> Scalar<$result> {
            self.compute::<$operand, _>(stringify!($name), Code::$code, &[a.into().0, b.into().0])
        }
    )*};
}

/// Scalars. Each result is a new transient, and is what WGSL gives: integers wrap, and an integer
/// divided by 0 is itself. Neighbouring operations share one dispatch.
impl Program {
    /// A scalar that is set to `value` here.
    pub fn literal<T: ScalarType>(&mut self, value: T) -> Scalar<T> {
        self.compute::<T, T>("literal", Code::Copy, &[Operand::from(value).0])
    }

    /// Sets `target` to `value`.
    pub fn assign<T: ScalarType>(&mut self, target: Scalar<T>, value: impl Into<Operand<T>>) {
        let operands = vec![value.into().0];
        self.push(
            "assign",
            Work::Arithmetic {
                code: Code::Copy,
                word: T::WORD,
                result: target.id,
                operands,
            },
        );
    }

    binary! {
        /// `a + b`.
        add<T>(T) -> T = Add;
        /// `a - b`.
        subtract<T>(T) -> T = Subtract;
        /// `a * b`.
        multiply<T>(T) -> T = Multiply;
        /// `a / b`.
        divide<T>(T) -> T = Divide;
        /// The lesser.
        min<T>(T) -> T = Min;
        /// The greater.
        max<T>(T) -> T = Max;
        /// `a < b`.
        less<T>(T) -> bool = Less;
        /// `a <= b`.
        less_or_equal<T>(T) -> bool = LessOrEqual;
        /// `a == b`.
        equal<T>(T) -> bool = Equal;
        /// Whether both are true.
        and(bool) -> bool = And;
        /// Whether either is true.
        or(bool) -> bool = Or;
    }

    /// `-a`.
    pub fn negate<T: Number>(&mut self, a: Scalar<T>) -> Scalar<T> {
        self.unary("negate", Code::Negate, a)
    }

    /// The square root.
    pub fn sqrt(&mut self, a: Scalar<f32>) -> Scalar<f32> {
        self.unary("sqrt", Code::SquareRoot, a)
    }

    /// Whether `a` is false.
    pub fn not(&mut self, a: Scalar<bool>) -> Scalar<bool> {
        self.unary("not", Code::Not, a)
    }

    /// `a` as another type of number.
    pub fn convert<R: Number>(&mut self, a: Scalar<impl Number>) -> Scalar<R> {
        let code = match R::WORD {
            Word::F32 => Code::ToF32,
            Word::I32 => Code::ToI32,
            Word::U32 => Code::ToU32,
        };
        self.unary("convert", code, a)
    }

    /// `if_true` or `if_false`, as `predicate` says.
    pub fn select<T: ScalarType>(
        &mut self,
        predicate: Scalar<bool>,
        if_true: impl Into<Operand<T>>,
        if_false: impl Into<Operand<T>>,
    ) -> Scalar<T> {
        let operands = [
            if_true.into().0,
            if_false.into().0,
            Input::Value(predicate.id),
        ];
        self.compute::<T, T>("select", Code::Select, &operands)
    }

    fn unary<T: ScalarType, R: ScalarType>(
        &mut self,
        name: &str,
        code: Code,
        a: Scalar<T>,
    ) -> Scalar<R> {
        self.compute::<T, R>(name, code, &[Input::Value(a.id)])
    }

    /// `T` is the operands' type.
    fn compute<T: ScalarType, R: ScalarType>(
        &mut self,
        name: &str,
        code: Code,
        operands: &[Input],
    ) -> Scalar<R> {
        let (result, operands) = (self.scalar(name), operands.to_vec());
        self.push(
            name,
            Work::Arithmetic {
                code,
                word: T::WORD,
                result: result.id,
                operands,
            },
        );
        result
    }
}
