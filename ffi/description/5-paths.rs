//! Finding a way for a body.

use voxrt::{Goal, Path, PathOptions, PathStatus};

/// The way of one body to a goal. Give its calls the world that it was found in.
#[owner]
struct Path;

/// Where a path leads.
#[closed] #[input] #[internal] #[make(body.map_or(Goal::Cell(cell), Goal::Body))]
struct Goal {
    /// If given, the goal is to be near this body, wherever it goes.
    body: Option<BodyId>,
    /// Otherwise it is to stand in this cell.
    cell: BlockPos,
}

/// How many times the usual it costs to be on or in a block, in any of its states.
#[closed] #[input] #[internal]
struct BlockWeight {
    /// At least 0.01. An infinite one forbids the block.
    weight: Limit,
    block: BlockId,
}

/// How a path is searched for, and what the body may do on it. Budgets count steps, each of which
/// is about the work of looking at one place.
#[input] #[defaults(PathOptions::default())] #[c(vxr_path_def)]
struct PathOptions {
    /// The steps that finding a path, and each further search, may take: 1,000,000 by default.
    budget: u32,
    /// The steps that each next input may search for, unless `budget` is less: 2,000.
    tick_budget: u32,
    /// The steps after which a search gives up: 1,000,000, and at most 4,000,000.
    limit: u32,
    /// How near to the goal is near enough, up to 64 blocks. With 0, the default, the body stands in
    /// the goal's cell. For a goal that is a body it counts as at least 1.5.
    within: f64,
    /// The deepest drop onto ground, up to 256 blocks: 3.
    max_drop: f64,
    /// The deepest drop into water, up to 256: 16.
    max_dive: f64,
    /// The weights of blocks. Any other weighs 1, and an infinite weight forbids a block.
    #[count(weight_count)] #[js_type("Record<string, number>")] #[get(Vec::<BlockWeight>::new())]
    #[set(value.weights = weights.iter().map(|it| (it.block, it.weight)).collect())]
    weights: Vec<BlockWeight>,
    /// Whether the body may sprint, as by default it does.
    sprint: bool,
    /// Whether it may jump over gaps, as by default it may.
    gaps: bool,
    /// Whether it may use the doors, gates and trapdoors that a hand opens, as by default it may.
    doors: bool,
}

/// What has become of a path.
#[prefix(PATH)]
enum PathStatus {
    /// The budget ran out. Searching and following both go on with the search.
    Searching,
    /// There is a way to the goal, and the body is on it.
    Found,
    /// The body is at rest at the goal.
    Arrived,
    /// If there is a way, it leads into what is not loaded. The path leads to the edge of that.
    NotLoaded,
    /// There is no way, or there is none any more.
    NoWay,
    /// The search has taken the steps of its `limit`, and given up.
    OverLimit,
    /// The body has lost its way again and again, and got no nearer.
    Stuck,
}

/// How a path stands.
#[output] #[internal]
struct PathState {
    status: PathStatus,
    /// Whether the body has arrived, or will get no farther.
    done: bool,
}
