//! Jobs that a host runs.

use super::*;

fn scene(builder: WorldBuilder) -> World {
    let mut world = builder.build().unwrap();
    world
        .load_pack(r##"{ "blocks": { "lamp": { "emission": 14, "light_colour": "#ff2000" } } }"##)
        .unwrap();
    world.fill([-20, -3, -20], [20, 0, 20], "stone").unwrap();
    world.fill([-4, 1, -4], [4, 2, 4], "water").unwrap();
    world.set_block([15, 1, 15], "lamp").unwrap();
    world.set_block([0, 5, 0], "#20c0ff80[material=glass]").unwrap();
    let modded = world.resolve_block(SavedName("create:cog[axis=y]")).unwrap();
    world.set_block([1, 5, 0], modded).unwrap();
    world
}

#[test]
fn jobs_give_what_an_update_does_on_threads_and_as_bytes() {
    for as_bytes in [false, true] {
        let options = || builder().coloured_light(true);
        let (mut world, mut screen) = (scene(options()), Screen::default());
        run_jobs(&mut world, &mut JobRunner::new(), as_bytes);
        screen.take(&mut world);
        assert_eq!(world.update(), Ok(UpdateStatus::Done));
        assert_eq!(screen, Screen::fresh(&world, options()));
        assert_eq!(world.get_light_colour([16, 1, 15]), Some([13, 1, 0]));
    }
}

#[test]
fn an_edit_during_meshing_is_not_lost() {
    let (mut world, mut screen) = (builder().light(false).build().unwrap(), Screen::default());
    world.set_block([4, 4, 4], "stone").unwrap();
    let first = world.take_jobs(9).unwrap().pop().unwrap();
    world.set_block([8, 8, 8], "stone").unwrap();
    let second = world.take_jobs(9).unwrap().pop().unwrap();
    let results = std::thread::spawn(move || [second, first].map(|job| JobRunner::new().run(&job)));
    for result in results.join().unwrap() {
        assert!(world.finish_job(result));
    }
    assert_eq!(screen.refresh(&mut world), [section(0, 0, 0)]);
    assert_eq!(screen.0[&section(0, 0, 0)].quads().len(), 12);
}

#[test]
fn a_cancelled_job_is_handed_out_again_and_its_result_is_dropped() {
    let (mut world, mut runner) = (scene(builder()), JobRunner::new());
    let jobs = world.take_jobs(usize::MAX).unwrap();
    assert_eq!(world.update(), Ok(UpdateStatus::WaitingForJobs));
    for job in &jobs {
        assert!(world.cancel_job(job.ticket()));
        assert!(!world.finish_job(runner.run(job)));
    }
    let mut screen = Screen::default();
    screen.refresh(&mut world);
    assert_eq!(screen, Screen::fresh(&world, builder()));
}

#[test]
fn damaged_job_bytes_are_an_error_or_harmless() {
    let (mut world, mut runner) = (world(), JobRunner::new());
    // The light of a small edit is no job, so this is loaded.
    let glowstone = world.resolve_block("glowstone").unwrap();
    let cells = std::array::from_fn(|at| if at % 256 < 4 { glowstone } else { BlockId::AIR });
    world.load_section([0, 0, 0], Section::from_ids(&cells)).unwrap();
    for _ in ["light", "meshes"] {
        let job = world.take_jobs(1).unwrap().pop().unwrap();
        let bytes = job.to_bytes();
        let result = runner.run_bytes(&bytes).unwrap();
        assert!(runner.run_bytes(&result).unwrap_err().to_string().contains("a result"));
        assert!(JobResult::from_bytes(&bytes).unwrap_err().to_string().contains("not been run"));
        for at in (0..bytes.len()).filter(|at| at % 97 == 0 || *at < 120 || at + 80 > bytes.len()) {
            assert!(runner.run_bytes(&bytes[..at]).is_err());
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x55;
            _ = runner.run_bytes(&damaged);
        }
        for at in (0..result.len()).filter(|at| at % 97 == 0 || *at < 120) {
            assert!(JobResult::from_bytes(&result[..at]).is_err());
        }
        assert!(world.finish_job(JobResult::from_bytes(&result).unwrap()));
        while world.get_light([0, 0, 0]).is_none() || world.get_light([-9, -9, -9]).is_none() {
            let job = world.take_jobs(1).unwrap().pop().unwrap();
            world.finish_job(runner.run(&job));
        }
    }
}

/// Plays frames in which a cell changes, and so many jobs are taken and the last frame's finished.
/// Returns the most frames by which the cell's mesh was behind, once all sections had theirs.
fn frames_behind(cell: [i32; 3], jobs_in_a_frame: usize, edits_first: bool, is_box: bool) -> usize {
    let (mut world, mut screen, mut runner) = (world(), Screen::default(), JobRunner::new());
    world.fill([-160, -8, -160], [159, 0, 159], "stone").unwrap();
    world.add_viewer(cell.map(f64::from), View::NONE).unwrap();
    let cell = BlockPos::from(cell);
    // Each frame has a block of its own, so a mesh tells which frame it shows.
    let colours =
        Vec::from_iter((0..700).map(|n| world.resolve_block(&format!("#{n:06}")).unwrap()));
    let mut out: Vec<Job> = Vec::new();
    let mut behind = None;
    for (frame, &colour) in colours.iter().enumerate() {
        let edit = |world: &mut World| {
            // Air in between moves the sky, and a box is relit in another way than a cell.
            world.set_block(cell.offset([4, 0, 0]), ["air", "stone"][frame % 2]).unwrap();
            world.fill(cell, cell.offset([if is_box { 2 } else { 0 }; 3]), colour).unwrap();
        };
        if edits_first {
            edit(&mut world);
        }
        for job in out {
            assert!(world.finish_job(runner.run(&job)));
        }
        if !edits_first {
            edit(&mut world);
        }
        out = world.take_jobs(jobs_in_a_frame).unwrap();
        screen.take(&mut world);
        let has_floor = |x, z| [-1, 0].iter().all(|&y| screen.0.contains_key(&section(x, y, z)));
        if behind.is_some() || (-10..10).all(|x| (-10..10).all(|z| has_floor(x, z))) {
            let shown = screen.0[&cell.section()].quads().iter().map(|quad| quad.block()).max();
            behind = behind.max(Some((colour.0 - shown.unwrap().0) as usize));
        }
    }
    behind.expect("every section gets a mesh")
}

#[test]
fn a_block_that_changes_in_every_frame_starves_no_job_and_is_shown() {
    // On the floor where four tiles of light meet, and far above it.
    for cell in [[1, 1, 1], [8, 200, 8]] {
        for (jobs, edits_first, is_box) in [(1, true, false), (1, false, true), (4, true, true)] {
            let behind = frames_behind(cell, jobs, edits_first, is_box);
            assert!(behind <= if jobs == 1 { 12 } else { 2 }, "{cell:?}, {jobs}: {behind}");
        }
    }
}

#[test]
fn the_mesh_of_an_older_job_never_replaces_a_later_one_or_outlives_its_blocks() {
    let (mut world, mut screen) = (builder().light(false).build().unwrap(), Screen::default());
    let mut runner = JobRunner::new();
    world.set_block([4, 4, 4], "stone").unwrap();
    let first = world.take_jobs(1).unwrap().pop().unwrap();
    world.set_block([8, 8, 8], "stone").unwrap();
    screen.refresh(&mut world);
    world.finish_job(runner.run(&first));
    assert_eq!(screen.take(&mut world), []);

    world.set_block([4, 4, 4], "air").unwrap();
    let second = world.take_jobs(1).unwrap().pop().unwrap();
    world.unload_section([0, 0, 0]);
    world.finish_job(runner.run(&second));
    screen.refresh(&mut world);
    assert!(screen.0.is_empty());
}

#[test]
fn job_bytes_carry_only_the_blocks_that_they_need_and_one_runner_serves_many_tables() {
    let mut runner = JobRunner::new();
    let builtin = BlockTable::builtin();
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..3 {
        // Copies of built-in blocks, which get other ids in each round, and one that is redefined.
        let mut names = Vec::from_iter(builtin.block_names().skip(1));
        random.shuffle(&mut names);
        let copies =
            names[..300].iter().map(|name| format!(r#""copy:{name}": {{ "like": "{name}" }}"#));
        let redefined =
            [r#""stone": { "like": "glass" }"#, r#""dirt": { "emission": 9 }"#][round % 2];
        let blocks = Vec::from_iter(copies.chain([redefined.into()])).join(",");
        let padding = " ".repeat(1 << 20);
        let mut world = builder().coloured_light(true).build().unwrap();
        world.load_pack(&format!(r#"{{ "blocks": {{ {blocks} }} {padding} }}"#)).unwrap();
        let colours = ["#ff8000", "#20c0ff80[material=glass]", "#ff00ff[emission=7]"];
        let mut common = Vec::from_iter(colours.map(|name| world.resolve_block(name).unwrap()));
        common.extend(["air", "water", "stone", "dirt"].map(|name| builtin.id(name).unwrap()));
        let copied = builtin.len() as u32..world.blocks().len() as u32;
        for cell in BlockBox::new([8, 0, 0], [23, 3, 7]).cells() {
            let any = BlockId(random.u32(copied.clone()));
            let block = if random.bool() { any } else { common[random.usize(..common.len())] };
            world.set_block(cell, block).unwrap();
        }
        world.fill([0, -40, 0], [40, -1, 8], "water").unwrap();
        while let Some(job) = world.take_jobs(1).unwrap().pop() {
            let bytes = job.to_bytes();
            assert!(bytes.len() < 200_000, "{}", bytes.len());
            world.finish_job(JobResult::from_bytes(&runner.run_bytes(&bytes).unwrap()).unwrap());
        }
        let mut screen = Screen::default();
        screen.take(&mut world);
        assert_eq!(screen, Screen::fresh(&world, builder().coloured_light(true)));
    }
}

#[test]
fn an_edit_between_taking_jobs_and_finishing_them_is_not_lost() {
    for as_bytes in [false, true] {
        let (mut world, mut screen) = (world(), Screen::default());
        world.fill([-16, -2, -16], [15, -1, 15], "stone").unwrap();
        let cancelled = world.take_jobs(1).unwrap().remove(0);
        assert!(world.cancel_job(cancelled.ticket()));
        let mut runner = JobRunner::new();
        for round in 0.. {
            let jobs = world.take_jobs(9).unwrap();
            if jobs.is_empty() {
                break;
            }
            if round == 0 {
                world.set_block([0, -1, 0], "air").unwrap();
            }
            for job in jobs.iter().rev() {
                let result = if as_bytes {
                    JobResult::from_bytes(&runner.run_bytes(&job.to_bytes()).unwrap()).unwrap()
                } else {
                    runner.run(job)
                };
                assert!(world.finish_job(result));
            }
        }
        screen.take(&mut world);
        assert_eq!(world.get_block([0, -1, 0]), BlockId::AIR);
        assert_eq!(screen, Screen::fresh(&world, builder()));
    }
}
