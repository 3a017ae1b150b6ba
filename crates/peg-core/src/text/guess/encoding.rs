//! From bytes to text.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::limits::MAX_TEXT_BYTES;
use crate::text::Legend;
use crate::{ParseError, ParseErrorKind};

/// What Windows-1252 has at 0x80 to 0x9f. The rest of it agrees with Unicode.
const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// The text of a file, without a byte-order mark (feature `guess`).
///
/// UTF-16 and UTF-32 are known by that mark, or by their zero bytes. Anything else is UTF-8 if it
/// can be, and otherwise Windows-1252.
///
/// ```
/// assert_eq!(peg_core::text::decode(b"\xff\xfex\0x\0.\0")?, "xx.");
/// # Ok::<(), peg_core::ParseError>(())
/// ```
///
/// # Errors
/// If the bytes are not text, or there are more than [`MAX_TEXT_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(ParseError::new(1, 1, ParseErrorKind::TooLong));
    }
    let text = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [_, _, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, ..] => utf32(bytes, u32::from_be_bytes),
        _ => match bytes.iter().position(|&byte| byte == 0) {
            Some(_) if bytes.len() % 2 == 1 => String::from_utf8_lossy(bytes),
            Some(at) if at % 2 == 1 => utf16(bytes, u16::from_le_bytes),
            Some(_) => utf16(bytes, u16::from_be_bytes),
            None => str::from_utf8(bytes).map_or_else(|_| windows(bytes), Cow::Borrowed),
        },
    };
    match text.find(['\0', char::REPLACEMENT_CHARACTER]) {
        Some(at) => Err(ParseError::at(&text, &text[at..], ParseErrorKind::NotText)),
        None => Ok(text),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let (units, rest) = bytes.as_chunks();
    let characters = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
    collect(characters, rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Cow<'static, str> {
    let (units, rest) = bytes.as_chunks();
    collect(units.iter().copied().map(unit).map(char::from_u32), rest)
}

fn collect(characters: impl Iterator<Item = Option<char>>, rest: &[u8]) -> Cow<'static, str> {
    let characters = characters.chain(rest.first().map(|_| None));
    characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn windows(bytes: &[u8]) -> Cow<'static, str> {
    let special = |byte: u8| WINDOWS.chars().nth(usize::from(byte.checked_sub(0x80)?));
    bytes.iter().map(|&byte| special(byte).unwrap_or(char::from(byte))).collect()
}

/// Removes differences that cannot be seen, and what editors, mail and JSON do to characters.
pub(super) fn tidy(text: &str, legend: Option<&Legend>) -> String {
    let quoted_lines = text.split(['\n', '\r']).filter(|line| line.starts_with('>'));
    let is_quoted =
        legend.is_none_or(|legend| legend.role(">").is_none()) && quoted_lines.take(2).count() == 2;
    let mut tidied = String::with_capacity(text.len());
    let mut rest = text.chars();
    let mut is_in_margin = true;
    while let Some(character) = rest.next() {
        let character = match character {
            '\r' => {
                let after_returns = rest.as_str().strip_prefix("\r\n");
                rest = after_returns.or(rest.as_str().strip_prefix('\n')).map_or(rest, str::chars);
                '\n'
            }
            '\\' if escaped(rest.as_str()).is_some() => {
                let character = escaped(rest.as_str()).unwrap_or(character);
                rest.nth(4);
                character
            }
            '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\x1a' => continue,
            '−' => '-',
            '>' if is_quoted && is_in_margin => ' ',
            '\n' | '\t' => character,
            _ if character.is_whitespace() => ' ',
            _ => character,
        };
        is_in_margin = character == '\n' || is_in_margin && character == ' ';
        tidied.push(character);
    }
    tidied
}

/// The character that JSON writes as a backslash and then this.
fn escaped(text: &str) -> Option<char> {
    char::from_u32(u32::from_str_radix(text.strip_prefix('u')?.get(..4)?, 16).ok()?)
}
