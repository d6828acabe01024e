//! The terrain requests that wait for the server: one a station, served in turn.

use simnet83_abi::disk::MAX_STATIONS;
use simnet83_abi::messages::TerrainRequest;

/// Each station's latest request, by its place in the game file.
pub struct Requests {
    waiting: [Option<TerrainRequest>; MAX_STATIONS],
    in_use: usize,
    turn: usize,
}

impl Default for Requests {
    fn default() -> Self {
        Self::new()
    }
}

impl Requests {
    /// No requests.
    pub const fn new() -> Self {
        Self { waiting: [None; MAX_STATIONS], in_use: 0, turn: MAX_STATIONS - 1 }
    }

    /// Notes a request, in place of any that the station made before.
    pub fn add(&mut self, index: usize, request: TerrainRequest) {
        self.waiting[index] = Some(request);
        self.in_use = self.in_use.max(index + 1);
    }

    /// The request whose turn it is. It stays until [`served`](Self::served), so that a station
    /// which repeats it meanwhile is not answered twice.
    pub fn choose(&mut self) -> Option<TerrainRequest> {
        let mut in_turn = (self.turn + 1..self.in_use).chain(0..=self.turn);
        self.turn = in_turn.find(|&index| self.waiting[index].is_some())?;
        self.waiting[self.turn]
    }

    /// Forgets the chosen request, unless its station has since asked for something else.
    pub fn served(&mut self, request: TerrainRequest) {
        self.waiting[self.turn].take_if(|waiting| *waiting == request);
    }
}
