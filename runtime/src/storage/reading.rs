//! Reading records from a storage.

use super::{Record, Storage, StorageError, Stored, describe_record};
use crate::WorldError;
use crate::allocation::GrowthCheck;

/// The records whose keys start with `prefix` and pass a test.
pub fn read_records(
    storage: &mut dyn Storage,
    prefix: &str,
    is_needed: &dyn Fn(&str) -> bool,
) -> Stored<Vec<Record>> {
    let mut records = Vec::new();
    for key in storage.list(prefix)?.into_iter().filter(|key| is_needed(key)) {
        records.push(read_record(storage, key)?);
    }
    Ok(records)
}

/// All the records of a storage, unless they are too many for the memory.
pub fn read_all_records(storage: &mut dyn Storage) -> Result<Vec<Record>, WorldError> {
    let mut records = Vec::new();
    let mut bytes = 0;
    let mut growth = GrowthCheck::default();
    for key in storage.list("")? {
        let record = read_record(storage, key)?;
        bytes += size_of::<Record>() + record.value.len();
        growth.check(bytes)?;
        records.push(record);
    }
    Ok(records)
}

/// The record under a key that the storage has listed.
pub fn read_record(storage: &mut dyn Storage, key: String) -> Stored<Record> {
    let value = storage.get(&key)?.ok_or_else(|| StorageError::Damaged(describe_record(&key)))?;
    Ok(Record { key, value })
}
