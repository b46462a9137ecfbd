//! The settings that make one dimension differ from another, as the Nether from the overworld.
//!
//! They travel as one value through building, saving, importing and the network. To add one, add it
//! to the list below and hand it to its kernel at the foot of this file. Then give it a place in the
//! stored layout, in `storage/settings.rs`, and have the importer of Java worlds say what it is.

use serde::{Deserialize, Serialize};
use voxrt_lighting::LightOptions;
use voxrt_physics::Scene;
use voxrt_updates::UpdateOptions;

use crate::WorldBuilder;
use crate::storage::{Stored, contradiction};

/// Declares each setting as a field of [`Dimension`], an optional field of [`PartialDimension`], and
/// a method of [`WorldBuilder`].
macro_rules! declare_settings {
    ($($(#[$doc:meta])+ $name:ident: $type:ty = $default:expr, called $words:literal;)+) => {
        /// The settings of the dimension that a world is. The default is the game's overworld.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Dimension {
            $($(#[$doc])+ pub $name: $type,)+
        }

        impl Default for Dimension {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        /// Those settings of a dimension that someone has stated: a host, a save or an import.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct PartialDimension {
            $(pub $name: Option<$type>,)+
        }

        impl From<Dimension> for PartialDimension {
            fn from(dimension: Dimension) -> Self {
                Self { $($name: Some(dimension.$name),)+ }
            }
        }

        impl PartialDimension {
            /// These settings, and those of `fallback` where these state none.
            pub fn or(self, fallback: Self) -> Self {
                Self { $($name: self.$name.or(fallback.$name),)+ }
            }

            /// These settings, and the defaults where they state none.
            #[inline]
            pub fn or_default(self) -> Dimension {
                Dimension { $($name: self.$name.unwrap_or($default),)+ }
            }

            /// Whether a save agrees with these settings wherever both state one.
            pub fn check_against(self, saved: Self) -> Stored {
                $(if let (Some(given), Some(saved)) = (self.$name, saved.$name) && given != saved {
                    return Err(contradiction($words, &saved, &given));
                })+
                Ok(())
            }
        }

        impl WorldBuilder {
            $($(#[$doc])+
            pub fn $name(mut self, $name: $type) -> Self {
                self.chosen.dimension.$name = Some($name);
                self
            })+
        }
    };
}

declare_settings! {
    /// Whether there is a sky to give light. By default there is.
    sky: bool = true, called "sky";
    /// Whether lava flows faster and further and has a stronger current, as in the Nether. By default
    /// it does not.
    fast_lava: bool = false, called "fast lava";
}

impl Dimension {
    /// Hands light the settings that concern it.
    pub(crate) fn light_options(self) -> LightOptions {
        let mut options = LightOptions::default();
        options.sky = self.sky;
        options
    }

    /// Hands the block updates those that concern them.
    pub(crate) fn update_options(self) -> UpdateOptions {
        let mut options = UpdateOptions::default();
        options.fast_lava = self.fast_lava;
        options
    }
}

/// A dimension's settings for a scene that has no world.
#[easy_ext::ext(DimensionExt)]
pub impl Dimension {
    /// Hands movement the settings that concern it.
    #[inline]
    fn configure(self, scene: Scene<'_>) -> Scene<'_> {
        scene.with_fast_lava(self.fast_lava)
    }
}
