//! What a player's hands do to a host's ground and to its characters.

use voxrt_net::internal::HostedExt;
use voxrt_physics::{Body, BodyId, CellMask, Collider, HitKind, Look, Region};

use crate::own_ground::{add_hill, hill, on_hill};
use crate::*;

fn click(rig: &mut Rig, button: Button) {
    rig.client().press(button);
    rig.client().release(button);
    rig.run(3);
}

fn look_at(rig: &mut Rig, point: [f64; 3]) {
    let eye = rig.client().body().eye();
    let look = Look::from_direction(std::array::from_fn(|axis| point[axis] - eye[axis])).unwrap();
    rig.peers[0].input = Input::new().yaw(look.yaw).pitch(look.pitch);
}

/// Uses a block on a point, and gives the cell in which the server has placed it.
fn place_at(rig: &mut Rig, block: &str, point: [f64; 3]) -> Option<BlockPos> {
    rig.client().set_item(slot(0), Item::block(block)).unwrap();
    look_at(rig, point);
    click(rig, Button::Use);
    rig.deeds().into_iter().find_map(|deed| match deed {
        Deed::Place { position, .. } => Some(position),
        _ => None,
    })
}

/// An ordinary client that hovers over the origin of a server's world.
fn hovering(updates: bool) -> Rig {
    let mut settings = ServerOptions::default();
    settings.updates = updates;
    settings.body.edit(|body| body.flying = true).unwrap();
    let mut server = Server::new(settings).unwrap();
    server.add_world("land", builder().height(0..=63).build().unwrap(), [0.5, 23.0, 0.5]).unwrap();
    let mut rig = Rig::of(server);
    rig.join(options("Ada"), 0);
    rig
}

fn set_ground(rig: &mut Rig, triangles: &[[[f64; 3]; 3]], masks: &[CellMask]) {
    let region = Region::new([-8, 8, -8], [7, 39, 7]).triangles(triangles).masks(masks);
    rig.served().geometry_mut().set_region(&region).unwrap();
    rig.run(2);
}

#[test]
fn what_is_placed_on_a_slope_rests_on_it_at_any_height() {
    for updates in [true, false] {
        let mut rig = hovering(updates);
        for [along_x, along_z] in [[0.0, 0.0], [0.3, 0.0], [0.8, -0.8]] {
            for eighths in 0..8 {
                let middle = 21.0 + f64::from(eighths) / 8.0;
                let on_slope =
                    |x: f64, z: f64| [x, middle + (x - 0.5) * along_x + (z - 0.5) * along_z, z];
                let triangle = [on_slope(-9.0, -9.0), on_slope(9.0, -9.0), on_slope(0.0, 9.0)];
                set_ground(&mut rig, &[triangle], &[]);
                let tries = [("torch", 0.05, 0.95), ("torch", 0.95, 0.05), ("stone", 0.95, 0.05)];
                for (block, x, z) in tries {
                    let cell = place_at(&mut rig, block, on_slope(x, z));
                    let nearest_floor = if eighths <= 4 { 21 } else { 22 };
                    assert_eq!(cell, Some([0, nearest_floor, 0].into()), "{block} at {middle}");
                    assert_eq!(name_at(rig.served(), [0, nearest_floor, 0]), block);
                    rig.served().set_block([0, nearest_floor, 0], "air").unwrap();
                    rig.run(1);
                }
            }
        }
    }
}

#[test]
fn doors_fluids_and_wall_torches_go_on_triangles_and_masks() {
    let mut rig = hovering(true);
    let floor = [[-9.0, 21.2, -9.0], [9.0, 21.2, -9.0], [0.0, 21.2, 9.0]];
    let wall = [[-2.3, 10.0, -9.0], [-2.3, 10.0, 9.0], [-2.3, 40.0, 0.0]];
    set_ground(&mut rig, &[floor, wall], &[CellMask::from_fn([2, 22, 0], |_, y, _| y < 6)]);
    assert_eq!(place_at(&mut rig, "oak_door", [0.5, 21.2, 2.5]), Some([0, 21, 2].into()));
    assert_eq!(name_at(rig.served(), [0, 22, 2]), "oak_door");
    assert_eq!(place_at(&mut rig, "torch", [-2.3, 24.5, 0.5]), Some([-2, 24, 0].into()));
    assert_eq!(name_at(rig.served(), [-2, 24, 0]), "wall_torch");
    assert_eq!(place_at(&mut rig, "stone", [2.5, 22.75, 0.5]), Some([2, 23, 0].into()));
    assert_eq!(place_at(&mut rig, "water", [0.5, 21.2, -1.5]), Some([0, 21, -2].into()));
}

#[test]
fn nothing_is_placed_on_a_collider_or_on_ground_that_the_server_lacks() {
    for updates in [true, false] {
        let mut rig = hovering(updates);
        let slab = Collider::of_box([1.0; 3], [3.5, 22.0, 0.5]).unwrap();
        rig.served().add_collider(slab).unwrap();
        add_hill(rig.client().world_mut().geometry_mut(), -32);
        rig.run(2);
        assert_eq!(place_at(&mut rig, "stone", [3.5, 23.0, 0.5]), None);
        assert_eq!(rig.client().target().unwrap().kind, HitKind::Collider);
        assert_eq!(place_at(&mut rig, "stone", [0.5, hill(0.5), 0.5]), None);
        assert!(rig.peers[0].events.iter().any(|it| matches!(it, ClientEvent::EditSent { .. })));
    }
}

#[test]
fn protected_ground_takes_no_block_and_is_touched_instead() {
    let mut rig = on_hill(0);
    assert_eq!(place_at(&mut rig, "stone", [2.5, hill(0.5), 0.5]), Some([2, 20, 0].into()));
    assert!(rig.client().take_touches().is_empty());
    add_hill(rig.client().protected_ground_mut(), -32);
    assert_eq!(place_at(&mut rig, "stone", [-2.5, hill(0.5), 0.5]), None);
    let touches = rig.client().take_touches();
    assert_eq!(touches.len(), 1);
    assert_eq!((touches[0].button, touches[0].hit.kind), (Button::Use, HitKind::Geometry));
    assert_eq!(place_at(&mut rig, "stone", [2.5, 21.0, 0.5]), Some([2, 21, 0].into()));
}

#[test]
fn a_stand_in_is_touched_once_a_press_and_is_in_the_way() {
    let mut rig = on_hill(0);
    let id = BodyId(1 << 63 | 5);
    rig.client().set_stand_ins(vec![(id, Body::new([2.9, hill(0.5), 0.5]).unwrap())]);
    assert_eq!(place_at(&mut rig, "stone", [2.1, hill(0.5), 0.5]), None);
    rig.client().take_touches();

    look_at(&mut rig, [2.9, 21.0, 0.5]);
    for button in [Button::Attack, Button::Use] {
        rig.client().press(button);
        rig.run(12);
        rig.client().release(button);
        let touches = rig.client().take_touches();
        let touched = Vec::from_iter(touches.iter().map(|touch| (touch.button, touch.hit.body)));
        assert_eq!(touched, [(button, Some(id))]);
    }
    assert!(rig.peers[0].events.iter().any(|event| matches!(event, ClientEvent::Swung { .. })));
    assert!(rig.deeds().is_empty() && rig.client().others().len() == 0);
    (0..100).for_each(|_| click(&mut rig, Button::Attack));
    assert_eq!(rig.client().take_touches().len(), 64);
}

#[test]
fn only_the_button_releases_a_bow() {
    let mut rig = on_hill(0);
    let mut bow = Item::NONE.count(1);
    bow.id = 7;
    bow.sustained = true;
    rig.client().set_item(slot(0), bow).unwrap();
    look_at(&mut rig, [2.5, hill(0.5), 0.5]);
    let endings: [fn(&mut Client); 3] = [
        |client| client.release(Button::Use),
        |client| client.set_active(false),
        |client| client.select(slot(1)).unwrap(),
    ];
    for end in endings {
        rig.client().set_active(true);
        rig.client().press(Button::Use);
        rig.run(9);
        end(rig.client());
        rig.run(2);
    }
    assert_eq!(rig.client().take_releases(), [(7, 9)]);
    assert!(rig.deeds().iter().any(|deed| matches!(deed, Deed::Release { ticks: 9, .. })));
    assert!(rig.client().take_touches().is_empty());
}
