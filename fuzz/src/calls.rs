//! Sequences of calls.

use std::collections::BTreeMap;
use std::time::Duration;

use arbitrary::{Result, Unstructured};
use voxrt::internal::LoadingExt;
use voxrt::mesh::PackedMesh;
use voxrt::{
    BlockBox, BlockId, BlockPos, COORDINATE_LIMIT, Job, JobRunner, Light, SectionPos, Simd, World,
};
use voxrt_fuzz_c_api as _;

use crate::{BLOCKS, builder};

/// No sequence of calls on the C API crashes or gives `VXR_ERROR_PANIC`. See `c_calls.c`.
pub fn c_calls(data: &[u8]) {
    unsafe extern "C" {
        fn run_c_calls(data: *const u8, size: usize, pack: *const std::ffi::c_char);
    }
    let pack = std::ffi::CString::new(crate::PACK).unwrap();
    // SAFETY: it reads `size` bytes and a text that ends with a NUL, and keeps neither.
    unsafe { run_c_calls(data.as_ptr(), data.len(), pack.as_ptr()) }
}

/// After any edits, updates and jobs, light and meshes equal those of a new world without SIMD.
pub fn edits(data: &[u8]) {
    let Some((&flags, steps)) = data.split_first() else { return };
    let options = || builder().coloured_light(flags & 1 != 0).sky(flags & 2 == 0);
    let far = [0, 0, COORDINATE_LIMIT - 32, 32 - COORDINATE_LIMIT][usize::from(flags >> 6)];
    let mut edited = Host::new(options().build().unwrap());
    let mut steps = Unstructured::new(&steps[..steps.len().min(256)]);
    while !steps.is_empty() && edited.step(&mut steps, far).is_ok() {}
    edited.finish();

    let mut fresh = Host::new(options().simd(Simd::OFF).build().unwrap());
    let sections = edited.world.sections().into_iter();
    let sections = sections.map(|pos| (pos, edited.world.section(pos).unwrap()));
    fresh.world.load_sections(sections).unwrap();
    fresh.finish();
    assert!(edited.light(far) == fresh.light(far), "the light differs");
    assert!(edited.meshes == fresh.meshes, "the meshes differ");
}

struct Host {
    world: World,
    jobs: Vec<Job>,
    runner: JobRunner,
    meshes: BTreeMap<SectionPos, PackedMesh>,
}

impl Host {
    fn new(world: World) -> Self {
        Self { world, jobs: Vec::new(), runner: JobRunner::new(), meshes: BTreeMap::new() }
    }

    fn step(&mut self, from: &mut Unstructured<'_>, far: i32) -> Result<()> {
        // Most cells lie at the borders of sections.
        const PLACES: [i32; 16] = [-17, -16, -9, -2, -1, -1, 0, 0, 1, 2, 7, 14, 15, 15, 16, 17];
        let cell = |from: &mut Unstructured<'_>| {
            let bits = usize::from(from.arbitrary::<u16>()?);
            Ok(BlockPos::from([0, 4, 8].map(|shift| far + PLACES[bits >> shift & 15])))
        };
        let choice: u8 = from.arbitrary()?;
        let (world, number) = (&mut self.world, choice >> 4);
        let block = BlockId(u32::from(number) % BLOCKS.len() as u32);
        match choice & 15 {
            0..6 => _ = world.set_block(cell(from)?, block).unwrap(),
            7 if number >= 12 => {
                let biome =
                    ["swamp", "desert", "warm_ocean", "mod:glade"][usize::from(number - 12)];
                world.fill_biome(cell(from)?, cell(from)?, biome).unwrap();
            }
            6..8 => world.fill(cell(from)?, cell(from)?, block).unwrap(),
            8 => _ = world.unload_section(cell(from)?.section()),
            9 => _ = world.update().unwrap(),
            10 => world.update_light().unwrap(),
            11 => _ = world.update_for(Duration::ZERO).unwrap(),
            12 => self.jobs.extend(world.take_jobs(1 + usize::from(number & 3)).unwrap()),
            13 | 14 if !self.jobs.is_empty() => {
                let job = self.jobs.remove(usize::from(number) % self.jobs.len());
                match choice & 15 {
                    13 => world.finish_job(self.runner.run(&job)),
                    _ => world.cancel_job(job.ticket()),
                };
            }
            _ => self.take_meshes(),
        }
        Ok(())
    }

    fn finish(&mut self) {
        self.jobs.drain(..).for_each(|job| _ = self.world.finish_job(self.runner.run(&job)));
        self.world.update().unwrap();
        self.take_meshes();
    }

    fn take_meshes(&mut self) {
        self.meshes.extend(self.world.take_meshes().map(|mesh| (mesh.section, mesh.packed)));
        self.meshes.retain(|_, mesh| !mesh.is_empty());
    }

    fn light(&self, far: i32) -> Vec<Light> {
        let mut light = vec![Light::default(); 40 * 40 * 40];
        let area = BlockBox::new([far - 20; 3], [far + 19; 3]);
        assert!(self.world.read_light(area, &mut light).unwrap());
        light
    }
}
