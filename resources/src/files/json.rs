//! Reading values out of a pack's JSON as leniently as the game does, where a number or a flag may
//! be in quotes, and a word need not be.

pub use serde_json::Value;

use super::Fault;

pub fn parse(bytes: &[u8]) -> Result<Value, Fault> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let value: Value =
        serde_json::from_str(&text).map_err(|error| format!("it is not valid JSON: {error}"))?;
    if value.is_object() { Ok(value) } else { Err("it must hold an object".into()) }
}

/// The value of a key, in any letter case, unless it is absent or null.
pub fn get<'a>(object: &'a Value, key: &str) -> Option<&'a Value> {
    let members = object.as_object()?;
    let in_other_case = || Some(members.iter().find(|(own, _)| own.eq_ignore_ascii_case(key))?.1);
    members.get(key).or_else(in_other_case).filter(|value| !value.is_null())
}

/// Reads the value of a key, if there is one.
pub fn optional<'a, T>(
    object: &'a Value,
    key: &str,
    read: impl FnOnce(&'a Value) -> Result<T, Fault>,
) -> Result<Option<T>, Fault> {
    get(object, key).map(read).transpose().map_err(|fault| format!("{key}: {fault}"))
}

pub fn required<'a, T>(
    object: &'a Value,
    key: &str,
    read: impl FnOnce(&'a Value) -> Result<T, Fault>,
) -> Result<T, Fault> {
    optional(object, key, read)?.ok_or_else(|| format!("`{key}` is missing"))
}

pub fn expected(what: &str, found: &Value) -> Fault {
    match found {
        Value::Array(items) => format!("expected {what}, but found a list of {}", items.len()),
        Value::Object(_) => format!("expected {what}, but found an object"),
        other => format!("expected {what}, but found {:.40}", other.to_string()),
    }
}

pub fn number(value: &Value) -> Result<f64, Fault> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite()).ok_or_else(|| expected("a number", value))
}

/// A whole number within a range.
pub fn whole(value: &Value, least: i32, greatest: i32) -> Result<i32, Fault> {
    let whole = number(value).ok().filter(|number| number.fract() == 0.0);
    let fitting =
        whole.filter(|&number| (f64::from(least)..=f64::from(greatest)).contains(&number));
    let fault = || expected(&format!("a whole number from {least} to {greatest}"), value);
    fitting.map(|number| number as i32).ok_or_else(fault)
}

/// Degrees, as a number of quarter turns from 0 to 3.
pub fn quarter_turns(value: &Value) -> Result<u8, Fault> {
    match whole(value, i32::MIN, i32::MAX) {
        Ok(degrees) if degrees % 90 == 0 => Ok((degrees / 90).rem_euclid(4) as u8),
        _ => Err(expected("0, 90, 180 or 270", value)),
    }
}

pub fn numbers<const N: usize>(value: &Value) -> Result<[f64; N], Fault> {
    let items = value.as_array().filter(|items| items.len() == N);
    let mut all = [0.0; N];
    let items = items.ok_or_else(|| expected(&format!("a list of {N} numbers"), value))?;
    for (out, item) in all.iter_mut().zip(items) {
        *out = number(item)?;
    }
    Ok(all)
}

pub fn flag(value: &Value) -> Result<bool, Fault> {
    word(value)
        .ok()
        .and_then(|word| word.parse().ok())
        .ok_or_else(|| expected("true or false", value))
}

pub fn text(value: &Value) -> Result<&str, Fault> {
    value.as_str().ok_or_else(|| expected("text", value))
}

/// Text, a number or a flag, in lower case.
pub fn word(value: &Value) -> Result<String, Fault> {
    match value {
        Value::String(text) => Ok(text.trim().to_ascii_lowercase()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(expected("text", value)),
    }
}

pub fn list(value: &Value) -> Result<&[Value], Fault> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| expected("a list", value))
}

/// The items of a list, or any other value as the only one.
pub fn one_or_more(value: &Value) -> &[Value] {
    list(value).unwrap_or(std::slice::from_ref(value))
}

/// The members of an object by the order of their keys, whichever order the host's serde_json keeps.
pub fn members(value: &Value) -> Result<Vec<(&str, &Value)>, Fault> {
    let object = value.as_object().ok_or_else(|| expected("an object", value))?;
    let mut members = Vec::from_iter(object.iter().map(|(key, value)| (key.as_str(), value)));
    members.sort_by_key(|&(key, _)| key);
    Ok(members)
}
