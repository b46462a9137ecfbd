//! What a good host and a good guest write.

use voxrt_bridge::internal::{kind_and_words_of, words_of};
use voxrt_bridge::*;

use crate::CUT;

fn part(channel: u8, (kind, words): (u32, Vec<u32>)) -> Vec<u8> {
    [channel, kind as u8].into_iter().chain(words.into_iter().flat_map(u32::to_le_bytes)).collect()
}

/// Frames of five ticks each, with what comes between them.
struct Play {
    parts: Vec<Vec<u8>>,
    state: HostState,
}

impl Play {
    /// It stands on a floor, and looks down at it.
    fn start() -> Self {
        let teleport = Teleport { number: 1, position: [0.5, 0.0, 0.5], ..Teleport::default() };
        let state =
            HostState { mode: Mode::Playing, teleport, pitch: 40.0, ..HostState::default() };
        let mut play = Self { parts: Vec::new(), state };
        let corners = [[-30.0, 0.0, -9.0], [30.0, 0.0, -9.0], [0.0, 0.0, 30.0]];
        play.collide(Collision::Region(Region {
            epoch: 0,
            cells: Cells { min: [-8; 3], max: [7; 3] },
            triangles: vec![Triangle { corners, flags: 0 }],
            masks: vec![Mask { point: [2.0; 3], layers: [0xff; 8] }],
        }));
        (0..3).for_each(|_| play.frame());
        play
    }

    fn frame(&mut self) {
        self.state.frame += 1;
        self.state.time += 250_000;
        self.parts.push(part(1, (0, words_of(&self.state))));
    }

    fn collide(&mut self, record: Collision) {
        self.parts.push(part(8, kind_and_words_of(&record)));
    }

    fn inputs(mut self, records: impl IntoIterator<Item = Input>) -> Vec<u8> {
        for record in records {
            let record = kind_and_words_of(&record);
            self.state.input_cursor += 16 + 4 * record.1.len() as u32;
            self.parts.push(part(6, record));
            self.frame();
        }
        self.parts.join(CUT)
    }
}

pub fn from_host() -> Vec<Vec<u8>> {
    use Control::*;
    let building = Play::start().inputs([Use, Attack, Slot6, Use, Drop, Camera].map(Input::Press));

    let mut screens = Play::start();
    screens.state.viewport = [320, 180];
    let screens = screens.inputs([
        Input::Press(Inventory),
        Input::Cursor([160.0, 90.0]),
        Input::Press(Attack),
        Input::Text("oak".into()),
        Input::Wheel(-1),
        Input::Press(Cancel),
        Input::Resend,
    ]);

    let mut things = Play::start();
    let actor =
        Actor { id: 1, position: [0.5, 0.0, 2.0], width: 1.0, height: 2.0, ..Actor::default() };
    things.parts.push(part(4, (0, words_of(&Actors { actors: vec![actor] }))));
    things
        .parts
        .push(part(3, (0, words_of(&Water { epoch: 0, corner: [-8; 2], surfaces: [1.0; 256] }))));
    let boxes = vec![Bounds { min: [-1.0; 3], max: [1.0, 0.0, 1.0] }];
    things.collide(Collision::Collider(Collider { id: 2, boxes, ..Collider::default() }));
    let rotation = [0.0, 0.6, 0.0, 0.8];
    things.collide(Collision::Move(ColliderMove {
        id: 2,
        velocity: [1.0; 3],
        rotation,
        ..Default::default()
    }));
    things.collide(Collision::Forget(Cells { min: [5; 3], max: [6; 3] }));
    things.state.held = Use.bit();
    let things = things.inputs([
        Input::Press(Attack),
        Input::Press(Slot9),
        Input::Blow(Blow { direction: [1.0; 3], knockback: 0.4, ..Blow::default() }),
        Input::Impulse([0.0, 9.0, 0.0]),
        Input::Items(ItemRequest {
            number: 1,
            action: ItemAction::Give,
            count: 3,
            item: "dirt".into(),
        }),
        Input::Custom(Custom { name: "a".into(), bytes: vec![1] }),
    ]);
    let astray = [&Play::start().inputs([]), &[0, 8, 0, 9, 9, 9, 9][..]].join(CUT);
    vec![building, screens, things, astray]
}

pub fn from_guest() -> Vec<Vec<u8>> {
    let batches = vec![Batch { texture: 0, layer: Layer::Cutout, quads: vec![Quad::default()] }];
    let pixels = Pixels { texture: 0, level: 1, corner: [1; 2], size: [1; 2], bytes: vec![9; 4] };
    let render = [
        Render::Clear,
        Render::Texture(Texture { id: 0, size: [4; 2], levels: 2 }),
        Render::Pixels(pixels),
        Render::Mesh(SectionMesh { section: [1, -2, 3], batches: batches.clone() }),
        Render::Solids(SectionSolids { section: [0; 3], boxes: vec![Bounds::default()] }),
        Render::Lamps(SectionLamps { section: [0; 3], lamps: vec![Lamp::default()] }),
        Render::Avatar(batches.clone()),
        Render::Figures(Figures { origin: [1.0; 3], batches }),
        Render::FreeTexture(0),
    ];
    let events = [
        Event::Hit(Hit { weapon: "bow".into(), ..Hit::default() }),
        Event::Use(Use::default()),
        Event::Edit(Edit::default()),
        Event::Landing(2.0),
        Event::Items(ItemAnswer::default()),
        Event::Sound(Sound::default()),
        Event::Report("text".into()),
        Event::Custom(Custom::default()),
    ];
    let overlay = |left| {
        let patches = vec![Patch { corner: [left, 1], size: [2, 1], bytes: vec![7; 8] }];
        part(10, (0, words_of(&Overlay { size: [8, 4], patches })))
    };
    let state =
        GuestState { flags: GuestState::HAS_PLAYER, distance: 4.0, ..GuestState::default() };
    let entities = Entities {
        outline: vec![Bounds::default()],
        cracks: vec![Crack::default()],
        entities: vec![Entity::default()],
    };
    let slots =
        [overlay(0), overlay(5), part(2, (0, words_of(&state))), part(5, (0, words_of(&entities)))];
    vec![
        render.map(|record| part(9, kind_and_words_of(&record))).join(CUT),
        events.map(|event| part(7, kind_and_words_of(&event))).join(CUT),
        slots.join(CUT),
        [&slots[0][..], &[0, 9, 0, 20, 0, 0, 0], &slots[1]].join(CUT),
    ]
}
