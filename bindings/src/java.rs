//! Java worlds, and other files that are read from the host as they are needed.

use std::mem::take;
use std::sync::Arc;

use voxrt::formats::RelightOptions;
use voxrt::internal::{self, HostedWorld, NamedBytes, RegionWork};
use voxrt::{BlockBox, ColumnPos};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, failure};
use crate::host_files::HostFiles;

/// Whether a path is for a `Reader`.
#[wasm_bindgen]
pub fn is_java_world(path: &str) -> Result<bool, Failure> {
    internal::is_java_world(&HostFiles, path.as_ref()).map_err(failure)
}

/// Like `decode_file`, for any other path.
#[wasm_bindgen]
pub fn decode_hosted_file(request: &[u8], path: &str) -> Result<Vec<u8>, Failure> {
    internal::decode_hosted_file(request, &HostFiles, path.as_ref()).map_err(failure)
}

/// Records by their keys, or files by their paths.
#[wasm_bindgen]
#[derive(Default)]
pub struct Parcels(NamedBytes);

#[wasm_bindgen]
impl Parcels {
    /// Starts with none.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    /// The name of each.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// Takes the bytes of one out.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.0.get_mut(index).map(|(_, bytes)| take(bytes)).unwrap_or_default()
    }
}

/// One dimension of a Java world.
#[wasm_bindgen]
pub struct Reader(HostedWorld);

#[wasm_bindgen]
impl Reader {
    /// Finds its regions.
    pub fn open(path: &str, dimension: Option<String>) -> Result<Self, Failure> {
        let opened = HostedWorld::open(Arc::new(HostFiles), path.as_ref(), dimension.as_deref());
        opened.map(Self).map_err(failure)
    }

    /// The least and the greatest corner of each region, as six numbers.
    pub fn areas(&self) -> Vec<i32> {
        let corners = self.0.areas().into_iter().flat_map(|area| [area.min(), area.max()]);
        corners.flat_map(|corner| corner.to_array()).collect()
    }

    /// What a save knows it by.
    pub fn identity(&self) -> String {
        self.0.identity()
    }

    /// What the main module needs to open a world on it.
    pub fn facts(&mut self) -> Result<Vec<u8>, Failure> {
        self.0.facts().map_err(failure)
    }

    /// The records of a column.
    pub fn records(&mut self, x: i32, z: i32) -> Result<Parcels, Failure> {
        self.0.records(ColumnPos::new(x, z)).map(Parcels).map_err(failure)
    }

    /// Starts the import that the main module has asked for.
    pub fn importing(&self, request: &[u8]) -> Result<Work, Failure> {
        RegionWork::importing(&self.0, request).map(Work).map_err(failure)
    }

    /// Starts to relight. `area` has two corners, or is empty.
    pub fn relighting(&self, area: &[i32], list: usize, write: bool) -> Result<Work, Failure> {
        let mut options = RelightOptions::default();
        if let &[from, to] = area.as_chunks::<3>().0 {
            options.area = Some(BlockBox::new(from, to));
        }
        options.list = list;
        options.write = write;
        RegionWork::relighting(&self.0, options).map(Work).map_err(failure)
    }

    /// Starts to write the edits in the records of a save.
    pub fn writing(&self, base: &[u8], save: Parcels) -> Result<Work, Failure> {
        RegionWork::writing(&self.0, base, save.0).map(Work).map_err(failure)
    }
}

/// Work that goes a region at a time.
#[wasm_bindgen]
pub struct Work(RegionWork);

#[wasm_bindgen]
impl Work {
    /// How many more steps it takes.
    pub fn regions_left(&self) -> usize {
        self.0.regions_left()
    }

    /// Does the next region, and gives the files that change.
    pub fn step(&mut self) -> Result<Parcels, Failure> {
        self.0.step().map(Parcels).map_err(failure)
    }

    /// Gives what it has come to, and frees this.
    pub fn finish(self) -> Result<Vec<u8>, Failure> {
        self.0.finish().map_err(failure)
    }
}
