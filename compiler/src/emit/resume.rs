//! Lets nested code be entered in its middle: guards steer past whatever comes before the place that is sought.

use super::structure::{Step, arrivals};

/// Adds the guards. `None` if a place lies within a `match`, which they cannot steer.
pub fn guard(steps: Vec<Step>) -> Option<Vec<Step>> {
    let places: Vec<_> = steps.iter().map(|step| arrivals(std::slice::from_ref(step))).collect();
    let Some(last) = places.iter().rposition(|places| !places.is_empty()) else { return Some(steps) };
    let mut guarded = vec![];
    for (index, (step, places)) in steps.into_iter().zip(places).enumerate() {
        let step = match step {
            _ if places.is_empty() => step,
            Step::If { node, wanted, bodies: [first, second] } => {
                Step::If { node, wanted, bodies: [guard(first)?, guard(second)?] }
            }
            Step::Nest(label, body) => Step::Nest(label, guard(body)?),
            Step::Select { .. } => return None,
            arrive => arrive,
        };
        match guarded.last_mut() {
            _ if index >= last || matches!(step, Step::Arrive(_)) => guarded.push(step),
            Some(Step::Guard(sought, passed)) if sought.is_empty() && places.is_empty() => passed.push(step),
            _ => guarded.push(Step::Guard(places, vec![step])),
        }
    }
    Some(guarded)
}
