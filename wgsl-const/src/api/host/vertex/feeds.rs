//! Which field feeds which input. They pair by name, and one field feeds one input. Where several
//! have one name, clues about their structs decide.

use super::format::{components, width};
use super::{MAX_ATTRIBUTES, Step, write_input};
use crate::api::host::names::{has_word, split_at_dot, type_name};
use crate::api::host::{Field, HostLayout, Shape};
use crate::base::message::Message;
use crate::base::support::equal;
use crate::reflect::table::{NONE, varying};
use crate::reflect::{Type, Varying};

/// An input that has a location.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub(super) name: &'a str,
    pub(super) location: u32,
    pub(super) ty: Type<'a>,
    /// The name of its struct; empty for a parameter.
    owner: &'a str,
}

impl<'a> Input<'a> {
    #[inline]
    pub(super) const fn new(input: Varying<'a>, location: u32) -> Self {
        Self {
            name: input.name(),
            location,
            ty: input.ty(),
            owner: match input.0.word(varying::OWNER) {
                NONE => "",
                _ => input.0.follow(varying::OWNER).name(),
            },
        }
    }
}

/// A field, or a column of one, that has an input's name.
#[derive(Clone, Copy)]
pub(super) struct Feed {
    pub(super) buffer: usize,
    /// The field's position among those that were searched.
    index: usize,
    pub(super) owner: &'static str,
    pub(super) field: &'static Field,
    pub(super) offset: usize,
    pub(super) layout: HostLayout,
    /// Whether it names the input's struct too.
    is_qualified: bool,
}

impl Feed {
    #[inline]
    const fn is(&self, other: &Self) -> bool {
        self.buffer == other.buffer && self.index == other.index
    }

    #[inline]
    const fn write<'m>(&self, out: &'m mut Message) -> &'m mut Message {
        out.text("`").text(self.owner).text(".");
        out.text(self.field.name).text("`")
    }
}

/// The name of an input that a listing may mean, and whether it names the input's struct too.
#[inline]
const fn name_for<'a>(listed: &'a str, input: &Input<'_>) -> Option<(&'a [u8], bool)> {
    match split_at_dot(listed) {
        (name, None) => Some((name.as_bytes(), false)),
        (owner, Some(name)) if equal(owner.as_bytes(), input.owner.as_bytes()) => {
            Some((name.as_bytes(), true))
        }
        _ => None,
    }
}

/// The offset and the layout of what a field has for an input, and whether it names the input's
/// struct. That is all of it, one of its parts, or its column `N` if the input is `field_N`.
#[inline]
const fn part_for(field: &Field, input: &Input<'_>) -> Option<(usize, HostLayout, bool)> {
    let (wanted, mut part) = (input.name.as_bytes(), 0);
    while part < field.parts.len() {
        if let Some((name, is_qualified)) = name_for(field.parts[part], input)
            && equal(name, wanted)
            && let Some(layout) = field.part()
        {
            return Some((part * layout.size, layout, is_qualified));
        }
        part += 1;
    }
    let (Some((name, is_qualified)), 0) = (name_for(field.wgsl_name, input), part) else {
        return None;
    };
    match (wanted, field.layout.unwrapped().shape) {
        (whole, _) if equal(whole, name) => Some((0, field.layout, is_qualified)),
        (
            [stem @ .., b'_', digit @ b'0'..=b'9'],
            Shape::Array {
                element,
                len: Some(len),
            },
        ) if equal(stem, name)
            && ((*digit - b'0') as usize) < len
            && element.components().is_some() =>
        {
            Some((
                (*digit - b'0') as usize * element.size,
                *element,
                is_qualified,
            ))
        }
        _ => None,
    }
}

/// A reason to think that a field belongs to an input.
#[derive(Clone, Copy)]
enum Clue {
    /// The field is listed as `"Struct.input"`.
    Qualified,
    /// It has the input's name.
    Name,
    /// Its struct is called what the input's is.
    StructName,
    /// Its buffer is for instances, and the name of the input's struct says so too.
    Instance,
    /// Its buffer feeds another member of the input's struct.
    Sibling,
    /// It stands among the fields of that name where the input stands among such inputs.
    Order,
}

/// The strongest first. A clue counts where it singles out one field for one input.
const CLUES: [Clue; 6] = {
    use Clue::*;
    [Qualified, Name, StructName, Instance, Sibling, Order]
};

/// The inputs, and what feeds them so far.
pub(super) struct Pairing<'a> {
    inputs: &'a [Input<'a>],
    buffers: &'a [(Step, HostLayout)],
    feeds: [Option<Feed>; MAX_ATTRIBUTES],
    /// Whether the fields of nested structs count.
    is_deep: bool,
}

/// How far a search through the fields of the buffers has come.
struct Search {
    input: usize,
    clue: Clue,
    /// The candidates to pass over yet.
    nth: usize,
    buffer: usize,
    index: usize,
}

impl<'a> Pairing<'a> {
    #[inline]
    pub(super) const fn new(inputs: &'a [Input<'a>], buffers: &'a [(Step, HostLayout)]) -> Self {
        let mut pairing = Self {
            inputs,
            buffers,
            feeds: [None; MAX_ATTRIBUTES],
            is_deep: false,
        };
        // A nested struct that no input needs cannot make a name ambiguous.
        if !pairing.settle() {
            (pairing.feeds, pairing.is_deep) = ([None; MAX_ATTRIBUTES], true);
            pairing.settle();
        }
        pairing
    }

    /// Follows the clues. Returns whether every input is fed.
    #[inline]
    const fn settle(&mut self) -> bool {
        let (mut clue, mut fed) = (0, 0);
        while clue < CLUES.len() && fed < self.inputs.len() {
            // What one clue settles may let a stronger one settle more.
            let settled = self.follow(CLUES[clue]);
            clue = if settled > 0 { 0 } else { clue + 1 };
            fed += settled;
        }
        fed == self.inputs.len()
    }

    /// Feeds the inputs that `clue` settles, and counts them.
    #[inline]
    const fn follow(&mut self, clue: Clue) -> usize {
        let (mut input, mut settled) = (0, 0);
        while input < self.inputs.len() {
            if self.feeds[input].is_none()
                && let Some(feed) = self.candidate(input, clue, 0)
                && self.candidate(input, clue, 1).is_none()
                && !self.is_contested(input, &feed, clue)
            {
                self.feeds[input] = Some(feed);
                settled += 1;
            }
            input += 1;
        }
        settled
    }

    /// Whether `clue` speaks as much for another input to take `feed`.
    #[inline]
    const fn is_contested(&self, input: usize, feed: &Feed, clue: Clue) -> bool {
        let mut nth = 0;
        while let Some(rival) = self.unfed_namesake(input, nth) {
            if rival != input && !feed.is_qualified && self.suggests(clue, rival, feed) {
                return true;
            }
            nth += 1;
        }
        false
    }

    /// The `nth` input that is not fed yet and is named as `input` is, itself included.
    #[inline]
    const fn unfed_namesake(&self, input: usize, mut nth: usize) -> Option<usize> {
        let (name, mut other) = (self.inputs[input].name.as_bytes(), 0);
        while other < self.inputs.len() {
            if self.feeds[other].is_none() && equal(self.inputs[other].name.as_bytes(), name) {
                if nth == 0 {
                    return Some(other);
                }
                nth -= 1;
            }
            other += 1;
        }
        None
    }

    /// The `nth` free field that has the name of `input`, and that `clue` speaks for.
    #[inline]
    const fn candidate(&self, input: usize, clue: Clue, nth: usize) -> Option<Feed> {
        let mut search = Search {
            input,
            clue,
            nth,
            buffer: 0,
            index: 0,
        };
        while search.buffer < self.buffers.len() {
            if let found @ Some(_) = self.search(&self.buffers[search.buffer].1, 0, &mut search) {
                return found;
            }
            search.buffer += 1;
        }
        None
    }

    /// Goes on through a struct that starts at the offset `start` of its buffer's.
    #[inline]
    const fn search(&self, host: &HostLayout, start: usize, search: &mut Search) -> Option<Feed> {
        let mut fields = host.fields();
        while let [field, rest @ ..] = fields {
            (fields, search.index) = (rest, search.index + 1);
            let start = start + field.offset;
            let Some((offset, layout, is_qualified)) = part_for(field, &self.inputs[search.input])
            else {
                if self.is_deep
                    && let found @ Some(_) = self.search(&field.layout, start, search)
                {
                    return found;
                }
                continue;
            };
            let feed = Feed {
                buffer: search.buffer,
                index: search.index,
                owner: host.name,
                field,
                offset: start + offset,
                layout,
                is_qualified,
            };
            if self.taker(search.input, &feed).is_none()
                && self.suggests(search.clue, search.input, &feed)
            {
                if search.nth == 0 {
                    return Some(feed);
                }
                search.nth -= 1;
            }
        }
        None
    }

    /// The input named as `input` is that `feed` feeds already.
    #[inline]
    const fn taker(&self, input: usize, feed: &Feed) -> Option<usize> {
        let (name, mut other) = (self.inputs[input].name.as_bytes(), 0);
        while other < self.inputs.len() {
            if let Some(taken) = &self.feeds[other]
                && taken.is(feed)
                && equal(self.inputs[other].name.as_bytes(), name)
            {
                return Some(other);
            }
            other += 1;
        }
        None
    }

    #[inline]
    const fn suggests(&self, clue: Clue, input: usize, feed: &Feed) -> bool {
        let owner = self.inputs[input].owner;
        match clue {
            Clue::Qualified => feed.is_qualified,
            Clue::Name => true,
            // No clue outweighs the user's word, even where that is given twice.
            _ if self.candidate(input, Clue::Qualified, 0).is_some() => false,
            Clue::StructName => equal(type_name(feed.owner), owner.as_bytes()),
            Clue::Instance => {
                matches!(self.buffers[feed.buffer].0, Step::instance)
                    && has_word(owner, &["inst", "instance", "instanced", "instances"])
            }
            Clue::Sibling => self.is_balanced(input) && self.feeds_member(feed.buffer, owner),
            Clue::Order => {
                self.is_balanced(input)
                    && self.is_next(input, feed)
                    && !self.has_better_width(input, feed)
            }
        }
    }

    /// Whether a buffer feeds a member of the WGSL struct `owner`.
    #[inline]
    const fn feeds_member(&self, buffer: usize, owner: &str) -> bool {
        let mut input = 0;
        while input < self.inputs.len() && !owner.is_empty() {
            if let Some(feed) = &self.feeds[input]
                && feed.buffer == buffer
                && equal(self.inputs[input].owner.as_bytes(), owner.as_bytes())
            {
                return true;
            }
            input += 1;
        }
        false
    }

    /// Whether as many fields as inputs with the name of `input` are left.
    #[inline]
    const fn is_balanced(&self, input: usize) -> bool {
        let mut count = 1;
        while self.unfed_namesake(input, count).is_some() {
            count += 1;
        }
        self.candidate(input, Clue::Name, count - 1).is_some()
            && self.candidate(input, Clue::Name, count).is_none()
    }

    /// Whether both are the first left of their name, the input by parameter and by location.
    #[inline]
    const fn is_next(&self, input: usize, feed: &Feed) -> bool {
        let mut nth = 0;
        while let Some(other) = self.unfed_namesake(input, nth) {
            if other < input || self.inputs[other].location < self.inputs[input].location {
                return false;
            }
            nth += 1;
        }
        matches!(self.candidate(input, Clue::Name, 0), Some(first) if first.is(feed))
    }

    /// Whether another free field has the input's number of components, and `feed` has not.
    #[inline]
    const fn has_better_width(&self, input: usize, feed: &Feed) -> bool {
        let (wanted, mut nth) = (width(self.inputs[input].ty), 0);
        while let Some(other) = self.candidate(input, Clue::Name, nth) {
            if components(&other.layout).1 == wanted {
                return components(&feed.layout).1 != wanted;
            }
            nth += 1;
        }
        false
    }

    /// What feeds an input. If nothing does, appends why.
    #[inline]
    pub(super) const fn feed_of(&self, index: usize, out: &mut Message) -> Option<Feed> {
        if self.feeds[index].is_some() {
            return self.feeds[index];
        }
        let input = &self.inputs[index];
        write_input(input, out);
        let first = self.candidate(index, Clue::Name, 0);
        match (first, self.candidate(index, Clue::Name, 1)) {
            (Some(first), Some(second)) => {
                second.write(first.write(out.text(" is fed by both ")).text(" and "));
                out.text("\n  help: rename one of them");
                if !input.owner.is_empty() && !first.is_qualified {
                    out.text(", or list the right one as ");
                    self.write_listing(index, true, out);
                }
                return None;
            }
            (Some(only), None) => {
                let other = self.unfed_namesake(index, 1).unwrap();
                write_input(&self.inputs[other], out.text(" and "));
                only.write(out.text(" would both be fed by "));
                self.write_choices(self.missing_one(index, other), out);
            }
            (None, _) => {
                out.text(" has no Rust field of that name");
                self.write_choices(index, out);
            }
        }
        None
    }

    /// Of two inputs with one name, the later one unless it has no struct to be told apart by.
    #[inline]
    const fn missing_one(&self, first: usize, second: usize) -> usize {
        if self.inputs[second].owner.is_empty() {
            first
        } else {
            second
        }
    }

    /// Appends the fields that there are, and how to give one to an input.
    #[inline]
    const fn write_choices(&self, index: usize, out: &mut Message) {
        let (name, mut other, mut is_shared) = (self.inputs[index].name.as_bytes(), 0, false);
        while other < self.inputs.len() {
            if other != index && equal(self.inputs[other].name.as_bytes(), name) {
                is_shared = true;
                if let Some(feed) = &self.feeds[other] {
                    feed.write(out.text("\n  note: ")).text(" feeds ");
                    write_input(&self.inputs[other], out);
                }
            }
            other += 1;
        }
        let mut buffers = self.buffers;
        while let [(_, host), rest @ ..] = buffers {
            out.text("\n  note: `").text(host.name).text("` has");
            let mut fields = host.fields();
            while let [field, rest @ ..] = fields {
                let end = if rest.is_empty() { "`" } else { "`," };
                out.text(" `").text(field.wgsl_name).text(end);
                fields = rest;
            }
            buffers = rest;
        }
        out.text("\n  help: add the field, or list another as ");
        self.write_listing(index, is_shared, out);
    }

    #[inline]
    const fn write_listing(&self, index: usize, is_qualified: bool, out: &mut Message) {
        let Input { name, owner, .. } = self.inputs[index];
        out.text("`field as \"");
        if is_qualified && !owner.is_empty() {
            out.text(owner).text(".");
        }
        out.text(name).text("\"`");
    }
}
