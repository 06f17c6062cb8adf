//! Holds the fields of a Rust struct against the bindings of one group, and a Rust type against
//! immediate data. It is the work of `bind_group!` and `immediates!` in `wgsl-const-gpu`.

use super::HostLayout;
use crate::base::message::Message;
use crate::base::support::equal;
use crate::reflect::{Reflection, Resource, ResourceKind, table};

/// What a field's type can be bound as.
#[derive(Clone, Copy)]
pub enum Sort {
    /// A buffer, with the layout of its contents unless they are plain bytes.
    Buffer(Option<&'static HostLayout>),
    /// A view of a texture.
    TextureView,
    /// A sampler.
    Sampler,
    /// The planes of a video frame.
    ExternalTexture,
    /// An acceleration structure.
    AccelerationStructure,
    /// The elements of a binding array.
    Array(&'static Sort),
}

impl Sort {
    #[inline]
    const fn fits(self, resource: Resource<'_>) -> bool {
        use ResourceKind as Kind;
        let element = match (self, resource.array_length()) {
            (Self::Array(element), Some(_)) => *element,
            (_, None) => self,
            (_, Some(_)) => return false,
        };
        matches!(
            (element, resource.kind()),
            (Self::Buffer(_), Kind::UniformBuffer | Kind::StorageBuffer)
                | (Self::TextureView, Kind::Texture | Kind::StorageTexture)
                | (
                    Self::TextureView | Self::ExternalTexture,
                    Kind::ExternalTexture
                )
                | (Self::Sampler, Kind::Sampler)
                | (Self::AccelerationStructure, Kind::AccelerationStructure)
        )
    }

    #[inline]
    const fn words(self) -> &'static str {
        match self {
            Self::Buffer(_) => "a buffer",
            Self::TextureView => "a texture view",
            Self::Sampler => "a sampler",
            Self::ExternalTexture => "an external texture",
            Self::AccelerationStructure => "an acceleration structure",
            Self::Array(_) => "an array of resources that do not fit it",
        }
    }
}

/// One field: the name of its binding in WGSL, and what it holds.
pub type Offer = (&'static str, Sort);

/// The shaders that share a group, each perhaps with the only entry point that counts.
type Users<'u, 'a> = &'u [(Reflection<'a>, Option<&'u str>)];

/// The binding of each field. None is absent.
///
/// # Panics
/// With every fault, unless the fields fit their bindings and leave out none that is in use.
#[must_use]
#[track_caller]
#[inline]
pub const fn bindings<'a, const FIELDS: usize>(
    users: Users<'_, 'a>,
    group: u32,
    host: &str,
    offers: [Offer; FIELDS],
) -> [Option<Resource<'a>>; FIELDS] {
    let mut out = Message::new();
    out.text("`").text(host).text("` does not fit group ");
    let heading = out.number(group as i64).len();
    let (mut found, mut field) = ([None; FIELDS], 0);
    while field < FIELDS {
        if is_offered(offers.split_at(field).0, offers[field].0) {
            fault(&mut out, offers[field].0).text("is given twice");
        } else {
            found[field] = place(users, group, offers[field], &mut out);
        }
        field += 1;
    }
    report_missing(users, group, &offers, &mut out);
    assert!(out.len() == heading, "{}", out.as_str());
    found
}

/// Starts a line about one name.
#[inline]
const fn fault<'m>(out: &'m mut Message, name: &str) -> &'m mut Message {
    out.text("\n- `").text(name).text("` ")
}

#[inline]
const fn is_offered(mut offers: &[Offer], name: &str) -> bool {
    while let [(offered, _), rest @ ..] = offers {
        if equal(offered.as_bytes(), name.as_bytes()) {
            return true;
        }
        offers = rest;
    }
    false
}

/// The binding that a field is for, which it must fit in every shader that has its name.
#[inline]
const fn place<'a>(
    users: Users<'_, 'a>,
    group: u32,
    (name, sort): Offer,
    out: &mut Message,
) -> Option<Resource<'a>> {
    let (mut rest, mut found): (_, Option<Resource<'a>>) = (users, None);
    while let [(shader, _), later @ ..] = rest {
        rest = later;
        let Some(resource) = shader.find_resource(name) else {
            continue;
        };
        if resource.group() != group {
            continue;
        }
        if let Some(other) = found
            && other.binding() != resource.binding()
        {
            fault(out, name).text("has another binding in `");
            out.text(shader.name()).text("`");
        } else if !sort.fits(resource) {
            resource.ty().write(fault(out, name).text("is a `"));
            out.text("`, but is given ").text(sort.words());
        } else if let Sort::Buffer(Some(layout)) = sort
            && let Err(mismatch) = &layout.check(*shader, name)
        {
            out.text("\n- ").text(mismatch.as_str()).trim_end();
        }
        found = Some(resource);
    }
    if found.is_none() {
        report_unknown(users, name, out);
    }
    found
}

#[inline]
const fn report_unknown(mut users: Users<'_, '_>, name: &str, out: &mut Message) {
    fault(out, name).text("is not a binding of that group");
    while let [(shader, _), rest @ ..] = users {
        if let Some(resource) = shader.find_resource(name) {
            out.text("; it is in group ")
                .number(resource.group() as i64);
            return;
        }
        if let Some(near) = shader.resources().near_miss(name) {
            out.text("; did you mean `").text(near).text("`?");
            return;
        }
        users = rest;
    }
}

/// Names each binding in use that has no field.
#[inline]
const fn report_missing(mut users: Users<'_, '_>, group: u32, offers: &[Offer], out: &mut Message) {
    while let [(shader, entry_point), rest @ ..] = users {
        let mut resources = match entry_point {
            Some(name) => shader.entry_point(name).resources(),
            None => shader.resources(),
        };
        while let Some(resource) = resources.pop_first() {
            let is_used = resource.0.word(table::resource::STAGES) != 0;
            if is_used && resource.group() == group && !is_offered(offers, resource.name()) {
                resource
                    .ty()
                    .write(fault(out, resource.name()).text("is missing: a `"));
                out.text("` in `").text(shader.name()).text("`");
            }
        }
        users = rest;
    }
}

/// The size of the immediate data called `name`.
///
/// # Panics
/// If there is none, or `host` does not have its layout.
#[must_use]
#[track_caller]
#[inline]
pub const fn immediate_size(shader: Reflection<'_>, name: &str, host: &HostLayout) -> u32 {
    let size = shader.immediate(name).ty().size();
    if let Err(mismatch) = &host.check(shader, name) {
        panic!("{}", mismatch.as_str());
    }
    size
}
