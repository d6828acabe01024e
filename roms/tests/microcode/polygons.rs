//! Projection, clipping and filling, against the planes through the eye and each edge.

use std::f64::consts::TAU;

use simnet83_abi::lists::{Op, Polygon, Range, Vector};

use crate::rig::{FOCAL, Frame, SIDE, uniform};

fn record(shade: u8, range: u16, corners: &[Vector]) -> Vec<u32> {
    let head = Polygon { range: Range(range), shade, vertices: corners.len() as u8 };
    head.words(Op::Polygon)
        .into_iter()
        .chain(corners.iter().flat_map(|&at| Polygon::vertex(at)))
        .collect()
}

/// A convex polygon on level ground below the eye. It may reach behind the eye and far to the sides.
fn ground_polygon(random: &mut impl FnMut() -> f64) -> Vec<Vector> {
    let corners = 3 + (random() * 12.0) as usize;
    let radius = 200.0 + 7000.0 * random();
    let centre = [(random() - 0.5) * 6000.0, random() * 9000.0];
    let (below, turn) = (400.0 + 1500.0 * random(), random());
    let corner = |index: usize| {
        let (east, north) = (TAU * (turn + index as f64 / corners as f64)).sin_cos();
        [centre[0] + radius * east, centre[1] + radius * north, -below].map(|part| part as i16)
    };
    (0..corners).map(corner).collect()
}

/// How many pixels inside the polygon a pixel's centre is; negative outside.
fn depth_inside(corners: &[Vector], pixel: usize) -> f64 {
    let ray = [(pixel % SIDE) as f64 - 255.5, FOCAL, 255.5 - (pixel / SIDE) as f64];
    let edge = |index: usize| {
        let [a, b] = [index, (index + 1) % corners.len()].map(|at| corners[at].map(f64::from));
        let normal =
            [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
        (0..3).map(|i| normal[i] * ray[i]).sum::<f64>() / normal[0].hypot(normal[2])
    };
    (0..corners.len()).map(edge).fold(f64::INFINITY, f64::min)
}

#[test]
fn a_polygon_covers_the_pixels_inside_it() {
    let mut random = uniform(1);
    let mut painted = 0;
    for _ in 0..4 {
        let polygons: Vec<_> = (0..8).map(|_| ground_polygon(&mut random)).collect();
        let views: Vec<_> = polygons.iter().map(|corners| vec![record(9, 100, corners)]).collect();
        let frame = Frame::draw(&views);
        for (view, corners) in polygons.iter().enumerate() {
            for (pixel, &shade) in frame.view(view).iter().enumerate() {
                let inside = depth_inside(corners, pixel);
                painted += usize::from(shade == 9);
                assert!(
                    (shade == 9) == (inside > 0.0) || inside.abs() < 0.75,
                    "({}, {}) is {inside:.2} pixels inside {corners:?}",
                    pixel % SIDE,
                    pixel / SIDE
                );
            }
        }
    }
    assert!(painted > 500_000, "only {painted} pixels were tried");
}

#[test]
fn polygons_that_share_edges_leave_no_crack() {
    let mut random = uniform(2);
    let fan = |_| {
        let hub =
            [(random() - 0.5) * 3000.0, 3000.0, (random() - 0.5) * 3000.0].map(|part| part as i16);
        let turn = random();
        let rim: Vec<Vector> = (0..=17)
            .map(|index| (TAU * (turn + f64::from(index % 17) / 17.0)).sin_cos())
            .map(|(right, up)| [(right * 16_000.0) as i16, 3000, (up * 16_000.0) as i16])
            .collect();
        rim.windows(2).map(|edge| record(9, 100, &[hub, edge[0], edge[1]])).collect()
    };
    let frame = Frame::draw(&(0..8).map(fan).collect::<Vec<_>>());
    for view in 0..8 {
        assert_eq!(frame.view(view).iter().filter(|&&shade| shade != 9).count(), 0, "view {view}");
    }
}

#[test]
fn the_nearest_is_painted_last_in_whatever_order_they_come() {
    let square = [[-100, 9000, -100], [-100, 9000, 100], [100, 9000, 100], [100, 9000, -100]];
    let mut random = uniform(3);
    // The ranges fall in a few buckets, so that order within a bucket matters too.
    let ranges: Vec<Vec<u16>> =
        (0..8).map(|_| (0..40).map(|_| 1000 + (random() * 90.0) as u16).collect()).collect();
    let list = |ranges: &Vec<u16>| {
        (1..).zip(ranges).map(|(shade, &range)| record(shade, range, &square)).collect()
    };
    let frame = Frame::draw(&ranges.iter().map(list).collect::<Vec<_>>());
    for (view, ranges) in ranges.iter().enumerate() {
        let (first_nearest, _) = (1..).zip(ranges).min_by_key(|&(_, range)| range).unwrap();
        assert_eq!(frame.view(view)[SIDE * SIDE / 2 + SIDE / 2], first_nearest);
    }
    assert_eq!((frame.drawn, frame.shed), (8 * 40, 0));
}
