//! The WebAssembly module of the npm package. It converts, and never computes.
//!
//! Nothing here is public API: the JavaScript in `npm/src` checks each argument's type, and turns
//! the flat arrays that cross this boundary into objects. Ids travel as `f64`, which holds 2⁵³.

#![allow(missing_docs, clippy::too_many_arguments)]

mod blocks;
mod bodies;
mod client;
mod convert;
mod error;
mod feed;
mod home;
mod jobs;
mod meshes;
mod parcel;
mod queries;
mod saves;
mod server;
mod shared;
mod source;
mod streaming;
mod value;
mod world;
