//! A host against a bare guest, with no voxel code.

mod drawing;
mod launching;
mod messages;
mod spaces;

use tempfile::TempDir;
use voxrt_bridge::internal::{GuestChannels, GuestSide};
use voxrt_bridge::*;

struct Pair {
    host: Host,
    guest: GuestSide,
    _folder: TempDir,
}

impl Pair {
    fn new() -> Self {
        Self::in_space(Space::default())
    }

    fn in_space(space: Space) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut options = HostOptions::default();
        options.space = space;
        options.overlay = [64, 64];
        let mut host = Host::open(folder.path(), options).unwrap();
        let mut guest = GuestSide::open(folder.path()).unwrap();
        guest.poll();
        host.frame(&Frame::default()).unwrap();
        assert_eq!(host.take_event(), Some(HostEvent::Linked));
        Self { host, guest, _folder: folder }
    }

    fn guest(&mut self) -> &mut GuestChannels {
        self.guest.channels().unwrap()
    }

    fn next_collision(&mut self) -> Collision {
        self.guest().collision.receive(&mut { usize::MAX }).unwrap().unwrap()
    }

    /// What the host makes of some records, and its problems with them.
    fn render(&mut self, records: &[Render]) -> (Vec<Render>, Vec<HostEvent>) {
        records.iter().for_each(|record| assert_eq!(self.guest().render.send(record), Ok(true)));
        self.host.frame(&Frame::default()).unwrap();
        let taken = std::iter::from_fn(|| self.host.take_render()).collect();
        (taken, std::iter::from_fn(|| self.host.take_event()).collect())
    }
}

const ATLAS: Render = Render::Texture(Texture { id: 0, size: [4, 2], levels: 2 });
