//! Lists and objects as JSON has them, and as Python, NumPy, PyTorch and JavaScript print them.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{fail, opt, peek};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use serde_json::Value;

/// No board lies deeper, and the stack must hold.
const MAX_DEPTH: usize = 16;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// The value that `text` begins with, and the text after it.
pub fn read(text: &str) -> Option<(Value, &str)> {
    let mut json = serde_json::Deserializer::from_str(text).into_iter();
    match json.next() {
        Some(Ok(value)) => Some((value, &text[json.byte_offset()..])),
        _ => printed(text, 0).ok().map(|(rest, value)| (value, rest)),
    }
}

/// How many more brackets `text` opens than it closes, outside of quotes.
pub fn depth(text: &str) -> isize {
    let change = |sign: char| isize::from("[({".contains(sign)) - isize::from("])}".contains(sign));
    text.split('"').step_by(2).flat_map(str::chars).map(change).sum()
}

fn gap(input: &str) -> Parsed<'_, &str> {
    take_while(|sign: char| sign.is_whitespace()).parse(input)
}

fn word(input: &str) -> Parsed<'_, &str> {
    let quoted = |quote: char| delimited(char(quote), take_till(move |sign| sign == quote), char(quote));
    // Python prints the value of an enum as `<Cell.RED: 1>`.
    let member =
        delimited(char('<'), take_till(|sign| sign == ':' || sign == '>'), (take_till(|sign| sign == '>'), char('>')));
    let bare = take_till1(|sign: char| sign.is_whitespace() || ",;:=[](){}".contains(sign));
    alt((quoted('"'), quoted('\''), member, bare)).parse(input)
}

/// The items between brackets of any kind, each with its key if it has one.
fn items(input: &str, depth: usize) -> Parsed<'_, Vec<(Option<&str>, Value)>> {
    let key = terminated(word, (gap, one_of(":="), gap));
    // Java prints a cell that holds a space as that space, as in `[X,  ,  ]`.
    let blank = peek(char(',')).map(|_| (None, Value::from("")));
    let item = alt(((opt(key), |input| printed(input, depth + 1)), blank));
    let (rest, mut items) =
        preceded((one_of("[({"), gap), many0(terminated(item, (gap, opt(one_of(",;")), gap)))).parse(input)?;
    let inside = &input[..input.len() - rest.len()];
    if inside.trim_end_matches(' ').ends_with(',')
        && inside.ends_with(' ')
        && matches!(items.last(), Some((None, Value::String(_))))
    {
        items.push((None, "".into()));
    }
    one_of("])}").map(|_| std::mem::take(&mut items)).parse(rest)
}

fn printed(input: &str, depth: usize) -> Parsed<'_, Value> {
    if depth > MAX_DEPTH {
        return fail().parse(input);
    }
    let collected = |items: Vec<(Option<&str>, Value)>| -> Value {
        if items.iter().any(|(key, _)| key.is_some()) {
            Value::Object(items.into_iter().map(|(key, value)| (key.unwrap_or_default().to_owned(), value)).collect())
        } else {
            items.into_iter().map(|(_, value)| value).collect()
        }
    };
    if input.starts_with(['[', '(', '{']) {
        return items(input, depth).map(|(rest, items)| (rest, collected(items)));
    }
    let (rest, name) = word(input)?;
    if !rest.starts_with('(') {
        return Ok((rest, name.into()));
    }
    // A call such as `array([1, 2], dtype=int8)` or `Some(X)` stands for its first argument.
    let (rest, mut arguments) = preceded(gap, |input| items(input, depth)).parse(rest)?;
    Ok((rest, if matches!(arguments[..], [(None, _), ..]) { arguments.swap_remove(0).1 } else { collected(arguments) }))
}
