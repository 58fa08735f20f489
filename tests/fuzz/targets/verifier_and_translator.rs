#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    cortado::fuzzing::verify_and_translate(bytes);
});
