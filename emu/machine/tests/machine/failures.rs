//! How a guest's mistakes reach the host.

use simnet83_abi::registers::{MICROCODE_PROM, adage, diagnostics, disk, shared};
use simnet83_machine::{
    EventKind, Failure, Hardware, Machine, Processor, Roms, Scheduler, SetupError, StationSetup,
    Time,
};

use crate::assembler::Program;
use crate::bench::*;

fn failure_of(graphics: Program, setup: StationSetup) -> Failure {
    let mut machine = one_station(Roms { graphics: graphics.0, ..idle_roms() }, setup);
    machine.run_until(Time::from_millis(50), Scheduler::Fast, &mut NumberedDisk);
    let [event] = machine.drain_events().try_into().unwrap();
    assert!(machine.now() <= event.at + Machine::PAUSE);
    let EventKind::Failure(failure) = event.kind else { panic!("{event:?}") };
    failure
}

#[test]
fn a_bus_error_names_its_instruction_address_and_cause() {
    let start = Program::new;
    for (mistake, setup, words) in [
        (start().write(shared::MEMORY, 1), DISPLAYS, "$800000 (the processor does not own"),
        (start().write(shared::GIVE, 1), DISPLAYS, "$F60002 (the processor does not own"),
        (start().write(disk::COUNT, 1), DISPLAYS, "$F70004 (nothing answers"),
        (start().write(MICROCODE_PROM, 1), DISPLAYS, "$900000 (that address is read-only"),
        (start().write_byte(adage::STATUS, 1), DISPLAYS, "whole word"),
        (start().write(adage::GIVE, 0x0900), DISPLAYS, "on the Adage bus: gave a bank to master 9"),
        (start().write_long(adage::DATA, 0), NO_DISPLAYS, "no displays"),
    ] {
        let program = mistake.sleep().handle(2).write(diagnostics::FAULT_VECTOR, 2).sleep();
        let failure = failure_of(program, setup);
        assert_eq!(failure.instruction(), Some((Processor::Graphics, start().here())));
        assert!(failure.to_string().contains(words), "{failure}");
    }
}

#[test]
fn a_panic_gives_its_file_as_plain_text() {
    let program = Program::new().vector(100, u32::from_be_bytes(*b"a\x1B.r"));
    let program = program.write_long(diagnostics::PANIC_FILE, 400);
    let program =
        program.write(diagnostics::PANIC_FILE_LENGTH, 4).write(diagnostics::PANIC_LINE, 83);
    let failure = failure_of(program.sleep(), NO_DISPLAYS);
    assert_eq!(failure.to_string(), r"the graphics firmware panicked at a\x1b.r:83");
}

#[test]
fn a_double_fault_and_a_failed_self_test_are_reported() {
    let (processor, address) = (Processor::Graphics, Program::new().here());
    let program = Program::new().vector(0, 0x70_0000).write(disk::COUNT, 1);
    assert_eq!(failure_of(program, NO_DISPLAYS), Failure::DoubleFault { processor, address });
    let program = Program::new().write(diagnostics::SELF_TEST, 3).sleep();
    assert_eq!(failure_of(program, NO_DISPLAYS), Failure::SelfTest { processor, test: 3 });
}

#[test]
fn what_does_not_fit_is_refused() {
    let build =
        |roms, stations: &[_]| Machine::new(&Hardware::preferred(), roms, stations, 0).err();
    assert_eq!(build(idle_roms(), &[NO_DISPLAYS; 257]), Some(SetupError::TooManyStations(257)));
    let error = build(Roms { support: vec![0; 524_289], ..idle_roms() }, &[]).unwrap();
    assert_eq!(error.to_string(), "the support image is 524289 bytes; there is room for 524288");
}

#[test]
fn a_guest_that_logs_without_end_cannot_fill_the_host() {
    let Program(support) = Program::new().log(40).jump(Program::new().here());
    let mut machine = one_station(Roms { support, ..idle_roms() }, NO_DISPLAYS);
    machine.run_until(Time::from_millis(1000), Scheduler::Fast, &mut NumberedDisk);
    assert!((10_000..11_000).contains(&machine.drain_events().len()));
}
