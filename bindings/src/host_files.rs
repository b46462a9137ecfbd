//! The files that JavaScript has, which `java/host.js` gives for the length of one call.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use voxrt::internal::{Blob, Entry, Files};
use wasm_bindgen::prelude::*;

// Each failure is thrown as a string.
#[wasm_bindgen(raw_module = "../src/java/host.js")]
extern "C" {
    /// The name of a folder ends in a slash.
    #[wasm_bindgen(catch)]
    fn list(folder: &str) -> Result<Vec<String>, JsValue>;

    #[wasm_bindgen(js_name = isFolder)]
    fn is_folder(path: &str) -> bool;

    #[wasm_bindgen(catch, js_name = sizeOf)]
    fn size_of(file: &str) -> Result<f64, JsValue>;

    #[wasm_bindgen(catch)]
    fn read(file: &str, offset: f64, buffer: &mut [u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = announceFile)]
    fn announce_file(file: &str);

    #[wasm_bindgen(js_name = announceRange)]
    fn announce_range(file: &str, start: f64, end: f64);
}

pub struct HostFiles;

struct HostFile {
    path: String,
    size: u64,
}

impl Files for HostFiles {
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let entry = |name: &String| Entry {
            path: folder.join(name.trim_end_matches('/')),
            is_folder: name.ends_with('/'),
        };
        Ok(list(&folder.to_string_lossy()).map_err(io_error)?.iter().map(entry).collect())
    }

    fn is_folder(&self, path: &Path) -> bool {
        is_folder(&path.to_string_lossy())
    }

    fn open(&self, file: &Path) -> io::Result<Arc<dyn Blob>> {
        let path = file.to_string_lossy().into_owned();
        let size = size_of(&path).map_err(io_error)? as u64;
        Ok(Arc::new(HostFile { path, size }))
    }

    fn announce(&self, file: &Path) {
        announce_file(&file.to_string_lossy());
    }
}

impl Blob for HostFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_exact_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        read(&self.path, offset as f64, buffer).map_err(io_error)
    }

    fn announce(&self, range: Range<u64>) {
        announce_range(&self.path, range.start as f64, range.end as f64);
    }
}

fn io_error(thrown: JsValue) -> io::Error {
    match thrown.as_string().unwrap_or_default().as_str() {
        "missed" => io::ErrorKind::WouldBlock.into(),
        "absent" => io::Error::new(io::ErrorKind::NotFound, "there is no such file or folder"),
        cause => io::Error::other(cause),
    }
}
