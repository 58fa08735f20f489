use std::path::PathBuf;

use super::error::LaunchError;
use super::hints;
use super::options::{Command, Options, Program, parse};
use super::plan::Plan;
use crate::classfile::assemble::ClassWriter;
use crate::classfile::{ClassFile, ParseOptions, access, opcode};
use crate::classpath::testing::Scratch;

const MAIN: &str = "([Ljava/lang/String;)V";

fn read(arguments: &[&str], environment: &[(&str, &str)]) -> Result<(Program, Options), LaunchError> {
    let variable = |name: &str| environment.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
    match parse(arguments.iter().map(|&argument| argument.into()).collect(), variable)? {
        Command::Run(program, options) => Ok((program, *options)),
        other => panic!("{other:?}"),
    }
}

fn class(name: &str, flags: u16, main: &str) -> ClassWriter {
    let mut class = ClassWriter::new(access::PUBLIC, name, "java/lang/Object");
    class.method(flags, "main", main, 0, |code| _ = code.op(opcode::RETURN));
    class
}

fn runnable(name: &str) -> Vec<u8> {
    class(name, access::PUBLIC | access::STATIC, MAIN).finish()
}

#[test]
fn options_end_at_the_main_class() {
    let line = ["-server", "-Dx=1", "-Dx=a=b", "-Xmx64M", "--class-path=a:", "Main", "-cp", "@x", ""];
    let (program, options) = read(&line, &[("CLASSPATH", "ignored"), ("LANG", "zh_CN.UTF-8")]).unwrap();
    assert_eq!(
        (program, options.arguments),
        (Program::Class("Main".into()), ["-cp", "@x", ""].map(String::from).into())
    );
    assert_eq!(options.class_path, ["a", ""].map(PathBuf::from));
    assert_eq!((options.max_heap, &*options.properties["x"]), (Some(64 << 20), "a=b"));
    #[cfg(feature = "explain")]
    assert_eq!(options.views.language, crate::explain::Language::Chinese);
}

#[test]
fn the_command_line_overrides_argument_files_and_the_environment() {
    let scratch = Scratch::new();
    let file = format!("@{}", scratch.file("run.args", "-Da=file -Db=file\r\n--add-opens\r\n").display());
    let line = [&file, "m/p=ALL-UNNAMED", "-Da=line", "-jar", "-ea", "a.jar"];
    let (program, options) = read(&line, &[("JDK_JAVA_OPTIONS", "-Db=outer '-Dc=x y'")]).unwrap();
    assert_eq!(program, Program::Jar("a.jar".into()));
    let keys = ["a", "b", "c", "jdk.module.addopens.0"];
    assert_eq!(keys.map(|key| &options.properties[key]), ["line", "file", "x y", "m/p=ALL-UNNAMED"]);
}

#[test]
fn a_variable_cannot_decide_what_runs() {
    let scratch = Scratch::new();
    let file = format!("'@{}'", scratch.file("run.args", "-ea Other").display());
    let refusal = |variable, text| read(&["Main"], &[(variable, text)]).unwrap_err().message;
    for option in ["-jar", "-version", "--module=m", "--dry-run", "-h"] {
        let expected = format!("Error: Option {option} is not allowed in environment variable JDK_JAVA_OPTIONS");
        assert_eq!(refusal("JDK_JAVA_OPTIONS", option), expected);
        assert_eq!(refusal("JAVA_TOOL_OPTIONS", option), format!("Unrecognized option: {option}"));
    }
    for text in ["-Da=1 Other", &file] {
        assert!(refusal("JDK_JAVA_OPTIONS", text).starts_with("Error: Cannot specify main class"));
    }
    assert_eq!(refusal("JAVA_TOOL_OPTIONS", "Other"), "Unrecognized option: Other");
    let (program, _) = read(&["Main"], &[("JDK_JAVA_OPTIONS", "-cp lib"), ("JAVA_TOOL_OPTIONS", "-ea")]).unwrap();
    assert_eq!(program, Program::Class("Main".into()));
}

#[test]
fn a_wildcard_stands_for_the_jars_of_a_folder() {
    let scratch = Scratch::new();
    let files = ["lib/a.jar", "lib/b.JAR", "lib/c.zip", "lib/deep/d.jar"].map(|name| scratch.file(name, ""));
    assert_eq!(read(&["-cp", scratch.path("lib/*").to_str().unwrap(), "Main"], &[]).unwrap().1.class_path, files[..2]);
}

#[test]
fn bad_options_get_the_line_of_java_and_a_hint() {
    let refusal = |option| read(&[option, "Main"], &[]).unwrap_err().to_string();
    assert_eq!(refusal("--classpath"), "Unrecognized option: --classpath\nHint: Did you mean --class-path?");
    assert!(refusal("-Xmx512").ends_with("Too small maximum heap\nHint: That is 512 bytes. Did you mean -Xmx512m?"));
    assert!(refusal("-Xmx1.5g").starts_with("Invalid maximum heap size: -Xmx1.5g\n"));
    assert!(refusal("-Xmn0").starts_with("Invalid initial young generation size: -Xmn0\n"));
    assert!(refusal("-Xmx33g").contains("at most 32 GiB"));
    assert_eq!(read(&["-cp"], &[]).unwrap_err().message, "Error: -cp requires class path specification");
}

#[test]
fn a_missing_main_class_gets_a_hint_from_the_disk() {
    let scratch = Scratch::new();
    scratch.file("HelloWorld.class", runnable("HelloWorld"));
    scratch.file("Draft.java", "");
    scratch.file("school/Week1.class", runnable("school/Week1"));
    let hint = |name, entry: PathBuf| {
        hints::main_class_failed(name, "java.lang.ClassNotFoundException", name, &[entry]).hint.unwrap()
    };
    let root = scratch.path("");
    assert_eq!(hint("Absent.class", root.clone()), "Give the class, not the file: cortado Absent");
    assert!(hint("helloworld", root.clone()).ends_with("Did you mean HelloWorld?"));
    assert!(hint("Draft", root.clone()).contains("Found Draft.java but no Draft.class"));
    assert!(hint("Week1", root).ends_with(" school.Week1"));
    assert_eq!(hint("Main", ".;lib".into()), "No entry .;lib exists. The separator here is ':'.");
    let message = "Week1 (wrong name: school/Week1)";
    let error = hints::main_class_failed("Week1", "java.lang.NoClassDefFoundError", message, &[scratch.path("school")]);
    assert!(error.hint.unwrap().starts_with("This class is in package school. Run: cortado -cp /"));
}

#[test]
fn a_wrong_main_method_is_named() {
    let refusal = |flags, main| {
        let class = ClassFile::parse(class("Main", flags, main).finish(), ParseOptions::CHECKED).unwrap();
        hints::no_main_method(&class).to_string()
    };
    assert!(
        refusal(access::PUBLIC | access::STATIC, "(Ljava/lang/String;)V")
            .ends_with("Found main(String); it needs String[].")
    );
    assert!(refusal(access::STATIC, MAIN).ends_with("Found main(String[]), but it is not public."));
    assert!(refusal(access::PUBLIC, MAIN).starts_with("Error: Main method is not static in class Main,"));
}

#[test]
fn a_jar_that_cannot_start_says_why() {
    let scratch = Scratch::new();
    let hint = |jar| Plan::new(Program::Jar(jar), Options::default()).err().unwrap().hint.unwrap();
    let with = |manifest: &[u8]| {
        scratch.jar("a.jar", &[("META-INF/MANIFEST.MF", manifest), ("p/App.class", &runnable("p/App"))])
    };
    assert!(hint(with(b"A: b\n")).starts_with("p.App in this jar has a main method: cortado -cp "));
    assert!(hint(with(b"Main-Class: p.App")).contains("no line break"));
    assert!(hint(with(b"A: b\r\n\r\nMain-Class: p.App\r\n")).contains("after a blank line"));
    assert!(hint(with(b"Main-Class:p.App\n")).contains("a colon, a space"));
    assert!(hint(scratch.path("b.jar")).ends_with("/a.jar"));
}
