//! From a name or a path to the declaration that it means.

use super::index::{Kind, Meaning, Visibility, permit};
use super::modules::{CONSTANTS, Home};
use super::{Linked, Linker, Site};
use crate::base::choices::Setting;
use crate::base::limits::MAX_REEXPORTS;
use crate::base::support::{DONE, attempt, equal};

/// What a name can be bound to.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// An item of a module.
    Item(usize, u32),
    /// The constant at this place among the settings.
    Constant(usize),
}

/// An item or a wildcard, and the declaration that it binds a name to.
type Binding = (u32, Target);

/// An item that must bind a name as a later one does. Following it may stop for a module's index.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    module: usize,
    name: u32,
    item: u32,
    later: Binding,
}

impl Target {
    #[inline]
    const fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Item(module, item), Self::Item(other_module, other_item)) => {
                module == other_module && item == other_item
            }
            (Self::Constant(one), Self::Constant(other)) => one == other,
            _ => false,
        }
    }
}

impl Linker<'_, '_> {
    /// Where an item's name stands.
    #[inline]
    pub(super) const fn site_of(&self, module: usize, item: u32) -> Site {
        let item = &self.shelves.modules[module].index.items[item as usize];
        Site {
            module,
            start: item.name_start,
            end: item.name_end,
        }
    }

    /// The declaration that a plain name at `site` means, unless it is predeclared or unknown.
    #[inline]
    pub(super) const fn resolve_name(&mut self, name: u32, site: Site) -> Linked<Option<Target>> {
        let module = site.module;
        let mark = self.shelves.modules[module].marks.bindings + name as usize;
        if let known @ 1.. = self.tables.marks[mark] {
            return self.bound_by(module, known - 1, name);
        }
        let mut binding = attempt!(self.resolve_items(module, name));
        if let (None, 1..) = (
            binding,
            self.shelves.modules[module].index.lists[0].wildcards,
        ) {
            binding = attempt!(self.resolve_wildcards(name, site));
        }
        let (item, target) = match binding {
            Some((item, target)) => (item, Some(target)),
            None => (0, None),
        };
        self.tables.marks[mark] = item + 1;
        Ok(target)
    }

    /// What a name means, once the item that binds it is known.
    #[inline]
    const fn bound_by(&mut self, module: usize, item: u32, name: u32) -> Linked<Option<Target>> {
        Ok(
            match self.shelves.modules[module].index.items[item as usize].kind {
                _ if item == 0 => None,
                Kind::Wildcard => match attempt!(self.wildcard_target(module, item, name)) {
                    Some((target, _)) => Some(target),
                    None => None,
                },
                _ => Some(attempt!(self.follow(Target::Item(module, item)))),
            },
        )
    }

    /// The one declaration that the module's items of this name lead to, if any.
    #[inline]
    const fn resolve_items(&mut self, module: usize, name: u32) -> Linked<Option<Binding>> {
        let index = &self.shelves.modules[module].index;
        let (items, segments) = (index.items, index.segments);
        let (mut number, mut found) = match self.progress.comparison {
            Some(at) if at.module == module && at.name == name => (at.item, Some(at.later)),
            _ => (index.names[name as usize].item, None),
        };
        while number != 0 {
            let item = &items[number as usize];
            // `import name;` names a package, which is no declaration.
            let is_package = item.path != 0 && segments[item.path as usize].parent == 0;
            if !is_package && (item.guard == 0 || self.is_active(module, item.guard)) {
                if let Some(later) = found {
                    let item = number;
                    self.progress.comparison = Some(Comparison {
                        module,
                        name,
                        item,
                        later,
                    });
                }
                let target = attempt!(self.follow(Target::Item(module, number)));
                match found {
                    Some((later, other)) if !target.is(other) => {
                        return self.bound_twice(module, later, number);
                    }
                    _ => found = Some((number, target)),
                }
            }
            number = item.next;
        }
        Ok(found)
    }

    /// The declaration that the path ending in `segment` means.
    #[inline]
    pub(super) const fn resolve_path(&mut self, segment: u32, site: Site) -> Linked<Target> {
        let target = attempt!(self.path_target(segment, site));
        self.follow(target)
    }

    /// Goes through imports to a declaration.
    #[inline]
    const fn follow(&mut self, mut target: Target) -> Linked<Target> {
        let mut hops = 0;
        while let Target::Item(module, number) = target
            && let path @ 1.. = self.shelves.modules[module].index.items[number as usize].path
        {
            let site = self.site_of(module, number);
            if hops == MAX_REEXPORTS {
                return self.cyclic_import(site);
            }
            (target, hops) = (attempt!(self.path_target(path, site)), hops + 1);
        }
        Ok(target)
    }

    /// The declaration or the re-export at the end of a path.
    #[inline]
    const fn path_target(&mut self, segment: u32, site: Site) -> Linked<Target> {
        let last = self.shelves.modules[site.module].index.segments[segment as usize];
        if last.parent == 0 {
            return self.package_as_item(site);
        }
        let home = match attempt!(self.home(last.parent, site)) {
            Home::Module(home) => home,
            Home::Constants => match (
                self.constant(site.module, last.name),
                self.find_package(CONSTANTS),
            ) {
                (Some(constant), _) => return Ok(constant),
                (None, Some(package)) => attempt!(self.package_module(package, site)),
                (None, None) => return self.unknown_constant(last.name, site),
            },
        };
        match attempt!(self.member(home, site.module, last.name)) {
            0 => self.unknown_item(home, last.name, site),
            item if home != site.module && !self.is_exported(home, item) => {
                self.private_item(home, item, site)
            }
            item => Ok(Target::Item(home, item)),
        }
    }

    /// The constant of the options that a name of `module` spells.
    #[inline]
    const fn constant(&self, module: usize, name: u32) -> Option<Target> {
        let wanted = self.shelves.modules[module].index.names[name as usize].hash;
        let (mut settings, mut place) = (self.choices.settings, 0);
        while let [setting, rest @ ..] = settings {
            if let Setting::Constant {
                name: own, hash, ..
            } = setting
                && *hash == wanted
                && equal(own.as_bytes(), self.spelling(module, name))
            {
                return Some(Target::Constant(place));
            }
            (settings, place) = (rest, place + 1);
        }
        None
    }

    /// Whether another module may name an item. Bevy marks nothing `public`, so an unmarked
    /// declaration is open to other packages too.
    #[inline]
    const fn is_exported(&self, module: usize, item: u32) -> bool {
        let item = &self.shelves.modules[module].index.items[item as usize];
        !matches!(
            (item.kind, item.visibility),
            (_, Visibility::Private) | (Kind::Import, Visibility::Package)
        )
    }

    /// The item of `home` that is spelled like a name of `user`, or 0. A declaration or a re-export
    /// goes before a plain import.
    #[inline]
    const fn member(&mut self, home: usize, user: usize, name: u32) -> Linked<u32> {
        let hash = self.shelves.modules[user].index.names[name as usize].hash;
        let module = &self.shelves.modules[home];
        let own = module
            .index
            .find(module.text, self.spelling(user, name), hash);
        let mark = module.marks.members + own as usize;
        if let known @ 1.. = self.tables.marks[mark] {
            return Ok(known - 1);
        }
        let (items, mut number) = (module.index.items, module.index.names[own as usize].item);
        let (mut found, mut imported) = (0, 0);
        while number != 0 {
            let item = &items[number as usize];
            match (item.kind, item.visibility) {
                _ if item.guard != 0 && !self.is_active(home, item.guard) => {}
                (Kind::Import, Visibility::Package) => imported = number,
                _ if found == 0 => found = number,
                (Kind::Import, _) if self.same_path(home, found, number) => {}
                _ => return self.bound_twice(home, found, number),
            }
            number = item.next;
        }
        let member = if found == 0 { imported } else { found };
        self.tables.marks[mark] = member + 1;
        Ok(member)
    }

    /// The one declaration of this name that the module's wildcards bring, if any.
    #[inline]
    const fn resolve_wildcards(&mut self, name: u32, site: Site) -> Linked<Option<Binding>> {
        let (module, index) = (site.module, self.shelves.modules[site.module].index);
        // The second is an unmarked declaration of another package, which counts only if the name
        // would otherwise mean nothing.
        let mut found: [Option<Binding>; 2] = [None; 2];
        let (mut next, mut unmarked_rival) = (index.lists[0].wildcards, 0);
        while let number @ 1.. = next {
            next = index.items[number as usize].next;
            let Some((target, unmarked)) = attempt!(self.wildcard_target(module, number, name))
            else {
                continue;
            };
            match found[unmarked as usize] {
                Some((_, other)) if target.is(other) => {}
                Some(_) if unmarked => unmarked_rival = number,
                Some((first, _)) => return self.ambiguous(site, first, number),
                None => found[unmarked as usize] = Some((number, target)),
            }
        }
        match (found, index.names[name as usize].meaning) {
            ([Some(binding), _], _) => Ok(Some(binding)),
            ([None, None], _) | (_, Meaning::Taken) => Ok(None),
            ([None, Some(binding)], _) if unmarked_rival == 0 => Ok(Some(binding)),
            ([None, Some((first, _))], _) => self.ambiguous(site, first, unmarked_rival),
        }
    }

    /// What one wildcard brings for a name, and whether that is unmarked and of another package.
    #[inline]
    const fn wildcard_target(
        &mut self,
        module: usize,
        wildcard: u32,
        name: u32,
    ) -> Linked<Option<(Target, bool)>> {
        let item = self.shelves.modules[module].index.items[wildcard as usize];
        if !self.is_active(module, item.guard) {
            return Ok(None);
        }
        let site = self.site_of(module, wildcard);
        let home = match attempt!(self.home(item.path, site)) {
            Home::Module(home) => home,
            Home::Constants => match (self.constant(module, name), self.find_package(CONSTANTS)) {
                (Some(constant), _) => return Ok(Some((constant, false))),
                (None, Some(package)) => attempt!(self.package_module(package, site)),
                (None, None) => return Ok(None),
            },
        };
        let is_foreign = !self.same_package(home, module);
        if is_foreign {
            attempt!(self.check_foreign_wildcard(home, item.permits, site));
        }
        let member = attempt!(self.member(home, module, name));
        if member == 0 || !self.is_exported(home, member) {
            return Ok(None);
        }
        let visibility = self.shelves.modules[home].index.items[member as usize].visibility;
        let target = attempt!(self.follow(Target::Item(home, member)));
        Ok(Some((
            target,
            is_foreign && matches!(visibility, Visibility::Package),
        )))
    }

    #[inline]
    const fn same_package(&self, one: usize, other: usize) -> bool {
        match (
            self.shelves.modules[one].file,
            self.shelves.modules[other].file,
        ) {
            (Some(one), Some(other)) => one.0 == other.0,
            (None, None) => true,
            _ => false,
        }
    }

    /// The rules for a wildcard at `site` that reaches into another package.
    #[inline]
    const fn check_foreign_wildcard(
        &mut self,
        home: usize,
        own_permits: u32,
        site: Site,
    ) -> Linked {
        let permits = own_permits | self.permits(site.module);
        if self.permits(home) & permit::WILDCARDABLE == 0
            && permits & permit::UNSUPPORTED_WILDCARD == 0
        {
            return self.unsupported_wildcard(home, site);
        }
        if !self.same_package(site.module, 0) && permits & permit::CROSS_PACKAGE_WILDCARD == 0 {
            return self.wildcard_in_library(site);
        }
        DONE
    }

    /// What a module's directives permit.
    #[inline]
    const fn permits(&mut self, module: usize) -> u32 {
        if let Some(known) = self.shelves.modules[module].permits {
            return known;
        }
        let index = self.shelves.modules[module].index;
        let (mut number, mut permits) = (index.lists[0].permissions, 0);
        while number != 0 {
            let item = &index.items[number as usize];
            if self.is_active(module, item.guard) {
                permits |= item.permits;
            }
            number = item.next;
        }
        self.shelves.modules[module].permits = Some(permits);
        permits
    }
}
