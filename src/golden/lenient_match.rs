//! When a line of output counts as the expected one. Only differences that a release may bring are ignored.

use serde_json::Value;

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
    matches!((object(expected), object(actual)), (Some(expected), Some(actual)) if values_agree(&expected, &actual))
}

pub fn object(line: &str) -> Option<Value> {
    line.starts_with('{').then(|| serde_json::from_str(line).ok()).flatten()
}

fn values_agree(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|other| values_agree(value, other)))
        }
        (Value::Array(expected), Value::Array(actual)) => {
            expected.len() == actual.len() && expected.iter().zip(actual).all(|(a, b)| values_agree(a, b))
        }
        (Value::String(expected), Value::String(actual)) => expected == actual || errors_agree(expected, actual),
        _ => expected == actual,
    }
}
