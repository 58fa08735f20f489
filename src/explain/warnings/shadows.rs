//! Which jar won: copies of a class that a later entry of the same class path has.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Warning;
use crate::classfile::{ClassFile, ParseOptions};
use crate::explain::events::{Class, Flaw, Inspector, Member, What};
use crate::explain::places::{Place, Places, class_file};

/// How far up a hidden copy's superclasses a member is looked for. A damaged jar may have a cycle.
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub struct Shadows {
    /// For each class that has other copies, by its key: the entry that it came from, and then the others.
    copies: FxHashMap<u64, Vec<Rc<Place>>>,
    told_pairs: FxHashSet<[PathBuf; 2]>,
    told_members: FxHashSet<(u64, String, String)>,
}

impl Shadows {
    pub fn check(&mut self, what: &What, places: &mut Places, inspector: &dyn Inspector) -> Vec<Warning> {
        match what {
            What::Load { class, source, .. } if !class.is_library && class.file.is_some() => {
                self.check_copies(class, source, places, inspector)
            }
            What::Mismatch(mismatch) if mismatch.flaw == Flaw::Missing => {
                let Some(Member { name, descriptor }) = &mismatch.member else { return Vec::new() };
                let classes = &mismatch.answerers;
                let is_new = self.told_members.insert((classes[0].key, name.clone(), descriptor.clone()));
                let find = |class| self.find_member(class, name, descriptor, places, inspector);
                classes.iter().filter(|_| is_new).find_map(find).into_iter().collect()
            }
            What::Unload { class } => {
                self.copies.remove(&class.key);
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    fn check_copies(
        &mut self,
        class: &Class,
        source: &str,
        places: &mut Places,
        inspector: &dyn Inspector,
    ) -> Vec<Warning> {
        let file = class_file(&class.name);
        let class_path = places.of(&class.loader, inspector);
        // Several jars may well share a package, and each describe it.
        if class_path.len() < 2 || file.ends_with("/package-info.class") {
            return Vec::new();
        }
        let copies: Vec<Rc<Place>> = class_path.iter().filter(|place| place.has(&file)).cloned().collect();
        if copies.len() < 2 || !copies[0].is_source(source, &file) {
            return Vec::new();
        }
        let used = &copies[0];
        let mut warnings = Vec::new();
        for hidden in &copies[1..] {
            let pair = [used.path.clone(), hidden.path.clone()];
            // The class's own bytes will not do: its loader or an agent may have changed them.
            if !self.told_pairs.contains(&pair)
                && places.read(used, &file, inspector) != places.read(hidden, &file, inspector)
            {
                self.told_pairs.insert(pair.clone());
                let [used, hidden] = pair;
                warnings.push(Warning::Shadowed { class: class.clone(), used, hidden });
            }
        }
        if !self.told_pairs.is_empty() {
            self.copies.insert(class.key, copies);
        }
        warnings
    }

    fn find_member(
        &self,
        class: &Class,
        name: &str,
        descriptor: &str,
        places: &mut Places,
        inspector: &dyn Inspector,
    ) -> Option<Warning> {
        let (used, others) = self.copies.get(&class.key)?.split_first()?;
        let has_it = |place: &&Rc<Place>| {
            // The other version may have the member in a supertype, which comes with it.
            let mut waiting = vec![class_file(&class.name)];
            for _ in 0..MAX_DEPTH {
                let Some(next) = waiting.pop() else { break };
                let bytes = places.read(place, &next, inspector);
                let Some(file) = bytes.and_then(|it| ClassFile::parse(it, ParseOptions::INSPECT).ok()) else {
                    continue;
                };
                if file.find_method(name, descriptor).is_some() || file.find_field(name, descriptor).is_some() {
                    return true;
                }
                if name != "<init>" {
                    waiting.extend(file.interface_names().chain(file.super_name()).map(class_file));
                }
            }
            false
        };
        let hidden = others.iter().find(has_it)?.path.clone();
        let class = class.clone();
        let name = name.into();
        let descriptor = descriptor.into();
        Some(Warning::HiddenMember { class, name, descriptor, used: used.path.clone(), hidden })
    }
}
