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
    world.fill([0, 0, 0], [3, 3, 3], "glowstone").unwrap();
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
