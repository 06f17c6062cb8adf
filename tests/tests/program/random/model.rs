//! What a random program means, in plain Rust. All numbers are whole, so any order of adding them
//! gives the same bits.

#[derive(Clone, Debug)]
pub enum Factor {
    Literal(i8),
    Scalar(usize),
    Vector(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
}

/// A vector's number is taken modulo those in scope. The output comes first.
#[derive(Clone, Debug)]
pub enum Step {
    Fill(usize, usize),
    Copy(usize, usize),
    Scale(usize, Factor, usize),
    MultiplyAdd(usize, Factor, usize, usize),
    Dot(usize, usize, usize),
    Sparse(usize, usize),
    Arithmetic(usize, Operator, usize, usize),
    /// A custom operation: adds its index to each element.
    AddIndex(usize),
    /// Puts a transient copy of a vector in scope.
    Transient(usize, Vec<Step>),
    /// If the first scalar is less than the second.
    If([usize; 2], Vec<Step>, Vec<Step>),
    While([usize; 2], u32, Vec<Step>),
    Repeat(u32, Vec<Step>),
}

/// A number is too large for an `f32` to be exact.
pub struct Inexact;

#[derive(Clone)]
pub struct Model {
    /// Every buffer's words, and then the transients'.
    pub memory: Vec<f64>,
    /// The addresses of each vector's elements.
    pub vectors: Vec<Vec<usize>>,
    pub scalars: Vec<usize>,
    /// Each row's columns and values.
    pub rows: Vec<Vec<(u32, i8)>>,
}

fn sum(terms: impl Iterator<Item = f64>) -> Result<f64, Inexact> {
    let (sum, bound) = terms.fold((0.0, 0.0), |(sum, bound), term| {
        (sum + term, bound + term.abs())
    });
    if bound <= f64::from(1 << 24) {
        Ok(sum)
    } else {
        Err(Inexact)
    }
}

impl Model {
    fn get(&self, vector: usize) -> Vec<f64> {
        self.vectors[vector % self.vectors.len()]
            .iter()
            .map(|&address| self.memory[address])
            .collect()
    }

    fn set(
        &mut self,
        vector: usize,
        element: impl Fn(usize) -> Result<f64, Inexact>,
    ) -> Result<(), Inexact> {
        for (index, &address) in self.vectors[vector % self.vectors.len()].iter().enumerate() {
            self.memory[address] = element(index)?;
        }
        Ok(())
    }

    fn scalar(&self, scalar: usize) -> f64 {
        self.memory[self.scalars[scalar]]
    }

    fn factors(&self, factor: &Factor) -> Vec<f64> {
        match *factor {
            Factor::Literal(value) => vec![value.into(); self.rows.len()],
            Factor::Scalar(scalar) => vec![self.scalar(scalar); self.rows.len()],
            Factor::Vector(vector) => self.get(vector),
        }
    }

    fn is_less(&self, [a, b]: [usize; 2]) -> bool {
        self.scalar(a) < self.scalar(b)
    }

    pub fn run(&mut self, steps: &[Step]) -> Result<(), Inexact> {
        steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&mut self, step: &Step) -> Result<(), Inexact> {
        match step {
            &Step::Fill(output, scalar) => {
                let value = self.scalar(scalar);
                self.set(output, |_| Ok(value))?;
            }
            &Step::Copy(output, x) => {
                let x = self.get(x);
                self.set(output, |index| Ok(x[index]))?;
            }
            Step::Scale(output, factor, x) => {
                let (a, x) = (self.factors(factor), self.get(*x));
                self.set(*output, |index| sum([a[index] * x[index]].into_iter()))?;
            }
            Step::MultiplyAdd(output, factor, x, y) => {
                let (a, x, y) = (self.factors(factor), self.get(*x), self.get(*y));
                self.set(*output, |index| {
                    sum([a[index] * x[index], y[index]].into_iter())
                })?;
            }
            &Step::Dot(output, x, y) => {
                self.memory[self.scalars[output]] =
                    sum(self.get(x).iter().zip(self.get(y)).map(|(x, y)| x * y))?
            }
            &Step::Sparse(output, x) => {
                let (rows, x) = (self.rows.clone(), self.get(x));
                self.set(output, |row| {
                    sum(rows[row]
                        .iter()
                        .map(|&(column, value)| f64::from(value) * x[column as usize]))
                })?;
            }
            &Step::Arithmetic(output, operator, a, b) => {
                let (a, b) = (self.scalar(a), self.scalar(b));
                let value = match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Min => a.min(b),
                    Operator::Max => a.max(b),
                };
                self.memory[self.scalars[output]] = sum([value].into_iter())?;
            }
            &Step::AddIndex(vector) => {
                let x = self.get(vector);
                self.set(vector, |index| sum([x[index], index as f64].into_iter()))?;
            }
            Step::Transient(source, body) => {
                let (first, values) = (self.memory.len(), self.get(*source));
                self.memory.extend(values);
                self.vectors.push(Vec::from_iter(first..self.memory.len()));
                self.run(body)?;
                self.vectors.pop();
                self.memory.truncate(first);
            }
            Step::If(test, then, otherwise) => {
                self.run(if self.is_less(*test) { then } else { otherwise })?
            }
            Step::While(test, most, body) => {
                for _ in 0..*most {
                    if !self.is_less(*test) {
                        break;
                    }
                    self.run(body)?;
                }
            }
            Step::Repeat(count, body) => (0..*count).try_for_each(|_| self.run(body))?,
        }
        Ok(())
    }
}
