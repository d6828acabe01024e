//! Decides which task runs. It touches no hardware.

use super::Events;
use crate::time::{Instant, Ticks};

/// The most tasks in one program.
pub const MAX_TASKS: usize = 6;

/// The place of the idle task, which is below every other.
pub(super) const IDLE: usize = MAX_TASKS;

#[derive(Clone, Copy)]
struct Slot {
    ready: bool,
    pending: Events,
    wanted: Events,
    deadline: Instant,
}

/// The tasks' states. A lower index is a higher priority.
pub(super) struct Scheduler {
    slots: [Slot; MAX_TASKS],
    count: usize,
    now: Instant,
}

impl Scheduler {
    pub(super) const fn new() -> Self {
        let slot = Slot {
            ready: true,
            pending: Events::NONE,
            wanted: Events::NONE,
            deadline: Instant::NEVER,
        };
        Self { slots: [slot; MAX_TASKS], count: 0, now: Instant(0) }
    }

    /// Adds a ready task below the others, and returns its index.
    pub(super) fn add(&mut self) -> usize {
        assert!(self.count < MAX_TASKS);
        self.count += 1;
        self.count - 1
    }

    pub(super) fn now(&self) -> Instant {
        self.now
    }

    /// The task that should be running.
    pub(super) fn choose(&self) -> usize {
        self.slots[..self.count].iter().position(|slot| slot.ready).unwrap_or(IDLE)
    }

    pub(super) fn signal(&mut self, events: Events) {
        for slot in &mut self.slots[..self.count] {
            slot.pending = slot.pending | events;
            slot.ready |= events.intersects(slot.wanted);
        }
    }

    pub(super) fn tick(&mut self) {
        self.now = self.now + Ticks(1);
        for slot in &mut self.slots[..self.count] {
            slot.ready |= slot.deadline <= self.now;
        }
    }

    /// Blocks a task, unless what it waits for has already happened.
    pub(super) fn begin_wait(&mut self, task: usize, wanted: Events, deadline: Instant) {
        let slot = &mut self.slots[task];
        slot.wanted = wanted;
        slot.deadline = deadline;
        slot.ready = slot.pending.intersects(wanted) || deadline <= self.now;
    }

    /// Returns what ended a task's wait.
    pub(super) fn end_wait(&mut self, task: usize) -> Events {
        let slot = &mut self.slots[task];
        let timeout = if slot.deadline <= self.now { Events::TIMEOUT } else { Events::NONE };
        slot.pending.take(slot.wanted) | timeout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_tasks() -> Scheduler {
        let mut scheduler = Scheduler::new();
        assert_eq!((scheduler.add(), scheduler.add()), (0, 1));
        scheduler
    }

    #[test]
    fn the_highest_ready_task_runs_and_the_idle_task_when_there_is_none() {
        let mut scheduler = two_tasks();
        assert_eq!(scheduler.choose(), 0);
        scheduler.begin_wait(0, Events::DISK, Instant::NEVER);
        assert_eq!(scheduler.choose(), 1);
        scheduler.begin_wait(1, Events::NETWORK, Instant::NEVER);
        assert_eq!(scheduler.choose(), IDLE);
        scheduler.signal(Events::NETWORK);
        assert_eq!(scheduler.choose(), 1);
        scheduler.signal(Events::DISK);
        assert_eq!(scheduler.choose(), 0);
    }

    #[test]
    fn an_event_is_kept_for_each_task_and_taken_once() {
        let mut scheduler = two_tasks();
        scheduler.signal(Events::DISK | Events::SERIAL);
        for task in 0..2 {
            scheduler.begin_wait(task, Events::DISK, Instant::NEVER);
            assert_eq!(scheduler.choose(), task);
            assert_eq!(scheduler.end_wait(task), Events::DISK);
            scheduler.begin_wait(task, Events::DISK, Instant::NEVER);
        }
        assert_eq!(scheduler.choose(), IDLE);
    }

    #[test]
    fn a_deadline_wakes_its_task_on_its_tick() {
        let mut scheduler = two_tasks();
        scheduler.begin_wait(0, Events::DISK, Instant(2));
        scheduler.tick();
        assert_eq!(scheduler.choose(), 1);
        scheduler.tick();
        assert_eq!(scheduler.choose(), 0);
        assert_eq!(scheduler.end_wait(0), Events::TIMEOUT);
        scheduler.begin_wait(0, Events::NONE, Instant(1));
        assert_eq!(scheduler.choose(), 0);
    }
}
