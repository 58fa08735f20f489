//! Finds installed JDKs, and refuses those that Cortado cannot boot.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use super::error::LaunchError;
use crate::classpath::Image;
use crate::os;

const SUPPORTED: [u16; 3] = [17, 21, 25];
pub const ADVICE: &str = "Install JDK 17, 21 or 25, or name one with --jdk.";
pub const NO_LIBRARY: &str = "On this system Cortado has only its embedded class library. Run this program with java.";

#[derive(Clone)]
pub struct Jdk {
    /// Absolute, without links.
    pub home: PathBuf,
    /// 17, 21 or 25.
    pub release: u16,
    pub image: Image,
}

impl Jdk {
    pub fn open(given: &Path) -> Result<Jdk, LaunchError> {
        let refuse = |why: String| LaunchError::new(format!("Error: cannot use {} as a JDK: {why}", given.display()));
        let home = os::files::canonical(given).map_err(|error| refuse(error.to_string()))?;
        let Some(release) = release_of(&home) else {
            let hint = home.ancestors().find(|folder| release_of(folder).is_some());
            let hint = hint.map(|folder| format!("Did you mean --jdk {}?", folder.display()));
            return Err(refuse("it has no file 'release' that names a JAVA_VERSION".into()).hint(hint));
        };
        if !SUPPORTED.contains(&release) {
            return Err(refuse(format!("it is Java {release}, and Cortado runs on 17, 21 and 25")));
        }
        let image = Image::open(&home).map_err(|error| refuse(error.to_string()))?;
        if os::JDK_MARK.is_some_and(|class| image.class(class).is_none()) {
            return Err(refuse("it is for another operating system".into()));
        }
        Ok(Jdk { image, home, release })
    }

    /// Refuses where a JDK serves only to compile.
    pub fn for_library(self) -> Result<Jdk, LaunchError> {
        let refusal = || LaunchError::new(format!("Error: cannot use the class library of {}", self.home.display()));
        if os::JDK_MARK.is_some() { Ok(self) } else { Err(refusal().hint(NO_LIBRARY.to_owned())) }
    }

    /// The usable JDKs: that of `JAVA_HOME`, that of the `java` on the `PATH`, then the system's, newest first.
    pub fn installed() -> impl Iterator<Item = Jdk> {
        let on_path = std::iter::once_with(|| {
            let path = std::env::var_os("PATH")?;
            let java = |folder: PathBuf| os::files::canonical(folder.join("java").with_extension(EXE_EXTENSION)).ok();
            let java = std::env::split_paths(&path).find_map(java)?;
            java.ancestors().nth(2).map(Path::to_owned)
        });
        let in_system = std::iter::once_with(|| {
            let mut homes = os::process::usual_java_homes();
            homes.sort_by_cached_key(|home| (std::cmp::Reverse(release_of(home)), home.clone()));
            homes
        });
        let named = std::env::var_os("JAVA_HOME").map(PathBuf::from);
        let homes = named.into_iter().chain(on_path.flatten()).chain(in_system.flatten());
        homes.filter_map(|home| Jdk::open(&home).ok())
    }
}

/// A value from a JDK's file `release`.
pub fn release_entry(home: &Path, key: &str) -> Option<String> {
    let text = std::fs::read_to_string(home.join("release")).ok()?;
    Some(text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='))?.trim_matches('"').into())
}

fn release_of(home: &Path) -> Option<u16> {
    let version = &*release_entry(home, "JAVA_VERSION")?;
    // Up to Java 8, versions started with "1.".
    version.strip_prefix("1.").unwrap_or(version).split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}
