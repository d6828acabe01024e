//! Spoils a right picture in each way that the comparison should notice.

use simnet83_abi::disk::VehicleKind;
use simnet83_abi::lists::shade;
use simnet83_exercise::View;

use super::camera::SIDE;
use super::compare::around;
use super::faults::{self, Fault};
use super::paint::{Kind, UNPAINTED};
use super::scenes::{MIDDLE_OF_MAP, Scene, Vehicle};
use super::space::vector;
use super::trial::Trial;

#[test]
fn a_shift_a_crack_a_missing_speck_and_an_unpainted_pixel_are_each_found() {
    const VIEW: View = View::CommanderCenter;
    let mut scene = Scene::new("tampering", Vehicle::new(VehicleKind::M1, MIDDLE_OF_MAP, 0.0, 0.0));
    scene.put(Kind::Silo, MIDDLE_OF_MAP + vector(-20.0, 120.0, 0.0), "height = 15");
    scene.put(Kind::Bush, MIDDLE_OF_MAP + vector(100.0, 600.0, 0.0), "height = 2");
    let trial = Trial::new(&scene);
    let (world, camera) = (scene.world(), trial.camera(VIEW));
    let pixel_of = |upright: usize| camera.pixel(world.uprights[upright].middle()).unwrap();
    let ([column, row], [bush_column, bush_row]) = (pixel_of(0), pixel_of(1));
    let faults_after = |tamper: &dyn Fn(&mut [u8])| {
        let mut pair = trial.pair(VIEW);
        tamper(&mut pair.station.pixels);
        let mut found = faults::in_pair(&pair, &pair.compare(), &world, &camera);
        found.extend(faults::in_painting(&pair.station));
        found
    };

    assert_eq!(faults_after(&|_| {}), []);
    let shifted = faults_after(&|pixels| pixels.rotate_right(3));
    assert!(matches!(shifted[0], Fault::Differs(Kind::Silo, _)), "{shifted:?}");
    let cracked = faults_after(&|pixels| pixels[row * SIDE + column] = shade::SKY);
    assert_eq!(cracked, [Fault::Crack { column, row }]);
    let bare = faults_after(&|pixels| {
        around(bush_row * SIDE + bush_column, 3).for_each(|at| pixels[at] = shade::GROUND);
    });
    assert!(matches!(bare[..], [Fault::Missed { kind: Kind::Bush, .. }]), "{bare:?}");
    assert_eq!(faults_after(&|pixels| pixels[9] = UNPAINTED), [Fault::Unpainted { pixels: 1 }]);
}
