//! Bodies are saved, unloaded and loaded with their columns.

use voxrt_physics::{Body, Projectile};
use voxrt_runtime::internal::{
    Answer, BuilderExt, ColumnData, CommitsExt, Pace, Request, RestoringExt, SavingExt,
    StreamingExt,
};
use voxrt_runtime::storage::*;

use crate::disk::Disk;
use crate::*;

const HOME: [f64; 3] = [8.0, 8.0, 8.0];
const AWAY: [f64; 3] = [2000.0, 8.0, 0.0];

fn options() -> WorldBuilder {
    builder().light(false).meshing(false).height(0..=15)
}

fn opened(disk: &Disk) -> (World, ViewerId) {
    let mut world = options().open(disk.clone(), Base::saved()).unwrap();
    let viewer = world.add_viewer(HOME, View::new(2)).unwrap();
    world.update().unwrap();
    (world, viewer)
}

fn sheep(position: [f64; 3]) -> NewBody {
    NewBody::from(Body::new(position).unwrap()).kind("sheep").unwrap().data(&[1, 2, 3]).unwrap()
}

fn census(world: &World) -> Vec<(BodyId, Body, BodyInfo)> {
    world.bodies().map(|(id, body)| (id, *body, world.body_info(id).unwrap().clone())).collect()
}

#[test]
fn a_creature_goes_with_its_column_and_outlasts_a_restart_but_a_temporary_one_does_neither() {
    let disk = Disk::default();
    let (mut world, viewer) = opened(&disk);
    let creature = world.add_body(sheep([3.0, 900.0, 3.0]));
    world.add_body(sheep(HOME).projectile(Projectile::shot_by(creature)).unwrap());
    world.add_body(sheep(HOME).passive());
    world.body_mut(creature).unwrap().set_position([-20.0, 5.0, 3.0]).unwrap();
    let saved = census(&world);
    let player = world.add_body(sheep(HOME).temporary(true));

    world.move_viewer(viewer, AWAY).unwrap();
    world.update().unwrap();
    assert_eq!(Vec::from_iter(world.bodies().map(|(id, _)| id)), [player]);
    assert!(world.body(creature).unwrap_err().to_string().contains("unloaded"));
    world.move_viewer(viewer, HOME).unwrap();
    world.update().unwrap();
    assert_eq!(census(&world)[..3], saved);

    world.move_viewer(viewer, AWAY).unwrap();
    world.close().unwrap();
    let mut again = options().open(disk.clone(), Base::saved()).unwrap();
    let newcomer = again.add_body(sheep(HOME).temporary(true));
    again.add_viewer(HOME, View::new(2)).unwrap();
    again.update().unwrap();
    assert!(newcomer > saved[2].0);
    assert_eq!(census(&again)[..3], saved);
}

#[test]
fn moves_are_written_in_rounds_and_bodies_that_stay_are_not_written_again() {
    let disk = Disk::default();
    let (mut world, _) = opened(&disk);
    let [walker, _] = [0; 2].map(|_| world.add_body(sheep(HOME)));
    world.flush().unwrap();
    disk.switches().written.clear();
    for tick in 0..250 {
        world.body_mut(walker).unwrap().set_position([f64::from(tick) / 20.0, 8.0, 8.0]).unwrap();
        world.stream(Pace::Tick { retries: true });
    }
    let written = disk.switches().written.clone();
    assert_eq!(
        Vec::from_iter(written.iter().filter(|key| key.contains("/body/"))),
        ["column/0,0/body/1"; 2]
    );
}

#[test]
fn a_damaged_record_is_an_error_and_too_much_info_is_refused() {
    let mut disk = Disk::default();
    let (mut world, _) = opened(&disk);
    let id = world.add_body(sheep(HOME));
    assert!(sheep(HOME).kind(&"x".repeat(65)).unwrap_err().to_string().contains("kind"));
    let mut info = world.body_info(id).unwrap().clone();
    info.data = vec![0; 70_000];
    assert!(world.set_body_info(id, info).is_err());
    world.close().unwrap();

    let key = "column/0,0/body/1".to_string();
    let mut value = disk.get(&key).unwrap().unwrap();
    value[9] ^= 1;
    disk.commit(&[Record { key, value }], &[]).unwrap();
    assert!(super::world().load(&mut disk).unwrap_err().to_string().contains("column/0,0/body/1"));
}

#[test]
fn a_whole_save_has_the_bodies_and_loading_one_replaces_only_its_own() {
    let mut storage = MemoryStorage::new();
    let mut first = world();
    let ids = [0; 3].map(|_| first.add_body(sheep(HOME)));
    first.save(&mut storage).unwrap();
    first.remove_body(ids[1]).unwrap();
    first.body_mut(ids[0]).unwrap().set_position(AWAY).unwrap();
    first.save(&mut storage).unwrap();
    let saved = census(&first);

    first.body_mut(ids[2]).unwrap().set_position(AWAY).unwrap();
    first.load(&mut storage).unwrap();
    assert_eq!(census(&first), saved);

    let mut second = world();
    let player = second.add_body(Body::new([0.0; 3]).unwrap());
    second.load(&mut storage).unwrap();
    assert_eq!(second.body(player).unwrap().position, [0.0; 3]);
    assert_eq!(
        Vec::from_iter(second.bodies().map(|(id, body)| (id.0, body.position))),
        [(1, [0.0; 3]), (3, HOME), (4, AWAY)]
    );
}

#[test]
fn a_host_that_only_overwrites_records_gets_no_body_twice() {
    let mut first = world();
    let [moved, removed] = [0; 2].map(|_| first.add_body(sheep(HOME)));
    let mut store = BTreeMap::new();
    store.extend(
        first.save_records(Vec::new()).into_iter().map(|record| (record.key, record.value)),
    );
    first.body_mut(moved).unwrap().set_position(AWAY).unwrap();
    first.remove_body(removed).unwrap();
    store.extend(
        first.save_records(Vec::new()).into_iter().map(|record| (record.key, record.value)),
    );

    let mut second = world();
    second
        .load_records(store.into_iter().map(|(key, value)| Record { key, value }).collect())
        .unwrap();
    assert_eq!(census(&second), census(&first));
}

/// Answers come late and in any order, commits fail, and the viewer and the bodies wander.
#[test]
fn no_order_of_answers_loses_a_body_doubles_one_or_brings_an_old_one_back() {
    for seed in 0..40 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut storage = MemoryStorage::new();
        let mut world = options().begin_opening(Vec::new(), &Base::saved()).unwrap();
        let viewer = world.add_viewer(HOME, View::new(2)).unwrap();
        let mut truth = BTreeMap::new();
        let mut on_the_way = Vec::new();
        for _ in 0..400 {
            let place = [f64::from(dice.i32(0..3)) * 70.0 + 8.0, dice.f64() * 9.0, 8.0];
            let loaded = dice.choice(world.bodies().map(|(id, _)| id));
            match (dice.u8(..8), loaded) {
                (0, _) => _ = truth.insert(world.add_body(sheep(place)), place),
                (1 | 2, Some(id)) => {
                    world.body_mut(id).unwrap().set_position(place).unwrap();
                    truth.insert(id, place);
                }
                (3, Some(id)) if dice.bool() => _ = (world.remove_body(id), truth.remove(&id)),
                (4, _) => world.move_viewer(viewer, place).unwrap(),
                (5, _) => world.prepare_to_flush(),
                _ => {}
            }
            world.stream(Pace::Tick { retries: true });
            on_the_way.extend(std::iter::from_fn(|| {
                Some(serve(world.take_request()?, &mut storage, dice.u8(..5) == 0))
            }));
            dice.shuffle(&mut on_the_way);
            let arriving = dice.usize(..=on_the_way.len());
            on_the_way.drain(..arriving).for_each(|answer| world.answer(answer));
            for (id, body) in world.bodies() {
                assert_eq!(truth.get(&id), Some(&body.position), "seed {seed}");
            }
            let mut stored = Vec::from_iter(
                storage
                    .records("column/")
                    .into_iter()
                    .filter_map(|it| Some(it.key.split_once("body/")?.1.to_owned())),
            );
            stored.sort();
            assert!(stored.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
        }
        on_the_way.drain(..).for_each(|answer| world.answer(answer));
        world.set_view(viewer, View::new(12)).unwrap();
        world.prepare_to_flush();
        for _ in 0..100 {
            world.stream(Pace::Tick { retries: true });
            while let Some(request) = world.take_request() {
                world.answer(serve(request, &mut storage, false));
            }
        }
        let mut restarted = super::world();
        restarted.load(&mut storage).unwrap();
        for world in [&world, &restarted] {
            assert_eq!(
                BTreeMap::from_iter(world.bodies().map(|(id, body)| (id, body.position))),
                truth,
                "seed {seed}"
            );
        }
    }
}

fn serve(request: Request, storage: &mut MemoryStorage, is_full: bool) -> Answer {
    match request {
        Request::Load(load) => {
            let records = storage.records(&load.prefix());
            Answer::Loaded(load.column, Ok(ColumnData { records, sections: None }))
        }
        Request::Commit(_) if is_full => {
            Answer::Committed(Err(StorageError::Failed("full".into())))
        }
        Request::Commit(commit) => Answer::Committed(storage.commit(&commit.puts, &commit.deletes)),
    }
}
