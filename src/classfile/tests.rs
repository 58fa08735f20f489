use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::assemble::ClassWriter;
use super::names::Names;
use super::{ClassError, ClassFile, Constant, Kind, ParseOptions, access, descriptor, instructions, modified_utf8};

const SINGLE: &[u8] = include_bytes!("../../samples/single-counter/Single.class");

#[test]
fn reads_members_lines_and_the_source_file() {
    let file = ClassFile::parse(SINGLE, ParseOptions::CHECKED).unwrap();
    assert_eq!(
        (file.name(), file.super_name(), file.source_file()),
        ("Single", Some("java/lang/Object"), Some("Single.java"))
    );
    let fields: Vec<_> = file.fields.iter().map(|field| file.pool.utf8(field.name)).collect();
    assert_eq!(fields, ["INSTANCE", "counter1", "counter2"]);
    let code = file.code(file.find_method("<clinit>", "()V").unwrap()).unwrap();
    let lines: Vec<_> = instructions(file.bytecode(&code)).filter_map(|(pc, _)| file.line_at(&code, pc)).collect();
    assert_eq!(lines, [2, 2, 2, 2, 4, 4, 4]);
}

#[test]
fn a_file_that_is_cut_short_or_too_long_is_malformed() {
    let cut = (0..SINGLE.len()).map(|length| SINGLE[..length].to_vec());
    for bytes in cut.chain([[SINGLE, &[0]].concat()]) {
        assert!(matches!(ClassFile::parse(bytes, ParseOptions::CHECKED), Err(ClassError::Format(_))));
    }
}

#[test]
fn takes_versions_from_45_to_that_of_the_library() {
    let options = ParseOptions { newest_version: 69, ..ParseOptions::CHECKED };
    for version in 40..75 {
        let bytes = [&SINGLE[..7], &[version], &SINGLE[8..]].concat();
        let is_refused = matches!(ClassFile::parse(bytes, options), Err(ClassError::UnsupportedVersion(_)));
        assert_eq!(is_refused, !(45..=69).contains(&version), "{version}");
    }
}

const FIELD_TYPE: &str = r"\[{0,3}([ZBCSIJFD]|L[a-zL()中]{1,4}(/[a-z]{1,3}){0,2};)";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_string_survives_the_constant_pool(
        units in prop::collection::vec(prop_oneof![0..3_u16, 0xD7FF..0xE001_u16, any::<u16>()], 0..12)
    ) {
        prop_assert!(!modified_utf8::encode(units.clone()).contains(&0));
        let mut class = ClassWriter::new(access::PUBLIC, "Probe", "java/lang/Object");
        let index = class.pool.string(units.clone());
        let file = ClassFile::parse(class.finish(), ParseOptions::CHECKED).unwrap();
        prop_assert!(matches!(file.pool.get(index), Constant::String(_)));
        prop_assert_eq!(file.pool.string_units(index), units);
    }

    #[test]
    fn a_method_descriptor_splits_into_its_parts(
        parameters in prop::collection::vec(FIELD_TYPE, 0..6), result in FIELD_TYPE
    ) {
        let method = format!("({}){result}", parameters.concat());
        prop_assert!(Names::check_method_type(Names { version: 61 }, &method).is_ok(), "{}", method);
        prop_assert_eq!(&descriptor::parameters(&method).collect::<Vec<_>>(), &parameters);
        prop_assert_eq!(descriptor::return_kind(&method), Kind::of(&result));
        prop_assert_eq!(descriptor::return_type(&method), result);
        let wide = parameters.iter().filter(|it| matches!(it.as_str(), "J" | "D")).count();
        prop_assert_eq!(descriptor::parameter_slots(&method), parameters.len() + wide);
    }

    #[test]
    fn only_references_have_class_names(field in FIELD_TYPE) {
        let again = descriptor::class_name(&field).map(descriptor::of_class);
        prop_assert_eq!(again.as_deref(), (Kind::of(&field) == Kind::Reference).then_some(&*field));
    }

    #[test]
    fn what_the_check_accepts_splits_without_loss(method in r"\([IJVL;\[a/)]{0,6}\)[IVL;a\[]{0,3}") {
        let parameters: String = descriptor::parameters(&method).collect();
        let parts = format!("({parameters}){}", descriptor::return_type(&method));
        prop_assert!(Names::check_method_type(Names { version: 61 }, &method).is_err() || parts == method, "{}", method);
    }
}
