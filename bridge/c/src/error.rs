//! Result codes, and the message of the last failure.

use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use voxrt_bridge::BridgeError;

/// VXH_OK, or one of the VXH_ERROR_ codes. Later releases may add codes. A code that libvoxrt has
/// too has the same number there.
pub type vxh_result = i32;

/// The call did what was asked.
pub const VXH_OK: vxh_result = 0;
/// A pointer that is needed is NULL.
pub const VXH_ERROR_NULL_POINTER: vxh_result = 1;
/// A number, a constant, a length, a text or a struct_size cannot be used.
pub const VXH_ERROR_INVALID_ARGUMENT: vxh_result = 2;
/// A field is not one that this release knows.
pub const VXH_ERROR_UNSUPPORTED: vxh_result = 4;
/// The bridge's folder or one of its files could not be made.
pub const VXH_ERROR_IO: vxh_result = 12;
/// Another thread, or the call that is running this callback, is using the host.
pub const VXH_ERROR_BUSY: vxh_result = 14;
/// A bug in voxrt. The host then refuses everything but vxh_host_free.
pub const VXH_ERROR_PANIC: vxh_result = 15;
/// The path cannot be a bridge: it is a file, or a folder that other users can write to.
pub const VXH_ERROR_REFUSED: vxh_result = 18;
/// Another host is running on that bridge.
pub const VXH_ERROR_TAKEN: vxh_result = 64;
/// The guest has yet to take what was sent before. Try again in a later frame.
pub const VXH_ERROR_FULL: vxh_result = 65;
/// No guest is linked. VXH_EVENT_LINKED says when one is.
pub const VXH_ERROR_UNLINKED: vxh_result = 66;

const MESSAGE_BYTES: usize = 1024;

thread_local! {
    // An array needs no destructor, which would keep a game from unloading the library.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// The name of a code, such as "VXH_ERROR_FULL". It is never NULL, and never expires.
#[unsafe(no_mangle)]
pub extern "C" fn vxh_result_name(result: vxh_result) -> *const c_char {
    let name = match result {
        VXH_OK => c"VXH_OK",
        VXH_ERROR_NULL_POINTER => c"VXH_ERROR_NULL_POINTER",
        VXH_ERROR_INVALID_ARGUMENT => c"VXH_ERROR_INVALID_ARGUMENT",
        VXH_ERROR_UNSUPPORTED => c"VXH_ERROR_UNSUPPORTED",
        VXH_ERROR_IO => c"VXH_ERROR_IO",
        VXH_ERROR_BUSY => c"VXH_ERROR_BUSY",
        VXH_ERROR_PANIC => c"VXH_ERROR_PANIC",
        VXH_ERROR_REFUSED => c"VXH_ERROR_REFUSED",
        VXH_ERROR_TAKEN => c"VXH_ERROR_TAKEN",
        VXH_ERROR_FULL => c"VXH_ERROR_FULL",
        VXH_ERROR_UNLINKED => c"VXH_ERROR_UNLINKED",
        _ => c"an unknown result",
    };
    name.as_ptr()
}

/// Why the last call that failed on this thread did so, in words. It is never NULL, and holds until
/// another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn vxh_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

pub(crate) type Result<Value = ()> = std::result::Result<Value, Error>;

pub(crate) struct Error {
    code: vxh_result,
    message: String,
}

impl Error {
    pub(crate) fn new(code: vxh_result, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(VXH_ERROR_INVALID_ARGUMENT, message)
    }

    pub(crate) fn no_such_constant(name: &str, number: u32) -> Self {
        Self::invalid(format!("`{name}` must be one of its constants, not {number}"))
    }

    fn report(self) -> vxh_result {
        let mut bytes = [0; MESSAGE_BYTES];
        let length = self.message.floor_char_boundary(MESSAGE_BYTES - 1);
        bytes[..length].copy_from_slice(&self.message.as_bytes()[..length]);
        MESSAGE.set(bytes);
        self.code
    }
}

impl From<BridgeError> for Error {
    fn from(error: BridgeError) -> Self {
        let code = match error {
            BridgeError::Io { .. } => VXH_ERROR_IO,
            BridgeError::Taken { .. } => VXH_ERROR_TAKEN,
            BridgeError::Refused { .. } => VXH_ERROR_REFUSED,
            BridgeError::Full => VXH_ERROR_FULL,
            BridgeError::Unlinked => VXH_ERROR_UNLINKED,
            _ => VXH_ERROR_INVALID_ARGUMENT,
        };
        Self::new(code, error.to_string())
    }
}

/// Runs the body of an export, and turns its error or its panic into a code.
pub(crate) fn guarded(body: impl FnOnce() -> Result) -> vxh_result {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => VXH_OK,
        Ok(Err(error)) => error.report(),
        Err(_) => Error::new(VXH_ERROR_PANIC, "libvoxrt_host has a bug, and has panicked").report(),
    }
}
