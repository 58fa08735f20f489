//! Runs the commands in the README of each lesson. What they print is a snapshot, in `tests/suite/snapshots`.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::support::{self, children, file_name, root, test, tests};

pub fn tests() -> Vec<Trial> {
    let lessons =
        children(&root().join("samples")).into_iter().filter(|path| path.is_dir()).map(|path| file_name(&path));
    let snapshot =
        |name: String| test(format!("lessons::{name}"), move || insta::assert_snapshot!(&*name, play(&name, ""), ""));
    let others = tests![
        a_lesson_reads_the_same_on_either_library,
        classes_are_as_new_as_their_sources,
        the_index_lists_every_lesson,
        chinese
    ];
    lessons.map(snapshot).chain(others).collect()
}

fn play(lesson: &str, options: &str) -> String {
    // Some lessons write a page into the current folder.
    let scratch = tempfile::tempdir().unwrap();
    let folder = Path::new("samples").join(lesson);
    fs::create_dir_all(scratch.path().join(&folder)).unwrap();
    support::copy_folder(&root().join(&folder), &scratch.path().join(&folder));
    let readme = fs::read_to_string(root().join(folder).join("README.md")).unwrap();
    let run = |arguments: &str| {
        let mut command = support::cortado(scratch.path());
        let (screen, status) = support::transcript(command.args(options.split_whitespace()).args(arguments.split(' ')));
        // Frames of the library move whenever its sources do.
        let lines = screen.lines().filter(|line| !line.starts_with("\tat java."));
        // Which JDK it is depends on the machine.
        let lines = lines
            .map(|line| if line.starts_with("use   /") || line.starts_with("使用  /") { "use   a JDK" } else { line });
        format!("$ cortado {arguments}\n{}\n(status {status})\n\n", lines.collect::<Vec<_>>().join("\n"))
    };
    readme.lines().filter_map(|line| line.strip_prefix("    cortado ")).map(run).collect()
}

fn a_lesson_reads_the_same_on_either_library() {
    let on_jdk = format!("--jdk {}", support::compiler(17).unwrap().display());
    for lesson in children(&root().join("samples")).iter().filter(|path| path.is_dir()).map(|path| file_name(path)) {
        let [embedded, real] = ["--no-jdk", &on_jdk].map(|library| play(&lesson, library));
        let lines =
            |text: &str| text.lines().filter(|line| !line.starts_with("use ")).map(str::to_owned).collect::<Vec<_>>();
        // A seed decides about the library's actions too, and the two libraries differ in those.
        if !embedded.contains("--seed") {
            assert_eq!(lines(&embedded), lines(&real), "{lesson}");
        }
    }
}

fn chinese() {
    let lessons = [
        "single-counter",
        "passive-uses",
        "failed-initialization",
        "two-loaders",
        "lazy-resolution",
        "shadowed-jar",
        "references",
        "leaking-loader",
    ];
    insta::assert_snapshot!("chinese", lessons.map(|lesson| play(lesson, "--lang zh")).concat(), "");
}

fn classes_are_as_new_as_their_sources() {
    let samples = root().join("samples");
    let files = support::files_under(&samples);
    let sources = files.iter().filter(|file| file_name(file).ends_with(".java") || file.ends_with("build.sh"));
    let line = |file: &Path| {
        format!("{}  ./{}", support::sha256(&fs::read(file).unwrap()), file.strip_prefix(&samples).unwrap().display())
    };
    let recorded = fs::read_to_string(samples.join("sources.sha256")).unwrap();
    let lines: Vec<String> = sources.map(|file| line(file)).collect();
    let changed: Vec<_> = lines.iter().filter(|line| !recorded.contains(*line)).collect();
    assert!(changed.is_empty() && lines.len() == recorded.lines().count(), "run `make samples`: {changed:?}");
}

fn the_index_lists_every_lesson() {
    let index = fs::read_to_string(root().join("samples/README.md")).unwrap();
    for lesson in children(&root().join("samples")).iter().filter(|path| path.is_dir()) {
        let name = file_name(lesson);
        let readme = fs::read_to_string(lesson.join("README.md")).unwrap();
        let row = format!("| [{name}]({name}/) | {} |", &readme.lines().next().unwrap()[2..]);
        assert!(index.contains(&row), "samples/README.md lacks {row}");
    }
}
