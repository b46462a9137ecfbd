//! The hand, the HUD and the screens, as pixels.
