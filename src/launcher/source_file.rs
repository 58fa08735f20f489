//! `cortado Hello.java`: the JDK's compiler runs on a Cortado of its own, and the program then starts like any other.
//! So the views show nothing of the compiler, and a program that the embedded library suffices for runs on that.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::error::LaunchError;
use super::jdk::Jdk;
use super::options::{LibraryRequest, Options};
use crate::classfile::{ClassFile, ParseOptions};

const COMPILER: &str = "com/sun/tools/javac/Main";

/// The classes of a source file. Dropping this removes them.
pub struct Compiled {
    pub folder: TempDir,
    pub main_class: String,
}

pub fn compile(source: &Path, options: &Options) -> Result<Compiled, LaunchError> {
    let jdk = match &options.library {
        LibraryRequest::Jdk(home) => Some(Jdk::open(home)?),
        _ => Jdk::installed().find(|jdk| jdk.image.class(COMPILER).is_some()),
    };
    let jdk = jdk.ok_or_else(|| {
        let hint = "Install JDK 17, 21 or 25, or name one with --jdk.".to_owned();
        LaunchError::new("Error: running a source file takes a JDK's compiler, and none was found").hint(hint)
    })?;
    let failed = |error: io::Error| LaunchError::new(format!("error: cannot compile {}: {error}", source.display()));
    let folder = tempfile::tempdir().map_err(failed)?;
    if !run_compiler(&jdk, source, folder.path(), options).map_err(failed)? {
        return Err(LaunchError::new("error: compilation failed"));
    }
    let main_class =
        main_class(folder.path(), source).ok_or_else(|| LaunchError::new("error: no class declared in source file"))?;
    Ok(Compiled { folder, main_class })
}

fn run_compiler(jdk: &Jdk, source: &Path, output: &Path, options: &Options) -> io::Result<bool> {
    let mut command = Command::new(std::env::current_exe()?);
    command.env_remove("JDK_JAVA_OPTIONS").env_remove("JAVA_TOOL_OPTIONS").env_remove("CLASSPATH").stdin(Stdio::null());
    command.arg("--jdk").arg(&jdk.home).arg(COMPILER);
    command.args([
        "-g",
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-Xdiags:verbose",
        "-Xlint:deprecation,unchecked,-options",
    ]);
    command.arg("-d").arg(output).arg("-cp").arg(std::env::join_paths(&options.class_path).map_err(io::Error::other)?);
    if options.source_release.is_some() || options.preview {
        command.arg("--release").arg(options.source_release.clone().unwrap_or_else(|| jdk.release.to_string()));
    }
    command.args(options.preview.then_some("--enable-preview"));
    Ok(command.arg(source).status()?.success())
}

/// The first top-level class of the file that has a `main` method, else the first.
fn main_class(folder: &Path, source: &Path) -> Option<String> {
    let mut waiting = vec![folder.to_owned()];
    let mut classes = Vec::new();
    while let Some(path) = waiting.pop() {
        waiting.extend(path.read_dir().into_iter().flatten().flatten().map(|file| -> PathBuf { file.path() }));
        classes.extend(std::fs::read(path).ok().and_then(|bytes| ClassFile::parse(bytes, ParseOptions::INSPECT).ok()));
    }
    classes
        .retain(|class| class.nest_host().is_none() && class.source_file().is_some_and(|name| source.ends_with(name)));
    let rank = |class: &&ClassFile| {
        let lacks_main = class.methods.iter().all(|method| class.pool.utf8(method.name) != "main");
        let bodies = class.methods.iter().filter_map(|method| class.code(method));
        (lacks_main, bodies.flat_map(|code| class.line_numbers(&code)).map(|(_, line)| line).min())
    };
    classes.iter().min_by_key(rank).map(|class| class.name().to_owned())
}
