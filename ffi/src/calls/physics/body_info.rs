//! A body's kind and data, and how its world treats it.

use voxrt::Motion;

use crate::calls::prelude::*;

pub(crate) fn body_info_of(
    kind: Option<String>,
    data: Vec<u8>,
    temporary: bool,
    passive: bool,
    projectile: Option<Projectile>,
) -> Result<BodyInfo> {
    let mut info = BodyInfo::default();
    info.kind = kind.unwrap_or_default();
    info.data = data;
    info.temporary = temporary;
    info.motion = match (passive, projectile) {
        (false, None) => Motion::Stepped,
        (true, None) => Motion::Passive,
        (false, Some(projectile)) => Motion::Projectile(projectile),
        (true, Some(_)) => return Err(Error::invalid("a `projectile` cannot be `passive` too")),
    };
    Ok(info)
}

pub(crate) fn is_passive(info: &BodyInfo) -> bool {
    info.motion == Motion::Passive
}

pub(crate) fn projectile_of(info: &BodyInfo) -> Option<Projectile> {
    match info.motion {
        Motion::Projectile(projectile) => Some(projectile),
        _ => None,
    }
}

/// Reads a body's kind and data, and how its world treats it.
pub fn world_get_body_info(world: &World, id: BodyId, info: Out<BodyInfo>) -> Result {
    info.set(world.body_info(id)?)
}

/// Replaces all of that. It is saved as an edit is. A projectile with no size gets that of an arrow.
pub fn world_set_body_info(world: &mut World, id: BodyId, info: BodyInfo) -> Result {
    Ok(world.set_body_info(id, info)?)
}
