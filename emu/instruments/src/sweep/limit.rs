//! Closes in on the value at which the verdict turns.

use super::trial::Trial;
use super::variation::number;

/// The search ends when its two values are within this share of the larger.
const CLOSE_ENOUGH: f64 = 0.01;
/// Fixed, so that the values tried do not depend on the host's cores.
const PARTS: u8 = 3;
/// Ends a search that closes in on zero.
pub(super) const MOST_ROUNDS: usize = 12;

/// Puts trials of numbers in rising order.
pub(super) fn sort(trials: &mut [Trial]) {
    let rank = |trial: &Trial| number(&trial.value).unwrap_or_default();
    trials.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
}

/// Each pair of neighbours with different verdicts.
pub(super) fn turns(trials: &[Trial]) -> impl Iterator<Item = &[Trial; 2]> {
    trials.array_windows().filter(|[a, b]| a.holds != b.holds)
}

/// The next values to try between two. A key that refuses fractions gets whole numbers.
pub(super) fn between(low: f64, high: f64, is_allowed: impl Fn(&str) -> bool) -> Vec<String> {
    let gap = high - low;
    if gap <= CLOSE_ENOUGH * low.abs().max(high.abs()) {
        return Vec::new();
    }
    let places = (1.0 - gap.log10().floor()).max(0.0) as usize;
    let allowed_near = |exact: f64| {
        let rounded = [places, 0].map(|places| number(&format!("{exact:.places$}")));
        let inside = rounded.into_iter().flatten().filter(|&value| low < value && value < high);
        inside.map(|value| value.to_string()).find(|value| is_allowed(value))
    };
    let exact = (1..PARTS).map(|part| low + gap * f64::from(part) / f64::from(PARTS));
    let mut values: Vec<_> = exact.filter_map(allowed_near).collect();
    values.dedup();
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_cut_in_thirds_at_values_that_the_key_takes() {
        let (any, whole) = (|_: &str| true, |value: &str| !value.contains('.'));
        assert_eq!(between(1.0, 2.0, any), ["1.3", "1.7"]);
        assert_eq!(between(-300.0, 0.0, any), ["-200", "-100"]);
        assert_eq!(between(0.0, 0.03, any), ["0.01", "0.02"]);
        assert_eq!(between(4.0, 6.0, whole), ["5"]);
        assert!(between(4.0, 5.0, whole).is_empty());
        assert!(between(199.0, 200.0, any).is_empty());
    }
}
