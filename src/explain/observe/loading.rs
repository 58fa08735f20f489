//! Reports the search for a class: who is asked, and how it ends.

use std::rc::Rc;

use super::Witness;
use crate::explain::events::{self, LoadReason, NoInitReason, Outcome, What};
use crate::heap::Ref;
use crate::os;
use crate::runtime::{Class, Loader, LoaderKind, Location, backtrace};

/// How much of the stack of a failed search is kept.
const MAX_FRAMES: usize = 256;
const NOT_FOUND: &str = "java/lang/ClassNotFoundException";

/// A class that a thread is searching for.
pub struct Wanted {
    name: Rc<str>,
    reason: LoadReason,
    at: Option<events::Site>,
}

impl Witness<'_> {
    pub fn begin_search(&self, loader: &Loader, name: &str, reason: LoadReason) {
        self.report_ask(loader, name);
        let wanted = Wanted { name: name.into(), reason, at: self.cause() };
        self.recorder.wanted.borrow_mut().entry(self.id).or_default().push(wanted);
    }

    pub fn end_search(&self) {
        self.recorder.wanted.borrow_mut().entry(self.id).or_default().pop();
    }

    /// The VM asks a loader, and then the loader asks the VM what it has loaded. That is one event.
    pub fn report_ask(&self, loader: &Loader, name: &str) {
        let observer = self.recorder;
        if !observer.sink.wants_class(name, false) {
            return;
        }
        let ask = (loader.object, name.to_string());
        let is_library = self.vm.library.has_class(name);
        if observer.last_ask.replace(ask.clone()) != ask && observer.sink.wants_class(name, is_library) {
            let has_it = loader.find_loaded(name).is_some();
            let loader = self.describe_loader(loader);
            self.report(What::Ask { name: name.replace('/', "."), loader, is_library, has_it });
        }
    }

    pub fn report_load(&self, class: &Rc<Class>, source: &str) {
        if !self.is_watching(class) {
            return;
        }
        // The outermost search is the cause: a loader may well pass a request on through `Class.forName`.
        let wanted = self
            .recorder
            .wanted
            .borrow()
            .get(&self.id)
            .into_iter()
            .flatten()
            .find(|it| it.name == class.name)
            .map(|it| (it.reason.clone(), it.at.clone()));
        let is_asked_of_loader = wanted.is_none() && !class.is_array() && !class.is_hidden;
        let (reason, wanted_at) =
            wanted.unwrap_or((if class.is_array() { LoadReason::Resolution } else { LoadReason::Request }, None));
        self.report(What::Load { class: self.describe(class), source: source.into(), reason, wanted_at });
        if is_asked_of_loader {
            self.report_no_init(class, NoInitReason::LoadClass);
        }
    }

    /// The VM needed the class `name`, and is about to throw `NoClassDefFoundError`.
    pub fn report_not_found(&self, name: &str, reason: LoadReason) {
        let element = name.strip_suffix(';').and_then(|array| array.split_once('L')).map_or(name, |(_, class)| class);
        let frames = self.describe_callers(&backtrace::frames(self, MAX_FRAMES));
        self.report(What::NotFound { message: element.into(), reason, outcome: Outcome::Error, frames });
    }

    /// A handler is about to get `exception`. Loaders catch each other's failures all the time, which ends no search.
    pub fn report_catch(&self, exception: Ref) {
        if self.vm.is_a(exception, NOT_FOUND) && !backtrace::frames(self, MAX_FRAMES).iter().any(is_loading) {
            self.report_failed_request(exception, Outcome::Caught);
        }
    }

    /// `exception` has ended this thread.
    pub fn report_uncaught(&self, exception: Ref) {
        let cause = |&wrapper: &Ref| {
            let mut causes =
                ["target", "cause"].into_iter().filter_map(|field| self.vm.try_unrooted_field::<Ref>(wrapper, field));
            causes.find(|&cause| !cause.is_null() && cause != wrapper)
        };
        let is_missing = |&it: &Ref| self.vm.is_a(it, NOT_FOUND) || self.vm.is_a(it, "java/lang/NoClassDefFoundError");
        // The error was reported when it was thrown.
        let missing = std::iter::successors(Some(exception), cause).take(16).find(is_missing);
        if let Some(missing) = missing.filter(|&it| self.vm.is_a(it, NOT_FOUND)) {
            self.report_failed_request(missing, Outcome::Uncaught);
        }
        self.report(What::Uncaught { exception: self.describe_exception(exception) });
    }

    fn report_failed_request(&self, exception: Ref, outcome: Outcome) {
        let Some(message) = self.vm.try_text(self.vm.unrooted_field(exception, "detailMessage")) else { return };
        let frames = backtrace::recorded_frames(self.vm, exception);
        let frames = self.describe_callers(&frames[frames.iter().rposition(is_loading).map_or(0, |last| last + 1)..]);
        self.report(What::NotFound { message, reason: LoadReason::Request, outcome, frames });
    }

    /// From the first frame outside the class library on, if there is one.
    fn describe_callers(&self, frames: &[Location]) -> Vec<events::Site> {
        let first = frames.iter().position(|frame| !frame.method.class().is_internal()).unwrap_or(0);
        frames[first..].iter().take(MAX_FRAMES).map(|frame| self.describe_site(frame)).collect()
    }

    /// Where a loader looks, after the first `known` places. It reads fields, since `getURLs` could run any code.
    pub fn class_path_of(&self, kind: LoaderKind, loader: Ref, known: usize) -> Vec<String> {
        let vm = self.vm;
        let listed = |key: &str| vm.options.properties.get(key).into_iter().flat_map(os::files::split_paths);
        let paths: Vec<_> = match kind {
            // The command line gives these, so they are asked for once.
            LoaderKind::Bootstrap | LoaderKind::Platform | LoaderKind::App if known > 0 => Vec::new(),
            LoaderKind::Bootstrap => listed("jdk.boot.class.path.append").collect(),
            LoaderKind::Platform => {
                let files = listed("java.ext.dirs").filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
                files.map(|file| file.path()).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
            }
            LoaderKind::App => listed("java.class.path").collect(),
            _ => return self.urls_of(loader).into_iter().skip(known).filter_map(|url| self.url_text(url)).collect(),
        };
        paths.iter().map(|path| path.display().to_string()).collect()
    }

    /// The list of a `URLClassLoader`. A subclass that searches by itself, as a web server's does, has one of its own.
    fn urls_of(&self, loader: Ref) -> Vec<Ref> {
        let vm = self.vm;
        if !self.vm.is_a(loader, "java/net/URLClassLoader") {
            return Vec::new();
        }
        let urls_in = |list: Ref| {
            let list = list.non_null().filter(|&list| self.vm.is_a(list, "java/util/ArrayList"))?;
            let mut urls: Vec<Ref> = vm.heap.to_vec(vm.unrooted_field::<Ref>(list, "elementData").non_null()?);
            urls.retain(|url| !url.is_null());
            self.vm.is_a(*urls.first()?, "java/net/URL").then_some(urls)
        };
        let of_jdk = vm
            .try_unrooted_field::<Ref>(loader, "ucp")
            .and_then(Ref::non_null)
            .and_then(|it| vm.try_unrooted_field(it, "path"));
        let class = vm.class_of(loader);
        let fields = || class.layout().references.into_iter().rev().map(|offset| vm.heap.get(loader, offset));
        of_jdk.and_then(urls_in).or_else(|| fields().find_map(urls_in)).unwrap_or_default()
    }

    fn url_text(&self, url: Ref) -> Option<String> {
        let vm = self.vm;
        // The embedded library keeps a URL's parts in an object of their own, under other names.
        let parts = vm
            .try_unrooted_field(self.vm.is_a(url, "java/net/URL").then_some(url)?, "parts")
            .unwrap_or(url)
            .non_null()?;
        let part = |names: &[&str]| names.iter().find_map(|name| vm.try_text(vm.try_unrooted_field(parts, name)?));
        let scheme = part(&["protocol", "scheme"])?;
        let path = part(&["path"])?;
        Some(match part(&["authority"]).filter(|_| scheme != "file" && scheme != "jar") {
            Some(host) => format!("{scheme}://{}{path}", host.rsplit('@').next()?),
            None => format!("{scheme}:{path}"),
        })
    }
}

fn is_loading(frame: &Location) -> bool {
    let is_loader = || frame.method.class().ancestors().any(|class| &*class.name == "java/lang/ClassLoader");
    (frame.method.name().starts_with("loadClass") || frame.method.name().starts_with("findClass")) && is_loader()
}
