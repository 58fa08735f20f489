//! Each start of a JDK loads the same classes and calls the same methods. So the helper thread runs ahead along a list
//! of those, and parses and translates. Neither has an effect that a program could see.
//!
//! ```text
//! the helper    parse String ─ translate String.<clinit> ─ parse System ─ translate System.<clinit> ─ …
//!                    ↓                   ↓                      ↓
//! the VM             load String ─ run String.<clinit> ─────── load System ─ …
//! ```

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::classfile::ClassFile;
use crate::jdk::image::Image;
use crate::os;
use crate::runtime::Style;
use crate::translate::{Draft, Input, Setting, translate};

const LIST: &str = include_str!("start.txt");

/// That of nearly all the library's methods, unless a view follows them.
const USUAL: Setting = Setting {
    style: Style::Baseline,
    has_leaf: false,
    is_library: true,
    has_javac_habits: true,
    is_announced: false,
    is_stepped: false,
    class_lock: None,
};

struct Drafts {
    /// By the address of the bytecode, which stays in the image. None marks what the VM has asked for while the helper
    /// was at work.
    by_address: FxHashMap<usize, Option<Box<Draft>>>,
    is_helper_at_work: bool,
}

fn drafts() -> MutexGuard<'static, Drafts> {
    static DRAFTS: Mutex<Drafts> =
        Mutex::new(Drafts { by_address: FxHashMap::with_hasher(FxBuildHasher), is_helper_at_work: false });
    DRAFTS.lock().expect("nothing panics with the lock")
}

/// What translating `input` gives, if the helper has done that already.
pub fn translated_ahead(input: &Input) -> Option<Draft> {
    let Input { file, info, .. } = input;
    if input.setting != USUAL || input.code.is_none() || !file.is_archived() {
        return None;
    }
    log::trace!(target: "start", "{} {} {}", file.name(), file.pool.utf8(info.name), file.pool.utf8(info.descriptor));
    let address = input.bytecode().as_ptr().addr();
    let mut drafts = drafts();
    // A helper that has fallen behind catches up by passing over what the VM has done itself.
    let known = match drafts.is_helper_at_work {
        true => drafts.by_address.insert(address, None),
        false => drafts.by_address.remove(&address),
    };
    known.flatten().map(|draft| *draft)
}

/// For the helper.
pub fn prepare(image: Image) {
    drafts().by_address.reserve(LIST.lines().count());
    drafts().is_helper_at_work = true;
    let mut files: FxHashMap<&str, Option<Arc<ClassFile>>> = FxHashMap::default();
    for line in LIST.lines().filter(|line| !line.starts_with('#')) {
        let mut words = line.split(' ');
        let Some(class) = words.next() else { continue };
        // The result is kept for the VM, and an error is the VM's to find.
        let parse = || ClassFile::parse_archived(image.class(class)?.1).ok();
        if let Some(file) = files.entry(class).or_insert_with(parse)
            && let Some((name, descriptor)) = words.next().zip(words.next())
        {
            translate_ahead(file, name, descriptor);
        }
        os::helper::touch_memory();
    }
    drafts().is_helper_at_work = false;
}

fn translate_ahead(file: &ClassFile, name: &str, descriptor: &str) -> Option<()> {
    let info = *file.find_method(name, descriptor)?;
    let input = Input { file, info, code: Some(file.code(&info)?), setting: USUAL };
    let address = input.bytecode().as_ptr().addr();
    if info.locks_class() || drafts().by_address.contains_key(&address) {
        return None;
    }
    let draft = Box::new(translate(&input).ok()?);
    if let Entry::Vacant(entry) = drafts().by_address.entry(address) {
        entry.insert(Some(draft));
    }
    Some(())
}
