//! Where a vector's elements are, and where operands of one length must be cut.

use std::ops::Range;
use std::sync::Arc;

use crate::error::{Result, ensure};
use crate::store::{Span, StoreId, WORD};

/// The most pieces of one operation.
pub const MAX_PIECES: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub struct Layout {
    pub name: Arc<str>,
    /// The bytes of an element.
    pub element: u64,
    /// The byte of the vector at which each span starts. None is empty, and each fits a binding.
    parts: Arc<[(u64, Span)]>,
}

impl Layout {
    pub fn new(name: &str, element: u64, spans: impl IntoIterator<Item = Span>) -> Self {
        let mut next = 0;
        let parts = spans.into_iter().map(|span| {
            next += span.size;
            (next - span.size, span)
        });
        Self {
            name: name.into(),
            element,
            parts: parts.collect(),
        }
    }

    pub fn len(&self) -> u64 {
        self.parts
            .last()
            .map_or(0, |(start, span)| (start + span.size) / self.element)
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.parts.iter().map(|part| part.1)
    }

    /// The same memory, as numbers.
    pub fn words(&self) -> Self {
        Self {
            element: WORD,
            ..self.clone()
        }
    }

    /// All but the first element.
    pub fn tail(&self) -> Self {
        let mut spans = Vec::from_iter(self.spans());
        if let Some(first) = spans.first_mut() {
            first.offset += self.element;
            first.size -= self.element;
        }
        spans.retain(|span| span.size > 0);
        Self::new(&self.name, self.element, spans)
    }

    /// The bytes of these elements, if there are some and they are unbroken.
    pub fn span(&self, elements: Range<u64>) -> Option<Span> {
        let [start, end] =
            [elements.start, elements.end].map(|index| index.saturating_mul(self.element));
        let index = self
            .parts
            .partition_point(|part| part.0 <= start)
            .checked_sub(1)?;
        let (first, span) = self.parts[index];
        (start < end && end <= first + span.size).then(|| Span {
            offset: span.offset + (start - first),
            size: end - start,
            ..span
        })
    }

    pub fn uses(&self, store: StoreId) -> bool {
        self.spans().any(|span| span.store == store)
    }

    fn by_address(&self) -> Vec<(u64, Span)> {
        let mut parts = self.parts.to_vec();
        parts.sort_by_key(|(_, span)| (span.store, span.offset));
        parts
    }

    pub fn overlaps_itself(&self) -> bool {
        self.by_address()
            .windows(2)
            .any(|pair| pair[0].1.overlaps(&pair[1].1))
    }

    /// Whether writing an element of this can change another element of `other`. This must not
    /// overlap itself.
    pub fn disturbs(&self, other: &Self) -> bool {
        let own = self.by_address();
        other.parts.iter().any(|(start, span)| {
            let first =
                own.partition_point(|(_, own)| (own.store, own.end()) <= (span.store, span.offset));
            let mut overlapping = own[first..]
                .iter()
                .take_while(|(_, own)| own.overlaps(span));
            overlapping.any(|(own_start, own)| {
                self.element != other.element || own_start + span.offset != start + own.offset
            })
        })
    }
}

pub fn ensure_same_length(layouts: &[&Layout]) -> Result<()> {
    for pair in layouts.windows(2) {
        let [(first, first_len), (second, second_len)] =
            [pair[0], pair[1]].map(|it| (&it.name, it.len()));
        ensure!(
            first_len == second_len,
            Length,
            "`{first}` has {first_len} elements, but `{second}` has {second_len}"
        );
    }
    Ok(())
}

/// The ranges of at most `most` elements in which each of `layouts` is unbroken.
pub fn pieces(layouts: &[&Layout], most: u64) -> Result<Vec<Range<u64>>> {
    ensure_same_length(layouts)?;
    let starts = layouts
        .iter()
        .flat_map(|layout| layout.parts.iter().map(|part| part.0 / layout.element));
    let mut cuts = Vec::from_iter(starts.chain(layouts.first().map(|layout| layout.len())));
    cuts.sort_unstable();
    cuts.dedup();
    let most = most.max(1);
    let mut pieces = Vec::new();
    for pair in cuts.windows(2) {
        let (mut start, end) = (pair[0], pair[1]);
        while start < end {
            ensure!(
                (pieces.len() as u64) < MAX_PIECES,
                Limit,
                "its vectors are cut into more than {MAX_PIECES} pieces"
            );
            pieces.push(start..end.min(start.saturating_add(most)));
            start = start.saturating_add(most);
        }
    }
    Ok(pieces)
}
