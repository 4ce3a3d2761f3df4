//! When a line of output counts as the expected one. Only differences that a release may bring are ignored.

use serde_json::Value;

use crate::engine::text::quoted;

pub fn lines_agree(expected: &str, actual: &str) -> bool {
    expected == actual || errors_agree(expected, actual) || objects_agree(expected, actual)
}

fn errors_agree(expected: &str, actual: &str) -> bool {
    error_code(expected).is_some_and(|code| error_code(actual) == Some(code))
}

fn error_code(line: &str) -> Option<&str> {
    line.strip_prefix("Error: ")?.split(':').next()
}

fn objects_agree(expected: &str, actual: &str) -> bool {
    let Some((expected, actual)) = object(expected).zip(object(actual)) else { return false };
    holds_a_value(&expected) && first_difference(&expected, &actual).is_none()
}

pub fn object(line: &str) -> Option<Value> {
    line.starts_with('{').then(|| serde_json::from_str(line).ok()).flatten()
}

/// `{}` and `{"state":{}}` hold none, and would agree with every reply.
fn holds_a_value(value: &Value) -> bool {
    value.as_object().is_none_or(|object| object.values().any(holds_a_value))
}

/// Why two lines disagree, if that lies in their JSON.
pub fn json_cause(expected: &str, actual: &str) -> Option<String> {
    let (expected, actual) = (object(expected)?, object(actual));
    if !holds_a_value(&expected) {
        return Some("the expected object checks nothing, as it holds no value".to_owned());
    }
    let actual = actual?;
    let shown = |value: &Value| quoted(&value.to_string());
    let Some(difference) = first_difference(&expected, &actual) else {
        // Only an exact comparison minds this.
        let extra = first_difference(&actual, &expected)?;
        return Some(format!("the key {} is not expected", extra.key()));
    };
    Some(match difference.actual {
        Some(actual) => {
            format!("the key {} is {}, not {}", difference.key(), shown(actual), shown(difference.expected))
        }
        None => format!("the reply has no key {}", difference.key()),
    })
}

struct Difference<'a> {
    /// As in `.state.moves[2]`.
    path: String,
    expected: &'a Value,
    actual: Option<&'a Value>,
}

impl Difference<'_> {
    fn under(self, step: &str) -> Self {
        Self { path: format!("{step}{}", self.path), ..self }
    }

    fn key(&self) -> String {
        quoted(self.path.strip_prefix('.').unwrap_or(&self.path))
    }
}

/// Keys that only `actual` has do not count.
fn first_difference<'a>(expected: &'a Value, actual: &'a Value) -> Option<Difference<'a>> {
    let here = |expected, actual| Difference { path: String::new(), expected, actual };
    match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) => expected.iter().find_map(|(key, value)| {
            let inner = actual.get(key).map_or_else(|| Some(here(value, None)), |other| first_difference(value, other));
            Some(inner?.under(&format!(".{key}")))
        }),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            let mut pairs = items.iter().zip(others).enumerate();
            pairs.find_map(|(index, (item, other))| Some(first_difference(item, other)?.under(&format!("[{index}]"))))
        }
        (Value::String(expected), Value::String(actual)) if errors_agree(expected, actual) => None,
        _ => (expected != actual).then(|| here(expected, Some(actual))),
    }
}
