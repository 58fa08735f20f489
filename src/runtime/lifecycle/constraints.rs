//! Loading constraints (JVMS 5.3.4): when code of two loaders shares a field or method, both must mean the same class
//! by each name in its descriptor. Otherwise an object of one class could pass for another.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::runtime::method_area::loader;
use crate::runtime::{Class, Event, Loader, Result, Thread};

/// The classes in a descriptor about which loaders could disagree. No user's loader can define one in `java`.
pub fn constrained_names(descriptor: &str) -> impl Iterator<Item = &str> {
    let names = descriptor.split(';').filter_map(|part| Some(part.split_once('L')?.1));
    names.filter(|name| !name.starts_with("java/"))
}

/// Loaders that must agree about one name, and the class that they agree on once any has loaded it.
#[derive(Default)]
struct Agreement {
    loaders: FxHashMap<*const Loader, Rc<Loader>>,
    class: Option<Rc<Class>>,
}

#[derive(Default)]
pub struct Constraints(RefCell<FxHashMap<String, Vec<Agreement>>>);

impl Constraints {
    /// Makes two loaders agree about `name`. If it is too late for that, returns the two classes.
    fn impose(&self, name: &str, loaders: [&Rc<Loader>; 2]) -> Option<[Rc<Class>; 2]> {
        let mut all = self.0.borrow_mut();
        let agreements = all.entry(name.into()).or_default();
        let position = |agreements: &[Agreement], loader: &Rc<Loader>| {
            agreements.iter().position(|it| it.loaders.contains_key(&Rc::as_ptr(loader)))
        };
        let meaning = |loader: &Rc<Loader>| {
            loader.find_loaded(name).or_else(|| agreements[position(agreements, loader)?].class.clone())
        };
        let class = match loaders.map(meaning) {
            [Some(one), Some(other)] if one.id != other.id => return Some([one, other]),
            [one, other] => one.or(other),
        };
        let mut merged = Agreement { class, ..Agreement::default() };
        for loader in loaders {
            if let Some(index) = position(agreements, loader) {
                let mut others = agreements.swap_remove(index).loaders;
                if others.len() > merged.loaders.len() {
                    std::mem::swap(&mut others, &mut merged.loaders);
                }
                merged.loaders.extend(others);
            }
            merged.loaders.insert(Rc::as_ptr(loader), loader.clone());
        }
        agreements.push(merged);
        None
    }

    /// Notes that `loader` means `class` by its name. If it has agreed to another class, returns that.
    fn settle(&self, loader: &Rc<Loader>, class: &Rc<Class>) -> Option<Rc<Class>> {
        let mut all = self.0.borrow_mut();
        let agreement =
            all.get_mut(&*class.name)?.iter_mut().find(|it| it.loaders.contains_key(&Rc::as_ptr(loader)))?;
        Some(agreement.class.get_or_insert_with(|| class.clone()).clone()).filter(|agreed| agreed.id != class.id)
    }

    /// Forgets the loaders that are being unloaded.
    pub fn retain(&self, is_alive: impl Fn(&Loader) -> bool) {
        self.0.borrow_mut().retain(|_, agreements| {
            agreements.retain_mut(|agreement| {
                agreement.loaders.retain(|_, loader| is_alive(loader));
                agreement.class.take_if(|class| !is_alive(&class.loader));
                agreement.loaders.len() > 1
            });
            !agreements.is_empty()
        });
    }
}

/// Records `loader` as an initiating loader of `class`, unless that would break a constraint.
pub fn record_initiating_loader(thread: &Thread, loader: &Rc<Loader>, class: &Rc<Class>) -> Result<()> {
    if let Some(agreed) = thread.vm.constraints.settle(loader, class) {
        thread.tell(Event::SameName(class, &agreed));
        let name = class.java_name();
        let kind = class.sort();
        let message = format!(
            "loader constraint violation: loader {} wants to load {kind} {name}. A different {kind} with the same name \
             was previously loaded by {}. ({name} is in {})",
            loader::loader_name(thread.vm, loader),
            loader::loader_name(thread.vm, &agreed.loader),
            loader::home_and_parent_of(thread.vm, &agreed),
        );
        return Err(thread.throw("java/lang/LinkageError", message));
    }
    loader.initiated.borrow_mut().entry(class.name.clone()).or_insert_with(|| class.clone());
    Ok(())
}

/// Makes the loaders of `user` and `owner` agree about each class in the descriptor of a member that they share.
pub fn impose_constraints(
    thread: &Thread,
    user: &Class,
    owner: &Class,
    descriptor: &str,
    occasion: impl Fn() -> String,
) -> Result<()> {
    if Rc::ptr_eq(&user.loader, &owner.loader) {
        return Ok(());
    }
    for name in constrained_names(descriptor) {
        if let Some([one, other]) = thread.vm.constraints.impose(name, [&user.loader, &owner.loader]) {
            thread.tell(Event::SameName(&one, &other));
            let message = format!(
                "loader constraint violation: when {} the class loader {} of the current class, {}, and the class \
                 loader {} for the defining class, {}, have different Class objects for the type {name} used in the \
                 signature ({})",
                occasion(),
                loader::loader_name(thread.vm, &user.loader),
                user.name,
                loader::loader_name(thread.vm, &owner.loader),
                owner.name,
                loader::places_of(thread.vm, user, owner, loader::home_and_parent_of),
            );
            return Err(thread.throw("java/lang/LinkageError", message));
        }
    }
    Ok(())
}
