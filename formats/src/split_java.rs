//! A Java world whose files a host has, for the npm package's two modules.
//!
//! A call may fail because the host must first fetch something. It has then changed nothing, and the
//! host makes it again. The bytes that the modules exchange hold within one release only.

use std::path::Path;
use std::sync::Arc;

use voxrt_core::{BlockBox, ColumnPos};
use voxrt_runtime::internal::{BaseExt, SettingsExt, SplitError};
use voxrt_runtime::{Base, World};

use crate::error::ImportError;
use crate::java::JavaReader;
use crate::java::base::Columns;
use crate::java::files::{Files, is_called, is_zip};
use crate::java::region::HEADER_BYTES;
use crate::kind::FileKind;
use crate::source::{check_file_size, has_extension};
use crate::split_import::{decode, decode_file, encode};
use crate::split_regions::NamedBytes;

/// The base that [`HostedWorld::facts`] tells of. The host adds its records to each load.
pub fn base_of_facts(facts: &[u8]) -> Result<Base, SplitError> {
    Ok(Base::java(decode(facts)?, None))
}

/// Which Java world lies under a world's edits, for
/// [`RegionWork::writing`](crate::split_regions::RegionWork::writing).
pub fn java_base_bytes(world: &World) -> Vec<u8> {
    encode(&world.java_base())
}

/// Whether a path is for [`HostedWorld::open`], and not for [`decode_hosted_file`].
pub fn is_java_world(files: &dyn Files, path: &Path) -> Result<bool, SplitError> {
    if files.is_folder(path) || is_called(path, "level.dat") {
        return Ok(true);
    }
    let start = files.read_start(path, HEADER_BYTES as u64);
    let start = start.map_err(|cause| SplitError::of(ImportError::io(path)(cause)))?;
    Ok(match FileKind::roughly(&(&start).into()) {
        Ok(kind) => kind == FileKind::JavaWorld,
        Err(_) => is_zip(&start) || has_extension(path, "mca") || has_extension(path, "mcr"),
    })
}

/// Like [`decode_file`], for a file of the host's.
pub fn decode_hosted_file(
    request: &[u8],
    files: &dyn Files,
    path: &Path,
) -> Result<Vec<u8>, SplitError> {
    let read = || {
        let file = files.open(path).map_err(ImportError::io(path))?;
        check_file_size(path, file.size())?;
        file.read(0..file.size()).map_err(ImportError::io(path))
    };
    Ok(decode_file(request, &read().map_err(SplitError::of)?))
}

/// One dimension of a Java world.
pub struct HostedWorld {
    pub(crate) reader: JavaReader,
    /// Only a world that is a base needs them.
    columns: Option<Columns>,
}

impl HostedWorld {
    /// Like [`JavaReader::open`].
    pub fn open(
        files: Arc<dyn Files>,
        path: &Path,
        dimension: Option<&str>,
    ) -> Result<Self, SplitError> {
        let reader = JavaReader::of_files(files, path, dimension, false).map_err(SplitError::of)?;
        Ok(Self { reader, columns: None })
    }

    /// Like [`JavaReader::areas`].
    pub fn areas(&self) -> Vec<BlockBox> {
        self.reader.areas()
    }

    /// What a save knows it by: its seed if it has one, and a hash of its dimension's name.
    pub fn identity(&self) -> String {
        let identity = self.reader.identity();
        let seed = identity.seed.map_or("unknown".into(), |seed| seed.cast_signed().to_string());
        format!("{seed}/{:08x}", identity.dimension)
    }

    /// The bytes for [`base_of_facts`].
    pub fn facts(&mut self) -> Result<Vec<u8>, SplitError> {
        Ok(encode(&self.columns()?.facts))
    }

    /// The key and the value of each record of a column.
    pub fn records(&mut self, column: ColumnPos) -> Result<NamedBytes, SplitError> {
        let records = self.columns()?.records(column).map_err(SplitError::of)?;
        Ok(records.into_iter().map(|record| (record.key, record.value)).collect())
    }

    fn columns(&mut self) -> Result<&mut Columns, SplitError> {
        Ok(match &mut self.columns {
            Some(columns) => columns,
            none => none.insert(Columns::new(self.reader.clone()).map_err(SplitError::of)?),
        })
    }
}
