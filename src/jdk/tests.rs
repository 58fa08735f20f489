use super::choice::search;
use super::image::Image;
use super::installed::Jdk;
use super::look_ahead::core::{is_common_format, is_plain_pattern};
use crate::classfile::assemble::ClassWriter;
use crate::classfile::{ClassFile, MemberKind, ParseOptions};
use crate::classpath::testing::{Scratch, jdk_home};
use crate::launcher::{LibraryReason, Options, Start};

#[test]
fn only_a_program_that_stays_in_the_core_gets_the_embedded_library() {
    let reason = |owner: &str, name: &str, descriptor: &str| {
        let scratch = Scratch::new();
        let mut main = ClassWriter::new(0, "Main", "java/lang/Object");
        let mut helper = ClassWriter::new(0, "Helper", "java/lang/Thread");
        main.pool.class("Helper");
        helper.pool.member(MemberKind::Method, owner, name, descriptor);
        scratch.file("Main.class", main.finish());
        scratch.file("Helper.class", helper.finish());
        let options = Options { class_path: vec![scratch.path("")], ..Options::default() };
        let installed = || Jdk::open(&jdk_home()).into_iter().map(Ok);
        let (search, reason) = search(&options, &Start::Class("Main".into()), None, installed).unwrap();
        assert_eq!(search.found.is_none(), reason == LibraryReason::Suffices);
        reason
    };
    let lacks = |what: &str| LibraryReason::Lacks { what: what.into(), user: "Helper".into() };
    let outside = |what: &str| LibraryReason::OutsideCore { what: what.into(), user: "Helper".into() };
    assert_eq!(reason("Helper", "start", "()V"), LibraryReason::Suffices);
    assert_eq!(reason("course/Turtle", "move", "()V"), LibraryReason::Suffices);
    assert_eq!(reason("java/time/Year", "getValue", "()I"), lacks("java.time.Year"));
    assert_eq!(reason("java/lang/String", "absent", "()V"), lacks("java.lang.String.absent()"));
    assert_eq!(reason("java/io/File", "delete", "()Z"), outside("java.io.File"));
    assert_eq!(reason("Helper", "getId", "()J"), outside("Helper.getId()"));
}

#[test]
fn a_trimmed_image_serves_if_there_is_no_whole_jdk() {
    let scratch = Scratch::new();
    let home = scratch.path("base");
    let mut jlink = std::process::Command::new(jdk_home().join("bin/jlink"));
    assert!(jlink.args(["--add-modules", "java.base", "--output"]).arg(&home).status().unwrap().success());
    let installed = || Jdk::open(&home).into_iter().map(Ok);
    let options = Options { properties: [("user.language".into(), "de".into())].into(), ..Options::default() };
    let (search, _) = search(&options, &Start::Nothing, None, installed).unwrap();
    assert!(search.found.unwrap().is_trimmed() && search.passed_over.is_empty());
}

#[test]
fn only_simple_formats_and_patterns_are_in_the_core() {
    assert!(["", "%d%%%n", "%-10s|%,08.2f"].into_iter().all(is_common_format));
    assert!(!["%", "%tY", "%1$s", "%a", "%#x", "%10000d"].into_iter().any(is_common_format));
    assert!([",", r"\s+", r"\s*,\s*", r"\."].into_iter().all(is_plain_pattern));
    assert!(!["", r"\s*", "a|b", "a++", r"\G", "\\", "é"].into_iter().any(is_plain_pattern));
}

#[test]
fn a_folder_that_is_no_usable_jdk_is_refused() {
    let scratch = Scratch::new();
    let refusal = || Jdk::open(&scratch.path("")).err().unwrap().message;
    assert!(refusal().ends_with("it has no file 'release' that names a JAVA_VERSION"));
    scratch.file("release", "JAVA_VERSION=\"1.8.0_392\"\r\n");
    assert!(refusal().ends_with("it is Java 8, and Cortado runs on 17 and later"));
}

#[test]
fn finds_classes_and_packages_in_a_jdk_image() {
    let image = Image::open(&jdk_home()).unwrap();
    let (module, bytes) = image.class("java/sql/Driver").unwrap();
    assert_eq!(
        (module, ClassFile::parse(bytes, ParseOptions::CHECKED).unwrap().name()),
        ("java.sql", "java/sql/Driver")
    );
    assert_eq!(image.resource("/java.sql/java/sql/Driver.class"), Some(bytes));
    assert_eq!(image.module_of_package("java/util"), Some("java.base"));
    assert_eq!(
        (image.module_of_package("java"), image.class("java/lang/Absent"), image.class("Main")),
        (None, None, None)
    );
}

#[test]
fn refuses_a_file_that_is_no_image() {
    let scratch = Scratch::new();
    scratch.file("lib/modules", "not an image, but longer than its header");
    assert_eq!(Image::open(&scratch.path("")).err().unwrap().to_string(), "lib/modules is not a module image");
}
