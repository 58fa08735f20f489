//! The sentences of the warnings, each with its way out.

use crate::classfile::descriptor;
use crate::explain::Language;
use crate::explain::events::{Class, Site};
use crate::explain::names::{Names, place};
use crate::explain::narrator::{Line, Tone};
use crate::explain::warnings::cycles::Cycle;
use crate::explain::warnings::{Early, Warning};

impl Language {
    pub fn warning(self, warning: &Warning, at: Option<&Site>, names: &mut Names) -> Line {
        let text = match warning {
            Warning::Overwritten { field, stored_at, cause, .. } => self.overwritten(field, stored_at, cause, at),
            Warning::ReadTooEarly { class, field, read_at, value, cause } => {
                self.read_too_early(class, field, read_at, &names.value(value), cause)
            }
            Warning::InitCycle(cycle) => self.init_cycle(cycle),
            Warning::DataRace(race) => self.data_race(race),
            Warning::Stuck { waits, is_final } => self.stuck(waits, *is_final),
            Warning::Unlinkable(diagnosis) => self.diagnosis(diagnosis, at, names),
            Warning::InitDeadlock(waiters) => {
                let waits = waiters.iter().map(|waiter| {
                    let thread = &waiter.thread.name;
                    let class = &waiter.class.name;
                    let owner = &waiter.owner.name;
                    say!(
                        self,
                        "\"{thread}\" waits for {class}, which \"{owner}\" is initializing.",
                        "\"{thread}\" 在等待 {class}，而 \"{owner}\" 正在初始化它。"
                    )
                });
                let is_waiting = |key| waiters.iter().any(|waiter| waiter.thread.key == key);
                let advice = self.init_deadlock_advice(waiters.iter().all(|waiter| is_waiting(waiter.owner.key)));
                waits.chain([advice]).collect()
            }
            Warning::FailedEarlier { class, exception } => {
                let name = &class.name;
                let site = self.place(at);
                let why = self.exception(exception);
                vec![
                    say!(
                        self,
                        "{site} gets NoClassDefFoundError, although {name} was found.",
                        "{site} 得到 NoClassDefFoundError，但 {name} 并非找不到。"
                    ),
                    say!(
                        self,
                        "Its initializer failed earlier, and never runs again: {why}.",
                        "它之前初始化失败，且不会重试：{why}。"
                    ),
                ]
            }
            Warning::SameName { name, loaders } => {
                let [one, other] = loaders.each_ref().map(|loader| names.loader(loader));
                let site = self.place(at);
                vec![
                    say!(
                        self,
                        "{site} mixes two classes named {name}: that of {one} and that of {other}.",
                        "{site} 混用了两个名为 {name} 的类：分别来自 {one} 和 {other}。"
                    ),
                    say!(
                        self,
                        "A class is its name and its loader: let a common parent load what both share.",
                        "类由名字和加载器共同确定：请让共同的父加载器加载共用的类。"
                    ),
                ]
            }
            Warning::Shadowed { class, used, hidden } => {
                let name = &class.name;
                let used = names.path(used);
                let hidden = names.path(hidden);
                vec![
                    say!(
                        self,
                        "{name} comes from {used}, which shadows a different copy in {hidden}.",
                        "{name} 来自 {used}，它遮蔽了 {hidden} 中内容不同的副本。"
                    ),
                    say!(
                        self,
                        "The first entry of a class path wins: keep only the one that you mean.",
                        "类路径上靠前的条目优先：请只保留需要的那一个。"
                    ),
                ]
            }
            Warning::HiddenMember { class, name, descriptor, used, hidden } => {
                let class = &class.name;
                let site = self.place(at);
                let used = names.path(used);
                let hidden = names.path(hidden);
                let member = match descriptor.starts_with('(') {
                    true => format!("{name}({})", descriptor::source_parameters(descriptor).replace("java.lang.", "")),
                    false => name.clone(),
                };
                vec![
                    say!(
                        self,
                        "{site} needs {class}.{member}, which the copy in {used} lacks.",
                        "{site} 需要 {class}.{member}，但 {used} 中的副本没有它。"
                    ),
                    say!(
                        self,
                        "The shadowed copy in {hidden} has it: put that first, or remove the other.",
                        "被遮蔽的 {hidden} 中的副本有它：请把它放在前面，或删掉另一个。"
                    ),
                ]
            }
        };
        self.as_warning(text)
    }

    pub fn as_warning(self, text: Vec<String>) -> Line {
        Line { text, ..Line::new(Tone::Warning, self.pick("warning:", "警告："), "", String::new()) }
    }

    fn overwritten(self, field: &str, stored_at: &Site, cause: &Early, at: Option<&Site>) -> Vec<String> {
        let who = match stored_at.method_name() {
            "<init>" => say!(self, "the constructor", "构造器"),
            "<clinit>" => stored_at.class.name.clone(),
            method => format!("{method}()"),
        };
        let is_same_file = at.is_some_and(|at| at.source_file() == stored_at.source_file());
        let site = match stored_at.line().filter(|_| is_same_file) {
            Some(line) => say!(self, "line {line}", "第 {line} 行"),
            None => place(stored_at),
        };
        let Early::Order { above } = cause else {
            let initializer = self.place(at);
            let headline = say!(
                self,
                "the initializer of {field} at {initializer} overwrites what {who} stored at {site}.",
                "{initializer} 处 {field} 的初始化语句覆盖了 {who} 在 {site} 写入的值。"
            );
            return [vec![headline], self.superclass_first(stored_at)].concat();
        };
        let above = above.as_deref().unwrap_or(self.pick("the code that stores it", "写入它的代码"));
        vec![
            say!(
                self,
                "this initializer overwrites what {who} stored at {site}.",
                "这个初始化语句覆盖了 {who} 在 {site} 写入的值。"
            ),
            say!(
                self,
                "Initializers run top to bottom: declare {field} above {above}.",
                "初始化语句自上而下执行：请把 {field} 声明在 {above} 之前。"
            ),
        ]
    }

    fn read_too_early(self, class: &Class, field: &str, read_at: &Site, value: &str, cause: &Early) -> Vec<String> {
        let name = &class.name;
        let site = place(read_at);
        let headline = say!(
            self,
            "{site} read {name}.{field} before its initializer ran, and got {value}.",
            "{site} 在 {name}.{field} 初始化之前读取了它，得到 {value}。"
        );
        let advice = match cause {
            Early::Order { .. } => say!(
                self,
                "Initializers run top to bottom: set {field} above the code that uses it.",
                "初始化语句自上而下执行：请先给 {field} 赋值，再使用它。"
            ),
            Early::Cycle(other) => {
                let other = &other.name;
                say!(
                    self,
                    "The cause is a cycle: {other}'s initializer ran while {name} was half initialized. \
                     Move what needs {name} out of {other}, into a holder class.",
                    "原因是循环依赖：{other} 初始化时 {name} 只初始化了一半。请把需要 {name} 的部分从 {other} 移到单独的持有类中。"
                )
            }
            Early::Values(caller) => return self.early_values(name, caller),
            Early::SuperclassConstructor => return [vec![headline], self.superclass_first(read_at)].concat(),
        };
        vec![headline, advice]
    }

    fn early_values(self, name: &str, caller: &Site) -> Vec<String> {
        let site = place(caller);
        vec![
            say!(
                self,
                "{site} called {name}.values() while the constants were being made, so there were none yet.",
                "{site} 在枚举常量创建期间调用了 {name}.values()，此时它们还不存在。"
            ),
            say!(
                self,
                "Call it later: from a method, or from a static block below the constants.",
                "请晚些再调用：放到方法中，或放到常量之后的 static 块中。"
            ),
        ]
    }

    fn superclass_first(self, at: &Site) -> Vec<String> {
        let method = at.method_name();
        vec![
            say!(
                self,
                "A superclass's constructor runs before this class's initializers (JLS 12.5), and it led to {method}().",
                "父类的构造器先于本类的初始化语句运行（JLS 12.5），而它调用到了 {method}()。"
            ),
            say!(
                self,
                "Have no constructor call a method that can be overridden: pass it the value, or call the method after new.",
                "不要在构造器中调用可被重写的方法：请把值作为参数传入，或在 new 之后再调用。"
            ),
        ]
    }

    fn init_cycle(self, Cycle { links, weakest }: &Cycle) -> Vec<String> {
        let next = |index: usize| &links[(index + 1) % links.len()].class.name;
        let step = |index: usize| {
            let class = &links[index].class.name;
            let next = next(index);
            match links[index].at.as_ref().map(place) {
                Some(site) => say!(self, "{class} needs {next} at {site}", "{class} 在 {site} 需要 {next}"),
                None => say!(self, "{class} needs its supertype {next}", "{class} 需要它的超类型 {next}"),
            }
        };
        let steps = self.all_of(&(0..links.len()).map(step).collect::<Vec<_>>());
        let class = &links[*weakest].class.name;
        let needed = next(*weakest);
        let culprit = links[*weakest].field().map_or_else(|| say!(self, "that code", "那段代码"), str::to_owned);
        vec![
            say!(self, "these initializers need each other: {steps}.", "这些类的初始化互相依赖：{steps}。"),
            say!(
                self,
                "Two threads that start from different ends could deadlock.",
                "两个线程从不同的类开始时可能死锁。"
            ),
            say!(
                self,
                "Move {culprit} into a holder class, so that {class}'s initializer does without {needed}.",
                "请把 {culprit} 移到单独的持有类中，使 {class} 的初始化不再需要 {needed}。"
            ),
        ]
    }

    /// In a cycle of classes, each initializer waits only for another class.
    pub(super) fn init_deadlock_advice(self, is_cycle_of_classes: bool) -> String {
        match is_cycle_of_classes {
            true => say!(
                self,
                "The initializers form a cycle. Move the static fields that need the other class into a holder class.",
                "这些类的初始化形成了循环。请把需要另一个类的静态字段移到单独的持有类中。"
            ),
            false => say!(
                self,
                "None can go on. An initializer must not wait for a thread that needs its class.",
                "谁都无法继续。初始化代码不能等待需要本类的线程。"
            ),
        }
    }
}
