//! Finding the name that a misspelt one was meant to be.

/// Names longer than this are not compared.
const LONGEST: usize = 48;

/// Keeps the closest of the candidates that it is shown, if any is close.
pub struct NearMiss<'a> {
    wrong: &'a [u8],
    /// A candidate must be closer than this.
    to_beat: usize,
    /// Comparisons left. It bounds the cost in a module with very many names.
    budget: u32,
}

impl<'a> NearMiss<'a> {
    /// Starts a search for what `wrong` was meant to be.
    #[inline]
    pub const fn new(wrong: &'a [u8]) -> Self {
        // One edit in three characters; a difference of case alone counts as half an edit.
        let edits = if wrong.len() < 3 { 0 } else { wrong.len() / 3 };
        Self {
            wrong,
            to_beat: 2 * edits + 2,
            budget: 400,
        }
    }

    /// Whether `candidate` is close, and closer than all before it.
    #[inline]
    pub const fn improves(&mut self, candidate: &[u8]) -> bool {
        let comparable = self.wrong.len() <= LONGEST && candidate.len() <= LONGEST;
        let gap = 2 * self.wrong.len().abs_diff(candidate.len());
        if !comparable || gap >= self.to_beat || self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        let distance = match distance(self.wrong, candidate, self.to_beat) {
            1.. if self.wrong.eq_ignore_ascii_case(candidate) => 1,
            distance => distance,
        };
        let closer = distance > 0 && distance < self.to_beat;
        if closer {
            self.to_beat = distance;
        }
        closer
    }

    /// The closest of `candidates`, if it improves on all before.
    #[inline]
    pub const fn among(&mut self, mut candidates: &[&'static str]) -> Option<&'static str> {
        let mut best = None;
        while let [candidate, rest @ ..] = candidates {
            if self.improves(candidate.as_bytes()) {
                best = Some(*candidate);
            }
            candidates = rest;
        }
        best
    }
}

#[inline]
const fn least(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

/// The edit distance in half edits, with swaps of neighbours; `cutoff` if it is at least that.
#[inline]
const fn distance(a: &[u8], b: &[u8], cutoff: usize) -> usize {
    let (a_len, b_len) = (a.len(), b.len());
    let mut rows = [[0; LONGEST + 1]; 3];
    let mut i = 0;
    while i <= a_len {
        let (this, last, before) = (i % 3, (i + 2) % 3, (i + 1) % 3);
        let (mut j, mut lowest) = (0, cutoff);
        while j <= b_len {
            let mut cost = 2 * (i + j);
            if i > 0 && j > 0 {
                let (x, y) = (a[i - 1], b[j - 1]);
                let change = if x == y {
                    0
                } else if x ^ y == 0x20 {
                    1
                } else {
                    2
                };
                cost = least(
                    rows[last][j - 1] + change,
                    least(rows[last][j], rows[this][j - 1]) + 2,
                );
                if i > 1 && j > 1 && x == b[j - 2] && y == a[i - 2] {
                    cost = least(cost, rows[before][j - 2] + 2);
                }
            }
            rows[this][j] = cost;
            if cost < lowest {
                lowest = cost;
            }
            j += 1;
        }
        if lowest >= cutoff {
            return cutoff;
        }
        i += 1;
    }
    rows[a_len % 3][b_len]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_slips_and_nothing_else() {
        let names = ["colour", "normalize", "length", "uv", "x"];
        let meant = |wrong: &str| NearMiss::new(wrong.as_bytes()).among(&names);
        assert_eq!(meant("color"), Some("colour"));
        assert_eq!(meant("normalise"), Some("normalize"));
        assert_eq!(meant("lenght"), Some("length"));
        assert_eq!(meant("Uv"), Some("uv"));
        assert_eq!(meant("y"), None);
        assert_eq!(meant("position"), None);
    }
}
