//! Input as people and their tools write it.

use crate::support::{replies, transcript, utf16};

const CLEAN: &str = "new connect4 columns=5\nmove 3\nplace 0 5\nposition 3 3 4\nstatus\n";

#[test]
fn every_form_means_the_same_as_the_clean_one() {
    let expected = replies(CLEAN);
    let forms: Vec<Vec<u8>> = vec![
        CLEAN.to_uppercase().into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "\r\r\n").into(),
        CLEAN.trim_end().into(),
        CLEAN.replace(' ', "\t").into(),
        CLEAN.replace(' ', "   ").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.replace('\n', " \n\n \t").into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\n\u{feff}")).into(),
        utf16(&CLEAN.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        [utf16(&CLEAN[..23], u16::to_le_bytes), utf16(&CLEAN[23..], u16::to_le_bytes)].concat(),
        format!("{CLEAN}\x1a").into(),
        format!("{}\x1a", CLEAN.trim_end()).into(),
        "new connect4 columns = 05\nmove +3\nplace (0, 5)\nposition 3,3 , 4\nstatus".into(),
        "new connect4 columns= +5\nmove 03\nplace(-0,5)\nposition (3 3 4)\nstatus".into(),
        CLEAN.split('\n').flat_map(|line| [line.as_bytes(), b"# \xff\xfe\0 \x1b\n#\n"].concat()).collect(),
    ];
    for form in forms {
        assert_eq!(replies(&form), expected, "{:?}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn no_input_and_blank_input_get_no_reply() {
    for input in ["", "\n", "\r\n\r\n", "  \t", "# only a comment", "\u{feff}", "\x1a"] {
        assert_eq!(transcript(input), "");
    }
}

#[test]
fn a_command_that_is_not_valid_text_says_so() {
    for input in [&b"new\xa0connect4"[..], b"new c4\nmove \xa03", b"new c4\nposition 3\xa04", b"new c\xe9"] {
        let replies = replies(input);
        let last = replies.lines().last().unwrap();
        assert!(last.starts_with("Error: ") && last.contains("not valid UTF-8"), "{last}");
    }
}

#[test]
fn half_a_mark_is_refused_like_any_other_bytes() {
    for input in [&b"\xff"[..], b"\xfe\n", b"\xef\xbb", b"\xff\xfes"] {
        assert!(replies(input).starts_with("Error: unknown_command: "), "{input:?}");
    }
}

#[test]
fn the_length_limit_is_64_kib_of_command() {
    let padded = |length: usize| format!("seed {}", "0".repeat(length - 5));
    assert_eq!(replies(padded(65_536)), "");
    assert_eq!(replies(padded(65_536) + "  # fits"), "");
    for length in [65_537, 1_000_000] {
        let answer = replies(padded(length) + "\nnew ttt");
        let (refusal, rest) = answer.split_once('\n').unwrap();
        assert!(refusal.starts_with("Error: line_too_long: "));
        assert_eq!(rest, replies("new ttt"));
    }
}

#[test]
fn comments_and_trailing_blanks_may_be_any_length() {
    let (letters, blanks) = ("x".repeat(500_000), " ".repeat(500_000));
    assert_eq!(replies(format!("#{letters}\nnew ttt #{letters}\n{blanks}\nturn{blanks}")), replies("new ttt\nturn"));
    assert!(replies(format!("version{blanks}x")).starts_with("Error: line_too_long: "));
}

#[test]
fn quoted_input_is_short_and_cannot_steer_a_terminal() {
    let reply = transcript(&format!("\x1b]0;\x07\u{9b}\u{202e}{}", "é".repeat(100)));
    assert!(reply.chars().all(|symbol| symbol == '\n' || symbol == 'é' || (' '..='~').contains(&symbol)), "{reply}");
    assert!(reply.lines().nth(1).unwrap().chars().count() < 150);
}
