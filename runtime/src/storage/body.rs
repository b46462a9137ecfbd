//! The record of a body.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use voxrt_core::ColumnPos;
use voxrt_core::internal::sorted_by;
use voxrt_physics::{Body, BodyId, Projectile};

use super::{
    COUNTER_LIMIT, Record, RecordKey, StorageError, Stored, describe_record, seal, unseal,
};
use crate::body_store::sort_key;
use crate::{BodyInfo, Motion, NewBody};

/// The order of the fields is the format.
#[derive(Serialize, Deserialize)]
struct StoredBody {
    body: ByteBuf,
    kind: String,
    data: ByteBuf,
    motion: StoredMotion,
}

#[derive(Serialize, Deserialize)]
enum StoredMotion {
    Stepped,
    Passive,
    Projectile {
        gravity: f64,
        drag: f32,
        water_drag: f32,
        shooter: u64,
        sticks: bool,
        lifetime: u32,
    },
}

/// A body as a save has it.
pub struct SavedBody {
    pub id: BodyId,
    pub column: ColumnPos,
    pub contents: NewBody,
}

pub fn seal_body(body: &Body, info: &BodyInfo) -> Vec<u8> {
    let motion = match info.motion {
        Motion::Stepped => StoredMotion::Stepped,
        Motion::Passive => StoredMotion::Passive,
        Motion::Projectile(Projectile {
            gravity,
            drag,
            water_drag,
            shooter,
            sticks,
            lifetime,
            ..
        }) => {
            let shooter = shooter.map_or(0, |id| id.0);
            StoredMotion::Projectile { gravity, drag, water_drag, shooter, sticks, lifetime }
        }
    };
    let (kind, data) = (info.kind.clone(), ByteBuf::from(info.data.clone()));
    seal(&Some(StoredBody { body: body.to_bytes().into(), kind, data, motion }))
}

/// The value that says that a body has gone, for a host that cannot delete records.
pub fn seal_no_body() -> Vec<u8> {
    seal(&None::<StoredBody>)
}

/// The bodies among some keys with their values, oldest first.
pub fn read_bodies(
    records: &mut dyn Iterator<Item = (&String, &Vec<u8>)>,
) -> Stored<Vec<SavedBody>> {
    let mut bodies = Vec::new();
    for (key, value) in records {
        let Some(RecordKey::Body(column, id)) = RecordKey::parse(key) else { continue };
        let what = describe_record(key);
        let Some(stored) = unseal::<Option<StoredBody>>(value, &what)? else { continue };
        let is_id = (1..COUNTER_LIMIT as u64).contains(&id.0);
        let contents =
            stored.into_new_body().filter(|_| is_id).ok_or(StorageError::Damaged(what))?;
        bodies.push(SavedBody { id, column, contents });
    }
    Ok(sorted_by(bodies, |body| sort_key(body.id.0)))
}

/// The record that keeps a later world from using the id of a body that is not loaded.
pub fn last_body_record(id: u64) -> Record {
    Record { key: RecordKey::LastBody.to_string(), value: seal(&(id as i64)) }
}

impl StoredBody {
    fn into_new_body(self) -> Option<NewBody> {
        let motion = match self.motion {
            StoredMotion::Stepped => Motion::Stepped,
            StoredMotion::Passive => Motion::Passive,
            StoredMotion::Projectile { gravity, drag, water_drag, shooter, sticks, lifetime } => {
                let mut projectile = Projectile::default();
                projectile.gravity = gravity;
                projectile.drag = drag;
                projectile.water_drag = water_drag;
                projectile.shooter = (shooter != 0).then_some(BodyId(shooter));
                projectile.sticks = sticks;
                projectile.lifetime = lifetime;
                Motion::Projectile(projectile)
            }
        };
        let info =
            BodyInfo { kind: self.kind, data: self.data.into_vec(), temporary: false, motion };
        info.check().ok()?;
        Some(NewBody { body: Body::from_bytes(&self.body).ok()?, info })
    }
}
