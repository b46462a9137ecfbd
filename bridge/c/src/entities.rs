//! What is around the player.

use std::ffi::{CString, c_char};

use voxrt_bridge::{Crack, Entities, Entity};

use crate::boundary::{Growing, Output, c_text, lend};
use crate::error::vxh_result;
use crate::host::{vxh_host, with};
use crate::space::{vxh_box, vxh_vec3};

/// An entity of no other kind, such as a server's creature.
pub const VXH_ENTITY_OTHER: u32 = 0;
/// Another player.
pub const VXH_ENTITY_PLAYER: u32 = 1;
/// A dropped item.
pub const VXH_ENTITY_ITEM: u32 = 2;
/// An arrow or the like.
pub const VXH_ENTITY_PROJECTILE: u32 = 3;

/// A body in the guest's world other than its own player. VXH_RENDER_FIGURES has its looks.
#[repr(C)]
pub struct vxh_entity {
    /// What tells it from the others.
    pub id: u64,
    /// The middle of its base.
    pub position: vxh_vec3,
    /// Where it looks, of unit length.
    pub direction: vxh_vec3,
    /// Which VXH_ENTITY_ it is.
    pub kind: u32,
    /// Of its box.
    pub width: f32,
    pub height: f32,
    pub reserved: u32,
    /// A player's name, or for any other its kind, such as "sheep". It is never NULL.
    pub name: *const c_char,
    /// The bytes of that name, without its NUL.
    pub name_length: usize,
}

/// A block that is being broken. VXH_RENDER_FIGURES has its looks.
#[repr(C)]
pub struct vxh_crack {
    /// Its cell.
    pub bounds: vxh_box,
    /// From 0 to 1.
    pub progress: f32,
    pub reserved: u32,
}

/// What is around the player. All its lists are lent.
#[derive(Default)]
#[repr(C)]
pub struct vxh_entities {
    /// The sizeof of this struct.
    pub struct_size: u32,
    pub reserved: u32,
    /// The boxes of the block that the player points at, if any. Draw their edges.
    pub outline: *const vxh_box,
    pub outline_count: usize,
    /// The block that it is breaking, if any.
    pub cracks: *const vxh_crack,
    pub crack_count: usize,
    /// At most 256, the nearest first.
    pub entities: *const vxh_entity,
    pub entity_count: usize,
}

// SAFETY: it has only numbers and pointers, and the tests check the header for padding.
unsafe impl Growing for vxh_entities {}

/// Gives the latest that the guest has said of what is around the player. With no guest, that is
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_entities(
    host: *mut vxh_host,
    out: *mut vxh_entities,
) -> vxh_result {
    with(host, |state| {
        let out = Output::new(out)?;
        out.write(state.entities.lend(&state.host.entities()));
        Ok(())
    })
}

/// What the last answer points to.
#[derive(Default)]
pub(crate) struct EntitiesLoan {
    outline: Vec<vxh_box>,
    cracks: Vec<vxh_crack>,
    entities: Vec<vxh_entity>,
    names: Vec<CString>,
}

impl EntitiesLoan {
    pub(crate) fn lend(&mut self, table: &Entities) -> vxh_entities {
        self.outline = table.outline.iter().map(|&bounds| bounds.into()).collect();
        self.cracks = table.cracks.iter().map(vxh_crack::new).collect();
        self.names = table.entities.iter().map(|entity| c_text(&entity.name)).collect();
        let named = table.entities.iter().zip(&self.names);
        self.entities = named.map(|(entity, name)| vxh_entity::new(entity, name)).collect();
        vxh_entities {
            outline: lend(&self.outline),
            outline_count: self.outline.len(),
            cracks: lend(&self.cracks),
            crack_count: self.cracks.len(),
            entities: lend(&self.entities),
            entity_count: self.entities.len(),
            ..vxh_entities::default()
        }
    }
}

impl vxh_crack {
    fn new(crack: &Crack) -> Self {
        Self { bounds: crack.bounds.into(), progress: crack.progress, reserved: 0 }
    }
}

impl vxh_entity {
    fn new(entity: &Entity, name: &CString) -> Self {
        Self {
            id: entity.id,
            position: entity.position.into(),
            direction: entity.direction.map(f64::from).into(),
            kind: entity.kind as u32,
            width: entity.width,
            height: entity.height,
            reserved: 0,
            name: name.as_ptr(),
            name_length: name.count_bytes(),
        }
    }
}
