//! The creatures and the lift of the demo.

use crate::*;

fn position_of(player: &Player, kind: &str) -> Option<[f64; 3]> {
    player.link.client.others().find(|other| other.kind == kind).map(|other| other.position)
}

fn gap(from: [f64; 3], to: [f64; 3]) -> f64 {
    (to[0] - from[0]).hypot(to[2] - from[2])
}

/// Walks and jumps straight at a point until it is within a distance.
fn walk_to(player: &mut Player, within: f64, point_of: impl Fn(&Player) -> [f64; 3]) {
    player.until(|player| {
        let (from, to) = (player.link.client.body().position, point_of(player));
        let yaw = (from[0] - to[0]).atan2(to[2] - from[2]).to_degrees() as f32;
        player.input = Input::new().forward(1.0).yaw(yaw).jump(true);
        gap(from, to) < within
    });
    player.input = Input::new();
}

#[test]
fn sheep_wander_a_dog_follows_a_snowman_throws_and_a_lift_rises() {
    let data = tempfile::tempdir().unwrap();
    let server = Process::start(data.path(), &["--pasture", "--world", "home=seed:395"]);
    let mut ada = server.join("Ada", None);
    let spawn = ada.link.client.body().position;
    ada.until(|ada| position_of(ada, "dog").is_some() && ada.link.client.colliders().len() == 1);
    let sheep = position_of(&ada, "sheep").unwrap();
    let lift = ada.link.client.colliders()[0].position;

    walk_to(&mut ada, 3.0, |ada| position_of(ada, "dog").unwrap());
    walk_to(&mut ada, 1.0, |_| spawn);
    ada.until(|ada| gap(position_of(ada, "dog").unwrap(), spawn) < 5.0);
    ada.until(|ada| gap(position_of(ada, "sheep").unwrap(), sheep) > 0.5);
    ada.until(|ada| position_of(ada, "snowball").is_some());
    ada.until(|ada| ada.link.client.colliders()[0].position[1] > lift[1] + 1.0);
}
