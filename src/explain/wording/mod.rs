//! Every sentence of the narration, in English and in Simplified Chinese.

use std::path::Path;

use super::Language;
use super::disassemble::{named_class, reference};
use super::names::{Names, frame, place, simple_name};
use super::narrator::{Line, Tone};
use super::story::Detour;
use super::trace::cause_name;
use crate::classfile::{Instruction, Invoke, descriptor};
use crate::explain::events::{
    ClassInfo, CompileReason, Exception, ExitCause, InitCause, LoadReason, NoInitReason, Site, Value,
};
use crate::launcher::{LibraryReason, PassedOver, Unfit};

/// A list is cut short after this many items.
const LONGEST_LIST: usize = 8;

macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal) => {
        match $language {
            Language::English => format!($english),
            Language::Chinese => format!($chinese),
        }
    };
}

mod answers;
mod linkage;
mod memory;
mod threads;
mod warnings;

impl Language {
    fn pick(self, english: &'static str, chinese: &'static str) -> &'static str {
        if self == Language::English { english } else { chinese }
    }

    fn list(self, items: &[String]) -> String {
        let shown = items[..items.len().min(LONGEST_LIST)].join(self.pick(", ", "、"));
        match items.len().saturating_sub(LONGEST_LIST) {
            0 => shown,
            more => say!(self, "{shown} and {more} more", "{shown}，另有 {more} 个"),
        }
    }

    fn all_of(self, items: &[String]) -> String {
        match items {
            [others @ .., last] if !others.is_empty() => self.list(others) + self.pick(" and ", " 和 ") + last,
            _ => items.concat(),
        }
    }

    fn values(self, fields: &[(String, Value)], names: &mut Names) -> String {
        self.list(&fields.iter().map(|(name, value)| format!("{name} = {}", names.value(value))).collect::<Vec<_>>())
    }

    pub(super) fn place(self, at: Option<&Site>) -> String {
        match at {
            None => say!(self, "the VM", "虚拟机"),
            Some(at) if at.class.is_filtered => say!(self, "hidden code", "被隐藏的代码"),
            Some(at) => place(at),
        }
    }

    pub(super) fn hidden_class(self) -> &'static str {
        self.pick("a hidden class", "一个被隐藏的类")
    }

    pub(super) fn detour(self, detour: &Detour) -> String {
        match detour.from.as_ref().map(frame) {
            Some(from) => say!(self, "; reached from {from} through hidden classes", "；经过被隐藏的类，源自 {from}"),
            None => say!(self, "; all its callers are hidden", "；它的调用者都被隐藏了"),
        }
    }

    /// The exception, with the first place in the program that it passed.
    fn exception(self, exception: &Exception) -> String {
        let name = simple_name(&exception.class);
        let what = exception.message.as_ref().map_or(name.clone(), |message| format!("{name} ({message})"));
        match exception.frames.iter().find(|frame| !frame.class.is_library).map(place) {
            Some(at) => say!(self, "{what} at {at}", "{at} 处的 {what}"),
            None => what,
        }
    }

    pub(super) fn library(self, jdk: Option<&Path>, reason: &LibraryReason) -> Line {
        let text = match (reason, jdk) {
            (LibraryReason::Requested, _) => say!(self, "class library, as requested", "类库，由命令行指定"),
            (LibraryReason::OnlyOne, _) => {
                say!(self, "class library: here a JDK's is not used", "类库：这里不使用 JDK 的类库")
            }
            (LibraryReason::Suffices, _) => {
                say!(self, "class library: it has all that the program refers to", "类库：程序引用的内容它都有")
            }
            (LibraryReason::Lacks { what, user }, Some(_)) => say!(
                self,
                "class library: {user} refers to {what}, which the embedded one lacks",
                "类库：{user} 引用了 {what}，而内置类库没有"
            ),
            (LibraryReason::Lacks { what, user }, None) => say!(
                self,
                "class library, for want of a JDK: it lacks {what}, which {user} refers to",
                "类库（没有找到合适的 JDK）：它缺少 {user} 引用的 {what}"
            ),
            (LibraryReason::OutsideCore { what, user }, Some(_)) => say!(
                self,
                "class library: {user} uses {what}, which is outside the embedded one's core",
                "类库：{user} 用到了 {what}，它不在内置类库的核心之内"
            ),
            (LibraryReason::OutsideCore { what, user }, None) => say!(
                self,
                "class library, for want of a JDK: {user} uses {what}, which is outside its core",
                "类库（没有找到合适的 JDK）：{user} 用到了 {what}，它不在其核心之内"
            ),
        };
        let name = jdk.map_or(self.pick("embedded", "内置").into(), |home| home.display().to_string());
        Line::new(Tone::Run, self.pick("use", "使用"), name, text)
    }

    pub(super) fn passed_over(self, jdk: &PassedOver) -> Line {
        Line::new(Tone::Run, self.pick("skip", "跳过"), jdk.home.display().to_string(), self.unfit(&jdk.why))
    }

    fn unfit(self, why: &Unfit) -> String {
        match why {
            _ if self == Language::English => why.to_string(),
            Unfit::NoRelease => "它没有写明 JAVA_VERSION 的 release 文件".into(),
            Unfit::Unreadable(problem) => format!("无法读取：{problem}"),
            Unfit::OtherSystem => "它属于另一种操作系统".into(),
            Unfit::TooOld { release } => format!("它是 Java {release}，而 Cortado 需要 17 或更高版本"),
            Unfit::OlderThanProgram { release, needed } => format!("它是 Java {release}，而程序需要 Java {needed}"),
            Unfit::Unknown { release } => format!("它是 Java {release}，比 Cortado 已知的版本更新"),
            Unfit::LacksModule { module, user } => format!("它缺少 {user} 需要的模块 {module}"),
            Unfit::Trimmed => "它是裁剪过的映像，不是完整的 JDK".into(),
        }
    }

    pub(super) fn transform(self, name: &str, agent: &str) -> Line {
        let text = say!(self, "by the agent {agent}, before it is loaded", "在加载之前被代理 {agent} 修改");
        Line::new(Tone::Load, self.pick("change", "修改"), name.replace('/', "."), text)
    }

    fn origin(self, loader: &str, source: &str) -> String {
        match source {
            "" => say!(self, "by {loader}", "由 {loader} 定义"),
            _ => say!(self, "by {loader} from {source}", "由 {loader} 从 {source} 加载"),
        }
    }

    /// `at` is the instruction that wanted the class.
    pub(super) fn load_reason(self, name: &str, reason: &LoadReason, at: Option<&Site>, is_detour: bool) -> String {
        let named = |class: &str| if is_detour { self.hidden_class().into() } else { class.replace('/', ".") };
        let site = self.place(at);
        match (reason, at) {
            (LoadReason::Supertype(class), _) => {
                let class = named(class);
                say!(self, ", as a supertype of {class}", "，它是 {class} 的超类型")
            }
            (LoadReason::Verifier(class), _) => {
                let class = named(class);
                say!(self, ", to verify {class}", "，用于验证 {class}")
            }
            (LoadReason::Resolution, Some(at)) => {
                match reference(at).filter(|_| named_class(at).as_deref() == Some(name)) {
                    Some(target) if target == name => say!(self, ", because {site} names it", "，因为 {site} 引用了它"),
                    Some(target) => say!(self, ", to resolve {target}", "，用于解析 {target}"),
                    // As for a handler, or for the types in a signature that reflection reads.
                    None => say!(self, ", because {site} needs it", "，因为 {site} 需要它"),
                }
            }
            (LoadReason::Request, Some(_)) => say!(self, ", on request", "，应程序的请求"),
            _ => String::new(),
        }
    }

    /// `path` has the loaders that were asked, child first.
    pub(super) fn load(self, name: &str, loader: &str, source: &str, reason: &str, path: &[String]) -> Line {
        let mut text = self.origin(loader, source) + reason;
        if let Some(position) = path.iter().position(|asked| asked == loader) {
            let children = self.all_of(&path[..position]);
            let parents = self.all_of(&path[position + 1..].iter().rev().cloned().collect::<Vec<_>>());
            if !children.is_empty() {
                text += &say!(self, "; {children} passed the request up", "；{children} 把请求委派了上来");
            }
            text += &match path.len() - position - 1 {
                0 if loader == "bootstrap" => String::new(),
                0 => say!(self, "; no parent was asked", "；没有询问父加载器"),
                1 => say!(self, "; {parents} was asked first", "；先询问了 {parents}"),
                _ => say!(self, "; {parents} were asked first", "；先询问了 {parents}"),
            };
        }
        Line::new(Tone::Load, self.pick("load", "加载"), name, text)
    }

    pub(super) fn array(self, name: String, loader: &str) -> Line {
        let text = say!(
            self,
            "made by the VM for {loader}: an array class has no class file",
            "由虚拟机为 {loader} 创建：数组类没有类文件"
        );
        Line::new(Tone::Load, self.pick("load", "加载"), name, text)
    }

    pub(super) fn found(self, name: &str, asker: &str, owner: &str) -> Line {
        let text = say!(
            self,
            "{asker} passed the request up, and {owner} has it already",
            "{asker} 向上委派，{owner} 已经加载过它"
        );
        Line::new(Tone::Load, self.pick("find", "查找"), name, text)
    }

    pub(super) fn link(self, class: &ClassInfo, fields: &[(String, Value)], names: &mut Names) -> Line {
        let verdict =
            if class.is_library { self.pick("trusted", "免验证") } else { self.pick("verified", "验证通过") };
        let name = names.class(class);
        let values = self.values(fields, names);
        let text = match fields {
            [] => say!(self, "{verdict}; no static fields", "{verdict}；没有静态字段"),
            _ => say!(self, "{verdict}; prepared {values}", "{verdict}；准备后 {values}"),
        };
        Line::new(Tone::Link, self.pick("link", "链接"), name, text)
    }

    pub(super) fn resolve(self, class: String, target: &str) -> Line {
        let text = say!(self, "resolved its reference to {target}", "解析了对 {target} 的符号引用");
        Line::new(Tone::Link, self.pick("link", "链接"), class, text)
    }

    pub(super) fn compile(self, class: String, method: &str, descriptor: &str, reason: CompileReason) -> Line {
        let method = format!("{method}({})", descriptor::source_parameters(descriptor));
        let text = match reason {
            CompileReason::Hot => {
                say!(self, "compiled {method} to machine code, because it is hot", "{method} 成为热点，被编译为机器码")
            }
            CompileReason::FirstCall => say!(
                self,
                "compiled {method} to machine code at its first call, as -Xcomp asks",
                "按 -Xcomp 的要求，{method} 在首次调用时被编译为机器码"
            ),
            CompileReason::MoreResolved => say!(
                self,
                "compiled {method} again, because it has since run code that the compiler had left out",
                "{method} 执行到了上次编译时略过的代码，因此被重新编译"
            ),
            CompileReason::StillHot => say!(
                self,
                "compiled {method} again with more inlining, because it is still hot",
                "{method} 仍是热点，因此以更多内联重新编译"
            ),
        };
        Line::new(Tone::Link, self.pick("jit", "编译"), class, text)
    }

    pub(super) fn init(
        self,
        class: &ClassInfo,
        cause: InitCause,
        at: Option<&Site>,
        subtype: Option<&str>,
        names: &mut Names,
    ) -> Line {
        let site = self.place(at);
        let rule = cause_name(cause);
        let is_interface = class.file.as_ref().is_some_and(|file| file.access.is_interface());
        let subtype = subtype.unwrap_or(self.pick("a generated class", "一个生成的类"));
        let text = match (cause, trigger(class, cause, at)) {
            (InitCause::MainClass, _) => say!(self, "because it is the main class", "因为它是主类"),
            (InitCause::Subclass, _) if is_interface => say!(
                self,
                "because {subtype} implements it and it has a default method",
                "因为 {subtype} 实现了它，而它有默认方法"
            ),
            (InitCause::Subclass, _) => {
                say!(self, "because it is the superclass of {subtype}", "因为它是 {subtype} 的父类")
            }
            (InitCause::Reflection, _) => {
                say!(self, "because {site} uses it through reflection", "因为 {site} 通过反射使用它")
            }
            (InitCause::MethodHandle, _) => {
                say!(self, "because {site} uses it through a method handle", "因为 {site} 通过方法句柄使用它")
            }
            (_, None) => say!(
                self,
                "because a call at {site} leads to {rule} on it (JVMS 5.5)",
                "因为 {site} 的调用对它执行了 {rule}（JVMS 5.5）"
            ),
            (_, Some(target)) => {
                let verb = match cause {
                    InitCause::New => self.pick("creates an instance of", "实例化"),
                    InitCause::GetStatic => self.pick("reads", "读取"),
                    InitCause::PutStatic => self.pick("writes", "写入"),
                    _ => self.pick("calls", "调用"),
                };
                say!(
                    self,
                    "because {site} {verb} {target} ({rule}, JVMS 5.5)",
                    "因为 {site} {verb} {target}（{rule}，JVMS 5.5）"
                )
            }
        };
        Line::new(Tone::Init, self.pick("init", "初始化"), names.class(class), text)
    }

    pub(super) fn reenter(self, class: &ClassInfo, cause: InitCause, at: Option<&Site>) -> String {
        let name = &class.name;
        match trigger(class, cause, at) {
            Some(_) if cause == InitCause::New => say!(
                self,
                "new {name}: this thread is already initializing it, so it goes on",
                "new {name}：本线程正在初始化它，所以直接继续"
            ),
            target => {
                let usage = target.map_or(String::new(), |target| target + self.pick(": ", "："));
                say!(
                    self,
                    "{usage}this thread is already initializing {name}, so it goes on",
                    "{usage}本线程正在初始化 {name}，所以直接继续"
                )
            }
        }
    }

    pub(super) fn more_stores(self) -> String {
        say!(self, "… further stores from here are not shown", "…… 此处后续的写入不再显示")
    }

    pub(super) fn wait(self, class: String, at: Option<&Site>, owner: &str) -> Line {
        let site = self.place(at);
        let text = say!(
            self,
            "{site} needs it, but thread \"{owner}\" is initializing it",
            "{site} 需要它，但线程 \"{owner}\" 正在初始化它"
        );
        Line::new(Tone::Passive, self.pick("wait", "等待"), class, text)
    }

    pub(super) fn ready(self, class: &str, untold: &[(String, Value)], names: &mut Names) -> Line {
        let values = self.values(untold, names);
        let text = match untold {
            [] => say!(self, "{class} is initialized", "{class} 初始化完成"),
            _ => say!(self, "{class} is initialized, with {values}", "{class} 初始化完成，此时 {values}"),
        };
        Line::new(Tone::Ready, "└", "", text)
    }

    pub(super) fn failed(self, class: &str, exception: &Exception) -> Line {
        let why = self.exception(exception);
        Line::new(
            Tone::Failed,
            "└",
            "",
            say!(self, "{class} failed, for good: {why}", "{class} 初始化失败，且不会重试：{why}"),
        )
    }

    /// `current` is the class that the thread is initializing.
    pub(super) fn passive(
        self,
        class: String,
        reason: NoInitReason,
        at: Option<&Site>,
        current: Option<&ClassInfo>,
    ) -> Line {
        let site = self.place(at);
        let target = at.and_then(reference).unwrap_or_default();
        let why = match reason {
            NoInitReason::InheritedMember => {
                say!(
                    self,
                    "{site} names {target}, but a supertype declares it",
                    "{site} 写的是 {target}，但它由超类型声明"
                )
            }
            NoInitReason::Array => say!(self, "{site} only makes an array of it", "{site} 只是创建了它的数组"),
            NoInitReason::ClassLiteral => {
                say!(self, "{site} only takes its Class object", "{site} 只是取得它的 Class 对象")
            }
            NoInitReason::ForName => {
                say!(
                    self,
                    "{site} asks for it by Class.forName with initialize = false",
                    "{site} 调用 Class.forName 时 initialize = false"
                )
            }
            NoInitReason::LoadClass => {
                say!(self, "loadClass and defineClass only load", "loadClass 和 defineClass 只负责加载")
            }
            NoInitReason::Interface
                if current.and_then(|it| it.file.as_ref()).is_some_and(|it| it.access.is_interface()) =>
            {
                say!(self, "an interface does not initialize those it extends", "接口不会初始化它的父接口")
            }
            NoInitReason::Interface => {
                say!(self, "it is an interface without default methods", "它是没有默认方法的接口")
            }
            NoInitReason::Constant => say!(self, "javac copied its constant", "javac 已复制它的常量"),
        };
        Line::new(
            Tone::Passive,
            self.pick("skip", "跳过"),
            class,
            say!(self, "not initialized: {why}", "不初始化：{why}"),
        )
    }

    pub(super) fn copied(self, class: &str, user: &str) -> Line {
        let mut line = self.passive(class.into(), NoInitReason::Constant, None, None);
        line.text[0] += &say!(self, " into {user} (inferred from the constant pool)", "到 {user} 中（根据常量池推断）");
        line
    }

    pub(super) fn unload(self, class: String) -> Line {
        let text = say!(self, "unloaded: nothing reaches its loader any more", "它的加载器已不可达");
        Line::new(Tone::Load, self.pick("free", "卸载"), class, text)
    }

    pub(super) fn uncaught(self, thread: &str, exception: &Exception) -> Line {
        let name = simple_name(&exception.class);
        let text = say!(
            self,
            "nothing caught {name}, which ends this thread and no other",
            "{name} 未被捕获，只有这个线程因此结束"
        );
        Line::new(Tone::Run, self.pick("end", "结束"), format!("\"{thread}\""), text)
    }

    pub(super) fn exit(self, status: i32, cause: ExitCause) -> Line {
        let text = match cause {
            ExitCause::Returned => {
                self.pick("main returned and no other thread is running", "main 已返回，也没有其他线程在运行")
            }
            ExitCause::Exit => self.pick("the program called System.exit", "程序调用了 System.exit"),
            ExitCause::Halt => self.pick(
                "the program called Runtime.halt, which runs no hooks",
                "程序调用了 Runtime.halt，不运行关闭钩子",
            ),
            ExitCause::Uncaught => self.pick(
                "main ended with an exception and no other thread is running",
                "main 因异常结束，也没有其他线程在运行",
            ),
            ExitCause::Signal => self.pick("a signal asked the VM to end", "收到了终止信号"),
            ExitCause::Launch => self.pick("the program could not be started", "程序未能启动"),
            ExitCause::Failure => self.pick("the VM stopped with an error", "虚拟机因错误而停止"),
            ExitCause::Stuck => self.pick("no non-daemon thread can go on", "没有非守护线程能够继续"),
            ExitCause::Endless => self.pick("the run did not end in time", "运行没有按时结束"),
            ExitCause::Deadlock => self.pick("the threads wait for each other", "线程互相等待，发生死锁"),
        };
        Line::new(Tone::Run, self.pick("exit", "退出"), status.to_string(), text.into())
    }

    pub(super) fn never_initialized(self, classes: &[String]) -> Line {
        let classes = self.list(classes);
        let text = say!(self, "loaded but never initialized: {classes}", "已加载但从未初始化：{classes}");
        Line::new(Tone::Run, "", "", text)
    }
}

/// What the instruction `at` refers to, if it is the trigger itself and not a call that led to one in the library.
fn trigger(class: &ClassInfo, cause: InitCause, at: Option<&Site>) -> Option<String> {
    let is_trigger = matches!(
        (cause, at?.instruction()?),
        (InitCause::New, Instruction::New(_))
            | (InitCause::GetStatic, Instruction::GetStatic(_))
            | (InitCause::PutStatic, Instruction::PutStatic(_))
            | (InitCause::InvokeStatic, Instruction::Invoke(Invoke::Static, _))
    );
    reference(at?).filter(|target| is_trigger && (!class.is_library || target.contains(&simple_name(&class.name))))
}
