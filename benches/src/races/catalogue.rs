//! What is known of each race beforehand: its job, its target, and whether its scene is made up.

/// The facts about a race.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    name: &'a str,
    /// What a user would call the work. Races that differ only in their peer have the same job.
    /// Those of voxrt against itself have none.
    pub job: Option<&'a str>,
    /// The ratio that it must reach.
    pub target: Option<f64>,
    /// Whether its scene is made for it, whatever world is given.
    pub is_synthetic: bool,
}

impl<'a> Entry<'a> {
    const fn new(name: &'a str) -> Self {
        Self { name, job: None, target: None, is_synthetic: false }
    }

    const fn job(self, job: &'a str) -> Self {
        Self { job: Some(job), ..self }
    }

    const fn target(self, ratio: f64) -> Self {
        Self { target: Some(ratio), ..self }
    }

    const fn synthetic(self) -> Self {
        Self { is_synthetic: true, ..self }
    }

    /// The entry of a race. One that is not listed is a job of its own, with no target.
    pub fn of(name: &'a str) -> Self {
        let listed = ENTRIES.iter().find(|entry| entry.name == name);
        listed.copied().unwrap_or(Self::new(name).job(name))
    }
}

const ENTRIES: &[Entry] = &[
    Entry::new("mesh-geometry").job("Mesh bare cubes").target(4.0),
    Entry::new("mesh-terrain").job("Mesh bare cubes").target(3.0),
    Entry::new("mesh-lit").job("Mesh cubes with light").target(1.75),
    Entry::new("mesh-true").job("Mesh real blocks with light").target(5.0),
    Entry::new("mesh-true-bgm").job("Mesh real blocks with light").target(1.5),
    Entry::new("mesh-triangles").job("Mesh to triangles").target(70.0),
    Entry::new("mesh-triangles-host").job("Mesh to triangles").target(60.0),
    Entry::new("mesh-checkerboard").job("Mesh a checkerboard").synthetic(),
    Entry::new("mesh-checkerboard-bgm").job("Mesh a checkerboard").target(1.0).synthetic(),
    Entry::new("mesh-wasm").job("Mesh in WebAssembly").target(20.0),
    Entry::new("light-first").job("Light new sections").target(2.5),
    Entry::new("light-torch").job("Relight a torch").target(3.0),
    Entry::new("light-torch-voxel-light").job("Relight a torch"),
    Entry::new("light-busy").job("Relight a torch among lamps").target(2.5),
    Entry::new("light-crater").job("Relight a crater").target(2.5),
    Entry::new("light-roof").job("Relight a hole in a roof").target(4.0).synthetic(),
    Entry::new("move-walk").job("Walk on stone").target(4.0).synthetic(),
    Entry::new("move-real").job("Run over terrain").target(5.0),
    Entry::new("path").job("Find paths").target(20.0),
    Entry::new("path-found").job("Find paths"),
    Entry::new("ray").job("Cast rays").target(3.0),
    Entry::new("open-world").job("Open a world").target(1.2),
    Entry::new("store-get").job("Read cells").target(1.3),
    Entry::new("store-set").job("Write cells").target(1.3),
    Entry::new("threads").target(1.7),
    Entry::new("cost-torch").target(1.0 / 1.5),
    Entry::new("cost-scale").target(1.0 / 1.3),
    Entry::new("cost-fill-stone").synthetic(),
    Entry::new("cost-fill-glass").synthetic(),
    Entry::new("cost-fill-water").synthetic(),
    Entry::new("cost-fill-glowstone").synthetic(),
];
