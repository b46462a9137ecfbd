//! A world's source, whose requests JavaScript answers from a storage and a generator, and saves as
//! lists of records.

use std::mem::take;

use voxrt::internal::*;
use voxrt::storage::StorageError;
use voxrt::{Base, Section};

use super::budget_of;
use crate::calls::prelude::*;

#[link(wasm_import_module = "../src/callbacks.js")]
unsafe extern "C" {
    /// Says that the world with this number has been edited.
    safe fn wake(number: u32);
}

pub(crate) struct PendingRequest {
    request: Request,
    /// For a load, the sections that have been generated for it so far.
    generated: Option<Vec<Section>>,
}

/// The starts of the keys that a world reads when it is opened.
pub fn opening_prefixes(out: List<String>) -> Result {
    out.set(OPENING_PREFIXES)
}

/// `number` is what the world's edits are announced under.
pub fn world_begin_opening(
    options: WorldBuilder,
    base: BaseOptions,
    records: Vec<Record>,
    number: u32,
    world: Out<World>,
) -> Result {
    check_headroom()?;
    let base = match base.seed {
        Some(seed) => Base::seed(seed),
        None if base.has_generator => Base::requested(),
        None if base.java_facts.is_empty() => Base::saved(),
        None => base_of_facts(&base.java_facts)?,
    };
    let mut opening = options.begin_opening(records, &base)?;
    opening.on_edit(move || wake(number));
    world.set(opening)
}

pub fn world_finish_opening(world: &mut World) -> Result {
    Ok(world.finish_opening()?)
}

/// Only with an infinite budget does `retries` count.
pub fn world_stream(world: &mut World, budget: Limit, retries: bool) -> Result {
    Ok(world.stream(budget_of(budget).map_or(Pace::Whole { retries }, Pace::Frame)))
}

pub fn world_source_status(world: &mut World, status: Out<UpdateStatus>) -> Result {
    status.set(world.source_status())
}

pub fn world_take_source_error(world: &mut World, error: OrNull<WorldError>) -> Result {
    error.set_or_zero(world.take_source_error())
}

pub fn world_take_request(world: &mut World, request: OrNull<PendingRequest>) -> Result {
    request.set_or_zero(
        world.take_request().map(|request| PendingRequest { request, generated: None }),
    )
}

/// It takes a commit's records out of the request.
pub fn request_take_wanted(request: &mut PendingRequest, wanted: Out<Wanted>) -> Result {
    wanted.set(match &mut request.request {
        Request::Load(load) => {
            let std::ops::Range { start, end } = load.generated;
            Wanted::Load { prefix: load.prefix(), column: load.column, start, end }
        }
        Request::Commit(commit) => {
            let guard_key = commit.guard_key();
            Wanted::Commit {
                guard_key,
                puts: take(&mut commit.puts),
                deletes: take(&mut commit.deletes),
            }
        }
    })
}

/// Whether a load needs the record with this key.
pub fn request_needs(request: &PendingRequest, key: &str, needs: Out<bool>) -> Result {
    needs.set(matches!(&request.request, Request::Load(load) if load.needs(key)))
}

pub fn request_add_section(request: &mut PendingRequest, data: SectionData) -> Result {
    Ok(request.generated.get_or_insert_default().push(data.section()?))
}

/// Fails if a commit may not go ahead. `guards` has the record that guards it, if there is one.
pub fn request_check(request: &PendingRequest, guards: Vec<Record>) -> Result {
    let Request::Commit(commit) = &request.request else { return Ok(()) };
    let refused = |error| Error::new(VXR_ERROR_REFUSED, error);
    commit.check(guards.first().map(|guard| guard.value.as_slice())).map_err(refused)
}

/// `records` are what a load has found in the storage, and `of_base` in a Java world.
pub fn world_answer(
    world: &mut World,
    request: &mut PendingRequest,
    records: Vec<Record>,
    of_base: Vec<Record>,
) -> Result {
    Ok(world.answer(match &request.request {
        Request::Load(load) => {
            let mut data = ColumnData { records, sections: request.generated.take() };
            data.add_base_records(load, of_base);
            Answer::Loaded(load.column, Ok(data))
        }
        Request::Commit(_) => Answer::Committed(Ok(())),
    }))
}

pub fn world_fail(
    world: &mut World,
    request: &PendingRequest,
    why: &str,
    is_refusal: bool,
) -> Result {
    let error = if is_refusal {
        StorageError::Refused(why.into())
    } else {
        StorageError::Failed(why.into())
    };
    Ok(world.answer(match &request.request {
        Request::Load(load) => Answer::Loaded(load.column, Err(error)),
        Request::Commit(_) => Answer::Committed(Err(error)),
    }))
}

/// A mark of all that a flush must commit.
pub fn world_edit_mark(world: &mut World, mark: Out<u64>) -> Result {
    world.prepare_to_flush();
    mark.set(world.edit_mark())
}

pub fn world_has_committed(world: &World, mark: u64, has_committed: Out<bool>) -> Result {
    has_committed.set(world.has_committed(mark))
}

pub fn world_start_commit(world: &mut World, is_whole: bool) -> Result {
    Ok(world.start_commit(if is_whole { usize::MAX } else { Pace::SECTIONS_IN_A_FRAME }))
}

/// Why the last commit failed. With `is_told`, no update will report it again.
pub fn world_save_failure(world: &mut World, is_told: bool, error: OrNull<WorldError>) -> Result {
    if is_told {
        world.take_commit_error();
    }
    error.set_or_zero(world.save_failure().cloned().map(WorldError::from))
}

/// `own` is all that the world's own storage holds, if it has one.
pub fn world_save_records(world: &mut World, own: Vec<Record>, out: List<Record>) -> Result {
    out.set(world.save_records(own))
}

/// What to commit to a storage that holds `other`.
pub fn world_plan_save(
    world: &mut World,
    own: Vec<Record>,
    other: Vec<Record>,
    puts: List<Record>,
    deletes: List<String>,
) -> Result {
    let plan = world.plan_save(own, other)?;
    puts.set(plan.puts)?;
    deletes.set(plan.deletes)
}

pub fn world_load_records(world: &mut World, records: Vec<Record>) -> Result {
    Ok(world.load_records(records)?)
}
