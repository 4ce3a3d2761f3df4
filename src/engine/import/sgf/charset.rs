//! A file's bytes as text, in the character sets that its games name with `CA`.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use memchr::memmem;

/// Without `CA`, SGF is Latin-1, but most programs write UTF-8. A byte-order mark overrules all that.
///
/// It comes before parsing, since in Shift JIS or GBK a character's second byte may be that of `]` or `\`.
pub fn decode(bytes: &[u8]) -> String {
    // The explorer's pasted text is UTF-8 whatever it names, and this keeps the character sets out of the download.
    if cfg!(javascript) {
        return String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
    }
    let unnamed = |bytes: &[u8]| if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let mut changes = Vec::new();
    if Encoding::for_bom(bytes).is_none() {
        let mut searched = 0;
        for (place, encoding) in
            memmem::find_iter(bytes, "CA[").filter_map(|place| Some((place, named_at(bytes, place)?)))
        {
            changes.extend(game_start(&bytes[searched..place]).map(|start| (searched + start, encoding)));
            searched = place;
        }
    }
    let ends = Vec::from_iter(changes.iter().map(|&(start, _)| start).chain([bytes.len()]));
    let mut text = unnamed(&bytes[..ends[0]]).decode(&bytes[..ends[0]]).0.into_owned();
    for (&(start, encoding), &end) in changes.iter().zip(&ends[1..]) {
        text += &encoding.decode_without_bom_handling(&bytes[start..end]).0;
    }
    text
}

/// A label of UTF-16 that can be read as ASCII is left from before the file was converted, and so means UTF-8.
pub fn labelled(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

/// What the `CA[` at `place` names, unless that ends another property's name.
fn named_at(bytes: &[u8], place: usize) -> Option<&'static Encoding> {
    let value = &bytes[place + "CA[".len()..];
    let label = value.split(|byte| b"[]".contains(byte)).next()?;
    labelled(label).filter(|_| !bytes[..place].last().is_some_and(u8::is_ascii_alphabetic))
}

/// The last `(` that a `;` follows. In no character set is either the second byte of a character.
fn game_start(bytes: &[u8]) -> Option<usize> {
    memchr::memrchr_iter(b'(', bytes).find(|&place| bytes[place + 1..].trim_ascii_start().starts_with(b";"))
}
