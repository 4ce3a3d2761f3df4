//! What the text around a board says of whose turn it is, such as `Player O's turn` or `"current_player": "o"`.

use super::super::Symbol;

const TURN: &str = "turn next current active your choose enter select pick make drop place waiting";
const FIRST: &str = "first start starts starting started starter begin begins began";
const PAST: &str = "last previous played plays moved moves placed places chose chooses dropped drops";
/// The words that may name a side in a key, or stand before its number.
const SIDE: &str = "player bot side mark piece colour color symbol";
/// Words that name nobody.
const FILLERS: &str =
    "is it its the a s of to move play goes who whose now true false board game state position column row";

/// Sides are given by their places in the board's pair of symbols.
#[derive(Clone, Copy, Default)]
pub struct Stated {
    pub turn: Option<usize>,
    pub first: Option<usize>,
    /// Whether the text speaks of a side in a way that is not understood, so that no custom can be assumed.
    pub is_unclear: bool,
}

/// In small letters. Capitals and `_` split the names of keys.
fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for sign in text.chars() {
        let is_in_word = sign.is_alphanumeric() || (sign == '-' && !previous.is_alphanumeric()) || !sign.is_ascii();
        if previous.is_lowercase() && (sign.is_uppercase() || sign.is_ascii_digit()) && previous != 'p' {
            spaced.push(' ');
        }
        spaced.extend(if is_in_word && sign != '’' { sign } else { ' ' }.to_lowercase());
        previous = sign;
    }
    let split = spaced.replace("xis", "x is").replace("xturn", "x turn");
    split.split(' ').filter(|word| !word.trim_matches('-').is_empty()).map(str::to_owned).collect()
}

/// Whether `word` is among the words of `list`.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn has_any(list: &str, words: &[String]) -> bool {
    words.iter().any(|word| is_in(list, word))
}

fn is_about_the_turn(words: &[String]) -> bool {
    has_any(TURN, words) || words.windows(2).any(|pair| is_in("to s", &pair[0]) && is_in("move play go", &pair[1]))
}

fn names_a_side(word: &str) -> bool {
    word != "a" && Symbol::of(word).and_then(Symbol::sides).is_some()
}

/// Whether `line` says whose turn it is or who began.
pub fn is_statement(line: &str) -> bool {
    let words = words(line);
    (is_about_the_turn(&words) || has_any(FIRST, &words)) && words.iter().any(|word| names_a_side(word))
}

/// Whether a key or a column of this name holds the side to move, or the one that began.
pub fn is_about_a_side(name: &str) -> bool {
    let words = words(name);
    let is_plain = |word: &String| [TURN, FIRST, SIDE].iter().any(|list| is_in(list, word)) || names_a_side(word);
    // `next_move` and `first_move` hold moves.
    let rest = Vec::from_iter(words.iter().map(String::as_str).filter(|word| !is_plain(&(*word).to_owned())));
    let is_about_it =
        is_about_the_turn(&words) || has_any(FIRST, &words) || matches!(&words[..], [only] if is_in(SIDE, only));
    is_about_it && matches!(rest[..], [] | ["is" | "whose" | "who" | "s" | "goes"] | ["to", "move" | "play"])
}

/// The caption that such a key and its value amount to.
pub fn of_field(name: &str, value: &str) -> Option<String> {
    let symbol = Symbol::of(value).filter(|symbol| !symbol.is_blank())?;
    // A lone `player` may as well hold a person's name.
    let is_lone = is_in(SIDE, name.trim().to_lowercase().as_str());
    if is_lone { symbol.sides().map(|_| format!("{symbol} to move")) } else { Some(format!("{name} {symbol}")) }
}

/// `before` a board, a prompt that ends in a typed move is about the board before.
pub fn leading(caption: &str) -> String {
    let words = words(caption);
    let is_answered = matches!(&words[..], [.., before, last] if last.parse::<u8>().is_ok() && !is_in(SIDE, before));
    let names_side = words.iter().rev().skip(1).any(|word| names_a_side(word));
    if is_answered && names_side && !caption.trim_end().ends_with([':', ')', '?']) {
        format!("{caption} last")
    } else {
        caption.to_owned()
    }
}

/// What `captions` say of a board with `pieces` pieces of these `sides`.
pub fn stated(captions: &[String], sides: [Symbol; 2], pieces: usize) -> Stated {
    let (mut turns, mut firsts, mut is_unclear) = (Vec::new(), Vec::new(), false);
    for words in captions.iter().map(|caption| words(caption)) {
        let (is_turn, is_first) = (is_about_the_turn(&words), has_any(FIRST, &words));
        let (mut named, mut has_stranger) = (Vec::new(), false);
        for (place, word) in words.iter().enumerate() {
            let before = place.checked_sub(1).map_or("", |place| &words[place]);
            let symbol = Symbol::of(word).unwrap_or_default();
            let side = sides.iter().position(|&side| symbol.names(side));
            match symbol.number() {
                // `turn 2` may count the moves.
                Some(number)
                    if before == "turn" && (number > 2 || [pieces, pieces + 1].contains(&(number as usize))) =>
                {
                    has_stranger |= number == 2;
                }
                Some(_)
                    if before != "turn"
                        && !is_in(SIDE, before)
                        && !is_in("next current first start starter", before) =>
                {
                    let is_subject = place == 0 || place == words.len() - 1 && place > 1 && words[place - 2] == "to";
                    named.extend(side.filter(|_| is_subject));
                }
                _ if side.is_some() => named.extend(side),
                _ => has_stranger |= ![TURN, FIRST, SIDE, FILLERS].iter().any(|list| is_in(list, word)),
            }
        }
        named.dedup();
        let is_prompt = has_any("your choose enter select pick make drop place", &words) && !has_any(SIDE, &words);
        match named[..] {
            [side] if has_any(PAST, &words) => is_unclear |= side == 0,
            [side] if is_turn != is_first => {
                (if is_turn { &mut turns } else { &mut firsts }).push(side ^ usize::from(has_any("false", &words)));
            }
            [_] => is_unclear = true,
            [] => is_unclear |= (is_turn || is_first) && has_stranger && !is_prompt,
            _ => is_unclear |= is_turn || is_first,
        }
    }
    let [turn, first] =
        [&turns, &firsts].map(|sides| sides.first().copied().filter(|side| !sides.contains(&(1 - side))));
    is_unclear |= turn.is_none() && !turns.is_empty() || first.is_none() && !firsts.is_empty();
    Stated { turn, first, is_unclear }
}
