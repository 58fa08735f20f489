//! A program's names and strings, made safe to show.

use crate::os::printable;

/// A Java string as a literal, cut short after `limit` characters.
pub fn literal(units: &[u16], quote: char, limit: usize) -> String {
    let mut shown = String::from(quote);
    let mut characters = char::decode_utf16(units.iter().copied());
    for character in characters.by_ref().take(limit) {
        match character {
            Ok('\t') => shown.push_str("\\t"),
            Ok(special) if special == quote || special == '\\' => shown.extend(['\\', special]),
            Ok(plain) => shown.push(plain),
            Err(lone) => shown.push_str(&format!("\\u{:04x}", lone.unpaired_surrogate())),
        }
    }
    shown.extend(characters.next().map(|_| '…'));
    shown.push(quote);
    printable(&shown)
}

/// A `float` or `double` as Java prints it, from Rust's shortest digits.
pub fn decimal<T: std::fmt::Debug + std::fmt::UpperExp + Into<f64> + Copy>(number: T) -> String {
    let size = number.into().abs();
    if size.is_infinite() {
        format!("{number:?}").replace("inf", "Infinity")
    } else if size.is_nan() || size == 0.0 || (1e-3..1e7).contains(&size) {
        format!("{number:?}")
    } else {
        let text = format!("{number:E}");
        if text.contains('.') { text } else { text.replace('E', ".0E") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_hides_nothing_and_obeys_nothing() {
        assert_eq!(literal(&[0x1b, 0x22, 0xd800, 0x4e2d, 0x202e], '"', 9), r#""\u001b\"\ud800中\u202e""#);
        assert_eq!(literal(&[0x61; 4], '"', 3), "\"aaa…\"");
    }

    #[test]
    fn decimals_read_as_in_java() {
        let shown = [1.0, 1e7, 1.5e-4, f64::NEG_INFINITY, f64::NAN].map(decimal);
        assert_eq!(shown, ["1.0", "1.0E7", "1.5E-4", "-Infinity", "NaN"]);
        assert_eq!(decimal(0.1_f32), "0.1");
    }
}
