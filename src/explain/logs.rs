//! `-Xlog` and its older spellings, such as `-verbose:gc`: lines of HotSpot's shape.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use crate::explain::events::{ClassInfo, GcCause, Pause, What};
use crate::os;
use crate::os::printable;

/// The sets of tags that there are lines for.
const TAGS: [&str; 4] = ["gc", "class,load", "class,init", "class,unload"];

/// What one option asks for: `-Xlog:selections:output:decorators`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    tags: Vec<&'static str>,
    /// `stdout`, `stderr` or a file.
    output: String,
    decorators: String,
}

impl Request {
    /// Absent unless `option` selects some of the lines that there are.
    pub fn parse(option: &str) -> Option<Request> {
        let text = match option {
            "-verbose" | "-verbose:class" => "class+load,class+unload".into(),
            "-verbose:gc" | "-XX:+PrintGC" | "-XX:+PrintGCDetails" => "gc".into(),
            "-Xlog" => "all".into(),
            _ => match option.strip_prefix("-Xloggc:") {
                Some(file) => format!("gc:{file}"),
                None => option.strip_prefix("-Xlog:")?.to_owned(),
            },
        };
        // The colon after a drive's letter separates nothing. No other is followed by a slash on Windows.
        let text = if crate::os::IS_WINDOWS { text.replace(":\\", "\0\\").replace(":/", "\0/") } else { text };
        let mut parts = text.split(':');
        let mut next = |default| parts.next().filter(|part| !part.is_empty()).unwrap_or(default);
        let selections = next("all");
        let output = next("stdout");
        let decorators = next("uptime,level,tags");
        let tags: Vec<_> = TAGS.into_iter().filter(|tags| is_selected(tags, selections)).collect();
        let output = output.trim_start_matches("file=").trim_matches('"').replace('\0', ":");
        (!tags.is_empty()).then(|| Request { tags, output, decorators: decorators.into() })
    }
}

/// The last selection that covers `tags` decides. All lines have the level `info`.
fn is_selected(tags: &str, selections: &str) -> bool {
    let verdict = |selection: &str| {
        let (wanted, level) = selection.split_once('=').unwrap_or((selection, "info"));
        let named: Vec<&str> = wanted.trim_end_matches('*').split('+').collect();
        let is_among = named.iter().all(|name| tags.split(',').any(|tag| tag == *name));
        let covers = wanted == "all" || is_among && (wanted.ends_with('*') || named.len() == tags.split(',').count());
        covers.then_some(matches!(level, "info" | "debug" | "trace"))
    };
    selections.to_lowercase().rsplit(',').find_map(verdict).unwrap_or(false)
}

pub struct Logs {
    outputs: Vec<(Request, Box<dyn Write>)>,
    started: Instant,
    collections: u64,
    initializations: u64,
}

impl Logs {
    pub fn open(requests: &[Request]) -> Logs {
        let mut logs = Logs { outputs: Vec::new(), started: Instant::now(), collections: 0, initializations: 0 };
        for request in requests {
            if let Some((earlier, _)) = logs.outputs.iter_mut().find(|(it, _)| it.output == request.output) {
                earlier.tags.extend(&request.tags);
                earlier.decorators = request.decorators.clone();
                continue;
            }
            let output: Box<dyn Write> = match request.output.as_str() {
                "stdout" => Box::new(io::stdout()),
                "stderr" => Box::new(io::stderr()),
                file => match File::create(file.replace("%p", &os::process::id().to_string())) {
                    Ok(file) => Box::new(file),
                    Err(error) => {
                        eprintln!("Warning: {}", super::cannot_write(file.as_ref(), &error));
                        continue;
                    }
                },
            };
            logs.outputs.push((request.clone(), output));
        }
        logs.print("gc", || "Using Generational Mark Sweep".into());
        logs
    }

    pub fn are_about_classes(requests: &[Request]) -> bool {
        requests.iter().any(|request| request.tags != ["gc"])
    }

    pub fn record(&mut self, what: &What) {
        match what {
            What::Load { class, source, .. } if class.file.is_some() => {
                self.print("class,load", || format!("{} source: {}", class.name, location(class, source)));
            }
            What::Clinit { class } => {
                let number = self.initializations;
                self.initializations += 1;
                self.print("class,init", || {
                    let note = if class.has_initializer() { "" } else { "(no method)" };
                    format!("{number} Initializing '{}'{note} ({:#018x})", class.name.replace('.', "/"), class.key)
                });
            }
            What::Unload { class } if class.file.is_some() => {
                self.print("class,unload", || format!("unloading class {} {:#018x}", class.name, class.key));
            }
            What::Gc(gc) => {
                let number = self.collections;
                self.collections += 1;
                let pause = if gc.pause == Pause::Young { "Young" } else { "Full" };
                let cause = if gc.cause == GcCause::Request { "System.gc()" } else { "Allocation Failure" };
                let [before, after, capacity] = [gc.bytes_before, gc.bytes_after, gc.capacity].map(|it| it >> 20);
                let time = gc.duration.as_secs_f64() * 1000.0;
                self.print("gc", || {
                    format!("GC({number}) Pause {pause} ({cause}) {before}M->{after}M({capacity}M) {time:.3}ms")
                });
            }
            _ => {}
        }
    }

    fn print(&mut self, tags: &'static str, message: impl Fn() -> String) {
        for (request, output) in self.outputs.iter_mut().filter(|(request, _)| request.tags.contains(&tags)) {
            let uptime = self.started.elapsed();
            let decorations = [
                (["uptime", "u"], format!("[{:.3}s]", uptime.as_secs_f64())),
                (["uptimemillis", "um"], format!("[{}ms]", uptime.as_millis())),
                (["pid", "p"], format!("[{}]", os::process::id())),
                (["level", "l"], "[info]".into()),
                (["tags", "tg"], format!("[{tags}]")),
            ];
            let is_wanted = |names: &[&str; 2]| request.decorators.split(',').any(|name| names.contains(&name));
            let head: String = decorations.into_iter().filter(|(names, _)| is_wanted(names)).map(|it| it.1).collect();
            let line = printable(&format!("{head} {}", message()));
            // A closed pipe is the program's business to notice.
            let _ = output.write_all(format!("{}\n", line.trim_start()).as_bytes());
        }
    }
}

fn location(class: &ClassInfo, source: &str) -> String {
    let folder_or_jar = source.strip_suffix(&format!("{}.class", class.name.replace('.', "/"))).unwrap_or(source);
    match crate::os::files::canonical(Path::new(".").join(folder_or_jar)) {
        _ if source.is_empty() => "__JVM_DefineClass__".into(),
        Ok(path) => format!("file:{}", crate::classpath::url::slashed(&path, path.is_dir())),
        Err(_) => folder_or_jar.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selections_read_as_on_hotspot() {
        let tags = |option| Request::parse(option).map(|request| request.tags.join(" ")).unwrap_or_default();
        assert_eq!(tags("-Xlog:gc*=debug:file=gc.log:none"), "gc");
        assert_eq!(tags("-Xlog:class*,class+load=off"), "class,init class,unload");
        assert_eq!(tags("-Xlog:init+class,gc"), "gc class,init");
        assert_eq!(["-Xlog:gc+heap", "-Xlog:class", "-Xlog:all=warning", "-Xlog:disable"].map(tags), [""; 4]);
    }
}
