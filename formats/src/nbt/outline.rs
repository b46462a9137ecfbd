//! What the start of a file says of its root compound, when the rest is not at hand.

use super::{BYTE_ARRAY, COMPOUND, END, LIST, skip, string, take};

/// What kind of value an entry has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Compound,
    List,
    ByteArray,
    Other,
}

/// The name and the form of each entry of the root compound, up to the first that is cut short or
/// damaged. A compound called `wrapper` is looked into, and the entries end with its own.
pub(crate) fn outline<'a>(
    mut bytes: &'a [u8],
    wrapper: &'a str,
) -> impl Iterator<Item = (&'a [u8], Form)> {
    let mut is_sound = matches!(take(&mut bytes), Ok([COMPOUND])) && string(&mut bytes).is_ok();
    std::iter::from_fn(move || {
        let [kind] = take(&mut bytes).ok().filter(|&[kind]| is_sound && kind != END)?;
        let name = string(&mut bytes).ok()?;
        let form = match kind {
            COMPOUND => Form::Compound,
            LIST => Form::List,
            BYTE_ARRAY => Form::ByteArray,
            _ => Form::Other,
        };
        is_sound =
            (kind, name) == (COMPOUND, wrapper.as_bytes()) || skip(kind, &mut bytes, 1).is_ok();
        Some((name, form))
    })
}
