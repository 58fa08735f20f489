//! Heap dumps, in the HPROF format that VisualVM and its kin read.
//!
//! A file is a header and then records, each with a tag, a time and a length, all big-endian. Names, classes and
//! stack traces come first. The heap follows in segments of smaller records: the roots, the classes with their fields,
//! and the objects.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::{Instant, SystemTime};

use indexmap::IndexSet;

use crate::classfile::Kind;
use crate::heap::Ref;
use crate::os;
use crate::runtime::memory::roots;
use crate::runtime::{Class, Edge, Field, State, Thread, Vm, backtrace, known, size_of_kind};

mod tag {
    pub const NAME: u8 = 0x01;
    pub const LOADED_CLASS: u8 = 0x02;
    pub const FRAME: u8 = 0x04;
    pub const STACK_TRACE: u8 = 0x05;
    pub const SEGMENT: u8 = 0x1C;
    pub const END: u8 = 0x2C;
    // Inside a segment.
    pub const GLOBAL_ROOT: u8 = 0x01;
    pub const FRAME_ROOT: u8 = 0x03;
    pub const CLASS_ROOT: u8 = 0x05;
    pub const THREAD_ROOT: u8 = 0x08;
    pub const CLASS: u8 = 0x20;
    pub const INSTANCE: u8 = 0x21;
    pub const OBJECT_ARRAY: u8 = 0x22;
    pub const PRIMITIVE_ARRAY: u8 = 0x23;
}

/// Every object names the stack trace of its allocation. This one is empty; those of the threads follow.
const NO_TRACE: u32 = 1;
const SEGMENT_BYTES: usize = 1 << 20;
/// A record's length has 32 bits, so a longer array is cut.
const MAX_ARRAY_BYTES: usize = u32::MAX as usize - 64;

/// The format does not say how wide a reference is in memory. VisualVM subtracts two offsets that this class of a JDK
/// keeps, and fails on the embedded library's heap without them.
const SIZE_HINT: &str = "java/lang/Class$Atomic";

/// A record under construction.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn number(&mut self, bytes: usize, value: u64) -> &mut Bytes {
        self.0.extend_from_slice(&value.to_be_bytes()[8 - bytes..]);
        self
    }

    fn u1(&mut self, value: u8) -> &mut Bytes {
        self.number(1, value.into())
    }

    fn u4(&mut self, value: u32) -> &mut Bytes {
        self.number(4, value.into())
    }

    fn id(&mut self, id: u64) -> &mut Bytes {
        self.number(8, id)
    }

    fn value(&mut self, vm: &Vm, holder: Ref, offset: impl Into<u64>, kind: Kind) -> &mut Bytes {
        let value = vm.read(holder, offset, kind);
        if kind == Kind::Reference { self.id(object_id(value.get())) } else { self.number(width(kind), value.0) }
    }
}

fn object_id(object: Ref) -> u64 {
    u64::from(object.0) * 8
}

/// A class is known by its mirror. One that has none yet gets an address beyond the heap.
fn class_id(class: &Class) -> u64 {
    class.prepared_mirror().non_null().map_or(crate::heap::MAX_BYTES + u64::from(class.id.0) * 8, object_id)
}

fn width(kind: Kind) -> usize {
    if kind == Kind::Reference { 8 } else { size_of_kind(kind) }
}

/// The codes of `newarray`, and 2 for a reference.
fn type_code(kind: Kind) -> u8 {
    let primitives =
        [Kind::Boolean, Kind::Char, Kind::Float, Kind::Double, Kind::Byte, Kind::Short, Kind::Int, Kind::Long];
    primitives.iter().position(|it| *it == kind).map_or(2, |index| 4 + index as u8)
}

fn fields(class: &Rc<Class>, are_static: bool) -> impl Iterator<Item = Field> {
    class.fields().filter(move |field| field.access().is_static() == are_static)
}

struct Dump<'a, W> {
    vm: &'a Vm,
    output: W,
    names: IndexSet<String>,
    segment: Bytes,
}

impl<W: Write> Dump<'_, W> {
    fn head(&mut self, tag: u8, length: usize) -> io::Result<()> {
        self.output.write_all(&Bytes::default().u1(tag).u4(0).u4(length as u32).0)
    }

    fn record(&mut self, tag: u8, body: &Bytes) -> io::Result<()> {
        self.head(tag, body.0.len())?;
        self.output.write_all(&body.0)
    }

    /// The id of a name, which is written when it is first used.
    fn name(&mut self, name: &str) -> io::Result<u64> {
        let (index, is_new) = self.names.insert_full(name.into());
        let id = index as u64 + 1;
        if is_new {
            self.record(tag::NAME, &Bytes([&id.to_be_bytes(), name.as_bytes()].concat()))?;
        }
        Ok(id)
    }

    fn end_segment(&mut self) -> io::Result<()> {
        let segment = std::mem::take(&mut self.segment);
        if segment.0.is_empty() { Ok(()) } else { self.record(tag::SEGMENT, &segment) }
    }

    fn write(&mut self) -> io::Result<()> {
        let vm = self.vm;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.output.write_all(b"JAVA PROFILE 1.0.2\0")?;
        self.output.write_all(&Bytes::default().u4(8).id(now.as_millis() as u64).0)?;
        let classes: Vec<Rc<Class>> = vm.classes.all().into_iter().filter(|class| !class.is_primitive()).collect();
        // Readers expect all names before the first class, and all classes before the first segment.
        let names = classes.iter().map(|class| self.name(&class.name)).collect::<io::Result<Vec<u64>>>()?;
        for class in &classes {
            self.class(class)?;
        }
        let size_hint = if vm.library.has_class(SIZE_HINT) { None } else { Some(self.size_hint()?) };
        let threads: Vec<_> = vm.scheduler.threads().into_iter().filter(|it| !it.object().is_null()).collect();
        let stacks: Vec<_> = threads.iter().map(|thread| backtrace::frames(thread, usize::MAX)).collect();
        let mut frames = Vec::new();
        for frame in stacks.iter().flatten() {
            let method = &frame.method;
            let mut body = Bytes::default();
            body.id(frames.len() as u64 + 1).id(self.name(method.name())?).id(self.name(method.descriptor())?);
            let line = if method.access.is_native() { -3 } else { frame.line().map_or(-1, i32::from) };
            body.id(self.name(method.file.source_file().unwrap_or("Unknown Source"))?)
                .u4(method.class().id.0)
                .u4(line as u32);
            frames.push(body);
        }
        for (class, name) in classes.iter().zip(names) {
            self.record(tag::LOADED_CLASS, Bytes::default().u4(class.id.0).id(class_id(class)).u4(NO_TRACE).id(name))?;
        }
        size_hint.iter().try_for_each(|body| self.record(tag::LOADED_CLASS, body))?;
        self.record(tag::STACK_TRACE, Bytes::default().u4(NO_TRACE).u4(0).u4(0))?;
        frames.iter().try_for_each(|frame| self.record(tag::FRAME, frame))?;
        let mut frame_ids = 1..;
        for (thread, stack) in threads.iter().zip(&stacks) {
            let mut body = Bytes::default();
            body.u4(NO_TRACE + thread.id).u4(thread.id).u4(stack.len() as u32);
            for id in frame_ids.by_ref().take(stack.len()) {
                body.id(id);
            }
            self.record(tag::STACK_TRACE, &body)?;
            self.segment.u1(tag::THREAD_ROOT).id(object_id(thread.object())).u4(thread.id).u4(NO_TRACE + thread.id);
        }
        self.roots(&classes);
        self.objects()?;
        self.end_segment()?;
        self.head(tag::END, 0)?;
        self.output.flush()
    }

    /// Adds a stand-in for that class to the segment, and returns its record as a loaded class.
    fn size_hint(&mut self) -> io::Result<Bytes> {
        let id = crate::heap::MAX_BYTES;
        let mut body = Bytes::default();
        body.u1(tag::CLASS).id(id).u4(NO_TRACE).id(class_id(&self.vm.known().object));
        body.id(0).id(0).id(0).id(0).id(0).u4(0).number(2, 0).number(2, 2);
        for (field, offset) in [("annotationDataOffset", 20), ("annotationTypeOffset", 24)] {
            body.id(self.name(field)?).u1(type_code(Kind::Long)).number(8, offset);
        }
        self.segment.0.append(&mut body.number(2, 0).0);
        body.u4(self.vm.classes.by_id.borrow().len() as u32).id(id).u4(NO_TRACE).id(self.name(SIZE_HINT)?);
        Ok(body)
    }

    fn roots(&mut self, classes: &[Rc<Class>]) {
        for class in classes.iter().filter(|class| class.loader.is_built_in()) {
            self.segment.u1(tag::CLASS_ROOT).id(class_id(class));
        }
        // The thread whose roots are passing, its frames, and how far down these have come.
        let mut current = 0;
        let mut frames = Vec::new();
        let mut depth = 0;
        roots::for_each_root(self.vm, &mut |edge, object| match edge {
            _ if object.is_null() => {}
            Edge::Thread(thread) if object == thread.object() => {}
            Edge::Frame(thread, method) if !thread.object().is_null() => {
                if std::mem::replace(&mut current, thread.id) != thread.id {
                    frames = backtrace::frames(thread, usize::MAX);
                    depth = 0;
                }
                depth += frames[depth..].iter().position(|it| std::ptr::eq(&*it.method, method)).unwrap_or(0);
                self.segment.u1(tag::FRAME_ROOT).id(object_id(object)).u4(thread.id).u4(depth as u32);
            }
            _ => _ = self.segment.u1(tag::GLOBAL_ROOT).id(object_id(object)).id(0),
        });
    }

    fn class(&mut self, class: &Rc<Class>) -> io::Result<()> {
        let vm = self.vm;
        let mut body = Bytes::default();
        body.u1(tag::CLASS).id(class_id(class)).u4(NO_TRACE).id(class.superclass.as_deref().map_or(0, class_id));
        for object in [class.loader.object, class.signers.get(), class.protection_domain.get(), Ref::NULL, Ref::NULL] {
            body.id(object_id(object));
        }
        let instance_bytes: usize = class.ancestors().flat_map(|it| fields(it, false)).map(|it| width(it.kind())).sum();
        body.u4(instance_bytes as u32).number(2, 0);

        // The format has no other place for what the constant pool and the mirror hold.
        let statics: Vec<Field> = fields(class, true).filter(|_| class.state.get() != State::Loaded).collect();
        let mut others: Vec<(String, Ref)> =
            class.lazy.roots.borrow().iter().map(|&it| ("<constant>".into(), it)).collect();
        if let Some(mirror) = class.prepared_mirror().non_null() {
            let references = fields(&vm.known().class, false).filter(|field| field.kind() == Kind::Reference);
            let references = references.filter(|field| field.name() != "classLoader");
            others.splice(..0, references.map(|it| (format!("<{}>", it.name()), vm.heap.get(mirror, it.offset()))));
        }
        others.retain(|(_, object)| !object.is_null());
        others.truncate(usize::from(u16::MAX) - statics.len());
        body.number(2, (statics.len() + others.len()) as u64);
        for field in statics {
            body.id(self.name(field.name())?).u1(type_code(field.kind())).value(
                vm,
                class.prepared_mirror(),
                field.offset(),
                field.kind(),
            );
        }
        for (name, object) in others {
            body.id(self.name(&name)?).u1(type_code(Kind::Reference)).id(object_id(object));
        }
        body.number(2, fields(class, false).count() as u64);
        for field in fields(class, false) {
            body.id(self.name(field.name())?).u1(type_code(field.kind()));
        }
        self.segment.0.extend(body.0);
        Ok(())
    }

    fn objects(&mut self) -> io::Result<()> {
        let vm = self.vm;
        let mut outcome = Ok(());
        // By class id: the class's own fields first, then those of each superclass.
        let places = |class: &Rc<Class>| {
            class.ancestors().flat_map(|it| fields(it, false)).map(|it| (it.offset(), it.kind())).collect()
        };
        let places: Vec<Vec<(u32, Kind)>> =
            vm.classes.by_id.borrow().iter().map(|class| class.as_ref().map(places).unwrap_or_default()).collect();
        vm.heap.for_each_object(|object| {
            if outcome.is_ok() {
                outcome = self.object(object, &places[vm.heap.class_id(object).0 as usize]);
            }
        });
        outcome
    }

    fn object(&mut self, object: Ref, places: &[(u32, Kind)]) -> io::Result<()> {
        let vm = self.vm;
        let class = self.vm.class_of(object);
        if self.segment.0.len() > SEGMENT_BYTES {
            self.end_segment()?;
        }
        if let Some(component) = &class.component {
            return self.array(object, &class, component.kind);
        }
        // A mirror has been written as its class.
        if vm.try_mirrored(object).is_none_or(|class| class.is_primitive()) {
            let bytes: usize = places.iter().map(|&(_, kind)| width(kind)).sum();
            self.segment.u1(tag::INSTANCE).id(object_id(object)).u4(NO_TRACE).id(class_id(&class)).u4(bytes as u32);
            for &(offset, kind) in places {
                self.segment.value(vm, object, offset, kind);
            }
        }
        Ok(())
    }

    fn array(&mut self, array: Ref, class: &Class, kind: Kind) -> io::Result<()> {
        let length = self.vm.heap.length(array).min(MAX_ARRAY_BYTES / width(kind));
        // A large one gets a segment of its own, which is written piece by piece.
        let is_large = length * width(kind) > SEGMENT_BYTES;
        if is_large {
            self.end_segment()?;
        }
        let tag = if kind == Kind::Reference { tag::OBJECT_ARRAY } else { tag::PRIMITIVE_ARRAY };
        self.segment.u1(tag).id(object_id(array)).u4(NO_TRACE).u4(length as u32);
        if kind == Kind::Reference {
            self.segment.id(class_id(class))
        } else {
            self.segment.u1(type_code(kind))
        };
        if is_large {
            self.head(tag::SEGMENT, self.segment.0.len() + length * width(kind))?;
        }
        for index in 0..length {
            let (holder, offset) = Vm::element_place(array, index, kind);
            self.segment.value(self.vm, holder, offset, kind);
            if is_large && (self.segment.0.len() > SEGMENT_BYTES || index + 1 == length) {
                self.output.write_all(&self.segment.0)?;
                self.segment.0.clear();
            }
        }
        Ok(())
    }
}

/// Writes all that no collection has freed to a new file, which only its owner can read. Returns the file's size.
pub fn dump_heap(thread: &Thread, path: &Path) -> io::Result<u64> {
    if path.exists() {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, "File exists"));
    }
    // VisualVM follows no path unless it finds four kinds of reference. Loading them allocates nothing.
    let kinds = ["SoftReference", "WeakReference", "PhantomReference", "FinalReference", "Cleaner$Registration"];
    for name in kinds.map(|kind| format!("java/lang/ref/{kind}")).iter().filter(|it| thread.vm.library.has_class(it)) {
        let _ = known::library_class(thread, name);
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    // Asking first keeps the temporary file's name out of the error.
    folder.metadata()?;
    let file = tempfile::NamedTempFile::new_in(folder)?;
    let output = BufWriter::new(file.as_file());
    Dump { vm: thread.vm, output, names: IndexSet::new(), segment: Bytes::default() }.write()?;
    Ok(file.persist_noclobber(path)?.metadata()?.len())
}

/// `-XX:+HeapDumpOnOutOfMemoryError`, with HotSpot's words. `given` is the file or folder that was asked for.
pub fn dump_heap_for(thread: &Thread, given: &Path, message: &str) {
    let process = os::process::id();
    let started = Instant::now();
    let mut path = std::path::PathBuf::from(given.to_string_lossy().replace("%p", &process.to_string()));
    if given.as_os_str().is_empty() || path.is_dir() {
        path.push(format!("java_pid{process}.hprof"));
    }
    // A closed pipe is the program's business to notice.
    let _ = writeln!(io::stdout(), "java.lang.OutOfMemoryError: {message}\nDumping heap to {} ...", path.display());
    let _ = match dump_heap(thread, &path) {
        Ok(bytes) => {
            let seconds = started.elapsed().as_secs_f64();
            writeln!(io::stdout(), "Heap dump file created [{bytes} bytes in {seconds:.3} secs]")
        }
        Err(error) => writeln!(io::stdout(), "Unable to create {}: {error}", path.display()),
    };
}
