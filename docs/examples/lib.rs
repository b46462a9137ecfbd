//! Each page of the manual is the documentation of one item here, so its examples run as doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
