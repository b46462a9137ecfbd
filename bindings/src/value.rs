//! Plain JavaScript objects, for the events and questions of the client and the server.

use js_sys::{Array, Object, Reflect, Uint8Array};
use voxrt::net::{ClientId, Hand, Item, Slot, WorldId};
use voxrt::{BlockId, BlockPos, BodyId};
use wasm_bindgen::prelude::*;

/// An object with these fields, each of which is [`ToJs`].
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        crate::value::from_fields(&[$(($key, &$value)),*])
    };
}

pub(crate) use object;

pub trait ToJs {
    fn to_js(&self) -> JsValue;
}

pub fn from_fields(fields: &[(&str, &dyn ToJs)]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        _ = Reflect::set(&object, &key.to_js(), &value.to_js());
    }
    object.into()
}

pub fn list(items: impl IntoIterator<Item = impl ToJs>) -> JsValue {
    Array::from_iter(items.into_iter().map(|item| item.to_js())).into()
}

macro_rules! to_js {
    ($($($kind:ty),+: |$value:ident| $converted:expr;)*) => {$($(
        #[allow(clippy::unnecessary_cast)]
        impl ToJs for $kind {
            fn to_js(&self) -> JsValue {
                let $value = self;
                $converted
            }
        }
    )+)*};
}

to_js! {
    JsValue: |value| value.clone();
    bool: |flag| JsValue::from_bool(*flag);
    str, String: |text| JsValue::from_str(text);
    [u8], Vec<u8>: |bytes| Uint8Array::new_from_slice(bytes).into();
    u8, u32, u64, usize, i32, f32, f64: |number| JsValue::from_f64(*number as f64);
    BlockId, BodyId, ClientId, WorldId: |id| id.0.to_js();
    BlockPos: |cell| object! { "x": cell.x, "y": cell.y, "z": cell.z };
    Slot: |slot| slot.index().to_js();
    Hand: |hand| if *hand == Hand::Main { "main" } else { "off" }.to_js();
    Item: |item| object! { "id": item.id, "block": item.block, "sustained": item.sustained };
}

impl<T: ToJs + ?Sized> ToJs for &T {
    fn to_js(&self) -> JsValue {
        (**self).to_js()
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }
}
