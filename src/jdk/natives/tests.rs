use super::GROUPS;
use crate::classfile::{ClassFile, ParseOptions};
use crate::classpath::embedded;
use crate::classpath::testing::jdk_of_release;
use crate::jdk::image::Image;
use crate::natives::table::Body;

/// In the names of classes that only a Mac's JDK has. `make cross-test` checks that their natives are bound.
const OF_A_MAC: [&str; 4] = ["/Bsd", "/KQueue", "/MacOSX", "/UTI"];

fn images() -> Vec<Image> {
    let Some(further) = std::env::var_os("CORTADO_TEST_JDKS") else { return Vec::new() };
    let homes = [17, 21, 25].into_iter().filter_map(jdk_of_release).chain(std::env::split_paths(&further));
    homes.map(|home| Image::open(&home).unwrap()).collect()
}

fn parse(bytes: &'static [u8]) -> ClassFile {
    ClassFile::parse(bytes, ParseOptions::TRUSTED).unwrap()
}

#[test]
fn every_entry_is_declared_by_some_library() {
    let images = images();
    if images.is_empty() {
        return eprintln!("skipped: this needs the JDKs of tests/tools/install-jdks.sh");
    }
    let mut unused = Vec::new();
    for (classes, entries) in GROUPS
        .iter()
        .chain(crate::natives::GROUPS)
        .chain(&[crate::optimize::LEAVES])
        .copied()
        .flatten()
        .copied()
        .flatten()
    {
        let own = |name| embedded::class(name).or_else(|| super::reflection::added_class(name));
        let versions = |name| images.iter().filter_map(move |image| Some(image.class(name)?.1)).chain(own(name));
        let files: Vec<ClassFile> = classes.split('|').flat_map(versions).map(parse).collect();
        if files.is_empty() && OF_A_MAC.iter().any(|name| classes.contains(name)) {
            continue;
        }
        for (entry, pattern) in entries.iter().flat_map(|entry| entry.methods.split('|').map(move |it| (entry, it))) {
            let single = crate::natives::table::Entry::new(pattern, entry.body);
            let declares = |file: &ClassFile| {
                let mut methods =
                    file.methods.iter().filter(|it| it.access.is_native() || !matches!(entry.body, Body::Native(_)));
                methods.any(|method| single.matches(file.pool.utf8(method.name), file.pool.utf8(method.descriptor)))
            };
            if !files.iter().any(declares) {
                unused.push(format!("{classes} {pattern}"));
            }
        }
    }
    assert!(unused.is_empty(), "{unused:#?}");
}
