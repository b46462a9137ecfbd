//! What a host gets from a HUD.

mod inventory;
mod playing;

use voxrt_bridge::limits::{MAX_OVERLAY, MAX_PATCHES};
use voxrt_bridge::{Control, Overlay};

use super::canvas::{Canvas, Colour, Rect};
use super::{Hud, HudView};
use crate::drawing::testing::Game;
use crate::tool::Tool;

/// At this size, a dot is two pixels.
const VIEW: HudView = HudView {
    seconds: 0.05,
    viewport: [1280, 720],
    most_pixels: usize::MAX,
    hour: 12.0,
    health: 1.0,
    target_health: None,
    status: None,
};

/// A game with a HUD, and the picture that its host has.
struct Player {
    game: Game,
    hud: Hud,
    view: HudView<'static>,
    picture: Canvas,
}

impl Player {
    fn new(game: Game) -> Self {
        let hud = Hud::new(Tool::builtin());
        let mut player = Self { game, hud, view: VIEW, picture: Canvas::default() };
        assert!(player.draw());
        player
    }

    /// Draws a frame, and says whether the host was given an overlay.
    fn draw(&mut self) -> bool {
        let overlay = self.hud.draw(&mut self.game.client, &self.view);
        overlay.map(|overlay| self.picture = picture_of(&overlay)).is_some()
    }

    fn wait(&mut self, seconds: f64) {
        self.view.seconds = seconds;
        self.draw();
        self.view.seconds = VIEW.seconds;
    }

    fn press(&mut self, control: Control) -> bool {
        self.hud.press(&mut self.game.client, control, control.bit())
    }

    /// The pixels of a rectangle that pass a test.
    fn count(&self, rect: Rect, test: impl Fn(Colour) -> bool) -> usize {
        let rows =
            (rect.top..rect.bottom).map(|y| &self.picture.pixels[self.picture.span(rect, y)]);
        rows.flatten().filter(|&&pixel| test(pixel)).count()
    }

    fn count_drawn(&self, rect: Rect) -> usize {
        self.count(rect, |pixel| pixel[3] > 0)
    }
}

/// Puts the patches together, and checks all that the bridge asks of them.
fn picture_of(overlay: &Overlay) -> Canvas {
    let [width, height] = overlay.size;
    assert!(width.max(height) <= u16::MAX.into());
    assert!(width * height <= MAX_OVERLAY[0] * MAX_OVERLAY[1]);
    assert!(overlay.patches.len() <= MAX_PATCHES);
    let mut picture = Canvas::new(Rect::new(0, 0, width as i32, height as i32));
    let mut covered: Vec<Rect> = Vec::new();
    for patch in &overlay.patches {
        let [[left, top], [width, height]] =
            [patch.corner, patch.size].map(|it| it.map(|it| it as i32));
        let rect = Rect::new(left, top, width, height);
        assert_eq!(rect.within(picture.rect), rect);
        assert!(covered.iter().all(|other| other.within(rect).is_empty()));
        assert_eq!(patch.bytes.len() as i32, 4 * width * height);
        let pixels: Vec<Colour> = patch.bytes.as_chunks().0.to_vec();
        assert!(pixels.iter().all(|pixel| pixel.iter().all(|&channel| channel <= pixel[3])));
        picture.lay(&Canvas { rect, pixels }, [0, 0]);
        covered.push(rect);
    }
    picture
}
