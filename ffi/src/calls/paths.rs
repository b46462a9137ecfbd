//! Finding a way for a body, and following it.

use crate::calls::prelude::*;

/// Finds a way for a body. `path` gets NULL if there is none. If the budget runs out first, or the
/// way leads into what is not loaded, there is a path all the same, whose state says so. `def` is
/// optional.
pub fn world_find_path(
    world: &World,
    body: BodyId,
    goal: Goal,
    def: Option<PathOptions>,
    path: OrNull<Path>,
) -> Result {
    path.set_or_zero(world.find_path(body, goal, &def.unwrap_or_default())?)
}

/// What has become of a path, and whether it is done.
pub fn path_get_state(path: &Path, state: Out<PathState>) -> Result {
    state.set(PathState { status: path.status(), done: path.is_done() })
}

/// Lists the points that the body's feet have yet to pass.
pub fn path_points(path: &Path, out: List<Vec3>) -> Result {
    out.set(path.points())
}

/// Goes on with a search for one more budget. A path that is done starts anew.
pub fn path_search(path: &mut Path, world: &World) -> Result {
    Ok(path.search(world).map(drop)?)
}

/// Gives a path another goal. The search for that begins once the body has finished its move.
pub fn path_set_goal(path: &mut Path, world: &World, goal: Goal) -> Result {
    Ok(path.set_goal(world, goal)?)
}

/// Gives the input for the body's next tick. Step the body with it, once, before asking again. It
/// opens the doors that are in the way, and searches again if the way is cut or the body has been
/// pushed off it.
pub fn path_next_input(path: &mut Path, world: &mut World, input: Out<Input>) -> Result {
    input.set(path.next_input(world)?)
}
