//! `-verbose:class`, in HotSpot's format.

use std::io::Write;
use std::time::Instant;

use super::printable;
use crate::events::ClassInfo;

pub struct ClassLog {
    started: Instant,
}

impl ClassLog {
    pub fn new() -> ClassLog {
        ClassLog { started: Instant::now() }
    }

    pub fn print(&self, class: &ClassInfo, source: &str) {
        if class.file.is_none() {
            return;
        }
        let folder_or_jar = source.strip_suffix(&format!("{}.class", class.name.replace('.', "/"))).unwrap_or(source);
        let source = match std::path::Path::new(".").join(folder_or_jar).canonicalize() {
            _ if source.is_empty() => "__JVM_DefineClass__".into(),
            Ok(path) => format!("file:{}{}", path.display(), if path.is_dir() { "/" } else { "" }),
            Err(_) => folder_or_jar.into(),
        };
        let seconds = self.started.elapsed().as_secs_f64();
        let line = printable(&format!("[{seconds:.3}s][info][class,load] {} source: {source}", class.name));
        // A closed pipe is the program's business to notice.
        let _ = writeln!(std::io::stdout(), "{line}");
    }
}
