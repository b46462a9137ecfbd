//! Tests of the importers and the exporter.

mod real_files;
