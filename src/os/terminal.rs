//! Users' text, made safe to write into a line on a terminal.

/// Spells out the characters that a terminal would obey, or that would reorder the line, instead of showing them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_directional = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        match character {
            '\n' => shown.push_str("\\n"),
            '\t' => shown.push('\t'),
            _ if character.is_control() || is_directional => {
                shown.push_str(&format!("\\u{:04x}", u32::from(character)))
            }
            _ => shown.push(character),
        }
    }
    shown
}
