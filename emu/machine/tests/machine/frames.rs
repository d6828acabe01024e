//! A frame's record, from a pipeline whose every stage does a known amount of work.

use simnet83_abi::registers::diagnostics::{log_register, tag};
use simnet83_abi::registers::{adage, duart};
use simnet83_abi::units::{Angle, Fine, Height};
use simnet83_machine::{
    Engine, EventKind, FrameRecord, Hardware, Machine, Objects, Pose, Roms, Scheduler, Tally, Time,
};

use crate::assembler::Program;
use crate::bench::*;

/// Works for 5 ms, and passes bank 0 down the engines; then waits for the swap.
fn graphics() -> Program {
    let stage = |turns: u32, last: &str| {
        format!("await_bank(0); let n = {turns}; while n != 0 {{ n = n - 1; }} {last}")
    };
    let paint =
        "shade(7); aim(1026, 0); fill(0, 32); mark(0, 0); give(0, 0); frame_ready(); await_swap();";
    let program = Program::new()
        .start_engine(Engine::Transformer, &stage(1000, "mark(0, 0); give(0, 2);"))
        .start_engine(
            Engine::Expander,
            &stage(2000, "mark(1, 30); mark(1, 12); mark(2, 5); mark(0, 0); give(0, 3);"),
        )
        .start_engine(Engine::Rasterizer, &stage(4000, paint))
        .write(adage::GIVE, adage::give(adage::IMAGE_BANK, adage::Engine::Rasterizer))
        .put(adage::COLOUR_TABLES + 2 * 256 + 7, &[1023 | 512 << 10 | 4 << 20])
        .put(adage::VIDEO_FIRST_SWAP, &[14])
        .write(adage::INTERRUPT_ENABLE, adage::status::SWAP);
    let top = program.here();
    let logs = [
        (tag::FRAME_BEGIN, 0),
        (tag::POSE_X, 1),
        (tag::POSE_Y, 2),
        (tag::POSE_Z, -3),
        (tag::POSE_HEADING, 4),
        (tag::POSE_TURRET, 5),
        (tag::POSE_SPEED, -6),
        (tag::POSE_ELEVATION, 7),
        (tag::POSE_MAGNIFICATION, 10),
        (tag::PATCH_OBJECTS, 52_100),
        (tag::VISIBLE_OBJECTS, 5000),
        (tag::DROPPED_OBJECTS, 1),
        (tag::DROPPED_OBJECTS, 2i32),
    ];
    logs.into_iter()
        .fold(program, |program, (tag, value)| program.write_long(log_register(tag), value as u32))
        .delay(5000)
        .write(adage::GIVE, adage::give(0, adage::Engine::Transformer))
        .wait()
        .jump(top)
        .on_interrupt(adage::INTERRUPT_LEVEL)
        .write(adage::STATUS, u16::MAX)
        .resume()
}

/// Works for 1 ms in every 10.
fn simulation() -> Program {
    let chip = duart::BASES[0];
    let program = Program::new().start_tick(chip, 1152);
    let program =
        program.write_byte(chip + duart::INTERRUPT_MASK, duart::interrupt::COUNTER).sleep();
    program.on_interrupt(6).read_byte(chip + duart::STOP_COUNTER).delay(1000).resume()
}

fn pipeline(changes: &str) -> Machine {
    let roms = Roms { graphics: graphics().0, simulation: simulation().0, ..idle_roms() };
    Machine::new(&Hardware::from_toml(changes).unwrap(), roms, &[DISPLAYS], 0).unwrap()
}

fn frames(changes: &str) -> Vec<FrameRecord> {
    let events = run_both_ways(&mut pipeline(changes), 700);
    let record = |kind| match kind {
        EventKind::Frame(record) => *record,
        other => panic!("{other:?}"),
    };
    events.into_iter().map(|event| record(event.kind)).collect()
}

#[test]
fn a_record_joins_what_every_processor_said() {
    let frames = frames("");
    assert_eq!(frames.len(), 3);
    for (index, frame) in (0..).zip(frames) {
        assert_eq!((frame.index, frame.shown_at), (index, Time::of_field(14 + 12 * index)));
        assert_eq!((frame.interval, frame.late), (Time::from_millis(200), false));
        assert_eq!(frame.latency, frame.shown_at - frame.sampled_at);
        assert_eq!(frame.objects, Objects { patch: 52_100, visible: 5000, drawn: 42, dropped: 8 });
        let (x, y, z, heading, turret) = (Fine(1), Fine(2), Height(-3), Angle(4), Angle(5));
        let (elevation, magnification, speed_mm_per_s) = (Angle(7), 10, -6);
        let pose = Pose { x, y, z, heading, turret, elevation, magnification, speed_mm_per_s };
        assert_eq!(frame.pose, pose);

        let busy = frame.busy;
        assert!((5_000_000..5_100_000).contains(&busy.graphics.0), "{busy:?}");
        assert!((20_000_000..20_400_000).contains(&busy.simulation.0), "{busy:?}");
        // Frame 0 was drawn before its interval began.
        assert_eq!((100..2000).contains(&busy.bus.0), index > 0, "{busy:?}");
        let a_turn = [busy.ma1024.0 / 1000, busy.expander.0 / 2000, busy.rasterizer.0 / 4000];
        assert!(
            a_turn[0] >= 200 && a_turn.iter().all(|time| time.abs_diff(a_turn[0]) < 3),
            "{busy:?}"
        );
    }
}

#[test]
fn slowing_one_board_scales_its_time_alone() {
    let (usual, slow) = (frames("")[1].busy, frames("expander.cycle_ns = 400")[1].busy);
    assert_eq!(slow.expander, usual.expander + usual.expander);
    assert_eq!((slow.ma1024, slow.rasterizer), (usual.ma1024, usual.rasterizer));
}

#[test]
fn a_frame_that_takes_too_long_is_late_by_whole_fields() {
    let frame = frames("rasterizer.cycle_ns = 60000")[0];
    assert!(frame.late && frame.busy.rasterizer > Time::from_millis(240), "{frame:?}");
    assert_eq!(frame.shown_at, Time::of_field(frame.shown_at.field()));
    assert_eq!(frame.interval, frame.shown_at - Time::of_field(2));
}

#[test]
fn a_run_pauses_while_a_new_frame_is_on_the_screens() {
    let mut machine = pipeline("");
    machine.run_until(Time::NEVER, Scheduler::Fast, &mut NumberedDisk);
    assert!(machine.now() <= machine.drain_events()[0].at + Machine::PAUSE);
    let view = machine.view(FIRST, 2).unwrap();
    let painted: Vec<_> = (0..view.pixels.len()).filter(|&at| view.pixels[at] == 7).collect();
    assert_eq!(painted, (2 * 512..2 * 512 + 32).collect::<Vec<_>>());
    assert_eq!(view.colours[7], [255, 128, 1]);
    assert_eq!(machine.view(FIRST, 8), None);
}

#[test]
fn a_snapshot_taken_within_a_frame_gives_the_same_records() {
    let (mut whole, end) = (pipeline(""), Time::from_millis(450));
    let mut resumed = whole.clone();
    let mut events = Vec::new();
    for micros in [3000, 6500, 100_000, 233_333, 233_400, 239_000, 450_000] {
        events.extend(run(&mut resumed, Time::from_micros(micros), Scheduler::Fast));
        resumed = Machine::restore(&resumed.snapshot()).unwrap();
    }
    assert_eq!(events.len(), 2);
    assert_eq!(events, run(&mut whole, end, Scheduler::Fast));
    assert_eq!(resumed.state_hash(), whole.state_hash());
}

#[test]
fn counted_cycles_and_waiting_and_idle_time_come_to_the_time_elapsed_exactly() {
    let mut machine = pipeline("");
    // Every 63rd scan line begins on a whole clock. At these two, every processor is stopped.
    let [start, end] = [104, 544].map(Time::from_millis);
    run(&mut machine, start, Scheduler::Fast);
    machine.start_profiling();
    let before = machine.accounts(FIRST);
    run(&mut machine, end, Scheduler::Fast);
    assert_eq!(before.len(), 5);
    for (after, before) in machine.accounts(FIRST).into_iter().zip(before) {
        let cycles: u64 = match after.tally.unwrap() {
            Tally::Instructions(profile) => profile.counts().map(|count| count.clocks.0).sum(),
            Tally::Microwords(counts) => counts.iter().sum(),
        };
        let busy = Time(cycles * after.cycle.0);
        assert!(cycles > 0 && busy == after.busy - before.busy, "{:?}", after.unit);
        let rest = (after.waiting - before.waiting) + (after.idle - before.idle);
        assert_eq!(busy + rest, end - start, "{:?}", after.unit);
    }
}
