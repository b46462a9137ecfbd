//! What a C program cannot test. The rest is in `tests`, as C.

use std::ffi::CStr;
use std::mem::offset_of;
use std::slice;

use voxrt_bridge::*;

use crate::entities::*;
use crate::error::*;
use crate::events::*;
use crate::frame::*;
use crate::ground::*;
use crate::host::*;
use crate::input::*;
use crate::render::*;

/// cbindgen needs each constant as a literal.
#[test]
fn constants_are_the_protocols() {
    macro_rules! same {
        ($($constant:ident = $value:expr,)*) => {
            $(assert_eq!($constant, $value as u32, stringify!($constant));)*
        };
    }
    same! {
        VXH_MODE_MENU = Mode::Menu,
        VXH_MODE_PLAYING = Mode::Playing,
        VXH_MODE_LOADING = Mode::Loading,
        VXH_MODE_PAUSED = Mode::Paused,
        VXH_MODE_CUTSCENE = Mode::Cutscene,
        VXH_PLAYER_WITH_GUEST = GuestState::HAS_PLAYER,
        VXH_PLAYER_WAITING = GuestState::WAITING,
        VXH_PLAYER_ON_GROUND = GuestState::ON_GROUND,
        VXH_PLAYER_IN_WATER = GuestState::IN_WATER,
        VXH_PLAYER_FLYING = GuestState::FLYING,
        VXH_PLAYER_SPRINTING = GuestState::SPRINTING,
        VXH_POSE_STANDING = Pose::Standing,
        VXH_POSE_CROUCHING = Pose::Crouching,
        VXH_POSE_SWIMMING = Pose::Swimming,
        VXH_POSE_GLIDING = Pose::Gliding,
        VXH_SCREEN_NONE = Screen::None,
        VXH_SCREEN_INVENTORY = Screen::Inventory,
        VXH_SCREEN_CHAT = Screen::Chat,
        VXH_CONTROL_JUMP = Control::Jump,
        VXH_CONTROL_SNEAK = Control::Sneak,
        VXH_CONTROL_SPRINT = Control::Sprint,
        VXH_CONTROL_ATTACK = Control::Attack,
        VXH_CONTROL_USE = Control::Use,
        VXH_CONTROL_PICK = Control::Pick,
        VXH_CONTROL_INVENTORY = Control::Inventory,
        VXH_CONTROL_DROP = Control::Drop,
        VXH_CONTROL_CAMERA = Control::Camera,
        VXH_CONTROL_FLY = Control::Fly,
        VXH_CONTROL_SWAP_HANDS = Control::SwapHands,
        VXH_CONTROL_CHAT = Control::Chat,
        VXH_CONTROL_CANCEL = Control::Cancel,
        VXH_CONTROL_CONFIRM = Control::Confirm,
        VXH_CONTROL_ERASE = Control::Erase,
        VXH_CONTROL_FIRST_SLOT = Control::Slot1,
        VXH_ITEMS_COUNT = ItemAction::Count,
        VXH_ITEMS_GIVE = ItemAction::Give,
        VXH_ITEMS_TAKE = ItemAction::Take,
        VXH_MAX_TEXT_BYTES = limits::MAX_TEXT_BYTES,
        VXH_MAX_CUSTOM_BYTES = limits::MAX_CUSTOM_BYTES,
        VXH_TRIANGLE_NO_BUILDING = Triangle::NO_BUILDING,
        VXH_ACTOR_PEACEFUL = Actor::PEACEFUL,
        VXH_ENDING_EXIT = Ending::Exit,
        VXH_ENDING_BROKEN = Ending::Broken,
        VXH_ENDING_SILENCE = Ending::Silence,
        VXH_ENDING_INCOMPATIBLE = Ending::Incompatible,
        VXH_ENDING_REPLACED = Ending::Replaced,
        VXH_LAYER_OPAQUE = Layer::Opaque,
        VXH_LAYER_CUTOUT = Layer::Cutout,
        VXH_LAYER_TRANSLUCENT = Layer::Translucent,
        VXH_TEXTURE_ATLAS = Texture::ATLAS,
        VXH_ENTITY_OTHER = EntityKind::Other,
        VXH_ENTITY_PLAYER = EntityKind::Player,
        VXH_ENTITY_ITEM = EntityKind::Item,
        VXH_ENTITY_PROJECTILE = EntityKind::Projectile,
    }
}

#[test]
fn the_version_is_the_packages() {
    let version = format!("{VXH_VERSION_MAJOR}.{VXH_VERSION_MINOR}.{VXH_VERSION_PATCH}");
    assert_eq!(version, env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_vertex_is_laid_out_as_the_bridges() {
    macro_rules! same {
        ($($field:ident)*) => {
            $(assert_eq!(offset_of!(vxh_vertex, $field), offset_of!(Vertex, $field));)*
        };
    }
    same!(position uv normal openness colour light);
}

#[test]
fn a_panic_becomes_a_code() {
    assert_eq!(guarded(|| panic!("a bug")), VXH_ERROR_PANIC);
}

/// `voxrt guest` sends none.
#[test]
fn a_games_own_message_is_lent() {
    let custom = Custom { name: "game:weather".into(), bytes: vec![1, 0, 2] };
    let mut loan = EventLoan::default();
    let event = loan.lend(Some(HostEvent::Guest(Event::Custom(custom))));
    assert_eq!(event.kind, VXH_EVENT_CUSTOM);
    // SAFETY: the loan still holds them.
    unsafe {
        assert_eq!(CStr::from_ptr(event.name), c"game:weather");
        assert_eq!(CStr::from_ptr(event.text), c"");
        assert_eq!(slice::from_raw_parts(event.bytes, event.byte_count), [1, 0, 2]);
    }
}
