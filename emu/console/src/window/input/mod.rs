//! The keyboard and gamepads: from SDL's events to tasks.

mod bindings;
mod drive;
mod hands;
mod task;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Scancode};
use simnet83_exercise::Time;

pub(super) use bindings::Bindings;
use bindings::Pad;
pub(super) use hands::{Hands, Move};
pub(super) use task::{Entry, GROUPS, Task};

/// The share of a stick's travel that counts as rest.
const DEAD_ZONE: f64 = 0.15;
/// And the share at which an axis counts as a button.
const TRIP: f64 = 0.5;

/// What an input is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Device {
    Keyboard,
    Gamepad,
}

/// What is held down, and what has been struck since the last frame.
#[derive(Default)]
pub(super) struct Input {
    pub(super) bindings: Bindings,
    /// The task that the next key, or part of a gamepad, is to be bound to.
    pub(super) rebinding: Option<(Task, Device)>,
    file: Option<PathBuf>,
    trouble: Option<String>,
    /// Each with the machine's time when it went down.
    keys: BTreeMap<Task, Time>,
    /// How far each part of each gamepad is pressed, from 0 to 1.
    pads: HashMap<(u32, Pad), f64>,
    struck: Vec<Task>,
}

impl Input {
    pub(super) fn new(file: Option<PathBuf>) -> Result<Self, String> {
        let bindings = file.as_deref().map(Bindings::read).transpose()?.unwrap_or_default();
        Ok(Self { bindings, file, ..Self::default() })
    }

    /// Returns whether the event is used up, so that egui must not see it.
    pub(super) fn take_in(&mut self, event: &Event, now: Time, is_typing: bool) -> bool {
        match *event {
            Event::KeyDown { scancode: Some(key), repeat, .. } => {
                return self.key_down(key, repeat, now, is_typing);
            }
            Event::KeyUp { scancode: Some(key), .. } => {
                self.bindings.keys.task(key).and_then(|task| self.keys.remove(&task));
            }
            Event::TextInput { .. } => return !is_typing,
            Event::ControllerButtonDown { which, button, .. } => {
                self.press(which, Pad::Button(button), 1.0);
            }
            Event::ControllerButtonUp { which, button, .. } => {
                self.press(which, Pad::Button(button), 0.0);
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                let lean = f64::from(value) / f64::from(i16::MAX);
                let live = |lean: f64| ((lean - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
                self.press(which, Pad::Plus(axis), live(lean));
                self.press(which, Pad::Minus(axis), live(-lean));
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.pads.retain(|&(pad, _), _| pad != which);
            }
            _ => {}
        }
        false
    }

    fn key_down(&mut self, key: Scancode, is_repeat: bool, now: Time, is_typing: bool) -> bool {
        if let Some((task, device)) = self.rebinding {
            match (key, device) {
                (Scancode::Escape, _) => {}
                (Scancode::Delete, Device::Gamepad) => self.bindings.pad.bind(task, None),
                (Scancode::Delete, Device::Keyboard) => self.bindings.keys.bind(task, None),
                (_, Device::Keyboard) => self.bindings.keys.bind(task, Some(key)),
                (_, Device::Gamepad) => return true,
            }
            self.keep_bindings();
            return true;
        }
        let function_keys = Scancode::F1 as i32..=Scancode::F12 as i32;
        if is_typing && !function_keys.contains(&(key as i32)) {
            return false;
        }
        let Some(task) = self.bindings.keys.task(key) else { return false };
        if !is_repeat {
            self.keys.insert(task, now);
            self.struck.push(task);
        }
        true
    }

    fn press(&mut self, which: u32, pad: Pad, depth: f64) {
        let before = self.pads.insert((which, pad), depth).unwrap_or(0.0);
        if before >= TRIP || depth < TRIP {
            return;
        }
        if let Some((task, Device::Gamepad)) = self.rebinding {
            self.bindings.pad.bind(task, Some(pad));
            self.keep_bindings();
        } else {
            self.struck.extend(self.bindings.pad.task(pad));
        }
    }

    /// Ends any rebinding, and writes the file.
    pub(super) fn keep_bindings(&mut self) {
        self.rebinding = None;
        self.let_go();
        let nowhere = || "there is no folder for settings; give --keys FILE".to_owned();
        let saved = self.file.as_deref().ok_or_else(nowhere).and_then(|to| self.bindings.save(to));
        self.trouble = saved.err().map(|cause| format!("The keys were not kept: {cause}"));
    }

    pub(super) fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    /// The tasks begun since the last call.
    pub(super) fn take_struck(&mut self) -> Vec<Task> {
        std::mem::take(&mut self.struck)
    }

    /// Times held keys afresh, when the machine's clock has jumped.
    pub(super) fn restart_ramps(&mut self, now: Time) {
        self.keys.values_mut().for_each(|since| *since = now);
    }

    /// Forgets all that is held.
    pub(super) fn let_go(&mut self) {
        self.keys.clear();
        self.pads.clear();
    }

    /// What is printed on a task's key, in the keyboard's present layout.
    pub(super) fn key_name(&self, task: Task) -> Option<String> {
        let key = self.bindings.keys.input(task)?;
        Some(Keycode::from_scancode(key).map_or_else(|| key.name().to_owned(), Keycode::name))
    }

    /// For how long a task's key has been down. One that is up again already counts once.
    fn held_for(&self, task: Task, now: Time) -> Option<Time> {
        let tapped = self.struck.contains(&task) && self.depth(task) == 0.0;
        let since = self.keys.get(&task).copied().or(tapped.then_some(now))?;
        Some(now.max(since) - since)
    }

    /// How far a task is pressed on any gamepad.
    fn depth(&self, task: Task) -> f64 {
        let bound = self.bindings.pad.input(task);
        let parts = self.pads.iter().filter(|((_, pad), _)| Some(*pad) == bound);
        parts.map(|(_, &depth)| depth).fold(0.0, f64::max)
    }
}
