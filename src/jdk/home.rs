//! `--make-home`: a folder that tools take for a JDK, and whose `bin/java` is Cortado.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::installed::{self, Jdk};
use crate::launcher::{LaunchError, LibraryRequest, sentences_on};
use crate::os;

/// The file that marks a made home. It names the JDK that the links lead to.
const MARK: &str = "cortado-home";

/// The made home whose `bin/java` is running, if one is.
pub fn own() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let home = program.parent()?.parent()?;
    (program.file_stem()? == "java" && home.join(MARK).is_file()).then(|| home.to_owned())
}

pub fn version_of(home: &Path) -> Option<String> {
    installed::release_entry(home, "JAVA_RUNTIME_VERSION").or_else(|| installed::release_entry(home, "JAVA_VERSION"))
}

/// Makes the home, or renews one that was made before. Returns what to tell the user.
pub fn make(folder: &Path, library: &LibraryRequest) -> Result<String, LaunchError> {
    let refuse = |why: &str| LaunchError::new(format!("Error: cannot make a Java home in {}: {why}", folder.display()));
    let jdk = match library {
        LibraryRequest::Jdk(home) => Jdk::open(home)?,
        LibraryRequest::Embedded => {
            return Err(refuse("a home is made from a JDK").hint("Leave out --no-jdk.".to_owned()));
        }
        LibraryRequest::Automatic => {
            let search = installed::Search::among(Jdk::installed(), |_| None);
            let hint = format!("{}{}", installed::ADVICE, sentences_on(&search.passed_over));
            search.found.ok_or_else(|| refuse("no JDK was found").hint(hint))?
        }
    };
    // `JAVA_HOME` may well name a made home, even this one.
    let original = fs::read_to_string(jdk.home.join(MARK)).map_or(jdk.home, |path| path.trim_end().into());
    let is_taken = folder.read_dir().is_ok_and(|mut files| files.next().is_some());
    if is_taken && !folder.join(MARK).is_file() {
        return Err(refuse("it is not empty").hint("Name a new folder.".to_owned()));
    }
    let home = fill(folder, &original).map_err(|error| refuse(&error.to_string()))?;
    Ok(format!("{} is now a home of Java {}, made from {}.\n", home.display(), jdk.release, original.display()))
}

fn fill(folder: &Path, jdk: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder.join("bin"))?;
    let home = os::files::canonical(folder)?;
    fs::write(home.join(MARK), format!("{}\n", jdk.display()))?;
    let java = format!("java{}", std::env::consts::EXE_SUFFIX);
    link_all(jdk, &home, "bin")?;
    link_all(&jdk.join("bin"), &home.join("bin"), &java)?;
    // A copy, because tools follow a link to find the home. It takes the old one's place at once, which may be running.
    let copy = home.join("bin/java.new");
    fs::copy(std::env::current_exe()?, &copy)?;
    fs::rename(copy, home.join("bin").join(java))?;
    Ok(home)
}

/// Replaces the links in `folder` by one to each file of `original`, but for one.
fn link_all(original: &Path, folder: &Path, except: &str) -> io::Result<()> {
    for old in os::files::names_in(folder)?.iter().map(|name| folder.join(name)).filter(|it| it.is_symlink()) {
        fs::remove_file(old)?;
    }
    for name in os::files::names_in(original)?.iter().filter(|&name| name != except) {
        os::files::link(&original.join(name), &folder.join(name))?;
    }
    Ok(())
}
