//! Large modules from the one-line patterns in `shapes.txt`, which gives their notation.

const ABBREVIATIONS: [(&str, &str); 3] = [
    ("MAIN", "COMPUTE fn main()"),
    ("COMPUTE", "@compute @workgroup_size(1)"),
    (
        "OUT",
        "@group(3) @binding(0) var<storage, read_write> o: i32;",
    ),
];

/// A kind of module that comes in any size.
pub struct Shape {
    /// Its name in the table.
    pub name: &'static str,
    /// The size at which it is tested.
    pub size: usize,
    /// Words of the error that it then gets, if it is refused.
    pub refusal: Option<&'static str>,
    pattern: &'static str,
}

/// Every shape in the table.
pub fn all() -> impl Iterator<Item = Shape> {
    let lines = include_str!("shapes.txt").lines();
    lines
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .map(|line| {
            let [name, size, verdict, pattern] = line.splitn(4, " | ").collect::<Vec<_>>()[..]
            else {
                panic!("a shape has four columns: {line}");
            };
            let refusal = (verdict != "ok").then_some(verdict);
            Shape {
                name,
                size: size.parse().expect("a size"),
                refusal,
                pattern,
            }
        })
}

impl Shape {
    /// The module of this size.
    pub fn text(&self, size: usize) -> String {
        let spell_out = |text: String, (short, long): &(&str, &str)| text.replace(short, long);
        let pattern = ABBREVIATIONS
            .iter()
            .fold(self.pattern.to_owned(), spell_out);
        let mut text = String::new();
        for (index, part) in pattern
            .replace('?', &size.to_string())
            .split('`')
            .enumerate()
        {
            if index % 2 == 0 {
                text += part;
                continue;
            }
            let counted = part
                .split_once('×')
                .map(|(times, part)| (times.parse().expect("a count"), part));
            let (times, part) = counted.unwrap_or((size, part));
            if part.contains(['#', '$']) {
                text.extend((0..times).map(|i| {
                    part.replace('#', &i.to_string())
                        .replace('$', &(i + 1).to_string())
                }));
            } else {
                text += &part.repeat(times);
            }
        }
        text
    }
}
