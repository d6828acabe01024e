//! Holds the station's pictures to a reference renderer: floating point, rays and a depth buffer.
//!
//! The renderer shares no code with the firmware or the microcode. It takes the terrain's feature
//! lists and the poses of the tanks, and paints kinds of feature rather than colours.
//!
//! | Variable | Effect |
//! |---|---|
//! | `SIMNET83_TEST_ROMS` | A folder of ROMs to run in place of the bundled ones |
//! | `SIMNET83_TEST_PICTURES` | If set, every view that is compared is saved, not just a failure |
//! | `SIMNET83_TEST_EVERY_VIEW` | If set, a film is judged in all eight views of each frame, not two |
//!
//! Pictures go to `target/tmp/reference/`. With `--nocapture`, the tests print what they measure.

mod camera;
mod compare;
mod entries;
mod evidence;
mod faults;
mod paint;
mod random_scenes;
mod render;
mod scenes;
mod sequences;
mod shapes;
mod space;
mod stills;
mod tampering;
mod trial;
mod vehicles;
mod world;
