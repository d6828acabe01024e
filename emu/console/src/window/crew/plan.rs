//! The tank from above, with the way that each display looks.

use egui::{Color32, Rect, Ui, pos2, vec2};
use simnet83_exercise::Pose;

use super::board::{Board, fill, towards};
use crate::window::theme::{AMBER, EDGE, FAINT, INK, NIGHT, PLATE, STEEL, WELL};

const HULL_VIEWS: Color32 = Color32::from_rgb(110, 170, 220);

/// North is up.
pub(super) fn show(ui: &Ui, room: Rect, name: &str, pose: Option<&Pose>) {
    fill(ui.painter(), room, WELL);
    let board = Board::fit(&ui.painter().with_clip_rect(room), room, vec2(250.0, 250.0));
    let Some(pose) = pose else { return board.legend(pos2(125.0, 125.0), name, 18.0, INK) };
    let middle = pos2(125.0, 106.0);
    let (hull, turret) = (pose.heading as f32, (pose.heading + pose.turret) as f32);
    for (letter, bearing) in [("N", 0.0), ("E", 90.0), ("S", 180.0), ("W", 270.0)] {
        board.legend(middle + towards(bearing) * 93.0, letter, 13.0, FAINT);
    }
    let arcs = |facing: f32, radius: f32, looks: &[f32], colour| {
        for look in looks {
            let rim = |step: i8| middle + towards(facing + look + f32::from(step) * 7.0) * radius;
            (-4..4).for_each(|step| board.line([rim(step), rim(step + 1)], 3.0, colour));
        }
    };
    arcs(hull, 80.0, &[-60.0, 0.0, 60.0], HULL_VIEWS);
    arcs(turret, 72.0, &[-120.0, -60.0, 0.0, 60.0], AMBER);

    // Each part is symmetrical, and given by its right half: across, then forward.
    let part = |facing: f32, half: &[(f32, f32)], colour| {
        let at =
            |across: f32, on: f32| middle + towards(facing + 90.0) * across + towards(facing) * on;
        let left = half.iter().rev().map(|&(across, on)| at(-across, on));
        board.polygon(half.iter().map(|&(across, on)| at(across, on)).chain(left), colour);
    };
    part(hull, &[(23.0, 40.0), (23.0, -44.0)], NIGHT);
    part(hull, &[(10.0, 47.0), (17.0, 38.0), (17.0, -42.0)], PLATE.lerp_to_gamma(EDGE, 0.6));
    part(turret, &[(1.8, 64.0), (2.4, 10.0)], STEEL);
    part(turret, &[(6.0, 22.0), (15.0, 12.0), (15.0, -14.0), (11.0, -27.0)], FAINT);

    let (heading, gun) = (hull.round().rem_euclid(360.0), turret.round().rem_euclid(360.0));
    let lines = [
        (format!("HULL {heading:03.0}°"), pos2(70.0, 217.0), HULL_VIEWS),
        (format!("GUN {gun:03.0}°"), pos2(180.0, 217.0), AMBER),
        (format!("{:.0} E  {:.0} N", pose.x, pose.y), pos2(125.0, 236.0), INK),
    ];
    lines.iter().for_each(|(words, at, colour)| board.legend(*at, words, 14.0, *colour));
    board.text(pos2(8.0, 6.0), egui::Align2::LEFT_TOP, name, 15.0, INK);
}
