//! CIRCLE, which plots point by point through channel 6.

use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::os::screen::{Plotter, Point};
use crate::os::{Cio, Iocb, Kernel, Screen};

/// The offsets of a quarter of an ellipse, from its side to its top. Each differs from the last in x or in y.
fn quadrant(x_radius: u8, y_radius: u8) -> impl Iterator<Item = (u8, u8)> {
    let (x_squared, y_squared) = (i32::from(x_radius).pow(2), i32::from(y_radius).pow(2));
    // The original's sum has 24 bits, which the largest ellipses overflow; here it is the top of 32.
    let mut error = 0_i32;
    std::iter::successors(Some((x_radius, 0_u32)), move |&(x, y)| {
        if error >= 0 {
            error = error.wrapping_sub(x_squared.wrapping_mul(y as i32 + 1) << 8);
            Some((x, y + 1))
        } else {
            let x = x.checked_sub(1)?;
            error = error.wrapping_add((y_squared * i32::from(x)) << 8);
            Some((x, y))
        }
    })
    .map(|(x, y)| (x, y as u8))
}

/// Draws an ellipse, leaving out what is off the screen.
pub fn draw_ellipse(kernel: &mut Kernel, (x, y): (u16, u16), (x_radius, y_radius): (u8, u8), colour: u8) -> Flow {
    let around = |centre: u16, by: u8| [centre.wrapping_add(by.into()), centre.wrapping_sub(by.into())];
    let mut plotter = short_way(kernel, colour);
    for (across, down) in quadrant(x_radius.max(1), y_radius) {
        kernel.spend(cost::CIRCLE_STEP);
        let (columns, rows) = (around(x, across), around(y, down).map(|row| u8::try_from(row).ok()));
        if let (Some(plotter), [Some(below), Some(above)]) = (&mut plotter, rows)
            && plotter.try_corners(kernel, columns, [below, above], cost::CIRCLE_POINT)
        {
            continue;
        }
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
