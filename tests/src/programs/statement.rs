//! Statements. Every loop has a counter that its body cannot reach, so every program ends.

use super::expression::addressable;
use super::scope::{Generator, Jumps, Kind, Name, Space};
use super::types::{BOOL, I32, Scalar, Type, U32};
use super::{INPUT_WORDS, PART_POINTER, SHARED};

const EXPRESSION_DEPTH: usize = 3;

pub(super) fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("    {line}\n")).collect()
}

impl Generator {
    fn depth(&mut self) -> usize {
        1 + self.below(EXPRESSION_DEPTH)
    }

    pub fn value(&mut self, ty: &Type) -> String {
        let depth = self.depth();
        self.expression(ty, depth).text
    }

    /// One statement, holding blocks at most `nesting` deep, without a final line break.
    pub fn statement(&mut self, nesting: usize) -> String {
        self.cost += self.repeats;
        if nesting > 0 && !self.one_in(4) {
            return match self.below(10) {
                0..=2 => self.if_statement(nesting - 1),
                3 | 4 => self.switch_statement(nesting - 1),
                5 => self.block(nesting - 1),
                _ => self.loop_statement(nesting - 1),
            };
        }
        let found = match self.below(14) {
            0..=2 => Some(self.declaration()),
            3 => self.pointer_declaration(),
            4 | 5 => self.call(None, 2).map(|call| call + ";"),
            6 | 7 => self
                .jump()
                .map(|jump| format!("if {} {{ {jump} }}", self.value(&BOOL))),
            9 => Some(self.update_through_call()),
            8 => {
                let ty = self.any_type();
                let name = format!("seen{}", self.fresh_id());
                Some(format!(
                    "let {name} = {};\nnote({});",
                    self.value(&ty),
                    ty.digest(&name)
                ))
            }
            _ => None,
        };
        found.unwrap_or_else(|| self.assignment() + ";")
    }

    /// Statements that feed every variable of the innermost block to the hash.
    pub fn observe_block(&self) -> String {
        let observe = |name: &Name| format!("note({});\n", name.ty.digest(&name.view()));
        let variables = self.names[self.block_start..]
            .iter()
            .filter(|name| matches!(name.kind, Kind::Variable(_)));
        variables.map(observe).collect()
    }

    fn statements(&mut self, nesting: usize) -> String {
        (0..=self.below(2))
            .map(|_| self.statement(nesting) + "\n")
            .collect()
    }

    pub fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = (self.block_start, self.jumps, self.repeats);
        self.block_start = self.names.len();
        let text = write(self);
        self.names.truncate(self.block_start);
        (self.block_start, self.jumps, self.repeats) = outer;
        text
    }

    fn block(&mut self, nesting: usize) -> String {
        self.scoped(|this| {
            format!(
                "{{\n{}}}",
                indented(&(this.statements(nesting) + &this.observe_block()))
            )
        })
    }

    /// A block that sometimes ends in a jump.
    fn branch(&mut self, nesting: usize) -> String {
        self.scoped(|this| {
            let body = this.statements(nesting) + &this.observe_block();
            let jump = this.one_in(4).then(|| this.jump()).flatten();
            format!("{{\n{}}}", indented(&(body + &jump.unwrap_or_default())))
        })
    }

    fn jump(&mut self) -> Option<String> {
        match self.below(5) {
            0 | 1 if self.jumps.may_continue => Some("continue;".into()),
            0..=3 if self.jumps.may_break => Some("break;".into()),
            _ if self.jumps.may_return => Some(self.return_statement()),
            _ => None,
        }
    }

    pub fn return_statement(&mut self) -> String {
        match self.result.clone() {
            Some(ty) => format!("return {};", self.value(&ty)),
            None => "return;".into(),
        }
    }

    /// A new name, or sometimes one that shadows a local of an outer block.
    fn local_name(&mut self) -> String {
        let taken: Vec<String> = self.names[self.block_start..]
            .iter()
            .map(|name| name.text.clone())
            .collect();
        match self.pick_name(|name| name.text.starts_with('v') && !taken.contains(&name.text)) {
            Some(outer) if self.one_in(3) => outer.text,
            _ => format!("v{}", self.fresh_id()),
        }
    }

    pub fn variable(&mut self, ty: Type) -> String {
        let text = self.local_name();
        let statement = match self.below(4) {
            0 => format!("var {text}: {ty};"),
            _ => format!("var {text} = {};", self.value(&ty)),
        };
        let kind = Kind::Variable(self.fresh_root(Space::Function));
        self.names.push(Name { text, ty, kind });
        statement
    }

    fn declaration(&mut self) -> String {
        let ty = self.any_type();
        if !self.one_in(3) {
            return self.variable(ty);
        }
        let (text, depth) = (self.local_name(), self.depth());
        let value = self.expression(&ty, depth);
        let statement = format!("let {text} = {};", value.text);
        self.names.push(Name {
            text,
            ty,
            kind: Kind::Value { known: value.known },
        });
        statement
    }

    /// A variable or a pointer, and its own type or that of a part of it.
    fn target(&mut self) -> (Name, Type) {
        let name = self
            .pick_name(|name| name.root().is_some())
            .expect("module-scope variables are never shadowed");
        let mut ty = name.ty.clone();
        while !ty.parts().is_empty() && !self.one_in(3) {
            ty = self.pick(&ty.parts());
        }
        (name, ty)
    }

    fn pointer_declaration(&mut self) -> Option<String> {
        let (name, ty) = self.target();
        if !addressable(&name.ty, &ty) {
            return None;
        }
        let prefix = if name.text.starts_with(SHARED) {
            SHARED
        } else {
            PART_POINTER
        };
        let text = format!("{prefix}{}", self.fresh_id());
        let statement = format!("let {text} = {};", self.address(&name, &ty, 2));
        self.names.push(Name {
            text,
            ty,
            kind: Kind::Pointer(name.root()?),
        });
        Some(statement)
    }

    /// A compound assignment whose target a call on either side may change.
    fn update_through_call(&mut self) -> String {
        let operator = self.pick(&["+=", "-=", "^="]);
        let value = self.call(Some(&U32), 1);
        let value = value.unwrap_or_else(|| format!("note({})", self.value(&U32)));
        let place = match self.below(3) {
            0 => "hash".to_owned(),
            1 => format!("words[note({}) % {INPUT_WORDS}]", self.value(&U32)),
            _ => format!("words[{} % {INPUT_WORDS}]", self.own_atomic(1)),
        };
        format!("{place} {operator} {value};")
    }

    /// Sometimes narrows a vector to several of its components, none twice.
    fn swizzle(&mut self, ty: Type) -> (String, Type) {
        match ty {
            Type::Lanes(scalar, width @ 2..) if self.beyond_naga && self.one_in(2) => {
                let mut letters = ['x', 'y', 'z', 'w'][..width].to_vec();
                let count = 2 + self.below(width - 1);
                let chosen = (0..count).map(|_| letters.remove(self.below(letters.len())));
                let text = format!(".{}", chosen.collect::<String>());
                (text, Type::Lanes(scalar, count))
            }
            _ => (String::new(), ty),
        }
    }

    fn assignment(&mut self) -> String {
        let (name, ty) = self.target();
        let place = name.view() + &self.path(&name.ty, &ty, 2);
        let (swizzle, ty) = self.swizzle(ty);
        let place = place + &swizzle;
        let depth = self.depth();
        let operator = match ty {
            Type::Lanes(Scalar::I32 | Scalar::U32, width) => match self.below(8) {
                0 if width == 1 => return place + self.pick(&["++", "--"]),
                1 => {
                    let counts = self.run_time(&Type::Lanes(Scalar::U32, width), depth);
                    return format!("{place} {} {}", self.pick(&["<<=", ">>="]), counts.text);
                }
                2 => {
                    return format!(
                        "{place} {} {}",
                        self.pick(&["/=", "%="]),
                        self.run_time(&ty, depth).text
                    );
                }
                _ => self.pick(&["=", "=", "+=", "+=", "-=", "*=", "^=", "&=", "|="]),
            },
            Type::Lanes(Scalar::Bool, _) => self.pick(&["=", "&=", "|="]),
            _ => "=",
        };
        format!("{place} {operator} {}", self.expression(&ty, depth).text)
    }

    fn if_statement(&mut self, nesting: usize) -> String {
        let mut text = format!("if {} {}", self.value(&BOOL), self.branch(nesting));
        if self.one_in(3) {
            text += &format!(" else if {} {}", self.value(&BOOL), self.branch(nesting));
        }
        if self.one_in(2) {
            text += &format!(" else {}", self.branch(nesting));
        }
        text
    }

    fn switch_statement(&mut self, nesting: usize) -> String {
        let ty = self.pick(&[I32, U32]);
        let selector = self.value(&ty);
        let clauses: &[&str] = self.pick(&[
            &["case 0", "default"][..],
            &["default", "case 1, 2"],
            &["case 1", "case 3, default", "case 0, 2"],
            &["default"],
        ]);
        let body = self.scoped(|this| {
            this.jumps.may_break = true;
            clauses
                .iter()
                .map(|clause| format!("{clause}: {}\n", this.branch(nesting)))
                .collect()
        });
        format!("switch {selector} % 4 {{\n{}}}", indented(&body))
    }

    /// A loop's `limit`, sometimes with a second condition.
    fn condition(&mut self, limit: &str) -> String {
        if self.one_in(4) {
            format!("{limit} && {}", self.value(&BOOL))
        } else {
            limit.to_owned()
        }
    }

    fn loop_statement(&mut self, nesting: usize) -> String {
        self.scoped(|this| {
            let counter = format!("turn{}", this.fresh_id());
            let turns = 2 + this.below(2);
            let ty = this.pick(&[I32, U32]);
            let start = format!("var {counter} = {ty}()");
            this.names.push(Name {
                text: counter.clone(),
                ty,
                kind: Kind::Counter,
            });
            this.repeats *= turns;
            (this.jumps.may_break, this.jumps.may_continue) = (true, true);
            let limit = format!("{counter} < {turns}");
            let text = match this.below(5) {
                0 | 1 => {
                    return format!(
                        "for ({start}; {}; {counter}++) {}",
                        this.condition(&limit),
                        this.block(nesting)
                    );
                }
                2 => format!(
                    "while {} {{\n    {counter}++;\n{}}}",
                    this.condition(&limit),
                    indented(&this.block(nesting))
                ),
                _ => this.scoped(|this| this.loop_with_continuing(&counter, &limit, nesting)),
            };
            format!("{start};\n{text}")
        })
    }

    fn loop_with_continuing(&mut self, counter: &str, limit: &str, nesting: usize) -> String {
        let at_top = self.one_in(2).then(|| self.condition(limit));
        // The continuing block may use this name, as no `continue` comes before it.
        let declaration = self.declaration();
        let body = self.block(nesting);
        let continuing = self.scoped(|this| {
            this.jumps = Jumps::default();
            let mut text = format!("{counter}++;\n{}\n", this.statement(nesting.min(1)));
            if at_top.is_none() {
                text += &format!("break if !({});", this.condition(limit));
            }
            text
        });
        let exit = at_top.map_or(String::new(), |condition| {
            format!("if !({condition}) {{ break; }}\n")
        });
        let body = format!(
            "{exit}{declaration}\n{body}\ncontinuing {{\n{}}}",
            indented(&continuing)
        );
        format!("loop {{\n{}}}", indented(&body))
    }
}
