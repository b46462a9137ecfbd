//! JSON whose numbers are read exactly.
//!
//! serde_json may round a decimal to the wrong neighbour, unless its feature `float_roundtrip` is on.
//! Cargo would turn that on for every other user of serde_json in a program, so the standard library
//! reads the numbers instead.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Number, Value};

use crate::error::Fallible;

/// The most lists and objects inside one another.
const MAX_DEPTH: usize = 32;

pub(crate) fn read_exactly<T: DeserializeOwned>(json: &RawValue) -> Fallible<T> {
    Ok(serde_json::from_value(exact_value(json, 0)?)?)
}

fn exact_value(json: &RawValue, depth: usize) -> Fallible<Value> {
    if depth > MAX_DEPTH {
        return Err(format!("values may nest at most {MAX_DEPTH} deep").into());
    }
    let text = json.get();
    if text.starts_with('{') {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
        members.into_iter().map(|(key, value)| Ok((key, exact_value(value, depth + 1)?))).collect()
    } else if text.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(text)?;
        items.into_iter().map(|item| exact_value(item, depth + 1)).collect()
    } else if let Ok(whole) = text.parse::<i64>() {
        Ok(whole.into())
    } else if let Ok(decimal) = text.parse::<f64>() {
        Ok(Number::from_f64(decimal).ok_or("a number is too large")?.into())
    } else {
        Ok(serde_json::from_str(text)?)
    }
}
