//! Opening and closing a bridge.

use std::ffi::c_char;
use std::ptr;
use std::sync::{Mutex, TryLockError};

use voxrt_bridge::{GuestCommand, Host, HostOptions};

use crate::boundary::{Growing, Output, array, read, require, text};
use crate::entities::EntitiesLoan;
use crate::error::*;
use crate::events::EventLoan;
use crate::render::RenderLoan;
use crate::space::{vxh_rectangle, vxh_space};

/// The major version of this header.
pub const VXH_VERSION_MAJOR: u32 = 0;
/// Its minor version.
pub const VXH_VERSION_MINOR: u32 = 1;
/// Its patch version.
pub const VXH_VERSION_PATCH: u32 = 0;

/// A game's end of a bridge.
pub struct vxh_host(Mutex<State>);

/// A host, and what its calls have lent.
pub(crate) struct State {
    pub host: Host,
    pub event: EventLoan,
    pub render: RenderLoan,
    pub entities: EntitiesLoan,
    pub changed_overlay: Vec<vxh_rectangle>,
}

/// How a host is set up.
#[repr(C)]
pub struct vxh_host_def {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// About the most bytes of things to draw that one frame takes. The default is 4 MiB.
    pub render_budget: u32,
    /// The overlay has at most as many pixels as this width and height, which by default are 1920
    /// and 1080, and may be up to 3840 and 2160. Each pixel takes 12 bytes of shared memory.
    pub overlay_width: u32,
    pub overlay_height: u32,
    /// Which of the guest's saves goes with the first level. The default is 0.
    pub world: u64,
    /// How you measure. The default is VXH_SPACE_VOXRT.
    pub space: vxh_space,
    /// The program and the arguments that start a guest, such as "voxrt" and "guest". No shell sees
    /// them, and "--bridge" and the folder are added. It is started whenever none runs, and what it
    /// prints goes to guest.log in that folder. With none, as by default, someone else starts it.
    pub guest_command: *const *const c_char,
    /// The number of those words.
    pub guest_command_count: usize,
}

// SAFETY: it has only numbers and pointers, and the tests check the header for padding.
unsafe impl Growing for vxh_host_def {}

impl Default for vxh_host_def {
    fn default() -> Self {
        let options = HostOptions::default();
        Self {
            struct_size: 0,
            render_budget: options.render_budget as u32,
            overlay_width: options.overlay[0],
            overlay_height: options.overlay[1],
            world: options.world,
            space: vxh_space::default(),
            guest_command: ptr::null(),
            guest_command_count: 0,
        }
    }
}

/// The version of the library that is running, as major * 1000000 + minor * 1000 + patch.
#[unsafe(no_mangle)]
pub extern "C" fn vxh_version() -> u32 {
    VXH_VERSION_MAJOR * 1_000_000 + VXH_VERSION_MINOR * 1000 + VXH_VERSION_PATCH
}

/// Fills in the defaults. `size` is the sizeof of the struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_def_init(out: *mut vxh_host_def, size: usize) -> vxh_result {
    guarded(|| Output::of_size(out, size).map(|out| out.write(vxh_host_def::default())))
}

/// Opens the bridge in a folder, which is made if there is none. A folder in memory is best, such
/// as one in XDG_RUNTIME_DIR. A guest links in a later frame. Free the host with vxh_host_free.
///
/// It gives VXH_ERROR_TAKEN if another host has that bridge, VXH_ERROR_REFUSED if the folder is not
/// private, and VXH_ERROR_IO if its files cannot be made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_open(
    folder: *const c_char,
    def: *const vxh_host_def,
    out: *mut *mut vxh_host,
) -> vxh_result {
    guarded(|| {
        require("out", out)?;
        let def = if def.is_null() { vxh_host_def::default() } else { read("def", def)? };
        let state = State {
            host: Host::open(text("folder", folder)?, options_of(&def)?)?,
            event: EventLoan::default(),
            render: RenderLoan::default(),
            entities: EntitiesLoan::default(),
            changed_overlay: Vec::new(),
        };
        out.write(Box::into_raw(Box::new(vxh_host(Mutex::new(state)))));
        Ok(())
    })
}

/// Says goodbye, upon which the guest saves and quits unless it was told to stay. It does not wait
/// for that. NULL is accepted, and from within a callback it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_free(host: *mut vxh_host) {
    let is_busy = |host: &vxh_host| matches!(host.0.try_lock(), Err(TryLockError::WouldBlock));
    if host.as_ref().is_some_and(|host| !is_busy(host)) {
        guarded(|| {
            drop(Box::from_raw(host));
            Ok(())
        });
    }
}

unsafe fn options_of(def: &vxh_host_def) -> Result<HostOptions> {
    let words = array("guest_command", def.guest_command, def.guest_command_count)?;
    let words = words.iter().map(|&word| text("guest_command", word));
    let words = words.collect::<Result<Vec<_>>>()?;
    let mut options = HostOptions::default();
    options.space = def.space.converted()?;
    options.overlay = [def.overlay_width, def.overlay_height];
    options.render_budget = def.render_budget as usize;
    options.world = def.world;
    options.guest = words.split_first().map(|(program, arguments)| GuestCommand {
        program: program.into(),
        arguments: arguments.iter().map(Into::into).collect(),
    });
    Ok(options)
}

/// Runs the body of an export, which has the host to itself.
pub(crate) unsafe fn with(
    host: *const vxh_host,
    body: impl FnOnce(&mut State) -> Result,
) -> vxh_result {
    guarded(|| {
        require("host", host)?;
        match (*host).0.try_lock() {
            Ok(mut state) => body(&mut state),
            Err(TryLockError::WouldBlock) => {
                Err(Error::new(VXH_ERROR_BUSY, "another call is using the host"))
            }
            Err(TryLockError::Poisoned(_)) => {
                Err(Error::new(VXH_ERROR_PANIC, "an earlier call on the host has panicked"))
            }
        }
    })
}
