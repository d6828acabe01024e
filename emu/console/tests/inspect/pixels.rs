//! A pixel is traced to the feature that trigonometry puts there.

use simnet83_adage::Buffer;
use simnet83_console::inspect::Thing;
use simnet83_exercise::{Sources, View};

use super::{lineage, probed, range};

const EYE: [f64; 3] = [50_000.0, 50_000.0, 1.5];
const GRID_METRES: f64 = 1.53;

fn focal_pixels() -> f64 {
    256.0 / 30_f64.to_radians().tan()
}

fn miss(thing: &Thing, [east, north, _]: [f64; 3]) -> f64 {
    thing.place.map_or(f64::MAX, |place| (place[0] - east).hypot(place[1] - north))
}

#[test]
fn a_pixel_names_the_feature_that_stands_there() {
    let lineage = lineage(&probed(range(), 4));
    let at = |[east, north, up]: [f64; 3]| {
        let scale = focal_pixels() / (north - EYE[1]);
        let (x, y) = (256.0 + (east - EYE[0]) * scale, 256.0 - (up - EYE[2]) * scale);
        let picture = lineage.picture(Buffer::Front, View::DriverCenter);
        lineage.describe(picture.entry_at(x as usize, y as usize).unwrap()).unwrap().1
    };
    let trees = &["broadleaf tree", "conifer", "poplar"][..];
    for (kinds, middle) in [
        (&["silo"][..], [50_040.0, 50_200.0, 10.0]),
        (&["building"], [49_970.0, 50_100.0, 4.0]),
        (trees, [50_020.0, 50_060.0, 3.0]),
        // Under six pixels high, and so an icon.
        (trees, [50_005.0, 50_700.0, 4.5]),
    ] {
        let thing = at(middle);
        assert!(kinds.contains(&thing.kind.as_str()), "{thing:?}");
        assert!(miss(&thing, middle) < GRID_METRES && !thing.is_rough, "{thing:?}");
        assert_eq!(thing.size, Some(2.0 * middle[2]));
    }

    let (hill, tank) = ([49_750.0, 52_000.0, 60.0], [49_985.0, 50_140.0, 0.8]);
    let (on_hill, on_tank) = (at(hill), at(tank));
    assert!(on_hill.kind == "hill" && miss(&on_hill, hill) < 40.0, "{on_hill:?}");
    assert!((on_hill.size.unwrap() - 90.0).abs() < 9.0, "{on_hill:?}");
    assert!(on_tank.kind == "T-72 hull" && miss(&on_tank, tank) < 3.0, "{on_tank:?}");
    assert_eq!(at([50_000.0, 50_010.0, 0.0]).kind, "road");
    assert_eq!(at([50_000.0, 50_010.0, 7.0]).kind, "sky and ground");
}

#[test]
fn every_pixel_of_a_busy_frame_lies_on_the_bearing_of_its_feature() {
    let session = probed(Sources::default().load().unwrap(), 4);
    let lineage = lineage(&session);
    let pose = &session.frames(0).last().unwrap().pose;
    let mut features = std::collections::BTreeSet::new();
    for (view, turn) in View::ALL.into_iter().zip([-60.0, 0.0, 60.0, -60.0, 0.0, 60.0, -120.0]) {
        let traced = lineage.picture(Buffer::Front, view);
        assert_eq!(Some(&traced.picture), session.picture(0, view).as_ref());
        let list = lineage.list(Buffer::Front, view).unwrap();
        assert_eq!(list.view, view as usize);
        let mut seen = std::collections::BTreeSet::new();
        for (pixel, entry) in traced.entries().enumerate() {
            let entry = entry.unwrap();
            assert!(list.entries.contains(&entry), "{view}: pixel {pixel}");
            seen.insert((entry, pixel % View::SIDE));
        }
        for (entry, x) in seen {
            let (entry_words, thing) = lineage.describe(entry).unwrap();
            let (2, Some([east, north])) = (entry_words.words.len(), thing.place) else { continue };
            let bearing = (east - pose.x).atan2(north - pose.y).to_degrees();
            let looks =
                pose.heading + turn + ((x as f64 - 255.5) / focal_pixels()).atan().to_degrees();
            // A building reaches 1.1 heights from its middle; a quarter of a degree is two pixels.
            let reach = (1.2 * thing.size.unwrap() / thing.range.unwrap()).min(1.0).asin();
            let off = ((looks - bearing).rem_euclid(360.0) - 180.0).abs();
            assert!(180.0 - off < reach.to_degrees() + 0.25, "{view}, column {x}: {thing:?}");
            features.insert(entry);
        }
    }
    assert!(features.len() > 500, "{}", features.len());
}
