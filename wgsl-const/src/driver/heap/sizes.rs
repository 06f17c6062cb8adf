//! How much memory a compilation starts with at run time. All that is lent must be filled first, so
//! a table whose phase reports that it is full starts at what most shaders need.

use crate::base::limits::{MIN_UNITS, TOKENS_PER_UNIT, units_for_tokens};
use crate::base::pool::{Pool, Room};
use crate::base::source::joined_len;
use crate::driver::Job;
use crate::driver::projection::Wanted;
use crate::ir::{self, VALUES_PER_UNIT};
use crate::{check, emit_spirv, lexer, uniformity};

/// Past this many units nothing is spared: a second try would be dear, and large tables of zeros are
/// fresh pages, which are free until they are touched.
const MOST_SPARING_UNITS: usize = 1024;

/// A pool that holds all the storage of a usual shader of this length.
#[inline]
pub(super) fn pool_for(job: &Job<'_>) -> Pool {
    const LEAST_BYTES: usize = 1 << 20;
    const BYTES_PER_SOURCE_BYTE: usize = 256;
    /// glibc keeps no larger block than 32 MiB.
    const MOST_BYTES: usize = 24 << 20;
    let packages = job.choices.packages.iter();
    let modules = packages.flat_map(|package| package.modules());
    let source = modules.fold(joined_len(job.sources), |bytes, (_, module)| {
        bytes.saturating_add(module.text.len())
    });
    let linker = if job.needs_linking() { LEAST_BYTES } else { 0 };
    let bytes = source.min(MOST_BYTES / BYTES_PER_SOURCE_BYTE) * BYTES_PER_SOURCE_BYTE;
    Pool::new(LEAST_BYTES + linker + bytes)
}

/// The lexer's tables for its first try.
#[inline]
pub(super) fn usual_for_lexer(units: usize) -> lexer::Capacities {
    /// A unit of authored text has about 5 new spellings, once the common ones are known.
    const NAMES_PER_UNIT: usize = 12;
    const COMMON_NAMES: usize = 192;
    let mut capacities = lexer::Capacities::of(units);
    if units <= MOST_SPARING_UNITS {
        capacities.names = capacities.names.min(COMMON_NAMES + NAMES_PER_UNIT * units);
    }
    capacities
}

/// The units for the first try of the parser and the checker. The tables that grow with the text
/// cannot fill up with these; any other reports it.
#[inline]
pub(super) fn front_units(tokens: usize) -> usize {
    /// One for the rest of the tokens, and two for what is predeclared.
    const SPARE_UNITS: usize = 3;
    match tokens / TOKENS_PER_UNIT + SPARE_UNITS {
        units @ ..MOST_SPARING_UNITS => units,
        _ => units_for_tokens(tokens),
    }
}

/// The storage of the module, in which the fixed types and the predeclared structures must fit.
#[inline]
pub(super) fn for_module(room: Room<'_>) -> ir::Heap<'_> {
    let mut capacities = ir::Capacities::of(room.units);
    let least = ir::Capacities::of(MIN_UNITS);
    capacities.types = capacities.types.max(least.types);
    capacities.members += least.members;
    ir::Heap::with_capacities(room, capacities)
}

/// The storage of the checker. Its hash table has a slot for each type of the module, and must be
/// longer than its longest step.
#[inline]
pub(crate) fn for_checker<'p>(room: impl Into<Room<'p>>) -> check::Heap<'p> {
    let room = room.into();
    let check::Capacities { keys, found, .. } = check::Capacities::of(room.units.max(MIN_UNITS));
    let capacities = check::Capacities {
        keys,
        found,
        ..check::Capacities::of(room.units)
    };
    check::Heap::with_capacities(room, capacities)
}

/// The storage of the uniformity analysis. Most of its nodes are the instructions themselves.
#[inline]
pub(crate) fn for_uniformity(room: Room<'_>) -> uniformity::Heap<'_> {
    const NODES_PER_UNIT: usize = VALUES_PER_UNIT + TOKENS_PER_UNIT / 2;
    let mut capacities = uniformity::Capacities::of(room.units);
    if room.units <= MOST_SPARING_UNITS {
        capacities.nodes = NODES_PER_UNIT * room.units;
        capacities.pending = capacities.nodes;
    }
    uniformity::Heap::with_capacities(room, capacities)
}

/// The storage of the SPIR-V emitter, with a part of each large section.
#[inline]
pub(crate) fn for_spirv(room: Room<'_>) -> emit_spirv::Heap<'_> {
    let mut capacities = emit_spirv::Capacities::of(room.units);
    if room.units <= MOST_SPARING_UNITS {
        capacities.entry_points /= 4;
        capacities.annotations /= 4;
        capacities.declarations /= 4;
        capacities.locals /= 4;
        capacities.queue /= 4;
    }
    emit_spirv::Heap::with_capacities(room, capacities)
}

/// The words and the bytes for the results of a text of `text_bytes`.
#[inline]
pub(super) fn output(wanted: Wanted, units: usize, text_bytes: usize) -> (usize, usize) {
    /// Words and bytes for each token that the storage could take.
    const FOR_ANYTHING: (usize, usize) = (16, 64);
    const FOR_USUAL_SPIRV: (usize, usize) = (4, 1);
    let tokens = units * TOKENS_PER_UNIT;
    if wanted.bits() & !Wanted::SPIRV.bits() == 0 && units <= MOST_SPARING_UNITS {
        return (
            tokens * FOR_USUAL_SPIRV.0,
            tokens * FOR_USUAL_SPIRV.1 + text_bytes,
        );
    }
    (
        tokens * FOR_ANYTHING.0,
        tokens * FOR_ANYTHING.1 + 2 * text_bytes,
    )
}
