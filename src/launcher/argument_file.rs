//! Splits an `@argfile`, or a variable such as `JDK_JAVA_OPTIONS`, into arguments.

use std::iter::Peekable;
use std::str::Chars;

use encoding_rs::{Encoding, UTF_8};

use super::error::LaunchError;
use crate::os;

/// The arguments in a file. It is UTF-8, unless it has a byte order mark or is in the code page of this Windows.
pub fn read(file: &str) -> Result<Vec<String>, LaunchError> {
    let bytes = std::fs::read(file).map_err(|error| {
        LaunchError::new(format!("Error: could not open `{file}'")).hint(format!("Reading it failed: {error}."))
    })?;
    let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { code_page().unwrap_or(UTF_8) };
    let (text, encoding, has_errors) = encoding.decode(&bytes);
    let arguments = split(&text);
    // What a comment is written in does not matter.
    match arguments.iter().find(|argument| has_errors && argument.contains(char::REPLACEMENT_CHARACTER)) {
        None => Ok(arguments),
        Some(garbled) => {
            let message = format!("Error: the argument {garbled} in `{file}' is not valid {}", encoding.name());
            Err(LaunchError::new(message).hint("Save the file as UTF-8.".to_owned()))
        }
    }
}

fn code_page() -> Option<&'static Encoding> {
    let (_, name) = os::process::properties().into_iter().find(|(key, _)| *key == "native.encoding")?;
    let label = match name.as_str() {
        "MS874" => "windows-874",
        "MS949" => "windows-949",
        "MS950" => "big5",
        same => same,
    };
    Encoding::for_label(label.as_bytes())
}

/// The options in the variable `name`. Quotes keep blanks; unlike a file, it has neither comments nor escapes.
pub fn split_variable(name: &str, text: &str) -> Result<Vec<String>, LaunchError> {
    let mut arguments = Vec::new();
    let mut argument: Option<String> = None;
    let mut open_quote = None;
    for character in text.chars() {
        match open_quote {
            Some(quote) if character == quote => open_quote = None,
            None if matches!(character, '"' | '\'') => {
                open_quote = Some(character);
                argument.get_or_insert_default();
            }
            None if is_blank(character) => arguments.extend(argument.take()),
            _ => argument.get_or_insert_default().push(character),
        }
    }
    if open_quote.is_some() {
        return Err(LaunchError::new(format!("Error: Unmatched quote in environment variable {name}")));
    }
    arguments.extend(argument);
    Ok(arguments)
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

fn is_blank(character: char) -> bool {
    character.is_ascii_whitespace()
}

fn split(text: &str) -> Vec<String> {
    let mut characters = text.chars().peekable();
    let mut arguments = Vec::new();
    let mut argument: Option<String> = None;
    // How much of `argument` came before its latest closing quote.
    let mut quoted_length = 0;
    while let Some(character) = characters.next() {
        match character {
            '#' => {
                characters.find(|&it| is_line_break(it));
                while characters.next_if(|&it| is_blank(it)).is_some() {}
                // As on `java`, a comment takes with it the text that it touches, back to a closing quote.
                // What is left is the start of the next argument, if there is one.
                match &mut argument {
                    Some(text) if quoted_length > 0 && characters.peek().is_some() => text.truncate(quoted_length),
                    _ => argument = None,
                }
            }
            '"' | '\'' => {
                let text = argument.get_or_insert_default();
                read_quoted(&mut characters, character, text);
                quoted_length = text.len();
            }
            _ if is_blank(character) => {
                arguments.extend(argument.take());
                quoted_length = 0;
            }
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
    use super::{read, split, split_variable};
    use crate::classpath::testing::Scratch;

    #[test]
    fn a_variable_has_quotes_but_no_comments_or_escapes() {
        let options = split_variable("V", "-Da=#1\n-Db=\"C:\\new 'x'\"y  '' #c").unwrap();
        assert_eq!(options, ["-Da=#1", "-Db=C:\\new 'x'y", "", "#c"]);
        assert!(split_variable("V", "-Da='b").unwrap_err().message.contains("Unmatched quote"));
    }

    #[test]
    fn a_file_is_decoded_or_refused() {
        let scratch = Scratch::new();
        let arguments = |bytes: &[u8]| read(scratch.file("args", bytes).to_str().unwrap());
        assert_eq!(arguments("\u{FEFF}-cp 作业".as_bytes()).unwrap(), ["-cp", "作业"]);
        assert_eq!(arguments(b"\xFF\xFEa\0 \0\x5C\x4F").unwrap(), ["a", "作"]);
        assert_eq!(arguments(b"# \xD7\xF7\nMain").unwrap(), ["Main"]);
        if !crate::os::IS_WINDOWS {
            assert!(arguments(b"-Da=\xD7\xF7").unwrap_err().message.contains("is not valid UTF-8"));
        }
    }

    #[test]
    fn line_ends_and_blanks_do_not_matter() {
        for text in ["-cp 作业 Main", "-cp\r\n\r\n作业  \r\nMain\r\n", "# all\n\t-cp 作业 # where\rMain\n\n"] {
            assert_eq!(split(text), ["-cp", "作业", "Main"], "{text:?}");
        }
    }

    #[test]
    fn a_comment_spares_what_is_quoted() {
        assert_eq!(split("\"x\"#c\ny"), ["xy"]);
        assert_eq!(split("a'b'c#d\r\n  # e\n f g#h\ni 'j'#k\n"), ["abf", "i"]);
    }

    #[test]
    fn quotes_keep_blanks_and_allow_escapes() {
        assert_eq!(split(r#"a" b"c 'd#e' "" C:\new "\t\\\"""#), ["a bc", "d#e", "", r"C:\new", "\t\\\""]);
        assert_eq!(split("\"one \\\r\n   two\" \"open\nnext"), ["one two", "open", "next"]);
    }
}
