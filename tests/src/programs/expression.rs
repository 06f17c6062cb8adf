//! Expressions of a wanted type, whose value the specification fixes exactly.
//!
//! Every float is a whole number below 32 in magnitude, so no operation rounds; `% 32` keeps it
//! so, and is exact wherever division by a power of two is. Every index is in range.
//! An operand that must not be an unlucky constant is made to depend on the input.

use super::INPUT_WORDS;
use super::scope::{Generator, Kind, Name, Root, Space};
use super::types::{BOOL, I32, Scalar, Type, U32};

/// A function's calls stop once it would run this many statements, which also bounds inlining.
const COST_LIMIT: usize = 160;

pub(super) struct Expression {
    pub text: String,
    /// Whether a compiler may be able to fold it.
    pub known: bool,
}

fn unknown(text: String) -> Expression {
    Expression { text, known: false }
}

/// Puts `operands` in the place of each `$` of `form`, in order.
fn apply(form: &str, operands: impl IntoIterator<Item = Expression>) -> Expression {
    let mut whole = Expression {
        text: form.to_owned(),
        known: true,
    };
    for operand in operands {
        whole.text = whole.text.replacen('$', &operand.text, 1);
        whole.known &= operand.known;
    }
    whole
}

impl Generator {
    pub fn expression(&mut self, ty: &Type, depth: usize) -> Expression {
        let Some(inner) = depth.checked_sub(1) else {
            return self.leaf(ty, 0);
        };
        let found = match self.below(12) {
            0 | 1 => Some(self.leaf(ty, inner)),
            2..=4 => self.call(Some(ty), inner).map(unknown),
            5 => self.part_of_value(ty, inner),
            6 if !ty.parts().is_empty() => Some(self.construct(ty, inner)),
            _ => None,
        };
        found.unwrap_or_else(|| match *ty {
            Type::Lanes(scalar, width) => self.operation(scalar, width, inner),
            Type::Matrix(columns, rows) => self.matrix_operation(columns, rows, inner),
            _ => self.leaf(ty, inner),
        })
    }

    pub fn form(&mut self, form: &str, types: &[&Type], depth: usize) -> Expression {
        let operands: Vec<_> = types.iter().map(|ty| self.expression(ty, depth)).collect();
        apply(form, operands)
    }

    /// An integer expression that is no constant expression.
    pub fn run_time(&mut self, ty: &Type, depth: usize) -> Expression {
        let value = self.expression(ty, depth);
        let (true, &Type::Lanes(scalar, _)) = (value.known, ty) else {
            return value;
        };
        unknown(format!("({} + {})", value.text, self.input(scalar)))
    }

    fn input(&mut self, scalar: Scalar) -> String {
        let word = format!("words[{}]", self.below(INPUT_WORDS));
        match scalar {
            Scalar::Bool => format!("(({word} & 2u) == 0u)"),
            Scalar::I32 => format!("i32({word})"),
            Scalar::U32 => word,
            Scalar::F32 => format!("f32(i32({word} % 15u) - 7)"),
            Scalar::F16 => format!("f16(i32({word} % 15u) - 7)"),
        }
    }

    fn literal(&mut self, scalar: Scalar) -> String {
        let options: &[&str] = match scalar {
            Scalar::Bool => &["false", "true"],
            Scalar::I32 => &[
                "0i",
                "1i",
                "2i",
                "7i",
                "(-1i)",
                "(-5i)",
                "46341i",
                "2147483647i",
                "i32(-2147483648)",
            ],
            Scalar::U32 => &[
                "0u",
                "1u",
                "2u",
                "5u",
                "31u",
                "33u",
                "65537u",
                "0x80000000u",
                "0xffffffffu",
            ],
            Scalar::F32 => &["0f", "1f", "2f", "3f", "11f", "(-1f)", "(-6f)"],
            Scalar::F16 => &["0h", "1h", "2h", "3h", "11h", "(-1h)", "(-6h)"],
        };
        self.pick(options).to_owned()
    }

    fn leaf(&mut self, ty: &Type, depth: usize) -> Expression {
        if !self.one_in(5)
            && let Some(name) = self.pick_name(|name| name.ty.contains(ty))
        {
            let text = name.view() + &self.path(&name.ty, ty, depth);
            return Expression {
                text,
                known: name.kind == Kind::Value { known: true },
            };
        }
        match *ty {
            Type::Lanes(scalar, 1) if self.one_in(2) => unknown(self.input(scalar)),
            Type::Lanes(scalar, 1) => Expression {
                text: self.literal(scalar),
                known: true,
            },
            _ if ty.scalar_count() > 8 || self.one_in(8) => apply(&format!("{ty}()"), []),
            _ => self.construct(ty, 0),
        }
    }

    fn construct(&mut self, ty: &Type, depth: usize) -> Expression {
        let parts = match *ty {
            Type::Lanes(scalar, width) => match self.below(4) {
                0 => vec![Type::Lanes(scalar, 1)],
                1 => vec![Type::Lanes(scalar, 1), Type::Lanes(scalar, width - 1)],
                _ => ty.parts(),
            },
            _ => ty.parts(),
        };
        let form = format!("{ty}({})", vec!["$"; parts.len()].join(", "));
        self.form(&form, &parts.iter().collect::<Vec<_>>(), depth.min(1))
    }

    /// The selectors that lead from a `whole` to one of its parts of type `wanted`.
    pub fn path(&mut self, whole: &Type, wanted: &Type, depth: usize) -> String {
        if whole == wanted {
            return String::new();
        }
        let parts = whole.parts();
        let fitting: Vec<usize> = (0..parts.len())
            .filter(|&index| parts[index].contains(wanted))
            .collect();
        let index = self.pick(&fitting);
        let selector = if matches!(whole, Type::Struct(..)) || self.one_in(2) {
            whole.selector(index)
        } else {
            let value = if depth == 0 {
                self.input(Scalar::U32)
            } else {
                self.run_time(&U32, depth - 1).text
            };
            let cast = self.pick(&["u32", "i32"]);
            format!("[{cast}({value} % {}u)]", parts.len())
        };
        selector + &self.path(&parts[index], wanted, depth)
    }

    fn part_of_value(&mut self, ty: &Type, depth: usize) -> Option<Expression> {
        let whole = self.any_type();
        if !whole.contains(ty) {
            return None;
        }
        let value = self.expression(&whole, depth);
        Some(Expression {
            text: format!("({}){}", value.text, self.path(&whole, ty, depth)),
            ..value
        })
    }

    /// A pointer to a `ty` inside `name`, which must be able to give one.
    pub fn address(&mut self, name: &Name, ty: &Type, depth: usize) -> String {
        match (name.kind, self.path(&name.ty, ty, depth)) {
            (Kind::Pointer(_), path) if path.is_empty() => name.text.clone(),
            (_, path) => format!("&{}{path}", name.view()),
        }
    }

    /// A call of an earlier function that returns `result`, or of any if that is `None`.
    pub fn call(&mut self, result: Option<&Type>, depth: usize) -> Option<String> {
        let candidates: Vec<usize> = (0..self.functions.len())
            .filter(|&index| result.is_none() || self.functions[index].result.as_ref() == result)
            .filter(|&index| self.cost + self.functions[index].cost * self.repeats <= COST_LIMIT)
            .collect();
        let index = (!candidates.is_empty()).then(|| self.pick(&candidates))?;
        self.call_of(index, depth)
    }

    /// A call of function `index`, if variables for its pointer parameters are in scope.
    pub fn call_of(&mut self, index: usize, depth: usize) -> Option<String> {
        let signature = self.functions[index].clone();
        self.cost += signature.cost * self.repeats;

        // Pointer arguments have distinct roots, none of which a callee names, so nothing aliases.
        let mut roots: Vec<Root> = Vec::new();
        let mut arguments = Vec::new();
        for (ty, space) in &signature.parameters {
            let Some(space) = *space else {
                arguments.push(self.expression(ty, depth).text);
                continue;
            };
            let any_part = self.beyond_naga;
            let name = self.pick_name(|name| {
                let lendable = |root: Root| root.space == space && !roots.contains(&root);
                let whole = name.ty == *ty && !name.text.starts_with(super::PART_POINTER);
                name.root().is_some_and(lendable)
                    && !name.text.starts_with(super::SHARED)
                    && (whole || any_part && addressable(&name.ty, ty))
            })?;
            roots.extend(name.root());
            arguments.push(self.address(&name, ty, depth));
        }
        Some(format!("f{index}({})", arguments.join(", ")))
    }

    fn operation(&mut self, scalar: Scalar, width: usize, depth: usize) -> Expression {
        let ty = &Type::Lanes(scalar, width);
        match self.below(10) {
            0 => {
                let condition = self.pick(&[BOOL, Type::Lanes(Scalar::Bool, width)]);
                self.form("select($, $, $)", &[ty, ty, &condition], depth)
            }
            1 => {
                let from = 2 + self.below(3);
                let swizzle: String = (0..width)
                    .map(|_| self.pick(&['x', 'y', 'z', 'w'][..from]))
                    .collect();
                self.form(
                    &format!("($).{swizzle}"),
                    &[&Type::Lanes(scalar, from)],
                    depth,
                )
            }
            2 => self.conversion(scalar, width, depth),
            _ => match scalar {
                Scalar::Bool => self.logic(width, depth),
                Scalar::F32 => self.float_operation(width, depth),
                Scalar::F16 => self.half_operation(width, depth),
                Scalar::I32 | Scalar::U32 => self.integer_operation(scalar, width, depth),
            },
        }
    }

    fn conversion(&mut self, scalar: Scalar, width: usize, depth: usize) -> Expression {
        let ty = Type::Lanes(scalar, width);
        let from = if self.one_in(4) {
            Scalar::Bool
        } else {
            self.number()
        };
        let form = match (from, scalar) {
            (Scalar::I32 | Scalar::U32, Scalar::F32 | Scalar::F16) => format!("{ty}($ % 29)"),
            (Scalar::I32 | Scalar::U32, Scalar::I32 | Scalar::U32) if self.one_in(2) => {
                format!("bitcast<{ty}>($)")
            }
            _ => format!("{ty}($)"),
        };
        self.form(&form, &[&Type::Lanes(from, width)], depth)
    }

    fn logic(&mut self, width: usize, depth: usize) -> Expression {
        let ty = &Type::Lanes(Scalar::Bool, width);
        match self.below(8) {
            0 => self.form("(!$)", &[ty], depth),
            1 => {
                let form = self.pick(&["($ & $)", "($ | $)", "($ == $)", "($ != $)"]);
                self.form(form, &[ty, ty], depth)
            }
            2..=4 if width == 1 => {
                let form = self.pick(&["($ && $)", "($ || $)"]);
                let [left, right] = [(); 2].map(|()| self.expression(ty, depth));
                // Some compilers fold the whole when the left side decides it.
                let known = left.known;
                Expression {
                    known,
                    ..apply(form, [left, right])
                }
            }
            5 if width == 1 => {
                let vector = Type::Lanes(Scalar::Bool, 2 + self.below(3));
                let form = self.pick(&["all($)", "any($)"]);
                self.form(form, &[&vector], depth)
            }
            _ => {
                let operand = &Type::Lanes(self.number(), width);
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                self.form(&format!("($ {operator} $)"), &[operand, operand], depth)
            }
        }
    }

    /// The operand types of an arithmetic operator, of which one is sometimes a scalar.
    fn arithmetic_operands(&mut self, scalar: Scalar, width: usize) -> [Type; 2] {
        self.pick(&[[width, width], [width, width], [1, width], [width, 1]])
            .map(|width| Type::Lanes(scalar, width))
    }

    fn integer_operation(&mut self, scalar: Scalar, width: usize, depth: usize) -> Expression {
        let ty = &Type::Lanes(scalar, width);
        let [left, right] = &self.arithmetic_operands(scalar, width);
        let counts = &Type::Lanes(Scalar::U32, width);
        let vector = &Type::Lanes(scalar, 2 + self.below(3));
        let mut unary = vec![
            "(~$)",
            "abs($)",
            "countOneBits($)",
            "reverseBits($)",
            "firstLeadingBit($)",
            "firstTrailingBit($)",
            "countLeadingZeros($)",
            "countTrailingZeros($)",
        ];
        if scalar == Scalar::I32 {
            unary.extend(["(-$)", "(-$)", "sign($)"]);
        }
        // The forms, their operands, and which operands are kept from being constants.
        let (forms, operands, run_time): (&[&str], &[&Type], &[usize]) = match self.below(16) {
            0 | 1 => (&unary, &[ty], &[]),
            2 | 3 => (
                &["($ & $)", "($ | $)", "($ ^ $)", "min($, $)", "max($, $)"],
                &[ty, ty],
                &[],
            ),
            4 => (&["($ / $)", "($ % $)"], &[left, right], &[1]),
            5 => (&["($ / 3)", "($ % 7)", "($ / 16)", "($ % 4)"], &[ty], &[]),
            6 => (&["($ << $)", "($ >> $)"], &[ty, counts], &[1]),
            7 => (&["clamp($, min($, $), $)"], &[ty, ty, ty, ty], &[1]),
            8 => (
                &["extractBits($, $ % 40u, $ % 40u)"],
                &[ty, &U32, &U32],
                &[1],
            ),
            9 => (
                &["insertBits($, $, $ % 40u, $ % 40u)"],
                &[ty, ty, &U32, &U32],
                &[3],
            ),
            10 if width == 1 => (&["dot($, $)"], &[vector, vector], &[0]),
            13 if *ty == U32 => return unknown(self.own_atomic(depth)),
            11 | 12 if *ty == U32 => return unknown(self.form("note($)", &[ty], depth).text),
            11 | 12 if *ty == I32 => {
                return unknown(self.form("i32(note(u32($)))", &[ty], depth).text);
            }
            _ => (&["($ + $)", "($ - $)", "($ * $)"], &[left, right], &[]),
        };
        let form = self.pick(forms);
        let operands: Vec<_> = (operands.iter().enumerate())
            .map(|(index, ty)| {
                if run_time.contains(&index) {
                    self.run_time(ty, depth)
                } else {
                    self.expression(ty, depth)
                }
            })
            .collect();
        apply(form, operands)
    }

    fn float_operation(&mut self, width: usize, depth: usize) -> Expression {
        let ty = &Type::Lanes(Scalar::F32, width);
        let [left, right] = &self.arithmetic_operands(Scalar::F32, width);
        let inner = 2 + self.below(3);
        let vector = &Type::Lanes(Scalar::F32, inner);
        let (forms, operands): (&[&str], &[&Type]) = match self.below(8) {
            0 => (
                &[
                    "(-$)",
                    "abs($)",
                    "sign($)",
                    "floor($ * 0.25)",
                    "round($ * 0.5)",
                ],
                &[ty],
            ),
            1 => (&["min($, $)", "max($, $)", "step($, $)"], &[ty, ty]),
            2 | 3 if width == 1 => (&["(dot($, $) % 32)"], &[vector, vector]),
            2 => (&["(($ * $) % 32)"], &[&Type::Matrix(inner, width), vector]),
            3 => (&["(($ * $) % 32)"], &[vector, &Type::Matrix(width, inner)]),
            4 if width == 3 => (&["(cross($, $) % 32)"], &[ty, ty]),
            5 => (&["(fma($, $, $) % 32)"], &[ty, ty, ty]),
            _ => (
                &["(($ + $) % 32)", "(($ - $) % 32)", "(($ * $) % 32)"],
                &[left, right],
            ),
        };
        let form = self.pick(forms);
        self.form(form, operands, depth)
    }

    /// Sums of products would round in `f16`, so there are none.
    fn half_operation(&mut self, width: usize, depth: usize) -> Expression {
        let ty = &Type::Lanes(Scalar::F16, width);
        let [left, right] = &self.arithmetic_operands(Scalar::F16, width);
        let (forms, operands): (&[&str], &[&Type]) = match self.below(5) {
            0 => (&["(-$)", "abs($)", "sign($)", "floor($ * 0.25)"], &[ty]),
            1 => (&["min($, $)", "max($, $)", "step($, $)"], &[ty, ty]),
            2 => (&["(fma($, $, $) % 32)"], &[ty, ty, ty]),
            _ => (
                &["(($ + $) % 32)", "(($ - $) % 32)", "(($ * $) % 32)"],
                &[left, right],
            ),
        };
        let form = self.pick(forms);
        self.form(form, operands, depth)
    }

    fn matrix_operation(&mut self, columns: usize, rows: usize, depth: usize) -> Expression {
        let ty = &Type::Matrix(columns, rows);
        let factor = &Type::Lanes(Scalar::F32, 1);
        let inner = 2 + self.below(3);
        let (form, operands): (&str, &[&Type]) = match self.below(6) {
            0 => return self.form("transpose($)", &[&Type::Matrix(rows, columns)], depth),
            1 => ("$ + $", &[ty, ty]),
            2 => ("$ - $", &[ty, ty]),
            3 => ("$ * $", &self.pick(&[[ty, factor], [factor, ty]])),
            _ => {
                // Mesa 22.3 loses the device on a product of two transposes, whoever compiled it.
                self.wrapped_matrices.insert((columns, inner));
                (
                    &format!("$ * wrap{columns}x{inner}($)"),
                    &[&Type::Matrix(inner, rows), &Type::Matrix(columns, inner)],
                )
            }
        };
        self.wrapped_matrices.insert((columns, rows));
        unknown(
            self.form(&format!("wrap{columns}x{rows}({form})"), operands, depth)
                .text,
        )
    }
}

/// Whether `whole` has parts of type `wanted` and none is a vector's component, which has no address.
pub(super) fn addressable(whole: &Type, wanted: &Type) -> bool {
    let parts = whole.parts();
    let mut holders = parts.iter().filter(|part| part.contains(wanted)).peekable();
    whole == wanted
        || !matches!(whole, Type::Lanes(..))
            && holders.peek().is_some()
            && holders.all(|part| addressable(part, wanted))
}

impl Space {
    /// The type of a pointer to a `ty` in this space.
    pub fn pointer(self, ty: &Type) -> String {
        match self {
            Self::Function => format!("ptr<function, {ty}>"),
            Self::Private => format!("ptr<private, {ty}>"),
            Self::Workgroup => format!("ptr<workgroup, {ty}>"),
            Self::Storage => format!("ptr<storage, {ty}, read_write>"),
        }
    }
}
