//! UTF-8, Unicode's tables, and floating-point numbers as text.

use std::fmt::LowerExp;

use crate::heap::{Ref, Slot};
use crate::natives::string::latin1;
use crate::natives::table::{Table, leaf, native, ok, some};
use crate::runtime::memory::{allocation, strings};
use crate::runtime::{Arguments, Result, Thread};
use unicode_general_category::{GeneralCategory, get_general_category};

const LOWERCASE_LETTER: u32 = 2;

pub const TABLE: Table = &[(
    super::CLASS,
    &[
        leaf("isAscii", |vm, args| {
            some(latin1(vm, args.object(0)).is_some_and(|bytes| bytes.iter().all(|byte| byte.get().is_ascii())))
        }),
        native("toUtf8", |thread, args| match String::from_utf16(&thread.vm.units(thread.non_null(args.object(0))?)) {
            Ok(text) => ok(allocation::new_bytes(thread, text.as_bytes())?),
            Err(_) => ok(Ref::NULL),
        }),
        native("fromUtf8", |thread, args| {
            let mut bytes = thread.vm.heap.to_vec::<u8>(thread.non_null(args.object(0))?);
            bytes.truncate(args.int(1) as usize);
            ok(String::from_utf8(bytes).map_or(Ok(Ref::NULL), |text| strings::new_string(thread, &text))?)
        }),
        native("doubleToString", |thread, args| ok(strings::new_string(thread, &decimal_text(args.get::<f64>(0)))?)),
        native("floatToString", |thread, args| ok(strings::new_string(thread, &decimal_text(args.get::<f32>(0)))?)),
        native("parseDecimal", |thread, args| {
            let text = strings::text_of(thread, args.object(0))?;
            // Rounding to a double first could turn a near tie between two floats into a tie.
            let value = if args.int(1) != 0 { text.parse::<f32>().map(f64::from) } else { text.parse() };
            ok(value.map_err(|_| thread.throw("java/lang/NumberFormatException", text))?)
        }),
        leaf("characterCategory", |_, args| some(category(args.get(0)))),
        leaf("isAlphabetic", |_, args| some(character(args).is_some_and(char::is_alphabetic))),
        leaf("isLowercase", |_, args| {
            some(category(args.get(0)) == LOWERCASE_LETTER || character(args).is_some_and(char::is_lowercase))
        }),
        leaf("isUppercase", |_, args| some(character(args).is_some_and(char::is_uppercase))),
        leaf("toLowerCase(I)", |_, args| some(character(args).map_or(args.get(0), |it| simple_lowercase(it) as u32))),
        leaf("toUpperCase(I)", |_, args| some(character(args).map_or(args.get(0), |it| simple_uppercase(it) as u32))),
        native("toLowerCase(Ljava/lang/String;)", |thread, args| map_text(thread, args, str::to_lowercase)),
        native("toUpperCase(Ljava/lang/String;)", |thread, args| map_text(thread, args, str::to_uppercase)),
    ],
)];

/// The text that `Double.toString` specifies: the shortest that reads back, but with at least two digits.
fn decimal_text<T: LowerExp + Into<f64> + Copy + std::str::FromStr + PartialEq>(value: T) -> String {
    let wide: f64 = value.into();
    if wide.is_nan() {
        return "NaN".into();
    }
    if wide.is_infinite() {
        return if wide > 0.0 { "Infinity".into() } else { "-Infinity".into() };
    }
    // Of the decimals with as many digits as the shortest, Java takes the nearest, and in a tie the even one.
    let shortest = format!("{value:e}");
    let count = shortest.bytes().take_while(|&byte| byte != b'e').filter(u8::is_ascii_digit).count();
    let nearest = format!("{value:.*e}", count.max(2) - 1);
    let text = if nearest.parse().is_ok_and(|back: T| back == value) { nearest } else { shortest };

    let (mantissa, exponent) = text.split_once('e').expect("the format is scientific");
    let exponent: i32 = exponent.parse().expect("an exponent is a number");
    let digits = mantissa.replace(['-', '.'], "");
    let (padded, point, suffix) = match exponent {
        -3..0 => ("0".repeat(-exponent as usize) + &digits, 1, String::new()),
        0..7 => (digits + "0000000", exponent as usize + 1, String::new()),
        _ => (digits, 1, format!("E{exponent}")),
    };
    let sign = if wide.is_sign_negative() { "-" } else { "" };
    format!("{sign}{}.{:0<1}{suffix}", &padded[..point], padded[point..].trim_end_matches('0'))
}

fn character(args: Arguments) -> Option<char> {
    char::from_u32(args.get(0)).filter(|&it| is_assigned(it))
}

/// The categories are those of Java 25's version of Unicode. Rust's own tables may know more characters.
fn is_assigned(character: char) -> bool {
    character.is_ascii() || get_general_category(character) != GeneralCategory::Unassigned
}

/// The number that `Character.getType` has for a code point's general category.
fn category(code_point: u32) -> u32 {
    const NAMES: [&str; 31] = [
        "Cn", "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Me", "Mc", "Nd", "Nl", "No", "Zs", "Zl", "Zp", "Cc", "Cf", "", "Co",
        "Cs", "Pd", "Ps", "Pe", "Pc", "Po", "Sm", "Sc", "Sk", "So", "Pi", "Pf",
    ];
    let name = match char::from_u32(code_point) {
        Some(character) => get_general_category(character).abbreviation(),
        None if code_point <= char::MAX.into() => "Cs",
        None => "Cn",
    };
    NAMES.iter().position(|&other| other == name).unwrap_or_default() as u32
}

/// The full mapping's first character. Only U+0130 has a second, a combining dot.
fn simple_lowercase(character: char) -> char {
    character.to_lowercase().next().filter(|&it| is_assigned(it)).unwrap_or(character)
}

/// Rust has only the full mapping. Where that is longer, the simple one changes nothing but Greek with a subscript.
fn simple_uppercase(character: char) -> char {
    let mut full = character.to_uppercase();
    let mut title_case = [8, 9].into_iter().filter_map(|distance| char::from_u32(character as u32 + distance));
    let one = if full.len() == 1 { full.next() } else { title_case.find(|&it| simple_lowercase(it) == character) };
    one.filter(|&it| is_assigned(it)).unwrap_or(character)
}

/// Maps each run of characters between lone surrogates. A string that does not change is returned itself.
fn map_text(thread: &Thread, args: Arguments, map: fn(&str) -> String) -> Result<Slot> {
    let units = thread.vm.units(thread.non_null(args.object(0))?);
    let mut mapped = Vec::new();
    let mut run = String::new();
    for character in char::decode_utf16(units.iter().copied()) {
        match character {
            Ok(character) if character.to_uppercase().chain([character]).all(is_assigned) => run.push(character),
            // Java's tables have nothing for these two, so each ends the run and stays as it is.
            Ok(newer) => {
                mapped.extend(map(&run).encode_utf16());
                run.clear();
                mapped.extend_from_slice(newer.encode_utf16(&mut [0; 2]));
            }
            Err(lone) => {
                mapped.extend(map(&run).encode_utf16());
                run.clear();
                mapped.push(lone.unpaired_surrogate());
            }
        }
    }
    mapped.extend(map(&run).encode_utf16());
    ok(if mapped == units { args.object(0) } else { strings::new_string_of_units(thread, &mapped)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_java_writes_them() {
        let doubles = [0.0, -0.0, 100.0, 0.001, 9.999e-4, 9999999.0, 1e7, 1e23, 5e-324, f64::NEG_INFINITY];
        let texts = "0.0 -0.0 100.0 0.001 9.999E-4 9999999.0 1.0E7 1.0E23 4.9E-324 -Infinity";
        assert_eq!(doubles.map(decimal_text).join(" "), texts);
        assert_eq!([0.1_f32, 1e-45, f32::MAX].map(decimal_text).join(" "), "0.1 1.4E-45 3.4028235E38");
    }

    #[test]
    fn simple_case_mappings_keep_the_length() {
        assert_eq!(['é', 'ß', 'ᾀ', 'ᾳ'].map(simple_uppercase), ['É', 'ß', 'ᾈ', 'ᾼ']);
        assert_eq!(simple_lowercase('İ'), 'i');
    }
}
