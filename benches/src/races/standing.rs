//! What several runs of one race come to.

use super::catalogue::Entry;
use super::race::Race;

pub struct Standing {
    /// The run whose ratio is the median. Of an even number of runs, it is the lower of two.
    pub median: Race,
    pub lowest_ratio: f64,
    pub highest_ratio: f64,
    pub runs: usize,
}

impl Standing {
    /// One for each name, in the order in which the races were first run.
    pub fn of_each(races: &[Race]) -> Vec<Self> {
        let mut standings: Vec<Self> = Vec::new();
        for race in races {
            if standings.iter().all(|standing| standing.median.name != race.name) {
                standings
                    .push(Self::of(races.iter().filter(|run| run.name == race.name).collect()));
            }
        }
        standings
    }

    fn of(mut runs: Vec<&Race>) -> Self {
        runs.sort_by(|one, other| one.ratio().total_cmp(&other.ratio()));
        let last = runs.len() - 1;
        Self {
            median: runs[last / 2].clone(),
            lowest_ratio: runs[0].ratio(),
            highest_ratio: runs[last].ratio(),
            runs: runs.len(),
        }
    }

    /// The median ratio.
    pub fn ratio(&self) -> f64 {
        self.median.ratio()
    }

    pub fn entry(&self) -> Entry<'_> {
        Entry::of(&self.median.name)
    }
}

#[cfg(test)]
mod tests {
    use super::super::chart::chart;
    use super::super::timing::Times;
    use super::*;

    fn race(name: &str, peer: &str, ratio: f64) -> Race {
        Race::new(name, peer, "item", Times { ours: 1.0, peer: ratio })
    }

    #[test]
    fn a_race_stands_at_the_median_of_its_runs() {
        let runs = [("ray", 9.0), ("threads", 2.0), ("ray", 1.0), ("ray", 3.0)];
        let standings = Standing::of_each(&runs.map(|(name, ratio)| race(name, "peer", ratio)));
        let spread = |of: &Standing| [of.lowest_ratio, of.ratio(), of.highest_ratio];
        assert_eq!(standings.iter().map(spread).collect::<Vec<_>>(), [[1.0, 3.0, 9.0], [2.0; 3]]);
    }

    #[test]
    fn the_chart_has_only_the_strongest_peer_of_a_job() {
        let races = [race("mesh-true", "slow", 12.0), race("mesh-true-bgm", "quick", 2.0)];
        let chart = chart(&Standing::of_each(&races));
        assert!(chart.contains("quick") && !chart.contains("slow"));
    }
}
