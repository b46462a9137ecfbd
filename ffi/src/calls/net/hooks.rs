//! The host's functions that have a say in a server's or a client's tick.

use std::ffi::{c_char, c_void};

use voxrt::Body;
use voxrt::net::{ClientHooks, ServerHooks};

use crate::calls::physics::bodies::replace;
use crate::calls::prelude::*;
use crate::calls::vxr_bool;
use crate::calls::world::Home;

/// Returns NULL to let a client in, or the reason that it is shown.
pub type vxr_admit_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, joiner: *const vxr_joiner) -> *const c_char>;

/// Whether a player may do a deed that has passed the server's own checks.
pub type vxr_allow_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        client: u64,
        world: u64,
        deed: *const vxr_deed,
    ) -> vxr_bool,
>;

/// Sees a player's body after each of its ticks, and may change it; a change that is out of range is
/// dropped. `world` may be read until the function returns.
pub type vxr_after_step_fn = Option<
    unsafe extern "C" fn(
        userdata: *mut c_void,
        client: u64,
        world: *const vxr_world,
        body: *mut vxr_body,
        events: *const vxr_step_events,
    ),
>;

/// Sees each try at acting, and returns a VXR_VERDICT_. Any other number cancels.
pub type vxr_attempt_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, attempt: *const vxr_attempt) -> u32>;

/// Sees each step of a dig. If it returns 0, nothing is sent, and the dig stays as it was.
pub type vxr_mining_fn =
    Option<unsafe extern "C" fn(userdata: *mut c_void, step: *const vxr_mining_step) -> vxr_bool>;

// SAFETY: the host's hooks only ever run within a call that the host itself has made.
unsafe impl Send for HostServerHooks {}
// SAFETY: as above.
unsafe impl Send for HostClientHooks {}

impl ServerHooks for HostServerHooks {
    fn admit(&mut self, joiner: &voxrt::net::Joiner<'_>) -> std::result::Result<(), String> {
        let Some(admit) = self.admit else { return Ok(()) };
        let voxrt::net::Joiner { client, name, world, token, .. } = *joiner;
        let mut loan = Loan::default();
        let joiner =
            shown(&Joiner { client, name: name.into(), world, token: token.into() }, &mut loan);
        // SAFETY: the host keeps its hooks valid while they are set, and this returns text or null.
        let refusal = unsafe { reply(admit(self.userdata, &joiner)) };
        refusal.map_or(Ok(()), Err)
    }

    fn allow(&mut self, client: ClientId, world: WorldId, deed: &Deed) -> bool {
        let Some(allow) = self.allow else { return true };
        let mut loan = Loan::default();
        // SAFETY: the host keeps its hooks valid while they are set.
        unsafe { allow(self.userdata, client.0, world.0.into(), &shown(deed, &mut loan)) != 0 }
    }

    fn after_step(
        &mut self,
        client: ClientId,
        world: &World,
        body: &mut Body,
        events: &StepEvents,
    ) {
        let Some(after_step) = self.after_step else { return };
        let mut loan = Loan::default();
        let mut seen = shown::<BodyState>(body, &mut loan);
        let world = vxr_world(Owned::new(WorldHandle::new(Home::Hook(world.into()))));
        // SAFETY: the host keeps its hooks valid while they are set.
        unsafe {
            after_step(self.userdata, client.0, &world, &mut seen, &shown(events, &mut loan))
        };
        // The hook may have made views of the world, which must not outlast our borrow of it.
        world.0.held.home().replace(Home::Gone);
        // SAFETY: a body has no pointers.
        _ = unsafe { BodyState::from_c("body", &seen) }.and_then(|state| replace(body, state));
    }
}

impl ClientHooks for HostClientHooks {
    fn attempt(&mut self, attempt: &Attempt) -> Verdict {
        let Some(hook) = self.attempt else { return Verdict::Allow };
        let mut loan = Loan::default();
        // SAFETY: the host keeps its hooks valid while they are set, and a verdict has no pointers.
        let verdict =
            unsafe { Verdict::from_c("", &hook(self.userdata, &shown(attempt, &mut loan))) };
        verdict.unwrap_or(Verdict::Cancel)
    }

    fn mining(&mut self, step: &MiningStep) -> bool {
        let Some(hook) = self.mining else { return true };
        // SAFETY: the host keeps its hooks valid while they are set.
        unsafe { hook(self.userdata, &shown(step, &mut Loan::default())) != 0 }
    }
}
