//! The real server, as a process, with clients on real sockets.

#[cfg(unix)]
#[path = "../../src/bin/voxrt-bot/behaviour.rs"]
mod behaviour;
#[allow(dead_code)]
#[path = "../../../../formats/tests/formats/build.rs"]
mod build;
#[cfg(unix)]
mod capacity;
mod crashes;
mod guards;
mod host_ground;
#[path = "../../src/bin/voxrt-bot/link.rs"]
mod link;
mod pasture;
mod play;
mod routes;
#[cfg(unix)]
mod soak;
mod worlds;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use link::Link;
use voxrt::net::*;
use voxrt::*;

static BLOCKS: LazyLock<Arc<BlockTable>> = LazyLock::new(|| BlockTable::builtin().into());

struct Process {
    child: Child,
    address: String,
}

fn command(data: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_voxrt-server"));
    command.args(["--port", "0", "--data"]).arg(data).args(arguments);
    command
}

fn log(data: &Path) -> String {
    std::fs::read_to_string(data.join("log")).unwrap()
}

/// What a server says that does not start.
fn refusal(data: &Path, arguments: &[&str]) -> String {
    let output = command(data, arguments).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

impl Process {
    fn start(data: &Path, arguments: &[&str]) -> Self {
        Self::spawn(data, command(data, arguments))
    }

    fn spawn(data: &Path, mut command: Command) -> Self {
        let log_file = std::fs::File::create(data.join("log")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log_file).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("{}", log(data)));
        Self { child, address: line.unwrap().replace("listening on http://", "") }
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        let config =
            ureq::config::Config::builder().http_status_as_error(false).proxy(None).build();
        let mut response =
            config.new_agent().get(format!("http://{}{path}", self.address)).call().unwrap();
        (response.status().as_u16(), response.body_mut().read_to_vec().unwrap())
    }

    #[cfg(unix)]
    fn press_ctrl_c(&self) {
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", self.child.id())])
            .status()
            .unwrap();
    }

    fn url(&self) -> String {
        format!("ws://{}/ws", self.address)
    }

    fn connect(&self, name: &str, world: Option<&str>, token: &str) -> Player {
        let mut options = ClientOptions::new(name);
        options.builder =
            World::builder().blocks(BLOCKS.clone()).light(false).meshing(false).threads(1);
        (options.view, options.world) = (View::new(2), world.map(String::from));
        options.token = token.into();
        let link = Link::connect(&self.url(), options).unwrap();
        Player { link, input: Input::new(), events: Vec::new() }
    }

    fn join(&self, name: &str, world: Option<&str>) -> Player {
        let mut player = self.connect(name, world, "secret");
        player.until(|p| p.link.client.prediction() == Prediction::Predicted);
        player
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

struct Player {
    link: Link,
    input: Input,
    events: Vec<ClientEvent>,
}

impl Player {
    /// Plays one tick for each of the server's.
    fn pump(&mut self) {
        let tick = self.link.client.stats().tick;
        _ = self.link.exchange();
        if self.link.client.stats().tick != tick {
            self.link.client.tick(&self.input).unwrap();
        }
        self.events.extend(self.link.client.take_events());
    }

    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 60, "it never happened: {:?}", self.events);
            self.pump();
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn has_read(&self, wanted: &str) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, ClientEvent::Chat { text, .. } if text == wanted))
    }

    fn name_at(&self, cell: BlockPos) -> String {
        self.link.client.world().blocks().name(self.link.client.world().get_block(cell))
    }

    /// Clicks, and returns the cell once the server has answered.
    fn click(&mut self, button: Button) -> BlockPos {
        self.link.client.press(button);
        self.link.client.release(button);
        let answered = |event: &ClientEvent| match event {
            ClientEvent::EditAnswered { position, .. } => Some(*position),
            _ => None,
        };
        self.events.retain(|event| answered(event).is_none());
        self.until(|player| player.events.iter().any(|event| answered(event).is_some()));
        self.events.iter().find_map(answered).unwrap()
    }

    /// Puts a block on the ground ahead.
    fn place(&mut self, block: &str) -> BlockPos {
        self.input = self.input.pitch(40.0);
        self.link.client.set_item(Slot::default(), Item::block(block)).unwrap();
        self.click(Button::Use)
    }
}
