//! The one door through which generated code reaches the runtime. It only hands each call the parts that it needs.

use std::cmp::Ordering;
use std::rc::Rc;

use super::arrays::{Array, ArrayName};
use super::bound::Variable;
use super::data::DataCursor;
use super::io::channel::Channel;
use super::io::print::Printable;
use super::io::{files, graphics, input, print, sound};
use super::listing::{Listing, Source};
use super::marks::Mark;
use super::math::{Number, Value};
use super::numbers::NativeNumbers;
use super::probe::{View, Watching};
use super::programs::{Carried, Programs};
use super::stack::{Counter, Frame, Place, Stack};
use super::text::{AsText, StringName, Text};
use super::traps::Traps;
use super::variables::Native;
use super::{
    angles, arrays, bound, clock, conversions, data, dump, editor, ending, enter, heap, leaving, marks, memory, probe,
    programs, random, stack, strings, traps, variables,
};
use crate::error::{Flow, Stop};
use crate::os::Kernel;
use crate::{Basic, BasicError, Ending};

/// The computer as a BASIC program sees it.
///
/// With the kernel first, generated code needs one register for both.
#[repr(C)]
pub struct Atari<'h> {
    pub(crate) kernel: Kernel<'h>,
    source: Source,
    numbers: Rc<NativeNumbers>,
    stack: Stack,
    data: DataCursor,
    traps: Traps,
    programs: Programs,
    pub(crate) watcher: Watching<'h>,
}

/// A program's tables, and its code.
pub type Compiled = (&'static Listing, fn(&mut Atari) -> leaving::Flow);

impl<'h> Atari<'h> {
    /// The first of the programs is the one that starts.
    pub(crate) fn new(mut kernel: Kernel<'h>, all: &[Compiled], is_traced: bool) -> Self {
        let numbers = Rc::<NativeNumbers>::default();
        kernel.machine.memory.set_overlay(numbers.clone());
        let listings = all.iter().map(|&(listing, _)| listing).collect();
        let programs = Programs { listings, chosen: 0, is_new: true, carried: Carried::default() };
        let (stack, data, traps) = Default::default();
        Self { kernel, source: Source::new(all[0].0, is_traced), numbers, stack, data, traps, programs, watcher: None }
    }

    pub(crate) fn run_to_end(&mut self, all: &[Compiled]) -> Ending {
        loop {
            self.prepare();
            let stop = leaving::returned(all[self.programs.chosen].1(self)).err().unwrap_or(Stop::End);
            self.trace_trail();
            if self.show_failure(stop).is_err() {
                return Ending::Stopped;
            }
            if let Some(ending) = self.conclude(stop) {
                return ending;
            }
        }
    }

    /// Lets a debugger look at an error before its message changes the screen.
    fn show_failure(&mut self, stop: Stop) -> Flow {
        let Self { kernel, source, stack, programs, watcher, .. } = self;
        match (stop, watcher) {
            (Stop::Error(code), Some(watcher)) => {
                watcher.failing(code, View { kernel, source, stack, program: programs.chosen })
            }
            _ => Ok(()),
        }
    }

    /// Passes a mark.
    #[inline(always)]
    pub fn at(&mut self, mark: impl Mark) -> Flow<&mut Self> {
        mark.pass(&mut self.kernel, &self.source)?;
        Ok(self)
    }

    /// Passes a mark at the start of a condition, and is always true.
    #[inline(always)]
    pub fn passes(&mut self, mark: impl Mark) -> Flow<bool> {
        mark.pass(&mut self.kernel, &self.source)?;
        Ok(true)
    }
}

/// A row `name(operands) -> Result = module(parts);` is a method that calls `module::name(parts, operands)`.
macro_rules! door {
    ($visibility:vis &mut self: $($name:ident($($operand:ident: $kind:ty),*) $(-> $result:ty)? = $module:ident($($part:ident),*);)*) => {
        impl Atari<'_> {$(
            #[inline(always)]
            $visibility fn $name(&mut self, $($operand: $kind),*) $(-> $result)? {
                $module::$name($(&mut self.$part,)* $($operand),*)
            }
        )*}
    };
    (pub &self: $($name:ident($($operand:ident: $kind:ty),*) -> $result:ty = $module:ident($($part:ident),*);)*) => {
        impl Atari<'_> {$(
            #[inline(always)]
            pub fn $name(&self, $($operand: $kind),*) -> $result {
                $module::$name($(&self.$part,)* $($operand),*)
            }
        )*}
    };
}

door! { pub(super) &mut self:
    prepare() = programs(kernel, source, numbers, stack, data, traps, programs);
    trace_trail() = marks(kernel, source);
    conclude(stop: Stop) -> Option<Ending> = ending(kernel, source, stack, programs);
}

// These leave the machine alone, so they may stand in the operands of others.
door! { pub &self:
    sin(x: impl Value) -> Flow<Number> = angles(kernel);
    cos(x: impl Value) -> Flow<Number> = angles(kernel);
    atn(x: impl Value) -> Flow<Number> = angles(kernel);
    fre(ignored: impl Value) -> i64 = heap(kernel);
    noted_byte(channel: Channel) -> i64 = files(kernel);
    for_tests_first() -> bool = stack(stack);
    tail(name: StringName, first: impl Value) -> Flow<Text> = strings(kernel);
    slice(name: StringName, first: impl Value, last: impl Value) -> Flow<Text> = strings(kernel);
    len(text: impl AsText) -> Flow<i64> = strings(kernel);
    adr(text: impl AsText) -> Flow<i64> = strings(kernel);
    err() -> i64 = traps(kernel);
    erl() -> i64 = traps(kernel);
    on(selector: impl Value) -> u16 = traps();
    set(array: &Array, index: impl Value, value: impl Value) -> Flow = arrays();
    set_2d(array: &Array, row: impl Value, column: impl Value, value: impl Value) -> Flow = arrays();
}

door! { pub &mut self:
    degrees() = angles(kernel);
    radians() = angles(kernel);
    dim(name: ArrayName, last: impl Value) -> Flow<Array> = arrays(kernel, numbers);
    dim_2d(name: ArrayName, last_row: impl Value, last_column: impl Value) -> Flow<Array> = arrays(kernel, numbers);
    variable(name: Variable) -> Number = bound(kernel);
    set_variable(name: Variable, value: impl Value) = bound(kernel);
    next_variable(counter: Counter, name: Variable) -> Flow<Option<Place>> = bound(kernel, stack);
    to_bytes(text: impl AsText) -> Flow<Vec<u8>> = bound(kernel);
    call_rust(function: impl FnOnce(&mut Basic) -> Result<(), BasicError>) -> Flow = bound(kernel);
    time() -> i64 = clock(kernel);
    time_text() -> Text = clock(kernel);
    set_time(text: impl AsText) -> Flow = clock(kernel);
    pause(ticks: impl Value) -> Flow = clock(kernel);
    chr(code: impl Value) -> Flow<Text> = conversions(kernel);
    str(value: impl Value) -> Text = conversions(kernel);
    hex(value: impl Value) -> Flow<Text> = conversions(kernel);
    val(text: impl AsText) -> Flow<Number> = conversions(kernel);
    dec(text: impl AsText) -> Flow<i64> = conversions(kernel);
    restore(line: impl Value) -> Flow = data(kernel, source, data);
    restore_at(line: usize) = data(kernel, source, data);
    read_number() -> Flow<Number> = data(kernel, source, data);
    read_next_number() -> Flow<Number> = data(kernel, source, data);
    read_text() -> Flow<Text> = data(kernel, source, data);
    read_next_text() -> Flow<Text> = data(kernel, source, data);
    dump(variables: &mut impl Native) -> Flow = dump(kernel, source, numbers);
    dump_to(name: impl AsText, variables: &mut impl Native) -> Flow = dump(kernel, source, numbers);
    run_file(name: impl AsText) -> Flow<Stop> = editor(kernel, programs);
    load(name: impl AsText) -> Flow<Stop> = editor(kernel);
    save(name: impl AsText, variables: &mut impl Native) -> Flow = editor(kernel, numbers);
    list(first: impl Value, last: impl Value) -> Flow = editor(kernel, source);
    list_to(name: impl AsText, first: impl Value, last: impl Value) -> Flow = editor(kernel, source);
    unsupported(statement: &str) -> Stop = editor(kernel);
    stop() -> Stop = ending(kernel, source);
    enter(name: impl AsText, variables: &mut impl Native) -> Flow<Stop> = enter(kernel, source, numbers, programs);
    entered(variables: &mut impl Native) -> Flow<bool> = enter(kernel, source, numbers, programs);
    open(channel: Channel, aux1: impl Value, aux2: impl Value, name: impl AsText) -> Flow = files(kernel);
    xio(command: impl Value, channel: Channel, aux1: impl Value, aux2: impl Value, name: impl AsText) -> Flow = files(kernel);
    close(channel: Channel) -> Flow = files(kernel);
    close_all() -> Flow = files(kernel);
    status(channel: Channel) -> Flow<i64> = files(kernel);
    note(channel: Channel) -> Flow<i64> = files(kernel);
    point(channel: Channel, sector: impl Value, byte: impl Value) -> Flow = files(kernel);
    bput(channel: Channel, address: impl Value, length: impl Value) -> Flow = files(kernel);
    bget(channel: Channel, address: impl Value, length: impl Value) -> Flow = files(kernel);
    put_number(channel: Channel, value: impl Value) -> Flow = files(kernel);
    get_number(channel: Channel) -> Flow<Number> = files(kernel);
    dir(pattern: impl AsText) -> Flow = files(kernel);
    lock(pattern: impl AsText) -> Flow = files(kernel);
    unlock(pattern: impl AsText) -> Flow = files(kernel);
    rename(names: impl AsText) -> Flow = files(kernel);
    delete(pattern: impl AsText) -> Flow = files(kernel);
    bload(name: impl AsText) -> Flow = files(kernel);
    brun(name: impl AsText) -> Flow = files(kernel);
    graphics(mode: impl Value) -> Flow = graphics(kernel);
    color(colour: impl Value) -> Flow = graphics(kernel);
    fcolor(colour: impl Value) -> Flow = graphics(kernel);
    setcolor(register: impl Value, hue: impl Value, luminance: impl Value) -> Flow = graphics(kernel);
    position(x: impl Value, y: impl Value) -> Flow = graphics(kernel);
    plot(x: impl Value, y: impl Value) -> Flow = graphics(kernel);
    drawto(x: impl Value, y: impl Value) -> Flow = graphics(kernel);
    fillto(x: impl Value, y: impl Value) -> Flow = graphics(kernel);
    locate(x: impl Value, y: impl Value) -> Flow<i64> = graphics(kernel);
    circle(x: impl Value, y: impl Value, radius: impl Value) -> Flow = graphics(kernel);
    ellipse(x: impl Value, y: impl Value, x_radius: impl Value, y_radius: impl Value) -> Flow = graphics(kernel);
    paint(x: impl Value, y: impl Value) -> Flow = graphics(kernel);
    text(x: impl Value, y: impl Value, item: impl Printable) -> Flow = graphics(kernel);
    cls(channel: Channel) -> Flow = graphics(kernel);
    begin_input(channel: Channel, question_mark: bool) -> Flow = input(kernel);
    input_number() -> Flow<Number> = input(kernel);
    input_text() -> Flow<Text> = input(kernel);
    get(channel: Channel) -> Flow<i64> = input(kernel);
    get_key() -> Flow<i64> = input(kernel);
    inkey() -> Flow<Text> = input(kernel);
    print(channel: Channel, item: impl Printable) -> Flow = print(kernel);
    print_line(channel: Channel, item: impl Printable) -> Flow = print(kernel);
    new_line(channel: Channel) -> Flow = print(kernel);
    reset_tabs() = print(kernel);
    tab(channel: Channel) -> Flow = print(kernel);
    begin_lprint() -> Flow<Channel> = print(kernel);
    end_lprint() -> Flow = print(kernel);
    put(channel: Channel, value: impl Value) -> Flow = print(kernel);
    sound(voice: impl Value, pitch: impl Value, distortion: impl Value, volume: impl Value) -> Flow = sound(kernel);
    dsound(voice: impl Value, pitch: impl Value, distortion: impl Value, volume: impl Value) -> Flow = sound(kernel);
    silence() -> Flow = sound(kernel);
    peek(address: impl Value) -> Flow<i64> = memory(kernel);
    peek_any(address: impl Value, variables: &mut impl Native) -> Flow<i64> = memory(kernel, source, numbers);
    dpeek(address: impl Value) -> Flow<i64> = memory(kernel);
    dpeek_any(address: impl Value, variables: &mut impl Native) -> Flow<i64> = memory(kernel, source, numbers);
    poke(address: impl Value, value: impl Value) -> Flow = memory(kernel);
    poke_any(address: impl Value, value: impl Value, variables: &mut impl Native) -> Flow = memory(kernel, source, numbers);
    dpoke(address: impl Value, value: impl Value) -> Flow = memory(kernel);
    dpoke_any(address: impl Value, value: impl Value, variables: &mut impl Native) -> Flow = memory(kernel, source, numbers);
    move_up(from: impl Value, to: impl Value, len: impl Value) -> Flow = memory(kernel);
    move_up_any(from: impl Value, to: impl Value, len: impl Value, v: &mut impl Native) -> Flow = memory(kernel, source, numbers);
    move_down(from: impl Value, to: impl Value, len: impl Value) -> Flow = memory(kernel);
    move_down_any(from: impl Value, to: impl Value, len: impl Value, v: &mut impl Native) -> Flow = memory(kernel, source, numbers);
    usr(arguments: &[Number], variables: &mut impl Native) -> Flow<i64> = memory(kernel, source, numbers);
    stick(index: impl Value) -> Flow<i64> = memory(kernel);
    strig(index: impl Value) -> Flow<i64> = memory(kernel);
    paddle(index: impl Value) -> Flow<i64> = memory(kernel);
    ptrig(index: impl Value) -> Flow<i64> = memory(kernel);
    probe(statement: usize, line: usize, before: usize, owed: i32, arrival: u32) -> Flow = probe(kernel, source, stack, programs, watcher);
    pass_line(line: u32, cycles: u32) -> Flow = probe(kernel, source);
    pass_more(cycles: u32) -> Flow = probe(kernel, source);
    clear() = programs(kernel, source, numbers, stack, data);
    point_at_line(address: u16) = programs(kernel);
    rnd() -> Number = random(kernel);
    rnd_after(ignored: impl Value) -> Number = random(kernel);
    rand(limit: impl Value) -> Number = random(kernel);
    push(frame: Frame) -> Flow = stack(kernel, stack);
    push_at(frame: Frame, resume: Place) -> Flow = stack(kernel, source, stack);
    push_for(counter: Counter) -> Flow = stack(kernel, stack);
    push_for_at(counter: Counter, limit: impl Value, step: impl Value, body: Place) -> Flow = stack(kernel, stack);
    drop_for(counter: Counter) = stack(kernel, stack);
    pop() = stack(kernel, stack);
    next(counter: Counter, value: &mut Number) -> Flow<Option<Place>> = stack(kernel, stack);
    until(done: bool) -> Flow<Option<Place>> = stack(kernel, stack);
    wend() -> Flow<Place> = stack(kernel, stack);
    loop_back() -> Flow<Place> = stack(kernel, stack);
    exit() -> Flow<Frame> = stack(kernel, stack);
    leave(call: Frame) -> Flow<Place> = stack(kernel, stack);
    set_for_tests_first(on: bool) = stack(stack);
    dim_string(name: StringName, capacity: impl Value) -> Flow = strings(kernel);
    assign(name: StringName, text: impl AsText) -> Flow = strings(kernel);
    assign_tail(name: StringName, first: impl Value, text: impl AsText) -> Flow = strings(kernel);
    assign_slice(name: StringName, first: impl Value, last: impl Value, text: impl AsText) -> Flow = strings(kernel);
    compare(a: impl AsText, b: impl AsText) -> Flow<Ordering> = strings(kernel);
    instr(within: impl AsText, wanted: impl AsText, skip: impl Value) -> Flow<i64> = strings(kernel);
    uinstr(within: impl AsText, wanted: impl AsText, skip: impl Value) -> Flow<i64> = strings(kernel);
    asc(text: impl AsText) -> Flow<i64> = strings(kernel);
    trap(line: impl Value) -> Flow = traps(kernel, traps);
    trap_at(place: Place) = traps(traps);
    catch(outcome: leaving::Flow<Place>) -> Flow<Place> = traps(kernel, source, traps);
    search(line: impl Value) -> Flow<Place> = traps(kernel, source);
    set_break_is_error(on: bool) = traps(traps);
    export(variables: &mut impl Native) = variables(kernel, numbers);
    import(variables: &mut impl Native) = variables(kernel, numbers);
}
