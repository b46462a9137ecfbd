//! The host's own functions behind a source: its generator, its store, and what hears of failures.

use std::ffi::{c_char, c_void};

use voxrt::Section;
use voxrt::blocks::SECTION_VOLUME;
use voxrt::storage::{Storage, StorageError};

use super::Stored;
use crate::calls::prelude::*;

/// Writes the sections of a column from the height `bottom` up to but not including `top`, both
/// counted in sections. `cells` has VXR_SECTION_VOLUME blocks for each, and starts as air. It must
/// write the same each time, and returns NULL, or why it failed.
pub type vxr_generate_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        column: vxr_column_pos,
        bottom: i32,
        top: i32,
        cells: *mut vxr_block,
    ) -> *const c_char,
>;

/// Hears of a failure to load or to save. It may not call the world.
pub type vxr_error_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, code: vxr_result, message: *const c_char)>;

/// Looks for a key, or for the start of keys, and calls vxr_found_add for each record.
pub type vxr_lookup_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        key: *const c_char,
        found: *mut vxr_found,
    ) -> *const c_char,
>;

/// Stores `puts` and removes the keys in `deletes`: all of them, or none. Once it has returned, they
/// must outlast a crash.
pub type vxr_commit_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        puts: *const vxr_record,
        put_count: usize,
        deletes: *const *const c_char,
        delete_count: usize,
    ) -> *const c_char,
>;

/// A function of the host's, and what it is to be given back.
pub(crate) struct Callback<Function> {
    function: Function,
    userdata: *mut c_void,
}

// SAFETY: voxrt never reads through `userdata`, and the host is told on which threads its functions run.
unsafe impl<Function> Send for Callback<Function> {}
// SAFETY: as above.
unsafe impl<Function> Sync for Callback<Function> {}

impl<Function> Callback<Option<Function>> {
    pub(super) fn new(function: Option<Function>, userdata: *mut c_void) -> Option<Self> {
        function.is_some().then_some(Self { function, userdata })
    }
}

pub(super) type Generator = Callback<vxr_generate_fn>;
pub(super) type Reporter = Callback<vxr_error_fn>;

impl Generator {
    pub(super) fn run(
        &self,
        column: ColumnPos,
        layers: std::ops::Range<i32>,
    ) -> std::result::Result<Vec<Section>, String> {
        let mut cells = vec![[BlockId::AIR; SECTION_VOLUME]; layers.len()];
        let column = column.to_c(&mut Loan::default());
        // SAFETY: the host keeps its function and its data valid, and returns text or null.
        let failure = self.function.and_then(|generate| unsafe {
            reply(generate(
                self.userdata,
                column,
                layers.start,
                layers.end,
                cells.as_mut_ptr().cast(),
            ))
        });
        failure.map_or_else(|| Ok(cells.iter().map(Section::from_ids).collect()), Err)
    }
}

impl Reporter {
    pub(super) fn tell(&self, error: &WorldError) {
        let mut loan = Loan::default();
        let failure = error.to_c(&mut loan);
        if let Some(on_error) = self.function {
            // SAFETY: the host keeps its function and its data valid while the world lives.
            unsafe { on_error(self.userdata, failure.code, failure.message) }
        }
    }
}

#[derive(Default)]
pub(crate) struct Found(Vec<Record>);

/// Tells voxrt of a record that the host's store has found.
pub fn found_add(found: &mut Found, key: &str, value: &[u8]) -> Result {
    let mut copy = with_room(value.len())?;
    copy.extend_from_slice(value);
    Ok(found.0.push(Record { key: key.into(), value: copy }))
}

// SAFETY: the host is told on which threads its functions run, and that no two run at once.
unsafe impl Send for HostStorage {}

impl HostStorage {
    fn look_up(&self, function: vxr_lookup_fn, key: &str) -> Stored<Vec<Record>> {
        let mut loan = Loan::default();
        let mut found = vxr_found(Owned::new(Found::default().into()));
        // SAFETY: the host keeps its function and its data valid, and returns text or null.
        let failure = function.and_then(|function| unsafe {
            reply(function(self.userdata, loan.text(key), &mut found))
        });
        if let Some(why) = failure {
            return Err(StorageError::Failed(why));
        }
        let in_use = |_| StorageError::Failed("the records are still in use".into());
        Ok(std::mem::take(&mut found.0.held.exclusive().map_err(in_use)?.0))
    }
}

impl Storage for HostStorage {
    fn get(&mut self, key: &str) -> Stored<Option<Vec<u8>>> {
        let found = self.look_up(self.get, key)?;
        Ok(found.into_iter().find(|record| record.key == key).map(|record| record.value))
    }

    fn list(&mut self, prefix: &str) -> Stored<Vec<String>> {
        let keys = self.look_up(self.list, prefix)?.into_iter().map(|record| record.key);
        Ok(keys.filter(|key| key.starts_with(prefix)).collect())
    }

    fn commit(&mut self, puts: &[Record], deletes: &[String]) -> Stored {
        let mut loan = Loan::default();
        let (puts, put_count) = loan.list::<Record>(puts.iter());
        let (deletes, delete_count) = loan.list::<String>(deletes.iter());
        // SAFETY: as in `look_up`.
        let failure = self.commit.and_then(|commit| unsafe {
            reply(commit(self.userdata, puts, put_count, deletes, delete_count))
        });
        failure.map_or(Ok(()), |why| Err(StorageError::Failed(why)))
    }
}
