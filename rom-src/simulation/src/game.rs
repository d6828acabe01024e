//! All that a station has once it knows its place in the game.

use simnet83_abi::disk::{GameHeader, StationRecord};
use simnet83_abi::messages::{
    Destination, ExerciseTime, Message, RunCount, Stage, StateVector, StationId,
};
use simnet83_abi::station_data::{
    Answer, GraphicsSettings, Magnification, Order, OtherVehicle, OwnVehicle, Pose, Speed,
    StationData,
};
use simnet83_cmos::drivers::network::Cable;
use simnet83_cmos::link::simulation::Graphics;
use simnet83_cmos::time::{Instant, TICKS_A_SECOND};

use crate::console::Controls;
use crate::loader::Loader;
use crate::others::Others;
use crate::tank::Tank;

const TICKS_A_VECTOR: u8 = (TICKS_A_SECOND / 5) as u8;

/// How much the graphics 68000 has been told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Told {
    Nothing,
    Pose,
    Settings { running: bool },
}

pub(crate) struct Game {
    record: StationRecord,
    settings: GraphicsSettings,
    tank: Tank,
    /// The tank's, as of the last tick.
    pose: Pose,
    magnification: Magnification,
    others: Others,
    loader: Loader,
    told: Told,
    has_patch: bool,
    time: Option<ExerciseTime>,
    ticks_to_vector: u8,
    run: RunCount,
}

impl Game {
    pub(crate) fn new(header: GameHeader, record: StationRecord) -> Self {
        let tank = Tank::new(&record);
        let pose = tank.pose();
        let GameHeader { scene_management, seed, .. } = header;
        Self {
            record,
            settings: GraphicsSettings { scene_management, seed },
            tank,
            pose,
            magnification: Magnification::default(),
            others: Others::new(),
            loader: Loader::new(StationId(record.number), &pose),
            told: Told::Nothing,
            has_patch: false,
            time: None,
            // Stations take turns, so that their vectors seldom meet on the cable.
            ticks_to_vector: (record.number % u16::from(TICKS_A_VECTOR)) as u8,
            run: RunCount::default(),
        }
    }

    pub(crate) fn progress(&self) -> (Stage, RunCount) {
        let stage = match (self.has_patch, self.time) {
            (false, _) => Stage::Loading,
            (true, None) => Stage::Ready,
            (true, Some(_)) => Stage::TimeSet,
        };
        (stage, self.run)
    }

    /// Takes in a message. A command that comes before its turn is ignored; it will come again.
    pub(crate) fn hear(&mut self, message: &Message, now: Instant, graphics: &mut impl Graphics) {
        match (message, self.time) {
            (&Message::TerrainReply(reply), _) => self.loader.hear(reply, now, graphics),
            // A message can only be late, so the latest time is the best.
            (&Message::SetTime(time), _) if self.has_patch => self.time = self.time.max(Some(time)),
            (&Message::Run(run), Some(_)) => self.run = self.run.max(run),
            (&Message::StateVector(vector), Some(time)) => {
                self.others.hear(vector, time, self.loader.patch(), &self.pose);
            }
            _ => {}
        }
    }

    /// Lives through one tick. The controls are dead unless the exercise is running.
    pub(crate) fn tick(&mut self, controls: &Controls, answer: &Answer, cable: &mut impl Cable) {
        self.has_patch |= answer.patch.is_some();
        if self.run.is_running() {
            self.tank.step(controls, answer.ground);
            self.pose = self.tank.pose();
            self.magnification = controls.magnification();
            self.loader.follow(&self.pose);
        } else {
            self.pose.speed = Speed(0);
        }
        let Some(time) = &mut self.time else { return };
        time.0 = time.0.wrapping_add(1);
        self.others.step();
        if self.ticks_to_vector == 0 {
            self.ticks_to_vector = TICKS_A_VECTOR;
            let StationRecord { number, side, kind, .. } = self.record;
            let (station, pose, stance) = (StationId(number), self.pose, answer.stance);
            let vehicle = OtherVehicle { station, side, kind, pose, stance };
            let vector = StateVector { vehicle, stamp: time.0 as u8 };
            cable.send(Destination::All, &Message::StateVector(vector));
        }
        self.ticks_to_vector -= 1;
    }

    pub(crate) fn write_to(&mut self, data: &mut StationData) {
        let (kind, magnification, pose) = (self.record.kind, self.magnification, self.pose);
        data.own = OwnVehicle { kind, magnification, pose };
        self.others.write_to(data);
        if self.told == Told::Nothing {
            self.told = Told::Pose;
        }
    }

    /// Gives the orders and sends the requests that are due, as far as there is room.
    pub(crate) fn act(
        &mut self,
        now: Instant,
        cable: &mut impl Cable,
        graphics: &mut impl Graphics,
    ) {
        let running = self.run.is_running();
        let owed = match self.told {
            Told::Nothing => return,
            Told::Pose => Order::Configure(self.settings),
            Told::Settings { running: told } if told == running => {
                return self.loader.act(now, cable, graphics);
            }
            Told::Settings { .. } if running => Order::Start,
            Told::Settings { .. } => Order::Stop,
        };
        if graphics.room() > 0 {
            graphics.order(owed, &[]);
            self.told = Told::Settings { running: owed == Order::Start };
        }
    }
}
