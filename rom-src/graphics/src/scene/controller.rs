//! The dead-band controller. It sheds fast and restores slowly, as only a late frame does harm.

/// The share of a frame's time that the busiest part took, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Load(pub(crate) u16);

/// How hard the scene is pressed. At zero nothing is shed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level(pub(crate) u16);

/// The dead band. The room above it is for sudden work, such as a change of the sight's power.
const LOW: Load = Load(72);
const HIGH: Load = Load(86);
/// The excess load for which the level rises by one more.
const EXCESS_A_STEP: u16 = 3;
const GREATEST_RISE: u16 = 12;
/// A frame's painting is measured two frames after its list was begun.
const MEASURING_DELAY: u8 = 2;
/// Frames below the band before any detail is restored, and then between steps.
const PATIENCE: u8 = 15;
const RESTORING_PACE: u8 = 5;

pub(crate) struct Controller {
    level: Level,
    /// Frames until the load shows the last rise.
    blind: u8,
    /// Frames for which the load has been below the band.
    calm: u8,
}

impl Controller {
    pub(crate) const RELAXED: Self = Self { level: Level(0), blind: 0, calm: 0 };

    /// Takes one frame's load, and gives the next frame's level, which is at most `highest`.
    pub(crate) fn observe(&mut self, load: Load, highest: Level) -> Level {
        self.calm = if load < LOW { self.calm + 1 } else { 0 };
        if self.blind > 0 {
            self.blind -= 1;
        } else if load > HIGH {
            let rise = GREATEST_RISE.min(1 + (load.0 - HIGH.0) / EXCESS_A_STEP);
            self.level = highest.min(Level(self.level.0 + rise));
            self.blind = MEASURING_DELAY - 1;
        } else if self.calm >= PATIENCE {
            self.level.0 = self.level.0.saturating_sub(1);
            self.calm = PATIENCE - RESTORING_PACE;
        }
        self.level
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HIGHEST: Level = Level(90);

    /// A machine with a fixed load of 50%, and the rest falling by 7% a level. As in the real one,
    /// a level takes ten frames to act fully. Returns each frame's level and load.
    fn run(frames: usize, demand: impl Fn(usize) -> f64) -> Vec<(u16, u16)> {
        let (mut controller, mut levels) = (Controller::RELAXED, vec![0; 12]);
        let frame = |frame| {
            let shares = levels[levels.len() - 11..][..10].iter().map(|&at| 0.93_f64.powi(at));
            let load = (50.0 + (demand(frame) - 50.0) * shares.sum::<f64>() / 10.0) as u16;
            let Level(level) = controller.observe(Load(load), HIGHEST);
            levels.push(level.into());
            (level, load)
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn nothing_is_shed_while_the_load_is_not_above_the_band() {
        assert!(run(300, |frame| 60.0 + (frame % 27) as f64).iter().all(|&(level, _)| level == 0));
    }

    #[test]
    fn any_steady_overload_ends_within_four_seconds_and_settles_in_the_band() {
        for demand in (90..500).step_by(7) {
            let run = run(600, |_| demand.into());
            assert!(run[20..].iter().all(|&(_, load)| load <= 100), "{demand}");
            let (level, load) = run[599];
            assert!((LOW..=HIGH).contains(&Load(load)), "{demand}: {load}");
            assert!(run[400..].iter().all(|frame| frame.0 == level), "{demand}");
            let peak = (0..600).max_by_key(|&frame| run[frame].0).unwrap();
            assert!(run[..peak].is_sorted_by_key(|frame| frame.0), "{demand}: it hunts");
            assert!(run[peak..].iter().rev().is_sorted_by_key(|frame| frame.0), "{demand}");
        }
    }

    #[test]
    fn a_load_that_swings_every_few_seconds_is_met_with_one_level() {
        let run = run(600, |frame| if frame % 14 < 7 { 200.0 } else { 130.0 });
        assert!(run[300..].iter().all(|&(level, load)| level == run[599].0 && load <= HIGH.0));
    }

    #[test]
    fn all_detail_comes_back_after_even_a_hopeless_overload() {
        let run = run(800, |frame| if frame < 200 { 60_000.0 } else { 65.0 });
        assert_eq!((run[199].0, run[799].0), (HIGHEST.0, 0));
    }
}
