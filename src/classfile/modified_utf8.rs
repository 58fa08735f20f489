//! The JVM's own text encoding (JVMS 4.4.7): each UTF-16 unit on its own, and never a zero byte.

/// Whether each byte stands for itself, which a zero does not. Without an early exit, it checks many at a time.
pub(super) fn is_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |is_ascii, &byte| is_ascii & (byte as i8 > 0))
}

/// The UTF-16 units of `bytes`, or `None` if they are malformed. Old compilers wrote `overlong` forms.
pub fn decode(mut bytes: &[u8], overlong: bool) -> Option<Vec<u16>> {
    let bits = |byte: u8| u16::from(byte & 0x3F);
    let mut units = Vec::with_capacity(bytes.len());
    while !bytes.is_empty() {
        let (unit, length) = match *bytes {
            [first @ 0x01..=0x7F, ..] => (first.into(), 1),
            [first @ 0xC0..=0xDF, second @ 0x80..=0xBF, ..] => (bits(first) << 6 | bits(second), 2),
            [first @ 0xE0..=0xEF, second @ 0x80..=0xBF, third @ 0x80..=0xBF, ..] => {
                (bits(first & 0x0F) << 12 | bits(second) << 6 | bits(third), 3)
            }
            _ => return None,
        };
        if length != encoded_length(unit) && !overlong {
            return None;
        }
        units.push(unit);
        bytes = &bytes[length..];
    }
    Some(units)
}

pub fn encode(units: impl IntoIterator<Item = u16>) -> Vec<u8> {
    let continuation = |bits: u16| 0x80 | (bits & 0x3F) as u8;
    let mut bytes = Vec::new();
    for unit in units {
        match encoded_length(unit) {
            1 => bytes.push(unit as u8),
            2 => bytes.extend([0xC0 | (unit >> 6) as u8, continuation(unit)]),
            _ => bytes.extend([0xE0 | (unit >> 12) as u8, continuation(unit >> 6), continuation(unit)]),
        }
    }
    bytes
}

fn encoded_length(unit: u16) -> usize {
    match unit {
        0x01..=0x7F => 1,
        0 | 0x80..=0x7FF => 2,
        _ => 3,
    }
}
