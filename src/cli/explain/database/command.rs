//! Splitting the `command` of an entry into words.

use crate::Quoting;
use crate::parse::source::{Store, Word, split};

/// The words of a command from Windows.
pub fn split_as_windows(command: &str) -> Vec<String> {
    let (program, rest) = first_word(command);
    let program = (!program.is_empty()).then_some(program);
    let (rest, mut store) = (rest.as_bytes(), Store::new(rest.len(), Some(Quoting::Windows)));
    let words = split(rest, 0, Quoting::Windows, &mut store).words;
    let unquoted = |word: &Word| String::from_utf8_lossy(store.get(rest, word.text)).into_owned();
    program.into_iter().chain(words.iter().map(unquoted)).collect()
}

/// The first word as Windows reads it, and the rest. A program's name has no escapes: it ends at
/// the first blank outside quotes.
fn first_word(command: &str) -> (String, &str) {
    let (command, mut is_quoted) = (command.trim_ascii_start(), false);
    let end = command.find(|character: char| {
        is_quoted ^= character == '"';
        character.is_ascii_whitespace() && !is_quoted
    });
    let (word, rest) = command.split_at(end.unwrap_or(command.len()));
    (word.replace('"', ""), rest)
}

/// The words of a command from a POSIX system. Nothing is expanded, and `#` starts no comment.
///
/// The format names only `"` and `\` as special. Meson writes single quotes too, and clang's tools
/// read them, so a pair of those quotes its text, and a lone one is an ordinary character.
///
/// `None` if a double quote stays open.
pub fn split_posix(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word) = (Vec::new(), None::<String>);
    let (mut characters, mut is_quoted) = (command.chars(), false);
    while let Some(character) = characters.next() {
        if character.is_ascii_whitespace() && !is_quoted {
            words.extend(word.take());
            continue;
        }
        let (text, rest) = (word.get_or_insert_default(), characters.as_str());
        match character {
            '"' => is_quoted = !is_quoted,
            // Within double quotes, a shell keeps the backslash before any other character.
            '\\' if !is_quoted || rest.starts_with(['"', '\\', '$', '`']) => {
                text.push(characters.next().unwrap_or(character));
            }
            '\'' if !is_quoted => match rest.split_once('\'') {
                Some((quoted, after)) => {
                    text.push_str(quoted);
                    characters = after.chars();
                }
                None => text.push(character),
            },
            _ => text.push(character),
        }
    }
    words.extend(word);
    (!is_quoted).then_some(words)
}
