//! What the tests of several modules need: scratch folders, jars, and a JDK.

use std::io::Write;
use std::path::{Path, PathBuf};

use zip::write::{SimpleFileOptions, ZipWriter};

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn jar(&self, name: &str, files: &[(&str, &[u8])]) -> PathBuf {
        let mut writer = ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, contents) in files {
            writer.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
            writer.write_all(contents).unwrap();
        }
        self.file(name, writer.finish().unwrap().into_inner())
    }
}

/// The JDK that `JDK17_HOME` or the like names, or else the system's of that release.
pub fn jdk_of_release(release: u16) -> Option<PathBuf> {
    let is_wanted = |home: &PathBuf| {
        std::fs::read_to_string(home.join("release"))
            .is_ok_and(|text| text.contains(&format!("JAVA_VERSION=\"{release}")))
    };
    let in_system = Path::new("/usr/lib/jvm").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    std::env::var_os(format!("JDK{release}_HOME")).map(PathBuf::from).into_iter().chain(in_system).find(is_wanted)
}

/// `JAVA_HOME`, or the JDK whose `javac` is on the `PATH`.
pub fn jdk_home() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let compilers = std::env::split_paths(&path).filter_map(|folder| folder.join("javac").canonicalize().ok());
    let homes = compilers.filter_map(|javac| javac.ancestors().nth(2).map(Path::to_owned));
    let mut homes = std::env::var_os("JAVA_HOME").map(PathBuf::from).into_iter().chain(homes);
    homes.find(|home| home.join("lib/modules").is_file()).expect("the tests need a JDK: set JAVA_HOME")
}
