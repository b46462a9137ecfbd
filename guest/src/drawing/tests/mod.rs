//! What a host gets from a drawing.

mod moving;
mod sections;
mod textures;

use foldhash::HashMap;
use voxrt_bridge::{Batch, Pixels, Quad, Render, Texture};
use voxrt_figures::Actor;

use super::Drawing;
use super::testing::Game;

const TICK_SECONDS: f64 = 0.05;

/// A game with a drawing, and the textures that its host has.
struct Viewer {
    game: Game,
    drawing: Drawing,
    tick: u64,
    arrows: Vec<Actor>,
    /// Each with the bytes of its levels.
    textures: HashMap<u32, (Texture, Vec<Vec<u8>>)>,
}

impl Viewer {
    fn new(game: Game) -> Self {
        let textures = HashMap::default();
        Self { game, drawing: Drawing::new(), tick: 0, arrows: Vec::new(), textures }
    }

    /// One whose host has been sent everything.
    fn caught_up() -> Self {
        let mut viewer = Self::new(Game::new());
        viewer.frame();
        viewer.frame();
        viewer
    }

    /// Runs a tick while the ring is full.
    fn advance(&mut self) {
        self.game.run(1);
        self.drawing.advance(&mut self.game.client, TICK_SECONDS, self.tick, &self.arrows);
    }

    /// Runs a tick, and takes all records.
    fn frame(&mut self) -> Vec<Render> {
        self.advance();
        std::iter::from_fn(|| self.take()).collect()
    }

    /// Takes a record, and checks that it names only textures that have come.
    fn take(&mut self) -> Option<Render> {
        let record = self.drawing.next_record(&mut self.game.client)?;
        match &record {
            Render::Clear => self.textures.clear(),
            Render::Texture(texture) => {
                let sizes = (0..).map_while(|level| texture.size_of(level));
                let levels = sizes.map(|[width, height]| vec![0; (4 * width * height) as usize]);
                self.textures.insert(texture.id, (*texture, levels.collect()));
            }
            Render::Pixels(pixels) => self.write(pixels),
            Render::FreeTexture(id) => assert!(self.textures.remove(id).is_some()),
            _ => assert!(
                batches_in(&record).iter().all(|it| self.textures.contains_key(&it.texture))
            ),
        }
        Some(record)
    }

    fn write(&mut self, pixels: &Pixels) {
        let (texture, levels) = self.textures.get_mut(&pixels.texture).unwrap();
        let [level_width, _] = texture.size_of(pixels.level).unwrap();
        let [[left, top], [width, height]] = [pixels.corner, pixels.size];
        assert!(left + width <= level_width);
        assert_eq!(pixels.bytes.len() as u32, 4 * width * height);
        for (row, y) in pixels.bytes.chunks(4 * width as usize).zip(top..) {
            let start = 4 * (y * level_width + left) as usize;
            levels[pixels.level as usize][start..][..row.len()].copy_from_slice(row);
        }
    }
}

fn batches_in(record: &Render) -> &[Batch] {
    match record {
        Render::Mesh(mesh) => &mesh.batches,
        Render::Avatar(batches) => batches,
        Render::Figures(figures) => &figures.batches,
        _ => &[],
    }
}

fn quads_in(record: &Render) -> impl Iterator<Item = &Quad> {
    batches_in(record).iter().flat_map(|batch| &batch.quads)
}

/// The one record that passes a test.
fn only(records: &[Render], test: impl Fn(&Render) -> bool) -> &Render {
    let found = Vec::from_iter(records.iter().filter(|record| test(record)));
    assert_eq!(found.len(), 1);
    found[0]
}

fn is_mesh(record: &Render) -> bool {
    matches!(record, Render::Mesh(_))
}

fn is_avatar(record: &Render) -> bool {
    matches!(record, Render::Avatar(_))
}

fn is_figures(record: &Render) -> bool {
    matches!(record, Render::Figures(_))
}
