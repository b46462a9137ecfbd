//! What a game lays over its picture.

use crate::boundary::{Growing, Output, lend};
use crate::error::vxh_result;
use crate::host::{vxh_host, with};
use crate::space::vxh_rectangle;

/// The hand, the HUD and any screen, as one image. Stretch it over your viewport, and blend it as
/// premultiplied: ONE, ONE_MINUS_SRC_ALPHA.
#[derive(Default)]
#[repr(C)]
pub struct vxh_overlay {
    /// The sizeof of this struct.
    pub struct_size: u32,
    /// 1 if it has changed since the last call. If not, every other field is zero.
    pub is_new: u32,
    /// That of the viewport, if that has no more pixels than the host's def allows.
    pub width: u32,
    pub height: u32,
    /// All of the image, row by row from the top: red, green and blue in sRGB, already multiplied
    /// by alpha, and alpha. It is lent.
    pub pixels: *const u8,
    pub pixel_bytes: usize,
    /// The only parts that differ from the last image. If its size is new, that is all of it. If you
    /// have lost your copy, upload all the pixels. It is lent.
    pub changed: *const vxh_rectangle,
    pub changed_count: usize,
}

// SAFETY: it has only numbers and pointers, and the tests check the header for padding.
unsafe impl Growing for vxh_overlay {}

/// Takes the overlay, if it has changed. Until then, go on drawing the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vxh_host_take_overlay(
    host: *mut vxh_host,
    out: *mut vxh_overlay,
) -> vxh_result {
    with(host, |state| {
        let out = Output::new(out)?;
        let Some(picture) = state.host.take_overlay() else {
            out.write(vxh_overlay::default());
            return Ok(());
        };
        let changed = picture.changed.iter().map(|area| vxh_rectangle::new(area.corner, area.size));
        state.changed_overlay = changed.collect();
        out.write(vxh_overlay {
            struct_size: 0,
            is_new: 1,
            width: picture.size[0],
            height: picture.size[1],
            pixels: lend(&picture.bytes),
            pixel_bytes: picture.bytes.len(),
            changed: lend(&state.changed_overlay),
            changed_count: state.changed_overlay.len(),
        });
        Ok(())
    })
}
