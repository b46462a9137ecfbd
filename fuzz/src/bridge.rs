//! Each side of a bridge, against a peer that writes anything.
//!
//! Each part of an input is the id of a channel, a kind, and a message. That goes out with a good checksum, so
//! that it reaches the code behind. The channel 0 stands for a stray write into the channel that the kind names,
//! or into the header, at the word that the next byte gives.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use voxrt::bridge::*;
use voxrt::net::{Server, ServerOptions};
use voxrt::{View, World};
use voxrt_bridge::internal::{GuestSide, HostSide};

use crate::parts;

const MOST_PARTS: usize = 48;
const OVERLAY: [u32; 2] = [320, 180];

fn messages(data: &[u8]) -> impl Iterator<Item = (u8, u8, &[u8], Vec<u32>)> {
    parts(data).take(MOST_PARTS).filter_map(|part| {
        let (&[channel, kind], bytes) = part.split_first_chunk()?;
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        Some((channel, kind, bytes, words.collect()))
    })
}

fn write_astray(bridge: &Path, channel: u8, bytes: &[u8]) -> Option<()> {
    let (&word, bytes) = bytes.split_first()?;
    let path = bridge.join(fs::read_to_string(bridge.join("link")).ok()?);
    let mut file = File::options().read(true).write(true).open(path).ok()?;
    let mut start = [0; 4];
    if let 1..=10 = channel {
        file.seek(SeekFrom::Start(256 + 16 * u64::from(channel - 1) + 4)).ok()?;
        std::io::Read::read_exact(&mut file, &mut start).ok()?;
    }
    let offset = u64::from(u32::from_le_bytes(start)) + 4 * u64::from(word);
    let is_inside = offset + bytes.len() as u64 <= file.metadata().ok()?.len();
    file.seek(SeekFrom::Start(offset)).ok().filter(|_| is_inside)?;
    file.write_all(bytes).ok()
}

/// A guest reads what a host has written. It must go on.
pub fn from_host(data: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let mut host = HostSide::open(folder.path(), (OVERLAY[0] * OVERLAY[1]) as usize).unwrap();
    let home = Home::private(|_| {
        let mut server = Server::new(ServerOptions::default())?;
        server.add_world("world", World::builder().threads(1).meshing(false).build()?, None)?;
        Ok(server)
    });
    let mut options = GuestOptions::default();
    options.client.view = View::new(2);
    options.client.builder = options.client.builder.threads(1);
    let mut guest = Guest::open(folder.path(), home, options).unwrap();

    for (channel, kind, bytes, words) in messages(data) {
        if channel == 0 {
            write_astray(folder.path(), kind, bytes);
        }
        guest.step().unwrap();
        host.poll();
        let Some(channels) = host.channels() else { continue };
        _ = match channel {
            1 => channels.host_state.write_unchecked(&words),
            3 => channels.water.write_unchecked(&words),
            4 => channels.actors.write_unchecked(&words),
            6 => channels.input.send_unchecked(kind.into(), &words).map(drop),
            8 => channels.collision.send_unchecked(kind.into(), &words).map(drop),
            _ => Ok(()),
        };
    }
    guest.step().unwrap();
}

/// A host reads what a guest has written. All that it hands its game must be safe to use.
pub fn from_guest(data: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let mut options = HostOptions::default();
    options.overlay = OVERLAY;
    options.space = Space { units_per_block: 1e6, south: Axis::NegativeZ, ..Space::default() };
    let mut host = Host::open(folder.path(), options).unwrap();
    let mut guest = GuestSide::open(folder.path()).unwrap();
    let mut textures = std::collections::HashMap::new();

    for (channel, kind, bytes, words) in messages(data) {
        if channel == 0 {
            write_astray(folder.path(), kind, bytes);
        }
        guest.poll();
        if let Some(channels) = guest.channels() {
            _ = match channel {
                2 => channels.guest_state.write_unchecked(&words),
                5 => channels.entities.write_unchecked(&words),
                7 => channels.events.send_unchecked(kind.into(), &words).map(drop),
                9 => channels.render.send_unchecked(kind.into(), &words).map(drop),
                10 => channels.overlay.write_unchecked(&words),
                _ => Ok(()),
            };
        }
        host.frame(&Frame { seconds: 0.02, ..Frame::default() }).unwrap();
        while host.take_event().is_some() {}
        while let Some(record) = host.take_render() {
            check_render(record, &mut textures);
        }
        if let Some(Picture { size: [width, height], bytes, changed, .. }) = host.take_overlay() {
            assert_eq!(bytes.len(), 4 * *width as usize * *height as usize);
            assert!(changed.iter().all(|area| lies_within(
                area.corner,
                area.size,
                [*width, *height]
            )));
        }
        if let Some(player) = host.player() {
            let vectors = [player.feet, player.camera, player.forward, player.up, player.velocity];
            assert!(vectors.as_flattened().iter().all(|number| number.is_finite()), "{player:?}");
        }
        assert!(host.entities().entities.len() <= limits::MAX_ENTITIES);
        _ = host.set_water(|point| Some(point[1]));
    }
}

fn check_render(record: Render, textures: &mut std::collections::HashMap<u32, Texture>) {
    match record {
        Render::Clear => textures.clear(),
        Render::Texture(texture) => _ = textures.insert(texture.id, texture),
        Render::FreeTexture(id) => _ = textures.remove(&id).unwrap(),
        Render::Pixels(Pixels { texture, level, corner, size, bytes }) => {
            assert!(lies_within(corner, size, textures[&texture].size_of(level).unwrap()));
            assert_eq!(bytes.len(), 4 * size[0] as usize * size[1] as usize);
        }
        Render::Mesh(SectionMesh { batches, .. })
        | Render::Avatar(batches)
        | Render::Figures(Figures { batches, .. }) => {
            for batch in batches {
                assert!(textures.contains_key(&batch.texture));
                let mut numbers = batch.quads.iter().flat_map(|it| it.0).flat_map(|it| it.position);
                assert!(numbers.all(f32::is_finite));
            }
        }
        _ => {}
    }
}

fn lies_within(corner: [u32; 2], size: [u32; 2], image: [u32; 2]) -> bool {
    (0..2).all(|axis| corner[axis] + size[axis] <= image[axis])
}
