use super::testing::Scratch;
use super::*;
use crate::classfile::{ClassFile, ParseOptions};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

fn text(class_path: &ClassPath, name: &str) -> Option<String> {
    class_path.find(name).unwrap().map(|found| String::from_utf8(found.bytes).unwrap())
}

#[test]
fn searches_from_left_to_right_past_missing_and_damaged_entries() {
    let scratch = Scratch::new();
    scratch.file("作业 1/a", "folder");
    let jar = scratch.jar("b.jar", &[("a", b"jar"), ("包/b", b"only")]);
    let class_path = ClassPath::new([scratch.path("gone"), scratch.file("bad.jar", "PK"), scratch.path("作业 1"), jar]);
    assert_eq!(text(&class_path, "a").unwrap(), "folder");
    assert_eq!(text(&class_path, "包/b").unwrap(), "only");
    assert_eq!(text(&class_path, "c"), None);
}

#[test]
fn a_name_cannot_leave_its_folder() {
    let scratch = Scratch::new();
    scratch.file("classes/p/inside", "inside");
    let outside = scratch.file("outside", "outside");
    let class_path = ClassPath::new([scratch.path("classes")]);
    assert_eq!(text(&class_path, "p/../p/inside").unwrap(), "inside");
    assert_eq!(text(&class_path, "../outside"), None);
    assert_eq!(text(&class_path, outside.to_str().unwrap()), None);
}

#[test]
fn follows_manifests_also_in_a_circle() {
    let scratch = Scratch::new();
    let first = scratch.jar("a.jar", &[(MANIFEST, b"Class-Path: my%20lib/b.\r\n jar conf/ plain\r\n")]);
    scratch.jar("my lib/b.jar", &[(MANIFEST, b"Class-Path: ../a.jar\n"), ("b", b"b")]);
    scratch.file("conf/c", "c");
    scratch.file("plain/d", "d");
    let class_path = ClassPath::new([first]);
    assert_eq!(["b", "c", "d"].map(|name| text(&class_path, name)), [Some("b".into()), Some("c".into()), None]);
    assert_eq!(class_path.entries().count(), 3);
}

#[test]
fn a_multi_release_jar_serves_the_newest_usable_version() {
    let scratch = Scratch::new();
    let files: [(&str, &[u8]); 4] = [
        ("a", b"base"),
        ("META-INF/versions/11/a", b"11"),
        ("META-INF/versions/21/a", b"21"),
        (MANIFEST, b"multi-release: TRUE\n"),
    ];
    let multi = scratch.jar("multi.jar", &files);
    let plain = scratch.jar("plain.jar", &files[..3]);
    assert_eq!(text(&ClassPath::new([multi.clone()]).for_release(17), "a").unwrap(), "11");
    assert_eq!(text(&ClassPath::new([multi]), "a").unwrap(), "21");
    assert_eq!(text(&ClassPath::new([plain]), "a").unwrap(), "base");
}

#[test]
fn an_entry_that_inflates_too_far_spoils_no_other() {
    let scratch = Scratch::new();
    let class_path = ClassPath::new([scratch.jar("a.jar", &[("huge", &vec![0; 129 << 20]), ("small", b"fine")])]);
    assert!(class_path.find("huge").is_err_and(|error| error.is_too_large()));
    assert_eq!(text(&class_path, "small").unwrap(), "fine");
}

#[test]
fn a_jar_with_any_byte_changed_or_cut_is_read_or_refused() {
    let scratch = Scratch::new();
    let good = std::fs::read(scratch.jar("a.jar", &[(MANIFEST, b"A: b\n"), ("a", b"contents")])).unwrap();
    // As on `java`, no checksum is compared. So a change to the data, or to where it is said to lie, may go unnoticed.
    let mut unnoticed = 0;
    for position in 0..good.len() {
        let mut changed = good.clone();
        changed[position] ^= 0xFF;
        for bytes in [&changed[..], &good[..position]] {
            let found = ClassPath::new([scratch.file("b.jar", bytes)]).find("a").ok().flatten();
            unnoticed += usize::from(found.is_some_and(|found| found.bytes != b"contents"));
        }
    }
    assert!(unnoticed <= b"contents".len() + 2, "{unnoticed}");
}

#[test]
fn a_jar_may_have_a_script_before_it_and_a_manifest_in_lower_case() {
    let scratch = Scratch::new();
    let plain = std::fs::read(scratch.jar("a.jar", &[("meta-inf/manifest.mf", b"A: b\n"), ("a", b"a")])).unwrap();
    let jar = scratch.file("b.jar", [b"#!/bin/sh\n", &plain[..], b"padding"].concat());
    assert_eq!(Entry::open(&jar, 17).unwrap().manifest.get("A"), Some("b"));
    assert_eq!(text(&ClassPath::new([jar]), "a").unwrap(), "a");
}

#[test]
fn a_jar_may_have_more_files_than_its_end_record_can_count() {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for number in 0..=70_000 {
        writer.start_file(number.to_string(), stored.large_file(number == 70_000)).unwrap();
    }
    std::io::Write::write_all(&mut writer, b"last").unwrap();
    let scratch = Scratch::new();
    let jar = scratch.file("a.jar", writer.finish().unwrap().into_inner());
    assert_eq!(text(&ClassPath::new([jar]), "70000").unwrap(), "last");
}

#[test]
fn reads_manifests_as_people_save_them() {
    for text in ["Main-Class: a.B\n", "A: b\r\nMain-Class: a.B  \r\n\r\n", "main-class: a\r .B\r\rMain-Class: c\r"] {
        assert_eq!(Manifest::parse(text.as_bytes()).get("Main-Class"), Some("a.B"), "{text:?}");
    }
    assert_eq!(Manifest::parse(b"A: \xE4\xBD\n \x9C\n").get("A"), Some("作"));
    let unterminated = Manifest::parse(b"A: b\nMain-Class: B");
    assert_eq!((unterminated.get("Main-Class"), unterminated.unterminated.as_deref()), (None, Some("Main-Class: B")));
    assert_eq!(Manifest::parse(b"Main-Class:B\n").malformed.as_deref(), Some("Main-Class:B"));
}

#[test]
fn every_embedded_class_is_found_under_its_own_name() {
    assert!(embedded::class("java/lang/Object").is_some());
    for name in embedded::class_names() {
        ClassFile::parse(embedded::class(name).unwrap(), ParseOptions { name: Some(name), ..ParseOptions::CHECKED })
            .unwrap();
    }
}
