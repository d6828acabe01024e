//! The wire format, against the structs of report §5.1.4.

use proptest::prelude::*;
use simnet83_abi::terrain::*;
use simnet83_abi::units::{Fine, Grid, Height};

fn xy(x: u16, y: u16) -> Xy {
    Xy { x: Grid(x), y: Grid(y) }
}

/// One of each template, and the words that the report's structs give for them.
fn samples() -> (Vec<u8>, Vec<Vec<u16>>) {
    let mut list = Vec::new();
    let mut writer = Writer(&mut list);
    let (here, there) = (xy(0x1234, 2).at(Height(-3)), xy(4, 5).at(Height(6)));
    writer.simple(&Simple { kind: SimpleKind::Silo, position: here, size: 0x50, variant: 7 });
    let (height, tree_line) = (Height(480), Height(100));
    writer.hill(&Hill { radius: 1515, foot_radius: 300, height, tree_line, position: there });
    let border = [(0, xy(1, 2)), (-9, xy(3, 4))].map(|(radius, end)| BorderSection { radius, end });
    writer.flat(GroundType::Water, &border).unwrap();
    writer.segmented(GroundType::Road, &[[xy(1, 2), xy(3, 4)], [xy(5, 6), xy(7, 8)]]).unwrap();
    writer.fence(FenceColour::Grey, Height(24), &[here, there]).unwrap();
    let (wall, bottom) = (GroundType::Dirt, GroundType::Grass);
    let profile = CompoundProfile { wall, bottom, bottom_depth: Height(9), water_depth: Height(8) };
    writer.compound(profile, &[0, 1].map(|y| [0, 1, 2, 3, 4, 5].map(|x| xy(x, y)))).unwrap();
    writer.spherical_patch(GroundType::Dirt, &[here, there]).unwrap();
    let words = vec![
        vec![6, 0x1234, 2, 0xFFFD, 0x5007],
        vec![11, 1515, 300, 480, 100, 4, 5, 6],
        vec![7, 1, 2, 3, 4, 0, 1, 2, 0xFFF7, 3, 4],
        vec![8, 3, 1, 1, 2, 5, 6, 3, 4, 7, 8],
        vec![9, 1, 24, 1, 0x1234, 2, 0xFFFD, 4, 5, 6],
        [10, 2, 0, 9, 8, 1].into_iter().chain((0..6).flat_map(|x| [x, 0, x, 1])).collect(),
        vec![12, 2, 2, 0x1234, 2, 0xFFFD, 4, 5, 6, 0x1234, 2, 0xFFFD],
    ];
    (list, words)
}

fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn ends<const N: usize>(lines: [Records<Xy>; N]) -> Vec<[Xy; N]> {
    (0..lines[0].len()).map(|n| lines.map(|line| line.get(n).unwrap())).collect()
}

fn rewrite(list: &[u8]) -> Vec<u8> {
    let mut again = Vec::new();
    let mut writer = Writer(&mut again);
    for feature in Features::new(list) {
        match feature {
            Feature::Simple(it) => writer.simple(&it),
            Feature::Hill(it) => writer.hill(&it),
            Feature::Flat(it) => writer.flat(it.ground, &Vec::from_iter(it.border.iter())).unwrap(),
            Feature::Segmented(it) => {
                writer.segmented(it.ground, &ends([it.left, it.right])).unwrap()
            }
            Feature::Fence(it) => {
                writer.fence(it.colour, it.height, &Vec::from_iter(it.posts.iter())).unwrap();
            }
            Feature::Compound(it) => writer.compound(it.profile, &ends(it.lines)).unwrap(),
            Feature::SphericalPatch(it) => {
                let corners = Vec::from_iter(it.vertices.iter().take(it.vertices.len() - 1));
                writer.spherical_patch(it.ground, &corners).unwrap();
            }
        }
    }
    again
}

#[test]
fn records_are_the_reports_structs_and_read_back() {
    let (list, words) = samples();
    assert_eq!(list, bytes(&words.concat()));
    assert_eq!(rewrite(&list), list);
}

#[test]
fn malformed_records_are_named() {
    for record in samples().1.iter().map(|words| bytes(words)) {
        for length in 0..record.len() {
            assert_eq!(Feature::read(&record[..length]), Err(Malformed::Truncated));
        }
    }
    let validate = |words: &[u16]| Features::new(&bytes(words)).validate();
    assert_eq!(validate(&[0; 8]), Err(Malformed::FeatureType(0)));
    assert_eq!(validate(&[8, 4, 1]), Err(Malformed::Surface(4)));
    assert_eq!(validate(&[8, 3, 0xFFFF]), Err(Malformed::SegmentCount(0xFFFF)));
}

#[test]
fn the_writer_refuses_what_the_reader_would() {
    let mut list = Vec::new();
    assert_eq!(Writer(&mut list).flat(GroundType::Dirt, &[]), Err(BadSegmentCount(0)));
    let long = [[xy(0, 0); 2]; 257];
    assert_eq!(Writer(&mut list).segmented(GroundType::Road, &long), Err(BadSegmentCount(256)));
    assert_eq!(list, []);
}

proptest! {
    #![proptest_config(crate::cases(2000))]

    #[test]
    fn a_damaged_list_is_read_as_far_as_it_makes_sense(
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
        x: i32,
    ) {
        let mut list = samples().0;
        for (index, byte) in damage {
            *index.get_mut(&mut list) = byte;
        }
        let mut features = Features::new(&list);
        for feature in features.by_ref() {
            if let Feature::Hill(hill) = feature {
                for x in [Fine(x), Fine(x % 100_000)] {
                    let ground = hill.ground_at(x, Fine(0));
                    prop_assert!((Height(0)..=hill.height.max(Height(0))).contains(&ground));
                }
            }
        }
        prop_assert_eq!(rewrite(&list).len() + features.rest().len(), list.len());
        prop_assert_eq!(Features::new(&list).validate().is_ok(), features.rest().is_empty());
    }
}
