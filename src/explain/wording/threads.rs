//! The sentences about threads: their races and waits, and the answer of `--explore`.

use crate::explain::Language;
use crate::explain::events::{Access, Awaited, Exception, Site, Subject, Waiting};
use crate::explain::names::{self, place, simple_name, source_name};
use crate::explain::warnings::races::DataRace;

/// So many threads are told of one by one.
const WAITS: usize = 6;

impl Language {
    pub fn data_race(self, DataRace { race, poll }: &DataRace) -> Vec<String> {
        let [first, second] = race.accesses.each_ref().map(|access| self.access(access));
        let subject = match &race.subject {
            Subject::Field { class, name } => format!("{}.{name}", class.name),
            Subject::Element { array, index } => {
                let array = source_name(array);
                say!(self, "element {index} of one {array}", "某个 {array} 的第 {index} 个元素")
            }
        };
        let headline = say!(
            self,
            "data race on {subject}: {first} and {second}.",
            "{subject} 上有数据竞争（data race）：{first}，{second}。"
        );
        let cause = say!(
            self,
            "Nothing orders the two (JLS 17.4.5), so a thread may see an old value or lose an update.",
            "两者之间没有 happens-before 关系（JLS 17.4.5），线程可能读到旧值或丢失更新。"
        );
        let danger = poll.as_ref().map(place).map(|site| {
            say!(
                self,
                "HotSpot may never leave the loop that reads it at {site}: its compiler may read it only once.",
                "HotSpot 可能永远跳不出在 {site} 读取它的循环：编译器可以只读一次。"
            )
        });
        let advice = match race.subject {
            Subject::Field { .. } if poll.is_some() => say!(self, "Declare it volatile.", "请把它声明为 volatile。"),
            Subject::Field { .. } => say!(
                self,
                "Hold one lock at both places. If no new value depends on the old one, volatile will do.",
                "请在两处持有同一把锁。如果新值不依赖旧值，用 volatile 即可。"
            ),
            Subject::Element { .. } => say!(
                self,
                "Hold one lock at both places, or use an atomic array: volatile does not reach the elements.",
                "请在两处持有同一把锁，或改用原子数组：volatile 对元素不起作用。"
            ),
        };
        [headline, cause].into_iter().chain(danger).chain([advice]).collect()
    }

    fn access(self, access: &Access) -> String {
        let thread = &access.thread.name;
        let site = place(&access.at);
        match access.is_write {
            true => say!(self, "\"{thread}\" writes it at {site}", "\"{thread}\" 在 {site} 写入它"),
            false => say!(self, "\"{thread}\" reads it at {site}", "\"{thread}\" 在 {site} 读取它"),
        }
    }

    /// It `is_final` if no thread at all can run again.
    pub fn stuck(self, waits: &[Waiting], is_final: bool) -> Vec<String> {
        // While a daemon ticks, the runtime cannot be sure that nothing will break the cycle.
        if has_cycle(waits) {
            return self.deadlock(waits);
        }
        let headline = match is_final {
            true => say!(self, "the program is stuck: no thread can ever go on.", "程序卡住了：没有线程还能继续。"),
            false => say!(
                self,
                "the program is stuck: for ten seconds only daemon threads have run.",
                "程序卡住了：十秒内只有守护线程在运行。"
            ),
        };
        let awaits = |test: fn(&Awaited) -> bool| waits.iter().any(|it| test(&it.awaited));
        let is_in_pool = |it: &Waiting| it.thread.name.starts_with("pool-") && matches!(it.awaited, Awaited::Result);
        let advice = if waits.iter().filter(|it| !it.is_daemon).all(|it| matches!(it.awaited, Awaited::Task)) {
            Some(say!(
                self,
                "Nothing has shut the pool down: call shutdown().",
                "线程池没有被关闭：请调用 shutdown()。"
            ))
        } else if waits.iter().any(is_in_pool) && !awaits(|it| matches!(it, Awaited::Task)) {
            Some(say!(
                self,
                "If a task waits for another of its own pool, no thread may be left to run that: use another pool.",
                "任务等待同一线程池中的另一个任务时，可能没有线程去执行它：请改用另一个线程池。"
            ))
        } else if awaits(|it| matches!(it, Awaited::Notification(_) | Awaited::Signal)) {
            Some(say!(
                self,
                "A notification is lost if nobody waits yet. Wait in a loop that tests a condition, and notify all.",
                "没有线程在等待时，通知会丢失。请在检查条件的循环中等待，并通知所有线程。"
            ))
        } else {
            None
        };
        [vec![headline], self.waits(waits), Vec::from_iter(advice)].concat()
    }

    pub fn deadlock(self, waits: &[Waiting]) -> Vec<String> {
        let headline = say!(self, "deadlock: these threads wait for each other.", "死锁：这些线程互相等待。");
        let count = |test: fn(&Awaited) -> bool| waits.iter().filter(|it| test(&it.awaited)).count();
        let advice = match count(|it| matches!(it, Awaited::Class { .. })) {
            0 if count(|it| matches!(it, Awaited::Lock { .. })) > 1 => {
                Some(say!(self, "Have all threads take the locks in one order.", "请让所有线程按同一顺序获取这些锁。"))
            }
            0 => None,
            _ => Some(self.init_deadlock_advice(is_cycle_of_classes(waits))),
        };
        [vec![headline], self.waits(waits), Vec::from_iter(advice)].concat()
    }

    pub fn endless(self, waits: &[Waiting]) -> Vec<String> {
        let headline = say!(self, "it does not end, and was stopped.", "程序没有结束，已被终止。");
        let doubt = say!(
            self,
            "If it is only slow, give it less work: with a seed, threads run up to hundreds of times slower.",
            "如果它只是慢，请减少工作量：指定种子时，多线程程序可能慢上几百倍。"
        );
        [vec![headline], self.waits(waits), vec![doubt]].concat()
    }

    /// Threads that wait in the same way at the same place are told of together.
    fn waits(self, waits: &[Waiting]) -> Vec<String> {
        let mut groups = indexmap::IndexMap::<String, Vec<&Waiting>>::new();
        let is_bystander = |it: &Waiting| it.is_daemon && matches!(it.awaited, Awaited::Time | Awaited::Input);
        for waiting in waits.iter().filter(|it| !is_bystander(it)) {
            groups.entry(self.awaited(waiting)).or_default().push(waiting);
        }
        let sentence = |(what, group): (&String, &Vec<&Waiting>)| {
            let thread = &group[0].thread.name;
            let other = &group[group.len() - 1].thread.name;
            match group.len() - 1 {
                0 => say!(self, "\"{thread}\" {what}.", "\"{thread}\" {what}。"),
                1 => say!(
                    self,
                    "\"{thread}\" {what}, as does \"{other}\".",
                    "\"{thread}\" {what}，\"{other}\" 也是如此。"
                ),
                more => say!(
                    self,
                    "\"{thread}\" {what}, as do {more} more.",
                    "\"{thread}\" {what}，另有 {more} 个线程也是如此。"
                ),
            }
        };
        let mut lines: Vec<String> = groups.iter().take(WAITS).map(sentence).collect();
        let more: usize = groups.values().skip(WAITS).map(Vec::len).sum();
        lines.extend((more > 0).then(|| say!(self, "… and {more} more threads.", "…… 另有 {more} 个线程。")));
        lines
    }

    fn awaited(self, waiting: &Waiting) -> String {
        let at = waiting.at.as_ref().map(place).map_or(String::new(), |site| say!(self, " at {site}", "在 {site} "));
        let call = waiting.call.as_ref().map(|(class, method)| format!("{}.{method}()", simple_name(class)));
        let call = call.unwrap_or_else(|| self.pick("the class library", "类库").into());
        match &waiting.awaited {
            Awaited::Nothing => say!(self, "is running{at}", "{at}运行"),
            Awaited::Lock { class, owner } => {
                let lock = simple_name(class.trim_end_matches(".class"));
                let lock =
                    if class.ends_with(".class") { lock + ".class" } else { say!(self, "one {lock}", "某个 {lock}") };
                match owner.as_ref().map(|owner| &owner.name) {
                    Some(owner) => say!(
                        self,
                        "waits{at} to lock {lock}, which \"{owner}\" holds",
                        "{at}等待 {lock} 的锁，它被 \"{owner}\" 持有"
                    ),
                    None => say!(self, "waits{at} to lock {lock}", "{at}等待 {lock} 的锁"),
                }
            }
            Awaited::Class { class, owner } => {
                let class = &class.name;
                let owner = &owner.name;
                say!(
                    self,
                    "waits{at} for {class}, which \"{owner}\" is initializing",
                    "{at}等待 {class}，而 \"{owner}\" 正在初始化它"
                )
            }
            Awaited::End(other) => {
                let other = &other.name;
                say!(self, "waits{at} for \"{other}\" to end", "{at}等待 \"{other}\" 结束")
            }
            Awaited::Notification(class) => {
                let class = simple_name(class.trim_end_matches(".class"));
                say!(self, "waits{at} for notify() on one {class}", "{at}等待某个 {class} 上的 notify()")
            }
            Awaited::Signal => say!(self, "waits{at} for a Condition's signal()", "{at}等待 Condition 的 signal()"),
            Awaited::Result => say!(self, "waits{at} for a task's result, in {call}", "{at}通过 {call} 等待任务的结果"),
            Awaited::Latch => say!(self, "waits{at} for a latch to be counted down", "{at}等待 CountDownLatch 减到 0"),
            Awaited::Queue => say!(self, "waits{at} for a queue, in {call}", "{at}通过 {call} 等待队列"),
            Awaited::Task => say!(self, "is a pool's idle worker", "是线程池中空闲的工作线程"),
            Awaited::Time => say!(self, "sleeps{at}", "{at}休眠"),
            Awaited::Input => say!(self, "waits{at} for input or output, in {call}", "{at}通过 {call} 等待输入输出"),
            Awaited::Other => say!(self, "waits{at} in {call}", "{at}等待于 {call}"),
        }
    }

    pub fn failed_by(self, thread: &str, exception: &Exception) -> Vec<String> {
        let name = &exception.class;
        let what = exception.message.as_ref().map_or(name.clone(), |message| format!("{name}: {message}"));
        let headline = say!(self, "nothing in thread \"{thread}\" caught", "线程 \"{thread}\" 中有未捕获的异常");
        let first = exception.frames.iter().position(|frame| !frame.class.is_library).unwrap_or(0);
        let own = exception.frames.iter().skip(first).take_while(|frame| !frame.class.is_library).take(2);
        let frames = exception.frames[..first].last().into_iter().chain(own);
        let frames = frames.map(|frame| format!("  at {}", names::frame(frame)));
        [headline, what.lines().next().unwrap_or_default().into()].into_iter().chain(frames).collect()
    }

    pub fn failed_with(self, status: i32, at: Option<&Site>) -> String {
        match at.filter(|at| !at.class.is_library).map(place) {
            Some(site) => say!(self, "{site} ends it with status {status}.", "{site} 使程序以状态 {status} 退出。"),
            None => self.broke_off(Some(status)),
        }
    }

    pub fn broke_off(self, status: Option<i32>) -> String {
        match status {
            Some(status) => say!(self, "it ends with status {status}.", "程序以状态 {status} 退出。"),
            None => say!(self, "a signal has ended it.", "程序被信号终止。"),
        }
    }

    pub fn seed_fails(self, seed: u64) -> String {
        say!(self, "Seed {seed} fails: ", "种子 {seed} 失败：")
    }

    pub fn how_it_came(self, is_cut: bool) -> String {
        match is_cut {
            true => say!(self, "The last switches that led to it:", "导致它的最后几次线程切换："),
            false => say!(self, "The switches that led to it:", "导致它的线程切换："),
        }
    }

    pub fn in_that_run(self) -> String {
        say!(self, "That run has a ", "这次运行中，")
    }

    pub fn with_seed(self, seed: u64) -> String {
        say!(self, "Seed {seed} shows a ", "种子 {seed} 显示，")
    }

    pub fn replay_failure(self) -> String {
        say!(
            self,
            "Replay it, with --explain or --report FILE if you like:",
            "重现它（可加上 --explain 或 --report FILE）："
        )
    }

    pub fn replay_one(self, command: &str) -> String {
        say!(self, "Replay one: {command}", "重现其中一次：{command}")
    }

    /// With `has_more`, not all outputs were counted.
    pub fn none_failed(self, runs: u64, outputs: usize, has_more: bool) -> String {
        let more = if has_more { self.pick("more than ", "多于 ") } else { "" };
        match outputs {
            1 => say!(
                self,
                "No run of {runs} failed. All gave the same output:",
                "{runs} 次运行都没有失败，输出都相同："
            ),
            _ => say!(
                self,
                "No run of {runs} failed. They gave {more}{outputs} different outputs:",
                "{runs} 次运行都没有失败，共有 {more}{outputs} 种不同的输出："
            ),
        }
    }

    pub fn tally(self, count: u64, seed: u64) -> String {
        say!(self, "{count:>5} × as seed {seed}", "{count:>5} 次，如种子 {seed}")
    }

    pub fn no_output(self) -> String {
        say!(self, "(nothing)", "（无输出）")
    }

    pub fn more_outputs(self, count: usize) -> String {
        say!(self, "… and {count} rarer ones", "…… 另有 {count} 种更少见的输出")
    }

    pub fn more_races(self, count: usize) -> String {
        say!(self, "… and {count} more of them.", "…… 另有 {count} 处。")
    }

    pub fn only_a_sample(self) -> String {
        say!(self, "This is a sample of the schedules, not a proof.", "这只是对各种调度的抽样，不是证明。")
    }

    pub fn progress(self, done: u64, count: u64) -> String {
        say!(self, "exploring: {done} of {count}", "正在探索：{done} / {count}")
    }

    pub fn ask_for_input(self) -> String {
        let end = if crate::os::IS_WINDOWS { "Ctrl-Z" } else { "Ctrl-D" };
        say!(
            self,
            "The program reads input. Type it once for all runs, and end it with {end}:",
            "程序需要输入。请为所有运行输入一次，并以 {end} 结束："
        )
    }
}

/// Whether the owner of each awaited class waits for a class in turn.
fn is_cycle_of_classes(waits: &[Waiting]) -> bool {
    let lacks_class = |key| waits.iter().any(|it| it.thread.key == key && matches!(it.awaited, Awaited::Class { .. }));
    waits.iter().all(|it| if let Awaited::Class { owner, .. } = &it.awaited { lacks_class(owner.key) } else { true })
}

fn has_cycle(waits: &[Waiting]) -> bool {
    let obstacle = |waiting: &Waiting| match &waiting.awaited {
        Awaited::Lock { owner: Some(other), .. } | Awaited::Class { owner: other, .. } | Awaited::End(other) => {
            Some((waiting.thread.key, other.key))
        }
        _ => None,
    };
    let mut obstacles: rustc_hash::FxHashMap<u64, u64> = waits.iter().filter_map(obstacle).collect();
    // Each thread is passed once. A path that ends at one of its own threads has gone round.
    waits.iter().any(|start| {
        let mut path = vec![start.thread.key];
        while let Some(next) = obstacles.remove(&path[path.len() - 1]) {
            path.push(next);
        }
        path.split_last().is_some_and(|(last, earlier)| earlier.contains(last))
    })
}
