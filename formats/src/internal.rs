//! What the npm package's two modules need of this crate beyond its API. Any release may change all
//! of it.

pub use crate::export::{export_request, write_requested};
pub use crate::glb::{GlbParts, GlbWriter};
pub use crate::java::files::{Blob, Entry, Files};
pub use crate::split_import::{
    decode_file, detect_kind, detected_kind, import_decoded, import_request,
};
pub use crate::split_java::{
    HostedWorld, base_of_facts, decode_hosted_file, is_java_world, java_base_bytes,
};
pub use crate::split_regions::{NamedBytes, RegionWork};
