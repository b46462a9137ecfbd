//! Colliders that the host moves, and those that it is given for its own physics.

use voxrt::mesh::{SectionCollider, SectionColliderKind};
use voxrt::{ColliderId, ColliderMove};

#[id(u64)]
struct ColliderId;

/// A rotation. With `w` 1 and the rest 0 it turns nothing. Any length but zero will do.
#[closed] #[input] #[output]
struct Quaternion { x: f64, y: f64, z: f64, w: f64 }

/// A solid thing that the host moves, such as a lift or a crate. It has a `size`, or else boxes and
/// triangles, 65,536 at most, whose corners are within 1,024 blocks of its origin.
#[input]
struct ColliderOptions {
    /// An id of the host's own. By default one is chosen.
    id: Option<ColliderId>,
    /// Where its origin is.
    #[required] position: Vec3,
    /// How it is turned about that.
    rotation: Option<Quaternion>,
    /// The sides of one box, whose origin is the middle of its base.
    size: Option<Vec3>,
    /// Solid boxes, from its origin.
    #[count(box_count)] boxes: Vec<ShapeBox>,
    /// The corners of triangles from its origin, three each, which are solid from both sides.
    #[c(corners)] #[count(triangle_count)] triangles: Vec<[Vec3; 3]>,
}

/// Where a collider is by the end of a tick.
#[input] #[make(ColliderMove::to(position))] #[internal]
struct ColliderMove {
    /// Where its origin is.
    #[required] position: Vec3,
    /// How it is turned. By default it does not turn.
    #[set(value = value.rotation([rotation.x, rotation.y, rotation.z, rotation.w]))]
    rotation: Option<Quaternion>,
    /// Whether it appears there, and so carries and pushes no body.
    teleport: bool,
}

/// Where a collider is.
#[output] #[c(vxr_collider)] #[internal]
struct ColliderState {
    position: Vec3,
    rotation: Quaternion,
    /// A box around all of it.
    bounds: ShapeBox,
}

/// What a box of a section is.
#[prefix(COLLIDER)]
enum SectionColliderKind {
    /// A collision shape.
    Solid,
    /// Water or lava, up to its surface.
    Fluid,
}

/// A box of a section, for a host's own physics.
#[output]
struct SectionCollider {
    kind: SectionColliderKind,
    /// Its least corner, in the world.
    min: Vec3,
    /// Its greatest corner.
    max: Vec3,
    /// The state in each of its cells, whose properties have the friction, the bounce and the fluid.
    block: BlockId,
}
