//! The `@location`s of a structure or an entry point, against each other.

use super::table::key;
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{Io, List, Port, TokenId, TypeId};

impl Checker<'_> {
    /// Checks that no other thing since the token `stamp` has the location of the one at `token`.
    #[inline]
    pub(super) const fn claim_location(
        &mut self,
        location: u32,
        io: Io,
        stamp: u32,
        token: TokenId,
    ) -> Checked {
        let source = match io.blend_source {
            Some(source) => source + 1,
            None => 0,
        };
        let holder = self.table.entry(key!(Location, location, source));
        if *holder == stamp {
            fail!(
                self,
                StageInterface,
                token,
                "the location {0} is used twice",
                Arg::Number(location as i64)
            );
        }
        *holder = stamp;
        DONE
    }

    /// Checks the locations of a structure's members against each other.
    #[inline]
    pub(super) const fn check_member_locations(&mut self, members: List) -> Checked {
        let mut index = members.start as usize;
        while index < members.end as usize {
            if let Port::Location(_) = self.members[index].io.port {
                return self.check_locations(members);
            }
            index += 1;
        }
        DONE
    }

    #[inline]
    const fn check_locations(&mut self, members: List) -> Checked {
        let (mut index, mut locations) = (members.start as usize, 0);
        let mut blended: [Option<(TypeId, TokenId)>; 2] = [None; 2];
        let mut plain = None;
        while index < members.end as usize {
            let member = &self.members[index];
            if let Port::Location(location) = member.io.port {
                let (io, token) = (member.io, member.token);
                match io.blend_source {
                    Some(source) => blended[source as usize] = Some((member.ty, token)),
                    None => plain = Some(token),
                }
                attempt!(self.claim_location(location, io, self.decl.token.0, token));
                locations += 1;
            }
            index += 1;
        }
        self.check_blending(blended, plain, locations)
    }

    #[inline]
    const fn check_blending(
        &mut self,
        blended: [Option<(TypeId, TokenId)>; 2],
        plain: Option<TokenId>,
        locations: u32,
    ) -> Checked {
        let token = match (blended, plain) {
            ([None, None], _) => return DONE,
            ([Some((first, _)), Some((second, _))], _) if first.0 == second.0 && locations == 2 => {
                return DONE;
            }
            (_, Some(token)) | ([_, Some((_, token))] | [Some((_, token)), _], None) => token,
        };
        let error = problem!(
            StageInterface,
            token,
            "this structure does not fit dual-source blending"
        );
        self.fail(error.help(
            "it needs `@blend_src(0)` and `@blend_src(1)` of one type, and no other `@location`",
        ))
    }
}
