use crate::skins::{chart, paint, slim_chart};
use crate::*;

/// The vertices of a box.
const BOX: usize = 24;
/// The order of the boxes of an avatar with no overlay.
const HEAD: usize = 0;
const RIGHT_ARM: usize = 2;
const LEFT_ARM: usize = 3;
const RIGHT_LEG: usize = 4;
const LEFT_LEG: usize = 5;

/// Figures whose player wears a skin with no overlay.
fn bare(mut pixels: Vec<u8>) -> Figures {
    for overlay in [[32, 0, 32, 16], [0, 32, 64, 16], [0, 48, 16, 16], [48, 48, 16, 16]] {
        paint(&mut pixels, overlay, [0; 4]);
    }
    let mut figures = Figures::new();
    figures.set_skin(ID, Some(Skin::from_pixels(&pixels).unwrap()));
    figures
}

fn part(mesh: &FigureMesh, index: usize) -> &[[f32; 3]] {
    &mesh.positions[index * BOX..][..BOX]
}

/// The pixel of the skin at the corner of a box's face that lies furthest one way.
fn pixel_at(mesh: &FigureMesh, index: usize, normal: [f32; 3], toward: [f32; 3]) -> [u32; 2] {
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let face = (index * BOX..(index + 1) * BOX).filter(|&at| dot(mesh.normals[at], normal) > 0.9);
    let reach = |&at: &usize| dot(mesh.positions[at], toward);
    let corner = face.max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap();
    mesh.uvs[corner].map(|along| (along * 64.0) as u32)
}

#[test]
fn a_texel_is_a_sixteenth_of_a_block_and_a_scale_fits_it_to_a_body() {
    let world = floor();
    let mut actor = player();
    let mesh = drawn(&world, &mut bare(chart(64)), &actor);
    assert_eq!((mesh.positions.len(), mesh.indices.len()), (6 * BOX, 6 * 36));
    assert_eq!(extent(&mesh.positions, 1), (0.0, 2.0));
    assert_eq!(extent(part(&mesh, HEAD), 0), (-0.25, 0.25));

    actor.scale = Actor::scale_to_fit(actor.size);
    assert_near(extent(&drawn(&world, &mut bare(chart(64)), &actor).positions, 1).1, 1.8, 1e-6);
    assert_eq!(drawn(&world, &mut Figures::new(), &actor).positions.len(), 12 * BOX);
}

#[test]
fn each_face_wears_its_part_of_the_skin_the_right_way_round() {
    let world = floor();
    let mesh = drawn(&world, &mut bare(chart(64)), &player());
    let [south, north, up, down] = [[0., 0., 1.], [0., 0., -1.], [0., 1., 0.], [0., -1., 0.]];
    let [right, left] = [[-1., 0., 0.], [1., 0., 0.]];
    assert_eq!(pixel_at(&mesh, HEAD, south, [-1., 1., 0.]), [8, 8]);
    assert_eq!(pixel_at(&mesh, HEAD, right, [0., 1., -1.]), [0, 8]);
    assert_eq!(pixel_at(&mesh, HEAD, left, [0., 1., 1.]), [16, 8]);
    assert_eq!(pixel_at(&mesh, HEAD, north, [-1., -1., 0.]), [31, 15]);
    assert_eq!(pixel_at(&mesh, HEAD, up, [-1., 0., 1.]), [8, 7]);
    assert_eq!(pixel_at(&mesh, HEAD, down, [-1., 0., 1.]), [16, 7]);
    let fronts = [RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG]
        .map(|at| pixel_at(&mesh, at, south, [-1., 1., 0.]));
    assert_eq!(fronts, [[44, 20], [36, 52], [4, 20], [20, 52]]);
    assert!(extent(part(&mesh, RIGHT_ARM), 0).1 < 0.0);

    let slim = drawn(&world, &mut bare(slim_chart([0; 4])), &player());
    assert_eq!(pixel_at(&slim, RIGHT_ARM, south, [1., 1., 0.]), [46, 20]);
}

#[test]
fn triangles_are_counter_clockwise_from_outside() {
    let mesh = drawn(&floor(), &mut bare(chart(64)), &player());
    let head = glam::Vec3::new(0.0, 1.75, 0.0);
    for triangle in mesh.indices[..36].chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|at| glam::Vec3::from(mesh.positions[triangle[at] as usize]));
        let normal = glam::Vec3::from(mesh.normals[triangle[0] as usize]);
        assert!((b - a).cross(c - a).dot(normal) > 0.0 && normal.dot(a - head) > 0.0);
    }
}

#[test]
fn it_crouches_and_lies_within_its_body() {
    let world = floor();
    let mut actor = player();
    actor.scale = 0.9;
    for (pose, height, length) in
        [(Pose::Crouching, 1.5, 0.8), (Pose::Swimming, 0.7, 1.9), (Pose::Gliding, 0.7, 1.9)]
    {
        actor.pose = pose;
        let mesh = drawn(&world, &mut bare(chart(64)), &actor);
        let (back, front) = extent(&mesh.positions, 2);
        assert_near(extent(&mesh.positions, 1).1, height, 0.2);
        assert_near(front - back, length, 0.2);
    }
    actor.pitch = 60.0;
    let diving = drawn(&world, &mut bare(chart(64)), &actor);
    assert!(extent(part(&diving, HEAD), 1).1 < extent(part(&diving, LEFT_LEG), 1).0);
}

#[test]
fn limbs_swing_against_each_other_as_it_walks_and_rest_when_it_stops() {
    let world = floor();
    let mut figures = bare(chart(64));
    let mut actor = player();
    let mut widest = 0.0_f32;
    let mut reaches = |actor: &Actor| {
        figures.advance(&world, FRAME, [actor.clone()]).unwrap();
        let view = CameraView::new(actor.position, Look::default());
        let mesh = figures.draw(&world, &view, None).unwrap();
        [RIGHT_LEG, LEFT_LEG, RIGHT_ARM]
            .map(|at| part(mesh, at).iter().map(|it| it[2]).sum::<f32>() / BOX as f32)
    };
    for _ in 0..90 {
        actor.position[2] += 4.3 * FRAME;
        let [right_leg, left_leg, right_arm] = reaches(&actor);
        assert_near(right_leg, -left_leg, 1e-5);
        assert!(right_leg * right_arm <= 0.0);
        widest = widest.max(right_leg);
    }
    assert!(widest > 0.25);
    assert_near((0..60).map(|_| reaches(&actor)).last().unwrap()[0], 0.0, 1e-3);
}

#[test]
fn the_head_leads_the_trunk_and_a_swing_lifts_the_held_block() {
    let world = floor();
    let mut figures = bare(chart(64));
    let mut actor = player();
    actor.held = Some(world.blocks().id("stone").unwrap());
    let resting = drawn(&world, &mut figures, &actor);
    let mut next = |actor: &Actor, frames: usize| {
        (0..frames).for_each(|_| _ = figures.advance(&world, FRAME, [actor.clone()]).unwrap());
        figures.draw(&world, &from_origin(), None).unwrap().clone()
    };
    actor.yaw = 45.0;
    let turned = next(&actor, 30);
    assert_eq!(part(&turned, LEFT_LEG), part(&resting, LEFT_LEG));
    assert_near(extent(part(&turned, HEAD), 0).1, 0.25 * 2.0_f32.sqrt(), 1e-5);

    let height = |mesh: &FigureMesh| mesh.blocks[0].matrix[13];
    actor.swings += 1;
    assert!(height(&next(&actor, 5)) > height(&resting) + 0.3);
    assert_near(height(&next(&actor, 30)), height(&resting), 0.02);
}

#[test]
fn its_own_camera_sees_only_its_arm_which_stays_within_its_body() {
    let world = floor();
    let mut figures = Figures::new();
    figures.advance(&world, FRAME, [player()]).unwrap();
    let mesh = figures.draw(&world, &from_origin(), Some(ID)).unwrap();
    assert_eq!((mesh.positions.len(), mesh.batches[0].casts_shadow), (2 * BOX, false));
    assert!(mesh.positions.iter().flatten().all(|along| along.abs() < 0.3));
}

#[test]
fn it_takes_the_light_of_its_place() {
    let mut world = floor();
    world.fill([-4, 0, -4], [4, 5, 4], "stone").unwrap();
    world.fill([-3, 0, -3], [3, 4, 3], "air").unwrap();
    world.set_block([2, 1, 0], "glowstone").unwrap();
    world.update().unwrap();
    let [red, _, _, sky] = drawn(&world, &mut Figures::new(), &player()).levels[0];
    assert!((11 * 17..=13 * 17).contains(&red) && sky == 0);
}

#[test]
fn a_bad_actor_is_named_and_changes_nothing() {
    let world = floor();
    let mut figures = Figures::new();
    let before = drawn(&world, &mut figures, &player());
    let mut bad = player();
    bad.position[1] = f64::NAN;
    assert!(figures.advance(&world, FRAME, [bad]).unwrap_err().to_string().contains("`position`"));
    assert!(figures.advance(&world, -1.0, []).unwrap_err().to_string().contains("`seconds`"));
    assert_eq!(*figures.draw(&world, &from_origin(), None).unwrap(), before);
}

#[test]
fn a_crowd_past_the_limit_keeps_those_who_are_nearest() {
    let world = floor();
    let crowd = (1..=3000).rev().map(|id| {
        let mut actor = player();
        actor.id = BodyId(id);
        actor.position[0] = id as f64 / 20.0;
        actor
    });
    let mut figures = Figures::new();
    figures.advance(&world, FRAME, crowd).unwrap();
    let mesh = figures.draw(&world, &from_origin(), None).unwrap();
    assert_eq!((mesh.positions.len(), mesh.batches.len()), (limits::MAX_VERTICES, 1));
    assert!(extent(&mesh.positions, 0).0 < 0.0 && extent(&mesh.positions, 0).1 < 60.0);
}
