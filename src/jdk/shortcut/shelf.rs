//! The shelf, on which the VM and its helper thread keep the class files of jars for each other.
//!
//! Inflating, parsing and verifying give the same result whoever does them, and the VM does them itself if the helper
//! has not. So a run repeats exactly, however far the helper gets.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use rustc_hash::FxHashMap;

use super::guesser;
use super::verdict::Verdict;
use crate::classfile::{ClassFile, ParseOptions};
use crate::classpath::Entry;
use crate::jdk::image::Image;
use crate::os;

/// A larger file is left to the loader.
const LARGEST_FILE: u64 = 1 << 20;

pub struct Shelf {
    pub image: Image,
    pub options: ParseOptions<'static>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    jars: Arc<Vec<Arc<Entry>>>,
    items: FxHashMap<Arc<str>, Arc<Item>>,
    has_helper: bool,
    /// What the VM has announced since the helper last looked.
    announced: Vec<Arc<ClassFile>>,
}

pub struct Item {
    name: Arc<str>,
    jar: Arc<Entry>,
    /// What the jar says that it has.
    pub bytes: usize,
    /// None if anything is wrong with it.
    file: OnceLock<Option<Arc<ClassFile>>>,
    /// The VM has taken the file.
    is_claimed: AtomicBool,
    /// One of the two threads has started to verify it.
    is_verifying: AtomicBool,
    verdict: Mutex<Option<Verdict>>,
}

impl Shelf {
    pub fn start(image: Image, options: ParseOptions<'static>) -> Arc<Shelf> {
        let shelf = Arc::new(Shelf { image, options, state: Mutex::default() });
        let shared = shelf.clone();
        let has_helper = os::helper::start(|| guesser::work(shared));
        shelf.state().has_helper = has_helper;
        shelf
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics with the lock")
    }

    /// A program may write its class files while it runs, so nothing in a folder is read ahead.
    pub fn add(&self, entry: Arc<Entry>) {
        if entry.is_jar() {
            Arc::make_mut(&mut self.state().jars).push(entry);
        }
    }

    /// The class of this name in the first jar that has one, unless its loader would do more than read it.
    pub fn item(&self, name: &str) -> Option<Arc<Item>> {
        let jars = {
            let state = self.state();
            if let Some(item) = state.items.get(name) {
                return Some(item.clone());
            }
            state.jars.clone()
        };
        let path = format!("{name}.class");
        let jar = jars.iter().find(|jar| jar.has(&path))?;
        let bytes = jar.unversioned_size(&path)?;
        if jar.is_signed || bytes > LARGEST_FILE {
            return None;
        }
        let item = Arc::new(Item {
            name: name.into(),
            jar: jar.clone(),
            bytes: bytes as usize,
            file: OnceLock::new(),
            is_claimed: AtomicBool::new(false),
            is_verifying: AtomicBool::new(false),
            verdict: Mutex::new(None),
        });
        Some(self.state().items.entry(item.name.clone()).or_insert(item).clone())
    }

    pub fn remove(&self, item: &Item) {
        self.state().items.remove(&item.name);
    }

    /// Reads the file, or waits for the other thread if that is at it.
    pub fn file_of(&self, item: &Item) -> Option<Arc<ClassFile>> {
        let read = || {
            let bytes = item.jar.read(&format!("{}.class", item.name)).ok()??;
            // The loader goes by the size that the jar gives.
            if bytes.len() != item.bytes {
                return None;
            }
            ClassFile::parse(bytes, ParseOptions { name: Some(&item.name), ..self.options }).ok().map(Arc::new)
        };
        item.file.get_or_init(read).clone()
    }

    /// For the VM, which is about to define it.
    pub fn take(&self, jar: &Arc<Entry>, name: &str) -> Option<Arc<ClassFile>> {
        let item = self.item(name)?;
        // What the helper has read earlier must be what the loader would read now.
        if !Arc::ptr_eq(&item.jar, jar) || !jar.is_unchanged_jar() {
            return None;
        }
        item.is_claimed.store(true, Relaxed);
        self.file_of(&item)
    }

    /// Tells the helper what the VM is defining.
    pub fn announce(&self, file: &Arc<ClassFile>) {
        let mut state = self.state();
        if state.has_helper {
            state.announced.push(file.clone());
        }
        drop(state);
        os::helper::wake();
    }

    /// For the helper: what has been announced since it last asked.
    pub fn news(&self) -> Vec<Arc<ClassFile>> {
        std::mem::take(&mut self.state().announced)
    }

    /// For the VM, which is about to verify the class. It waits if the helper has started on that.
    pub fn take_verdict(&self, name: &str) -> Option<Verdict> {
        let item = self.state().items.get(name)?.clone();
        let mut verdict = item.verdict.lock().expect("nothing panics with the lock");
        item.is_verifying.store(true, Relaxed);
        verdict.take()
    }
}

impl Item {
    pub fn is_read(&self) -> bool {
        self.file.get().is_some()
    }

    pub fn is_claimed(&self) -> bool {
        self.is_claimed.load(Relaxed)
    }

    /// For the helper. It does nothing if the VM has come first.
    pub fn verify_with(&self, verify: impl FnOnce() -> Option<Verdict>) {
        let mut verdict = self.verdict.lock().expect("nothing panics with the lock");
        if !self.is_verifying.swap(true, Relaxed) {
            *verdict = verify();
        }
    }
}
