//! Splits the text of an `@argfile`, or of `JDK_JAVA_OPTIONS`, into arguments.

use std::iter::Peekable;
use std::str::Chars;

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

fn is_blank(character: char) -> bool {
    character.is_ascii_whitespace()
}

pub fn split(text: &str) -> Vec<String> {
    let mut characters = text.chars().peekable();
    let mut arguments = Vec::new();
    let mut argument: Option<String> = None;
    while let Some(character) = characters.next() {
        match character {
            '#' => {
                // As on `java`, a comment takes with it a word that it touches.
                argument = None;
                characters.find(|&it| is_line_break(it));
            }
            '"' | '\'' => read_quoted(&mut characters, character, argument.get_or_insert_default()),
            _ if is_blank(character) => arguments.extend(argument.take()),
            _ => argument.get_or_insert_default().push(character),
        }
    }
    arguments.extend(argument);
    arguments
}

/// Reads up to the closing quote or the end of the line. Only here is the backslash an escape.
fn read_quoted(characters: &mut Peekable<Chars>, quote: char, argument: &mut String) {
    while let Some(character) = characters.next_if(|&it| !is_line_break(it)).filter(|&it| it != quote) {
        if character != '\\' {
            argument.push(character);
            continue;
        }
        match characters.next() {
            Some('\n' | '\r') => while characters.next_if(|&it| is_blank(it)).is_some() {},
            Some('n') => argument.push('\n'),
            Some('r') => argument.push('\r'),
            Some('t') => argument.push('\t'),
            Some('f') => argument.push('\x0C'),
            other => argument.extend(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn line_ends_and_blanks_do_not_matter() {
        for text in ["-cp 作业 Main", "-cp\r\n\r\n作业  \r\nMain\r\n", "# all\n\t-cp 作业 # where\rMain\n\n"] {
            assert_eq!(split(text), ["-cp", "作业", "Main"], "{text:?}");
        }
    }

    #[test]
    fn quotes_keep_blanks_and_allow_escapes() {
        assert_eq!(split(r#"a" b"c 'd#e' "" C:\new "\t\\\"""#), ["a bc", "d#e", "", r"C:\new", "\t\\\""]);
        assert_eq!(split("\"one \\\r\n   two\" \"open\nnext"), ["one two", "open", "next"]);
    }
}
