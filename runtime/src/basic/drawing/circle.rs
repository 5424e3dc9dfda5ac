//! CIRCLE, which plots point by point through channel 6.

use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::screen::{Plotter, Point};
use crate::os::{Cio, Iocb, Kernel, Screen};

/// The offsets of a quarter of an ellipse, from its side to its top. Each differs from the last in x or in y.
struct Quadrant {
    /// Negative at the end.
    x: i32,
    y: i32,
    /// The original's sum has 24 bits, which the largest ellipses overflow; here it is the top of 32.
    error: i32,
    /// The squares of the radii, on the same scale.
    x_squared: i32,
    y_squared: i32,
}

impl Quadrant {
    fn new(x_radius: u8, y_radius: u8) -> Self {
        let [x_squared, y_squared] = [x_radius, y_radius].map(|radius| i32::from(radius).pow(2) << 8);
        Self { x: x_radius.into(), y: 0, error: 0, x_squared, y_squared }
    }
}

impl Iterator for Quadrant {
    type Item = (u8, u8);

    #[inline]
    fn next(&mut self) -> Option<(u8, u8)> {
        let offsets = (self.x >= 0).then_some((self.x as u8, self.y as u8))?;
        if self.error >= 0 {
            self.y += 1;
            self.error = self.error.wrapping_sub(self.x_squared.wrapping_mul(self.y));
        } else {
            self.x -= 1;
            self.error = self.error.wrapping_add(self.y_squared.wrapping_mul(self.x));
        }
        Some(offsets)
    }
}

/// Draws an ellipse, leaving out what is off the screen.
pub fn draw_ellipse(kernel: &mut Kernel, (x, y): (u16, u16), (x_radius, y_radius): (u8, u8), colour: u8) -> Flow {
    let around = |centre: u16, by: u8| [centre.wrapping_add(by.into()), centre.wrapping_sub(by.into())];
    let (mut boxes, mut plotter) = (Quadrant::new(x_radius.max(1), y_radius), short_way(kernel, colour));
    while let Some((across, down)) = match &mut plotter {
        Some(plotter) => plotter.plot_boxes(kernel, (x, y), &mut boxes, cost::CIRCLE_STEP + 4 * cost::CIRCLE_POINT),
        None => boxes.next(),
    } {
        kernel.spend(cost::CIRCLE_STEP);
        let (columns, rows) = (around(x, across), around(y, down).map(|row| u8::try_from(row).ok()));
        plotter = plot_corners(kernel, plotter, columns, rows, colour)?;
    }
    plotter.into_iter().for_each(|plotter| plotter.finish(kernel));
    Screen::of(kernel).set_cursor(Point { column: 0, row: 0 });
    Ok(())
}

/// Plots those that have a row one by one, and gives the plotter to go on with.
#[inline(never)]
fn plot_corners(
    kernel: &mut Kernel,
    mut plotter: Option<Plotter>,
    columns: [u16; 2],
    rows: [Option<u8>; 2],
    colour: u8,
) -> Flow<Option<Plotter>> {
    for column in columns {
        for row in rows.into_iter().flatten() {
            kernel.spend(cost::CIRCLE_POINT);
            let point = Point { column, row };
            if !plotter.as_mut().is_some_and(|plotter| plotter.try_plot(kernel, point)) {
                plotter.into_iter().for_each(|plotter| plotter.finish(kernel));
                plot_if_on_screen(kernel, point, colour)?;
                plotter = short_way(kernel, colour);
            }
        }
    }
    Ok(plotter)
}

fn short_way(kernel: &mut Kernel, colour: u8) -> Option<Plotter> {
    Plotter::new(kernel, colour).filter(|_| Cio::of(kernel).puts_to_screen(Iocb::SCREEN))
}

#[inline(never)]
fn plot_if_on_screen(kernel: &mut Kernel, point: Point, colour: u8) -> Flow {
    Screen::of(kernel).set_cursor(point);
    match Cio::of(kernel).put_directly(Iocb::SCREEN, colour) {
        Err(Stop::Error(error)) if error != ErrorCode::BREAK => kernel.keep_up(cost::CIRCLE_CLIPPED_POINT),
        plotted => plotted,
    }
}
