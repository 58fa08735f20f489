//! The sentences about collections, and about what keeps an object alive.

use indexmap::IndexMap;

use crate::explain::Language;
use crate::explain::events::{Collection, GcCause, Harvest, Hold, Objects, Pause, Population, Reference, Site, Value};
use crate::explain::names::{Names, simple_name, source_name};
use crate::explain::narrator::{Line, Tone};
use crate::explain::story::FullHeap;

/// A path is cut in the middle beyond this many lines.
const LONGEST_PATH: usize = 24;
/// The longest run of steps that is recognized as repeating, as `next` does in a list.
const LONGEST_PERIOD: usize = 3;

impl Language {
    /// `earlier` is what untold collections did before, which is why this one may have found nothing.
    pub fn collection(
        self,
        gc: &Collection,
        earlier: &Harvest,
        at: Option<&Site>,
        with_sizes: bool,
        names: &mut Names,
    ) -> Line {
        let site = self.place(at);
        let (subject, mut headline) = match gc.cause {
            GcCause::Request => ("System.gc()", say!(self, "{site} asks for a collection", "{site} 请求垃圾回收")),
            GcCause::Allocation => match gc.pause {
                Pause::Young => (
                    self.pick("young", "新生代"),
                    say!(
                        self,
                        "a routine collection, of the objects made since the last one",
                        "例行回收，只查看上次回收之后创建的对象"
                    ),
                ),
                Pause::Full => (
                    self.pick("full", "整堆"),
                    say!(self, "a routine collection, of the old objects too", "例行回收，老对象也一并查看"),
                ),
            },
            GcCause::HeapFull | GcCause::MetaspaceFull => (
                match gc.cause {
                    GcCause::HeapFull => self.pick("heap is full", "堆已满"),
                    _ => self.pick("no room for a class", "类元数据已满"),
                },
                say!(
                    self,
                    "{site} needs room, so even soft references give way",
                    "{site} 需要空间，连软引用也不再保留"
                ),
            ),
        };
        if with_sizes {
            headline += &format!("{}{} → {}", self.pick(": ", "："), size(gc.bytes_before), size(gc.bytes_after));
        }
        let mut line = Line::new(Tone::Memory, self.pick("gc", "回收"), subject, headline);
        let earlier = self.harvest(earlier, names);
        let own = self.harvest(&gc.harvest, names);
        if own.is_empty() && earlier.is_empty() && gc.cause != GcCause::Allocation {
            line.text.push(say!(self, "freed no object of the program's classes", "没有释放程序自己的类的对象"));
        }
        line.text.extend(own);
        if let Some(objects) = self.objects(&gc.promoted, names) {
            line.text.push(say!(self, "kept {objects}, old from now on", "保留了 {objects}，从此属于老年代"));
        }
        line.text
            .extend(earlier.iter().map(|it| say!(self, "routine collections before it {it}", "此前的例行回收{it}")));
        line
    }

    fn harvest(self, harvest: &Harvest, names: &mut Names) -> Vec<String> {
        let mut lines = Vec::new();
        let mut cleared = IndexMap::<(&str, String), usize>::new();
        for it in &harvest.cleared {
            let referent = match &it.referent {
                Value::Object(object) if !names.has_shown(object) => simple_name(&object.class),
                shown => names.value(shown),
            };
            *cleared.entry((it.strength, referent)).or_default() += 1;
        }
        for (strength, chinese) in [("soft", "软"), ("weak", "弱"), ("phantom", "虚")] {
            let alike = cleared.iter().filter(|((it, _), _)| *it == strength);
            let count: usize = alike.clone().map(|(_, count)| count).sum();
            let referents = self.list(&alike.map(|((_, referent), _)| referent.clone()).collect::<Vec<_>>());
            lines.extend(match count {
                0 => None,
                1 => Some(say!(
                    self,
                    "cleared 1 {strength} reference to {referents}",
                    "清除了 1 个指向 {referents} 的{chinese}引用"
                )),
                _ => Some(say!(
                    self,
                    "cleared {count} {strength} references to {referents}",
                    "清除了 {count} 个指向 {referents} 的{chinese}引用"
                )),
            });
        }
        if let Some(objects) = self.objects(&harvest.finalizable, names) {
            lines.push(say!(
                self,
                "queued {objects} for finalize(), to be freed later",
                "把 {objects} 排入 finalize() 队列，暂不释放"
            ));
        }
        if let Some(objects) = self.objects(&harvest.freed, names) {
            lines.push(say!(self, "freed {objects}", "释放了 {objects}"));
        }
        let count = harvest.large_arrays;
        let bytes = size(harvest.large_array_bytes);
        lines.extend(match count {
            0 => None,
            1 => Some(say!(self, "freed an array of {bytes}", "释放了一个 {bytes} 的数组")),
            _ => Some(say!(self, "freed {count} large arrays, {bytes} in all", "释放了 {count} 个大数组，共 {bytes}")),
        });
        lines
    }

    /// By name if they were shown, else counted by class.
    fn objects(self, objects: &Objects, names: &mut Names) -> Option<String> {
        let mut counts = IndexMap::<&str, u64>::new();
        for (class, count) in &objects.counts {
            *counts.entry(&class.name).or_default() += count;
        }
        let all = counts.clone();
        let mut items = Vec::new();
        for object in &objects.mentioned {
            if names.has_shown(object) {
                counts.entry(&object.class).and_modify(|count| *count = count.saturating_sub(1));
                items.push(names.object(object));
            }
        }
        counts.retain(|_, count| *count > 0);
        counts.sort_by(|_, one, _, other| other.cmp(one));
        let counted = |(&class, &count): (&&str, &u64)| match source_name(class) {
            name if count < all[class] => say!(self, "{count} more {name}", "另外 {count} 个 {name}"),
            name => say!(self, "{count} × {name}", "{count} 个 {name}"),
        };
        let counted: Vec<String> = counts.iter().map(counted).collect();
        let lists: Vec<String> = [items, counted].iter().filter(|it| !it.is_empty()).map(|it| self.list(it)).collect();
        (!lists.is_empty()).then(|| self.all_of(&lists))
    }

    pub fn full_heap(self, heap: &FullHeap, at: Option<&Site>) -> Line {
        let site = self.place(at);
        let class = source_name(&heap.wanted.name);
        let bytes = size(heap.bytes);
        let max = size(heap.max_bytes);
        let headline = say!(
            self,
            "{site} gets OutOfMemoryError: no room for a new {class} of {bytes} in a heap of {max}",
            "{site} 得到 OutOfMemoryError：{max} 的堆放不下新的 {class}（{bytes}）"
        );
        let mut line = Line::new(Tone::Memory, self.pick("full", "溢出"), self.pick("heap", "堆"), headline);
        for population in &heap.largest {
            let count = population.count;
            let class = source_name(&population.class.name);
            let bytes = size(population.bytes);
            let share = 100 * population.bytes / heap.max_bytes;
            line.text.push(say!(
                self,
                "{share:>2}% of it is {count} × {class}, {bytes}",
                "其中 {share}% 是 {count} 个 {class}，共 {bytes}"
            ));
        }
        match heap.largest.first() {
            None => line.text.push(say!(
                self,
                "nothing fills it: the request itself is too large",
                "堆并没有被占满，是这次申请本身太大"
            )),
            Some(largest) => {
                let class = source_name(&largest.class.name);
                line.text.extend(
                    largest
                        .hold
                        .iter()
                        .map(|_| say!(self, "a typical {class} is held by:", "典型的 {class} 被这样持有：")),
                );
                line.text.extend(largest.hold.iter().flat_map(|hold| self.path(hold)));
            }
        }
        line
    }

    /// A line for each step, with the class of the object that it leads to.
    pub fn full_metaspace(self, bytes: u64, classes: usize, loaders: Option<&Population>, at: Option<&Site>) -> Line {
        let site = self.place(at);
        let bytes = size(bytes);
        let headline = say!(
            self,
            "{site} gets OutOfMemoryError: class metadata is full, with {bytes} for {classes} classes",
            "{site} 得到 OutOfMemoryError：类元数据已满，{classes} 个类共占 {bytes}"
        );
        let mut line = Line::new(Tone::Memory, self.pick("full", "溢出"), "Metaspace", headline);
        if let Some(Population { class, count, hold: Some(hold), .. }) = loaders {
            let class = &class.name;
            line.text.push(say!(
                self,
                "a class stays as long as its loader, and {count} × {class} are alive; a typical one is held by:",
                "类与它的加载器同生共死，现有 {count} 个 {class} 存活；典型的一个被这样持有："
            ));
            line.text.extend(self.path(hold));
        }
        line
    }

    pub(super) fn path(self, hold: &Hold) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = &hold.steps[..];
        while !rest.is_empty() {
            let repeats =
                |period: usize| rest.chunks(period).take_while(|run| Some(*run) == rest.get(..period)).count();
            let (period, count) =
                (1..=LONGEST_PERIOD).map(|it| (it, repeats(it))).find(|it| it.1 > 2).unwrap_or((1, 1));
            for (reference, target) in &rest[..period] {
                let arrow = if lines.is_empty() { "" } else { "→ " };
                lines.push(format!("  {arrow}{} ({})", self.reference(reference), simple_name(target)));
            }
            let more = count - 1;
            lines.extend((more > 0).then(|| say!(self, "  → the same {more} more times", "  → 同样再重复 {more} 次")));
            rest = &rest[period * count..];
        }
        if lines.len() > LONGEST_PATH {
            let middle = LONGEST_PATH / 2..lines.len() - LONGEST_PATH / 2 + 1;
            let more = middle.len();
            lines.splice(middle, [say!(self, "  … {more} more steps", "  …… 另有 {more} 步")]);
        }
        lines
    }

    fn reference(self, reference: &Reference) -> String {
        match reference {
            Reference::Thread(name) => say!(self, "thread \"{name}\"", "线程 \"{name}\""),
            Reference::Frame { thread, class, method } => say!(
                self,
                "a frame of {class}.{method} on thread \"{thread}\"",
                "线程 \"{thread}\" 中 {class}.{method} 的栈帧"
            ),
            Reference::Vm => say!(self, "the VM", "虚拟机"),
            Reference::Static { class, field } => {
                say!(self, "static field {class}.{field}", "静态字段 {class}.{field}")
            }
            Reference::Class(class) => say!(self, "class {class}", "类 {class}"),
            Reference::Field { class, field } => format!("{}.{field}", simple_name(class)),
            Reference::Element(index) => format!("[{index}]"),
            Reference::Loader => say!(self, "the loader of its class", "其类的加载器"),
        }
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        ..0x400 => format!("{bytes} B"),
        0x400..0x10_0000 => format!("{} KiB", (bytes + 0x200) >> 10),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)).replace(".0 ", " "),
    }
}
