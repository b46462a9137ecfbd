//! Result codes, and the message of the last failure.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;

use voxrt::internal::{Coded, ErrorCode};

use super::IS_JAVASCRIPT;

/// VXR_OK, or one of the VXR_ERROR_ codes. Later releases may add codes.
pub type vxr_result = i32;

/// The call did what was asked.
pub const VXR_OK: vxr_result = 0;
/// A pointer that is needed is NULL.
pub const VXR_ERROR_NULL_POINTER: vxr_result = 1;
/// A number, a constant, a length or a struct_size cannot be used.
pub const VXR_ERROR_INVALID_ARGUMENT: vxr_result = 2;
/// An output has too little room.
pub const VXR_ERROR_BUFFER_TOO_SHORT: vxr_result = 3;
/// A field, a version or a kind of file is not one that this release knows.
pub const VXR_ERROR_UNSUPPORTED: vxr_result = 4;
/// An id names something that has been removed, or never was.
pub const VXR_ERROR_STALE_ID: vxr_result = 5;
/// The block table has no such name or id.
pub const VXR_ERROR_UNKNOWN_BLOCK: vxr_result = 6;
/// A block pack has a mistake.
pub const VXR_ERROR_BAD_PACK: vxr_result = 7;
/// A cell is outside the coordinate range or the world's height.
pub const VXR_ERROR_OUT_OF_RANGE: vxr_result = 8;
/// The call needs a section that is unknown, or light that has not been worked out.
pub const VXR_ERROR_NOT_LOADED: vxr_result = 9;
/// The input is past a limit on size.
pub const VXR_ERROR_TOO_LARGE: vxr_result = 10;
/// The world would pass its memory limit, or there is no memory left for what was asked.
pub const VXR_ERROR_MEMORY_LIMIT: vxr_result = 11;
/// A file could not be read or written.
pub const VXR_ERROR_IO: vxr_result = 12;
/// Bytes are cut short or damaged.
pub const VXR_ERROR_DAMAGED: vxr_result = 13;
/// Another thread, or the call that is running this callback, is using the object.
pub const VXR_ERROR_BUSY: vxr_result = 14;
/// A bug in voxrt. An object that was being changed refuses everything but its _free.
pub const VXR_ERROR_PANIC: vxr_result = 15;
/// The other side sent what the protocol does not allow. The connection has ended.
pub const VXR_ERROR_PROTOCOL: vxr_result = 16;
/// The client is not in a world.
pub const VXR_ERROR_NOT_JOINED: vxr_result = 17;
/// Writing would destroy what another world has saved.
pub const VXR_ERROR_REFUSED: vxr_result = 18;
// The codes of the bridge have the numbers that voxrt_host.h gives them.
/// Another guest is running on that bridge.
pub const VXR_ERROR_TAKEN: vxr_result = 64;
/// A guest's host has yet to take what was sent before. Try again after a later step.
pub const VXR_ERROR_FULL: vxr_result = 65;
/// A guest has no host. VXR_GUEST_LINKED says when it has one.
pub const VXR_ERROR_UNLINKED: vxr_result = 66;

/// No failure: it has a call give JavaScript `null`.
const NULL_RESULT: vxr_result = -1;

const MESSAGE_BYTES: usize = 1024;

thread_local! {
    // An array needs no destructor, which would keep a host from unloading the library.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// The name of a code, such as "VXR_ERROR_STALE_ID". It is never NULL, and never expires.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_result_name(result: vxr_result) -> *const c_char {
    macro_rules! names {
        ($($(#[$condition:meta])? $code:ident)*) => {
            match result {
                $($(#[$condition])? $code => concat!(stringify!($code), "\0"),)*
                _ => "an unknown result\0",
            }
        };
    }
    let name = names!(
        VXR_OK VXR_ERROR_NULL_POINTER VXR_ERROR_INVALID_ARGUMENT VXR_ERROR_BUFFER_TOO_SHORT
        VXR_ERROR_UNSUPPORTED VXR_ERROR_STALE_ID VXR_ERROR_UNKNOWN_BLOCK VXR_ERROR_BAD_PACK
        VXR_ERROR_OUT_OF_RANGE VXR_ERROR_NOT_LOADED VXR_ERROR_TOO_LARGE VXR_ERROR_MEMORY_LIMIT
        VXR_ERROR_IO VXR_ERROR_DAMAGED VXR_ERROR_BUSY VXR_ERROR_PANIC VXR_ERROR_PROTOCOL
        VXR_ERROR_NOT_JOINED VXR_ERROR_REFUSED
        #[cfg(not(target_family = "wasm"))] VXR_ERROR_TAKEN
        #[cfg(not(target_family = "wasm"))] VXR_ERROR_FULL
        #[cfg(not(target_family = "wasm"))] VXR_ERROR_UNLINKED
    );
    name.as_ptr().cast()
}

/// Why the last call that failed on this thread did so, in words. It is never NULL, and holds until
/// another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn vxr_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

pub type Result<T = ()> = std::result::Result<T, Error>;

pub struct Error {
    code: vxr_result,
    message: String,
}

impl Error {
    pub fn new(code: vxr_result, why: impl Display) -> Self {
        Self::described(code, &why)
    }

    /// It is not generic, so that WebAssembly has it only once.
    #[cold]
    fn described(code: vxr_result, why: &dyn Display) -> Self {
        Self { code, message: why.to_string() }
    }

    pub fn invalid(why: impl Display) -> Self {
        Self::new(VXR_ERROR_INVALID_ARGUMENT, why)
    }

    /// There is nothing to give. In C that is this failure, and in JavaScript `null`.
    pub fn nothing(code: vxr_result, why: &str) -> Self {
        if IS_JAVASCRIPT {
            Self { code: NULL_RESULT, message: String::new() }
        } else {
            Self::new(code, why)
        }
    }

    #[cold]
    pub fn no_such_choice(name: &str, number: u32, last: u32) -> Self {
        Self::invalid(format_args!(
            "`{name}` must be one of its constants, up to {last}, not {number}"
        ))
    }

    #[cold]
    pub fn out_of_memory() -> Self {
        Self::new(VXR_ERROR_MEMORY_LIMIT, "there is not enough memory for this call")
    }

    #[cold]
    pub(super) fn report(self) -> vxr_result {
        if self.code == NULL_RESULT {
            return NULL_RESULT;
        }
        let mut bytes = [0; MESSAGE_BYTES];
        let length = self.message.floor_char_boundary(MESSAGE_BYTES - 1);
        bytes[..length].copy_from_slice(&self.message.as_bytes()[..length]);
        MESSAGE.set(bytes);
        self.code
    }
}

impl<Cause: Coded> From<Cause> for Error {
    fn from(error: Cause) -> Self {
        Self::new(result_of(error.code()), error)
    }
}

pub(crate) fn result_of(code: ErrorCode) -> vxr_result {
    match code {
        ErrorCode::InvalidArgument => VXR_ERROR_INVALID_ARGUMENT,
        ErrorCode::BufferTooShort => VXR_ERROR_BUFFER_TOO_SHORT,
        ErrorCode::Unsupported => VXR_ERROR_UNSUPPORTED,
        ErrorCode::StaleId => VXR_ERROR_STALE_ID,
        ErrorCode::UnknownBlock => VXR_ERROR_UNKNOWN_BLOCK,
        ErrorCode::BadPack => VXR_ERROR_BAD_PACK,
        ErrorCode::OutOfRange => VXR_ERROR_OUT_OF_RANGE,
        ErrorCode::NotLoaded => VXR_ERROR_NOT_LOADED,
        ErrorCode::TooLarge => VXR_ERROR_TOO_LARGE,
        ErrorCode::MemoryLimit => VXR_ERROR_MEMORY_LIMIT,
        ErrorCode::Io => VXR_ERROR_IO,
        ErrorCode::Damaged => VXR_ERROR_DAMAGED,
        ErrorCode::Protocol => VXR_ERROR_PROTOCOL,
        ErrorCode::NotJoined => VXR_ERROR_NOT_JOINED,
        ErrorCode::Refused => VXR_ERROR_REFUSED,
    }
}
