use crate::*;

fn camera(mode: CameraMode) -> PlayerCamera {
    let mut options = CameraOptions::default();
    options.mode = mode;
    let mut camera = PlayerCamera::new();
    camera.set_options(options).unwrap();
    camera
}

fn view(camera: &mut PlayerCamera, world: &World, body: &Body) -> CameraView {
    camera.follow(world, 0.05, body, body.eye(), body.look()).unwrap()
}

#[test]
fn the_third_person_is_behind_or_in_front() {
    let world = floor();
    let mut body = Body::new([0.5, 10.0, 0.5]).unwrap();
    body.edit(|body| body.pitch = 30.0).unwrap();
    let behind = view(&mut camera(CameraMode::Behind), &world, &body);
    let front = view(&mut camera(CameraMode::Front), &world, &body);
    assert_eq!([behind.yaw, behind.pitch, front.yaw, front.pitch], [0.0, 30.0, 180.0, -30.0]);
    assert_near((behind.position[1] - body.eye()[1]) as f32, 2.0, 1e-5);
    assert_near((front.position[2] - 0.5) as f32, 12.0_f32.sqrt(), 1e-5);
    assert!(!behind.is_first_person && !front.is_first_person);
}

#[test]
fn a_wall_pulls_it_in_at_once_and_lets_it_out_gently() {
    let mut world = floor();
    let body = Body::new([0.5, 0.0, 0.5]).unwrap();
    let mut camera = camera(CameraMode::Behind);
    world.set_block([0, 1, -1], "tall_grass").unwrap();
    assert_eq!(view(&mut camera, &world, &body).position[2], -3.5);
    world.set_block([0, 1, -3], "stone").unwrap();
    assert_near(view(&mut camera, &world, &body).position[2] as f32, -1.85, 1e-6);
    world.set_block([0, 1, -1], "glass").unwrap();
    assert!(view(&mut camera, &world, &body).is_first_person);

    world.fill([0, 1, -3], [0, 1, -1], "air").unwrap();
    assert!((-3.0..-0.5).contains(&view(&mut camera, &world, &body).position[2]));
}

#[test]
fn a_walk_bobs_it_and_a_sprint_widens_it() {
    let world = floor();
    let walk = |camera: &mut PlayerCamera, sprint: bool| {
        let mut body = Body::new([0.5, 0.0, -20.5]).unwrap();
        let tick = |_| {
            world.scene().step(&mut body, &Input::new().forward(1.0).sprint(sprint)).unwrap();
            let view = view(camera, &world, &body);
            (body.eye()[1] - view.position[1], view.fov)
        };
        let views = Vec::from_iter((0..60).map(tick));
        (views.iter().map(|it| it.0).fold(0.0, f64::max) as f32, views[59].1)
    };
    let mut camera = PlayerCamera::new();
    let (dip, fov) = walk(&mut camera, false);
    assert!((0.05..=0.1).contains(&dip) && fov == 70.0);

    let mut steady = CameraOptions::default();
    steady.bobbing = false;
    steady.fov = 100.0;
    camera.set_options(steady).unwrap();
    assert_eq!(walk(&mut camera, true), (0.0, 115.0));
    steady.fov = f32::NAN;
    assert!(camera.set_options(steady).unwrap_err().to_string().contains("`fov`"));
}
