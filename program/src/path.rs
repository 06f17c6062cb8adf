//! Where an operation is in its program.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

/// The names of an operation and of the groups around it, outermost first. It shows as
/// `solve/iterate/dot#2`: the second of a name in one group has `#2`, and so on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path(Arc<[Arc<str>]>);

impl Path {
    /// The names. The whole program has none.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.0.iter().map(|name| &**name)
    }

    pub(crate) fn child(&self, name: &str) -> Self {
        Self(self.0.iter().cloned().chain([name.into()]).collect())
    }

    /// The paths from the whole program down to this one.
    fn lineage(&self) -> impl Iterator<Item = Self> {
        (0..=self.0.len()).map(|len| Self(self.0[..len].into()))
    }

    /// The innermost group that holds both.
    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        let pairs = self.0.iter().zip(other.0.iter());
        Self(self.0[..pairs.take_while(|(a, b)| a == b).count()].into())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.join("/"))
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string().fmt(formatter)
    }
}

/// The total of each operation and of each group, a group before its parts.
pub(crate) fn totals<'a, T: Copy + Default + std::ops::AddAssign>(
    amounts: impl IntoIterator<Item = (&'a Path, T)>,
) -> Vec<(Path, T)> {
    // With each total, the numbers of its lineage in the order first met.
    let mut totals: HashMap<Path, (Vec<usize>, T)> = HashMap::new();
    for (path, amount) in amounts {
        let mut rank = Vec::new();
        for path in path.lineage() {
            let next = totals.len();
            let total = totals
                .entry(path)
                .or_insert_with(|| ([&rank[..], &[next]].concat(), T::default()));
            total.1 += amount;
            rank.clone_from(&total.0);
        }
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|(_, a), (_, b)| a.0.cmp(&b.0));
    totals
        .into_iter()
        .map(|(path, (_, total))| (path, total))
        .collect()
}
