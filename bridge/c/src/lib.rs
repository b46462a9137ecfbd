//! `libvoxrt_host`: [`voxrt_bridge::Host`] for C. It converts, and never computes.
//!
//! The comments of all that is public become `include/voxrt_host.h`, whose head has the rules for every
//! call. `boundary` keeps those rules, and each other module has the calls of one subject.

#![allow(non_camel_case_types, reason = "the names are those of the header")]
#![allow(missing_docs, reason = "a field such as `x` needs no comment in the header")]
#![allow(
    clippy::missing_safety_doc,
    unsafe_op_in_unsafe_fn,
    reason = "every export asks the same of its caller: the header's rules for pointers"
)]

// The header follows this order.
pub mod error;

pub mod space;

pub mod host;

pub mod frame;

pub mod input;

pub mod ground;

pub mod events;

pub mod render;

pub mod entities;

pub mod overlay;

mod boundary;
#[cfg(test)]
mod tests;
