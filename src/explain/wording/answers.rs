//! The sentences that answer an engineer's questions: where a class was looked for, `--why`, and what took the time.

use std::path::PathBuf;

use crate::explain::Language;
use crate::explain::events::{InitCause, LoadReason, Loader, Population, Site};
use crate::explain::names::Names;
use crate::explain::narrator::{Line, Tone};
use crate::explain::places::{Contents, Place};
use crate::explain::searches::{Missing, NearMiss};
use crate::explain::timeline::Initializer;
use crate::explain::trace::cause_name;
use crate::explain::why::{Life, Stack};

impl Language {
    pub fn missing(self, missing: &Missing, at: Option<&Site>, names: &mut Names) -> Line {
        let site = self.place(at);
        let error = missing.error;
        let headline = match &missing.reason {
            LoadReason::Supertype(class) => {
                let class = class.replace('/', ".");
                say!(
                    self,
                    "not found: {class} needs it as a supertype ({error})",
                    "未找到：{class} 需要它作为超类型（{error}）"
                )
            }
            LoadReason::Verifier(class) => {
                let class = class.replace('/', ".");
                say!(self, "not found: verifying {class} needs it ({error})", "未找到：验证 {class} 需要它（{error}）")
            }
            LoadReason::Request => {
                say!(self, "not found: {site} asks for it ({error})", "未找到：{site} 请求加载它（{error}）")
            }
            _ => say!(self, "not found: {site} needs it ({error})", "未找到：{site} 需要它（{error}）"),
        };
        let mut line = Line::new(Tone::Missing, self.pick("miss", "缺失"), &missing.name, headline);
        line.text.extend(self.searchers(missing, names));

        let paths = |is_it: fn(&Place) -> bool| {
            let paths: Vec<String> = missing.places().filter(|it| is_it(it)).map(|it| names.path(&it.path)).collect();
            (!paths.is_empty()).then(|| self.list(&paths))
        };
        if let Some(paths) = paths(|place| matches!(place.contents, Contents::Missing)) {
            line.text.push(say!(
                self,
                "on the class path, but does not exist: {paths}",
                "在类路径上，但并不存在：{paths}"
            ));
        }
        if let Some(paths) = paths(|place| matches!(place.contents, Contents::Unreadable)) {
            line.text.push(say!(
                self,
                "on the class path, but is no readable jar: {paths}",
                "在类路径上，但不是可读的 jar：{paths}"
            ));
        }
        if let Some(paths) = paths(|place| matches!(place.contents, Contents::FolderWithoutSlash)) {
            line.text.push(say!(
                self,
                "taken for a jar, since its URL does not end in /: {paths}",
                "URL 不以 / 结尾，被当成了 jar：{paths}"
            ));
        }
        line.text.extend(missing.near_misses.iter().map(|near_miss| self.near_miss(near_miss, names)));
        line
    }

    /// Parents first, as most loaders look.
    fn searchers(self, missing: &Missing, names: &mut Names) -> Vec<String> {
        let mut of_library = Vec::new();
        let mut lines = Vec::new();
        for (loader, places) in missing.asked.iter().rev() {
            let name = names.loader(loader);
            let paths = self.list(&places.iter().map(|place| names.path(&place.path)).collect::<Vec<_>>());
            let has_library = matches!(loader, Loader::Bootstrap | Loader::Platform);
            if !places.is_empty() {
                lines.push(say!(self, "{name} looked in {paths}", "{name} 查找了 {paths}"));
            } else if !has_library {
                lines.push(say!(
                    self,
                    "{name} was asked; it has no list of folders and jars",
                    "询问了 {name}；它没有目录或 jar 的列表"
                ));
            }
            of_library.extend(has_library.then_some(name));
        }
        if !of_library.is_empty() {
            let loaders = self.all_of(&of_library);
            lines.insert(0, say!(self, "{loaders} looked in the class library", "{loaders} 查找了类库"));
        }
        lines
    }

    fn near_miss(self, near_miss: &NearMiss, names: &mut Names) -> String {
        match near_miss {
            NearMiss::Beside(jar) => {
                let jar = names.path(jar);
                say!(self, "{jar} has it, but is not on the class path", "{jar} 里有它，但不在类路径上")
            }
            NearMiss::Namesake { place, class } => {
                let place = names.path(place);
                say!(self, "a near miss: {place} has {class}", "名字相近：{place} 里有 {class}")
            }
            NearMiss::Slashes => say!(self, "a class's name has dots, not slashes", "类名要用点分隔，而不是斜杠"),
            NearMiss::Unasked(loader) => {
                let loader = names.loader(loader);
                say!(self, "{loader} has it, but was not asked", "{loader} 有这个类，但没有被询问")
            }
        }
    }

    pub fn never_loaded(self, name: &str, copies: &[PathBuf], namesakes: &[String], names: &Names) -> Line {
        let text = say!(self, "never loaded, and so never initialized", "从未被加载，因此也从未初始化");
        let mut line = Line::new(Tone::Answer, self.pick("why", "追问"), name, text);
        let places = self.list(&copies.iter().map(|it| names.path(it)).collect::<Vec<_>>());
        let classes = self.list(namesakes);
        if !copies.is_empty() {
            line.text.push(say!(self, "the class path has it, in {places}", "类路径上有它，位于 {places}"));
        }
        if !namesakes.is_empty() {
            line.text.push(say!(self, "did you mean {classes}?", "是不是指 {classes}？"));
        }
        line
    }

    /// `previous` was told just before. An unloaded class has no `population`.
    pub fn life(
        self,
        life: &Life,
        previous: Option<&Life>,
        population: Option<&Population>,
        names: &mut Names,
    ) -> Line {
        let origin = self.origin(&names.loader(&life.class.loader), &names.path(life.source.as_ref()));
        let mut text = vec![origin];
        for (place, is_same) in &life.lost {
            let place = names.path(place);
            text.push(match is_same {
                true => say!(self, "a copy with the same bytes lost: {place}", "落选的副本（内容相同）：{place}"),
                false => say!(self, "a copy with other bytes lost: {place}", "落选的副本（内容不同）：{place}"),
            });
        }

        let (reason, loading) = &life.loading;
        let loaded = match reason {
            LoadReason::MainClass => say!(self, "loaded as the main class", "作为主类加载"),
            LoadReason::Resolution => say!(self, "loaded to resolve a reference", "为解析引用而加载"),
            LoadReason::Request if loading.frames.is_empty() => {
                say!(self, "loaded by the VM itself", "由虚拟机自己加载")
            }
            LoadReason::Request => say!(self, "loaded on request", "应程序的请求而加载"),
            other => say!(self, "loaded", "已加载") + &self.load_reason(&life.class.name, other, None, false),
        };
        text.extend(self.stack(loaded, loading, previous.is_some_and(|it| it.loading.1.frames == loading.frames)));

        match &life.initialization {
            None => text.push(say!(self, "never initialized", "从未初始化")),
            Some((cause, stack)) => {
                let rule = cause_name(*cause);
                let initialized = match cause {
                    InitCause::MainClass => say!(self, "initialized as the main class", "作为主类初始化"),
                    InitCause::Subclass => say!(self, "initialized for a subtype", "因子类型而初始化"),
                    InitCause::Reflection if stack.frames.is_empty() => {
                        say!(self, "initialized by the VM itself", "由虚拟机自己初始化")
                    }
                    InitCause::Reflection => say!(self, "initialized by reflection", "因反射而初始化"),
                    InitCause::MethodHandle => say!(self, "initialized by a method handle", "因方法句柄而初始化"),
                    _ => say!(self, "initialized by {rule}", "因 {rule} 而初始化"),
                };
                let earlier = previous.and_then(|it| it.initialization.as_ref());
                text.extend(self.stack(initialized, stack, earlier.is_some_and(|it| it.1.frames == stack.frames)));
                if let Some(why) = life.failure.as_ref().map(|exception| self.exception(exception)) {
                    text.push(say!(self, "its initialization failed: {why}", "它的初始化失败了：{why}"));
                } else if !life.is_initialized {
                    text.push(say!(self, "its initialization has not ended", "它的初始化尚未结束"));
                }
            }
        }
        match population {
            Some(population) => text.extend(self.survival(life, population)),
            None => {
                text.push(say!(self, "unloaded: nothing reached its loader any more", "已卸载：它的加载器已不可达"))
            }
        }
        Line { text, ..Line::new(Tone::Answer, self.pick("why", "追问"), &life.class.name, String::new()) }
    }

    fn stack(self, what: String, stack: &Stack, is_repeat: bool) -> Vec<String> {
        let Stack { thread, frames, omitted } = stack;
        let mut lines = vec![say!(self, "{what}, on thread \"{thread}\"", "{what}，在线程 \"{thread}\" 中")];
        if is_repeat && !frames.is_empty() {
            lines[0] += self.pick(", with the same stack as above", "，调用栈同上");
            return lines;
        }
        lines.extend(frames.iter().map(|frame| format!("  at {frame}")));
        if let Some(last) = lines.last_mut().filter(|_| *omitted > 0) {
            *last += &say!(self, " … {omitted} more", " …… 另有 {omitted} 层");
        }
        lines
    }

    fn survival(self, life: &Life, Population { count, hold, .. }: &Population) -> Vec<String> {
        let mut lines = vec![match count {
            0 => say!(self, "no instance is alive", "没有存活的实例"),
            1 => say!(self, "1 instance is alive", "有 1 个实例存活"),
            _ => say!(self, "{count} instances are alive", "有 {count} 个实例存活"),
        }];
        if !matches!(life.class.loader, Loader::Custom(_)) {
            return lines;
        }
        lines.push(match (hold, &life.earlier_hold) {
            (Some(hold), _) if hold.is_soft => say!(
                self,
                "its loader is alive until memory runs short, held through a soft reference by:",
                "它的加载器在内存不足之前一直存活，经软引用被这样持有："
            ),
            (Some(_), _) => say!(self, "its loader is alive, held by:", "它的加载器仍然存活，被这样持有："),
            (None, Some(_)) => say!(
                self,
                "nothing reaches its loader now, but until the main thread ended it was held by:",
                "它的加载器现已不可达，但在主线程结束之前被这样持有："
            ),
            (None, None) => say!(
                self,
                "nothing reaches its loader, so the next collection would unload it",
                "它的加载器已不可达，下一次回收就会卸载它"
            ),
        });
        lines.extend(hold.as_ref().or(life.earlier_hold.as_ref()).into_iter().flat_map(|hold| self.path(hold)));
        lines
    }

    pub fn more_alike(self, name: &str, loaders: &[String]) -> Line {
        let count = loaders.len();
        let loaders = self.list(loaders);
        let text =
            say!(self, "the same holds for {count} more, by {loaders}", "另有 {count} 个情况相同，加载器是 {loaders}");
        Line::new(Tone::Answer, self.pick("why", "追问"), name, text)
    }

    pub fn more_unloaded(self, name: &str, count: usize) -> Line {
        let text = say!(
            self,
            "earlier classes of this name that were unloaded: {count}",
            "此前另有 {count} 个同名的类，均已卸载"
        );
        Line::new(Tone::Answer, self.pick("why", "追问"), name, text)
    }

    pub fn slowest(self, initializers: &[Initializer]) -> Line {
        let headline = match initializers {
            [] => say!(self, "none ran in the classes that are shown", "所显示的类都没有运行初始化代码"),
            _ => say!(self, "with the most time of their own:", "按自身耗时排序："),
        };
        let mut line =
            Line::new(Tone::Answer, self.pick("time", "耗时"), self.pick("initializers", "初始化"), headline);
        for Initializer { class, own, total } in initializers {
            let [own, total] = [own, total].map(|time| time.as_secs_f64() * 1000.0);
            line.text.push(say!(
                self,
                "{own:7.1} ms  {class} ({total:.1} ms in all)",
                "{own:7.1} ms  {class}（总计 {total:.1} ms）"
            ));
        }
        line
    }

    pub fn unmatched(self, pattern: &str) -> Line {
        let text = say!(
            self,
            "{pattern} matches no class; a name includes its package",
            "{pattern} 没有匹配任何类；类名要带包名"
        );
        Line::new(Tone::Run, self.pick("note", "注意"), "--only", text)
    }

    pub fn without_effect(self, option: &str) -> Line {
        let (_, english, chinese) = REASONS
            .iter()
            .find(|(words, ..)| words.split(' ').any(|word| option.contains(word)))
            .unwrap_or(&("", "Cortado has no such setting", "Cortado 没有这项设置"));
        let text = say!(self, "has no effect: {english}", "不起作用：{chinese}");
        Line::new(Tone::Run, self.pick("note", "注意"), option, text)
    }
}

/// Why an option has no effect. The first row counts that has a word which the option contains.
const REASONS: &[(&str, &str, &str)] = &[
    (
        "-Xlog -verbose: Print Trace Log",
        "the only logs are gc, class+load, class+init and class+unload",
        "只有 gc、class+load、class+init 和 class+unload 这几种日志",
    ),
    ("NewSize NewRatio OldSize", "only -Xmn sizes the generations", "各代的大小只由 -Xmn 决定"),
    (
        "Survivor Tenur Pretenure Promotion",
        "each object starts young, and is old once it has survived a collection",
        "每个对象都从新生代开始，熬过一次回收就进入老年代",
    ),
    (
        "Metaspace PermSize ClassSpace",
        "only -XX:MaxMetaspaceSize limits the memory of classes",
        "类占用的内存只由 -XX:MaxMetaspaceSize 限制",
    ),
    ("ExplicitGC", "System.gc() always runs a full collection", "System.gc() 总是回收整个堆"),
    ("SoftRef", "soft references are cleared only when the heap is full", "软引用只在堆满时才被清除"),
    ("-Xnoclassgc ClassUnloading", "a class is always unloaded with its loader", "类总是随它的加载器一起卸载"),
    ("OutOfMemoryError", "the error can only dump the heap, or end the VM", "发生这个错误时只能转储堆或退出虚拟机"),
    (
        "RAM",
        "only -Xmx, -XX:MaxRAM and -XX:MaxRAMPercentage size the heap",
        "堆的大小只由 -Xmx、-XX:MaxRAM 和 -XX:MaxRAMPercentage 决定",
    ),
    (
        "-Xms InitialHeapSize HeapFreeRatio PreTouch",
        "the heap starts empty, and grows as it is needed",
        "堆从空开始，按需增长",
    ),
    (
        "GC G1 CMS Shenandoah",
        "there is one collector, which marks and sweeps by generations",
        "只有一个回收器，分代进行标记—清除",
    ),
    (
        "CompressedOops CompressedClass CompactObject",
        "a reference always has 32 bits, and a header 64",
        "引用总是 32 位，对象头总是 64 位",
    ),
    ("ThreadStackSize", "only -Xss sizes a thread's stack", "线程栈的大小只由 -Xss 设定"),
    ("-Xshare SharedArchive", "there is no archive of shared classes", "没有共享类归档"),
    ("-server -client", "there is only one VM", "只有一种虚拟机"),
    ("verify Verif -Xfuture", "the program's classes are always verified", "程序的类总是会被验证"),
    ("Tiered Compil Inlin CodeCache Escape -Xbatch", "it tunes HotSpot's compilers", "它调整的是 HotSpot 的编译器"),
    (":jni", "there is no JNI", "没有 JNI"),
];
