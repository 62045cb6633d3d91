//! Users' text, made safe to print.

/// The most characters of the input that a message quotes.
const QUOTED_CHARACTERS: usize = 40;

/// No more of a text than this is needed to quote it.
pub const QUOTED_BYTES: usize = 4 * (QUOTED_CHARACTERS + 1);

/// Turns control and invisible characters into escapes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    escaped
}

/// The start of a text, escaped.
pub fn quote(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(QUOTED_BYTES)]);
    match start.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => escape(&start[..cut]) + "...",
        None => escape(&start),
    }
}
